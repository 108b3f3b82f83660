"""Integers, coins, indices and rows: every form of a call gives the values of the plainest one."""

import numpy as np
import pytest
from numpy import inf, nan

from cases import COUNTS, DISCRETE, assert_same_bits, call, refused
from gaussfill import Generator
from gaussfill._native import skip_samples

INTEGERS = ["i1", "i2", "i4", "i8", "u1", "u2", "u4", "u8"]
WHOLE = [*COUNTS, "bernoulli", "integers", "categorical", "multinomial"]


@pytest.mark.parametrize("dtype", [">i2", "i4", "u2", "u4", "u8"])
@pytest.mark.parametrize("method", WHOLE)
def test_any_integer_out_gets_the_same_values(rng, twin, method, dtype):
    expected = call(twin, method, size=(2, 2500)).astype(dtype)
    out = np.zeros(expected.shape[::-1], dtype).T
    assert call(rng, method, out=out) is out
    assert_same_bits(out, expected)
    assert np.array_equal(call(rng, method, dtype=out.dtype.name), call(twin, method))


@pytest.mark.parametrize("dtype", ["f4", "f8", "i1"])
def test_masks_of_numbers(rng, twin, dtype):
    p = np.linspace(0, 1, 5000)
    assert_same_bits(rng.bernoulli(p, dtype=dtype), twin.bernoulli(p).astype(dtype))
    assert [rng.bernoulli(0), rng.bernoulli(1.0)] == [False, True]
    assert type(rng.bernoulli(0.5)) is bool


@pytest.mark.parametrize("method", DISCRETE)
def test_splits_threads_and_skips_agree(rng, twin, method):
    whole = call(rng, method, size=1_100_000 if method == "bernoulli" else 140_000, threads=2)
    one = np.array(call(twin, method))[None]
    parts = [one, call(twin, method, size=20), call(twin, method, size=len(whole) - 21)]
    assert_same_bits(whole, np.concatenate(parts))
    skipped = Generator(1)
    skip_samples(skipped._stream, method, whole.dtype, whole.size)
    assert repr(rng) == repr(twin) == repr(skipped)


@pytest.mark.parametrize(
    ("low", "high", "dtype"),
    [
        (-3, np.arange(3000), "i2"),
        (np.arange(-128, 128, dtype="i1")[::-1, None], [128, 128], "i1"),
        ([[0.9], [-2.5]], np.arange(1, 30)[::3], "i8"),
        ([0, 1], 2, "?"),
        ([-(2**63), 0, 2**63 - 1], 2**63, "i8"),
        ([0, 2**63 + 1, 2**64 - 1], [2**64], "u8"),
        (5, np.array([6, 2**64 - 1], "u8"), "u8"),
        (np.ma.array([1, 2]), np.array([7, 9], ">u8"), "u1"),
    ],
)
def test_arrays_of_bounds_equal_single_calls(rng, twin, low, high, dtype):
    pairs = np.broadcast(np.array(low, object), np.array(high, object))
    expected = [twin.integers(int(low), int(high), dtype=dtype) for low, high in pairs]
    assert_same_bits(rng.integers(low, high, dtype=dtype), np.reshape(expected, pairs.shape))


@pytest.mark.parametrize("dtype", INTEGERS)
def test_every_range_of_a_dtype_is_an_offset_from_its_least(rng, twin, dtype):
    least, greatest = np.iinfo(dtype).min, np.iinfo(dtype).max
    offsets = twin.integers(0, greatest - least, 300, "u8", endpoint=True).tolist()
    actual = rng.integers(least, greatest + 1, 300, dtype)
    assert actual.tolist() == [least + offset for offset in offsets]


def test_bounds_may_be_their_own_out(rng, twin):
    highs = np.arange(1, 9000)
    expected = twin.integers(highs[::-1])
    assert_same_bits(rng.integers(highs[::-1], out=highs), expected)


