//! Which covariances `MultivariateNormal` takes, and the factor that it finds.
//!
//! Samples are the factor times normals that the same generator shows, so the factor can be
//! recovered from them to within rounding, with no statistics.

use gaussfill::{CovarianceOptions, Error, Generator, Method, MultivariateNormal};
use testkit::{Number, assert_refused, in_both_types, rounded};

in_both_types!(
    a_definite_matrix_gets_its_cholesky_factor,
    samples_are_the_mean_plus_the_factor_times_the_normals,
    nudging_a_correlation_only_nudges_the_samples,
    singular_matrices,
    zero_variances_give_the_mean,
    badly_scaled_matrices,
    computed_matrices_of_low_rank,
    gaussian_process_kernels,
    gaussian_process_posteriors,
    matrices_off_by_rounding,
    asymmetric_matrices_are_refused,
    indefinite_matrices_are_refused,
    a_large_variable_hides_no_impossible_block,
    tiny_units_hide_no_impossible_matrix,
    singular_single_matrices_serve_either_type,
    small_variances_of_a_singular_matrix_are_kept,
    posteriors_of_dense_data_serve_either_type,
    a_tolerance_admits_a_matrix_printed_to_six_places,
    a_tolerance_replaces_what_a_single_matrix_is_allowed,
    any_matrix_can_be_repaired,
    a_factor_and_normals_of_your_own_give_the_same_samples,
    wrong_sizes_and_entries_are_refused,
    wrong_factors_are_refused,
);

/// Either side of one and of two rows of 64 bytes, in both types.
const DIMENSIONS: [usize; 12] = [1, 2, 3, 7, 8, 9, 15, 16, 17, 31, 33, 50];

type Matrix<T> = Vec<Vec<T>>;

fn matrix<T>(rows: usize, columns: usize, entry: impl Fn(usize, usize) -> T) -> Matrix<T> {
    (0..rows).map(|i| (0..columns).map(|j| entry(i, j)).collect()).collect()
}

fn square<T: Number>(entries: &[f64]) -> Matrix<T> {
    entries.chunks(entries.len().isqrt()).map(rounded).collect()
}

fn random<T: Number>(seed: u64, rows: usize, columns: usize) -> Matrix<T> {
    let mut entries = vec![T::default(); rows * columns];
    Generator::new(seed).fill_normal(&mut entries);
    entries.chunks(columns).map(<[T]>::to_vec).collect()
}

fn transposed<T: Number>(a: &Matrix<T>) -> Matrix<f64> {
    matrix(a[0].len(), a.len(), |i, j| a[j][i].wide())
}

/// A Bᵀ, rounded to `T` at every step, as a user's program would.
fn outer<T: Number>(a: &Matrix<T>, b: &Matrix<T>) -> Matrix<T> {
    let dot = |x: &[T], y: &[T]| x.iter().zip(y).fold(T::default(), |sum, (&x, &y)| sum + x * y);
    matrix(a.len(), b.len(), |i, j| dot(&a[i], &b[j]))
}

/// B A⁻¹ for a symmetric, definite A, by Gauss-Jordan elimination.
fn divided<T: Number>(b: &Matrix<T>, a: &Matrix<T>) -> Matrix<T> {
    let mut rows = [&a[..], b].concat();
    for k in 0..a.len() {
        let pivot = rows[k].clone();
        for row in &mut rows[k..] {
            let share = row[k] / pivot[k];
            row.iter_mut().zip(&pivot).for_each(|(entry, &above)| *entry -= share * above);
            row[k] = share;
        }
    }
    rows.split_off(a.len())
}

fn centred<T: Number>(covariance: &Matrix<T>) -> Result<MultivariateNormal<T>, Error> {
    MultivariateNormal::new(&vec![T::default(); covariance.len()], &covariance.concat())
}

/// The first samples of seed 1.
fn samples<T: Number>(normal: &MultivariateNormal<T>, count: usize) -> Matrix<T> {
    let mut rows = vec![T::default(); count * normal.dimension()];
    Generator::new(1).fill_rows(normal, &mut rows);
    rows.chunks(normal.dimension()).map(<[T]>::to_vec).collect()
}

/// The factor, by least squares from the samples and their normals.
#[track_caller]
fn factor<T: Number>(covariance: &Matrix<T>) -> Matrix<f64> {
    let (normal, d) = (centred(covariance).unwrap(), covariance.len());
    let count = 3 * d + 20;
    let (x, z) = (transposed(&samples(&normal, count)), transposed(&random::<T>(1, count, d)));
    divided(&outer(&x, &z), &outer(&z, &z))
}

