//! Each distribution beside its law. Parameters are exact in both types.

use gaussfill::{
    Cauchy, Error, Exponential, Gumbel, Laplace, LogNormal, Method, Normal, Rayleigh, Sampler,
    TruncatedNormal, Uniform, Weibull,
};
use statrs::distribution::{self as exact, ContinuousCDF};

use super::{FILL, append, seeded_by};
use crate::Number;
use crate::battery::Subject;
use crate::battery::law::Law;

pub fn of_normals<T: Number>(method: Method) -> [Subject; 3] {
    let (t, name) = (T::nearest, |name| format!("{method:?} {name}"));
    // The floats are twice as close below 1 as above.
    let (narrow, standard) = (2.0 * T::EPSILON, exact::Normal::standard());
    [
        subject(
            &name("Normal(-3, 0.75)"),
            method,
            Normal::new(t(-3.0), t(0.75)),
            Law::of::<T>(exact::Normal::new(-3.0, 0.75).unwrap()),
        ),
        subject(
            &name("Normal on a few floats"),
            method,
            Normal::new(t(1.0), t(narrow)),
            Law::new::<T>(1.0, move |offset| standard.cdf(offset / narrow)),
        ),
        subject(
            &name("LogNormal(0.5, 1.25)"),
            method,
            LogNormal::new(t(0.5), t(1.25)),
            Law::of::<T>(exact::LogNormal::new(0.5, 1.25).unwrap()),
        ),
    ]
}

/// These do not depend on the method.
pub fn of_words<T: Number>() -> Vec<Subject> {
    let (t, method) = (T::nearest, Method::default());
    let mut subjects = vec![
        subject(
            "Uniform(-1, 2.5)",
            method,
            Uniform::new(t(-1.0), t(2.5)),
            Law::of::<T>(exact::Uniform::new(-1.0, 2.5).unwrap()),
        ),
        // What would round to the excluded upper bound goes to the float below it.
        subject(
            "Uniform on a few floats",
            method,
            Uniform::new(t(1.0), t(1.0 + 5.0 * T::EPSILON)),
            Law::new::<T>(1.0, |offset| match offset / T::EPSILON {
                4.0.. => 1.0,
                gaps => gaps.max(0.0) / 5.0,
            }),
        ),
        subject(
            "Exponential(3)",
            method,
            Exponential::new(t(3.0)),
            Law::of::<T>(exact::Exp::new(3.0).unwrap()),
        ),
        subject(
            "Rayleigh(1.5)",
            method,
            Rayleigh::new(t(1.5)),
            Law::new::<T>(0.0, |x| -(-(x.max(0.0) / 1.5).powi(2) / 2.0).exp_m1()),
        ),
        subject(
            "Cauchy(2, 0.5)",
            method,
            Cauchy::new(t(2.0), t(0.5)),
            Law::of::<T>(exact::Cauchy::new(2.0, 0.5).unwrap()),
        ),
    ];
    subjects.extend([0.5, 3.5].map(|shape| {
        let law = Law::of::<T>(exact::Weibull::new(shape, 10.0).unwrap());
        subject(&format!("Weibull(10, {shape})"), method, Weibull::new(t(10.0), t(shape)), law)
    }));
    subjects
}

/// With `planted`, the scale is 1% too large.
pub fn of_logarithms<T: Number>(planted: bool) -> [Subject; 2] {
    let [location, scale] = [-1.0, if planted { 2.525 } else { 2.5 }].map(T::nearest);
    [
        subject(
            "Laplace(-1, 2.5)",
            Method::default(),
            Laplace::new(location, scale),
            Law::of::<T>(exact::Laplace::new(-1.0, 2.5).unwrap()),
        ),
        subject(
            "Gumbel(-1, 2.5)",
            Method::default(),
            Gumbel::new(location, scale),
            Law::new::<T>(-1.0, |offset| (-(-offset / 2.5).exp()).exp()),
        ),
    ]
}

/// The sampler changes its way at 8 deviations from the mean, and at a width of 1/64.
pub fn truncated<T: Number>() -> impl Iterator<Item = Subject> {
    const END: f64 = f64::INFINITY;
    [
        ("about the mean", [1.0, 2.0, -1.0, 6.0]),
        ("on the whole line", [0.0, 1.0, -END, END]),
        ("on the upper half", [0.0, 1.0, 0.0, END]),
        ("below -2", [0.0, 1.0, -END, -2.0]),
        ("above 7.875", [0.0, 1.0, 7.875, END]),
        ("above 8", [0.0, 1.0, 8.0, END]),
        ("from 8 to 8.25", [0.0, 1.0, 8.0, 8.25]),
        ("from -41 to -40", [0.0, 1.0, -41.0, -40.0]),
        ("above 1000", [0.0, 1.0, 1000.0, END]),
        ("10^9 deviations out", [-1e9, 1.0, 0.0, END]),
        ("1/63 wide", [0.0, 63.0, 441.0, 442.0]),
        ("1/64 wide", [0.0, 64.0, 192.0, 193.0]),
        ("narrow, across the mean", [0.0, 1024.0, -1.0, 2.0]),
        ("vanishingly narrow", [0.0, 1.0, 0.0, T::LEAST_NORMAL / T::EPSILON.powi(2)]),
        ("on a few floats", [0.0, 1.0, 1.0, 1.0 + 4.0 * T::EPSILON]),
        ("on a few floats, steeply", [1.0 - 32.0 * T::EPSILON, 4.0 * T::EPSILON, 1.0, 2.0]),
    ]
    .into_iter()
    .map(|(interval, [mean, std_dev, low, high])| {
        subject(
            &format!("TruncatedNormal {interval}"),
            Method::default(),
            TruncatedNormal::new(
                T::nearest(mean),
                T::nearest(std_dev),
                T::nearest(low),
                T::nearest(high),
            ),
            Law::truncated_normal::<T>(mean, std_dev, low, high),
        )
    })
}

fn subject<T: Number>(
    name: &str,
    method: Method,
    sampler: Result<impl Sampler<T> + 'static, Error>,
    law: Law,
) -> Subject {
    let name = format!("{} {name}", T::TYPE);
    let (mut rng, sampler) = (seeded_by(&name).with_method(method), sampler.unwrap());
    Subject::samples(&name, law, move |out| {
        append(out, FILL, |values| rng.fill_from(&sampler, values));
    })
}
