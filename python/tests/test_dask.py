import itertools

import dask
import dask.array as da
import numpy as np
import pytest

import gaussfill.dask
from cases import (
    PARAMETERS,
    assert_same_bits,
    call,
    every_dtype,
    every_method_and_dtype,
    output_of,
    refused,
)
from gaussfill import Generator
from gaussfill.dask._blocks import Whole


@pytest.fixture(params=["128 MiB", "1 KiB"])
def any_room(request):
    """With little room, narrow blocks cannot be joined, so each is made as it is."""
    with dask.config.set({"array.chunk-size": request.param}):
        yield


@every_dtype
@pytest.mark.parametrize(
    ("shape", "chunks"),
    [
        (100_003, 30_001),
        (100_003, "auto"),
        ((), "auto"),
        ((0, 5), "auto"),
        ((4, 0), 2),
        (np.array([50, 70]), (7, -1)),
        ((50, 70), (7, 11)),
        ((50, 70), ((0, 1, 49), (30, 0, 40))),
        ((50, 70), {1: 9}),
        ((50, 70), "1 KiB"),
        ((50_000, 3), (-1, 1)),
        ((5, 10_000), (2, 3000)),
        ((4, 90, 100), (3, 40, 30)),
        ((4, 90, 100), (3, 40, -1)),
        ((3, 2, 5000), (2, -1, 999)),
        ((3, 100, 700), (2, 99, -1)),
    ],
)
@pytest.mark.usefixtures("any_room")
def test_any_chunks_give_the_one_process_fill(shape, chunks, dtype):
    array = gaussfill.dask.normal(7, shape, chunks, loc=1, scale=0.3, dtype=dtype)
    assert array.dtype == dtype
    assert chunks == "auto" or array.chunks == da.empty(shape, chunks=chunks, dtype=dtype).chunks
    assert_same_bits(array.compute(), Generator(7).normal(1, 0.3, shape, dtype=dtype))


@pytest.mark.parametrize(
    ("room", "made"), [("1 MB", [(50, 1000)]), ("130 kB", [(50, 320)] * 3 + [(50, 40)])]
)
def test_narrow_blocks_are_made_together(monkeypatch, room, made):
    block, shapes = Whole.block, []

    def noting(self, *arguments, block_info):
        shapes.append(block_info[None]["chunk-shape"])
        return block(self, *arguments, block_info=block_info)

    monkeypatch.setattr(Whole, "block", noting)
    with dask.config.set({"array.chunk-size": room}):
        array = gaussfill.dask.normal(7, (50, 1000), (50, 20))
    assert array.chunksize == (50, 20)
    assert_same_bits(array.compute(), Generator(7).standard_normal((50, 1000)))
    assert sorted(shapes, reverse=True) == made


def test_a_method_that_only_dask_has_is_named():
    lazy = gaussfill.dask.default_rng(1)
    with pytest.raises(AttributeError, match="lacks Dask's method 'zipf'"):
        lazy.zipf(2)
    with pytest.raises(AttributeError, match="has no attribute 'zip'"):
        lazy.zip(2)


@pytest.mark.parametrize(
    ("shape", "block"),
    [((5000,), (1000,)), ((50, 30), (33, 30)), ((4, 50, 30), (1, 33, 30)), ((3, 2000), (1, 1000))],
)
def test_default_chunks_are_contiguous(shape, block):
    with dask.config.set({"array.chunk-size": "8 kB"}):
        assert gaussfill.dask.normal(7, shape).chunksize == block


def test_a_corner_of_a_huge_array():
    array, rng = gaussfill.dask.normal(7, (10**6, 10**6), 10**4), Generator(7)
    rng.skip(10**12 - 5)
    assert_same_bits(array[-1, -5:].compute(), rng.standard_normal(5))


def test_no_seed_is_resolved_once():
    first, second = (gaussfill.dask.normal(None, 100, 30) for _ in range(2))
    assert_same_bits(first.compute(), first.compute())
    assert (first != second).all().compute()


