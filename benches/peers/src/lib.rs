//! `rand_distr` at its best, and the samplers that it lacks.

use std::convert::Infallible;
use std::marker::PhantomData;

use rand::distr::StandardUniform;
use rand::{Rng, SeedableRng, TryRng};
use rand_distr::num_traits::{Float, FloatConst};
use rand_distr::{Distribution, Exp1, Gamma, Open01, Poisson, StandardNormal};
use rand_xoshiro::Xoshiro256PlusPlus;

/// Xoshiro256++, as a type of its own for each `Use`.
///
/// Ziggurat takes up to twice as long where it is not inlined, and the compiler is far more willing to
/// inline a function that has one caller. Each type of generator gets its own copy of a sampler.
pub struct Xoshiro<Use = ()>(Xoshiro256PlusPlus, PhantomData<Use>);

impl<Use> Xoshiro<Use> {
    #[inline(always)]
    pub fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed), PhantomData)
    }

    /// Sets each element of `out` to the `sample` for its index. Scalar code is at its best in a
    /// function of its own, with the generator in a local variable.
    #[inline(never)]
    pub fn fill_with<T>(&mut self, out: &mut [T], mut sample: impl FnMut(&mut Self, usize) -> T) {
        let mut local = Self(self.0.clone(), PhantomData);
        for (i, x) in out.iter_mut().enumerate() {
            *x = sample(&mut local, i);
        }
        *self = local;
    }
}

impl<Use> TryRng for Xoshiro<Use> {
    type Error = Infallible;

    #[inline(always)]
    fn try_next_u32(&mut self) -> Result<u32, Infallible> {
        self.0.try_next_u32()
    }

    #[inline(always)]
    fn try_next_u64(&mut self) -> Result<u64, Infallible> {
        self.0.try_next_u64()
    }

    #[inline(always)]
    fn try_fill_bytes(&mut self, bytes: &mut [u8]) -> Result<(), Infallible> {
        self.0.try_fill_bytes(bytes)
    }
}

/// A standard normal above `low`, by rejection from Ziggurat's normals, or else from its exponentials
/// (Robert 1995).
#[inline(always)]
pub fn normal_above(rng: &mut impl Rng, low: f64) -> f64 {
    // From here on the exponentials are quicker.
    const TAIL: f64 = 0.6;
    if low < TAIL {
        // Above a positive bound, a normal's size is accepted twice as often as the normal.
        let kept_bits = if low > 0.0 { u64::MAX >> 1 } else { u64::MAX };
        loop {
            let z: f64 = StandardNormal.sample(rng);
            let z = f64::from_bits(z.to_bits() & kept_bits);
            if z > low {
                return z;
            }
        }
    }
    let rate = 0.5 * (low + (low * low + 4.0).sqrt());
    loop {
        let (excess, test): (f64, f64) = (Exp1.sample(rng), Exp1.sample(rng));
        let z = low + excess / rate;
        if 2.0 * test > (z - rate) * (z - rate) {
            return z;
        }
    }
}

/// The noncentral chi-squared distribution.
#[derive(Clone, Copy)]
pub enum Noncentral<T: Float + FloatConst>
where
    StandardUniform: Distribution<T>,
    StandardNormal: Distribution<T>,
    Exp1: Distribution<T>,
    Open01: Distribution<T>,
{
    /// Above one degree of freedom: a shifted normal's square, and a chi-squared for the rest.
    Sum { shift: T, rest: Gamma<T> },
    /// Otherwise: a gamma whose shape grows by a Poisson count.
    Mixture { shape: T, count: Poisson<T> },
}

impl<T: Float + FloatConst> Noncentral<T>
where
    StandardUniform: Distribution<T>,
    StandardNormal: Distribution<T>,
    Exp1: Distribution<T>,
    Open01: Distribution<T>,
{
    #[inline(always)]
    pub fn new(df: T, noncentrality: T) -> Self {
        let two = T::one() + T::one();
        if df > T::one() {
            let rest = Gamma::new((df - T::one()) / two, two).unwrap();
            Self::Sum { shift: noncentrality.sqrt(), rest }
        } else {
            Self::Mixture { shape: df / two, count: Poisson::new(noncentrality / two).unwrap() }
        }
    }

    #[inline(always)]
    pub fn sample(&self, rng: &mut impl Rng) -> T {
        match self {
            Self::Sum { shift, rest } => {
                (*shift + StandardNormal.sample(rng)).powi(2) + rest.sample(rng)
            }
            Self::Mixture { shape, count } => {
                Gamma::new(*shape + count.sample(rng), T::one() + T::one()).unwrap().sample(rng)
            }
        }
    }
}
