"""Seeds, substreams, children, skipping and pickles."""

import copy
import json
import pickle
from pathlib import Path

import numpy as np
import pytest
from scipy import stats

from cases import assert_same_bits, call, every_method_and_dtype, refused
from gaussfill import BitGenerator, Generator, default_rng


def checkpoint_of(rng):
    return bytes.fromhex(rng.bit_generator.state["state"]["checkpoint"])


def key(rng):
    """Bytes 11 to 43 of a checkpoint, as an integer."""
    return int.from_bytes(checkpoint_of(rng)[11:43], "little")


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


def test_default_rng_takes_what_numpys_takes(rng):
    theirs, legacy = np.random.default_rng(1), np.random.RandomState(1)
    assert default_rng(rng) is np.random.default_rng(rng) is rng
    assert default_rng(theirs) is theirs
    assert default_rng(theirs.bit_generator).bit_generator is theirs.bit_generator
    assert default_rng(legacy).bit_generator is legacy._bit_generator
    assert type(default_rng(rng.bit_generator)) is Generator
    assert default_rng(rng.bit_generator).bit_generator is rng.bit_generator


@pytest.mark.parametrize("make", [np.random.default_rng, np.random.PCG64, np.random.RandomState])
def test_the_constructor_draws_a_key_from_one_of_numpys(make):
    source = make(1)
    assert key(Generator(source)) == key(Generator(make(1))) != key(Generator(source))


@pytest.mark.parametrize("seed", [42, None, [1, 2], np.random.SeedSequence(5).spawn(1)[0]])
def test_seed_seq_starts_the_same_values_again(seed):
    parent = Generator(seed)
    for rng in [parent, parent.substream(3), *parent.spawn(1)]:
        sequence = rng.bit_generator.seed_seq
        assert isinstance(sequence, np.random.SeedSequence)
        assert key(Generator(sequence)) == key(Generator(copy.deepcopy(sequence))) == key(rng)
        assert len({key(rng), *(key(Generator(child)) for child in sequence.spawn(2))}) == 3


def test_the_entropy_is_the_seed():
    assert Generator(42).bit_generator.seed_seq.entropy == 42


def test_generators_of_one_seed_sequence_have_new_children():
    sequence = np.random.SeedSequence(5)
    children = [default_rng(sequence).spawn(1)[0] for _ in range(2)]
    children += default_rng(pickle.loads(pickle.dumps(sequence))).spawn(1)
    assert sequence.n_children_spawned == 2
    # Those of the bare key, which release 0.1.0 gave.
    assert list(map(key, children)) == list(map(key, Generator(key(Generator(sequence))).spawn(3)))


def test_spawning_changes_nothing_of_a_seed_sequence_but_its_count():
    entropy = [1, 2]
    sequence = np.random.SeedSequence(entropy)
    rng, pool = default_rng(sequence), sequence.pool
    entropy[0] = -1
    rng.spawn(3)
    # A new pool is empty for a moment, in which another thread might read it.
    assert sequence.pool is pool
    assert (key(Generator(sequence)), sequence.n_children_spawned) == (key(Generator([1, 2])), 3)


def test_released_children_keep_their_values():
    child = default_rng(np.random.SeedSequence(5)).spawn(1)[0]
    assert child.random().hex() == "0x1.079ca701d0fd1p-1"
    # The seed that NumPy gets, and not its values, which are NumPy's to change.
    assert Generator(1).numpy().bit_generator.seed_seq.entropy % 2**64 == 0xE8E69FCA28809C75


@pytest.mark.parametrize(
    ("seed", "error"),
    [
        (-1, ValueError),
        (-(2**300), ValueError),
        ([1, -1], ValueError),
        (1.0, TypeError),
        ("1", TypeError),
    ],
)
def test_bad_seeds(seed, error):
    with pytest.raises(error, match=r"negative|expects int"):
        Generator(seed)


@every_method_and_dtype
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
    for count, error in [(-1, ValueError), (2**64, OverflowError), ("1", TypeError)]:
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
    ours = [rng.random(), rng.normal(), rng.normal(dtype="f4"), rng.gamma(2), rng.poisson(30)]
    return [*ours, rng.integers(2**31, dtype="i4"), rng.logistic(), rng.spawn(1)[0].random()]


