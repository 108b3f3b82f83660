"""A call that works on NumPy's generator gives the same kind of result here."""

import inspect
import itertools
from fractions import Fraction

import numpy as np
import pytest
from numpy import inf, nan

import gaussfill
from cases import COUNTS, DISCRETE, LIKE_NUMPY, PARAMETERS

SIZES = [None, (), 0, 1, 5, (2, 0, 3), [2, 3], np.int8(4), np.array(2), np.array([1, 2]), range(3)]
BAD_SIZES = [-1, (2, -1), (-2, -2), 2.0, True, "3", (2, None), (1,) * 65, 2**70, (2**40, 2**40)]
OTHERS = "choice dirichlet integers multinomial multivariate_normal permutation shuffle spawn"
ERRORS = (OverflowError, TypeError, ValueError, MemoryError)


def outcome(rng, method, *arguments, **keywords):
    try:
        result = getattr(rng, method)(*arguments, **keywords)
    except ERRORS as error:
        return next(kind for kind in ERRORS if isinstance(error, kind))
    return type(result), np.shape(result), np.asarray(result).dtype


def assert_like_numpy(*arguments, **keywords):
    ours = outcome(gaussfill.default_rng(1), *arguments, **keywords)
    assert ours == outcome(np.random.default_rng(1), *arguments, **keywords)


@pytest.mark.parametrize("method", [*LIKE_NUMPY, *OTHERS.split()])
def test_signature_starts_with_numpys(rng, method):
    annotated = inspect.signature(getattr(rng, method)).parameters.values()
    ours = [p.replace(annotation=p.empty) for p in annotated]
    theirs = inspect.signature(getattr(np.random.default_rng(1), method)).parameters.values()
    # `None` stands for the default dtype.
    expected = [p.replace(default=None) if p.name == "dtype" else p for p in theirs]
    assert ours[: len(expected)] == expected
    assert all(p.kind is p.KEYWORD_ONLY for p in ours[len(expected) :])


@pytest.mark.parametrize("method", PARAMETERS)
def test_stated_defaults_are_the_real_ones(rng, twin, method):
    signature = inspect.signature(getattr(rng, method))
    entries = zip(signature.parameters.values(), PARAMETERS[method], strict=False)
    required = {entry.name: value for entry, value in entries if entry.default is entry.empty}
    stated = signature.bind(**required)
    stated.apply_defaults()
    assert getattr(rng, method)(*stated.args, **stated.kwargs) == getattr(twin, method)(**required)


@pytest.mark.parametrize("method", LIKE_NUMPY)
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
    "loc",
    [True, 2**70, [2**70], 10**400, Fraction(1, 2), np.longdouble(1), [], [[1], []], "1", 1j, None],
)
def test_kinds_of_parameter(loc):
    assert_like_numpy("normal", loc)


@pytest.mark.parametrize("dtype", [None, float, "f4", np.dtype("f4"), ">f8", int, "S3", "nonsense"])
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


def kinds(rng, method, arguments):
    """The error, or else which of NaN, the infinities and finite numbers come out."""
    try:
        samples = getattr(rng, method)(*arguments, size=200)
    except ERRORS as error:
        return next(kind for kind in ERRORS if isinstance(error, kind))
    distinct = np.unique(samples)
    return str(distinct) if len(distinct) < 3 else "many"


@pytest.mark.parametrize("method", [method for method in LIKE_NUMPY if PARAMETERS[method]])
@pytest.mark.parametrize(
    "form", [float, lambda value: np.full(200, value)], ids=["number", "array"]
)
@pytest.mark.filterwarnings("ignore:invalid value encountered in subtract")
def test_parameters_at_the_edges(method, form):
    choices = [[value, 0, -1, nan, inf, -inf] for value in PARAMETERS[method]]
    for values in itertools.product(*choices):
        # The manual has these.
        if (
            (method == "uniform" and np.isnan(values).any())
            or (method, values) == ("standard_t", (inf,))
            or (method == "binomial" and not np.isfinite(values[0]))
            or (method == "negative_binomial" and values[0] in (0, inf))
        ):
            continue
        ours, theirs = (
            kinds(make(1), method, map(form, values))
            for make in (gaussfill.default_rng, np.random.default_rng)
        )
        assert ours == theirs, values