def test_only_equal_arrays_share_a_name():
    changes = [
        {},
        {"seed": 8},
        {"shape": 9},
        {"chunks": 2},
        {"loc": 1},
        {"scale": 2},
        {"dtype": "f4"},
    ]
    calls = [{"seed": 7, "shape": 8, **change} for change in changes]
    assert len({gaussfill.dask.normal(**call).name for call in calls * 2}) == len(calls)


@pytest.mark.parametrize(
    ("keywords", "error", "cause"),
    [
        ({"scale": -1}, ValueError, "scale is -1"),
        ({"scale": [1] * 7 + [-1]}, ValueError, "scale is -1"),
        ({"loc": [1, 2]}, ValueError, "do not broadcast"),
        ({"dtype": int}, TypeError, "float64 or float32"),
        ({"seed": -1}, ValueError, "negative"),
        ({"shape": (2, -1)}, ValueError, "negative dimension"),
        ({"shape": 2.5}, TypeError, "integer"),
        ({"shape": (2**32, 2**32)}, ValueError, "more elements"),
    ],
)
def test_bad_arguments_are_refused_when_the_graph_is_built(keywords, error, cause):
    with pytest.raises(error, match=cause):
        gaussfill.dask.normal(**{"seed": 7, "shape": 8, **keywords})


@every_method_and_dtype
@pytest.mark.usefixtures("any_room")
def test_every_method_equals_its_call_in_one_process(rng, twin, method, dtype):
    lazy, spread = gaussfill.dask.default_rng(rng), np.random.default_rng(1)
    cases = [((9, 50), (4, 20)), ((3, 5000), (2, 2100))]
    for (shape, chunks), own in itertools.product(cases, [np.s_[:], np.s_[1:], np.s_[2:]]):
        given = [value * spread.uniform(0.5, 2, shape[own]) for value in PARAMETERS[method]]
        if method == "binomial":
            given[0] = np.rint(given[0])
        array = getattr(lazy, method)(*given, size=shape, dtype=dtype, chunks=chunks)
        expected = getattr(twin, method)(*given, size=shape, dtype=dtype)
        assert array.dtype == dtype
        assert_same_bits(array.compute(scheduler="sync"), expected)
        assert repr(rng) == repr(twin)


@every_method_and_dtype
def test_blocks_that_skip_most_of_each_row(rng, twin, method, dtype):
    with dask.config.set({"array.chunk-size": "1 B"}):
        lazy = gaussfill.dask.default_rng(rng)
        array = call(lazy, method, size=(2, 3, 400), dtype=dtype, chunks=(2, 2, (190, 20, 190)))
    assert_same_bits(
        array.compute(scheduler="sync"), call(twin, method, size=array.shape, dtype=dtype)
    )


def test_such_blocks_with_a_parameter_at_its_limit(twin):
    with dask.config.set({"array.chunk-size": "1 B"}):
        array = gaussfill.dask.normal(1, (3, 400), (3, 200), scale=np.inf)
    assert_same_bits(array.compute(), twin.normal(0, np.inf, (3, 400)))


def test_successive_calls_are_new_whenever_they_are_computed(twin):
    lazy = gaussfill.dask.default_rng(1)
    assert gaussfill.dask.default_rng(lazy) is lazy
    methods = [*PARAMETERS, *PARAMETERS]
    arrays = [call(lazy, method, size=50, chunks=20) for method in methods]
    for method, actual in zip(methods, dask.compute(*arrays[::-1])[::-1], strict=True):
        assert_same_bits(actual, call(twin, method, size=50))


