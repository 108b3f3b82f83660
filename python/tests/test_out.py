"""Filling the caller's array: `out=`, `fill_normal` and `add_noise`."""

import array as stdlib_array
import ctypes
import itertools

import numpy as np
import pytest

import gaussfill
from cases import assert_same_bits, call, every_dtype, every_method_and_dtype, refused

LAYOUTS = {
    "contiguous": lambda dtype: np.ones((30, 40), dtype),
    "fortran": lambda dtype: np.ones((30, 40), dtype, order="F"),
    "channels last": lambda dtype: np.ones((2, 5, 6, 3), dtype).transpose(0, 3, 1, 2),
    "strided": lambda dtype: np.ones((30, 80), dtype)[:, ::2],
    "reversed": lambda dtype: np.ones(1200, dtype)[::-1],
    "unaligned": lambda dtype: np.ones(300, [("pad", "u1"), ("x", dtype)])["x"],
    "contiguous, unaligned": lambda dtype: np.zeros(801, "u1")[1:].view(dtype),
    "0-d": lambda dtype: np.ones((), dtype),
    "empty": lambda dtype: np.ones((3, 0), dtype),
    "subclass": lambda dtype: np.ones(5, dtype).view(np.recarray),
}
every_layout = pytest.mark.parametrize("layout", LAYOUTS.values(), ids=LAYOUTS)


@every_method_and_dtype
@every_layout
def test_out_is_filled_in_logical_order(rng, twin, method, dtype, layout):
    out = layout(dtype)
    assert call(rng, method, dtype=dtype, out=out) is out
    assert_same_bits(out, call(twin, method, size=out.shape, dtype=dtype))


@every_dtype
@every_layout
def test_fill_normal(rng, twin, dtype, layout):
    array = layout(dtype)
    assert rng.fill_normal(array) is array
    assert_same_bits(array, twin.standard_normal(array.shape, dtype))


@every_dtype
def test_fill_normal_with_no_generator(dtype):
    first, second = np.zeros(50_000, dtype), np.zeros((2, 50_000), dtype)
    assert gaussfill.fill_normal(first) is first
    gaussfill.fill_normal(second[0, ::-1])
    assert first.all()
    assert second[0].all()
    assert not second[1].any()
    assert not np.array_equal(first, second[0, ::-1])


@every_dtype
@every_layout
@pytest.mark.parametrize("per_element", [False, True])
def test_add_noise(rng, twin, dtype, layout, per_element):
    signal = layout(dtype)
    scale = np.linspace(1, 2, signal.size).reshape(signal.shape) if per_element else 0.1
    expected = signal + twin.normal(0.3, scale, signal.shape, dtype=dtype)
    assert rng.add_noise(signal, scale, loc=0.3) is signal
    assert_same_bits(signal, expected)


@pytest.mark.parametrize("dtype", ["f2", "f4", ">f8", "c8"])
@pytest.mark.parametrize(
    "shape",
    [(2, 50, 31, 3), (2, 90, 93, 3), (3, 1, 7, 2), (1, 9, 5, 301), (400, 2, 2, 5), (2, 3, 4, 15)],
)
def test_noise_does_not_depend_on_the_order_of_the_axes(rng, twin, dtype, shape):
    for order, part in itertools.product(itertools.permutations(range(4)), [..., np.s_[:, 1:]]):
        signal = np.linspace(0, 1, np.prod(shape)).astype(dtype).reshape(shape)[part]
        signal = signal.transpose(order)
        for scale in [signal.real, 0.5, np.arange(signal.shape[1])[:, None, None]]:
            expected = twin.add_noise(signal.copy(), scale)
            assert_same_bits(rng.add_noise(signal, scale), expected)


@pytest.mark.parametrize("images", [4, 4000])
def test_bad_noise_leaves_a_transposed_signal_alone(rng, images):
    signal, scale = np.ones((images, 5, 3)).transpose(0, 2, 1), np.ones((images, 1, 1))
    scale[-1] = -1
    with refused(rng, ValueError, rf"scale is -1.* \({images - 1}, 0, 0\)", signal):
        rng.add_noise(signal, scale)


def test_add_noise_defaults_to_standard_normals(rng, twin):
    assert_same_bits(rng.add_noise(np.zeros(9)), twin.standard_normal(9))


def test_the_gaps_of_a_strided_out_are_kept(rng):
    whole = np.zeros(100)
    rng.random(out=whole[::2])
    assert whole[::2].all()
    assert not whole[1::2].any()


