//! One fill.

use super::formula::Formula;
use super::output::Mode;
use crate::sequence::CounterKey;
use crate::simd::Backend;

/// What one fill is to do, and with what.
pub struct Job<'a, F: Formula, C> {
    pub backend: Backend,
    pub constants: C,
    pub key: CounterKey,
    /// The word of element `i` is at position `origin + i`, wherever `out` starts.
    pub origin: u64,
    /// The element that `out` starts at.
    pub first: usize,
    pub out: &'a mut [F::Sample],
    pub mode: Mode,
}
