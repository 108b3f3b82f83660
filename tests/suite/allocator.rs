//! An allocator that counts each thread's requests, and can refuse them.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

thread_local! {
    /// How many more allocations of this thread succeed.
    pub static GRANTS: Cell<usize> = const { Cell::new(usize::MAX) };
    pub static BYTES: Cell<usize> = const { Cell::new(0) };
}

struct Rationed;

// SAFETY: all the work is `System`'s, and an allocator may refuse.
unsafe impl GlobalAlloc for Rationed {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        let Some(grants) = GRANTS.get().checked_sub(1) else { return std::ptr::null_mut() };
        GRANTS.set(grants);
        BYTES.set(BYTES.get().wrapping_add(layout.size()));
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Rationed = Rationed;

/// The number of allocations that `work` makes.
pub fn allocations(work: impl FnOnce()) -> usize {
    let before = GRANTS.get();
    work();
    before - GRANTS.get()
}
