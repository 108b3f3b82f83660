"""The answers that the Rust library is held to. The file's header gives the format."""

import math
from pathlib import Path

import numpy as np
import pytest

from gaussfill import Generator, transform

ANSWERS = Path(__file__).parents[2] / "tests/known_answers.txt"
DTYPES = {"f32": np.float32, "f64": np.float64, "u64": np.int64}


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
    "multivariate-normal": multivariate,
    "normal-at": normal_at,
    "transform-exp": transformed(transform.exp),
    "transform-ln": transformed(transform.ln),
    "transform-normal-cdf": transformed(transform.normal_cdf),
    "transform-inverse-cdf": transformed(transform.inverse_cdf),
}
# The leading parameters that NumPy's signatures fix.
FIXED = {"weibull": ["1"], "cauchy": ["0", "1"]}


def is_expressible(line):
    _, _, _, _, normals, _, name, *rest = line.split()
    fixed = FIXED.get(name, [])
    return (
        normals == "box-muller" and name != "transform-box-muller" and rest[: len(fixed)] == fixed
    )


LINES = [
    line
    for line in ANSWERS.read_text("utf-8").splitlines()
    if line and not line.startswith("#") and is_expressible(line)
]


def test_every_distribution_has_answers_in_every_type():
    covered = {tuple(line.split()[5:7]) for line in LINES}
    integers = {"words", "poisson", "binomial"}
    floats = {(dtype, name) for dtype in ["f32", "f64"] for name in FILLS.keys() - integers}
    assert covered == floats | {("u64", name) for name in integers}


@pytest.mark.parametrize("line", LINES, ids=lambda line: line.split(" = ")[0])
def test_known_answer(line):
    question, answer = (side.split() for side in line.split("="))
    seed, substream, position, count, _, dtype, name, *parameters = question
    given = [float(text) for text in parameters[len(FIXED.get(name, [])) :]]

    rng = Generator(int(seed))
    if substream != "-":
        rng = rng.substream(int(substream))
    rng.skip(int(position))
    values = FILLS[name](rng, given, int(count), DTYPES[dtype]).ravel()

    bits = values.view(f"u{values.itemsize}").tolist()
    digest = sum((2 * i + 1) * value for i, value in enumerate(bits)) % 2**64
    assert [bits[0], bits[-1], digest] == [int(text, 16) for text in answer]
