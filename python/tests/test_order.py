"""Choices and shuffles: whatever the items are, they move as their indices do."""

import array
import collections
import sys

import numpy as np
import pytest
from numpy import nan

from cases import assert_same_bits, refused

GRID = np.arange(360).reshape(12, 5, 6)
LINE = np.arange(40)
ARRAYS = {
    **{dtype: LINE.astype(dtype) for dtype in ["i1", "f2", "f4", ">i8", "c16", "U3", "O", "T"]},
    "records": LINE.astype("i1,O,f8"),
    "long": np.arange(40_000.0),
    "strided": LINE[::-3],
    "empty": np.zeros((4, 0)),
    "pairs": LINE.reshape(20, 2).astype("i4"),
    "grid": GRID,
    "grid of objects": GRID.astype(object),
    "Fortran": np.asfortranarray(GRID),
    "part": GRID[:, 1:, ::2],
}
every_array_and_axis = pytest.mark.parametrize(
    ("x", "axis"),
    [
        pytest.param(x, axis, id=f"{name}-{axis}")
        for name, x in ARRAYS.items()
        for axis in range(-1, x.ndim)
    ],
)


def assert_same(actual, expected):
    np.testing.assert_array_equal(actual, expected, strict=True)


@every_array_and_axis
def test_shuffles(rng, twin, x, axis):
    before = x.copy()
    assert_same(rng.permutation(x, axis), x.take(twin.permutation(x.shape[axis]), axis))
    assert_same(x, before)
    for own in [x.copy("K"), np.stack([x, x], -1, dtype=x.dtype)[..., 0]]:
        assert rng.shuffle(own, axis) is None
        assert_same(own, x.take(twin.permutation(x.shape[axis]), axis))


@every_array_and_axis
def test_permuted(rng, twin, x, axis):
    own = x.copy("K")
    for given, out in [(x, None), (x, np.empty_like(x, order="F")), (own, own)]:
        expected = x.copy()
        lines = np.moveaxis(expected, axis, -1)
        for index in np.ndindex(lines.shape[:-1]):
            twin.shuffle(lines[index])
        actual = rng.permuted(given, axis=axis, out=out)
        assert out is None or actual is out
        assert_same(actual, expected)
    assert_same(rng.permuted(x), twin.permutation(x.ravel()).reshape(x.shape))


@every_array_and_axis
@pytest.mark.parametrize("replace", [True, False])
def test_choices(rng, twin, x, axis, replace):
    n = x.shape[axis]
    for p in [None, np.arange(1, n + 1) / (n * (n + 1) / 2)] if n else []:
        for size in [None, (1, 2), 5000 if replace else n]:
            expected = x.take(twin.choice(n, size, replace, p), axis)
            assert_same(rng.choice(x, size, replace, p, axis), expected)


def test_a_choice_with_replacement_is_integers_or_categorical(rng, twin):
    for size in [None, 3, 3000]:
        assert_same_bits(rng.choice(77, size), twin.integers(77, size=size))
        assert_same_bits(
            rng.choice(3, size, p=[0.5, 0.125, 0.375]), twin.categorical([4, 1, 3], size)
        )


def test_numpys_shuffle_changes_nothing(rng, twin):
    assert_same_bits(rng.choice(99, 50, False, shuffle=False), twin.choice(99, 50, False))


def test_float32_probabilities_need_only_sum_to_1_as_float32(rng):
    p = np.float32([0.5, 0.5001])
    assert rng.choice(2, p=p) in (0, 1)
    with refused(rng, ValueError, "p sums to 1.0001"):
        rng.choice(2, p=p.tolist())


@pytest.mark.parametrize(
    "kind", [list, collections.deque, bytearray, lambda x: array.array("i", x)]
)
def test_sequences(rng, twin, kind):
    items = kind(range(200))
    rng.shuffle(items)
    assert list(items) == twin.permutation(200).tolist()


def test_masks_move_with_their_items(rng, twin):
    x = np.ma.masked_less(LINE, 9)
    rng.shuffle(x)
    order = twin.permutation(40)
    assert x.tolist() == [i if i >= 9 else None for i in order]


def test_a_file_is_shuffled_where_it_lies(rng, twin, tmp_path):
    x = np.memmap(tmp_path / "grid", GRID.dtype, "w+", shape=GRID.shape)
    x[...] = GRID
    rng.shuffle(x)
    assert_same(np.asarray(x), twin.permutation(GRID))


def test_objects_keep_their_counts_of_references(rng):
    item = object()
    items, objects = [item, None, 1], np.array([item, None, 1])
    before = sys.getrefcount(item)
    for x in [items, objects]:
        rng.shuffle(x), rng.permutation(x), rng.permuted(x), rng.choice(x, 9), rng.choice(x)
    assert sys.getrefcount(item) == before


@pytest.mark.parametrize(
    ("method", "arguments", "error", "cause"),
    [
        ("shuffle", [(1, 2)], TypeError, "a tuple cannot be shuffled in place"),
        ("shuffle", [np.broadcast_to(1, 3)], ValueError, "read-only"),
        ("shuffle", [[1, 2], 1], NotImplementedError, "only an array"),
        ("permutation", [GRID, 3], np.exceptions.AxisError, "axis 3"),
        ("choice", [3, 4, False], ValueError, "4 distinct choices are wanted, but only 3"),
        ("choice", [3, 2, False, [1, 0, 0]], ValueError, "2 distinct choices .* only 1"),
        ("choice", [3, 2, True, [1, 0]], ValueError, "p has 2 probabilities, but a has 3"),
        ("choice", [2, 2, True, [2, -1]], ValueError, r"p is -1.0, .* at index \(1,\)"),
        ("choice", [2, None, False, [nan, 1]], ValueError, "p is NaN"),
        ("choice", [2**63], OverflowError, "a is out of bounds"),
        ("choice", [-1], ValueError, "a must be a positive integer"),
        ("choice", [[]], ValueError, "a must be a positive integer or have items"),
    ],
)
def test_refusals(rng, method, arguments, error, cause):
    with refused(rng, error, cause):
        getattr(rng, method)(*arguments)