@pytest.mark.parametrize("size", [None, (700, 4, 3)])
@pytest.mark.parametrize("shape", [(4, 3), (4, 1), (3,), (1,)])
def test_rows_broadcast(rng, twin, shape, size):
    pvals = Generator(2).dirichlet(np.ones(5), shape)
    rows = np.broadcast_to(pvals, (*(size or shape), 5))
    expected = [twin.categorical(row) for row in rows.reshape(-1, 5)]
    assert_same_bits(rng.categorical(pvals, size), np.reshape(expected, rows.shape[:-1]))

    for n in [30, np.arange(shape[0]).reshape(-1, *[1] * (len(shape) - 1)) * 50]:
        pairs = zip(np.broadcast_to(n, rows.shape[:-1]).flat, rows.reshape(-1, 5), strict=True)
        expected = [twin.multinomial(*pair) for pair in pairs]
        assert_same_bits(rng.multinomial(n, pvals, size), np.reshape(expected, rows.shape))


def test_the_last_index_has_what_the_others_leave(rng, twin):
    for last in [0, 1]:
        expected = twin.multinomial(1000, [0.25, 0.5, 0.25], 50)
        assert_same_bits(rng.multinomial(1000, [0.25, 0.5, last], 50), expected)
        assert_same_bits(
            rng.multinomial(99, [0.25, 0.5, last]), twin.multinomial(99, [0.25, 0.5, 0.25])
        )
    # A plain sum of these would pass 1.
    assert rng.multinomial(5, np.append(np.full(10**6, 1e-6), 0))[-1] == 0
    # Found by subtraction, the last would be 0.
    assert rng.multinomial(4e15, [1, 1e-14])[1] > 0


@pytest.mark.parametrize(("alpha", "share"), [([0, 0], 0.0), ([1, nan], nan)])
def test_rows_with_no_shares_take_their_place(rng, twin, alpha, share):
    assert_same_bits(rng.dirichlet(alpha, 7), np.full((7, 2), share))
    twin.dirichlet([1, 1], 7)
    assert repr(rng) == repr(twin)


LATE = np.arange(5000) == 4999


@pytest.mark.parametrize(
    ("method", "arguments", "cause"),
    [
        ("poisson", (300,), "might reach .* not fit the dtype uint8"),
        ("poisson", (1 + 300 * LATE,), "might reach"),
        ("poisson", (1 - 2 * LATE,), r"lam is -1, .* at index \(4999,\)"),
        ("geometric", (0.1,), "might reach"),
        ("binomial", (256, 1), "might reach 256"),
        ("bernoulli", (2 * LATE,), r"p is 2, but must be from 0 to 1, at index \(4999,\)"),
        ("integers", (257,), "high is out of bounds for uint8"),
        ("integers", (-1 * LATE, 5), r"low is out of bounds .* at index \(4999,\)"),
        ("integers", (5 * LATE, 5), r"low is 5 and high is 5, .* at index \(4999,\)"),
        ("integers", ([2**70],), "high is out of bounds"),
        ("integers", (nan,), "high must be an integer"),
        ("integers", (np.ma.array([4], mask=True),), "high has masked elements"),
        ("categorical", (np.ones(257),), "might reach 256"),
        ("categorical", ([1, inf],), r"weights is inf, .* at index \(1,\)"),
        ("categorical", (np.ma.array([1, 2], mask=[0, 1]),), "weights is NaN"),
        ("categorical", (~LATE[:, None],), r"all 0, .* in row \(4999,\)"),
        ("categorical", ([],), "weights is empty"),
        ("categorical", (1,), "weights is a number"),
        ("categorical", (np.ones((3, 2)),), "do not broadcast"),
        ("multinomial", (256, np.full(5000, 2e-4)), "might reach 256"),
        ("multinomial", (-1, np.full(5000, 2e-4)), "n is -1"),
        ("multinomial", (5, np.full(5000, 3e-4)), r"sum\(pvals\[:-1\]\) > 1"),
        ("multinomial", (5, -1 * LATE), r"pvals is -1.0, .* at index \(4999,\)"),
        ("multinomial", (5, [0.5, 0.5]), r"out has shape \(5000,\), but must have \(2,\)"),
    ],
)
def test_refusals(rng, method, arguments, cause):
    out = np.ones(5000, "u1")
    with refused(rng, ValueError, cause, out):
        getattr(rng, method)(*arguments, out=out)
