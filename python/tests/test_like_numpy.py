"""A call that works on NumPy's generator gives the same kind of result here."""

import inspect
from fractions import Fraction

import numpy as np
import pytest

import gaussfill
from cases import PARAMETERS

SHARED = [method for method in PARAMETERS if method != "truncated_normal"]
SIZES = [None, (), 0, 1, 5, (2, 0, 3), [2, 3], np.int8(4), np.array(2), np.array([1, 2]), range(3)]
BAD_SIZES = [-1, (2, -1), (-2, -2), 2.0, True, "3", (2, None), (1,) * 65, 2**70, (2**40, 2**40)]


def outcome(rng, method, *arguments, **keywords):
    try:
        result = getattr(rng, method)(*arguments, **keywords)
    except (TypeError, ValueError, MemoryError) as error:
        return type(error)
    return type(result), np.shape(result), np.asarray(result).dtype


def assert_like_numpy(*arguments, **keywords):
    ours = outcome(gaussfill.default_rng(1), *arguments, **keywords)
    assert ours == outcome(np.random.default_rng(1), *arguments, **keywords)


@pytest.mark.parametrize("method", [*SHARED, "multivariate_normal", "spawn"])
def test_signature_starts_with_numpys(rng, method):
    ours = inspect.signature(getattr(rng, method)).parameters.values()
    theirs = inspect.signature(getattr(np.random.default_rng(1), method)).parameters.values()
    # `None` is another name of float64.
    expected = [p.replace(default=None) if p.default is np.float64 else p for p in theirs]
    assert list(ours)[: len(expected)] == expected
    assert all(p.kind is p.KEYWORD_ONLY for p in list(ours)[len(expected) :])


@pytest.mark.parametrize("method", PARAMETERS)
def test_stated_defaults_are_the_real_ones(rng, twin, method):
    required = {"a": 2.0} if method == "weibull" else {}
    stated = inspect.signature(getattr(rng, method)).bind(**required)
    stated.apply_defaults()
    assert getattr(rng, method)(*stated.args, **stated.kwargs) == getattr(twin, method)(**required)


@pytest.mark.parametrize("method", SHARED)
def test_sizes(method):
    for size in [*SIZES, *BAD_SIZES, 2**55]:
        assert_like_numpy(method, *PARAMETERS[method], size)


@pytest.mark.parametrize("size", [None, (), 3, 2, (2, 3), (4, 1, 3), (4, 2, 3), (0, 3), 0])
def test_broadcasting(size):
    shapes = [(), (1,), (3,), (2,), (2, 1), (2, 3), (0,), (0, 1), (1, 1, 1)]
    for loc in shapes:
        for scale in shapes:
            assert_like_numpy("normal", np.zeros(loc), np.ones(scale), size)


@pytest.mark.parametrize(
    "loc", [True, 2**70, [2**70], Fraction(1, 2), np.longdouble(1), [], [[1], []], "1", 1j, None]
)
def test_kinds_of_parameter(loc):
    assert_like_numpy("normal", loc)


@pytest.mark.parametrize("dtype", [None, float, "f4", np.dtype("f4"), "f2", int, "S3", "nonsense"])
def test_dtypes(dtype):
    for size in [None, 2]:
        assert_like_numpy("standard_normal", size, dtype)


@pytest.mark.parametrize(
    ("method", "arguments"),
    [
        ("normal", (3.0, 0.0)),
        ("lognormal", (0.0, 0.0)),
        ("uniform", (2.0, 2.0)),
        ("exponential", (0.0,)),
        ("rayleigh", (0.0,)),
        ("weibull", (0.0,)),
        ("weibull", ([0.0, 0.0],)),
    ],
)
def test_constant_distributions(rng, method, arguments):
    expected = getattr(np.random.default_rng(1), method)(*arguments, size=(200, 2))
    np.testing.assert_array_equal(getattr(rng, method)(*arguments, size=(200, 2)), expected)


def test_multivariate_shapes():
    for size in [*SIZES[:8], -1]:
        assert_like_numpy("multivariate_normal", [0, 1], np.eye(2), size)
    for mean, cov in [(0, 1), ([0], [1]), ([[0]], [[1]]), ([0, 0], np.eye(3)), ([], np.eye(0))]:
        assert_like_numpy("multivariate_normal", mean, cov)


def test_every_method_has_a_docstring():
    names = [name for name in dir(gaussfill.Generator) if not name.startswith("_")]
    assert names
    assert all(getattr(gaussfill.Generator, name).__doc__ for name in names)
