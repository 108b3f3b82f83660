"""Races gaussfill against NumPy, and against other packages where they are installed.

    python python/benchmark.py [--only TEXT] [--cpu] [--all] [--sweep]

It prints Markdown: for each speed target, the rows that come closest to missing it. The contestants
of a row take turns, and each keeps its best time. `--sweep` races every method that we override
at five sizes that nothing is tuned for.
"""

import argparse
import contextlib
import importlib
import importlib.metadata
import math
import time
import timeit
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

import gaussfill

Shape = tuple[int, ...]

SIZES = [1_000, 100_000, 3_000_000]
ODD_SIZES = [1, 7, 100, 5_000, 10_000_000]
# The shapes of the parameters and of the result.
SHORT_ROWS = [((3,), (33_333, 3)), ((33_333, 1), (33_333, 3)), ((3,), (333, 3))]
# A table shows this many of its worst rows.
WORST = 8
# Rounds go on until a row has had this many seconds and three rounds.
ROW_SECONDS = 0.08
# One timing repeats a short call for about this many seconds.
TIMING_SECONDS = 0.002

# The methods that we override, with parameters. Some samplers change their way as those grow.
OVERRIDDEN: list[tuple[str, list[float]]] = [
    ("standard_normal", []),
    ("normal", [1.0, 2.0]),
    ("lognormal", [0.1, 0.5]),
    ("random", []),
    ("uniform", [1.0, 3.0]),
    ("standard_exponential", []),
    ("exponential", [2.0]),
    ("rayleigh", [2.0]),
    ("weibull", [1.5]),
    ("standard_cauchy", []),
    ("standard_gamma", [0.3]),
    ("gamma", [2.5, 2.0]),
    ("chisquare", [5.0]),
    ("noncentral_chisquare", [3.0, 2.0]),
    ("noncentral_chisquare", [0.5, 2.0]),
    ("standard_t", [5.0]),
    ("beta", [2.0, 5.0]),
    ("beta", [0.5, 0.5]),
    ("laplace", [1.0, 2.0]),
    ("gumbel", [1.0, 2.0]),
    ("geometric", [0.1]),
    ("geometric", [0.6]),
    ("negative_binomial", [5.0, 0.3]),
    ("poisson", [0.05]),
    ("poisson", [4.0]),
    ("poisson", [40.0]),
    ("binomial", [1, 0.3]),
    ("binomial", [20, 0.3]),
    ("binomial", [1000, 0.3]),
]
# Calls for `n` values, and MKL's where it has one. `resampling` makes the arrays.
RESAMPLING = [
    ("integers(1000, size=n)", "randint(1000, size=n, dtype='i8')"),
    ("integers(-5, 5, n, 'i4')", "randint(-5, 5, n, 'i4')"),
    ("integers(2**40, size=n)", "randint(2**40, size=n, dtype='i8')"),
    ("integers(200, size=n, dtype='u1')", "randint(200, size=n, dtype='u1')"),
    ("integers(highs)", ""),
    ("choice(1000, n)", "choice(1000, n)"),
    ("choice(x, n)", "choice(x, n)"),
    ("choice(3, n, p=[0.2, 0.3, 0.5])", "choice(3, n, p=[0.2, 0.3, 0.5])"),
    ("choice(x, n, p=p)", "choice(x, n, p=p)"),
    ("choice(2 * n, n, replace=False)", "choice(2 * n, n, replace=False)"),
    ("choice(10**9, n, replace=False)", ""),
    ("choice(x, (n + 1) // 2, replace=False, p=p)", "choice(x, (n + 1) // 2, replace=False, p=p)"),
    ("shuffle(x)", "shuffle(x)"),
    ("shuffle(items)", "shuffle(items)"),
    ("shuffle(rows)", "shuffle(rows)"),
    ("permutation(n)", "permutation(n)"),
    ("permutation(x)", "permutation(x)"),
    ("permutation(rows)", "permutation(rows)"),
    ("permuted(x)", ""),
    ("permuted(rows, axis=0)", ""),
    ("permuted(rows, axis=1)", ""),
    ("multinomial(100, fifths, k)", "multinomial(100, fifths, k)"),
    ("multinomial(10 * n, p)", "multinomial(10 * n, p)"),
    ("dirichlet([1, 2, 3, 4, 5], k)", "dirichlet([1, 2, 3, 4, 5], k)"),
    ("dirichlet(fifths, k)", "dirichlet(fifths, k)"),
    ("geometric(0.1, n)", "geometric(0.1, n)"),
    ("negative_binomial(5, 0.3, n)", "negative_binomial(5, 0.3, n)"),
    ("laplace(0, 1, n)", "laplace(0, 1, n)"),
    ("gumbel(0, 1, n)", "gumbel(0, 1, n)"),
]
ONE_CHOICE = ["integers(10)", "choice(10)", "choice(x)", "choice(items)", "choice(x, p=p)"]
# The methods that we inherit. Each call gets a `size`.
INHERITED = [
    "f(3, 9",
    "hypergeometric(50, 60, 30",
    "logistic(0, 1",
    "logseries(0.5",
    "multivariate_hypergeometric([5, 6, 7], 6",
    "noncentral_f(3, 9, 1",
    "pareto(3",
    "power(3",
    "triangular(0, 1, 3",
    "vonmises(0, 2",
    "wald(1, 2",
    "zipf(2",
]