/// Checks that the factor is lower triangular and reproduces the matrix, to within this `share` of
/// the product of an entry's two standard deviations, each variance counting as at least `floor`.
#[track_caller]
fn assert_reproduced<T: Number>(covariance: &Matrix<T>, share: f64, floor: f64) {
    let (factor, d) = (factor(covariance), covariance.len());
    // The elimination, which is in `f64`, rounds each entry once for each variable.
    let share = share + 8.0 * d as f64 * f64::EPSILON;
    let product = outer(&factor, &factor);
    let deviation = |i: usize| covariance[i][i].wide().max(floor).sqrt();
    for (i, j) in (0..d).flat_map(|i| (0..d).map(move |j| (i, j))) {
        let (found, wanted) = (product[i][j], covariance[i][j].wide());
        let close = (found - wanted).abs() <= share * deviation(i) * deviation(j);
        assert!(close, "entry ({i}, {j}) of {d} x {d} is {found:e}, not {wanted:e}");
        let blur = 32.0 * T::EPSILON * deviation(i);
        assert!(j <= i || factor[i][j].abs() <= blur, "the factor is not triangular");
        assert!(factor[i][i] >= -blur, "the factor has a negative diagonal");
    }
}

/// What a matrix with no more than a few roundings in each entry is reproduced to.
fn closely<T: Number>() -> f64 {
    200.0 * T::EPSILON
}

/// A lower triangle whose entries, and those of its product with its transpose, are exact.
fn triangle<T: Number>(d: usize) -> Matrix<T> {
    let below = |i: usize, j: usize| ((3 * i + 5 * j) % 7) as f64 / 8.0 - 0.375;
    matrix(d, d, |i, j| T::nearest(if j < i { below(i, j) } else { f64::from(i == j) * 4.0 }))
}

fn a_definite_matrix_gets_its_cholesky_factor<T: Number>() {
    for triangle in DIMENSIONS.map(triangle::<T>) {
        let found = factor(&outer(&triangle, &triangle));
        for (found, wanted) in found.concat().into_iter().zip(triangle.concat()) {
            assert!((found - wanted.wide()).abs() < closely::<T>(), "{found} is not {wanted:?}");
        }
    }
}

fn samples_are_the_mean_plus_the_factor_times_the_normals<T: Number>() {
    for method in [Method::BoxMuller, Method::Polar, Method::InverseCdf] {
        for d in DIMENSIONS {
            let (triangle, mean) = (triangle::<T>(d), random::<T>(2, 1, d).concat());
            let covariance = outer(&triangle, &triangle).concat();
            let normal = MultivariateNormal::new(&mean, &covariance).unwrap();
            let [mut rng, mut twin] = [3, 3].map(|seed| Generator::new(seed).with_method(method));
            for count in [0, 1, 7, 8, 9, 700] {
                let (mut x, mut z) = (vec![T::default(); count * d], vec![T::default(); count * d]);
                rng.fill_rows(&normal, &mut x);
                twin.fill_normal(&mut z);
                let wanted = outer(&z.chunks(d).map(<[T]>::to_vec).collect(), &triangle).concat();
                for (i, (&x, sum)) in x.iter().zip(wanted).enumerate() {
                    let error = (x - (sum + mean[i % d])).wide().abs();
                    assert!(error < closely::<T>(), "entry {i} of {count} rows of {d}");
                }
            }
            assert_eq!(rng, twin);
        }
    }
}

fn nudging_a_correlation_only_nudges_the_samples<T: Number>() {
    // Pivoting would reorder the variables as the first correlation passed the second.
    let with = |r: f64| {
        let covariance = square::<T>(&[1.0, r, 0.5, r, 1.0, 0.5, 0.5, 0.5, 1.0]);
        samples(&centred(&covariance).unwrap(), 100).concat()
    };
    let assert_near = |r: f64, nudged: f64, limit: f64| {
        let moves = with(r).into_iter().zip(with(nudged)).map(|(a, b)| (a - b).wide().abs());
        let furthest = moves.fold(0.0, f64::max);
        assert!(0.0 < furthest && furthest < limit, "from {r}, a sample moved by {furthest}");
    };
    for r in [-0.4, 0.0, 0.25, 0.5, 0.9] {
        assert_near(r - 1e-4, r + 1e-4, 1e-2);
    }
    // Onto a singular matrix. The factor moves by the root of the nudge there.
    assert_near(1.0 - 1e-6, 1.0, 1e-2);
    assert_near(-0.5 + 1e-6, -0.5, 1e-2);
}

