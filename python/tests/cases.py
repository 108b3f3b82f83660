"""What the tests share: every elementwise method, and the checks that apply to all."""

import multiprocessing
import pickle
import re
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import numpy as np
import pytest

ROOT = Path(__file__).parents[2]
MANUAL = (ROOT / "docs/python.md").read_text("utf-8")
EXAMPLES = re.findall(r"```python\n(.*?)```", MANUAL, re.DOTALL)

# Each method, with valid parameters that no dtype holds exactly.
PARAMETERS = {
    "standard_normal": (),
    "normal": (0.3, 1.7),
    "lognormal": (0.1, 0.6),
    "truncated_normal": (0.3, 1.7, -0.9, 2.2),
    "random": (),
    "uniform": (-0.7, 2.1),
    "standard_exponential": (),
    "exponential": (1.3,),
    "rayleigh": (0.7,),
    "weibull": (1.4,),
    "standard_cauchy": (),
    "standard_gamma": (0.6,),
    "gamma": (1.6, 0.7),
    "chisquare": (3.3,),
    "noncentral_chisquare": (1.3, 2.1),
    "standard_t": (4.7,),
    "beta": (1.2, 3.1),
    "laplace": (0.3, 1.7),
    "gumbel": (0.3, 1.7),
    "poisson": (12.3,),
    "binomial": (40, 0.3),
    "geometric": (0.3,),
    "negative_binomial": (3.3, 0.3),
}
COUNTS = ["poisson", "binomial", "geometric", "negative_binomial"]
# The other methods that have `size`, `dtype`, `out` and `threads`.
DISCRETE = {
    "bernoulli": (0.3,),
    "integers": (3, 90),
    "categorical": ([0.5, 0.0, 2.0],),
    "multinomial": (40, [0.2, 0.3, 0.5]),
    "dirichlet": ([0.6, 2.0, 9.0],),
}
LIKE_NUMPY = [method for method in PARAMETERS if method != "truncated_normal"]

every_method = pytest.mark.parametrize("method", PARAMETERS)
every_dtype = pytest.mark.parametrize("dtype", [np.float32, np.float64])


def in_every_dtype(methods):
    cases = [(m, t) for m in methods for t in (["i8"] if m in COUNTS else ["f4", "f8"])]
    return pytest.mark.parametrize(("method", "dtype"), cases)


WITH_PARAMETERS = [method for method, parameters in PARAMETERS.items() if parameters]
every_method_and_dtype = in_every_dtype(PARAMETERS)


def example_with(word):
    [example] = [example for example in EXAMPLES if word in example]
    return example


def call(rng, method, **keywords):
    return getattr(rng, method)(*(PARAMETERS | DISCRETE)[method], **keywords)


def numpys(rng):
    """NumPy's own algorithms, on the state of `rng`."""
    return np.random.Generator(rng.bit_generator)


def assert_same_bits(actual, expected):
    actual, expected = np.asarray(actual), np.asarray(expected)
    np.testing.assert_array_equal(actual, expected, strict=True)
    assert actual.tobytes() == expected.tobytes()


@contextmanager
def refused(rng, error, match, *arrays):
    """Expects an exception that leaves `rng` and `arrays` as they were."""
    before = pickle.dumps((rng, arrays))
    with pytest.raises(error, match=match):
        yield
    assert pickle.dumps((rng, arrays)) == before


def in_a_forked_child(function):
    """The result of `function`, which need not be picklable itself."""
    context = multiprocessing.get_context("fork")
    receiver, sender = context.Pipe(duplex=False)
    child = context.Process(target=lambda: sender.send(function()))
    child.start()
    sender.close()
    try:
        assert receiver.poll(60), "the child hangs"
        return receiver.recv()
    finally:
        child.kill()
        child.join()


def output_of(script, launcher=()):
    """What `script` prints in an interpreter of its own."""
    command = [*launcher, sys.executable, "-W", "error", "-c", script]
    run = subprocess.run(command, capture_output=True, text=True, timeout=300)
    assert run.returncode == 0, run.stderr
    return run.stdout
