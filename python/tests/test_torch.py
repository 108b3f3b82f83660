"""PyTorch's own tensors. It is too large for CI, where test_out.py has a stand-in."""

import numpy as np
import pytest

import gaussfill
from cases import assert_same_bits, refused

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


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: torch.nn.Parameter(torch.ones(3)), "detach"),
        (lambda: torch.ones(3, dtype=torch.bfloat16), "dtype"),
        (lambda: torch.ones(3, device="meta"), "meta"),
        (lambda: torch.ones(3).to_sparse(), "layout"),
        (lambda: torch.ones(3, dtype=torch.complex64).conj(), "conjugate"),
        (lambda: torch.ones(3, dtype=torch.complex64).conj().imag, "neg"),
    ],
)
def test_a_tensor_that_cannot_be_filled(rng, make, cause):
    with refused(rng, ValueError, cause):
        rng.fill_normal(make())
