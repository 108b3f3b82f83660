//! NumPy's parameters of each elementwise distribution, and the library's sampler for them.

use gaussfill::{Error, Generator, Sampler};

use crate::broadcast::{CHUNK, row};
use crate::real::Real;

/// Distributions with `N` parameters, in either precision.
pub trait Family<const N: usize> {
    type Member<T: Real>: Sampler<T>;

    /// The library's names of parameters, each with NumPy's where that differs.
    const RENAMED: &[(&str, &str)] = &[];

    fn member<T: Real>(parameters: [T; N]) -> Result<Self::Member<T>, Error>;

    /// Fills `out` from one member, on the current pool if `parallel`.
    fn fill<T: Real>(rng: &mut Generator, member: &Self::Member<T>, out: &mut [T], parallel: bool) {
        if parallel { rng.par_fill_from(member, out) } else { rng.fill_from(member, out) }
    }

    /// Fills a chunk from a member for each element, whose parameters have been checked. A family
    /// overrides this where it has a quicker way to the very same bits.
    fn fill_each<T: Real>(
        rng: &mut Generator,
        columns: [&[T]; N],
        out: &mut [T],
    ) -> Result<(), Error> {
        let mut members = [Self::member(row(columns, 0))?; CHUNK];
        for (i, member) in members[..out.len()].iter_mut().enumerate().skip(1) {
            *member = Self::member(row(columns, i))?;
        }
        rng.fill_each(&members[..out.len()], out);
        Ok(())
    }
}

/// [`Family::fill_each`], where a sample is the scale times one of scale 1.
fn fill_scaled<F: Family<1>, T: Real>(
    rng: &mut Generator,
    [scales]: [&[T]; 1],
    out: &mut [T],
) -> Result<(), Error> {
    rng.fill_from(&F::member([T::rounded(1.0)])?, out);
    out.iter_mut().zip(scales).for_each(|(out, &scale)| *out *= scale);
    Ok(())
}

pub struct StandardNormal;

impl Family<0> for StandardNormal {
    type Member<T: Real> = gaussfill::Normal<T>;

    #[inline]
    fn member<T: Real>([]: [T; 0]) -> Result<Self::Member<T>, Error> {
        Normal::member([0.0, 1.0].map(T::rounded))
    }

    fn fill<T: Real>(rng: &mut Generator, _: &Self::Member<T>, out: &mut [T], parallel: bool) {
        if parallel { rng.par_fill_normal(out) } else { rng.fill_normal(out) }
    }
}

pub struct Normal;

impl Family<2> for Normal {
    type Member<T: Real> = gaussfill::Normal<T>;

    const RENAMED: &[(&str, &str)] = &[("mean", "loc"), ("std_dev", "scale")];

    #[inline]
    fn member<T: Real>([loc, scale]: [T; 2]) -> Result<Self::Member<T>, Error> {
        gaussfill::Normal::new(loc, scale)
    }

    fn fill_each<T: Real>(
        rng: &mut Generator,
        [locs, scales]: [&[T]; 2],
        out: &mut [T],
    ) -> Result<(), Error> {
        rng.fill_normal(out);
        for ((z, &loc), &scale) in out.iter_mut().zip(locs).zip(scales) {
            *z = loc + scale * *z;
        }
        Ok(())
    }
}

/// Normals that are added to what is there.
pub struct Noise;

impl Family<2> for Noise {
    type Member<T: Real> = gaussfill::Normal<T>;

    const RENAMED: &[(&str, &str)] = Normal::RENAMED;

    #[inline]
    fn member<T: Real>(parameters: [T; 2]) -> Result<Self::Member<T>, Error> {
        Normal::member(parameters)
    }

    fn fill<T: Real>(rng: &mut Generator, member: &Self::Member<T>, signal: &mut [T], _: bool) {
        rng.add_noise(member, signal);
    }

