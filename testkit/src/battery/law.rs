//! The distribution that samples should have: an exact one, rounded to the nearest float.
//! Nothing here comes from the code under test.

use statrs::distribution::{Continuous, ContinuousCDF, Normal};

use super::exact;
use crate::Number;

pub struct Law {
    origin: f64,
    /// The exact CDF, of the offset from `origin`. An offset can lie halfway between two `f64`.
    cdf: Box<dyn Fn(f64) -> f64 + Send>,
    /// The float nearest to a number, and the next one up.
    neighbours: fn(f64) -> [f64; 2],
    /// No quantile lies further from 0.
    reach: f64,
    ends: [f64; 2],
}

impl Law {
    /// The law of `origin` plus an offset with this `cdf`, rounded to `T`.
    pub fn new<T: Number>(origin: f64, cdf: impl Fn(f64) -> f64 + Send + 'static) -> Self {
        let neighbours = |x| [T::TYPE.round(x), T::TYPE.above(T::TYPE.round(x))];
        let reach = T::pick(1e38, 1e301);
        Self {
            origin,
            cdf: Box::new(cdf),
            neighbours,
            reach,
            ends: [-f64::INFINITY, f64::INFINITY],
        }
    }

    /// The law of a count. Its `cdf` is asked halfway between two counts.
    pub fn of_counts(cdf: impl Fn(f64) -> f64 + Send + 'static) -> Self {
        Self { neighbours: |x| [x.floor(), x.floor() + 1.0], ..Self::new::<f64>(0.0, cdf) }
    }

    /// The integers from 0 up to but not including `n`, all equally likely.
    pub fn of_integers(n: f64) -> Self {
        Self::of_counts(move |x| ((x + 0.5) / n).clamp(0.0, 1.0))
    }

    /// The integers from 0, with probabilities in proportion to these weights.
    pub fn of_weights(weights: &[f64]) -> Self {
        Self::of_counts(exact::table(weights.into()))
    }

    /// This law, with all that lies beyond either of two floats counted as that float. It is for laws
    /// with much of their weight where floats underflow, overflow or round to 1.
    pub fn clamped(self, low: f64, high: f64) -> Self {
        Self { ends: [low, high], ..self }
    }

    /// What a sample counts as.
    pub fn clamp(&self, sample: f64) -> f64 {
        sample.clamp(self.ends[0], self.ends[1])
    }

    /// The law of one of `statrs`'s distributions, rounded to `T`.
    pub fn of<T: Number>(exact: impl ContinuousCDF<f64, f64> + Send + 'static) -> Self {
        Self::new::<T>(0.0, move |x| exact.cdf(x))
    }

    /// It serves `f32` too, whose rounding would take some 10^14 values to notice.
    pub fn standard_normal() -> Self {
        Self::of::<f64>(Normal::standard())
    }

    pub fn truncated_normal<T: Number>(mean: f64, std_dev: f64, low: f64, high: f64) -> Self {
        let (a, b) = ((low - mean) / std_dev, (high - mean) / std_dev);
        let width = (high - low) / std_dev;
        if a >= 7.0 || width < 0.1 {
            Self::new::<T>(low, move |offset| share_from_edge(a, width, offset / std_dev))
        } else if b <= -7.0 {
            Self::new::<T>(high, move |offset| 1.0 - share_from_edge(-b, width, -offset / std_dev))
        } else {
            let from_a = move |z| Normal::standard().sf(a) - Normal::standard().sf(z);
            Self::new::<T>(mean, move |offset| from_a((offset / std_dev).clamp(a, b)) / from_a(b))
        }
    }

    /// The probability that a sample is at most the float `x`.
    pub fn at_most(&self, x: f64) -> f64 {
        let [x, next] = (self.neighbours)(x);
        if x < self.ends[0] || x >= self.ends[1] {
            return f64::from(x >= self.ends[1]);
        }
        (self.cdf)(x - self.origin + (next - x) / 2.0)
    }

    /// The probability that a sample is at least the float `x`.
    pub fn at_least(&self, x: f64) -> f64 {
        let [_, minus_previous] = (self.neighbours)(-x);
        1.0 - self.at_most(-minus_previous)
    }

    /// The least float that a sample is at most with probability `p` or more.
    pub fn quantile(&self, p: f64) -> f64 {
        // Floats are in the order of their bits, so 64 halvings find one at any scale.
        let float = |rank: i64| f64::from_bits(rank.unsigned_abs()).copysign(rank as f64);
        let mut high = self.reach.to_bits() as i64;
        let mut low = -high;
        while low + 1 < high {
            let middle = low.midpoint(high);
            *(if self.at_most(float(middle)) < p { &mut low } else { &mut high }) = middle;
        }
        (self.neighbours)(float(high))[0]
    }
}

/// Of the standard normal from `a` to `a + width`, the share that is below `a + offset`.
///
/// Far out or on a narrow interval, differences of the CDF underflow or cancel. But there the
/// hazard is so nearly straight that Simpson's rule gives its integral, which is how far the
/// logarithm of the tail falls.
fn share_from_edge(a: f64, width: f64, offset: f64) -> f64 {
    let within = |t: f64| {
        let fall = t * (hazard(a) + 4.0 * hazard(a + t / 2.0) + hazard(a + t)) / 6.0;
        -(-fall).exp_m1()
    };
    within(offset.clamp(0.0, width)) / within(width)
}

/// The normal's density over its upper tail.
fn hazard(z: f64) -> f64 {
    if z < 30.0 {
        Normal::standard().pdf(z) / Normal::standard().sf(z)
    } else {
        // Laplace's continued fraction, since `erfc` is about to underflow.
        z + 1.0 / (z + 2.0 / (z + 3.0 / (z + 4.0 / z)))
    }
}
