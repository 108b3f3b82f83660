//! How samples reach the caller's slice.

use crate::sequence::Float;
use crate::simd::{Real, Vector, WIDEST, power_of_two};

/// What a sample does to its place in the slice.
#[derive(Clone, Copy)]
pub enum Mode {
    Overwrite,
    Add,
}

/// A type that samples are written as.
pub(crate) trait Output: Copy + Default + Send + 'static {
    fn plus(self, other: Self) -> Self;

    #[inline(always)]
    fn write_to(self, place: &mut Self, mode: Mode) {
        *place = match mode {
            Mode::Overwrite => self,
            Mode::Add => place.plus(self),
        };
    }
}

impl<T: Float> Output for T {
    #[inline(always)]
    fn plus(self, other: T) -> T {
        self + other
    }
}

impl Output for bool {
    #[inline(always)]
    fn plus(self, other: bool) -> bool {
        self | other
    }
}

macro_rules! integer_outputs {
    ($($type:ty),*) => {$(
        impl Output for $type {
            #[inline(always)]
            fn plus(self, other: Self) -> Self {
                self.saturating_add(other)
            }
        }
    )*};
}

integer_outputs!(u8, u16, u32, u64, usize, i8, i16, i32, i64, isize);

/// A type that a formula's results are written as: `f32`, `f64`, or `u64` for counts.
pub(crate) trait Sample: Output {
    /// The type of the distribution's real parameters.
    type Parameter: Float;

    /// The sample that a formula's result stands for.
    fn of(result: impl Real) -> Self;
    fn as_f64(self) -> f64;

    /// Writes a whole vector to `out`, from `at` on.
    #[inline(always)]
    fn write_vector<V: Vector>(results: V, out: &mut [Self], at: usize, mode: Mode) {
        Self::write_elements(results, &mut out[at..at + V::LEN], mode);
    }

    /// The same, for a vector that may reach past the end of `out`.
    #[inline(always)]
    fn write_part<V: Vector>(results: V, out: &mut [Self], at: usize, mode: Mode) {
        if at + V::LEN <= out.len() {
            Self::write_vector(results, out, at, mode);
        } else {
            Self::write_elements(results, &mut out[at..], mode);
        }
    }

    /// Writes as many of `results` as `out` takes.
    #[inline(always)]
    fn write_elements<V: Vector>(results: V, out: &mut [Self], mode: Mode) {
        let mut elements = [V::Real::default(); WIDEST];
        results.store(&mut elements, 0);
        write_slice(&elements[..V::LEN], out, mode);
    }
}

/// The choice is made outside the loops, so that each is vectorized.
#[inline(always)]
fn write_slice<S: Sample>(results: &[impl Real], out: &mut [S], mode: Mode) {
    let pairs = out.iter_mut().zip(results);
    match mode {
        Mode::Overwrite => {
            for (place, &result) in pairs {
                *place = S::of(result);
            }
        }
        Mode::Add => {
            for (place, &result) in pairs {
                *place = place.plus(S::of(result));
            }
        }
    }
}

impl<T: Float> Sample for T {
    type Parameter = T;

    #[inline(always)]
    fn of(result: impl Real) -> T {
        result.converted()
    }

    #[inline(always)]
    fn as_f64(self) -> f64 {
        self.into()
    }

    #[inline(always)]
    fn write_vector<V: Vector>(results: V, out: &mut [T], at: usize, mode: Mode) {
        match mode {
            Mode::Overwrite => results.store(out, at),
            Mode::Add if T::SINGLE == V::Real::SINGLE => {
                (V::load(results.isa(), out, at) + results).store(out, at)
            }
            // The sample is rounded before it is added.
            Mode::Add => Self::write_elements(results, &mut out[at..at + V::LEN], mode),
        }
    }
}

impl Sample for u64 {
    type Parameter = f64;

    /// The result is a whole number below 2^52, so adding that leaves it in the last bits.
    #[inline(always)]
    fn of(result: impl Real) -> u64 {
        (result.widened() + power_of_two(52)).to_bits() ^ power_of_two(52).to_bits()
    }

    #[inline(always)]
    fn as_f64(self) -> f64 {
        self as f64
    }

    #[inline(always)]
    fn write_vector<V: Vector>(results: V, out: &mut [u64], at: usize, mode: Mode) {
        match mode {
            // As in `of`, the sum leaves the count in the fraction bits.
            Mode::Overwrite if !V::Real::SINGLE => {
                ((results + power_of_two(52)) & V::FRACTION).store_bits(out, at)
            }
            _ => Self::write_elements(results, &mut out[at..at + V::LEN], mode),
        }
    }
}
