//! Fills `f32` and `f64` slices with normal random numbers, by a SIMD Box-Muller transform.
//!
//! ```
//! use gaussfill::{Generator, Normal};
//!
//! // No set-up: a generator for each thread, seeded by the operating system.
//! let mut noise = vec![0.0_f32; 4096];
//! gaussfill::fill_normal(&mut noise);
//!
//! // Seeded: the same bits on every machine.
//! let mut rng = Generator::new(42);
//! rng.fill_normal(&mut noise);
//! let z: f64 = rng.normal();
//! rng.add_noise(&Normal::new(0.0, 0.1)?, &mut noise);
//! # Ok::<(), gaussfill::Error>(())
//! ```
//!
//! It also has some twenty other distributions, [`Integers`], coins, weighted choices and shuffles.
//!
//! [`Generator`] has the verbs: fills, single draws, shuffles, substreams, skipping and checkpoints. Each
//! distribution makes a [`Sampler`]: by `new` from numbers, and by `each` from parameters that differ from
//! one element to the next. [`transform`] has `exp`, `ln` and normals of your own uniforms.
//!
//! # Promises
//!
//! - **The same bits everywhere.** A value depends on the seed, the [`Method`], its position and its
//!   parameters: not on the instruction set, the compiler's flags, how calls split the work, the number of threads,
//!   or the release.
//! - **Whole tails.** No tail but [`Uniform`]'s is cut above probability 2⁻⁶⁰, in `f32` too. Beside a
//!   finite bound, a [`TruncatedNormal`] resolves 4e-11 of its spread or finer.
//! - **Known accuracy.** A Box-Muller normal is within 5 ULP of the exact transform of its
//!   uniforms. `docs/accuracy.md` has the bounds of the rest.
//! - **Small and safe.** There is no unsafe code here, and no serial fill or draw allocates.
//!
//! # Features
//!
//! | feature | adds |
//! |---|---|
//! | `std` (default) | the choice of [`Backend`] at run time, the free function `fill_normal`, `Generator::from_os`, and `alloc` |
//! | `alloc` | `Categorical`, `Dirichlet`, `Multinomial`, `MultivariateNormal`, `Generator::normal_vec` and the two `Generator::choose_distinct` |
//! | `rand_08`, `rand_09` | `RngCore` and `SeedableRng` of `rand` 0.8 and 0.9 for [`Generator`] |
//! | `rayon` | `Generator::par_fill_normal`, `par_fill_from` and `par_fill_rows` |
//! | `serde` | `Serialize` and `Deserialize` for [`Generator`], as its [`Checkpoint`] |
//!
//! An unoptimized build is slow. This makes debug builds of your program fast:
//!
//! ```toml
//! [profile.dev.package]
//! gaussfill = { opt-level = 3, debug = false, debug-assertions = false }
//! chacha20 = { opt-level = 3 }
//! ```

#![no_std]
#![cfg_attr(docsrs, feature(doc_cfg), doc(auto_cfg(hide(has_os))))]
#![forbid(unsafe_code)]

#[cfg(feature = "alloc")]
extern crate alloc;
#[cfg(any(feature = "std", test))]
extern crate std;

#[cfg(test)]
mod accuracy;
#[cfg(feature = "alloc")]
mod covariance;
mod distribution;
mod engine;
mod error;
mod generator;
mod math;
#[cfg(feature = "alloc")]
mod memory;
mod method;
#[cfg(all(precompiled, not(test)))]
mod precompiled;
mod sequence;
mod simd;
pub mod transform;

/// Runs the manual's examples as tests.
#[cfg(doctest)]
#[doc = include_str!("../README.md")]
#[doc = include_str!("../docs/guide.md")]
struct Manual;

#[cfg(feature = "alloc")]
pub use covariance::CovarianceOptions;
pub use distribution::*;
pub use engine::{Each, Parameter, RowSampler, Sampler};
pub use error::Error;
#[cfg(all(feature = "std", has_os))]
pub use generator::fill_normal;
pub use generator::{Checkpoint, Generator};
pub use method::Method;
/// The version of `rand_core` whose traits [`Generator`] implements.
pub use rand_core;
pub use sequence::{Float, Positions};
pub use simd::Backend;
