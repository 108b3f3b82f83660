"""Races gaussfill against NumPy, and against randompack and mkl_random where they are installed.

    python python/benchmark.py [--only TEXT] [--cpu]

It prints Markdown. The contestants of a row take turns, and each keeps its best time.
"""

import argparse
import importlib
import importlib.metadata
import math
import time
import timeit
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Any

import numpy as np

import gaussfill

SIZES = [1, 7, 1_000, 100_003]
HUGE = 30_000_000
# Rounds go on until a row has had this many seconds and three rounds.
ROW_SECONDS = 0.12
# One timing repeats a short call for about this many seconds.
TIMING_SECONDS = 0.002

# NumPy's methods, their scalar parameters, and the start of randompack's call for the same.
METHODS: dict[str, tuple[list[float], str | None]] = {
    "standard_normal": ([], "normal("),
    "normal": ([1.0, 2.0], "normal(mu=1.0, sigma=2.0, "),
    "lognormal": ([0.1, 0.5], "lognormal(mu=0.1, sigma=0.5, "),
    "random": ([], "unif("),
    "uniform": ([1.0, 3.0], "unif(a=1.0, b=3.0, "),
    "standard_exponential": ([], "exp("),
    "exponential": ([2.0], "exp(scale=2.0, "),
    "rayleigh": ([2.0], None),
    "weibull": ([1.5], "weibull(shape=1.5, "),
    "standard_cauchy": ([], None),
}
MAIN_METHODS = ["standard_normal", "normal", "random"]


@dataclass
class Race:
    """One row: a call for gaussfill and NumPy, and for each other peer that has one."""

    call: str
    values: int
    peers: dict[str, str | None] = field(default_factory=dict)
    names: dict[str, Any] = field(default_factory=dict)
    note: str = ""

    def label(self) -> str:
        return f"`{self.call}`{self.note}"


def contestants() -> dict[str, Any]:
    """The generators, by the names of their packages."""
    found: dict[str, Any] = {
        "gaussfill": gaussfill.default_rng(1),
        "numpy": np.random.default_rng(1),
    }
    for package, class_name in [("randompack", "Rng"), ("mkl_random", "MKLRandomState")]:
        try:
            found[package] = getattr(importlib.import_module(package), class_name)()
        except ImportError:
            print(f"{package} is not installed.\n")
    return found


def with_scalars(method: str, size: int | None) -> Race:
    parameters, randompack = METHODS[method]
    sized = [] if size is None else [f"size={size:_}"]
    call = f"{method}({', '.join([*map(str, parameters), *sized])})"
    peers = {
        "randompack": randompack and f"{randompack}{''.join(sized)})",
        "mkl_random": call.replace("random(", "random_sample("),
    }
    return Race(call, size or 1, peers)


def with_arrays(method: str, size: int) -> Race:
    spread = np.linspace(1.0, 1.25, size)
    names = {name: value * spread for name, value in zip("ab", METHODS[method][0], strict=False)}
    call = f"{method}({', '.join(names)})"
    return Race(call, size, {"mkl_random": call}, names, f", arrays of {size:,}")


def headline() -> Iterator[Race]:
    for dtype in ["float32", "float64"]:
        names = {"out": np.zeros(65_536, dtype), dtype: getattr(np, dtype)}
        call = f"standard_normal(dtype={dtype}, out=out)"
        yield Race(call, 65_536, {"randompack": "normal(out=out)"}, names, ", 65,536")
    arguments = "(size=10_000_000, dtype=float32)"
    peers: dict[str, str | None] = {"randompack": f"normal{arguments}"}
    yield Race(f"standard_normal{arguments}", 10_000_000, peers, {"float32": np.float32})
    yield with_scalars("standard_normal", 10_000_000)


def scalar_parameters() -> Iterator[Race]:
    for method in METHODS:
        for size in [None, *SIZES, *([HUGE] if method in MAIN_METHODS else [])]:
            yield with_scalars(method, size)


def array_parameters() -> Iterator[Race]:
    for method, (parameters, _) in METHODS.items():
        if parameters:
            for size in [*SIZES, *([HUGE] if method in MAIN_METHODS else [])]:
                yield with_arrays(method, size)
            # Short rows are the hardest case for broadcasting.
            race = with_arrays(method, 3)
            call = race.call.replace(")", ", size=(33_333, 3))")
            yield Race(call, 99_999, {}, race.names, race.note)


def multivariate() -> Iterator[Race]:
    for dimension in [3, 50, 500]:
        steps = np.arange(dimension)
        names = {"mean": np.zeros(dimension), "cov": 0.5 ** abs(steps - steps[:, None]) + 0.1}
        for size in [1, 1_000, 5_000_000 // dimension]:
            call = f"multivariate_normal(mean, cov, {size:_})"
            peers: dict[str, str | None] = {"randompack": f"mvn(Sigma=cov, mu=mean, size={size})"}
            yield Race(call, size * dimension, peers, names, f", {dimension} dimensions")


def best_times(race: Race, rngs: dict[str, Any], clock: Callable[[], float]) -> dict[str, float]:
    """The seconds that one call takes, for each contestant that has one."""
    calls = {"gaussfill": race.call, "numpy": race.call, **race.peers}
    timers = {
        name: timeit.Timer(f"rng.{call}", timer=clock, globals={"rng": rngs[name], **race.names})
        for name, call in calls.items()
        if call and name in rngs
    }
    best = dict.fromkeys(timers, math.inf)
    deadline, rounds = time.perf_counter() + ROW_SECONDS, 0
    while rounds < 3 or time.perf_counter() < deadline:
        for name, timer in timers.items():
            repeats = max(1, int(TIMING_SECONDS / best[name]))
            best[name] = min(best[name], max(timer.timeit(repeats) / repeats, 1e-9))
        rounds += 1
    return best


def figure(number: float) -> str:
    return f"{number:,.0f}" if number >= 99.95 else f"{number:#.3g}"


def main() -> None:
    parser = argparse.ArgumentParser(description="Races gaussfill against its peers.")
    parser.add_argument("--only", default="", help="run the rows whose label has this text")
    parser.add_argument("--cpu", action="store_true", help="count CPU time, for a busy machine")
    options = parser.parse_args()
    clock = time.process_time if options.cpu else time.perf_counter

    rngs = contestants()
    versions = ", ".join(f"{name} {importlib.metadata.version(name)}" for name in rngs)
    print(f"Nanoseconds per value, with {versions}.")
    for title, races in [
        ("Standard normals", headline()),
        ("Scalar parameters", scalar_parameters()),
        ("Array parameters", array_parameters()),
        ("Multivariate normals", multivariate()),
    ]:
        print(f"\n### {title}\n\n| call | {' | '.join(rngs)} | numpy / gaussfill |")
        print("|---|" + "---:|" * (len(rngs) + 1))
        for race in races:
            if options.only in race.label():
                best = best_times(race, rngs, clock)
                cells = [figure(best[n] / race.values * 1e9) if n in best else "" for n in rngs]
                ratio = best["numpy"] / best["gaussfill"]
                print(f"| {race.label()} | {' | '.join(cells)} | {ratio:.1f} |", flush=True)


if __name__ == "__main__":
    main()
