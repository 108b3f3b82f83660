"""The examples in docs/python.md run."""

import re
import sys
from pathlib import Path
from types import SimpleNamespace

import gaussfill
from cases import assert_same_bits


def test_examples_run_as_one_rank_of_three(monkeypatch):
    world = SimpleNamespace(Get_rank=lambda: 1, Get_size=lambda: 3)
    mpi4py = SimpleNamespace(MPI=SimpleNamespace(COMM_WORLD=world))
    monkeypatch.setitem(sys.modules, "mpi4py", mpi4py)

    manual, names = (Path(__file__).parents[2] / "docs/python.md").read_text("utf-8"), {}
    for example in re.findall(r"```python\n(.*?)```", manual, re.DOTALL):
        exec(example, names)
    assert_same_bits(names["local"], gaussfill.Generator(42).standard_normal((1000, 252))[333:666])
