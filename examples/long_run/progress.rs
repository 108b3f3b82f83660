//! A line on the terminal that says how far a job has got.

use std::io::{IsTerminal, stderr};
use std::sync::atomic::{AtomicU64, Ordering};

/// The line is cleared when this is dropped.
pub struct Progress<'a> {
    name: &'a str,
    steps: u64,
    done: AtomicU64,
}

impl<'a> Progress<'a> {
    pub fn new(name: &'a str, steps: u64) -> Self {
        Self { name, steps, done: AtomicU64::new(0) }
    }

    pub fn step(&self) {
        let done = self.done.fetch_add(1, Ordering::Relaxed) + 1;
        show(&format!("{}: {}%", self.name, 100 * done / self.steps));
    }
}

impl Drop for Progress<'_> {
    fn drop(&mut self) {
        show("");
    }
}

fn show(line: &str) {
    if stderr().is_terminal() {
        eprint!("{line:50}\r");
    }
}