@dataclass
class Race:
    """One row: a call for gaussfill and NumPy, and for each other peer that has one."""

    call: str
    values: int
    names: dict[str, Any] = field(default_factory=dict)
    note: str = ""
    peers: dict[str, str] = field(default_factory=dict)

    def label(self) -> str:
        return f"`{self.call}`{self.note}"


def contestants() -> dict[str, Any]:
    """The generators, by the names of their packages."""
    found: dict[str, Any] = {"gaussfill": gaussfill.Generator(1), "numpy": np.random.default_rng(1)}
    for package, class_name in [("randompack", "Rng"), ("mkl_random", "MKLRandomState")]:
        with contextlib.suppress(ImportError):
            found[package] = getattr(importlib.import_module(package), class_name)()
    print(", ".join(f"{name} {importlib.metadata.version(name)}" for name in found))
    return found


def with_scalars(method: str, parameters: list[float], size: int | None) -> Race:
    sized = [] if size is None else [f"size={size:_}"]
    return Race(f"{method}({', '.join([*map(str, parameters), *sized])})", size or 1)


def with_arrays(method: str, parameters: list[float], shape: Shape, size: Shape = ()) -> Race:
    spread = np.linspace(1.0, 1.25, math.prod(shape)).reshape(shape)
    names = {k: (v * spread).astype(type(v)) for k, v in zip("ab", parameters, strict=False)}
    call = f"{method}({', '.join([*names, *([f'size={size}'] if size else [])])})"
    note = f", arrays of shape {shape} near {', '.join(map(str, parameters))}"
    return Race(call, math.prod(size or shape), names, note)


def multivariate(dimension: int, size: int | None) -> Race:
    steps = np.arange(dimension)
    names = {"mean": np.zeros(dimension), "cov": 0.5 ** abs(steps - steps[:, None]) + 0.1}
    call = f"multivariate_normal(mean, cov, {size})"
    return Race(call, (size or 1) * dimension, names, f", {dimension} dimensions")


def headline() -> Iterator[Race]:
    for dtype in ["float32", "float64"]:
        names = {"out": np.zeros(65_536, dtype), dtype: getattr(np, dtype)}
        call = f"standard_normal(dtype={dtype}, out=out)"
        yield Race(call, 65_536, names, ", 65,536", {"randompack": "normal(out=out)"})
    for arguments in ["(size=10_000_000, dtype=float32)", "(size=10_000_000)"]:
        peers = {"randompack": f"normal{arguments}"}
        if "float32" not in arguments:
            peers["mkl_random"] = f"standard_normal{arguments}"
        yield Race(f"standard_normal{arguments}", 10_000_000, {"float32": np.float32}, "", peers)


