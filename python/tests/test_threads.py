"""`threads=`, a generator that threads share, the GIL, and forks."""

import multiprocessing
import os
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest

import gaussfill
from cases import assert_same_bits, call, every_dtype, every_method

LONG = 600_001


@every_method
@every_dtype
@pytest.mark.parametrize("threads", [2, -1, 10**6])
def test_threads_change_neither_values_nor_positions(rng, twin, method, dtype, threads):
    for size in [None, 3, LONG]:
        actual = call(rng, method, size=size, dtype=dtype, threads=threads)
        assert_same_bits(actual, call(twin, method, size=size, dtype=dtype))
    assert repr(rng) == repr(twin)


@pytest.mark.skipif(
    sys.platform != "linux" or len(os.sched_getaffinity(0)) < 2, reason="needs /proc and two cores"
)
def test_a_pool_is_built_once(rng):
    def workers():
        rng.standard_normal(LONG, threads=2)
        return set(os.listdir("/proc/self/task"))

    first = workers()
    assert workers() <= first
    assert any(Path(f"/proc/self/task/{t}/comm").read_text().startswith("gaussfill") for t in first)


def test_a_shared_generator_hands_out_each_value_once(rng, twin):
    def work(_):
        parts = []
        for _ in range(20):
            parts += [[rng.normal()], rng.normal(size=9), rng.normal(size=40_000)]
            parts += [rng.normal(np.zeros(40_000)), rng.normal(size=140_000, threads=2)]
        return np.concatenate(parts)

    with ThreadPoolExecutor(4) as pool:
        values = np.concatenate(list(pool.map(work, range(4))))
    assert_same_bits(np.sort(values), np.sort(twin.normal(size=len(values))))


@pytest.fixture
def no_preemption():
    """Another thread then runs only when this one gives up the GIL."""
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1000)
    yield
    sys.setswitchinterval(interval)


@pytest.mark.usefixtures("no_preemption")
@pytest.mark.parametrize(
    "fill",
    [
        lambda rng, out: rng.fill_normal(out),
        lambda rng, out: rng.normal([0.0], out=out),
        lambda rng, out: rng.multivariate_normal([0.0], [[1.0]], out=out),
        lambda rng, out: gaussfill.fill_normal(out),
    ],
)
def test_a_long_fill_releases_the_gil(rng, fill):
    out, go, ran = np.empty((LONG, 1)), threading.Event(), []
    other = threading.Thread(target=lambda: ran.append(go.wait()))
    other.start()
    go.set()
    for _ in range(10_000):
        fill(rng, out)
        if ran:
            break
    ran_meanwhile = bool(ran)
    other.join()
    assert ran_meanwhile


def in_a_forked_child(function):
    with multiprocessing.get_context("fork").Pool(1) as pool:
        return pool.apply_async(function).get(timeout=60)


def threaded_fill():
    return gaussfill.Generator(1).standard_normal(LONG, threads=2)


def unseeded_fill():
    return gaussfill.fill_normal(np.empty(4))


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
class TestFork:
    def test_threads_work_in_a_child(self):
        expected = threaded_fill()
        assert_same_bits(in_a_forked_child(threaded_fill), expected)

    def test_a_child_does_not_repeat_its_parents_unseeded_values(self):
        unseeded_fill()
        assert not np.array_equal(in_a_forked_child(unseeded_fill), unseeded_fill())