fn singular_matrices<T: Number>() {
    for d in DIMENSIONS {
        let all_alike = matrix(d, d, |_, _| T::nearest(0.1));
        let sum_to_zero = matrix(d, d, |i, j| T::nearest(f64::from(i == j) - 1.0 / d as f64));
        let twins = matrix(d, d, |i, j| T::nearest(0.9_f64.powi((i / 2).abs_diff(j / 2) as i32)));
        for covariance in [all_alike, sum_to_zero, twins] {
            assert_reproduced(&covariance, closely::<T>(), 0.0);
        }
    }
}

fn zero_variances_give_the_mean<T: Number>() {
    let mean = rounded::<T>(&[0.1, -2.0, 0.3]);
    for middle in [0.0, 4.0] {
        let covariance = rounded(&[0.0, 0.0, 0.0, 0.0, middle, 0.0, 0.0, 0.0, 0.0]);
        let normal = MultivariateNormal::new(&mean, &covariance).unwrap();
        for (x, z) in samples(&normal, 20).into_iter().zip(random::<T>(1, 20, 3)) {
            assert_eq!(x, [mean[0], mean[1] + T::nearest(middle.sqrt()) * z[1], mean[2]]);
        }
    }
}

/// The smallest variables are reproduced as well as the largest, for their size.
fn badly_scaled_matrices<T: Number>() {
    let extreme = T::pick(1e15_f64, 1e150);
    for (seed, rank) in (0..).zip([1, 2, 5, 11, 12, 40].repeat(10)) {
        let scale = |i: usize| T::nearest(extreme.powf((seed as f64 + 2.4 * i as f64).sin()));
        let data = random::<T>(seed, 12, rank);
        let scaled = matrix(12, rank, |i, j| data[i][j] * scale(i));
        assert_reproduced(&outer(&scaled, &scaled), closely::<T>(), 0.0);
    }
    for variance in [T::LEAST_NORMAL, T::GREATEST / 1.01] {
        let covariance = square::<T>(&[1.0, -0.5, -0.5, 1.0].map(|share| share * variance));
        assert_reproduced(&covariance, closely::<T>(), 0.0);
    }
}

/// The covariance of fewer observations than variables.
fn computed_matrices_of_low_rank<T: Number>() {
    for (seed, d) in (0..).zip(DIMENSIONS.repeat(8)) {
        for rank in [1, d / 4 + 1, d / 2 + 1, d.max(2) - 1] {
            let data = random::<T>(seed, d, rank);
            assert_reproduced(&outer(&data, &data), closely::<T>(), 0.0);
        }
    }
}

/// The squared exponential kernel, whose eigenvalues soon fall below rounding.
fn kernel<T: Number>(xs: &[f64], ys: &[f64], length: f64) -> Matrix<T> {
    matrix(xs.len(), ys.len(), |i, j| T::nearest((-((xs[i] - ys[j]) / length).powi(2) / 2.0).exp()))
}

fn grid(len: usize) -> Vec<f64> {
    (0..len).map(|i| i as f64 / (len - 1) as f64).collect()
}

fn gaussian_process_kernels<T: Number>() {
    for points in [5, 20, 50, 200].map(grid) {
        for length in [0.01, 0.03, 0.1, 0.3, 1.0, 10.0, 1000.0] {
            assert_reproduced(&kernel::<T>(&points, &points, length), closely::<T>(), 0.0);
        }
    }
}

/// At an observed point the variance is what rounding leaves of 1 - 1, and may be negative.
fn gaussian_process_posteriors<T: Number>() {
    for points in [21, 41, 101].map(grid) {
        for (observed, length) in [(2, 0.3), (3, 0.3), (5, 0.1), (5, 0.2), (6, 0.15), (11, 0.05)] {
            let (observed, d) = (grid(observed), points.len());
            let (prior, cross) =
                (kernel::<T>(&points, &points, length), kernel(&points, &observed, length));
            let explained =
                outer(&divided(&cross, &kernel::<T>(&observed, &observed, length)), &cross);
            let posterior = matrix(d, d, |i, j| prior[i][j] - explained[i][j]);
            assert_reproduced(&posterior, closely::<T>(), 1.0);
        }
    }
}

