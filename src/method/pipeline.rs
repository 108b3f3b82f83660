//! What the kernels' pipelines share.
//!
//! A value is one long chain of dependent steps, and a CPU does not look far enough ahead to overlap
//! enough of them. So each pass of a pipeline takes several items one stage further.

/// Whether `stage` has one of `count` items to work on in this `pass` of a pipeline.
#[inline(always)]
pub fn stage_is_active(stage: usize, pass: usize, count: usize) -> bool {
    pass.wrapping_sub(stage) < count
}
