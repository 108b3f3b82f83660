//! Holds every function, method and distribution to the bound that `docs/accuracy.md` states.
//!
//! Each test prints its worst error and the input that has it, which `--nocapture` shows.
//! `GAUSSFILL_DENSITY=n` makes every random sweep `n` times as dense.

mod backends;
mod chosen;
mod inputs;
mod measure;
mod precise;
mod standard_normal;

mod box_muller;
mod choices;
mod counts;
mod distributions;
mod emulated_fma;
mod functions;
mod gammas;
mod methods;
mod tails;
mod transform;
mod truncated_normal;

use testkit::in_both_types;