/// Every entry of a singular correlation matrix is moved by a share of the tolerance. A factor of
/// low rank misses some entries by many times that, so the share is smaller where the rank is not 1.
fn matrices_off_by_rounding<T: Number>() {
    let tolerance = T::pick(1e-4, 1e-8);
    for (seed, d) in (0..).zip(DIMENSIONS.repeat(8)) {
        for (rank, size) in [(1, 0.1), (2, 0.001), (d / 4 + 1, 0.001), (d / 2 + 1, 0.01)] {
            let (data, noise) = (random::<f64>(seed, d, rank), random::<f64>(!seed, d, d));
            let exact = outer(&data, &data);
            let correlation = |i: usize, j: usize| exact[i][j] / (exact[i][i] * exact[j][j]).sqrt();
            let entry = |i, j| T::nearest(correlation(i, j) + size * tolerance * noise[i][j].sin());
            assert_reproduced(&matrix(d, d, entry), (100.0 * size).min(1.0) * tolerance, 0.0);
        }
    }
}

fn asymmetric_matrices_are_refused<T: Number>() {
    let message = "covariance is not symmetric: entry (2, 1) is 0.25, and entry (1, 2) is 0.5";
    let covariance = square::<T>(&[1.0, 0.0, 0.0, 0.0, 1.0, 0.5, 0.0, 0.25, 1.0]);
    assert_refused(centred(&covariance), message);

    // Averaging moves each entry by half the gap.
    let widest = 2.0 * T::pick(1e-4 + 2e-6, 1e-8 + 1e-8);
    let off_by = |gap: f64| centred(&square::<T>(&[1.0, 0.5, 0.5 + gap * widest, 1.0]));
    assert!(off_by(0.9).is_ok());
    assert_refused(off_by(1.1), "covariance is not symmetric");
}

fn indefinite_matrices_are_refused<T: Number>() {
    let just_over = 1.0 + T::pick(1e-3, 1e-7);
    let impossible: [&[f64]; 8] = [
        &[-1.0],
        &[-T::LEAST],
        // Beside a variable that is a hundred times larger.
        &[1e4, 0.0, 0.0, 0.0, 1.0, 1.5, 0.0, 1.5, 1.0],
        &[1.0, just_over, just_over, 1.0],
        &[0.0, 1.0, 1.0, 0.0],
        &[0.0, 0.1, 0.1, 1.0],
        &[T::LEAST, T::GREATEST, T::GREATEST, T::LEAST],
        // Each pair could be so, but not all three.
        &[1.0, 0.9, -0.9, 0.9, 1.0, 0.9, -0.9, 0.9, 1.0],
    ];
    for entries in impossible {
        assert_refused(centred(&square::<T>(entries)), "covariance is not positive semidefinite");
    }

    let mut one_slip = matrix(20, 20, |i, j| T::nearest(f64::from(i == j)));
    (one_slip[4][17], one_slip[17][4]) = (T::nearest(1.5), T::nearest(1.5));
    assert!(matches!(centred(&one_slip), Err(Error::Indefinite { row: 4, column: 17, .. })));
    let negative = square::<T>(&[1.0, 0.0, 0.0, -0.01]);
    assert!(matches!(centred(&negative), Err(Error::Indefinite { row: 1, column: 1, .. })));
}

/// For samples of type `T`, whatever the type of the matrix.
fn centred_with<T: Number, C: Number>(
    covariance: &Matrix<C>,
    options: CovarianceOptions<'_>,
) -> Result<MultivariateNormal<T>, Error> {
    let mean = vec![T::default(); covariance.len()];
    MultivariateNormal::with_options(&mean, &covariance.concat(), options)
}

/// The factor's exact entries, if the mean is 0. Normals of the identity pick out its columns.
fn exact_factor<T: Number>(normal: &MultivariateNormal<T>) -> Matrix<f64> {
    let d = normal.dimension();
    let mut rows = matrix(d, d, |i, j| T::nearest(f64::from(i == j))).concat();
    normal.correlate(&mut rows);
    matrix(d, d, |i, j| rows[j * d + i].wide())
}

/// Checks that no entry of the samples' covariance is further than `limit` from the `wanted` one.
#[track_caller]
fn assert_covariance<T: Number, C: Number>(
    normal: Result<MultivariateNormal<T>, Error>,
    wanted: &Matrix<C>,
    limit: f64,
) {
    let factor = exact_factor(&normal.unwrap());
    for (found, wanted) in outer(&factor, &factor).concat().into_iter().zip(wanted.concat()) {
        assert!((found - wanted.wide()).abs() <= limit, "{found:e} is not {:e}", wanted.wide());
    }
}

/// Three variables whose correlations are possible only in pairs, after one that is on its own.
fn impossible_block<T: Number>(first: f64, others: f64) -> Matrix<T> {
    let correlation = [[1.0, 0.9, -0.9], [0.9, 1.0, 0.9], [-0.9, 0.9, 1.0]];
    matrix(4, 4, |i, j| match (i, j) {
        (0, 0) => T::nearest(first * first),
        (0, _) | (_, 0) => T::nearest(0.0),
        _ => T::nearest(others * others * correlation[i - 1][j - 1]),
    })
}

