//! Functions of whole slices, in place: normals from the caller's own uniforms, and the elementary
//! functions that a simulation spends its time in once normals are cheap.
//!
//! These run on the fastest backend. Unlike the platform's own, they give the same bits everywhere.

use crate::error::Error;
use crate::math::{self, Log};
use crate::sequence::Float;
use crate::simd::{Backend, InstructionSet, Lazy, Mask, Real, Vector, dispatch, power_of_two};

/// The Box-Muller transform. With r = sqrt(-2 ln u1), each `u1` becomes r cos(2π u2) and each `u2`
/// becomes r sin(2π u2).
///
/// A `u1` of 0 is read as 1, so uniforms on [0, 1) and on (0, 1] are both right.
///
/// ```
/// let (mut u1, mut u2) = ([(-2.0_f64).exp(), 0.0], [0.25, 0.5]);
/// gaussfill::transform::box_muller(&mut u1, &mut u2)?;
/// assert_eq!(u1, [0.0, 0.0]);
/// assert!((u2[0] - 2.0).abs() < 1e-15);
/// # Ok::<(), gaussfill::Error>(())
/// ```
///
/// # Errors
///
/// If the lengths differ, or a uniform is outside [0, 1]. The slices are then left as they were.
#[inline(never)]
pub fn box_muller<T: Float>(u1: &mut [T], u2: &mut [T]) -> Result<(), Error> {
    box_muller_on(Backend::detect(), u1, u2)
}

/// Replaces each uniform by the standard normal's quantile of it.
///
/// One uniform gives one normal, so this is the transform for Sobol points and other quasi-Monte
/// Carlo input. Such points are often rounded to 0 or 1, so a 1 is read as half a float's step below 1,
/// and a 0 as that far above 0. They give ±5.42 in `f32` and ±8.29 in `f64`.
///
/// ```
/// let mut u = [0.5_f64, 0.975];
/// gaussfill::transform::inverse_cdf(&mut u)?;
/// assert_eq!(u[0], 0.0);
/// assert!((u[1] - 1.959964).abs() < 1e-6);
/// # Ok::<(), gaussfill::Error>(())
/// ```
///
/// # Errors
///
/// If a uniform is outside [0, 1]. The slice is then left as it was.
#[inline(never)]
pub fn inverse_cdf<T: Float>(u: &mut [T]) -> Result<(), Error> {
    inverse_cdf_on(Backend::detect(), u)
}

/// Replaces each x by e^x, to within 0.95 ULP. It overflows to infinity, underflows gradually to 0,
/// and leaves NaN as it is.
///
/// ```
/// let mut x = [0.0_f64, 1.0, f64::NEG_INFINITY];
/// gaussfill::transform::exp(&mut x);
/// assert_eq!(x, [1.0, std::f64::consts::E, 0.0]);
/// ```
#[inline(never)]
pub fn exp<T: Float>(x: &mut [T]) {
    apply_on::<T, Exp>(Backend::detect(), x);
}

/// Replaces each x by its natural logarithm, to within 1 ULP. That of 0 is minus infinity, that of
/// infinity is infinity, and that of NaN or a negative number is NaN.
///
/// ```
/// let mut x = [1.0_f64, 2.0, 0.0];
/// gaussfill::transform::ln(&mut x);
/// assert_eq!(x, [0.0, std::f64::consts::LN_2, f64::NEG_INFINITY]);
/// ```
#[inline(never)]
pub fn ln<T: Float>(x: &mut [T]) {
    apply_on::<T, Ln>(Backend::detect(), x);
}

/// Replaces each x by the probability that a standard normal is below it, to within 7 ULP however far
/// out in the lower tail. The infinities give 0 and 1, and NaN stays as it is.
///
/// ```
/// let mut x = [f64::NEG_INFINITY, 0.0, 1.959964];
/// gaussfill::transform::normal_cdf(&mut x);
/// assert_eq!(x[..2], [0.0, 0.5]);
/// assert!((x[2] - 0.975).abs() < 1e-7);
/// ```
#[inline(never)]
pub fn normal_cdf<T: Float>(x: &mut [T]) {
    apply_on::<T, NormalCdf>(Backend::detect(), x);
}

pub(crate) fn box_muller_on<T: Float>(
    backend: Backend,
    u1: &mut [T],
    u2: &mut [T],
) -> Result<(), Error> {
    if u1.len() != u2.len() {
        return Err(Error::UnequalLengths { u1: u1.len(), u2: u2.len() });
    }
    dispatch!(backend, |isa| {
        let first = check_uniforms("u1", u1);
        let before = if let Err(Error::Element { index, .. }) = first { index } else { u1.len() };
        check_uniforms("u2", &u2[..before]).and(first)?;
        apply_box_muller(isa, u1, u2);
        Ok(())
    })
}

pub(crate) fn inverse_cdf_on<T: Float>(backend: Backend, u: &mut [T]) -> Result<(), Error> {
    dispatch!(backend, |isa| check_uniforms("u", u).map(
        #[inline(always)]
        |()| apply::<_, T, InverseCdf>(isa, u)
    ))
}

#[inline(never)]
pub(crate) fn apply_on<T: Float, F: Function>(backend: Backend, values: &mut [T]) {
    dispatch!(backend, |isa| apply::<_, T, F>(isa, values));
}

#[inline(always)]
fn check_uniforms<T: Float>(name: &'static str, values: &[T]) -> Result<(), Error> {
    Error::unless_all(name, values, "from 0 to 1", |u| (0.0..=1.0).contains(&u))
}

