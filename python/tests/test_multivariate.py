import itertools
import pickle

import numpy as np
import pytest
from sklearn.gaussian_process import GaussianProcessRegressor

from cases import assert_same_bits, every_dtype, refused
from gaussfill import Generator, MultivariateNormal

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
def test_numpys_keywords_change_nothing_for_a_valid_matrix(rng, twin, keywords):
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
        ({"cov": [[1, 2], [2, 1]], "check_valid": "raise"}, r"tol=.*check_valid"),
        ({"tol": -1}, "tol is -1"),
        ({"cov": np.ma.array(np.eye(2), mask=np.eye(2))}, "NaN"),
        ({"cov": [[1, 0.5], [0, 1]]}, "not symmetric"),
        ({"cov": [[1, 0], [0, np.inf]]}, "must be finite"),
        ({"cov": [1, 0, 0, 1]}, r"shapes \(2,\) and \(4,\)"),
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


def test_a_gap_in_the_mean_spoils_only_its_column(rng, twin):
    expected = twin.multivariate_normal(MEAN, COV, 5)
    expected[:, :2] = np.nan, np.inf
    mean = np.ma.array([0, np.inf, MEAN[2]], mask=[True, False, False])
    np.testing.assert_array_equal(rng.multivariate_normal(mean, COV, 5), expected)


@every_dtype
def test_factored_once(rng, twin, dtype):
    cov = np.array(COV)
    normal = MultivariateNormal(MEAN, cov, dtype=dtype)
    cov[:] = 0
    for each, size in itertools.product(
        [normal, pickle.loads(pickle.dumps(normal))], [None, (2, 5)]
    ):
        assert_same_bits(
            each.sample(rng, size), twin.multivariate_normal(MEAN, COV, size, dtype=dtype)
        )
    out = np.empty((4, 3), dtype)
    assert normal.sample(rng, out=out) is out
    assert_same_bits(out, twin.multivariate_normal(MEAN, COV, 4, dtype=dtype))
    with refused(rng, TypeError, "out has dtype float16"):
        normal.sample(rng, out=out.astype("f2"))
    with pytest.raises(TypeError, match="rng must be"):
        normal.sample(np.random.default_rng(1))


def sampled_covariance(cov, dtype=np.float64, **keywords):
    """That of the distribution, with no sampling error: the factor is solved for."""
    d = len(cov)
    samples = Generator(1).multivariate_normal(np.zeros(d), cov, 4 * d, dtype=dtype, **keywords)
    normals = Generator(1).standard_normal((4 * d, d), dtype)
    factor = np.linalg.lstsq(normals.astype(float), samples.astype(float))[0]
    return factor.T @ factor


@pytest.mark.parametrize("known", [5, 10, 20])
@pytest.mark.parametrize("wanted", [10, 20, 50, 100])
@pytest.mark.filterwarnings("ignore:::sklearn")
def test_scikit_learn_posteriors(known, wanted):
    x, t = (np.linspace(0, 5, count)[:, None] for count in (known, wanted))
    _, cov = GaussianProcessRegressor().fit(x, np.sin(x[:, 0])).predict(t, return_cov=True)
    # The prior's variance is 1, and the posterior has its rounding.
    np.testing.assert_allclose(sampled_covariance(cov), cov, rtol=0, atol=1e-13)


def test_a_posterior_written_with_inv():
    def kernel(a, b):
        return np.exp(-0.5 * (a[:, None] - b) ** 2)

    x, t = np.linspace(0, 5, 10), np.linspace(0, 5, 40)
    cov = kernel(t, t) - kernel(t, x) @ np.linalg.inv(kernel(x, x) + 1e-8 * np.eye(10)) @ kernel(
        x, t
    )
    assert (cov != cov.T).any()
    np.testing.assert_allclose(sampled_covariance(cov), cov, rtol=0, atol=1e-8)


@every_dtype
@pytest.mark.parametrize("form", [np.asarray, list, np.asfortranarray])
def test_a_float32_matrix_is_judged_as_float32(dtype, form):
    v = np.float32([1, 0.1, 0.3]) * 1000
    v[1] += np.float32(1 / 3)
    cov = np.outer(v, v)
    np.testing.assert_allclose(sampled_covariance(form(cov), dtype), cov, rtol=1e-5)
    off = np.float32([[1, 1.00001], [1.00001, 1]])
    np.testing.assert_allclose(sampled_covariance(form(off), dtype), off, rtol=1e-4)
    with pytest.raises(ValueError, match="not positive semidefinite"):
        sampled_covariance(off.astype(float), dtype, check_valid="raise")


