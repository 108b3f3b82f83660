//! Fills that share their blocks among rayon's threads.

use rayon::prelude::*;

use super::Generator;
use crate::distribution::{ItemOf, Sampler};
use crate::sequence::{Cursor, Float, Item};

/// With fewer whole blocks than this, waking another thread costs more than it saves.
const FEWEST_BLOCKS: usize = 8;

impl Generator {
    /// [`fill_normal`](Self::fill_normal) on the current rayon pool. The values, and the position
    /// afterwards, are the same for any number of threads. A slice under 1 MiB stays on the calling
    /// thread.
    ///
    /// ```
    /// use gaussfill::Generator;
    ///
    /// let (mut serial, mut parallel) = (vec![0.0_f64; 500_000], vec![0.0_f64; 500_000]);
    /// Generator::new(42).fill_normal(&mut serial);
    /// Generator::new(42).par_fill_normal(&mut parallel);
    /// assert_eq!(serial, parallel);
    /// ```
    pub fn par_fill_normal<T: Float>(&mut self, out: &mut [T]) {
        self.in_parallel::<T, T>(out, Self::fill_normal);
    }

    /// [`fill_from`](Self::fill_from) on the current rayon pool, as
    /// [`par_fill_normal`](Self::par_fill_normal) describes.
    pub fn par_fill_from<T: Float, D: Sampler<T>>(&mut self, distribution: &D, out: &mut [T]) {
        self.in_parallel::<ItemOf<D, T>, T>(out, |generator, out| {
            generator.fill_from(distribution, out)
        });
    }

    /// Runs `fill`, which takes one value of the sequence `I` for each element, on each block.
    fn in_parallel<I: Item, T: Float>(
        &mut self,
        out: &mut [T],
        fill: impl Fn(&mut Self, &mut [T]) + Sync,
    ) {
        let block = Cursor::<I>::BLOCK;
        if out.len() < FEWEST_BLOCKS * block || rayon::current_num_threads() == 1 {
            return fill(self, out);
        }
        let (head, rest) = out.split_at_mut(I::cursor(&mut self.cursors).rest_of_block());
        let (blocks, tail) = rest.split_at_mut(rest.len() - rest.len() % block);

        fill(self, head);
        let (source, start) = (self.source, I::cursor(&mut self.cursors).position());
        blocks.par_chunks_mut(block).enumerate().for_each(|(i, out)| {
            fill(&mut Self::at(source, [start.wrapping_add((i * block) as u64); 3]), out);
        });
        I::cursor(&mut self.cursors).skip(blocks.len() as u64);
        fill(self, tail);
    }
}