    fn fill_each<T: Real>(
        rng: &mut Generator,
        columns: [&[T]; 2],
        signal: &mut [T],
    ) -> Result<(), Error> {
        let noise = &mut [T::rounded(0.0); CHUNK][..signal.len()];
        Normal::fill_each(rng, columns, noise)?;
        signal.iter_mut().zip(noise).for_each(|(signal, noise)| *signal += *noise);
        Ok(())
    }
}

pub struct LogNormal;

impl Family<2> for LogNormal {
    type Member<T: Real> = gaussfill::LogNormal<T>;

    const RENAMED: &[(&str, &str)] = &[("mu", "mean")];

    #[inline]
    fn member<T: Real>([mean, sigma]: [T; 2]) -> Result<Self::Member<T>, Error> {
        gaussfill::LogNormal::new(mean, sigma)
    }
}

pub struct TruncatedNormal;

impl Family<4> for TruncatedNormal {
    type Member<T: Real> = gaussfill::TruncatedNormal<T>;

    const RENAMED: &[(&str, &str)] = Normal::RENAMED;

    #[inline]
    fn member<T: Real>([loc, scale, low, high]: [T; 4]) -> Result<Self::Member<T>, Error> {
        gaussfill::TruncatedNormal::new(loc, scale, low, high)
    }
}

pub struct Uniform;

impl Family<2> for Uniform {
    type Member<T: Real> = gaussfill::Uniform<T>;

    #[inline]
    fn member<T: Real>([low, high]: [T; 2]) -> Result<Self::Member<T>, Error> {
        gaussfill::Uniform::new(low, high)
    }

    /// This draw is inlined, so a member need never be stored.
    fn fill_each<T: Real>(
        rng: &mut Generator,
        [lows, highs]: [&[T]; 2],
        out: &mut [T],
    ) -> Result<(), Error> {
        for ((out, &low), &high) in out.iter_mut().zip(lows).zip(highs) {
            *out = rng.draw(&Self::member([low, high])?);
        }
        Ok(())
    }
}

pub struct Exponential;

impl Family<1> for Exponential {
    type Member<T: Real> = gaussfill::Exponential<T>;

    const RENAMED: &[(&str, &str)] = &[("mean", "scale")];

    #[inline]
    fn member<T: Real>([scale]: [T; 1]) -> Result<Self::Member<T>, Error> {
        gaussfill::Exponential::from_mean(scale)
    }

    fn fill_each<T: Real>(rng: &mut Generator, by: [&[T]; 1], out: &mut [T]) -> Result<(), Error> {
        fill_scaled::<Self, T>(rng, by, out)
    }
}

pub struct Rayleigh;

impl Family<1> for Rayleigh {
    type Member<T: Real> = gaussfill::Rayleigh<T>;

    #[inline]
    fn member<T: Real>([scale]: [T; 1]) -> Result<Self::Member<T>, Error> {
        gaussfill::Rayleigh::new(scale)
    }

    fn fill_each<T: Real>(rng: &mut Generator, by: [&[T]; 1], out: &mut [T]) -> Result<(), Error> {
        fill_scaled::<Self, T>(rng, by, out)
    }
}

pub struct Weibull;

impl Family<1> for Weibull {
    type Member<T: Real> = gaussfill::Weibull<T>;

    const RENAMED: &[(&str, &str)] = &[("shape", "a")];

    #[inline]
    fn member<T: Real>([a]: [T; 1]) -> Result<Self::Member<T>, Error> {
        let [zero, one] = [0.0, 1.0].map(T::rounded);
        // To NumPy a shape of 0 means the constant 0, which the library spells as a scale of 0.
        let (scale, shape) = if a == zero { (zero, one) } else { (one, a) };
        gaussfill::Weibull::new(scale, shape)
    }
}

pub struct StandardCauchy;

impl Family<0> for StandardCauchy {
    type Member<T: Real> = gaussfill::Cauchy<T>;

    #[inline]
    fn member<T: Real>([]: [T; 0]) -> Result<Self::Member<T>, Error> {
        gaussfill::Cauchy::new(T::rounded(0.0), T::rounded(1.0))
    }
}
