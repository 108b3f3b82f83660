import dask
import numpy as np
import pytest
from dask.distributed import Client, Event, LocalCluster, wait

import gaussfill.dask
from cases import assert_same_bits, every_dtype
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
        ({"loc": [1]}, TypeError, "must be scalars"),
        ({"dtype": int}, TypeError, "float32 or float64"),
        ({"seed": -1}, ValueError, "negative"),
        ({"shape": (2, -1)}, ValueError, "negative dimension"),
        ({"shape": 2.5}, TypeError, "integer"),
        ({"shape": (2**32, 2**32)}, ValueError, "more elements"),
    ],
)
def test_bad_arguments_are_refused_when_the_graph_is_built(keywords, error, cause):
    with pytest.raises(error, match=cause):
        gaussfill.dask.normal(**{"seed": 7, "shape": 8, **keywords})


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
    array = gaussfill.dask.normal(7, shape, (100, 170))
    expected = Generator(7).standard_normal(shape)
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
