"""The interpreter ends quietly, whatever a daemon thread is doing, and starts only with the GIL."""

import pytest

from cases import output_of

DAEMON = """
import os, sys, threading, time, warnings, numpy as np, gaussfill

os.dup2(1, 2)  # A panic only prints.
rng, started, values = gaussfill.Generator(1), threading.Event(), np.ones((600, 600))

def stall(*_, **__):
    started.set()
    while True:
        time.sleep(0.001)

def stalling(*methods):
    return type("Stalling", (), dict.fromkeys(methods, stall))()

def work():
    while True:
        {call}
        started.set()

class SlowExit:
    def __del__(self, sleep=time.sleep, write=os.write):
        sleep(0.2)
        write(1, b"ended")

# Python empties `sys.modules` after it has begun to end daemon threads.
sys.modules["slow_exit"] = SlowExit()
threading.Thread(target=work, daemon=True).start()
assert started.wait(60)
"""


@pytest.mark.parametrize(
    "call",
    [
        "rng.fill_normal(values.T)",
        "rng.normal(np.broadcast_to(np.float32(1), values.shape), values.view('i8'))",
        "rng.normal(np.ma.array(values, mask=True))",
        "gaussfill.transform.exp(values.T)",
        "rng.normal(stalling('__array__'))",
        "rng.normal(stalling('__float__'))",
        "rng.normal([stalling('__float__')])",
        "rng.normal(size=stalling('__index__'))",
        "rng.normal(threads=stalling('__index__'))",
        "rng.normal(dtype=type('Stalling', (), {'dtype': property(stall)})())",
        "rng.normal(out=stalling('__dlpack__', '__dlpack_device__'))",
        "rng.multivariate_normal([0], [[1]], tol=stalling('__float__'))",
        "rng.multivariate_normal([0], [[1]], method=stalling('__repr__'))",
        "warnings.showwarning = stall; warnings.simplefilter('always'); "
        "rng.multivariate_normal([0, 0], [[1, 1 + 1e-6], [1 + 1e-6, 1]])",
        "cov = rng.random((1000, 1000)); threading.Timer(0.1, started.set).start(); "
        "rng.multivariate_normal(cov[0], cov, check_valid='ignore')",
        "rng.skip(stalling('__index__'))",
        "rng.fill_normal_at(0, stalling('__array__'), values)",
    ],
)
def test_a_daemon_thread_does_not_abort_the_exit(call):
    assert output_of(DAEMON.format(call=call)) == "ended"


WITHOUT_THE_GIL = """
import sys, numpy

sys._is_gil_enabled = lambda: False
try:
    import gaussfill
except ImportError as error:
    print(error)
"""


def test_the_import_fails_if_the_gil_is_held_off():
    assert "PYTHON_GIL=0" in output_of(WITHOUT_THE_GIL)
