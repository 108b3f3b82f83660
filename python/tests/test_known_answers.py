"""The answers that the Rust library is held to. The file's header gives the format."""

import math
from pathlib import Path

import numpy as np
import pytest

from gaussfill import Generator

ANSWERS = Path(__file__).parents[2] / "tests/known_answers.txt"
DTYPES = {"f32": np.float32, "f64": np.float64, "u64": np.int64}

# Each distribution's method, and the leading parameters that NumPy's signature fixes.
METHODS = {
    "standard-normal": ("standard_normal", []),
    "normal": ("normal", []),
    "log-normal": ("lognormal", []),
    "truncated-normal": ("truncated_normal", []),
    "uniform": ("uniform", []),
    "exponential": ("exponential", []),
    "rayleigh": ("rayleigh", []),
    "weibull": ("weibull", ["1"]),
    "cauchy": ("standard_cauchy", ["0", "1"]),
    "gamma": ("gamma", []),
    "chi-squared": ("chisquare", []),
    "noncentral-chi-squared": ("noncentral_chisquare", []),
    "student-t": ("standard_t", []),
    "beta": ("beta", []),
    "poisson": ("poisson", []),
    "binomial": ("binomial", []),
    "words": ("random_raw", []),
    "multivariate-normal": ("multivariate_normal", []),
}


def is_expressible(line):
    _, _, _, _, method, _, distribution, *rest = line.split()
    if method != "box-muller" or distribution.startswith("transform-"):
        return False
    _, fixed = METHODS[distribution]
    return rest[: len(fixed)] == fixed


LINES = [
    line
    for line in ANSWERS.read_text("utf-8").splitlines()
    if line and not line.startswith("#") and is_expressible(line)
]


def test_every_distribution_has_answers_in_every_type():
    covered = {tuple(line.split()[5:7]) for line in LINES}
    integers = {"words", "poisson", "binomial"}
    floats = {(dtype, name) for dtype in ["f32", "f64"] for name in METHODS.keys() - integers}
    assert covered == floats | {("u64", name) for name in integers}


@pytest.mark.parametrize("line", LINES, ids=lambda line: line.split(" = ")[0])
def test_known_answer(line):
    question, answer = (side.split() for side in line.split("="))
    seed, substream, position, count, _, dtype, distribution, *parameters = question
    method, fixed = METHODS[distribution]
    arguments, size = [float(text) for text in parameters[len(fixed) :]], int(count)
    if distribution == "multivariate-normal":
        # There are d + d² of them.
        d = math.isqrt(len(arguments))
        arguments, size = [arguments[:d], np.reshape(arguments[d:], (d, d))], size // d

    rng = Generator(int(seed))
    if substream != "-":
        rng = rng.substream(int(substream))
    rng.skip(int(position))
    if distribution == "words":
        values = rng.bit_generator.random_raw(size)
    else:
        values = getattr(rng, method)(*arguments, size=size, dtype=DTYPES[dtype]).ravel()

    bits = values.view(f"u{values.itemsize}").tolist()
    digest = sum((2 * i + 1) * value for i, value in enumerate(bits)) % 2**64
    assert [bits[0], bits[-1], digest] == [int(text, 16) for text in answer]
