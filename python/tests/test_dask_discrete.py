"""Dask's integers, rows, choices and permutations equal those of one process."""

import pickle

import dask
import dask.array as da
import numpy as np
import pytest

import gaussfill.dask
from cases import assert_same_bits, output_of, refused

SPREAD = np.random.default_rng(1)


def shares(*shape):
    return SPREAD.dirichlet(np.ones(shape[-1]), shape[:-1])


# Each gives a method and its parameters, for a `size` of two axes.
CALLS = {
    "integers": lambda size: ("integers", [7], {}),
    "small integers": lambda size: ("integers", [-3, 127], {"dtype": "i1", "endpoint": True}),
    "large integers": lambda size: (
        "integers",
        [[1, 2**63] * (size[1] // 2), 2**64],
        {"dtype": "u8"},
    ),
    "integers by row": lambda size: ("integers", [np.arange(1, 1 + size[0])[:, None]], {}),
    "coins": lambda size: ("bernoulli", [SPREAD.random(size)], {}),
    "categorical": lambda size: ("categorical", [np.array([1, 0, 5])], {"dtype": "u1"}),
    "equal weights": lambda size: ("categorical", [np.broadcast_to(1, 9)], {}),
    "categorical by column": lambda size: ("categorical", [shares(size[1], 4)], {}),
    "categorical by element": lambda size: ("categorical", [shares(*size, 3)], {}),
    "multinomial": lambda size: ("multinomial", [50, shares(4)], {}),
    "multinomial by row": lambda size: (
        "multinomial",
        [np.arange(size[1]), shares(size[0], 1, 3)],
        {"dtype": "i4"},
    ),
    "dirichlet": lambda size: ("dirichlet", [np.array([0.1, 2, 3])], {"dtype": "f4"}),
    "multivariate normal": lambda size: ("multivariate_normal", [[0, 1], [[2, 1], [1, 2]]], {}),
    "choice": lambda size: ("choice", [1000], {}),
    "weighted choice": lambda size: ("choice", [np.array([*"abc"])], {"p": shares(3)}),
    "choice of columns": lambda size: ("choice", [shares(3, 8)], {"axis": -1}),
    "distinct choice": lambda size: ("choice", [np.arange(20_000.0)], {"replace": False}),
    "distinct weighted choice": lambda size: (
        "choice",
        [20_000],
        {"replace": False, "p": shares(20_000)},
    ),
}


def in_dask(given):
    is_array = isinstance(given, np.ndarray)
    return da.from_array(given, [-(-length // 2) for length in given.shape]) if is_array else given


@pytest.mark.parametrize("call", CALLS.values(), ids=CALLS)
@pytest.mark.parametrize("form", [lambda given: given, in_dask], ids=["numpy", "dask"])
def test_any_chunks_give_the_one_process_call(rng, twin, call, form):
    lazy = gaussfill.dask.default_rng(rng)
    for size, chunks, room in [
        ((9, 50), "auto", "1 kB"),
        ((9, 50), (4, 20), "1 MB"),
        ((9, 50), (4, (1, 20, 29)), "1 B"),
        ((3, 5000), (2, 2100), "1 B"),
        ((0, 2), 2, "1 MB"),
    ]:
        method, given, options = call(size)
        expected = getattr(twin, method)(*given, size=size, **options)
        given, options = map(form, given), {name: form(each) for name, each in options.items()}
        with dask.config.set({"array.chunk-size": room}):
            array = getattr(lazy, method)(*given, size=size, chunks=chunks, **options)
        assert repr(rng) == repr(twin)
        assert (array.shape, array.dtype) == (expected.shape, expected.dtype)
        assert_same_bits(pickle.loads(pickle.dumps(array)).compute(scheduler="sync"), expected)


@pytest.mark.parametrize("call", CALLS.values(), ids=CALLS)
def test_with_no_size(rng, twin, call):
    method, given, options = call((2, 4))
    array = getattr(gaussfill.dask.default_rng(rng), method)(*given, **options)
    assert_same_bits(
        array.compute(), np.array(getattr(twin, method)(*given, **options), array.dtype)
    )
    assert repr(rng) == repr(twin)


def test_chunks_cut_the_axes_of_size():
    lazy = gaussfill.dask.default_rng(1)
    assert lazy.dirichlet(np.ones(9), (4, 6), chunks=3).chunks == ((3, 1), (3, 3), (9,))
    assert lazy.categorical(da.ones((4, 9), chunks=3)).chunks == ((3, 1),)
    assert lazy.choice(np.ones((9, 5)), 4, chunks=3).chunks == ((3, 1), (5,))
    assert lazy.choice(da.ones(9, chunks=2), 4, replace=False, chunks=3).chunks == ((3, 1),)
    assert lazy.permutation(da.ones(5, chunks=2)).chunks == ((2, 2, 1),)
    assert lazy.permutation(5, chunks=3).chunks == ((3, 2),)


@pytest.mark.parametrize(
    ("x", "axis"), [(50, 0), (0, 0), ([*"abcde"], 0), (shares(7, 9), 0), (shares(7, 9), -1)]
)
def test_permutations(rng, twin, x, axis):
    lazy = gaussfill.dask.default_rng(rng)
    for given, chunks in [(x, "auto"), (x, 2), (in_dask(x), "auto"), (in_dask(x), 2)]:
        array = lazy.permutation(given, axis, chunks=chunks)
        assert_same_bits(array.compute(), twin.permutation(x, axis))
        assert repr(rng) == repr(twin)


def test_items_and_weights_are_read_when_the_graph_is_built(twin):
    items, p = np.arange(4.0), np.full(4, 0.25)
    array, expected = (
        gaussfill.dask.default_rng(1).choice(items, 9, p=p),
        twin.choice(items, 9, p=p),
    )
    items[:] = p[:] = [1, 0, 0, 0]
    assert_same_bits(array.compute(), expected)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda lazy: lazy.integers(5, 5, 3), "low"),
        (lambda lazy: lazy.integers(300, size=3, dtype="u1"), "uint8"),
        (lambda lazy: lazy.categorical(1), "must be a sequence"),
        (lambda lazy: lazy.categorical([[1, 1], [1, -1]]), "weights is -1"),
        (lambda lazy: lazy.multinomial([1, -1], da.ones(1)), "n is -1"),
        (lambda lazy: lazy.multinomial(3, np.eye(2), 3), "do not broadcast"),
        (lambda lazy: lazy.dirichlet(da.ones((2, 2))), "one dimension"),
        (lambda lazy: lazy.dirichlet(np.ones(4), 2**63), "more elements"),
        (lambda lazy: lazy.multivariate_normal([0], [[-1]]), "check_valid"),
        (lambda lazy: lazy.choice(0, 3), "positive"),
        (lambda lazy: lazy.choice(2, 3, p=[1, 1]), "sum to 1"),
        (lambda lazy: lazy.choice(2, 3, p=da.ones(3)), "3 probabilities"),
        (lambda lazy: lazy.choice(2, 3, replace=False), "3"),
        (lambda lazy: lazy.choice(9, 3, replace=False, chunks=((1, 1),)), "Chunks"),
        (lambda lazy: lazy.permutation(3, chunks=((1, 1),)), "Chunks"),
        (lambda lazy: lazy.permutation(da.ones(3)[da.ones(3) > 0]), "unknown size"),
    ],
)
def test_a_refused_call_draws_nothing(rng, call, cause):
    with refused(rng, ValueError, cause):
        call(gaussfill.dask.default_rng(rng))


QUERY_PLANNING = """
import dask
dask.config.set({"array.query-planning": True})
import dask.array as da, numpy as np, gaussfill.dask

def draw(rng, items, **chunks):
    shares = rng.dirichlet([1, 2, 3], (9, 8), **chunks)
    counts = rng.multinomial(rng.integers(9, size=8, **chunks), shares, **chunks)
    chosen = rng.choice(items, (5, 6), p=np.full(9, 1 / 9), **chunks)
    return counts, rng.categorical(shares, **chunks), chosen, rng.permutation(9)

lazy = draw(gaussfill.dask.default_rng(1), da.arange(9, chunks=4), chunks=3)
for array, expected in zip(lazy, draw(gaussfill.default_rng(1), np.arange(9))):
    np.testing.assert_array_equal(array.compute(), expected)
print("equal")
"""


def test_under_query_planning():
    assert output_of(QUERY_PLANNING) == "equal\n"
