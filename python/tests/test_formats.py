"""Normals in `float16` and the complex types, normals by id, and the transforms."""

import numpy as np
import pytest
from scipy import special

import gaussfill
from cases import assert_same_bits, every_dtype, refused
from gaussfill import transform

every_complex = pytest.mark.parametrize("dtype", [np.complex64, np.complex128])


def test_float16_is_float32_rounded(rng, twin):
    assert_same_bits(rng.standard_normal(9001, "f2"), twin.standard_normal(9001, "f4").astype("f2"))
    assert rng.standard_normal(dtype="f2") == float(np.float16(twin.standard_normal(dtype="f4")))


@pytest.mark.parametrize("scale", [0.3, np.linspace(0, 2, 9001), np.nan])
def test_normal_takes_float16(rng, twin, scale):
    expected = twin.normal(0.1, scale, (2, 9001), dtype="f4").astype("f2")
    assert_same_bits(rng.normal(0.1, scale, 9001, dtype="f2"), expected[0])
    assert_same_bits(rng.normal(0.1, scale, out=np.empty(18_002, "f2")[::2]), expected[1])
    assert rng.normal(3, 2, dtype="f2") == float(np.float16(twin.normal(3, 2, dtype="f4")))


def test_a_bad_float16_normal_changes_nothing(rng):
    out = np.ones(9000, "f2")
    with refused(rng, ValueError, "scale is -1.0", out):
        rng.normal(0, [1] * 8999 + [-1.0], out=out)


@pytest.mark.parametrize("scale", [0.3, np.linspace(0, 2, 9001)])
def test_float16_noise_is_added_in_float32(rng, twin, scale):
    signal = np.linspace(-3, 3, 9001, dtype="f2")
    expected = twin.add_noise(signal.astype("f4"), scale, loc=0.1).astype("f2")
    assert_same_bits(rng.add_noise(signal, scale, loc=0.1), expected)


@every_complex
def test_complex_normals_are_circular_with_variance_1(rng, twin, dtype):
    z, real = rng.standard_normal(300_000, dtype), np.finfo(dtype).dtype
    assert_same_bits(z, twin.normal(0, 0.5**0.5, 600_000, dtype=real).view(dtype))
    # Five standard errors.
    assert abs(np.mean(abs(z) ** 2) - 1) < 0.0092
    assert abs(np.mean(z**2)) < 0.0092
    assert type(rng.standard_normal(dtype=dtype)) is complex


@pytest.mark.parametrize("dtype", ["f2", "c8", "c16"])
def test_every_way_to_standard_normals_agrees(twin, dtype):
    expected = twin.standard_normal((500, 601), dtype)
    for fill in [
        lambda rng, out: rng.standard_normal(out=out),
        lambda rng, out: rng.fill_normal(out, threads=2),
        lambda rng, out: rng.add_noise(out),
        lambda rng, out: rng.add_noise(out, np.ones(601)),
    ]:
        for order in "CF":
            out = np.zeros((500, 601), dtype, order)
            np.testing.assert_array_equal(fill(gaussfill.Generator(1), out), expected)
    assert gaussfill.fill_normal(np.zeros(9, dtype)).any()


@every_complex
@pytest.mark.parametrize("scale", [0.3, [[1], [2]], [0, 1, 2]])
@pytest.mark.parametrize("loc", [0, 2, 1 - 2j, [1, 2, 3], [[1j], [5]]])
def test_complex_noise(rng, twin, dtype, scale, loc):
    signal = np.full((2, 3), 1 + 1j, dtype)
    expected = signal + loc + np.multiply(scale, twin.standard_normal((2, 3), dtype))
    actual = rng.add_noise(signal, scale, loc=loc)
    np.testing.assert_allclose(actual, expected, rtol=0, atol=32 * np.finfo(dtype).eps)


