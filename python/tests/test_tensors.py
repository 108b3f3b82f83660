"""PyTorch's tensors, by way of a stand-in. test_torch.py has the real ones."""

import copy
import ctypes
import sys
from types import SimpleNamespace

import numpy as np
import pytest

from cases import assert_same_bits, example_with, refused

# Places in DLPack's `DLTensor`, and the values that the tests put there.
DEVICE, CUDA = 8, 2
KIND, BFLOAT, OPAQUE = 20, 4, 3

address_in = ctypes.PYFUNCTYPE(ctypes.c_void_p, ctypes.py_object, ctypes.c_char_p)(
    ("PyCapsule_GetPointer", ctypes.pythonapi)
)


class Tensor:
    """`edits` are bytes to change in the capsule of `array`, for what NumPy does not have."""

    requires_grad = False

    def __init__(self, array, edits=()):
        self.array, self.edits, self.version = array, dict(edits), 0

    def is_conj(self):
        return False

    is_neg = is_conj

    def to_dlpack(self):
        capsule = self.array.__dlpack__()
        for place, byte in self.edits.items():
            ctypes.c_uint8.from_address(address_in(capsule, b"dltensor") + place).value = byte
        return capsule

    def increment_version(self):
        self.version += 1


class Parameter(Tensor):
    requires_grad = True


class Negated(Tensor):
    def is_neg(self):
        return True


@pytest.fixture(autouse=True)
def torch(monkeypatch):
    autograd = SimpleNamespace(graph=SimpleNamespace(increment_version=Tensor.increment_version))
    module = SimpleNamespace(Tensor=Tensor, to_dlpack=Tensor.to_dlpack, autograd=autograd)
    monkeypatch.setitem(sys.modules, "torch", module)


every_fill = pytest.mark.parametrize(
    "fill",
    [
        lambda rng, out: rng.fill_normal(out),
        lambda rng, out: rng.add_noise(out, 0.5),
        lambda rng, out: rng.normal(1, [2], out=out),
    ],
)
every_layout = pytest.mark.parametrize(
    "layout", [np.asarray, np.transpose, lambda array: array[1:, ::2], lambda array: array[:0]]
)


@every_fill
@every_layout
@pytest.mark.parametrize("dtype", ["f2", "f4", "f8"])
def test_a_tensor_is_filled_and_autograd_is_told(rng, twin, fill, layout, dtype):
    tensor = Tensor(layout(np.ones((70, 40), dtype)))
    expected = fill(twin, tensor.array.copy())
    assert fill(rng, tensor) is tensor
    assert_same_bits(tensor.array, expected)
    assert tensor.version == 1


@every_fill
@every_layout
def test_bfloat16_is_float32_rounded(rng, twin, fill, layout):
    one = np.float32(1).view("u4") >> 16
    tensor = Tensor(layout(np.full((70, 40), one, "u2")), {KIND: BFLOAT})
    bits = fill(twin, np.ones(tensor.array.shape, "f4")).view("u4")
    assert_same_bits(fill(rng, tensor).array, np.rint(bits / 2**16).astype("u2"))


@pytest.mark.parametrize(
    ("tensor", "error", "cause"),
    [
        (Parameter(np.ones(3)), ValueError, "detach"),
        (Negated(np.ones(3)), ValueError, "negated"),
        (Tensor(np.ones(3), {DEVICE: CUDA}), ValueError, "not in the CPU's memory"),
        (Tensor(np.ones(3), {KIND: OPAQUE}), TypeError, "dtype"),
        (Tensor(np.ones(3, "i4")), TypeError, "dtype int32"),
        (Tensor(np.ones(3, "u2"), {KIND: BFLOAT}), TypeError, "dtype bfloat16"),
        (Tensor(np.ones(3)), ValueError, "shape is -1"),
    ],
)
def test_a_refused_tensor_is_left_alone(rng, tensor, error, cause):
    with refused(rng, error, cause, tensor):
        rng.gamma(-1, out=tensor)


def test_the_data_loader_recipe(rng, monkeypatch):
    datasets = [SimpleNamespace(rng=copy.copy(rng)) for _ in range(3)]
    workers = (SimpleNamespace(dataset=each, seed=2**63 + i) for i, each in enumerate(datasets))
    data, names = SimpleNamespace(get_worker_info=workers.__next__), {}
    monkeypatch.setitem(sys.modules, "torch.utils.data", data)
    exec(example_with("torch"), names)
    for i in range(3):
        names["own_noise"](i)
    assert len({dataset.rng.normal() for dataset in datasets}) == 3
