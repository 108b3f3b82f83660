//! What a Python generator holds, and how threads share it.
//!
//! The lock cannot deadlock with the GIL, because no thread waits for it while holding the GIL, and
//! none runs Python code while holding it.

use std::sync::{Mutex, MutexGuard, PoisonError};

use gaussfill::Generator;
use gaussfill::rand_core::SeedableRng;
use pyo3::marker::Ungil;
use pyo3::prelude::*;
use pyo3::sync::MutexExt;

/// Work of this many steps takes some microseconds. For less it is not worth giving up the GIL,
/// which a busy thread would then keep for milliseconds.
const LONG: usize = 1 << 15;

/// Runs `work`, without the GIL if it takes many `steps`.
pub fn run<R: Ungil>(py: Python<'_>, steps: usize, work: impl Ungil + FnOnce() -> R) -> R {
    if steps < LONG { work() } else { py.detach(work) }
}

pub struct State {
    /// Boxed, because Python aligns an object to 16 bytes and this needs 64.
    pub rng: Box<Generator>,
    /// The number of children so far.
    pub spawned: u64,
}

impl State {
    /// A child that is new at every call. It takes nothing from this generator's sequences, and
    /// the fork sets it apart from every substream.
    pub fn spawn(&mut self) -> Generator {
        let child = self.rng.substream(self.spawned).fork();
        self.spawned = self.spawned.wrapping_add(1);
        child
    }
}

/// A [`State`] behind its lock. Any positions are valid, so a panic does not poison it.
pub struct Shared(Mutex<State>);

impl Shared {
    pub fn new(rng: Generator) -> Self {
        Self(Mutex::new(State { rng: Box::new(rng), spawned: 0 }))
    }

    /// For short work, which keeps the GIL.
    #[inline]
    pub fn lock(&self, py: Python<'_>) -> MutexGuard<'_, State> {
        self.0.lock_py_attached(py).unwrap_or_else(PoisonError::into_inner)
    }

    /// As [`run`], with the generator locked throughout, so that a fill is one run of its sequence.
    pub fn draw<R: Send>(
        &self,
        py: Python<'_>,
        steps: usize,
        work: impl Send + FnOnce(&mut Generator) -> R,
    ) -> R {
        if steps < LONG {
            return work(&mut self.lock(py).rng);
        }
        py.detach(|| work(&mut self.0.lock().unwrap_or_else(PoisonError::into_inner).rng))
    }
}
