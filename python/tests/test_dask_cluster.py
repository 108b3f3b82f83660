"""Dask arrays on workers that are processes of their own."""

import numpy as np
import pytest
from dask.distributed import Client, Event, LocalCluster, wait

import gaussfill.dask
from cases import assert_same_bits
from gaussfill import Generator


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