/// Wide vectors take most of a slice, and single registers the rest.
#[inline(always)]
fn apply<I: InstructionSet, T: Real, F: Function>(isa: I, values: &mut [T]) {
    let (whole, rest) = values.split_at_mut(values.len() - values.len() % <I::Wide<T>>::LEN);
    F::of_whole_vectors::<I::Wide<T>>(isa, whole);
    for part in rest.chunks_mut(<I::Register<T>>::LEN) {
        F::of(<I::Register<T>>::load_part(isa, part, 0)).store_part(part, 0);
    }
}

#[inline(always)]
fn apply_box_muller<I: InstructionSet, T: Real>(isa: I, u1: &mut [T], u2: &mut [T]) {
    let (len, width) = (<I::Wide<T>>::LEN, <I::Register<T>>::LEN);
    let (mut first, mut second) = (u1.chunks_exact_mut(len), u2.chunks_exact_mut(len));
    for (u1, u2) in (&mut first).zip(&mut second) {
        let [x, y] = normal_pair(<I::Wide<T>>::load(isa, u1, 0), Vector::load(isa, u2, 0));
        x.store(u1, 0);
        y.store(u2, 0);
    }
    for (u1, u2) in
        first.into_remainder().chunks_mut(width).zip(second.into_remainder().chunks_mut(width))
    {
        let [x, y] =
            normal_pair(<I::Register<T>>::load_part(isa, u1, 0), Vector::load_part(isa, u2, 0));
        x.store_part(u1, 0);
        y.store_part(u2, 0);
    }
}

#[inline(always)]
fn normal_pair<V: Vector>(u1: V, u2: V) -> [V; 2] {
    let radius =
        Log::of(u1.gt(0.0).select(u1, 1.0) * power_of_two(64), 64).scaled_neg_log2().sqrt();

    // The nearest whole number of quarter turns, whose last two bits pick the quadrant.
    let quadrant = u2.exact_mul_add(4.0, V::ROUNDER);
    let (sin, cos) =
        math::scaled_sin_cos(u2.exact_mul_add(4.0, u2.constant(V::ROUNDER) - quadrant));
    let odd = (quadrant << (V::Real::BITS - 1)).sign_bit();
    let radius = radius ^ ((quadrant >> 1) << (V::Real::BITS - 1));
    [radius * odd.select(-sin, cos), radius * odd.select(cos, sin)]
}

/// One of `math`'s functions, extended to all that its public form takes.
pub(crate) trait Function {
    fn of<V: Vector>(x: V) -> V;

    #[inline(always)]
    fn of_whole_vectors<V: Vector>(isa: V::Isa, values: &mut [V::Real]) {
        for part in values.chunks_exact_mut(V::LEN) {
            Self::of(V::load(isa, part, 0)).store(part, 0);
        }
    }
}

struct InverseCdf;

impl Function for InverseCdf {
    #[inline(always)]
    fn of<V: Vector>(u: V) -> V {
        math::normal_quantile(Self::signed_uniform(u))
    }

    /// Two short loops overlap better than one long one.
    #[inline(always)]
    fn of_whole_vectors<V: Vector>(isa: V::Isa, values: &mut [V::Real]) {
        let mut scratch = Lazy::new();
        for run in values.chunks_mut(256) {
            let logs = scratch.get_or_clear(|| [V::Real::default(); 256]);
            for (part, log) in run.chunks_exact_mut(V::LEN).zip(logs.chunks_exact_mut(V::LEN)) {
                let u = Self::signed_uniform(V::load(isa, part, 0));
                u.store(part, 0);
                math::quantile_log(u).store(log, 0);
            }
            for (part, log) in run.chunks_exact_mut(V::LEN).zip(logs.chunks_exact(V::LEN)) {
                math::quantile_of_log(V::load(isa, part, 0), V::load(isa, log, 0)).store(part, 0);
            }
        }
    }
}

impl InverseCdf {
    /// 0 and 1 stand for half a step inside 1, and its mirror image.
    #[inline(always)]
    fn signed_uniform<V: Vector>(u: V) -> V {
        let (lower, half_step) = (u.lt(0.5), power_of_two(-2 - V::Real::FRACTION_BITS as i32));
        let signed = lower.select(u, u - 1.0);
        signed.eq(0.0).select(lower.select(half_step, -half_step), signed)
    }
}

pub(crate) struct Exp;

impl Function for Exp {
    #[inline(always)]
    fn of<V: Vector>(x: V) -> V {
        x.eq(x).select(math::exp(x), x)
    }
}

pub(crate) struct Ln;

impl Function for Ln {
    #[inline(always)]
    fn of<V: Vector>(x: V) -> V {
        let least_normal = x.constant_bits(V::FRACTION + 1);
        if (x.ge(least_normal) & x.lt(f64::INFINITY)).all() {
            return math::ln(x, x.constant(0.0));
        }
        let (ordinary, subnormal) = (x.gt(0.0) & x.lt(f64::INFINITY), x.lt(least_normal));
        let normal = ordinary.select(x, 1.0) * subnormal.select(power_of_two(64), 1.0);
        let special = x.eq(0.0).select(f64::NEG_INFINITY, x.lt(0.0).select(f64::NAN, x));
        ordinary.select(math::ln(normal, subnormal.select(64.0, 0.0)), special)
    }
}

pub(crate) struct NormalCdf;

impl Function for NormalCdf {
    #[inline(always)]
    fn of<V: Vector>(x: V) -> V {
        // No probability that a float can hold lies beyond 40.
        let z = x.abs().lt(40.0).select(x.abs(), 40.0);
        // This makes up for the rounding of z² in the tail's exponent.
        let (tail, rounding) = (math::normal_tail(z), z.mul_add(z, -(z * z)));
        let tail = tail.mul_add(rounding * -0.5, tail).min(0.5);
        x.lt(0.0).select(tail, x.gt(0.0).select(x.constant(1.0) - tail, x + 0.5))
    }
}
