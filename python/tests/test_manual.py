"""The examples in docs/python.md run, what it lists is what there is, and the wheel is whole."""

import importlib.metadata
import inspect
import re
from pathlib import Path

import pytest

import gaussfill
from cases import output_of

ROOT = Path(__file__).parents[2]
MANUAL = (ROOT / "docs/python.md").read_text("utf-8")
SERIAL, MPI = (
    re.findall(r"```python\n(.*?)```", part, re.DOTALL) for part in MANUAL.split("\n## MPI\n")
)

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
parts = MPI.COMM_WORLD.gather(local)
if rank == 0:
    np.testing.assert_array_equal(np.concatenate(parts), {expected}, strict=True)
    print(len(parts))
"""


def test_examples():
    names = {}
    for example in SERIAL:
        exec(example, names)
    assert isinstance(names["rng"], gaussfill.Generator)


@pytest.mark.parametrize("ranks", [1, 3])
def test_mpi_examples(ranks):
    expected = [
        f"np.concatenate([root.substream(i).standard_normal(10**6) for i in range({ranks})])",
        "root.standard_normal((1000, 252))",
    ]
    script = "import numpy as np, gaussfill\nroot = gaussfill.Generator(42)\n"
    for example, whole in zip(MPI, expected, strict=True):
        script += example + GATHER.format(expected=whole)
    assert output_of(script, [*MPIEXEC, "-n", str(ranks)]).split() == [str(ranks)] * 2


def test_the_manual_names_every_method_of_ours():
    ours = [name for name, m in vars(gaussfill.Generator).items() if inspect.isroutine(m)]
    assert [name for name in ours if name[0] != "_" and f"`{name}(" not in MANUAL] == []


def test_the_wheel_has_the_licences():
    files = {file.name: file for file in importlib.metadata.files("gaussfill")}
    for name in ["LICENSE-APACHE", "LICENSE-MIT"]:
        assert files[name].read_text() == (ROOT / name).read_text()
