//! gaussfill for NumPy. This crate turns Python's arguments into the library's, and holds no
//! sampling logic.
//!
//! The classes `Generator` and `BitGenerator` are Python's, as they derive from NumPy's. Both hold a
//! `stream`, which is the one state. NumPy's methods reach it through the `capsule`, ours are listed
//! in `methods` and added by `install`, and all share its `lock`.
//!
//! A call of ours goes `install` → `signature` → `elementwise`, which reads each `parameter` and the
//! `output`. Numbers then go straight to the `catalogue`, and arrays by way of `samples`. Methods
//! that are not in the catalogue have files of their own: `integers`, `choice`, `order` and
//! others. Arguments in rarer forms are converted by Python code, which only `interpreter` may call.

#![deny(unsafe_op_in_unsafe_fn)]
#![warn(clippy::undocumented_unsafe_blocks)]

mod array;
mod bounds;
mod broadcast;
mod capsule;
mod catalogue;
mod choice;
mod dirichlet;
mod elements;
mod elementwise;
mod error;
mod format;
mod halves;
mod install;
mod integer;
mod integers;
mod interpreter;
mod limits;
mod lock;
mod methods;
mod multinomial;
mod multivariate;
mod noise;
mod normals;
mod order;
mod output;
mod parameter;
mod reader;
mod rows;
mod runs;
mod samples;
mod signature;
mod stream;
mod tensor;
mod threads;
mod transform;
mod transposed;
mod weights;
mod wholes;

use pyo3::prelude::*;

// The lock counts on the GIL.
#[pymodule(gil_used = true)]
mod _native {
    use pyo3::prelude::*;

    #[pymodule_export]
    use super::{
        install::install,
        integer::unsigned,
        methods::{fill_runs, skip_samples},
        multivariate::Factored,
        normals::fill_normal_unseeded,
        parameter::as_array,
        stream::{Stream, StreamLock},
        transform::{exp, inverse_cdf, ln, normal_cdf},
    };

    #[pymodule_export]
    #[allow(non_upper_case_globals, reason = "Python's name")]
    const __version__: &str = env!("CARGO_PKG_VERSION");

    #[pymodule_init]
    fn init(module: &Bound<'_, PyModule>) -> PyResult<()> {
        super::interpreter::prepare(module.py())
    }
}
