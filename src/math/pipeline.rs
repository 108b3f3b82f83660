//! What the kernels' pipelines share.
//!
//! A value is one long chain of dependent operations, and a CPU does not look far enough ahead to
//! overlap enough of them. So each pass of a pipeline takes several items one stage further.

/// The number of registers in each stage of a short pipeline.
pub const STAGE_WIDTH: usize = 4;

/// Whether `stage` has one of the `count` items to work on in this `pass`.
#[inline(always)]
pub fn busy(pass: usize, stage: usize, count: usize) -> bool {
    pass.wrapping_sub(stage) < count
}
