"""Redraws speed.svg from a table of docs/performance.md. Needs Matplotlib.

It reads the table whose first cell is "headline", as the benchmarks print it. A
row's label is a name and a backend, and each other cell starts with a time.
"""

from pathlib import Path

import matplotlib.pyplot as plt
from matplotlib.axes import Axes
from matplotlib.figure import Figure

HERE = Path(__file__).parent
COLORS = ["#1b6ca8", "#8d99a6", "#c3cad1"]
BACKENDS = {"avx512": "Zen 5 with AVX-512", "avx2": "Zen 3 with AVX2"}
CPU = "AMD EPYC"

Times = dict[str, float]


def table(title: str) -> dict[str, dict[str, Times]]:
    """The time of each contestant, by the row's backend and then its name."""
    page = (HERE.parent / "performance.md").read_text()
    lines = page[page.index(f"| {title} |") :].split("\n\n")[0].replace("`", "").splitlines()
    heading, _, *rows = ([cell.strip() for cell in line.strip("|").split("|")] for line in lines)
    times: dict[str, dict[str, Times]] = {}
    for label, *cells in rows:
        name, backend = label.rsplit(maxsplit=1)
        times.setdefault(backend, {})[name] = {
            contestant: float(cell.split()[0])
            for contestant, cell in zip(heading[1:], cells, strict=True)
        }
    return times


def bars(panel: Axes, title: str, lengths: dict[str, float], colors: list[str], form: str) -> None:
    drawn = panel.barh(list(lengths), list(lengths.values()), color=colors)
    panel.bar_label(drawn, fmt=form, padding=3)
    panel.set(title=title, xticks=[])
    panel.margins(x=0.15)
    panel.invert_yaxis()
    panel.spines[["top", "right", "bottom"]].set_visible(False)


def save(figure: Figure, caption: str, name: str) -> None:
    figure.supxlabel(f"{caption}, on one core of an {CPU}", fontsize=10)
    figure.savefig(HERE / name, metadata={"Date": None})


def headline() -> None:
    times = table("headline")
    figure, panels = plt.subplots(2, 2, figsize=(8, 3.4), sharex=True, layout="constrained")
    for row, (backend, title) in zip(panels, BACKENDS.items(), strict=True):
        for panel, name in zip(row, ["f32", "f64"], strict=True):
            rates = {contestant: 1 / time for contestant, time in times[backend][name].items()}
            bars(panel, f"{name}, {title}", rates, COLORS, "%.2f")
    save(figure, "billions of normals a second", "speed.svg")


if __name__ == "__main__":
    plt.rcParams.update({"svg.hashsalt": "gaussfill", "svg.fonttype": "none"})
    headline()
