//! The transforms of the caller's own numbers: their ends, their errors and their lengths.

use std::f64::consts::TAU;

use gaussfill::transform::{box_muller, exp, inverse_cdf, ln, normal_cdf};
use statrs::distribution::{ContinuousCDF, Normal};
use testkit::{Number, assert_refused, bits, in_both_types, rounded};

in_both_types!(
    a_radius_uniform_of_0_is_read_as_1,
    whole_quarter_turns_land_on_the_axes,
    subnormal_radius_uniforms_keep_their_depth,
    inverse_cdf_is_odd_about_one_half,
    inverse_cdf_reaches_both_ends,
    box_muller_takes_every_length,
    inverse_cdf_takes_every_length,
    box_muller_names_the_first_bad_index,
    inverse_cdf_names_the_first_bad_index,
    inverse_cdf_reads_the_ends_as_half_a_step_inside,
    unequal_lengths_are_refused,
    elementary_functions_ignore_neighbours,
);

/// Past two of the widest vectors.
const LONGEST: usize = 300;

/// Uniforms that are spread well over (0, 1): the multiples of an irrational, modulo 1.
fn uniforms<T: Number>(len: usize, square: f64) -> Vec<T> {
    (1..=len).map(|i| T::nearest((i as f64 * square.sqrt()).fract())).collect()
}

fn pair<T: Number>(u1: f64, u2: f64) -> [f64; 2] {
    let (mut u1, mut u2) = ([T::nearest(u1)], [T::nearest(u2)]);
    box_muller(&mut u1, &mut u2).unwrap();
    [u1[0].wide(), u2[0].wide()]
}

fn quantile<T: Number>(u: f64) -> f64 {
    let mut u = [T::nearest(u)];
    inverse_cdf(&mut u).unwrap();
    u[0].wide()
}

/// Loose enough for references in plain `f64`. The unit tests hold the true bounds.
#[track_caller]
fn assert_close<T: Number>(found: f64, expected: f64) {
    let tolerance = T::pick(1e-6, 1e-13) * expected.abs().max(1.0);
    assert!((found - expected).abs() <= tolerance, "{found} is not {expected}");
}

fn a_radius_uniform_of_0_is_read_as_1<T: Number>() {
    for u1 in [0.0, -0.0, 1.0] {
        for u2 in [0.0, 0.3, 1.0] {
            assert_eq!(pair::<T>(u1, u2), [0.0, 0.0]);
        }
    }
    assert_close::<T>(pair::<T>(1.0 - T::EPSILON / 2.0, 0.0)[0] / T::EPSILON.sqrt(), 1.0);
}

fn whole_quarter_turns_land_on_the_axes<T: Number>() {
    let r = pair::<T>(0.5, 0.0)[0];
    assert_close::<T>(r, 4.0_f64.ln().sqrt());
    let found = [-0.0, 0.25, 0.5, 0.75, 1.0].map(|u2| pair::<T>(0.5, u2));
    assert_eq!(found, [[r, 0.0], [0.0, r], [-r, 0.0], [0.0, -r], [r, 0.0]]);
}

fn subnormal_radius_uniforms_keep_their_depth<T: Number>() {
    for u1 in [T::LEAST, 3.0 * T::LEAST, T::LEAST_NORMAL - T::LEAST, T::LEAST_NORMAL] {
        assert_close::<T>(pair::<T>(u1, T::LEAST)[0], (-2.0 * u1.ln()).sqrt());
    }
}

fn inverse_cdf_is_odd_about_one_half<T: Number>() {
    assert_eq!(quantile::<T>(0.5).to_bits(), 0);
    for u in [T::EPSILON / 2.0, 1.0 / 65536.0, 0.125, 0.5 - T::EPSILON / 2.0] {
        assert!(quantile::<T>(u) < 0.0);
        assert_eq!(quantile::<T>(u), -quantile::<T>(1.0 - u));
    }
}

fn inverse_cdf_reaches_both_ends<T: Number>() {
    for u in [4.0 * T::LEAST, T::LEAST_NORMAL / 4.0, T::LEAST_NORMAL, 1.0 - T::EPSILON / 2.0] {
        assert_close::<T>(quantile::<T>(u), Normal::standard().inverse_cdf(u));
    }
    let least = [1.0, 2.0, 3.0].map(|count| quantile::<T>(count * T::LEAST));
    assert!(least[0].is_finite() && least.is_sorted_by(|a, b| a < b));
}