DEVIATIONS = np.float32([1e-9, 0.7, 80, 9e-3])
SINGULAR = np.outer(DEVIATIONS, DEVIATIONS)
LOADINGS = np.float32(Generator(3).normal(size=(12, 2)) * np.logspace(3, -8, 12)[:, None])
LOW_RANK = (LOADINGS[:, None] * LOADINGS).sum(axis=2)
CORRELATION_OF_4 = np.float32([[1, 0, 0], [0, 1e-6, 4e-6], [0, 4e-6, 1e-6]])


def assert_same_to_scale(found, cov):
    scale = np.sqrt(np.outer(np.diag(cov), np.diag(cov)).astype(float))
    np.testing.assert_allclose(found / scale, cov / scale, rtol=0, atol=1e-4)


@every_dtype
@pytest.mark.parametrize("check_valid", ["warn", "raise", "ignore"])
def test_a_singular_float32_matrix_keeps_its_small_variances(dtype, check_valid):
    assert_same_to_scale(sampled_covariance(SINGULAR, dtype, check_valid=check_valid), SINGULAR)


@pytest.mark.parametrize("cov", [LOW_RANK.tolist(), LOW_RANK + 1e-9 * np.eye(12)])
def test_a_promoted_float32_matrix_warns(rng, cov):
    with pytest.warns(RuntimeWarning, match="rounding of float32") as caught:
        found = sampled_covariance(cov)
    assert_same_to_scale(found, np.array(cov))
    with pytest.warns(RuntimeWarning, match="rounding of float32") as also_caught:
        MultivariateNormal(np.zeros(12), cov)
    assert [warning.filename for warning in [*caught, *also_caught]] == [__file__] * 2
    # The tests make every warning an error.
    with refused(rng, RuntimeWarning, "not positive semidefinite"):
        rng.multivariate_normal(np.zeros(12), cov)
    with refused(rng, ValueError, "not positive semidefinite"):
        rng.multivariate_normal(np.zeros(12), cov, check_valid="raise")


@every_dtype
@pytest.mark.parametrize(
    "keywords",
    [{"check_valid": "raise"}, {"tol": 0, "check_valid": "raise"}, {"tol": 0}, {"tol": 1e-8}],
)
def test_raise_or_a_tol_refuses_impossible_small_variances(rng, keywords, dtype):
    for function in rng.multivariate_normal, MultivariateNormal:
        with refused(rng, ValueError, "not positive semidefinite"):
            function(np.zeros(3), CORRELATION_OF_4, dtype=dtype, **keywords)


@pytest.mark.parametrize("cov", [SINGULAR, CORRELATION_OF_4])
@pytest.mark.parametrize("check_valid", ["warn", "raise"])
def test_the_pickled_state_of_release_0_2_0_opens(rng, twin, cov, check_valid):
    mean, normal = np.zeros(len(cov)), MultivariateNormal.__new__(MultivariateNormal)
    normal.__setstate__((mean, cov, check_valid, 1e-8, np.dtype(float)))
    assert_same_bits(normal.sample(rng, 5), twin.multivariate_normal(mean, cov, 5))


def beside_a_large_variance():
    correlations = np.eye(4)
    correlations[1:, 1:] = [[1, 0.9, -0.9], [0.9, 1, 0.9], [-0.9, 0.9, 1]]
    deviations = [5e4, 0.01, 0.01, 0.01]
    return correlations * np.outer(deviations, deviations)


@every_dtype
@pytest.mark.parametrize(
    "cov",
    [
        beside_a_large_variance(),
        np.float32([[400, 0, 0], [0, 1e-4, 3e-4], [0, 3e-4, 1e-4]]),
        np.diag(np.float32([1e6, -1])),
        CORRELATION_OF_4.astype(float),
        np.array([[1, 2], [2, 1]]) * 1e-20,
    ],
)
def test_impossible_matrices_are_refused(rng, cov, dtype):
    with refused(rng, ValueError, "not positive semidefinite"):
        rng.multivariate_normal(np.zeros(len(cov)), cov, dtype=dtype)


def test_tol():
    printed = [[1, 0.666667], [0.666667, 0.444444]]
    with pytest.raises(ValueError, match="not positive semidefinite"):
        sampled_covariance(printed, check_valid="raise")
    np.testing.assert_allclose(sampled_covariance(printed, tol=1e-4), printed, atol=1e-5)


def test_ignore_samples_the_nearest_valid_matrix():
    sampled = sampled_covariance([[1, 2], [2, 1]], check_valid="ignore")
    np.testing.assert_allclose(sampled, np.full((2, 2), 1.5), rtol=1e-12)