def many_values() -> Iterator[Race]:
    for method, parameters in OVERRIDDEN:
        yield from (with_scalars(method, parameters, size) for size in SIZES)
        if parameters:
            yield from (with_arrays(method, parameters, (size,)) for size in SIZES)
            # Short rows are the hardest case for broadcasting.
            yield from (with_arrays(method, parameters, *pair) for pair in SHORT_ROWS)
    for dimension in [3, 50, 500]:
        yield from (multivariate(dimension, size // dimension) for size in SIZES)


def one_value() -> Iterator[Race]:
    for method, parameters in OVERRIDDEN:
        yield from (with_scalars(method, parameters, size) for size in [None, 1])
        if parameters:
            yield with_arrays(method, parameters, (1,))
    yield multivariate(1, None)


def resampling(calls: list[tuple[str, str]], sizes: list[int]) -> Iterator[Race]:
    for n in sizes:
        x, k = np.linspace(1.0, 2.0, n), math.ceil(n / 5)
        names = {"n": n, "k": k, "x": x, "p": x / x.sum(), "items": x.tolist()}
        names |= {"rows": np.ones((k, 5)), "highs": np.arange(n) + 2, "fifths": np.full(5, 0.2)}
        for call, mkls in calls:
            yield Race(call, n, names, f", n = {n:,}", {"mkl_random": mkls} if mkls else {})


def every_method(size: int) -> Iterator[Race]:
    for method, parameters in OVERRIDDEN:
        yield with_scalars(method, parameters, size)
        if parameters:
            yield with_arrays(method, parameters, (size,))
    yield from (multivariate(dimension, math.ceil(size / dimension)) for dimension in [3, 50])
    yield from resampling([(call, "") for call, _ in RESAMPLING], [size])


def inherited() -> Iterator[Race]:
    for start in INHERITED:
        yield from (Race(f"{start}, size={size})", size or 1) for size in [None, 10_000])
    yield Race("bytes(10_000)", 10_000)


def best_times(race: Race, rngs: dict[str, Any], clock: Callable[[], float]) -> dict[str, float]:
    """The nanoseconds that one value takes, for each contestant that has the call."""
    calls = dict.fromkeys(["gaussfill", "numpy"], race.call) | race.peers
    timers = {
        name: timeit.Timer(f"rng.{call}", timer=clock, globals={"rng": rngs[name], **race.names})
        for name, call in calls.items()
        if hasattr(rngs.get(name), call.partition("(")[0])
    }
    best = dict.fromkeys(timers, math.inf)
    deadline, rounds = time.perf_counter() + ROW_SECONDS, 0
    while rounds < 3 or time.perf_counter() < deadline:
        for name, timer in timers.items():
            repeats = max(1, int(TIMING_SECONDS / best[name]))
            best[name] = min(best[name], max(timer.timeit(repeats) / repeats, 1e-9))
        rounds += 1
    return {name: seconds / race.values * 1e9 for name, seconds in best.items()}


def figure(number: float) -> str:
    return f"{number:,.0f}" if number >= 99.95 else f"{number:#.3g}"


Results = list[tuple[Race, dict[str, float]]]


def table(title: str, results: Results, peer: str, target: float, most: int | None) -> None:
    """Prints the `most` rows where gaussfill gains least on `peer`."""
    rows = [
        (times[peer] / times["gaussfill"], race, times) for race, times in results if peer in times
    ]
    if not rows:
        return
    rows.sort(key=lambda row: row[0])
    met, median = sum(ratio >= target for ratio, _, _ in rows), rows[len(rows) // 2][0]
    names = list(dict.fromkeys(name for _, _, times in rows for name in times))
    print(f"\n### {title}\n\n{met} of {len(rows)} rows reach {target:.2g}x, and the median is")
    print(f"{median:.3g}x. The worst come first, in nanoseconds a value.\n")
    print(f"| call | {' | '.join(names)} | {peer} / gaussfill |\n|---|{'---:|' * (len(names) + 1)}")
    for ratio, race, times in rows[:most]:
        cells = [figure(times[name]) if name in times else "" for name in names]
        print(f"| {race.label()} | {' | '.join(cells)} | {ratio:.2f} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description="Races gaussfill against its peers.")
    parser.add_argument("--only", default="", help="run the rows whose label has this text")
    parser.add_argument("--cpu", action="store_true", help="count CPU time, for a busy machine")
    parser.add_argument("--all", action="store_true", help="print every row")
    parser.add_argument("--sweep", action="store_true", help="print a table for each odd size")
    options = parser.parse_args()
    clock = time.process_time if options.cpu else time.perf_counter
    rngs, most = contestants(), None if options.all else WORST

    def run(races: Iterable[Race]) -> Results:
        wanted = (race for race in races if options.only in race.label())
        # Without `names`, a finished race holds on to no arrays.
        return [(replace(race, names={}), best_times(race, rngs, clock)) for race in wanted]

    if options.sweep:
        for size in ODD_SIZES:
            table(f"{size:,} values", run(every_method(size)), "numpy", 2, most)
        return
    table("Standard normals", run(headline()), "numpy", 4, most)
    table("Overridden methods, from 1,000 values up", run(many_values()), "numpy", 4, most)
    table("Overridden methods, one value", run(one_value()), "numpy", 1, most)
    many = run(resampling(RESAMPLING, SIZES[:2]))
    table("Resampling, from 1,000 values up", many, "numpy", 3, most)
    table("Resampling, against MKL", many, "mkl_random", 1, most)
    few = run(resampling([*RESAMPLING, *((call, "") for call in ONE_CHOICE)], [5]))
    table("Resampling, a few values", few, "numpy", 2, most)
    table("Inherited methods, against PCG64", run(inherited()), "numpy", 0.9, most)


if __name__ == "__main__":
    main()
