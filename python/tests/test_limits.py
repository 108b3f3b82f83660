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


LONG_PARAMETERS = """
import resource, numpy as np, gaussfill

rng, shape = gaussfill.Generator(1), (2000, 1000)
out, signal = np.empty(shape, "f4"), np.zeros(shape, "c8")
forms = [np.ones(shape, "f4"), np.ones(shape, ">i2"), np.ones(shape, order="F")]
forms += [np.broadcast_to(1.0, shape), np.broadcast_to(np.ones(1000), shape)]
pages = int(open("/proc/self/statm").read().split()[0])
limit = pages * resource.getpagesize() + out.nbytes // 2
resource.setrlimit(resource.RLIMIT_AS, (limit, limit))
for form in forms:
    rng.normal(form, form, out=out)
rng.add_noise(signal, forms[0], loc=forms[1])
rng.add_noise(signal, loc=np.broadcast_to(1j, shape))
print("filled")
"""


@pytest.mark.skipif(sys.platform != "linux", reason="needs /proc")
def test_long_parameters_are_not_copied():
    assert output_of(LONG_PARAMETERS) == "filled\n"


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
