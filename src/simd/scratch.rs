//! Scratch space for vectors.

/// Starts its contents on a cache line, so that no register's load straddles two.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Aligned<T>(pub T);

/// Aligned space that is cleared only if it is needed.
///
/// The `bool` is a place for the `Option`'s tag. Without one, the compiler clears a copy and then moves that.
pub struct Lazy<T>(Option<(Aligned<T>, bool)>);

impl<T> Lazy<T> {
    #[inline(always)]
    pub fn new() -> Self {
        Self(None)
    }

    #[inline(always)]
    pub fn get_or_clear(&mut self, cleared: impl FnOnce() -> T) -> &mut T {
        &mut self.0.get_or_insert_with(|| (Aligned(cleared()), false)).0.0
    }

    #[inline(always)]
    pub fn get(&mut self) -> Option<&mut T> {
        self.0.as_mut().map(|(Aligned(space), _)| space)
    }
}
