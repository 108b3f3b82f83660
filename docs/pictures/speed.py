"""Redraws speed.svg and jobs.svg from the tables of docs/performance.md. Needs Matplotlib.

It reads the tables whose first cells are "headline" and "jobs", as the benchmarks print them. A
row's label is a name and a backend, and each other cell starts with a time.
"""

from pathlib import Path

import matplotlib.pyplot as plt
from matplotlib.axes import Axes
from matplotlib.figure import Figure

HERE = Path(__file__).parent
COLORS = ["#1b6ca8", "#8d99a6", "#c3cad1"]
BACKENDS = {"avx512": "AVX-512", "avx2": "held to AVX2"}
CPU = "AMD EPYC (Zen 5)"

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


def jobs() -> None:
    times = table("jobs")
    figure, panels = plt.subplots(1, 2, figsize=(8, 2.6), sharex=True, layout="constrained")
    for panel, (backend, title) in zip(panels, BACKENDS.items(), strict=True):
        gains = {job: row["rand_distr"] / row["gaussfill"] for job, row in times[backend].items()}
        bars(panel, title, gains, COLORS[:1], "%.1f times")
        panel.axvline(1, color=COLORS[2], linewidth=1)
    save(figure, "a job's speed over its twin's with rand_distr", "jobs.svg")


if __name__ == "__main__":
    plt.rcParams.update({"svg.hashsalt": "gaussfill", "svg.fonttype": "none"})
    headline()
    jobs()
