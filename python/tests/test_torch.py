"""PyTorch's own tensors. It is too large for CI, where test_tensors.py has a stand-in."""

import numpy as np
import pytest

import gaussfill
from cases import assert_same_bits, example_with, refused

torch = pytest.importorskip("torch", "2.9")


@pytest.mark.parametrize(
    "fill",
    [
        lambda rng, out: rng.normal(out=out),
        lambda rng, out: rng.add_noise(out.T),
        lambda rng, out: rng.fill_normal_at(0, [1, 2], out.detach()),
        lambda rng, out: rng.multivariate_normal([0, 0], np.eye(2), out=out),
        lambda rng, out: gaussfill.fill_normal(out),
    ],
)
def test_autograd_notices_a_fill(rng, fill):
    weights, noise = torch.ones(2, 2, requires_grad=True), torch.ones(2, 2)
    loss = (weights * noise).sum()
    fill(rng, noise)
    with pytest.raises(RuntimeError, match="modified by an inplace operation"):
        loss.backward()


def test_a_detached_parameter_and_an_inference_tensor_are_filled(rng, twin):
    with torch.inference_mode():
        inferred = torch.ones(5)
    for tensor in [torch.nn.Parameter(torch.ones(5)).detach(), inferred]:
        assert_same_bits(rng.fill_normal(tensor).numpy(), twin.standard_normal(5, "f4"))


@pytest.mark.parametrize("dtype", ["bfloat16", "float16", "float32"])
@pytest.mark.parametrize("layout", ["contiguous_format", "channels_last"])
def test_normals_are_the_float32_ones_rounded(rng, twin, dtype, layout):
    tensor = torch.ones(3, 5, 30, 31, dtype=getattr(torch, dtype))
    tensor = tensor.to(memory_format=getattr(torch, layout))[1:]
    for fill in [
        lambda rng, out: rng.fill_normal(out),
        lambda rng, out: rng.add_noise(out, 0.3),
        lambda rng, out: rng.normal(np.arange(31), 2, out=out),
    ]:
        expected = torch.from_numpy(fill(twin, tensor.float().numpy().copy()))
        assert torch.equal(fill(rng, tensor), expected.to(tensor.dtype))


@pytest.mark.parametrize("shape", [(), (0,), (3, 0), (1, 4)])
def test_a_filled_tensor_can_still_be_resized(rng, twin, shape):
    tensor = rng.fill_normal(torch.empty(shape, dtype=torch.complex128))
    assert tensor.tolist() == twin.standard_normal(shape, complex).tolist()
    assert tensor.resize_(100).shape == (100,)


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: torch.nn.Parameter(torch.ones(3)), "detach"),
        (lambda: torch._efficientzerotensor(3), "not in the CPU's memory"),
        (lambda: torch.ones(1).expand(3), "share memory"),
        (lambda: torch.ones(3, device="meta"), "meta"),
        (lambda: torch.ones(3).to_sparse(), "storage"),
        (lambda: torch.ones(3, dtype=torch.complex64).conj(), "conjugate"),
        (lambda: torch.ones(3, dtype=torch.complex64).conj().imag, "neg"),
    ],
)
def test_a_tensor_that_cannot_be_filled(rng, make, cause):
    with refused(rng, ValueError, cause):
        rng.fill_normal(make())


class Noise(torch.utils.data.Dataset):
    def __init__(self):
        self.rng = gaussfill.default_rng(1)

    def __len__(self):
        return 4

    def __getitem__(self, _):
        return self.rng.normal()


def test_the_data_loader_recipe():
    names = {}
    exec(example_with("torch"), names)
    for start, distinct in [(None, 2), (names["own_noise"], 8)]:
        loader = torch.utils.data.DataLoader(
            Noise(), num_workers=2, worker_init_fn=start, multiprocessing_context="fork"
        )
        assert len({noise.item() for _epoch in range(2) for noise in loader}) == distinct
