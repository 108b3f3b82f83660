"""Parameters in any form give the values of scalar calls, and bad ones change nothing."""

import numpy as np
import pytest
from numpy import inf, nan

from cases import (
    COUNTS,
    PARAMETERS,
    WITH_PARAMETERS,
    assert_same_bits,
    call,
    every_dtype,
    every_method_and_dtype,
    in_every_dtype,
    refused,
)


@every_method_and_dtype
def test_values_do_not_depend_on_how_calls_split_them(rng, twin, method, dtype):
    sizes = [None, 7, None, 1000, 0, 40_000, 1]
    parts = [np.array(call(rng, method, size=size, dtype=dtype), dtype, ndmin=1) for size in sizes]
    whole = np.concatenate(parts)
    assert_same_bits(whole, call(twin, method, size=len(whole), dtype=dtype))


@in_every_dtype(WITH_PARAMETERS)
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
    if method == "binomial":
        arrays[0] = np.rint(arrays[0])
    rows = zip(*(np.broadcast_to(array, size).flat for array in arrays), strict=True)
    expected = np.array([getattr(twin, method)(*row, dtype=dtype) for row in rows], dtype)
    assert_same_bits(getattr(rng, method)(*arrays, size, dtype=dtype), expected.reshape(size))
    assert repr(rng) == repr(twin)


@pytest.mark.parametrize("method", WITH_PARAMETERS)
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
        ("normal", (0, -1), "scale is -1.0"),
        ("normal", (0, -inf), "scale is -inf"),
        ("normal", (nan, -1), "scale is -1.0"),
        ("lognormal", (inf, -1), "sigma is -1.0"),
        ("truncated_normal", (nan, 1, 2, 1), "low must not exceed high"),
        ("gamma", (nan, -1), "scale is -1.0"),
        ("beta", (inf, 0), "b is 0.0"),
        ("noncentral_chisquare", (nan, -1), "nonc is -1.0"),
        ("lognormal", (0, -1), "sigma is -1.0"),
        ("truncated_normal", (0, -1, 0, 1), "scale is -1.0"),
        ("truncated_normal", (inf, 1, 0, 1), "loc is inf"),
        ("truncated_normal", (0, 1, 2, 1), "low must not exceed high"),
        ("uniform", (2, 1), "low must not exceed high"),
        ("uniform", (0, inf), "high is inf"),
        ("uniform", (-1e308, 1e308), "must not overflow"),
        ("exponential", (-1,), "scale is -1.0"),
        ("weibull", (-1,), "a is -1.0"),
        ("standard_gamma", (-1,), "shape is -1.0"),
        ("chisquare", (0,), "df is 0.0"),
        ("noncentral_chisquare", (1, -1), "nonc is -1.0"),
        ("standard_t", (0,), "df is 0.0"),
        ("beta", (1, 0), "b is 0.0"),
        ("poisson", (nan,), "lam is NaN"),
        ("poisson", (1e16,), "lam is 1e16"),
        ("binomial", (-1, 0.5), "n is -1.0"),
        ("binomial", (nan, 0.5), "n is NaN"),
        ("binomial", (3, 1.5), "p is 1.5"),
    ],
)
def test_bad_parameters_are_named_and_change_nothing(rng, method, arguments, cause):
    out = np.ones((2, 20_000), int if method in COUNTS else float)
    for keywords in [{}, {"size": 0}, {"out": out}]:
        with refused(rng, ValueError, cause, out):
            getattr(rng, method)(*map(float, arguments), **keywords)

    arrays = [np.full(out.shape, value, float) for value in PARAMETERS[method]]
    for array, value in zip(arrays, arguments, strict=True):
        array[1, -2] = value
    for keywords in [{}, {"out": out}]:
        with refused(rng, ValueError, rf"{cause}.*at index \(1, 19998\)", out):
            getattr(rng, method)(*arrays, **keywords)


@pytest.mark.parametrize("integer", [-1, -(2**40), 2**53 + 1, 2**64 - 1, 10**30 + 1])
@pytest.mark.parametrize("form", [int, np.array, lambda n: [2.0, n], lambda n: np.array([[n]] * 2)])
def test_a_bad_integer_is_printed_exactly(rng, integer, form):
    for size in [None, (2, 2)]:
        with refused(rng, ValueError, f"^n is {integer}, but must be"):
            rng.binomial(form(integer), 0.5, size)
        with refused(rng, ValueError, f"^lam is {integer}, but must be"):
            rng.poisson(form(integer), size)


@pytest.mark.parametrize("form", [np.array, lambda n: [3, n], lambda n: np.full(9000, n)])
def test_an_array_of_trials_must_be_whole(rng, form):
    with refused(rng, ValueError, "n is 28.999999999999996, but must be a whole number"):
        rng.binomial(form(0.29 * 100), 1)
    assert_same_bits(rng.binomial(form(29.0), 1), np.int64(form(29)))


