//! The lock that NumPy's methods and ours share.
//!
//! NumPy takes whatever object `bit_generator.lock` is, and then draws without the GIL. Python's
//! own locks cost more than a sample, and stay locked for ever in a child if another thread held
//! them at the fork. This one is plain data that the GIL guards. So short work, which keeps the
//! GIL, need only see that it is free; and `os.fork`, which holds the GIL, never finds it half
//! changed.

use std::cell::UnsafeCell;
use std::collections::VecDeque;
use std::thread::{self, Thread, ThreadId};
use std::time::{Duration, Instant};

use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;

/// How often a waiting thread looks for Ctrl-C.
const PATIENCE: Duration = Duration::from_millis(50);

thread_local! {
    static THIS_THREAD: ThreadId = thread::current().id();
}

/// A reentrant lock, which threads get in the order that they asked.
pub struct Lock(UnsafeCell<Holders>);

// SAFETY: `Lock::holders` is the only access, and it needs the GIL.
unsafe impl Sync for Lock {}

struct Holders {
    owner: Option<ThreadId>,
    /// How many times the owner has acquired it.
    depth: usize,
    waiting: VecDeque<Thread>,
    fork: forkguard::Guard,
}

impl Lock {
    pub fn new() -> Self {
        let (waiting, fork) = (VecDeque::new(), forkguard::new());
        Self(UnsafeCell::new(Holders { owner: None, depth: 0, waiting, fork }))
    }

    /// `work` must neither run Python code nor call this again.
    #[inline]
    fn holders<R>(&self, _: Python<'_>, work: impl FnOnce(&mut Holders) -> R) -> R {
        // SAFETY: The module declares that it needs the GIL, which `work` keeps.
        work(unsafe { &mut *self.0.get() })
    }

    #[inline]
    pub fn is_free(&self, py: Python<'_>) -> bool {
        self.holders(py, |holders| holders.owner.is_none())
    }

    /// After a fork, forgets the threads that the child lacks. Tells whether one was the owner.
    pub fn forget_lost_threads(&self, py: Python<'_>) -> bool {
        self.holders(py, |holders| {
            if !holders.fork.detected_fork() {
                return false;
            }
            holders.waiting.clear();
            let me = THIS_THREAD.with(|&id| id);
            holders.owner.take_if(|&mut owner| owner != me).is_some()
        })
    }

    /// Tells whether it got the lock by the `deadline`.
    pub fn acquire(&self, py: Python<'_>, deadline: Option<Instant>) -> PyResult<bool> {
        let me = THIS_THREAD.with(|&id| id);
        if self.holders(py, |holders| holders.try_take(me)) {
            return Ok(true);
        }
        self.holders(py, |holders| holders.waiting.push_back(thread::current()));
        let outcome = self.wait(py, me, deadline);
        self.holders(py, |holders| {
            if let Some(place) = holders.waiting.iter().position(|thread| thread.id() == me) {
                holders.waiting.remove(place);
            }
            holders.wake_next();
        });
        outcome
    }

    fn wait(&self, py: Python<'_>, me: ThreadId, deadline: Option<Instant>) -> PyResult<bool> {
        loop {
            let left = deadline.map_or(PATIENCE, |at| at.saturating_duration_since(Instant::now()));
            if left.is_zero() {
                return Ok(false);
            }
            py.detach(|| thread::park_timeout(left.min(PATIENCE)));
            py.check_signals()?;
            if self.holders(py, |holders| holders.try_take(me)) {
                return Ok(true);
            }
        }
    }

    pub fn release(&self, py: Python<'_>) -> PyResult<()> {
        let me = THIS_THREAD.with(|&id| id);
        self.holders(py, |holders| {
            if holders.owner != Some(me) {
                return Err(PyRuntimeError::new_err("cannot release un-acquired lock"));
            }
            holders.depth -= 1;
            if holders.depth == 0 {
                holders.owner = None;
                holders.wake_next();
            }
            Ok(())
        })
    }
}

impl Holders {
    fn try_take(&mut self, me: ThreadId) -> bool {
        if self.owner.is_none() && self.waiting.front().is_none_or(|first| first.id() == me) {
            (self.owner, self.depth) = (Some(me), 0);
        }
        let is_mine = self.owner == Some(me);
        self.depth += usize::from(is_mine);
        is_mine
    }

    fn wake_next(&self) {
        if let (None, Some(next)) = (self.owner, self.waiting.front()) {
            next.unpark();
        }
    }
}
