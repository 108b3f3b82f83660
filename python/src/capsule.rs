//! The C interface by which NumPy, Numba and Cython draw from the sequence of words.

use gaussfill::Generator;
use gaussfill::rand_core::Rng;
use pyo3::prelude::*;
use pyo3::types::PyCapsule;

/// `bitgen_t`, of `numpy/random/bitgen.h`. Callers hold the lock, or have the generator to
/// themselves.
#[repr(C)]
struct Interface {
    state: *mut Generator,
    next_uint64: extern "C" fn(&mut Generator) -> u64,
    next_uint32: extern "C" fn(&mut Generator) -> u32,
    next_double: extern "C" fn(&mut Generator) -> f64,
    next_raw: extern "C" fn(&mut Generator) -> u64,
}

/// Fills in the interface that `numpy.random.BitGenerator.__init__` left blank in `capsule`.
pub fn connect(capsule: &Bound<'_, PyCapsule>, state: *mut Generator) -> PyResult<()> {
    let blank = capsule.pointer_checked(Some(c"BitGenerator"))?.cast::<Interface>();
    // SAFETY: A capsule of that name points to a `bitgen_t`.
    unsafe {
        blank.write(Interface {
            state,
            next_uint64,
            next_uint32,
            next_double,
            next_raw: next_uint64,
        })
    };
    Ok(())
}

extern "C" fn next_uint64(rng: &mut Generator) -> u64 {
    rng.next_u64()
}

/// It takes a whole word, so that no spare half becomes a second state.
extern "C" fn next_uint32(rng: &mut Generator) -> u32 {
    rng.next_u32()
}

/// A multiple of 2⁻⁵³ in [0, 1), which is what NumPy's algorithms count on.
extern "C" fn next_double(rng: &mut Generator) -> f64 {
    (rng.next_u64() >> 11) as f64 * (f64::EPSILON / 2.0)
}
