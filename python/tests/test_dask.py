import itertools

import dask
import dask.array as da
import numpy as np
import pytest
from dask.distributed import Client, Event, LocalCluster, wait

import gaussfill.dask
from cases import PARAMETERS, assert_same_bits, call, every_dtype, every_method_and_dtype, refused
from gaussfill import Generator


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
    ],
)
def test_any_chunks_give_the_one_process_fill(shape, chunks, dtype):
    array = gaussfill.dask.normal(7, shape, chunks, loc=1, scale=0.3, dtype=dtype)
    assert array.dtype == dtype
    assert_same_bits(array.compute(), Generator(7).normal(1, 0.3, shape, dtype=dtype))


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
def test_every_method_equals_its_call_in_one_process(rng, twin, method, dtype):
    lazy, spread = gaussfill.dask.default_rng(rng), np.random.default_rng(1)
    cases = [((9, 50), (4, 20)), ((3, 5000), (2, 2100))]
    for (shape, chunks), own in itertools.product(cases, [np.s_[:], np.s_[1:], np.s_[2:]]):
        given = [value * spread.uniform(0.5, 2, shape[own]) for value in PARAMETERS[method]]
        array = getattr(lazy, method)(*given, size=shape, dtype=dtype, chunks=chunks)
        expected = getattr(twin, method)(*given, size=shape, dtype=dtype)
        assert array.dtype == dtype
        assert_same_bits(array.compute(scheduler="sync"), expected)
        assert repr(rng) == repr(twin)


def test_successive_calls_are_new_whenever_they_are_computed(twin):
    lazy = gaussfill.dask.default_rng(1)
    assert gaussfill.dask.default_rng(lazy) is lazy
    methods = [*PARAMETERS, *PARAMETERS]
    arrays = [call(lazy, method, size=50, chunks=20) for method in methods]
    for method, actual in zip(methods, dask.compute(*arrays[::-1])[::-1], strict=True):
        assert_same_bits(actual, call(twin, method, size=50))


@pytest.mark.parametrize("dtype", ["f2", "c8", "c16"])
def test_other_dtypes_of_normals(twin, dtype):
    lazy = gaussfill.dask.default_rng(1)
    for shape in [(30, 40), (3, 5000)]:
        array = lazy.standard_normal(shape, dtype, chunks=(2, shape[1] // 3))
        assert_same_bits(array.compute(), twin.standard_normal(shape, dtype))


@pytest.mark.parametrize("chunks", ["auto", (7, 11), (30, 1)])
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


@pytest.fixture
def client():
    with (
        LocalCluster(
            n_workers=3,
            threads_per_worker=1,
            processes=True,
            host="127.0.0.1",
            scheduler_port=0,
            dashboard_address=None,
            scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
        ) as cluster,
        Client(cluster) as client,
    ):
        yield client


def test_a_cluster_that_loses_a_worker_in_mid_run(client):
    def held_back(block):
        Event("go").wait()
        return block

    shape = (600, 500)
    lazy, rng = gaussfill.dask.default_rng(7), Generator(7)
    array = lazy.gamma(lazy.lognormal(size=shape, chunks=(100, 170)), np.arange(500))
    expected = rng.gamma(rng.lognormal(size=shape), np.arange(500))
    assert_same_bits(array.compute(), expected)

    # The blocks are made, and the run then waits, so that the worker is closed in the middle of it.
    made = array.persist()
    wait(made)
    run = client.compute(made.map_blocks(held_back, meta=array._meta))
    held = client.has_what()
    nanny = max(client.cluster.workers.values(), key=lambda nanny: len(held[nanny.worker_address]))
    assert held[nanny.worker_address]
    assert not run.done()
    client.sync(nanny.close, timeout=1)
    Event("go").set()

    assert_same_bits(run.result(timeout=120), expected)
    assert len(client.nthreads()) == 2