def used():
    rng = Generator(3**150)
    rng.standard_normal(3, np.float32)
    rng.standard_normal(5)
    rng.random(7)
    rng.spawn(2)
    return rng


def by_state(rng):
    clone = Generator(99)
    clone.spawn(9)
    clone.bit_generator.state = json.loads(json.dumps(rng.bit_generator.state))
    return clone


def by_pickle(protocol):
    return lambda rng: pickle.loads(pickle.dumps(rng, protocol))


CLONES = [copy.copy, copy.deepcopy, *map(by_pickle, range(pickle.HIGHEST_PROTOCOL + 1))]


@pytest.mark.parametrize("clone", [by_state, *CLONES])
@pytest.mark.parametrize("seed", [lambda: 1, lambda: np.random.SeedSequence(1)])
def test_a_clone_goes_on_by_itself_where_the_original_was(clone, seed):
    rng = Generator(seed())
    future(rng)
    assert future(clone(rng)) == future(rng)


def test_a_state_goes_back_without_making_a_shared_sequence_repeat():
    sequence = np.random.SeedSequence(1)
    rng = Generator(sequence)
    state, first = rng.bit_generator.state, future(rng)
    rng.spawn(2)
    rng.bit_generator.state = state
    assert future(rng) == first
    assert sequence.n_children_spawned == 3


def test_generators_that_are_pickled_together_still_share(rng):
    ours, theirs = pickle.loads(pickle.dumps((rng, np.random.Generator(rng.bit_generator))))
    assert ours.bit_generator is theirs.bit_generator


class Slotted(Generator):
    __slots__ = ("sign",)


class Labelled(Slotted):
    def __init__(self, seed, label="child"):
        super().__init__(seed)
        self.label, self.sign = label, -1

    def normal(self, *arguments, **keywords):
        return self.sign * super().normal(*arguments, **keywords)


@pytest.mark.parametrize("clone", CLONES)
def test_a_subclass(twin, clone):
    rng = clone(Labelled(1, "parent"))
    assert (type(rng), rng.label, rng.normal()) == (Labelled, "parent", -twin.normal())
    assert rng.spawn(1)[0].normal() == -twin.spawn(1)[0].normal()
    assert rng.substream(1).normal() == -twin.substream(1).normal()


class SlottedBits(BitGenerator):
    __slots__ = ("sign",)


class LabelledBits(SlottedBits):
    def __init__(self, seed, label="child"):
        assert seed != 0, "a copy must not call the constructor"
        super().__init__(seed)
        self.label, self.sign = label, -1


@pytest.mark.parametrize("clone", [*CLONES, lambda bits: bits.jumped().jumped(-1)])
def test_a_subclass_of_the_bit_generator(twin, clone):
    bits = clone(LabelledBits(1, "parent"))
    assert (type(bits), bits.label, bits.sign) == (LabelledBits, "parent", -1)
    rng = Generator(bits)
    for child, plain in [
        (rng.spawn(1)[0], twin.spawn(1)[0]),
        (rng.substream(1), twin.substream(1)),
    ]:
        assert (child.bit_generator.label, child.bit_generator.sign) == ("child", -1)
        assert future(child) == future(plain)
    assert future(rng) == future(twin)


@pytest.mark.parametrize("version", [1, 2])
def test_an_old_pickle_still_opens(version):
    """The file is `pickle.dumps(used(), 0)`, from the release that began it. Never remake it."""
    stored = bytes.fromhex(Path(__file__).with_name(f"pickle_version_{version}.hex").read_text())
    assert future(pickle.loads(stored)) == future(used())


def test_a_bad_state(rng):
    checkpoint = checkpoint_of(used())
    for state, cause in [
        ((3, "anything"), "has version 3"),
        ((2, "anything"), "not the state"),
        ((1, checkpoint[:-1], 0), "cut short"),
        ((1, checkpoint[:-9] + bytes(9), 0), "damaged"),
        ((1, checkpoint, -1), "spawned must be"),
        ((1, b"something else", 0), "not a gaussfill checkpoint"),
    ]:
        with refused(rng, ValueError, cause):
            rng.__setstate__(state)
    for state, error in [(np.random.PCG64(1).state, ValueError), (checkpoint, TypeError)]:
        with refused(rng, error, "state must be"):
            rng.bit_generator.state = state
