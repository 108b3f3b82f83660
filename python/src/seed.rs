//! From Python's seeds to keys, and from a generator to a seed for NumPy.

use gaussfill::Generator;
use gaussfill::rand_core::{Rng, SeedableRng};
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::PyInt;

use crate::error::exception;
use crate::output::Optional;

/// The generator that `seed` names.
pub fn generator(seed: Optional<'_, '_>) -> PyResult<Generator> {
    let Some(seed) = seed else { return Generator::from_os().map_err(exception) };
    if let Ok(small) = seed.extract() {
        return Ok(Generator::new(small));
    }
    let bytes = match integer(seed)? {
        Some(integer) if integer.lt(0)? => {
            return Err(PyValueError::new_err("seed must not be negative"));
        }
        Some(integer) if integer.call_method0("bit_length")?.le(256)? => {
            integer.call_method1("to_bytes", (32, "little"))?
        }
        _ => hashed(seed)?,
    };
    Ok(Generator::from_seed(bytes.extract()?))
}

/// `seed` as an `int`, if it is an integer of any type.
fn integer<'py>(seed: &Bound<'py, PyAny>) -> PyResult<Option<Bound<'py, PyAny>>> {
    match seed.py().import("operator")?.call_method1("index", (seed,)) {
        Err(error) if error.is_instance_of::<PyTypeError>(seed.py()) => Ok(None),
        integer => integer.map(Some),
    }
}

/// The bytes of the key that a `SeedSequence` gives: `seed` itself, or one with it as entropy.
fn hashed<'py>(seed: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
    let sequence = if seed.hasattr("generate_state")? {
        seed.clone()
    } else {
        seed.py().import("numpy.random")?.call_method1("SeedSequence", (seed,))?
    };
    let words = sequence.call_method1("generate_state", (8,))?;
    words.call_method1("astype", ("<u4",))?.call_method0("tobytes")
}

/// A `numpy.random.Generator` whose seed is the next 256 bits of `rng`.
pub fn numpy_generator<'py>(py: Python<'py>, rng: &mut Generator) -> PyResult<Bound<'py, PyAny>> {
    let mut bytes = [0_u8; 32];
    rng.fill_bytes(&mut bytes);
    let seed = py.get_type::<PyInt>().call_method1("from_bytes", (bytes, "little"))?;
    py.import("numpy.random")?.call_method1("default_rng", (seed,))
}
