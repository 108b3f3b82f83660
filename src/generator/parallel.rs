//! Fills that share their blocks among rayon's threads.

use std::process;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU32, Ordering};

use super::{Generator, assert_fits, assert_rows_fit};
use crate::engine::{Mode, RowSampler, Sampler};
use crate::sequence::{Cursor, Float, Uses};

/// For fewer blocks than this, waking a thread costs more than it saves.
const BLOCKS_PER_THREAD: usize = 4;

impl Generator {
    /// [`fill_normal`](Self::fill_normal) on the current rayon pool. The values, and the position
    /// afterwards, are the same for any number of threads. A slice under 1 MiB stays on the calling
    /// thread. So does any in a forked child that has lost the threads of rayon's global pool.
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
        self.in_parallel(Uses::normals::<T>(), 1, out, |rng, _, part| rng.fill_normal(part));
    }

    /// [`fill_from`](Self::fill_from) on the current rayon pool, as
    /// [`par_fill_normal`](Self::par_fill_normal) describes. The least slice that is shared is 512 KiB for
    /// `f32` samples that are made of words.
    ///
    /// # Panics
    ///
    /// If a parameter is a slice, of another length than `out`.
    #[track_caller]
    pub fn par_fill_from<T: Send, D: Sampler<T>>(&mut self, distribution: &D, out: &mut [T]) {
        assert_fits(distribution, out.len());
        self.in_parallel(D::USES, 1, out, |Self { sequences }, first, part| {
            distribution.write(sequences, first, part, Mode::Overwrite);
        });
    }

    /// [`fill_rows`](Self::fill_rows) on the current rayon pool, as [`par_fill_normal`](Self::par_fill_normal)
    /// describes.
    ///
    /// # Panics
    ///
    /// As `fill_rows` does.
    #[track_caller]
    pub fn par_fill_rows<T: Send, D: RowSampler<T> + Sync>(
        &mut self,
        distribution: &D,
        rows: &mut [T],
    ) {
        assert_rows_fit(distribution, rows.len());
        let row_len = distribution.row_len();
        self.in_parallel(D::USES, row_len, rows, |Self { sequences }, first, part| {
            distribution.write_rows(sequences, first / row_len, part);
        });
    }

    /// Runs `fill` on parts of `out` that are whole rows, each with the index of its first element. It takes one value of
    /// each of the sequences that it `uses` for each element.
    fn in_parallel<T: Send>(
        &mut self,
        uses: Uses,
        row_len: usize,
        mut out: &mut [T],
        fill: impl Fn(&mut Self, usize, &mut [T]) + Sync,
    ) {
        let (len, block) =
            (out.len(), if uses.normals_f32 { Cursor::<f32>::BLOCK } else { Cursor::<u64>::BLOCK });
        let block = block.next_multiple_of(row_len);
        let most_threads = len / (BLOCKS_PER_THREAD * block);
        if most_threads < 2 || rayon::current_num_threads() == 1 {
            return fill(self, 0, out);
        }

        // The calling thread goes on alone to the start of a block, and until the pool has answered.
        while !out.is_empty() {
            let position = match uses {
                Uses { normals_f32: true, .. } => self.positions().normals_f32,
                Uses { normals_f64: true, .. } => self.positions().normals_f64,
                _ => self.positions().words,
            };
            let into_block = if row_len == 1 { (position % block as u64) as usize } else { 0 };
            if into_block == 0 && pool_answers() {
                break;
            }
            let (first, part);
            (first, (part, out)) =
                (len - out.len(), out.split_at_mut(out.len().min(block - into_block)));
            fill(self, first, part);
        }

        // Shares shrink with what is left, so the threads take few of them and end together.
        let threads = most_threads.min(rayon::current_num_threads());
        let (recipe, positions, shared_len) =
            (self.sequences.recipe, self.sequences.positions(), out.len());
        let unclaimed = Mutex::new(out);
        let claim = || {
            let mut left = unclaimed.lock().expect("nothing panics under this lock");
            let (done, share) =
                (shared_len - left.len(), left.len().div_ceil(2 * threads * block) * block);
            let share = share.min(left.len());
            (done, left.split_off_mut(..share).unwrap_or_default())
        };
        let work = || {
            while let (done, share @ [_, ..]) = claim() {
                let mut rng = Self::at(recipe, positions);
                rng.skip(done as u64);
                fill(&mut rng, len - shared_len + done, share);
            }
        };
        if shared_len > 0 {
            // The calling thread works too, where a parallel iterator would have it wait for a worker.
            rayon::in_place_scope(|scope| {
                for _ in 1..threads {
                    scope.spawn(|_| work());
                }
                work();
            });
        }
        self.sequences.skip(uses, shared_len as u64);
    }
}

/// Whether the pool is known to have threads in this process. A forked child inherits the global pool
/// without them, and nothing tells it so. It would wait for ever for a job, so the first job is one that
/// nobody waits for.
fn pool_answers() -> bool {
    static ASKED_IN: AtomicU32 = AtomicU32::new(0);
    static ANSWERED_IN: AtomicU32 = AtomicU32::new(0);

    if rayon::current_thread_index().is_some() {
        return true;
    }
    // A child does not ask a pool that its parent has asked: one of its locks may have been held.
    let this_process = process::id();
    if ASKED_IN.compare_exchange(0, this_process, Ordering::Relaxed, Ordering::Relaxed).is_ok() {
        rayon::spawn(move || ANSWERED_IN.store(this_process, Ordering::Relaxed));
    }
    ANSWERED_IN.load(Ordering::Relaxed) == this_process
}