fn a_large_variable_hides_no_impossible_block<T: Number>() {
    fn assert_all_refused<T: Number, C: Number>() {
        for covariance in [
            impossible_block::<C>(5e4, 0.01),
            impossible_block(1e15, 0.01),
            square(&[400.0, 0.0, 0.0, 0.0, 1e-4, 3e-4, 0.0, 3e-4, 1e-4]),
            square(&[1e6, 0.0, 0.0, -1.0]),
        ] {
            let normal = centred_with::<T, C>(&covariance, CovarianceOptions::new());
            assert_refused(normal, "covariance is not positive semidefinite");
        }
    }
    assert_all_refused::<T, f32>();
    assert_all_refused::<T, f64>();
}

fn tiny_units_hide_no_impossible_matrix<T: Number>() {
    for unit in [1e-3, 1e-6, 1e-15, T::pick(1e-18, 1e-150)] {
        let normal = centred(&impossible_block::<T>(unit, unit));
        assert_refused(normal, "covariance is not positive semidefinite");
    }
}

fn singular_single_matrices_serve_either_type<T: Number>() {
    let column = [1.0, 0.1, 0.3].map(|entry| vec![entry]).to_vec();
    for data in [column, random::<f32>(1, 20, 3), random(2, 50, 25)] {
        let covariance = outer(&data, &data);
        let limit = 200.0 * f64::from(f32::EPSILON) * data[0].len() as f64;
        let normal = centred_with::<T, f32>(&covariance, CovarianceOptions::new());
        assert_covariance(normal, &covariance, limit);
    }
}

/// Checks each entry of the samples' covariance, to within 1e-4 of its two standard deviations.
#[track_caller]
fn assert_kept_to_scale<T: Number, C: Number>(wanted: &Matrix<C>, options: CovarianceOptions<'_>) {
    let (factor, d) = (exact_factor(&centred_with::<T, C>(wanted, options).unwrap()), wanted.len());
    let (found, deviation) = (outer(&factor, &factor), |i: usize| wanted[i][i].wide().sqrt());
    for (i, j) in (0..d).flat_map(|i| (0..d).map(move |j| (i, j))) {
        let (found, wanted) = (found[i][j], wanted[i][j].wide());
        let close = (found - wanted).abs() <= 1e-4 * deviation(i) * deviation(j);
        assert!(close, "entry ({i}, {j}) of {d} x {d} is {found:e}, not {wanted:e}");
    }
}

/// The ranks are low, and the standard deviations span up to 14 orders of magnitude.
fn small_variances_of_a_singular_matrix_are_kept<T: Number>() {
    let options = CovarianceOptions::new;
    let column = [1e-9, 0.7, 80.0, 9e-3].map(|entry: f32| vec![entry]).to_vec();
    assert_kept_to_scale::<T, f32>(&outer(&column, &column), options());

    for (seed, d) in (0..).zip([2, 3, 4, 5, 8, 12, 17, 33].repeat(75)) {
        let (rank, span) = (1 + seed as usize % 5, (seed % 29) as f64 / 2.0);
        let (data, sizes) = (random::<f64>(seed, d, rank), random::<f64>(!seed, 1, d + 1).concat());
        let share = |i: usize| (100.0 * sizes[i]).rem_euclid(1.0);
        let scale = |i: usize| 10_f64.powf(5.0 * share(d) - 1.0 - span * share(i));
        let doubles = matrix(d, rank, |i, j| data[i][j] * scale(i));
        assert_kept_to_scale::<T, f64>(&outer(&doubles, &doubles), options());

        let singles = doubles.iter().map(|row| rounded::<f32>(row)).collect();
        let covariance = outer(&singles, &singles);
        assert_kept_to_scale::<T, f32>(&covariance, options());
        assert_kept_to_scale::<T, f32>(
            &covariance,
            options().tolerance(0.0).relative_tolerance(1e-4),
        );
        let promoted = transposed(&covariance);
        assert_kept_to_scale::<T, f64>(&promoted, options().relative_tolerance(1e-4));
        assert_kept_to_scale::<T, f64>(&promoted, options().repair_any(true));
    }
}

