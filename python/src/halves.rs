//! Floats of 16 bits. They are computed in `f32`, and then rounded.

use half::slice::HalfFloatSliceExt;
use half::{bf16, f16};

use crate::reader::CHUNK;

pub enum Halves<'a> {
    /// `float16`.
    Ieee(&'a mut [f16]),
    /// `bfloat16`.
    Brain(&'a mut [bf16]),
}

impl Halves<'_> {
    pub fn len(&self) -> usize {
        match self {
            Self::Ieee(halves) => halves.len(),
            Self::Brain(halves) => halves.len(),
        }
    }

    /// Overwrites them all with what `fill` writes, a chunk at a time.
    pub fn round_from<E>(
        mut self,
        mut fill: impl FnMut(&mut [f32]) -> Result<(), E>,
    ) -> Result<(), E> {
        let len = self.len();
        let mut singles = vec![0.0; CHUNK.min(len)];
        (0..len).step_by(CHUNK).try_for_each(|start| {
            let singles = &mut singles[..CHUNK.min(len - start)];
            fill(singles).map(|()| self.store(start, singles))
        })
    }

    /// Adds `terms` to those from `start` on.
    pub fn add(&mut self, start: usize, terms: &[f32]) {
        const RUN: usize = 256;
        let mut sums = [0.0; RUN];
        for (terms, start) in terms.chunks(RUN).zip((start..).step_by(RUN)) {
            let sums = &mut sums[..terms.len()];
            self.load(start, sums);
            sums.iter_mut().zip(terms).for_each(|(sum, term)| *sum += term);
            self.store(start, sums);
        }
    }

    fn load(&self, start: usize, singles: &mut [f32]) {
        match self {
            Self::Ieee(halves) => halves[start..][..singles.len()].convert_to_f32_slice(singles),
            Self::Brain(halves) => halves[start..][..singles.len()].convert_to_f32_slice(singles),
        }
    }

    fn store(&mut self, start: usize, singles: &[f32]) {
        match self {
            Self::Ieee(halves) => halves[start..][..singles.len()].convert_from_f32_slice(singles),
            Self::Brain(halves) => halves[start..][..singles.len()].convert_from_f32_slice(singles),
        }
    }
}
