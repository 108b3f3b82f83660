import numpy as np
import pytest

from cases import assert_same_bits, every_dtype, refused

MEAN = [1.0, -2.0, 0.5]
COV = [[4.0, 1.0, -1.0], [1.0, 2.0, 0.5], [-1.0, 0.5, 3.0]]


@every_dtype
def test_samples_are_the_cholesky_factor_times_the_normals(rng, twin, dtype):
    samples = rng.multivariate_normal(MEAN, COV, (50, 300), dtype=dtype)
    expected = MEAN + twin.standard_normal((50, 300, 3), dtype) @ np.linalg.cholesky(COV).T
    assert samples.dtype == dtype
    # A sum of four terms, each under 16 in size and rounded twice.
    np.testing.assert_allclose(samples, expected, rtol=0, atol=64 * np.finfo(dtype).eps)


def test_a_singular_covariance(rng):
    x, y = rng.multivariate_normal([0, 0], [[4, 4], [4, 4]], 100).T
    assert x.all()
    assert_same_bits(x, y)


@pytest.mark.parametrize(
    "keywords", [{"method": "eigh"}, {"method": "cholesky"}, {"check_valid": "raise"}, {"tol": 1}]
)
def test_numpys_keywords_change_nothing(rng, twin, keywords):
    expected = twin.multivariate_normal(MEAN, COV, 5)
    assert_same_bits(rng.multivariate_normal(MEAN, COV, 5, **keywords), expected)


def test_out(rng, twin):
    out = np.empty((10, 3), order="F")
    assert rng.multivariate_normal(MEAN, COV, out=out) is out
    assert_same_bits(out, twin.multivariate_normal(MEAN, COV, 10))


def test_out_may_be_the_covariance(rng, twin):
    cov = np.array(COV)
    rng.multivariate_normal(MEAN, cov, out=cov)
    assert_same_bits(cov, twin.multivariate_normal(MEAN, COV, 3))


@pytest.mark.parametrize(
    ("keywords", "cause"),
    [
        ({"cov": [[1, 2], [2, 1]]}, "not positive semidefinite"),
        ({"cov": [[1, 2], [2, 1]], "check_valid": "ignore"}, "not positive semidefinite"),
        ({"cov": [[1, 0.5], [0, 1]]}, "not symmetric"),
        ({"cov": [[1, 0], [0, np.inf]]}, "must be finite"),
        ({"cov": [1, 0, 0, 1]}, r"shapes \(2,\) and \(4,\)"),
        ({"mean": [0, np.nan]}, r"mean\[1\] is NaN"),
        ({"size": 4}, r"out has shape \(3, 2\), but must have \(4, 2\)"),
        ({"mean": [0], "cov": [[1]]}, r"must have \(3, 1\)"),
        ({"method": "qr"}, "method is"),
        ({"check_valid": "never"}, "check_valid is"),
    ],
)
def test_refusals(rng, keywords, cause):
    out = np.ones((3, 2))
    with refused(rng, ValueError, cause, out):
        rng.multivariate_normal(**{"mean": [0, 0], "cov": np.eye(2), **keywords}, out=out)