/// With so many observations nearly all of the prior is explained, and what is left is mostly
/// rounding. The first is how scikit-learn computes it, and the second how a textbook writes it.
fn posteriors_of_dense_data_serve_either_type<T: Number>() {
    for (observed, points) in [(10, 20), (20, 10), (20, 50), (40, 100)] {
        let (n, d, observed, points) = (observed, points, grid(observed), grid(points));
        let (prior, cross) =
            (kernel::<f64>(&points, &points, 0.2), kernel(&points, &observed, 0.2));
        let gram = kernel::<f64>(&observed, &observed, 0.2);
        let noisy = |noise: f64| matrix(n, n, |i, j| gram[i][j] + noise * f64::from(i == j));

        let lower = plain_cholesky(noisy(1e-10));
        let mut solved = cross.clone();
        for row in &mut solved {
            for i in 0..n {
                row[i] = (0..i).fold(row[i], |rest, k| rest - lower[i][k] * row[k]) / lower[i][i];
            }
        }
        let inverse = divided(&matrix(n, n, |i, j| f64::from(i == j)), &noisy(1e-5));
        let by_inverse = outer(&outer(&cross, &inverse), &cross);

        for (explained, limit) in [(outer(&solved, &solved), 1e-13), (by_inverse, 1e-9)] {
            let posterior = matrix(d, d, |i, j| prior[i][j] - explained[i][j]);
            let largest = (0..d).map(|i| posterior[i][i]).fold(0.0, f64::max);
            let normal = centred_with::<T, f64>(&posterior, CovarianceOptions::new());
            assert_covariance(normal, &posterior, limit + T::pick(1e-4, 0.0) * largest);
        }
    }
}

fn a_tolerance_admits_a_matrix_printed_to_six_places<T: Number>() {
    let printed = square::<f64>(&[1.0, 0.666667, 0.666667, 0.444444]);
    let with =
        |tolerance| centred_with::<T, f64>(&printed, CovarianceOptions::new().tolerance(tolerance));
    for tolerance in [1e-6, 1e-4, f64::INFINITY] {
        assert_covariance(with(tolerance), &printed, 2e-6);
    }
    assert_refused(with(0.0), "covariance is not positive semidefinite");
    assert_refused(
        with(1e-8),
        "covariance is not positive semidefinite: entry (0, 1) is impossible beside the others. \
         A valid matrix nearby adds 3.4e-7 to a variance, where 1.4e-8 is allowed; \
         correct the matrix, or raise the tolerance",
    );
    assert_refused(with(-1.0), "tolerance is -1.0, but must be at least 0");
    assert_refused(with(f64::NAN), "tolerance is NaN");
}

fn a_tolerance_replaces_what_a_single_matrix_is_allowed<T: Number>() {
    let options = CovarianceOptions::new;
    let correlation_of_4 = square(&[1.0, 0.0, 0.0, 0.0, 1e-6, 4e-6, 0.0, 4e-6, 1e-6]);
    let (over_1, skewed) =
        (square(&[1.0, 1.00001, 1.00001, 1.0]), square(&[1.0, 0.5, 0.50002, 1.0]));
    for covariance in [&correlation_of_4, &over_1, &skewed] {
        let with = |options| centred_with::<T, f32>(covariance, options);
        for tolerance in [0.0, 1e-8, 1e-6] {
            assert_refused(with(options().tolerance(tolerance)), "covariance is not");
        }
        // The share of a variance of 1, and the slack.
        assert_covariance(with(options().tolerance(2e-5)), covariance, 2e-5 + 2e-5);
    }

    let relative =
        |covariance, share| centred_with::<T, f32>(covariance, options().relative_tolerance(share));
    assert_covariance(relative(&over_1, 1e-4), &over_1, 1e-4);
    assert_refused(relative(&correlation_of_4, 1e-4), "covariance is not positive semidefinite");
    assert_refused(relative(&over_1, -1.0), "relative tolerance is -1.0, but must be at least 0");
}