fn box_muller_takes_every_length<T: Number>() {
    let (u1, u2) = (uniforms::<T>(LONGEST, 2.0), uniforms::<T>(LONGEST, 3.0));
    let (mut all_x, mut all_y) = (u1.clone(), u2.clone());
    box_muller(&mut all_x, &mut all_y).unwrap();
    for i in 0..LONGEST {
        let (radius, angle) = ((-2.0 * u1[i].wide().ln()).sqrt(), TAU * u2[i].wide());
        assert_close::<T>(all_x[i].wide(), radius * angle.cos());
        assert_close::<T>(all_y[i].wide(), radius * angle.sin());

        let (mut x, mut y) = (u1.clone(), u2.clone());
        box_muller(&mut x[i..], &mut y[i..]).unwrap();
        assert!(x[i..] == all_x[i..] && y[i..] == all_y[i..], "from {i}");
    }
    assert_eq!(box_muller::<T>(&mut [], &mut []), Ok(()));
}

fn inverse_cdf_takes_every_length<T: Number>() {
    let u = uniforms::<T>(LONGEST, 2.0);
    let mut all = u.clone();
    inverse_cdf(&mut all).unwrap();
    for len in 0..LONGEST {
        assert_close::<T>(all[len].wide(), Normal::standard().inverse_cdf(u[len].wide()));

        let mut z = u.clone();
        inverse_cdf(&mut z[..len]).unwrap();
        assert_eq!(z, [&all[..len], &u[len..]].concat());
    }
}

/// Each value outside [0, 1], and each of `more`, at indices about the ends of vectors.
fn mistakes<T: Number>() -> impl Iterator<Item = (usize, T)> {
    let outside = [f64::NAN, f64::INFINITY, f64::NEG_INFINITY, -T::LEAST, 1.0 + T::EPSILON];
    let values = rounded::<T>(&outside);
    values.into_iter().flat_map(|value| [0, 1, 127, 128, LONGEST - 2].map(|index| (index, value)))
}

fn box_muller_names_the_first_bad_index<T: Number>() {
    for (index, value) in mistakes::<T>() {
        for (first, name) in ["u1", "u2"].into_iter().enumerate() {
            let mut slices = [2.0, 3.0].map(|square| uniforms::<T>(LONGEST, square));
            slices[first][index] = value;
            slices.iter_mut().for_each(|slice| slice[index + 1] = T::nearest(2.0));
            let [mut u1, mut u2] = slices.clone();
            let message = format!("{name}[{index}] is {value:?}, but must be from 0 to 1");
            assert_refused(box_muller(&mut u1, &mut u2), &message);
            assert_eq!(bits(&[u1, u2].concat()), bits(&slices.concat()));
        }
    }
}

fn inverse_cdf_names_the_first_bad_index<T: Number>() {
    for (index, value) in mistakes::<T>() {
        let mut u = uniforms::<T>(LONGEST, 2.0);
        (u[index], u[LONGEST - 1]) = (value, T::nearest(2.0));
        let before = bits(&u);
        let message = format!("u[{index}] is {value:?}, but must be from 0 to 1");
        assert_refused(inverse_cdf(&mut u), &message);
        assert_eq!(bits(&u), before);
    }
}

fn inverse_cdf_reads_the_ends_as_half_a_step_inside<T: Number>() {
    let mut u = [0.0, -0.0, 1.0, T::EPSILON / 4.0].map(T::nearest);
    inverse_cdf(&mut u).unwrap();
    assert_eq!(u, [u[3], u[3], -u[3], u[3]]);
    assert!((u[2].wide() - T::pick(5.42, 8.29)).abs() < 0.01);
}

fn unequal_lengths_are_refused<T: Number>() {
    for (first, second, index) in [(3, 5, 3), (200, 199, 199), (0, 1, 0)] {
        let (mut u1, mut u2) = (uniforms::<T>(first, 2.0), uniforms::<T>(second, 3.0));
        let message = format!("u1 has {first} elements and u2 has {second}, so index {index} ");
        assert_refused(box_muller(&mut u1, &mut u2), &message);
        assert_eq!((u1, u2), (uniforms(first, 2.0), uniforms(second, 3.0)));
    }
}

/// A special value sends its whole vector another way, which must not change its neighbours.
fn elementary_functions_ignore_neighbours<T: Number>() {
    let specials = rounded::<T>(&[0.0, T::LEAST, f64::INFINITY, f64::NAN, -T::GREATEST]);
    for function in [exp, ln, normal_cdf] {
        for (len, &special) in (1..LONGEST).zip(specials.iter().cycle()) {
            let mut together = uniforms::<T>(len, 2.0);
            together[len * 5 / 7] = special;
            let mut alone = together.clone();
            function(&mut together);
            alone.chunks_mut(1).for_each(function);
            assert_eq!(bits(&together), bits(&alone));
        }
    }
}