@pytest.mark.parametrize(
    "call",
    [
        ("weibull", 1e-320, 100),
        ("uniform", -1e308, 1e308),
        ("normal", [], -1),
        ("normal", np.zeros((0, 1)), [1, -1]),
        ("uniform", 5, []),
        ("standard_exponential", 3, float, "other"),
        ("binomial", 2.5, 1),
        ("binomial", [[3], [4]], [0.1, 0.2]),
        ("spawn", 0.0),
        ("normal", 0, 1, 2, 3),
        ("gamma",),
    ],
    ids=str,
)
def test_odd_calls(call):
    assert_like_numpy(*call)


def test_bad_keywords():
    assert_like_numpy("normal", 1, loc=2)
    assert_like_numpy("normal", mean=2)
    assert_like_numpy("beta", b=2)


@pytest.mark.parametrize("method", COUNTS)
def test_counts_are_integers(rng, method):
    with pytest.raises(TypeError, match="must be int64"):
        getattr(rng, method)(*PARAMETERS[method], dtype=float)


GRID = np.arange(24).reshape(2, 3, 4)
POPULATIONS = [5, np.uint8(5), np.array(5), True, 0, 2.0, "abc", [], [None, 1, "a"], list("abcde")]
POPULATIONS += [range(5), np.arange(5.0), np.arange(10, dtype="f4")[::2], GRID, GRID.T]


@pytest.mark.parametrize("a", POPULATIONS, ids=lambda a: repr(a)[:20])
def test_choices(a):
    for size, replace in itertools.product([None, (), 0, 2, 9, (1, 2), -1], [True, False]):
        if np.asarray(a).dtype != object or size is not None:
            assert_like_numpy("choice", a, size, replace)
            assert_like_numpy("choice", a, size, replace, [0.1, 0.2, 0.3, 0.4, 0])
            assert_like_numpy("choice", a, size, replace, axis=-1, shuffle=False)
    for axis in [0, -1, 3]:
        assert_like_numpy("permutation", a, axis)
        assert_like_numpy("permuted", a, axis=axis)


@pytest.mark.parametrize("dtype", [int, bool, "?", "i1", "u1", "i4", "i8", "u8", "f8", None])
@pytest.mark.parametrize("endpoint", [False, True])
def test_integers(dtype, endpoint):
    keywords = {"endpoint": endpoint} | ({"dtype": dtype} if dtype else {})
    edges = [0, 1, 2, -128, -129, 128, 256, 2.5, -(2**63), 2**63, 2**64, 2**200, np.uint64(2**63)]
    for low, high, size in itertools.product(edges, [None, *edges], [None, 0, 2]):
        assert_like_numpy("integers", low, high, size, **keywords)


@pytest.mark.parametrize("size", [None, (), 0, 2, 3, (4, 3), (4, 1), -1])
def test_shapes_of_discrete_samples(size):
    for low in [0, [0], [0, 1, 2], np.zeros((4, 1), "i1"), np.zeros(3)]:
        # NumPy does not check that its bounds fit the size.
        if size in (None, (4, 3), -1):
            assert_like_numpy("integers", low, [3, 4, 5], size)
    for n, pvals in itertools.product([5, [1, 2, 3]], [[1], [0.5, 0.1], np.eye(3), [], 1, [2, 0]]):
        assert_like_numpy("multinomial", n, pvals, size)
    for alpha in [[1, 2], [0, 0], [nan, 1], [], [[1, 2]], [-1, 1]]:
        assert_like_numpy("dirichlet", alpha, size)


def test_multivariate_shapes():
    for size in [*SIZES[:8], -1]:
        assert_like_numpy("multivariate_normal", [0, 1], np.eye(2), size)
    for mean, cov in [(0, 1), ([0], [1]), ([[0]], [[1]]), ([0, 0], np.eye(3)), ([], np.eye(0))]:
        assert_like_numpy("multivariate_normal", mean, cov)


def test_every_method_has_a_docstring():
    names = [name for name in dir(gaussfill.Generator) if not name.startswith("_")]
    assert names
    assert all(getattr(gaussfill.Generator, name).__doc__ for name in names)


def test_the_tests_know_every_elementwise_method():
    methods = {name: m for name, m in vars(gaussfill.Generator).items() if callable(m)}
    arguments = {name: inspect.signature(method).parameters for name, method in methods.items()}
    assert {name for name in methods if {"size", "threads"} <= set(arguments[name])} == set(
        PARAMETERS | DISCRETE
    )
