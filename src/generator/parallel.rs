//! Fills that share their blocks among rayon's threads.

use std::sync::Mutex;

use super::Generator;
use crate::distribution::{ItemOf, Sampler};
use crate::sequence::{Cursor, Float, Item};

/// For fewer blocks than this, waking a thread costs more than it saves.
const BLOCKS_PER_THREAD: usize = 4;

impl Generator {
    /// [`fill_normal`](Self::fill_normal) on the current rayon pool. The values, and the position
    /// afterwards, are the same for any number of threads. A slice under 512 KiB stays on the calling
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
        let most = out.len() / (BLOCKS_PER_THREAD * block);
        if most < 2 || rayon::current_num_threads() == 1 {
            return fill(self, out);
        }
        let threads = most.min(rayon::current_num_threads());
        let (head, rest) = out.split_at_mut(I::cursor(&mut self.cursors).rest_of_block());
        let (blocks, tail) = rest.split_at_mut(rest.len() - rest.len() % block);
        let (source, len) = (self.source, blocks.len());
        let start = I::cursor(&mut self.cursors).position().wrapping_add(head.len() as u64);

        // Shares shrink with what is left, so the threads take few of them and end together.
        let unclaimed = Mutex::new(blocks);
        let claim = || {
            let mut blocks = unclaimed.lock().expect("nothing panics under this lock");
            let position = start.wrapping_add((len - blocks.len()) as u64);
            let share = (blocks.len() / block).div_ceil(2 * threads) * block;
            (position, blocks.split_off_mut(..share).unwrap_or_default())
        };
        let work = || {
            while let (position, share @ [_, ..]) = claim() {
                fill(&mut Self::at(source, [position; 3]), share);
            }
        };

        // The calling thread works too, where a parallel iterator would have it wait for a worker.
        rayon::in_place_scope(|scope| {
            for _ in 1..threads {
                scope.spawn(|_| work());
            }
            fill(self, head);
            I::cursor(&mut self.cursors).skip(len as u64);
            fill(self, tail);
            work();
        });
    }
}
