//! `rand_distr` at its best, and the samplers that it lacks.
//!
//! Ziggurat takes up to twice as long where it is not inlined, and the compiler inlines it only where it
//! has one caller, in the same unit of code generation. So each loop here has a type of generator of its
//! own, and the workspace builds this crate as one unit. A generic function would be compiled in its
//! caller's crate instead, which is why macros stand in for them.

#[cfg(feature = "catalogue")]
pub mod catalogue;
#[cfg(feature = "catalogue")]
pub mod discrete;

use std::convert::Infallible;
use std::marker::PhantomData;

use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::SliceRandom;
use rand::{Rng, SeedableRng, TryRng};
use rand_distr::weighted::WeightedAliasIndex;
use rand_distr::{Distribution, Exp1, Gamma, StandardNormal};

/// Xoshiro256++, as a type of its own for each `Use`.
pub struct Xoshiro<Use = ()>(Xoshiro256PlusPlus, PhantomData<Use>);

impl Xoshiro {
    #[inline(always)]
    pub fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed), PhantomData)
    }

    /// Sets each element of `out` to the `sample` for its index. Scalar code is at its best in a
    /// function of its own, with the generator in a local variable.
    #[inline(never)]
    pub fn fill_with<Use, T>(
        &mut self,
        out: &mut [T],
        mut sample: impl FnMut(&mut Xoshiro<Use>, usize) -> T,
    ) {
        let mut local = Xoshiro(self.0.clone(), PhantomData);
        for (i, x) in out.iter_mut().enumerate() {
            *x = sample(&mut local, i);
        }
        self.0 = local.0;
    }

    /// Runs a `job` that is no fill, likewise in a function of its own and on a local generator.
    #[inline(never)]
    pub fn run<Use, R>(&mut self, job: impl FnOnce(&mut Xoshiro<Use>) -> R) -> R {
        let mut local = Xoshiro(self.0.clone(), PhantomData);
        let result = job(&mut local);
        self.0 = local.0;
        result
    }

    #[inline(never)]
    pub fn fill_gamma(&mut self, gamma: Gamma<f64>, out: &mut [f64]) {
        fill!(self, out, |rng, _| gamma.sample(rng));
    }

    /// Weighted choices, from a new alias table.
    #[inline(never)]
    pub fn fill_by_aliases(&mut self, weights: Vec<f64>, out: &mut [usize]) {
        let aliases = &WeightedAliasIndex::new(weights).unwrap();
        fill!(self, out, |rng, _| aliases.sample(rng));
    }

    #[inline(never)]
    pub fn shuffle(&mut self, items: &mut [f64]) {
        struct Here;
        self.run::<Here, _>(|rng| items.shuffle(rng));
    }
}

/// [`Xoshiro::fill_with`], on a type of generator that nothing else uses.
#[macro_export]
macro_rules! fill {
    ($xoshiro:expr, $out:expr, |$rng:ident, $index:pat_param| $sample:expr) => {{
        struct Here;
        $xoshiro.fill_with::<Here, _>($out, move |$rng, $index| $sample)
    }};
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

/// Loops over Ziggurat's normals, for `f32` and `f64`.
pub trait Ziggurat: Sized {
    fn fill_normal(xoshiro: &mut Xoshiro, out: &mut [Self]);

    /// Positive normals of variance 1, each with a mean of its own.
    fn fill_positive(xoshiro: &mut Xoshiro, means: &[Self], out: &mut [Self]);

    /// Three normals for each of `ids`, from a generator seeded with the step and the id, both below 2³².
    fn fill_normal_at(step: u64, ids: &[u64], rows: &mut [[Self; 3]]);
}

macro_rules! ziggurat {
    ($float:ty) => {
        impl Ziggurat for $float {
            #[inline(never)]
            fn fill_normal(xoshiro: &mut Xoshiro, out: &mut [Self]) {
                fill!(xoshiro, out, |rng, _| StandardNormal.sample(rng));
            }

            #[inline(never)]
            fn fill_positive(xoshiro: &mut Xoshiro, means: &[Self], out: &mut [Self]) {
                fill!(xoshiro, out, |rng, i| means[i]
                    + normal_above(rng, (-means[i]).into()) as Self);
            }

            #[inline(never)]
            fn fill_normal_at(step: u64, ids: &[u64], rows: &mut [[Self; 3]]) {
                for (row, id) in rows.iter_mut().zip(ids) {
                    let mut rng =
                        Xoshiro::<[Self; 3]>(Xoshiro::new(step << 32 | id).0, PhantomData);
                    row.fill_with(|| StandardNormal.sample(&mut rng));
                }
            }
        }
    };
}

ziggurat!(f32);
ziggurat!(f64);

/// A standard normal above `low`, by rejection from Ziggurat's normals, or else from its exponentials
/// (Robert 1995).
#[inline(always)]
fn normal_above(rng: &mut impl Rng, low: f64) -> f64 {
    // From here on the exponentials are quicker.
    const TAIL: f64 = 0.35;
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
