"""Short of memory or patience, the interpreter gets an exception and lives on."""

import signal
import sys

import numpy as np
import pytest

from cases import output_of, refused

SHORT_OF_MEMORY = """
import resource, numpy as np, gaussfill

rng, twin = gaussfill.Generator(1), gaussfill.Generator(1)
mean, cov = np.zeros(4000), np.eye(4000)
pages = int(open("/proc/self/statm").read().split()[0])
limit = pages * resource.getpagesize() + {spare} * 2**20
resource.setrlimit(resource.RLIMIT_AS, (limit, limit))
try:
    {call}
except MemoryError:
    print("refused")
assert rng.bit_generator.state == twin.bit_generator.state
"""


@pytest.mark.skipif(sys.platform != "linux", reason="needs /proc")
@pytest.mark.parametrize(
    ("call", "spare"),
    [
        ("rng.multivariate_normal(mean, cov)", 30),
        ("rng.multivariate_normal(mean, cov.T, dtype='f4')", 140),
        ("gaussfill.MultivariateNormal(mean, cov)", 140),
        ("rng.spawn(10**5)", 30),
        # The first check passes, and the memory runs out on the way.
        ("rng.spawn(10**4)", 41),
        ("[rng.substream(i) for i in range(10**5)]", 30),
    ],
)
def test_no_memory(call, spare):
    assert output_of(SHORT_OF_MEMORY.format(call=call, spare=spare)) == "refused\n"


@pytest.mark.skipif(not hasattr(signal, "setitimer"), reason="needs a timer that sends signals")
def test_signals_are_heard_while_factoring(rng):
    def interrupt(*_):
        raise KeyboardInterrupt

    out, cov = np.zeros(4000), np.eye(4000) + 1
    before = signal.signal(signal.SIGVTALRM, interrupt)
    try:
        # A signal that was heard only after the call would find `out` written.
        with refused(rng, KeyboardInterrupt, None, out):
            signal.setitimer(signal.ITIMER_VIRTUAL, 0.02)
            rng.multivariate_normal(out, cov, out=out)
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        signal.signal(signal.SIGVTALRM, before)
