"""What the tests share: every elementwise method, and the checks that apply to all."""

import pickle
from contextlib import contextmanager

import numpy as np
import pytest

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
}

every_method = pytest.mark.parametrize("method", PARAMETERS)
every_method_with_parameters = pytest.mark.parametrize(
    "method", [method for method, parameters in PARAMETERS.items() if parameters]
)
every_dtype = pytest.mark.parametrize("dtype", [np.float32, np.float64])


def call(rng, method, **keywords):
    return getattr(rng, method)(*PARAMETERS[method], **keywords)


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
