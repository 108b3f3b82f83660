"""The answers that the Rust library is held to. The file's header gives the format."""

import math
from fractions import Fraction
from pathlib import Path

import numpy as np
import pytest

from gaussfill import Generator, transform

ANSWERS = Path(__file__).parents[2] / "tests/known_answers.txt"
DTYPES = {"f32": np.float32, "f64": np.float64, "u64": np.uint64, "i64": np.int64}


def method(name):
    return lambda rng, given, count, dtype: getattr(rng, name)(*given, size=count, dtype=dtype)


def multivariate(rng, given, count, dtype):
    # There are d + d² of them.
    d = math.isqrt(len(given))
    return rng.multivariate_normal(
        given[:d], np.reshape(given[d:], (d, d)), count // d, dtype=dtype
    )


def normal_at(rng, given, count, dtype):
    step, first, stride, length = map(int, given)
    ids = first + stride * np.arange(count // length)
    return rng.fill_normal_at(step, ids, np.empty((len(ids), length), dtype))


def transformed(function):
    return lambda *arguments: function(method("uniform")(*arguments))


def integers(rng, given, count, dtype):
    return rng.integers(*given, count, dtype, endpoint=True)


def geometric(rng, given, count, _dtype):
    return rng.geometric(*given, count) - 1


def categorical(rng, given, count, dtype):
    return rng.categorical(given, count, dtype=dtype)


def probabilities(weights):
    total = sum(map(Fraction, weights))
    return [float(Fraction(weight) / total) for weight in weights]


def distinct_weighted(rng, given, count, _dtype):
    return rng.choice(len(given), count, replace=False, p=probabilities(given))


def multinomial(rng, given, count, dtype):
    n, *weights = given
    pvals = weights if math.isclose(sum(weights), 1) else probabilities(weights)
    return rng.multinomial(n, pvals, count // len(weights), dtype=dtype)


def dirichlet(rng, given, count, dtype):
    return rng.dirichlet(given, count // len(given), dtype=dtype)


FILLS = {
    "words": lambda rng, _given, count, _dtype: rng.bit_generator.random_raw(count),
    "standard-normal": method("standard_normal"),
    "normal": method("normal"),
    "log-normal": method("lognormal"),
    "truncated-normal": method("truncated_normal"),
    "uniform": method("uniform"),
    "exponential": method("exponential"),
    "rayleigh": method("rayleigh"),
    "weibull": method("weibull"),
    "cauchy": method("standard_cauchy"),
    "gamma": method("gamma"),
    "chi-squared": method("chisquare"),
    "noncentral-chi-squared": method("noncentral_chisquare"),
    "student-t": method("standard_t"),
    "beta": method("beta"),
    "poisson": method("poisson"),
    "binomial": method("binomial"),
    "laplace": method("laplace"),
    "gumbel": method("gumbel"),
    "geometric": geometric,
    "negative-binomial": method("negative_binomial"),
    "integers": integers,
    "bernoulli": method("bernoulli"),
    "categorical": categorical,
    "shuffle": lambda rng, _given, count, _dtype: rng.permutation(count),
    "choose-distinct": lambda rng, given, count, _dtype: rng.choice(*given, count, replace=False),
    "choose-distinct-weighted": distinct_weighted,
    "multinomial": multinomial,
    "dirichlet": dirichlet,
    "multivariate-normal": multivariate,
    "normal-at": normal_at,
    "transform-exp": transformed(transform.exp),
    "transform-ln": transformed(transform.ln),
    "transform-normal-cdf": transformed(transform.normal_cdf),
    "transform-inverse-cdf": transformed(transform.inverse_cdf),
}
# The leading parameters that NumPy's signatures fix.
FIXED = {"weibull": ["1"], "cauchy": ["0", "1"]}
# No probabilities that sum to 1 come near enough to these proportions.
TOO_UNEVEN = ["choose-distinct-weighted 1e308 5e-324", "multinomial 4000000000000000 1 1e-15 1e-3"]


def is_expressible(line):
    _, _, _, _, normals, _, name, *rest = line.split()
    fixed = FIXED.get(name, [])
    return (
        normals == "box-muller"
        and name != "transform-box-muller"
        and not any(weights in line for weights in TOO_UNEVEN)
        and rest[: len(fixed)] == fixed
    )


LINES = [
    line
    for line in ANSWERS.read_text("utf-8").splitlines()
    if line and not line.startswith("#") and is_expressible(line)
]


def test_every_distribution_has_answers_in_every_type():
    covered = {tuple(line.split()[5:7]) for line in LINES}
    integers = {"words", "poisson", "binomial", "geometric", "negative-binomial", "integers"}
    integers |= {"bernoulli", "categorical", "shuffle", "multinomial"}
    integers |= {"choose-distinct", "choose-distinct-weighted"}
    floats = {(dtype, name) for dtype in ["f32", "f64"] for name in FILLS.keys() - integers}
    assert covered == floats | {("u64", name) for name in integers} | {("i64", "integers")}


@pytest.mark.parametrize("line", LINES, ids=lambda line: line.split(" = ")[0])
def test_known_answer(line):
    question, answer = (side.split() for side in line.split("="))
    seed, substream, position, count, _, dtype, name, *parameters = question
    number = int if name in ("integers", "choose-distinct") else float
    given = [number(text) for text in parameters[len(FIXED.get(name, [])) :]]

    rng = Generator(int(seed))
    if substream != "-":
        rng = rng.substream(int(substream))
    rng.skip(int(position))
    values = FILLS[name](rng, given, int(count), DTYPES[dtype]).ravel()

    bits = values.view(f"u{values.itemsize}").tolist()
    digest = sum((2 * i + 1) * value for i, value in enumerate(bits)) % 2**64
    assert [bits[0], bits[-1], digest] == [int(text, 16) for text in answer]
