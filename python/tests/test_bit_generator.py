"""What NumPy, Numba and the libraries built on them do with a generator."""

import gc

import numba
import numpy as np
import pandas as pd
import pytest
from scipy import optimize, sparse, stats
from sklearn.model_selection import train_test_split

import gaussfill
from cases import assert_same_bits, numpys
from gaussfill import BitGenerator, Generator


def test_the_classes_are_numpys(rng):
    assert isinstance(rng, np.random.Generator)
    assert isinstance(rng.bit_generator, np.random.BitGenerator)


def test_every_interface_takes_one_word_a_call(rng):
    words = BitGenerator(1).random_raw(7).tolist()
    for interface in [rng.bit_generator.ctypes, rng.bit_generator.cffi]:
        assert interface.next_uint64(interface.state) == words.pop(0)
        assert interface.next_uint32(interface.state) == words.pop(0) >> 32
        assert interface.next_double(interface.state) == (words.pop(0) >> 11) / 2**53
    assert numpys(rng).integers(2**64, dtype="u8") == words.pop(0)


def test_numpys_methods_move_the_words_and_not_the_normals(rng, twin):
    numpys(rng).integers(2**64, size=5, dtype="u8")
    twin.random(5)
    assert (rng.random(), rng.normal()) == (twin.random(), twin.normal())


def test_a_wrapper_outlives_the_generator_and_follows_a_new_seed():
    theirs = np.random.Generator(Generator(1).bit_generator)
    gc.collect()
    first = theirs.random(500)
    theirs.bit_generator.__init__(1)
    assert_same_bits(theirs.random(500), first)


def test_advance_and_jumped(rng):
    words, bits = BitGenerator(1).random_raw(9), rng.bit_generator
    assert bits.advance(7).random_raw() == words[7]
    assert bits.advance(-3).random_raw() == words[5]
    assert bits.jumped().jumped().state == bits.jumped(2).state != bits.jumped().state
    assert bits.jumped(0).state == bits.jumped(5).jumped(-5).state == bits.state
    assert bits.random_raw() == words[6]


@pytest.mark.parametrize("seed", [1, [1]])
@pytest.mark.parametrize(
    "draw",
    [
        lambda rng: rng.normal(),
        lambda rng: rng.spawn(1)[0].normal(),
        lambda rng: rng.substream(0).normal(),
        lambda rng: rng.numpy().normal(),
        lambda rng: rng.fill_normal_at(0, 0, np.empty(1))[0],
        lambda rng: Generator(rng.bit_generator.seed_seq.spawn(1)[0]).normal(),
        lambda rng: stats.qmc.Sobol(1, rng=rng).random(1).item(),
    ],
)
def test_jumped_generators_have_nothing_in_common(seed, draw):
    jumped = [BitGenerator(seed).jumped(jumps) for jumps in [0, 1, 2, -1, 2**64]]
    assert len({draw(Generator(bits)) for bits in [*jumped, BitGenerator(2)]}) == 6


def test_a_jump_adds_to_the_key_and_keeps_the_positions(rng):
    step = 0x9E3779B97F4A7C15F39CC0605CEDC8341082276BF3A27251F86C6A11D0C18E95
    expected = Generator((1 + 3 * step) % 2**256)
    rng.normal(size=3), expected.normal(size=3)
    assert rng.bit_generator.jumped(3).state == expected.bit_generator.state


def test_numba_draws_from_the_one_state(rng, twin):
    def walk(rng):
        return rng.standard_normal(50).sum() + rng.random(), rng.integers(0, 2**40)

    compiled, theirs = numba.njit(walk), np.random.Generator(twin.bit_generator)
    for _ in range(2):
        (x, n), (expected_x, expected_n) = compiled(rng), walk(theirs)
        assert (x, n) == (pytest.approx(expected_x), expected_n)
        assert rng.random() == twin.random()


def shuffled(rng):
    cards = list(range(52))
    rng.shuffle(cards)
    return cards


