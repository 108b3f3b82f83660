"""Parameters in any form give the values of scalar calls, and bad ones change nothing."""

import numpy as np
import pytest
from numpy import inf, nan

from cases import (
    PARAMETERS,
    assert_same_bits,
    call,
    every_dtype,
    every_method,
    every_method_with_parameters,
    refused,
)


@every_method
@every_dtype
def test_values_do_not_depend_on_how_calls_split_them(rng, twin, method, dtype):
    sizes = [None, 7, None, 1000, 0, 40_000, 1]
    parts = [np.array(call(rng, method, size=size, dtype=dtype), dtype, ndmin=1) for size in sizes]
    whole = np.concatenate(parts)
    assert_same_bits(whole, call(twin, method, size=len(whole), dtype=dtype))


@every_method_with_parameters
@every_dtype
@pytest.mark.parametrize(
    "shapes",
    [
        [(3, 5, 41)],
        [(41,), ()],
        [(), (5, 1)],
        [(3, 1, 41), (3, 1, 1)],
        [(1, 1), (3, 5, 1)],
    ],
)
def test_arrays_give_the_values_of_scalar_calls(rng, twin, method, dtype, shapes):
    spread, size = np.random.default_rng(1), (3, 5, 41)
    arrays = [
        value * spread.uniform(0.5, 2.0, shapes[i % len(shapes)])
        for i, value in enumerate(PARAMETERS[method])
    ]
    rows = zip(*(np.broadcast_to(array, size).flat for array in arrays), strict=True)
    expected = np.array([getattr(twin, method)(*row, dtype=dtype) for row in rows], dtype)
    assert_same_bits(getattr(rng, method)(*arrays, size, dtype=dtype), expected.reshape(size))
    assert repr(rng) == repr(twin)


@every_method_with_parameters
def test_long_arrays_of_one_value_give_the_scalar_fill(rng, twin, method):
    arrays = [np.full(70_001, value) for value in PARAMETERS[method]]
    assert_same_bits(getattr(rng, method)(*arrays), call(twin, method, size=70_001))


GRID = np.arange(1.0, 7.0).reshape(2, 3)


@every_dtype
@pytest.mark.parametrize(
    "form",
    [
        GRID.tolist(),
        ((1, 2, 3), range(4, 7)),
        GRID.astype(np.int16),
        GRID.astype(np.float32),
        GRID.astype(object),
        GRID.astype(GRID.dtype.newbyteorder()),
        np.asfortranarray(GRID),
        GRID.repeat(2, axis=1)[:, ::2],
        GRID[::-1].copy()[::-1],
        np.frombuffer(b"\0" + GRID.tobytes(), offset=1).reshape(2, 3),
        memoryview(GRID),
    ],
)
def test_an_array_in_another_form(rng, twin, form, dtype):
    assert_same_bits(rng.normal(form, form, dtype=dtype), twin.normal(GRID, GRID, dtype=dtype))


@pytest.mark.parametrize("form", [2, np.int64(2), np.float32(2), np.float64(2), np.array(2)])
def test_a_scalar_in_another_form(rng, twin, form):
    sample = rng.normal(form, form)
    assert type(sample) is float
    assert sample == twin.normal(2.0, 2.0)


@pytest.mark.parametrize(
    ("method", "arguments", "cause"),
    [
        ("normal", (nan, 1), "loc is NaN"),
        ("normal", (inf, 1), "loc is inf"),
        ("normal", (0, -1), "scale is -1.0"),
        ("normal", (0, inf), "scale is inf"),
        ("lognormal", (nan, 1), "mean is NaN"),
        ("lognormal", (0, -1), "sigma is -1.0"),
        ("truncated_normal", (0, -1, 0, 1), "scale is -1.0"),
        ("truncated_normal", (0, 1, nan, 1), "low is NaN"),
        ("truncated_normal", (0, 1, 2, 1), "low must not exceed high"),
        ("uniform", (2, 1), "low must not exceed high"),
        ("uniform", (0, inf), "high is inf"),
        ("uniform", (-1e308, 1e308), "must not overflow"),
        ("exponential", (-1,), "scale is -1.0"),
        ("rayleigh", (nan,), "scale is NaN"),
        ("weibull", (-1,), "a is -1.0"),
        ("weibull", (inf,), "a is inf"),
    ],
)
def test_bad_parameters_are_named_and_change_nothing(rng, method, arguments, cause):
    out = np.ones((2, 20_000))
    for keywords in [{}, {"size": 0}, {"out": out}]:
        with refused(rng, ValueError, cause, out):
            getattr(rng, method)(*arguments, **keywords)

    arrays = [np.full(out.shape, value) for value in PARAMETERS[method]]
    for array, value in zip(arrays, arguments, strict=True):
        array[1, -2] = value
    with refused(rng, ValueError, rf"{cause}.*at index \(1, 19998\)", out):
        getattr(rng, method)(*arrays, out=out)


def test_parameters_are_checked_even_if_no_sample_is_wanted(rng):
    with refused(rng, ValueError, "scale is -1.0"):
        rng.normal(0, [-1], size=0)


@pytest.mark.parametrize("loc", [1e300, [1e300]])
def test_a_parameter_beyond_float32(rng, loc):
    with refused(rng, ValueError, "loc is inf, but must be finite in float32"):
        rng.normal(loc, dtype=np.float32)


@pytest.mark.parametrize("loc", [10**400, [10**400]], ids=["scalar", "list"])
def test_an_integer_beyond_float64(rng, loc):
    with refused(rng, ValueError, "too large for a float"):
        rng.normal(loc)


@pytest.mark.parametrize("loc", [["1"], [1j], np.array(["2020"], "datetime64")])
def test_an_array_that_is_not_real(rng, loc):
    with refused(rng, TypeError, "must be real"):
        rng.normal(loc)


def test_a_broadcast_beyond_the_memory(rng):
    side = np.zeros(2**19)
    with refused(rng, MemoryError, "Unable to allocate"):
        rng.truncated_normal(side, 1.0, side[:, None], side[:, None, None])


def test_both_exponential_methods_give_the_same(rng, twin):
    assert rng.standard_exponential(method="inv") == twin.standard_exponential(method="zig")
    with refused(rng, ValueError, "method is"):
        rng.standard_exponential(method="zag")
