"""`threads=`, a generator that threads share, the GIL, and forks."""

import copy
import os
import pickle
import signal
import sys
import threading
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import contextmanager
from pathlib import Path

import numpy as np
import pytest

import gaussfill
from cases import assert_same_bits, call, every_method_and_dtype, in_a_forked_child, numpys

LONG = 600_001


@every_method_and_dtype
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


def test_numpys_methods_and_ours_share_the_words(rng):
    def work(_):
        parts = []
        for _ in range(20):
            parts += [
                numpys(rng).integers(2**64, size=40_000, dtype="u8"),
                rng.bit_generator.random_raw(9),
            ]
            rng.random(40_000), rng.random(), rng.random(9)
        return np.concatenate(parts)

    with ThreadPoolExecutor(4) as pool:
        words = np.concatenate(list(pool.map(work, range(4))))
    sequence = gaussfill.BitGenerator(1).random_raw(80 * 80_019 + 1)
    assert rng.bit_generator.random_raw() == sequence[-1]
    words.sort(), sequence.sort()
    assert (words[1:] != words[:-1]).all()
    assert_same_bits(sequence[sequence.searchsorted(words)], words)


@contextmanager
def held_by_another_thread(lock):
    held, done = threading.Event(), threading.Event()

    def hold():
        with lock:
            held.set()
            done.wait()

    with ThreadPoolExecutor(1) as pool:
        pool.submit(hold)
        held.wait()
        try:
            yield
        finally:
            done.set()


def test_the_lock_is_reentrant_and_keeps_other_threads_out(rng, twin):
    lock = rng.bit_generator.lock
    with ThreadPoolExecutor(1) as pool:
        with lock:
            assert not pool.submit(lock.acquire, blocking=False).result()
            assert not pool.submit(lock.acquire, timeout=0.01).result()
            with pytest.raises(RuntimeError, match="un-acquired"):
                pool.submit(lock.release).result()
            later = pool.submit(rng.random)
            assert not wait([later], timeout=0.1).done
            first = [rng.random(), rng.random(LONG)[-1], numpys(rng).integers(9)]
        assert first == [twin.random(), twin.random(LONG)[-1], numpys(twin).integers(9)]
        assert later.result() == twin.random()


@pytest.fixture
def ctrl_c_is_heard():
    """A shell starts a background job with SIGINT ignored."""
    handler = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, handler)


@pytest.mark.usefixtures("ctrl_c_is_heard")
def test_ctrl_c_ends_a_wait_for_the_lock(rng, twin):
    with held_by_another_thread(rng.bit_generator.lock), pytest.raises(KeyboardInterrupt):
        threading.Timer(0.1, signal.raise_signal, [signal.SIGINT]).start(), rng.random()
    with ThreadPoolExecutor(1) as pool:
        assert pool.submit(numpys(rng).integers, 2**60).result(60) == numpys(twin).integers(2**60)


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

    @staticmethod
    def use(rng):
        clones = [pickle.loads(pickle.dumps(rng)), copy.copy(rng), rng]
        # Wherever the fork found it, the generator must agree with its own state.
        assert len({(r.normal(), r.random(999).sum(), r.integers(2**60)) for r in clones}) == 1
        return rng.substream(1).random(), rng.spawn(1)[0].random(), rng.numpy().random()

    def test_a_child_can_use_a_generator_that_was_locked(self, rng, twin):
        with held_by_another_thread(rng.bit_generator.lock):
            assert in_a_forked_child(lambda: self.use(rng)) == self.use(twin)

    @pytest.mark.parametrize(
        "fill",
        [
            lambda rng: rng.standard_normal(LONG),
            lambda rng: rng.random(LONG, threads=2),
            lambda rng: numpys(rng).integers(2**40, size=LONG),
        ],
    )
    def test_a_child_can_use_a_generator_that_threads_were_filling_from(self, rng, twin, fill):
        def keep_filling():
            while not done.is_set():
                fill(rng)

        done, expected = threading.Event(), self.use(twin)
        with ThreadPoolExecutor(2) as pool:
            pool.submit(keep_filling), pool.submit(keep_filling)
            try:
                assert all(in_a_forked_child(lambda: self.use(rng)) == expected for _ in range(5))
            finally:
                done.set()

    def test_the_lock_still_excludes_in_a_child(self, rng):
        def is_free_while_held():
            with held_by_another_thread(rng.bit_generator.lock):
                return rng.bit_generator.lock.acquire(blocking=False)

        assert not in_a_forked_child(is_free_while_held)
