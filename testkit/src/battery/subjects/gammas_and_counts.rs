//! The gamma's kin and the counts, on both sides of each point where a sampler changes its way, and at
//! the ends of their ranges.

use super::{FILL, seeded_by};
use crate::battery::law::Law;
use crate::battery::{Subject, exact};
use crate::{Family, Number, Type, Verb};

/// A raised shape starts under 1, and so under 2 degrees of freedom. The noncentral chi-squared changes at 1
/// and at 3.
pub fn gammas<T: Number>() -> Vec<Subject> {
    let (t, mut subjects) = (T::TYPE, Vec::new());
    let (least, greatest) = (T::LEAST_NORMAL, t.round(T::pick(1e37, 1e300)));
    let positive = |law: Law| law.clamped(least, f64::INFINITY);
    let mut add = |name, parameters: &[f64], law| subjects.push(subject(name, t, parameters, law));

    for shape in [0.001, 0.3, t.below(1.0), 1.0, 2.5, 100.0, 1e12].map(|x| t.round(x)) {
        add(
            "gamma",
            &[shape, 4.0],
            positive(Law::new::<T>(0.0, move |x| exact::gamma(shape, x / 4.0))),
        );
    }
    for df in [0.5, t.below(2.0), 2.0, 7.0] {
        let law = Law::new::<T>(0.0, move |x| exact::gamma(df / 2.0, x / 2.0));
        add("chi_squared", &[df], positive(law));
    }
    // A sample of several roundings is right to a few ULP, which shows if its law covers few floats.
    let (far, narrow) = T::pick((400.0, 100.0), (1e12, 1e9));
    let pairs = [(0.002, 0.5), (0.5, 0.0), (0.25, far), (1.0, 3.0), (t.above(1.0), 3.0)];
    for (df, shift) in pairs.into_iter().chain([(t.below(3.0), 1.0), (3.0, 0.0), (6.0, far)]) {
        let df = t.round(df);
        let law = Law::new::<T>(0.0, move |x| exact::noncentral_chi_squared(df, shift, x));
        add("noncentral_chi_squared", &[df, shift], positive(law));
    }
    // Small ones put many samples on each side of where the radius changes its formula.
    for df in [0.002, 0.05, 0.5, 1.0, 4.0, 1000.0, 1e18].map(|x| t.round(x)) {
        let law = Law::new::<T>(0.0, move |x| exact::student_t(df, x));
        add("student_t", &[df], law.clamped(-greatest, greatest));
    }
    let pairs = [(0.001, 0.002), (0.5, 0.5), (t.below(1.0), 1.0), (1.0, t.below(1.0)), (1.0, 1.0)];
    for (a, b) in
        pairs.into_iter().chain([(2.0, 5.0), (40.0, 0.25), (0.25, 1e12), (narrow, 3.0 * narrow)])
    {
        let (a, b) = (t.round(a), t.round(b));
        let law = Law::new::<T>(0.0, move |x| exact::beta(a, b, x));
        add("beta", &[a, b], law.clamped(least, T::pick(t.below(1.0), 1.0 - 1e-12)));
    }

    // These are normals whose angles are counter bits, so they get the checks of independence too.
    subjects.push(Subject {
        pair_distance: Some(1),
        ..subject("student_t", t, &[f64::INFINITY], Law::standard_normal())
    });
    subjects
}

/// Inversion serves means under 32, and a binomial counts the failures if `p` is over 1/2.
pub fn counts() -> impl Iterator<Item = Subject> {
    let means =
        [0.0, 0.01, 1.0, 10.0, 32.0_f64.next_down(), 32.0, 47.3, 1000.5, 1e6, 1e10, 1e15, 4e15];
    let poisson =
        |mean| subject("poisson", Type::U64, &[mean], Law::of_counts(exact::count(mean, 0.0)));
    let pairs = [
        [0.0, 0.5],
        [20.0, 0.0],
        [20.0, 1.0],
        [1.0, 0.25],
        [20.0, 0.3],
        [63.0, 0.5],
        [64.0, 0.5],
        [65.0, 0.5_f64.next_up()],
        [1000.0, 0.0319],
        [1000.0, 0.032],
        [1000.0, 0.9],
        [1000.0, 0.99],
        [1e6, 0.4],
        [4e15, 1e-15],
        [4e15, 1e-13],
        [4e15, 0.3],
    ];
    let binomial = |[trials, p]: [f64; 2]| {
        subject("binomial", Type::U64, &[trials, p], Law::of_counts(exact::count(trials * p, p)))
    };
    means.map(poisson).into_iter().chain(pairs.map(binomial))
}

/// With `planted`, a geometric's `p` is 1% too small, and a negative binomial's variance 6% too large.
pub fn failures(planted: bool) -> impl Iterator<Item = Subject> {
    let geometric = move |p: f64| {
        let law = Law::of_counts(move |x| -((x + 0.5).max(0.0) * (-p).ln_1p()).exp_m1());
        subject("geometric", Type::U64, &[if planted { p * 0.99 } else { p }], law)
    };
    let negative_binomial = move |[successes, p]: [f64; 2]| {
        let mean = successes * (1.0 - p) / p;
        let given = if planted { [mean * p / (1.06 - p), p / 1.06] } else { [successes, p] };
        subject(
            "negative_binomial",
            Type::U64,
            &given,
            Law::of_counts(exact::count(mean, 1.0 - 1.0 / p)),
        )
    };
    let pairs = [[0.05, 0.5], [0.4, 0.01], [10.0, 0.25], [1000.0, 0.1], [1e15, 0.5]];
    [0.999, 0.2, 0.001, 2.1e-14].map(geometric).into_iter().chain(pairs.map(negative_binomial))
}

fn subject(name: &str, sample_type: Type, parameters: &[f64], law: Law) -> Subject {
    let family = Family::find(name, sample_type).unwrap();
    let name = format!("{family} {parameters:?}");
    let (mut rng, sampler) = (seeded_by(&name), (family.new)(parameters).unwrap());
    Subject::samples(&name, law, move |out| {
        out.extend(family.take(&*sampler, &mut rng, Verb::Fill, FILL).numbers());
    })
}