@pytest.mark.parametrize("dtype", ["f2", "c8", "c16"])
@pytest.mark.usefixtures("any_room")
def test_other_dtypes_of_normals(twin, dtype):
    lazy = gaussfill.dask.default_rng(1)
    for shape in [(30, 40), (3, 5000)]:
        array = lazy.standard_normal(shape, dtype, chunks=(2, shape[1] // 3))
        assert_same_bits(array.compute(), twin.standard_normal(shape, dtype))
        assert lazy.bit_generator.state == twin.bit_generator.state


@pytest.mark.parametrize("chunks", ["auto", (7, 11), (30, 1)])
@pytest.mark.usefixtures("any_room")
def test_parameters_may_be_dask_arrays(twin, chunks):
    lazy = gaussfill.dask.default_rng(1)
    rates = lazy.gamma(2, np.ones((30, 1)), (30, 40), chunks=(4, 9))
    counts = lazy.poisson(rates, chunks=chunks)
    low = da.ma.masked_less(da.arange(40, chunks=13), 3)
    noisy = lazy.uniform(low, counts.max() + 50, (30, 40), chunks=chunks)

    expected = twin.poisson(twin.gamma(2, 1, (30, 40)))
    assert_same_bits(counts.compute(), expected)
    expected = twin.uniform(low.compute(), expected.max() + 50, (30, 40))
    np.testing.assert_array_equal(noisy.compute(), expected)
    assert np.isnan(expected[:, :3]).all()
    assert chunks != "auto" or counts.chunks == rates.chunks


QUERY_PLANNING = """
import dask
dask.config.set({"array.query-planning": True})
import dask.array as da, numpy as np, gaussfill.dask

lazy, eager = gaussfill.dask.default_rng(1), gaussfill.default_rng(1)
for chunks in ["auto", (7, 11)]:
    rates = lazy.gamma(2, np.ones((30, 1)), (30, 40), chunks=(4, 9))
    counts = lazy.poisson(rates, chunks=chunks)
    noisy = lazy.uniform(da.arange(40, chunks=13), counts.max() + 50, (30, 40), chunks=chunks)
    expected = eager.poisson(eager.gamma(2, 1, (30, 40)))
    np.testing.assert_array_equal(counts.compute(), expected)
    expected = eager.uniform(np.arange(40), expected.max() + 50, (30, 40))
    np.testing.assert_array_equal(noisy.compute(), expected)
print("equal")
"""


def test_dask_parameters_under_query_planning():
    assert output_of(QUERY_PLANNING) == "equal\n"


def test_trials_are_read_as_in_one_process(rng, twin):
    lazy, p = gaussfill.dask.default_rng(rng), np.full((4, 6), 0.5)
    assert_same_bits(lazy.binomial(9.5, p, chunks=3).compute(), twin.binomial(9.5, p))
    with refused(rng, ValueError, "whole number"):
        lazy.binomial([9.5], p)


def test_a_broadcast_parameter_stays_small():
    loc = np.broadcast_to(np.arange(10.0**6)[:, None], (10**6, 10**6))
    array = gaussfill.dask.default_rng(1).normal(loc, chunks=10**5)
    assert array.shape == loc.shape


def test_a_parameter_is_read_when_the_graph_is_built(twin):
    loc = np.arange(9.0)
    array, expected = gaussfill.dask.default_rng(1).normal(loc), twin.normal(loc)
    loc[:] = 0
    assert_same_bits(array.compute(), expected)


def test_a_refused_call_draws_nothing(rng):
    for keywords in [{"scale": -1}, {"size": 5, "chunks": ((1, 1),)}]:
        with refused(rng, ValueError, r"scale is|Chunks"):
            gaussfill.dask.default_rng(rng).normal(**keywords)


def test_dasks_own_generator_takes_ours(rng):
    values = da.random.default_rng(rng).random(100, chunks=30).compute()
    assert len(set(values)) == 100
    for jumps in [1, 2]:
        jumped = da.random.default_rng(rng.bit_generator.jumped(jumps))
        values = [*values, *jumped.random(100, chunks=30).compute()]
    assert len(set(values)) == 300
