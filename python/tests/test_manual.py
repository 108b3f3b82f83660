"""The examples in docs/python.md run, what it lists is what there is, and the wheel is whole."""

import copy
import importlib.metadata
import inspect

import numpy as np
import pytest
from scipy import stats

import gaussfill
from cases import EXAMPLES, MANUAL, ROOT, assert_same_bits, example_with, output_of

# Open MPI reads these. They let it run as root, with more ranks than cores, and off the network.
MPIEXEC = [
    "env",
    "OMPI_ALLOW_RUN_AS_ROOT=1",
    "OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1",
    "OMPI_MCA_btl=self,vader",
    "mpiexec",
    "--oversubscribe",
]
GATHER = """
root = gaussfill.Generator(42)
for piece, whole in [
    (own, np.concatenate([root.substream(i).standard_normal(10**6) for i in range(ranks)])),
    (part, root.standard_normal((1000, 252))),
]:
    pieces = MPI.COMM_WORLD.gather(piece)
    if rank == 0:
        np.testing.assert_array_equal(np.concatenate(pieces), whole, strict=True)
        print(len(pieces))
"""


@pytest.fixture(scope="module")
def names():
    """What the examples leave. test_tensors.py and test_torch.py run the one with PyTorch."""
    names = {}
    for example in EXAMPLES:
        if "mpi4py" not in example and "torch" not in example:
            exec(example, names)
    return names


def test_the_numba_recipe(names):
    series = names["series"]
    assert np.corrcoef(series[1:], series[:-1])[0, 1] == pytest.approx(0.9, abs=0.01)


def test_the_truncated_normal_recipe(names):
    assert stats.kstest(names["cut"], stats.truncnorm(-1, 2, 5, 2).cdf).pvalue > 0.001


def test_the_recipe_for_libraries_that_need_numpys_own(names):
    assert sorted(names["mixed"].compute()) == list(range(10))
    assert type(names["rng"].numpy().bit_generator) is np.random.PCG64


def test_the_recipe_for_numpys_algorithms(names):
    rng, plain = names["rng"], names["plain"]
    first, second = copy.copy(rng), copy.copy(rng)
    assert_same_bits(plain.normal(size=9), np.random.Generator.normal(first, size=9))
    assert repr(rng) == repr(first) != repr(second)


@pytest.mark.parametrize("ranks", [1, 3])
def test_the_mpi_example(ranks):
    script = "import numpy as np, gaussfill\n" + example_with("mpi4py") + GATHER
    assert output_of(script, [*MPIEXEC, "-n", str(ranks)]).split() == [str(ranks)] * 2


def test_the_manual_names_every_method_of_ours():
    ours = [name for name, m in vars(gaussfill.Generator).items() if inspect.isroutine(m)]
    assert [name for name in ours if name[0] != "_" and f"`{name}(" not in MANUAL] == []


def test_the_wheel_has_the_licences():
    files = {file.name: file for file in importlib.metadata.files("gaussfill")}
    for name in ["LICENSE-APACHE", "LICENSE-MIT"]:
        assert files[name].read_text() == (ROOT / name).read_text()
