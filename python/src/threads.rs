//! `threads=`, and the pools that serve it.

use std::collections::BTreeMap;
use std::num::NonZero;
use std::sync::{Mutex, PoisonError};
use std::thread::available_parallelism;

use gaussfill::Generator;
use pyo3::exceptions::{PyOSError, PyValueError};
use pyo3::prelude::*;
use pyo3::sync::MutexExt;
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::integer::index;
use crate::signature::Argument;
use crate::stream::Stream;

/// The library keeps a shorter fill on one thread, so a pool would only add two handovers.
const FEWEST_BYTES: usize = 1 << 20;

/// The most threads that a fill may use.
#[derive(Clone, Copy)]
pub struct Threads(usize);

impl Threads {
    #[inline]
    pub fn new(argument: Argument<'_, '_>) -> PyResult<Self> {
        match argument.map_or(Ok(1), |count| index(count)?.extract::<isize>())? {
            -1 => Ok(Self(usize::MAX)),
            count @ 1.. => Ok(Self(count as usize)),
            count => Err(PyValueError::new_err(format!(
                "threads is {count}, but must be positive, or -1 for all cores"
            ))),
        }
    }

    /// The pool for a fill of this many `bytes`, unless it should stay on the calling thread.
    pub fn pool_for(self, py: Python<'_>, bytes: usize) -> PyResult<Option<&'static ThreadPool>> {
        // It is locked only under the GIL, which `os.fork` holds, so no child finds it locked.
        static POOLS: Mutex<Option<Pools>> = Mutex::new(None);

        if self.0 == 1 || bytes < FEWEST_BYTES {
            return Ok(None);
        }
        let mut pools = POOLS.lock_py_attached(py).unwrap_or_else(PoisonError::into_inner);
        // A child inherits the pools but not their threads, and would wait for them for ever.
        pools.take_if(|pools| pools.guard.detected_fork());
        pools.get_or_insert_with(Pools::new).of(self.0)
    }
}

/// Has `fill` write `out` with the generator of `stream`, and tells it whether to use threads.
pub fn fill_on<T: Send>(
    stream: &Bound<'_, Stream>,
    threads: Threads,
    out: &mut [T],
    fill: impl Send + FnOnce(&mut Generator, &mut [T], bool),
) -> PyResult<()> {
    let pool = threads.pool_for(stream.py(), size_of_val(out))?;
    stream
        .get()
        .draw(stream.py(), out.len(), |rng| within(pool, |parallel| fill(rng, out, parallel)))
}

/// Runs `fill` in `pool` if there is one, and tells it whether there is.
pub fn within<R: Send>(pool: Option<&ThreadPool>, fill: impl Send + FnOnce(bool) -> R) -> R {
    match pool {
        Some(pool) => pool.install(|| fill(true)),
        None => fill(false),
    }
}

/// This process's pools. They are leaked, because a child must not tell threads that it does not
/// have to stop.
struct Pools {
    guard: forkguard::Guard,
    cores: usize,
    by_size: BTreeMap<usize, &'static ThreadPool>,
}

impl Pools {
    fn new() -> Self {
        let cores = available_parallelism().map_or(1, NonZero::get);
        Self { guard: forkguard::new(), cores, by_size: BTreeMap::new() }
    }

    fn of(&mut self, threads: usize) -> PyResult<Option<&'static ThreadPool>> {
        let size = threads.min(self.cores);
        if size > 1 && !self.by_size.contains_key(&size) {
            let builder = ThreadPoolBuilder::new().thread_name(|i| format!("gaussfill-{i}"));
            let pool = builder.num_threads(size).build();
            let pool = pool.map_err(|error| PyOSError::new_err(error.to_string()))?;
            self.by_size.insert(size, Box::leak(Box::new(pool)));
        }
        Ok(self.by_size.get(&size).copied())
    }
}