fn any_matrix_can_be_repaired<T: Number>() {
    let repaired = |covariance: &Matrix<T>| {
        centred_with::<T, T>(covariance, CovarianceOptions::new().repair_any(true))
    };
    let cases: [(&[f64], &[f64]); 5] = [
        (&[-1.0], &[0.0]),
        (&[4.0, 0.0, 0.0, -1.0], &[4.0, 0.0, 0.0, 0.0]),
        (&[0.0, 1.0, 1.0, 0.0], &[0.5; 4]),
        (&[1.0, 0.25, 0.75, 1.0], &[1.0, 0.5, 0.5, 1.0]),
        (&[1.0, 3.0, 3.0, 1.0], &[2.0; 4]),
    ];
    for (given, nearest) in cases {
        assert_covariance(repaired(&square(given)), &square::<f64>(nearest), closely::<T>());
    }

    // A reflection has the eigenvalue -1 along its axis, and 1 across it.
    for d in DIMENSIONS {
        let reflection =
            |depth: f64| matrix(d, d, |i, j| T::nearest(f64::from(i == j) - depth / d as f64));
        assert_covariance(repaired(&reflection(2.0)), &reflection(1.0), closely::<T>());
    }

    let with_constant = square(&[1.0, 0.0, 3.0, 0.0, 0.0, 0.0, 3.0, 0.0, 1.0]);
    assert!(samples(&repaired(&with_constant).unwrap(), 20).iter().all(|x| x[1].wide() == 0.0));
    let extreme = square(&[T::LEAST, T::GREATEST, T::GREATEST, -T::GREATEST]);
    assert!(
        samples(&repaired(&extreme).unwrap(), 20).concat().iter().all(|x| x.wide().is_finite())
    );
}

fn a_factor_and_normals_of_your_own_give_the_same_samples<T: Number>() {
    for d in DIMENSIONS {
        let (triangle, mean) = (triangle::<T>(d), random::<T>(2, 1, d).concat());
        let normal = MultivariateNormal::from_factor(&mean, &triangle.concat()).unwrap();
        let covariance = outer(&triangle, &triangle).concat();
        assert_eq!(normal.clone(), MultivariateNormal::new(&mean, &covariance).unwrap());
        for count in [1, 3, 4, 7, 13, 100] {
            let mut rows = random::<T>(1, count, d).concat();
            normal.correlate(&mut rows);
            assert_eq!(rows, samples(&normal, count).concat());
        }

        let mut rows = random::<T>(1, 30, d).concat();
        rows[3 * d..4 * d].fill(T::nearest(f64::INFINITY));
        normal.correlate(&mut rows);
        assert!(rows.iter().enumerate().all(|(i, x)| x.wide().is_finite() == (i / d != 3)));
    }
}

fn wrong_factors_are_refused<T: Number>() {
    let from = |mean: &[f64], lower: &[f64]| {
        MultivariateNormal::<T>::from_factor(&rounded(mean), &rounded(lower))
    };
    assert_refused(from(&[], &[]), "mean is empty");
    assert_refused(from(&[f64::NAN], &[1.0]), "mean[0] is NaN");
    assert_refused(from(&[0.0; 2], &[1.0; 3]), "lower has 3 entries, but a mean of length 2 needs");
    assert_refused(from(&[0.0; 2], &[1.0, 0.0, f64::NAN, 1.0]), "lower[2] is NaN");
    let message = "lower[1] is 0.5, but must be 0, as it is above the diagonal";
    let hint = format!("{message}. The factor is upper triangular");
    assert_refused(from(&[0.0; 2], &[1.0, 0.5, 0.0, 1.0]), &hint);
    assert_eq!(from(&[0.0; 2], &[1.0, 0.5, 0.5, 1.0]).unwrap_err().to_string(), message);
}

/// The elimination of `docs/sequences.md`, for a definite matrix.
fn plain_cholesky(mut rest: Matrix<f64>) -> Matrix<f64> {
    let d = rest.len();
    let mut columns = Vec::new();
    for j in 0..d {
        let root = rest[j][j].sqrt();
        let column: Vec<_> = (0..d).map(|i| if i < j { 0.0 } else { rest[i][j] / root }).collect();
        for (row, factor) in rest.iter_mut().zip(&column).skip(j) {
            row.iter_mut().zip(&column).for_each(|(entry, other)| *entry -= factor * other);
        }
        columns.push(column);
    }
    transposed(&columns)
}

#[test]
fn blocking_keeps_the_bits_of_the_plain_elimination() {
    for d in DIMENSIONS.into_iter().chain([191, 192, 193, 200, 421]) {
        let data = random::<f64>(d as u64, d, d + 5);
        let covariance = outer(&data, &data);
        let found = exact_factor(&centred(&covariance).unwrap());
        assert!(found == plain_cholesky(covariance), "dimension {d}");
    }
}

/// Of the first samples, for a mean of 0.
fn digest<T: Number>(normal: Result<MultivariateNormal<T>, Error>) -> u64 {
    let mix =
        |sum: u64, x: &T| (sum.rotate_left(23) ^ x.wide().to_bits()).wrapping_mul(0x0100_0000_01b3);
    samples(&normal.unwrap(), 5).concat().iter().fold(0, mix)
}