@pytest.mark.parametrize("shape", [(1,), (3,), (3001, 1), (3001, 3)])
def test_long_complex_noise(rng, twin, shape):
    values = np.random.default_rng(1).random((*shape, 2), "f4")
    scale = values[..., 0]
    for loc in [values[..., 1], values.view("c8")[::-1, ..., 0]]:
        parts = np.stack([loc.real, loc.imag], -1)
        expected = twin.normal(parts, scale[..., None].astype(float) * 0.5**0.5, (3001, 3, 2))
        actual = rng.add_noise(np.zeros((3001, 3), complex), scale, loc=loc)
        assert_same_bits(actual, expected.view(complex)[..., 0])


@pytest.mark.parametrize("dtype", ["f2", "f8", "c8"])
@pytest.mark.parametrize(
    ("scale", "cause"),
    [
        (-1.0, "scale is -1.0"),
        ([1] * 8999 + [-1.0], "scale is -1.0"),
        ([1, 2], r"to shape \(9000,\)"),
    ],
    ids=["number", "array", "shape"],
)
def test_bad_noise_changes_nothing(rng, dtype, scale, cause):
    signal = np.ones(9000, dtype)
    with refused(rng, ValueError, cause, signal):
        rng.add_noise(signal, scale)


@every_dtype
def test_normals_by_id(rng, twin, dtype):
    whole = rng.fill_normal_at(5, range(10), np.empty((10, 3), dtype))
    assert repr(rng) == repr(twin)
    assert len(np.unique(whole)) == 30
    rng.skip(7)
    ids = np.int16([[7, 2], [2, 0]])
    assert_same_bits(rng.fill_normal_at(5, ids, np.empty((2, 2, 3), dtype, "F")), whole[ids])
    assert_same_bits(rng.fill_normal_at(5, 4, np.empty(3, dtype)), whole[4])
    assert (rng.fill_normal_at(6, range(10), np.empty((10, 3), dtype)) != whole).all()
    for ids, shape in [([], (0, 3)), ([1], (1, 0))]:
        assert rng.fill_normal_at(5, ids, np.empty(shape, dtype)).shape == shape


@pytest.mark.parametrize(
    "ids",
    [[1, 2**63], (np.int8(1), np.uint64(2**63)), np.array([1, 2**63], object), [[1], [2**63]]],
)
def test_ids_on_both_sides_of_int64(rng, ids):
    expected = rng.fill_normal_at(0, np.array([1, 2**63], "u8"), np.empty((2, 1)))
    assert_same_bits(rng.fill_normal_at(0, ids, np.empty((2, 1))), expected)


@pytest.mark.parametrize(
    ("step", "ids", "error", "cause"),
    [
        (-1, [1, 2], ValueError, "step must be"),
        (0, [1, -2], ValueError, "ids must be from 0"),
        (0, [-1, 2**63], ValueError, "ids must be from 0 .* one is -1$"),
        (0, [1, 2**64], ValueError, f"ids must be from 0 .* one is {2**64}"),
        (0, [1.5, 2], TypeError, "ids must be integers"),
        (0, np.ones(2), TypeError, "ids must be integers"),
        (0, [1, np.ma.masked], TypeError, "ids must be integers"),
        (0, [1, 2, 3], ValueError, "must start with that of ids"),
    ],
)
def test_bad_ids(rng, step, ids, error, cause):
    out = np.ones((2, 3))
    with refused(rng, error, cause, out):
        rng.fill_normal_at(step, ids, out)


@pytest.mark.parametrize(
    ("ours", "theirs"),
    [
        (transform.exp, np.exp),
        (transform.ln, np.log),
        (transform.normal_cdf, special.ndtr),
        (transform.inverse_cdf, special.ndtri),
    ],
)
def test_transforms(ours, theirs):
    for dtype in ["f4", "f8"]:
        x = np.linspace(0.01, 0.99, 600, dtype=dtype).reshape(20, 30).T
        expected = theirs(x.astype(float)).astype(dtype)
        np.testing.assert_allclose(ours(x), expected, rtol=16 * np.finfo(dtype).eps, strict=True)
        assert x[0, 0] == np.dtype(dtype).type(0.01)
    assert_same_bits(ours([0, 1]), np.array([ours(0.0), ours(1.0)]))


def test_a_probability_out_of_range():
    with pytest.raises(ValueError, match="is 2"):
        transform.inverse_cdf([0.5, 2])