DATA = np.linspace(0, 1, 30)
COV = [[2, 1], [1, 2]]

# Each was written for NumPy's generator.
USES = {
    "choice": lambda rng: rng.choice(list("abc"), 30, p=[0.2, 0.3, 0.5]),
    "choice without replacement": lambda rng: rng.choice(30, 9, False, DATA / DATA.sum()),
    "shuffle": shuffled,
    "permuted": lambda rng: rng.permuted(np.eye(9), axis=1),
    "multinomial": lambda rng: rng.multinomial(999, rng.dirichlet([1, 2, 3])),
    "negative_binomial": lambda rng: rng.negative_binomial(rng.poisson(9, 30) + 1, 0.3),
    "bytes": lambda rng: list(rng.bytes(9)),
    "RandomState": lambda rng: np.random.RandomState(rng.bit_generator).randn(9),
    "bootstrap": lambda rng: (
        stats.bootstrap([DATA], np.mean, n_resamples=99, rng=rng).standard_error
    ),
    "sobol": lambda rng: stats.qmc.Sobol(2, rng=rng).random(8),
    "wishart": lambda rng: stats.wishart(3, COV).rvs(2, random_state=rng),
    "multivariate_t": lambda rng: stats.multivariate_t([0, 0], COV, 3).rvs(5, random_state=rng),
    "ortho_group": lambda rng: stats.ortho_group.rvs(3, random_state=rng),
    "new-style": lambda rng: stats.Normal(mu=[1, 2], sigma=1).sample(5, rng=rng),
    "kde": lambda rng: stats.gaussian_kde(DATA).resample(5, rng),
    "sparse": lambda rng: sparse.random_array((9, 9), density=0.3, rng=rng).toarray(),
    "evolution": lambda rng: (
        optimize.differential_evolution(
            optimize.rosen, [(0, 2)] * 2, maxiter=2, polish=False, rng=rng
        ).x
    ),
    "sample": lambda rng: pd.DataFrame({"x": DATA}).sample(9, weights="x", random_state=rng),
    "groupby": lambda rng: pd.Series(DATA).groupby(DATA > 0.5).sample(3, random_state=rng),
    "series": lambda rng: rng.normal(pd.Series(DATA), pd.Series([1, None] * 15, dtype="Int64")),
    "frame": lambda rng: rng.binomial(pd.DataFrame({"n": range(30)}), DATA[:, None]),
    "split": lambda rng: train_test_split(DATA, random_state=rng.integers(2**32))[0],
}


@pytest.mark.parametrize("use", USES.values(), ids=USES)
def test_code_for_numpy_runs_and_follows_the_seed(use):
    theirs, rng = use(np.random.default_rng(1)), gaussfill.default_rng(1)
    ours = use(rng)
    assert (type(ours), np.shape(ours)) == (type(theirs), np.shape(theirs))
    assert_same_bits(ours, use(gaussfill.default_rng(1)))
    assert np.asarray(ours).tobytes() != np.asarray(use(rng)).tobytes()


@pytest.mark.parametrize(
    "law",
    [
        stats.norm(1, 2),
        stats.gamma(2),
        stats.beta(1, 2),
        stats.t(3),
        stats.ncx2(2, 3),
        stats.nct(3, 1),
        stats.lognorm(1),
        stats.truncnorm(0, 1),
        stats.binom(9, 0.3),
        stats.bernoulli([0.2, 0.7]),
        stats.skellam(1, 2),
        stats.betabinom(9, 1, 2),
        stats.randint(0, 9),
    ],
    ids=lambda law: law.dist.name,
)
def test_scipys_distributions(rng, law):
    samples, theirs = (law.rvs((2000, 2), random_state=r) for r in (rng, np.random.default_rng(1)))
    assert (samples.shape, samples.dtype) == (theirs.shape, theirs.dtype)
    assert stats.ks_2samp(samples.ravel(), theirs.ravel()).pvalue > 1e-5
