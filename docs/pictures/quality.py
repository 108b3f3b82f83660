"""Redraws the pictures of docs/quality.md. It needs cargo, numpy, scipy and matplotlib.

The histogram and the pairs are drawn from fresh values. The tail takes too long for
that, and is read from long_run.txt, the saved output of the example long_run.
"""

import subprocess
from pathlib import Path

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.figure import Figure
from numpy.typing import NDArray
from scipy.stats import chi2, norm

Floats = NDArray[np.float64]

HERE = Path(__file__).resolve().parent
VALUES = 50_000_000
# The two f32 normals of a pair are this far apart.
ROW = 16
BLUE, ORANGE, RED, GREEN = "#0072b2", "#e69f00", "#d55e00", "#009e73"


def first_normals(count: int) -> Floats:
    """The first f32 normals of seed 1."""
    command = ["cargo", "run", "--release", "--example", "stream", "--", "normals"]
    with subprocess.Popen(command, cwd=HERE, stdout=subprocess.PIPE) as stream:
        assert stream.stdout is not None
        data = stream.stdout.read(4 * count)
    if len(data) < 4 * count:
        raise SystemExit("the example stream ended early")
    return np.frombuffer(data, "<f4").astype(np.float64)


def saved_tail(name: str) -> tuple[int, Floats, Floats]:
    """A table of the long run: its size, its thresholds and the counts beyond them."""
    tables = (HERE / "long_run.txt").read_text().split("\n\n")
    table = next(table for table in tables if table.startswith(f"{name} tails"))
    title, _columns, *rows, _verdict = table.splitlines()
    thresholds, counts = np.loadtxt(rows, usecols=(0, 1), unpack=True)
    return int(title.split()[-2]), thresholds, counts


def cut_tail(bits: int) -> tuple[Floats, Floats]:
    """Thresholds, and the exact chance of passing each with a radius of few bits.

    The radius comes from a uniform k / 2^bits, for k from 1 up. The angle is exact.
    """
    steps = 2.0**bits
    # Smaller radii never reach 4.
    radii = np.sqrt(-2 * np.log(np.arange(1, steps * np.exp(-8)) / steps))
    thresholds = np.linspace(4, radii[0], 300)
    arcs = [np.arccos(z / radii[radii > z]).sum() for z in thresholds]
    return thresholds, np.array(arcs) * 2 / np.pi / steps


def histogram(normals: Floats) -> Figure:
    figure, (top, bottom) = plt.subplots(
        2, sharex=True, height_ratios=(3, 1), figsize=(7, 4.5), layout="constrained"
    )
    counts, edges = np.histogram(normals, bins=180, range=(-4.5, 4.5))
    middles = (edges[:-1] + edges[1:]) / 2
    density = counts / (len(normals) * np.diff(edges))
    top.stairs(density, edges, fill=True, color=BLUE, alpha=0.5, label="gaussfill")
    top.plot(middles, norm.pdf(middles), "k", linewidth=1, label="normal density")
    top.set(title=f"{len(normals):,} f32 normals", ylabel="density")
    top.legend()

    expected = len(normals) * np.diff(norm.cdf(edges))
    bottom.axhspan(-2, 2, color="0.9")
    bottom.plot(middles, (counts - expected) / np.sqrt(expected), ".", color=BLUE)
    bottom.set(xlabel="z", ylabel="excess, in\nstandard errors", ylim=(-4, 4))
    return figure


def tail() -> Figure:
    figure, axes = plt.subplots(figsize=(7, 4.5), layout="constrained")
    z = np.linspace(4, 7.6, 200)
    axes.plot(z, 2 * norm.sf(z), "k", linewidth=1, label="normal distribution")
    for bits, color in (24, RED), (32, ORANGE):
        label = f"{bits}-bit radius, computed"
        axes.plot(*cut_tail(bits), "--", color=color, label=label)
    for name, style, color in ("f32", "o", BLUE), ("f64", "x", GREEN):
        values, thresholds, counts = saved_tail(name)
        thresholds, counts = thresholds[counts > 0], counts[counts > 0]
        # Garwood's 95% interval for the mean of a Poisson count.
        low, high = chi2.ppf(0.025, 2 * counts), chi2.ppf(0.975, 2 * counts + 2)
        axes.errorbar(
            thresholds,
            counts / values,
            np.array([counts - low / 2, high / 2 - counts]) / values,
            fmt=style,
            color=color,
            markersize=4,
            linewidth=0.8,
            label=f"gaussfill {name}, counted in {values:.0e} (95% interval)",
        )
    axes.set(xlabel="threshold, in standard deviations", yscale="log")
    axes.set(ylabel="share of values beyond it, on either side", ylim=(1e-14, 2e-4))
    axes.legend()
    return figure


def pairs(normals: Floats) -> Figure:
    figure, panels = plt.subplots(1, 2, figsize=(7, 3.7), layout="constrained")
    points = normals.reshape(-1, 2, ROW).transpose(0, 2, 1).reshape(-1, 2)
    first, far = points[:10_000], points[np.hypot(*points.T) > 4]
    titles = f"the first {len(first):,} pairs", f"radius over 4, in {len(points):,}"
    for axes, shown, title in zip(panels, (first, far), titles, strict=True):
        axes.scatter(*shown.T, s=1.5, color=BLUE, linewidths=0)
        axes.set(title=title, xlim=(-6.5, 6.5), ylim=(-6.5, 6.5), aspect="equal")
        axes.set(xlabel="first of the pair", ylabel="second of the pair")
    return figure


def main() -> None:
    normals = first_normals(VALUES)
    figures = {"histogram": histogram(normals), "tail": tail(), "pairs": pairs(normals)}
    for name, figure in figures.items():
        figure.savefig(HERE / f"{name}.png", dpi=100)


if __name__ == "__main__":
    main()
