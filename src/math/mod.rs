//! The elementary functions, each written once for both types and every width.
//!
//! They are built from correctly rounded operations alone, so they give the same bits on every
//! backend. None checks its argument: each states the range that it is right for.

mod exp;
mod log;
mod normal_tail;
mod polynomial;
mod quantile;
mod sin_cos;
mod stirling;
mod uniform;

pub(crate) use exp::{exp, exp_m1, exp_up_to};
pub(crate) use log::{Log, atanh_excess, ln, neg_ln};
pub(crate) use normal_tail::{hazard_excess, normal_tail};
pub(crate) use quantile::{normal_quantile, quantile_log, quantile_of_log};
pub(crate) use sin_cos::{scaled_sin_cos, scaled_sin_cos_pi, sin_cos_pi};
pub(crate) use stirling::stirling_error;
pub(crate) use uniform::{
    from_signed_uniform, on_side_of, signed_uniform, signed_uniform_of, standard_exponential,
    step_within, uniform_within,
};
