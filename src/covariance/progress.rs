//! Lets the caller stop long work.

use crate::error::Error;

/// A step is about one multiply-add on a number in memory. This many take some milliseconds.
const STEPS_BETWEEN_CALLS: usize = 1 << 24;

/// Counts the work done, and asks the caller's callback now and then.
pub struct Progress<'a> {
    stop: Option<&'a mut dyn FnMut() -> bool>,
    steps: usize,
}

impl<'a> Progress<'a> {
    pub fn new(stop: Option<&'a mut dyn FnMut() -> bool>) -> Self {
        Self { stop, steps: 0 }
    }

    #[inline]
    pub fn advance(&mut self, steps: usize) -> Result<(), Error> {
        self.steps += steps;
        if self.steps >= STEPS_BETWEEN_CALLS {
            self.steps = 0;
            if self.stop.as_mut().is_some_and(|stop| stop()) {
                return Err(Error::Interrupted);
            }
        }
        Ok(())
    }

    /// For entries that are moved one by one, or to memory that was never touched.
    #[inline]
    pub fn advance_by_copies(&mut self, entries: usize) -> Result<(), Error> {
        self.advance(8 * entries)
    }
}