def test_a_number_of_trials_loses_its_fraction_as_in_numpy(rng):
    assert rng.binomial(2.5, 1.0) == np.random.default_rng(1).binomial(2.5, 1.0) == 2
    assert rng.binomial(2.5, [1, 1]).tolist() == [2, 2]


def test_a_bad_number_beside_an_array_has_no_index(rng):
    with pytest.raises(ValueError, match=r"^scale is -1\.0, but .* not negative$"):
        rng.normal(np.zeros(3), -1.0)


@in_every_dtype(method for method in WITH_PARAMETERS if method not in COUNTS)
@pytest.mark.parametrize(
    "gaps", [lambda x, mask: np.where(mask, nan, x), np.ma.array], ids=["nan", "ma"]
)
def test_a_gap_gives_nan_and_moves_no_other_value(rng, twin, method, dtype, gaps):
    missing = np.arange(9000) % 3001 == 7
    for i, value in enumerate(PARAMETERS[method]):
        arguments = list(PARAMETERS[method])
        arguments[i] = gaps(np.full(9000, value), mask=missing)
        expected = call(twin, method, size=9000, dtype=dtype)
        expected[missing] = nan
        np.testing.assert_array_equal(getattr(rng, method)(*arguments, dtype=dtype), expected)
    assert repr(rng) == repr(twin)


HIDDEN = np.ma.array([1, 2], mask=[True, False])


@pytest.mark.parametrize(
    ("loc", "expected"),
    [
        (np.ma.masked, nan),
        (HIDDEN, [nan, 2]),
        (HIDDEN.astype(object), [nan, 2]),
        ([np.ma.masked, 2], [nan, 2]),
        ([(HIDDEN, [3, 4])], [[[nan, 2], [3, 4]]]),
        (np.ma.array([1, 2]), [1, 2]),
    ],
)
def test_what_lies_under_a_mask_is_never_read(rng, loc, expected):
    np.testing.assert_array_equal(rng.normal(loc, 0), expected)
    for dtype in ["f2", "f8", "c8"]:
        noisy = rng.add_noise(np.zeros(np.shape(expected), dtype), 0, loc=loc)
        np.testing.assert_array_equal(noisy.real, expected)


def test_a_masked_count_parameter_is_refused(rng):
    for method, arguments in [("poisson", [np.ma.masked]), ("binomial", [HIDDEN, 0.5])]:
        with refused(rng, ValueError, "is NaN"):
            getattr(rng, method)(*arguments)


def test_a_list_that_holds_itself(rng):
    loc = []
    loc.append(loc)
    with refused(rng, ValueError, "too many dimensions"):
        rng.normal(loc)


def test_an_infinite_scale_keeps_the_signs_of_the_normals(rng, twin):
    assert_same_bits(rng.normal(5, inf, 99), twin.standard_normal(99) * inf)


@pytest.mark.parametrize("shape", [(3,), (700, 1), (5, 1, 1), (5, 1, 3), (700, 3), (5, 700, 1)])
@pytest.mark.parametrize("rows", [700, 7000])
def test_long_broadcasts(rng, shape, rows):
    shape = [rows if length == 700 else length for length in shape]
    loc = np.arange(np.prod(shape), dtype=float).reshape(shape)
    assert_same_bits(rng.normal(loc, 0, (5, rows, 3)), np.broadcast_to(loc, (5, rows, 3)))


@pytest.mark.parametrize("dtype", [*"?bBhHiIqQefdg", ">i2", ">f4", ">f8"])
def test_parameters_of_any_type_and_layout(rng, dtype):
    chance = np.random.default_rng(1)
    for _ in range(40):
        size = chance.permutation([chance.choice([1, 2, 3, 700, 2500]), *chance.integers(1, 5, 2)])
        own = [length if chance.random() < 0.7 else 1 for length in size]
        steps, order = chance.choice([1, 1, -1, 2], 3), chance.permutation(3)
        memory = chance.integers(-100, 100, np.multiply(own, abs(steps))[order]).astype(dtype)
        loc = memory.transpose(order.argsort())[*(slice(None, None, step) for step in steps)]
        expected = np.broadcast_to(loc, size)
        for given in [loc, expected]:
            assert_same_bits(rng.normal(given, 0, size), expected.astype(float))


def test_parameters_are_checked_even_if_no_sample_is_wanted(rng):
    with refused(rng, ValueError, "scale is -1.0"):
        rng.normal(0, [-1.0], size=0)


@pytest.mark.parametrize("loc", [1e300, [1e300]])
def test_a_parameter_beyond_float32(rng, loc):
    with refused(rng, ValueError, "loc is 1e300, but must be finite in float32"):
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