@pytest.mark.parametrize(
    "part", [np.s_[100:1100], np.s_[99:1099], np.s_[101:1101], np.s_[1099:99:-1], np.s_[100:101]]
)
def test_out_may_overlap_a_parameter(rng, twin, part):
    memory = np.linspace(1, 2, 1200)
    expected = twin.normal(memory[part].copy(), memory[part].copy(), 1000)
    assert_same_bits(rng.normal(memory[part], memory[part], out=memory[100:1100]), expected)


@pytest.mark.parametrize("part", [np.s_[:10_000:2], np.s_[14_999:4999:-2], np.s_[5000:1:-1]])
def test_out_may_overlap_a_strided_parameter(rng, twin, part):
    memory = np.linspace(1, 2, 15_000, dtype="f4")
    loc = memory[part]
    expected = twin.normal(loc.copy(), dtype="f4")
    assert_same_bits(rng.normal(loc, out=memory[4000:][: len(loc)]), expected)


def test_a_signal_may_be_its_own_scale(rng, twin):
    signal = np.linspace(1, 2, 1000)
    expected = signal + twin.normal(0, signal)
    assert_same_bits(rng.add_noise(signal, signal), expected)


class Tensor:
    """Shows its memory by DLPack alone."""

    def __init__(self, array):
        self.array = array

    def __dlpack__(self, **keywords):
        return self.array.__dlpack__(**keywords)

    def __dlpack_device__(self):
        return self.array.__dlpack_device__()


class Parameter(Tensor):
    def __dlpack__(self, **keywords):
        raise BufferError("it needs a gradient")


class OldTensor(Tensor):
    """Its DLPack, from before 1.0, does not tell whether the memory may be written."""

    def __dlpack__(self, stream=None):
        return self.array.__dlpack__()


@pytest.mark.parametrize(
    ("make", "view"),
    [
        (lambda: Tensor(np.ones((3, 4), "f4")), np.from_dlpack),
        (lambda: Tensor(np.ones((3, 4)).T), np.from_dlpack),
        (lambda: stdlib_array.array("d", [1] * 5), np.asarray),
        (lambda: memoryview(bytearray(24)).cast("f", (2, 3)), np.asarray),
        (lambda: (ctypes.c_double * 5)(), np.asarray),
        (lambda: np.ones(5, np.dtype(float).newbyteorder()), np.asarray),
    ],
)
def test_tensors_and_buffers_are_filled_in_place(rng, twin, make, view):
    out = make()
    values = view(out)
    expected = np.empty(values.shape, values.dtype.newbyteorder("="))
    for fill in [
        lambda rng, out: rng.fill_normal(out),
        lambda rng, out: rng.add_noise(out, 0.5),
        lambda rng, out: rng.gamma(2.0, out=out),
    ]:
        assert fill(rng, out) is out
        np.testing.assert_array_equal(values, fill(twin, expected))


@pytest.mark.parametrize(
    ("array", "error", "cause"),
    [
        (np.frombuffer(bytes(32)), ValueError, "read-only"),
        (np.lib.stride_tricks.as_strided(np.ones(1), [4], [0]), ValueError, "share memory"),
        (np.ones(4, np.int64), TypeError, "dtype int64"),
        ([1.0] * 4, TypeError, "or a buffer, not list"),
        (bytearray(8), TypeError, "dtype uint8"),
        (Tensor(np.frombuffer(bytes(32))), ValueError, "read-only"),
        (OldTensor(np.ones(4)), ValueError, "older than DLPack 1.0"),
        (Parameter(np.ones(4)), ValueError, "cannot be filled: it needs a gradient"),
    ],
)
def test_an_array_that_cannot_be_filled(rng, array, error, cause):
    for fill in [
        lambda out: rng.normal(out=out),
        rng.fill_normal,
        rng.add_noise,
        gaussfill.fill_normal,
    ]:
        with refused(rng, error, cause, array):
            fill(array)


@pytest.mark.parametrize(
    ("keywords", "error", "cause"),
    [
        ({"dtype": np.float32}, TypeError, "out has dtype float64, but dtype= asks for float32"),
        ({"size": 5}, ValueError, r"out has shape \(4,\), but size is \(5,\)"),
        ({"size": (1, 4)}, ValueError, "out has shape"),
        ({"loc": [1, 2]}, ValueError, r"shape \(2,\) do not broadcast to shape \(4,\)"),
        ({"loc": [[1]]}, ValueError, "do not broadcast"),
        ({"threads": 0}, ValueError, "threads is 0"),
        ({"threads": 1.5}, TypeError, "integer"),
    ],
)
def test_an_out_that_does_not_suit_the_call(rng, keywords, error, cause):
    out = np.ones(4)
    with refused(rng, error, cause, out):
        rng.normal(out=out, **keywords)
