"""Redraws speed.svg from the headline table of docs/performance.md. Needs Matplotlib."""

from pathlib import Path

import matplotlib.pyplot as plt

HERE = Path(__file__).parent
COLORS = {"gaussfill": "#1b6ca8", "MKL": "#8d99a6", "Ziggurat": "#c3cad1"}


def headline() -> dict[str, list[float]]:
    """The nanoseconds of each contestant, by the row's label."""
    page = (HERE.parent / "performance.md").read_text()
    table = page[page.index("| headline |") :].split("\n\n")[0]
    rows = [line.strip("|").split("|") for line in table.splitlines()[2:]]
    return {row[0].strip(): [float(cell.split()[0]) for cell in row[1:]] for row in rows}


def main() -> None:
    plt.rcParams.update({"svg.hashsalt": "gaussfill", "svg.fonttype": "none"})
    times = headline()
    figure, panels = plt.subplots(1, 2, figsize=(8, 1.9), sharex=True, layout="constrained")
    for panel, name in zip(panels, ["f32", "f64"], strict=True):
        rates = [1 / time for time in times[f"`{name}` avx512"]]
        bars = panel.barh(list(COLORS), rates, color=list(COLORS.values()))
        panel.bar_label(bars, fmt="%.2f", padding=3)
        panel.set(title=name, xticks=[])
        panel.margins(x=0.15)
        panel.invert_yaxis()
        panel.spines[["top", "right", "bottom"]].set_visible(False)
    figure.supxlabel("billions of normals a second, on one core with AVX-512", fontsize=10)
    figure.savefig(HERE / "speed.svg", metadata={"Date": None})


if __name__ == "__main__":
    main()
