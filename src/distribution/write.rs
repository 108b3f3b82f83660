//! How samples reach the caller's slice.

use fearless_simd::Simd;

use crate::copy::copy_short;
use crate::math::{Real, Register, Vector};

/// What a sample does to its place in the caller's slice.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Write {
    Replace,
    Add,
}

impl Write {
    /// Writes `samples`, rounded to `T`, to the start of `out`.
    #[inline(always)]
    pub(super) fn vector<S: Simd, W: Real, T: Real, const N: usize>(
        self,
        samples: Vector<S, W, N>,
        out: &mut [T],
    ) {
        if W::SINGLE != T::SINGLE {
            let width = Register::<S, W>::WIDTH;
            for i in 0..N {
                self.part(samples.register(i), 0, &mut out[i * width..][..width]);
            }
        } else if self == Self::Add {
            (Vector::load(samples.simd(), out) + samples.cast::<T>()).store(out);
        } else {
            samples.cast::<T>().store(out);
        }
    }

    /// Writes as many of `samples` as `out` takes, from the one at `start` on.
    #[inline(always)]
    pub(super) fn part<S: Simd, W: Real, T: Real>(
        self,
        samples: Register<S, W>,
        start: usize,
        out: &mut [T],
    ) {
        if W::SINGLE == T::SINGLE && self == Self::Replace {
            return copy_short(&samples.cast::<T>().as_slice()[start..][..out.len()], out);
        }
        for (out, &sample) in out.iter_mut().zip(&samples.as_slice()[start..]) {
            self.one(T::nearest(sample.into()), out);
        }
    }

    #[inline(always)]
    pub(super) fn one<T: Real>(self, sample: T, out: &mut T) {
        *out = if self == Self::Add { *out + sample } else { sample };
    }
}
