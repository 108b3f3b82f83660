"""Seeds, substreams, children, skipping and pickles."""

import copy
import pickle
from pathlib import Path

import numpy as np
import pytest
from scipy import stats

from cases import assert_same_bits, call, every_dtype, every_method, refused
from gaussfill import Generator, default_rng


def key(rng):
    """Bytes 11 to 43 of a checkpoint, as an integer."""
    _, checkpoint, _ = rng.__reduce__()[2]
    return int.from_bytes(checkpoint[11:43], "little")


@pytest.mark.parametrize(
    "seed", [0, 42, True, np.uint8(7), np.array(7), 2**64 - 1, 2**64, 3**150, 2**256 - 1]
)
def test_an_integer_is_the_key(seed):
    assert key(Generator(seed)) == key(default_rng(seed=seed)) == seed


@pytest.mark.parametrize("entropy", [2**256, [5], (1, 2), np.arange(3), range(4), []])
def test_other_seeds_go_through_a_seed_sequence(entropy):
    sequence = np.random.SeedSequence(entropy)
    expected = sum(int(word) << (32 * i) for i, word in enumerate(sequence.generate_state(8)))
    assert key(Generator(entropy)) == key(Generator(sequence)) == expected


def test_no_seed_is_a_new_key_each_time():
    rngs = [Generator(), Generator(None), default_rng(), default_rng(None)]
    assert len({key(rng) for rng in rngs}) == 4


def test_default_rng_passes_a_generator_through(rng):
    assert default_rng(rng) is rng


@pytest.mark.parametrize(
    ("seed", "error"),
    [
        (-1, ValueError),
        (-(2**300), ValueError),
        ([1, -1], ValueError),
        (1.0, TypeError),
        ("1", TypeError),
        (np.random.default_rng(1), TypeError),
    ],
)
def test_bad_seeds(seed, error):
    with pytest.raises(error, match=r"negative|expects int"):
        Generator(seed)


@every_method
@every_dtype
def test_skip(rng, twin, method, dtype):
    rng.skip(70_001)
    expected = call(twin, method, size=70_011, dtype=dtype)[70_001:]
    assert_same_bits(call(rng, method, size=10, dtype=dtype), expected)


def test_a_substream_depends_on_the_key_and_the_id_alone(rng, twin):
    rng.random(5)
    rng.spawn(2)
    assert rng.substream(2**64 - 1).random() == twin.substream(np.uint64(2**64 - 1)).random()


@pytest.mark.parametrize("method", ["skip", "substream", "spawn"])
def test_bad_counts(rng, method):
    for count, error in [(-1, ValueError), (2**64, ValueError), (1.5, TypeError)]:
        with refused(rng, error, r"from 0 to|integer"):
            getattr(rng, method)(count)


def test_too_many_children(rng):
    with refused(rng, MemoryError, "children"):
        rng.spawn(2**45)


def test_children_are_new_and_equal_no_substream(rng):
    children = rng.spawn(3) + rng.spawn(0) + rng.spawn(2)
    children += pickle.loads(pickle.dumps(rng)).spawn(2) + children[0].spawn(2)
    substreams = [rng.substream(i) for i in range(10)]
    nested = [substream.substream(i) for substream in substreams for i in range(10)]
    assert len({key(each) for each in [rng, *children, *substreams, *nested]}) == 1 + 9 + 10 + 100


def test_children_do_not_depend_on_draws_or_on_how_calls_split_them(rng, twin):
    first = rng.spawn(1)
    rng.random(10)
    assert list(map(key, first + rng.spawn(2))) == list(map(key, twin.spawn(3)))


def test_spawning_does_not_move_the_parent(rng, twin):
    rng.spawn(3)
    rng.numpy()
    assert (rng.random(), rng.normal()) == (twin.random(), twin.normal())


def test_numpy_generators_are_new_and_repeatable(rng, twin):
    first, second = rng.numpy(), rng.numpy()
    assert type(first) is np.random.Generator
    assert first.bytes(16) == twin.numpy().bytes(16) != second.bytes(16)
    expected = stats.gamma(2).rvs(3, random_state=twin.spawn(2)[1].numpy())
    assert_same_bits(stats.gamma(2).rvs(3, random_state=rng.spawn(1)[0].numpy()), expected)


def future(rng):
    return [rng.random(), rng.normal(), rng.normal(dtype="f4"), rng.spawn(1)[0].random()]


def used():
    rng = Generator(3**150)
    rng.standard_normal(3, np.float32)
    rng.standard_normal(5)
    rng.random(7)
    rng.spawn(2)
    return rng


@pytest.mark.parametrize("protocol", range(pickle.HIGHEST_PROTOCOL + 1))
def test_a_pickle_goes_on_where_the_original_was(protocol):
    assert future(pickle.loads(pickle.dumps(used(), protocol))) == future(used())


@pytest.mark.parametrize("clone", [copy.copy, copy.deepcopy])
def test_a_copy_goes_on_by_itself(clone):
    rng = used()
    assert future(clone(rng)) == future(rng)


def test_a_pickle_of_version_1_still_opens():
    """The file is `pickle.dumps(used(), protocol=0)`, from the first release. Never remake it."""
    stored = bytes.fromhex(Path(__file__).with_name("pickle_version_1.hex").read_text())
    assert future(pickle.loads(stored)) == future(used())


def test_a_bad_state(rng):
    _, checkpoint, _ = used().__reduce__()[2]
    for state, cause in [
        ((2, "anything"), "has version 2"),
        ((1, checkpoint[:-1], 0), "cut short"),
        ((1, b"something else", 0), "not a gaussfill checkpoint"),
    ]:
        with refused(rng, ValueError, cause):
            rng.__setstate__(state)