/// Smooth kernels, which need pivoting, from arithmetic that is the same on every machine. With
/// `observed`, the first and last points are known, which leaves them variances of mere rounding.
fn smooth<T: Number>(d: usize, length: f64, observed: bool) -> Matrix<T> {
    let points = grid(d);
    let prior = |i: usize, j: usize| {
        let gap = (points[i] - points[j]) / length;
        T::nearest(3.0 / (1.0 + gap * gap))
    };
    let ends = [0, d - 1];
    let cross = matrix(d, 2, |i, j| prior(i, ends[j]));
    let explained = outer(&divided(&cross, &matrix(2, 2, |i, j| prior(ends[i], ends[j]))), &cross);
    matrix(d, d, |i, j| if observed { prior(i, j) - explained[i][j] } else { prior(i, j) })
}

/// Release 0.1.0 gave these.
#[test]
fn singular_matrices_keep_their_released_samples() {
    let cases = [(40, 1.0, false), (40, 0.7, true), (450, 0.035, false)];
    let doubles = cases.map(|(d, length, observed)| smooth::<f64>(d, length, observed));
    let singles = cases.map(|(d, length, observed)| smooth::<f32>(d, length, observed));
    assert_eq!(
        doubles.each_ref().map(|covariance| digest(centred(covariance))),
        [0x7057_be1b_567b_34b4, 0x7723_c264_03f7_8aa9, 0x1a31_878c_4999_0340]
    );
    assert_eq!(
        singles.each_ref().map(|covariance| digest(centred(covariance))),
        [0x7ba6_5706_34a7_cba2, 0x0f66_6221_646f_6897, 0x6480_f9a6_a24d_1f09]
    );

    // Its Python binding rounded the matrix to the type of the samples.
    for covariance in doubles {
        let narrowed = covariance.iter().map(|row| rounded::<f32>(row)).collect();
        assert!(centred_with(&covariance, CovarianceOptions::new()) == centred(&narrowed));
    }
}

#[test]
fn repaired_matrices_keep_their_samples() {
    let printed = square::<f64>(&[1.0, 0.666667, 0.666667, 0.444444]);
    let by_tolerance = centred_with::<f64, f64>(&printed, CovarianceOptions::new().tolerance(1e-6));
    let single = centred_with::<f64, f32>(&smooth(40, 0.7, true), CovarianceOptions::new());
    let any = CovarianceOptions::new().repair_any(true);
    let noise = centred_with::<f64, f64>(&random(1, 70, 70), any);
    assert_eq!(
        [by_tolerance, single, noise].map(digest),
        [0x3b53_f889_e8c9_e7e0, 0x68ec_97c0_85f5_46ee, 0x7a2f_d06b_dcbf_166d]
    );
}

#[test]
fn single_samples_take_a_double_matrix_only_in_their_range() {
    let with = |variance| centred_with::<f32, f64>(&square(&[variance]), CovarianceOptions::new());
    assert_eq!(exact_factor(&with(1e-60).unwrap()), [[f64::from(1e-30_f32)]]);
    assert_refused(
        with(1e60),
        "covariance[0] is 1e60, but must be finite in the type of the samples",
    );
}

fn wrong_sizes_and_entries_are_refused<T: Number>() {
    let new = |mean: &[f64], entries: &[f64]| {
        MultivariateNormal::<T>::new(&rounded(mean), &rounded(entries))
    };
    assert_refused(new(&[], &[]), "mean is empty");
    for len in [0, 2, 3, 5, 9] {
        let message = format!("covariance has {len} entries, but a mean of length 2 needs 2 x 2");
        assert_refused(new(&[0.0; 2], &vec![1.0; len]), &message);
    }
    for bad in [f64::NAN, f64::INFINITY] {
        assert_refused(
            new(&[0.0, bad], &[1.0; 4]),
            &format!("mean[1] is {bad}, but must be finite"),
        );
        assert_refused(new(&[0.0; 2], &[1.0, 0.0, bad, 1.0]), &format!("covariance[2] is {bad}"));
    }
}

#[test]
#[should_panic(expected = "a slice of length 7 does not hold whole rows of 2")]
fn a_ragged_last_row_panics() {
    let normal = centred(&square::<f64>(&[1.0, 0.0, 0.0, 1.0])).unwrap();
    Generator::new(1).fill_rows(&normal, &mut [0.0; 7]);
}

#[test]
#[should_panic(expected = "a slice of length 3 does not hold whole rows of 2")]
fn a_ragged_row_of_your_own_panics() {
    centred(&square::<f64>(&[1.0, 0.0, 0.0, 1.0])).unwrap().correlate(&mut [0.0; 3]);
}
