//! The one state behind a Python generator and its bit generator, and how threads share it.

use std::cell::UnsafeCell;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::time::{Duration, Instant};

use gaussfill::Generator;
use gaussfill::rand_core::SeedableRng;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyCapsule};

use crate::capsule;
use crate::error::{exception, no_memory};
use crate::lock::Lock;

/// Work of this many steps takes some microseconds. For less it is not worth giving up the GIL,
/// which a busy thread would then keep for milliseconds.
const LONG: usize = 1 << 15;

/// Runs `work`, without the GIL if it takes many `steps`.
pub fn run<R: Send>(py: Python<'_>, steps: usize, work: impl Send + FnOnce() -> R) -> R {
    if steps < LONG { work() } else { py.detach(work) }
}

/// The library's generator and its lock.
///
/// A thread may use the generator if it owns the lock, or if it has the GIL and nobody does.
#[pyclass(frozen, module = "gaussfill._native")]
pub struct Stream {
    /// One generator, which never moves: NumPy and Numba keep its address. Python would not align
    /// it, and unlike a `Box`, a `Vec` can be refused its memory without an abort.
    rng: Vec<UnsafeCell<Generator>>,
    lock: Lock,
}

// SAFETY: The rule above gives the generator to one thread at a time.
unsafe impl Sync for Stream {}

impl Stream {
    fn holding(py: Python<'_>, generator: Generator) -> PyResult<Self> {
        let mut rng = Vec::new();
        rng.try_reserve_exact(1).map_err(|_| no_memory(py))?;
        rng.push(UnsafeCell::new(generator));
        Ok(Self { rng, lock: Lock::new() })
    }

    /// Runs short `work`, which must not run Python code, on the generator.
    #[inline]
    pub fn briefly<R>(
        &self,
        py: Python<'_>,
        work: impl FnOnce(&mut Generator) -> R,
    ) -> PyResult<R> {
        if !self.lock.is_free(py) {
            self.acquire(py, None)?;
            self.lock.release(py)?;
        }
        // SAFETY: The lock is free or this thread's, and stays so for as long as it has the GIL.
        Ok(work(unsafe { &mut *self.rng[0].get() }))
    }

    /// As [`run`], with the generator held throughout, so that a fill is one run of its sequence.
    pub fn draw<R: Send>(
        &self,
        py: Python<'_>,
        steps: usize,
        work: impl Send + FnOnce(&mut Generator) -> R,
    ) -> PyResult<R> {
        if steps < LONG {
            return self.briefly(py, work);
        }
        self.acquire(py, None)?;
        // SAFETY: This thread owns the lock.
        let rng = unsafe { &mut *self.rng[0].get() };
        let outcome = catch_unwind(AssertUnwindSafe(|| py.detach(|| work(rng))));
        self.lock.release(py)?;
        Ok(outcome.unwrap_or_else(|panic| resume_unwind(panic)))
    }

    fn acquire(&self, py: Python<'_>, deadline: Option<Instant>) -> PyResult<bool> {
        if self.lock.forget_lost_threads(py) {
            // The owner was cut off in mid-fill. The key is whole and any positions are valid, but
            // the values that it was computing ahead must go.
            // SAFETY: The lock is free, and this thread has the GIL.
            let rng = unsafe { &mut *self.rng[0].get() };
            *rng = Generator::restore(&rng.checkpoint()).map_err(exception)?;
        }
        self.lock.acquire(py, deadline)
    }
}

#[pymethods]
impl Stream {
    #[new]
    fn new(py: Python<'_>, key: &[u8]) -> PyResult<Self> {
        Self::holding(py, Generator::from_seed(key.try_into()?))
    }

    fn substream(&self, py: Python<'_>, id: u64) -> PyResult<Self> {
        Self::holding(py, self.briefly(py, |rng| rng.substream(id))?)
    }

    /// Spawned child number `index`. The fork sets it apart from every substream.
    fn child(&self, py: Python<'_>, index: u64) -> PyResult<Self> {
        Self::holding(py, self.briefly(py, |rng| rng.substream(index).fork())?)
    }

    fn key<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyBytes>> {
        Ok(PyBytes::new(py, &self.briefly(py, |rng| rng.key())?))
    }

    /// Changes the key, and keeps the method and the positions.
    fn set_key(&self, py: Python<'_>, key: &[u8]) -> PyResult<()> {
        let fresh = Generator::from_seed(key.try_into()?);
        self.briefly(py, |rng| {
            *rng = fresh.with_method(rng.method()).with_positions(rng.positions())
        })
    }

    pub fn skip(&self, py: Python<'_>, count: u64) -> PyResult<()> {
        self.briefly(py, |rng| rng.skip(count))
    }

    fn checkpoint<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyBytes>> {
        Ok(PyBytes::new(py, &self.briefly(py, |rng| rng.checkpoint())?))
    }

    fn restore(&self, py: Python<'_>, checkpoint: &[u8]) -> PyResult<()> {
        let restored = Generator::restore(checkpoint).map_err(exception)?;
        self.briefly(py, |rng| *rng = restored)
    }

    /// Has a NumPy bit generator's `capsule` draw from this stream, which must outlive it.
    fn serve(&self, capsule: &Bound<'_, PyCapsule>) -> PyResult<()> {
        capsule::connect(capsule, self.rng[0].get())
    }

    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        self.briefly(py, |rng| format!("{rng:?}"))
    }
}

/// `bit_generator.lock`: a stream's lock, with the methods of `threading.RLock`.
#[pyclass(frozen, module = "gaussfill._native")]
pub struct StreamLock(Py<Stream>);

#[pymethods]
impl StreamLock {
    #[new]
    fn new(stream: Py<Stream>) -> Self {
        Self(stream)
    }

    #[pyo3(signature = (blocking=true, timeout=-1.0))]
    #[pyo3(text_signature = "($self, blocking=True, timeout=-1)")]
    fn acquire(&self, py: Python<'_>, blocking: bool, timeout: f64) -> PyResult<bool> {
        let deadline = match (blocking, Duration::try_from_secs_f64(timeout)) {
            (false, _) => Some(Instant::now()),
            (true, Ok(timeout)) => Instant::now().checked_add(timeout),
            (true, Err(_)) if timeout == -1.0 => None,
            (true, Err(error)) => return Err(PyValueError::new_err(format!("timeout: {error}"))),
        };
        self.0.get().acquire(py, deadline)
    }

    fn release(&self, py: Python<'_>) -> PyResult<()> {
        self.0.get().lock.release(py)
    }

    fn __enter__(&self, py: Python<'_>) -> PyResult<bool> {
        self.0.get().acquire(py, None)
    }

    #[pyo3(signature = (_type, _value, _traceback, /))]
    fn __exit__(
        &self,
        _type: &Bound<'_, PyAny>,
        _value: &Bound<'_, PyAny>,
        _traceback: &Bound<'_, PyAny>,
    ) -> PyResult<()> {
        self.release(_type.py())
    }
}
