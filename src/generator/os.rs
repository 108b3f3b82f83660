//! Generators that the operating system seeds.

use std::cell::RefCell;

use super::Generator;
use crate::error::Error;
use crate::sequence::{Float, Key};

impl Generator {
    /// A generator with a key from the operating system. Its [`checkpoint`](Self::checkpoint) lets
    /// a run be repeated.
    ///
    /// # Errors
    ///
    /// If the operating system gives no random bytes.
    pub fn from_os() -> Result<Self, Error> {
        let mut key = [0; 32];
        #[allow(clippy::unnecessary_cast, reason = "the code is not an i32 on every target")]
        getrandom::fill(&mut key)
            .map_err(|error| Error::Os { code: error.raw_os_error().map(|code| code as i32) })?;
        Ok(Self::from_key(Key(key)))
    }
}

/// A thread's generator, and what tells it that it now lives in a child process.
struct Local {
    generator: Generator,
    guard: forkguard::Guard,
}

std::thread_local! {
    static LOCAL: RefCell<Option<Local>> = const { RefCell::new(None) };
}

/// Overwrites `out` with standard normals, with no set-up.
///
/// Each thread has a generator of its own, which the operating system seeds on first use and again
/// after a `fork`. For values that can be repeated, use a [`Generator`].
///
/// ```
/// let mut noise = [0.0_f32; 1024];
/// gaussfill::fill_normal(&mut noise);
/// assert!(noise.iter().all(|&z| z != 0.0));
/// ```
///
/// # Panics
///
/// If the operating system gives no random bytes.
#[inline]
pub fn fill_normal<T: Float>(out: &mut [T]) {
    // `try_with` is inlined where `with` is not. It fails only for a value that needs dropping.
    let filled = LOCAL.try_with(
        #[inline(always)]
        |cell| {
            let slot = &mut *cell.borrow_mut();
            if let Some(local) = slot
                && !local.guard.detected_fork()
            {
                local.generator.fill_normal(out);
            } else {
                seed_and_fill(slot, out);
            }
        },
    );
    filled.expect("the generator lasts as long as its thread");
}

#[cold]
#[inline(never)]
fn seed_and_fill<T: Float>(slot: &mut Option<Local>, out: &mut [T]) {
    // Emptied first, so that a child that survives the panic never goes on with its parent's key.
    *slot = None;
    let generator = Generator::from_os().unwrap_or_else(|error| panic!("{error}"));
    slot.insert(Local { generator, guard: forkguard::new() }).generator.fill_normal(out);
}
