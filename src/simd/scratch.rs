//! Scratch space on the stack, which safe code has to clear.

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

/// The most elements of scratch space, which stay in the first cache.
pub const MOST_SCRATCH: usize = 2048;

/// Hands `work` scratch space for `len` elements, up to [`MOST_SCRATCH`].
#[inline(always)]
pub fn with_scratch<S: Copy + Default>(len: usize, work: impl FnOnce(&mut [S])) {
    // It has to be cleared, which a short slice must not pay much for.
    let (mut tiny, mut short, mut long);
    work(if len <= 16 {
        tiny = [S::default(); 16];
        &mut tiny[..len]
    } else if len <= 256 {
        short = [S::default(); 256];
        &mut short[..len]
    } else {
        long = [S::default(); MOST_SCRATCH];
        &mut long[..len]
    });
}

/// Hands `work` each part of `out`, with the index of its first element and as much scratch space.
#[inline(always)]
pub fn in_parts<T, S: Copy + Default>(
    out: &mut [T],
    mut work: impl FnMut(usize, &mut [T], &mut [S]),
) {
    with_scratch(
        out.len().min(MOST_SCRATCH),
        #[inline(always)]
        |scratch| {
            for (start, part) in (0..).step_by(MOST_SCRATCH).zip(out.chunks_mut(MOST_SCRATCH)) {
                let len = part.len();
                work(start, part, &mut scratch[..len]);
            }
        },
    );
}
