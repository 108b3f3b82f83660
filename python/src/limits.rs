//! What NumPy gives for parameters that the library refuses: NaN for NaN, and mostly the limit for
//! an infinity. Such an element still takes its place in the sequence, so a gap in the data moves no
//! other value.

use crate::catalogue::Row;

pub struct Limits {
    /// Valid parameters, which are drawn from in place of the others.
    pub stand_in: Row,
    /// The result for a row, given the stand-in's sample. It is `None`, whatever that sample, for a
    /// row that the library is to take or refuse.
    pub result: fn(Row, f64) -> Option<f64>,
}

const STANDARD: Row = [0.0, 1.0, 0.0, 0.0];
const ONES: Row = [1.0; 4];

/// An integer cannot be NaN, so NumPy refuses what the library does.
pub const NONE: Limits = Limits { stand_in: ONES, result: |_, _| None };

pub const NORMAL: Limits = Limits { stand_in: STANDARD, result: normal };

pub const LOG_NORMAL: Limits = Limits {
    stand_in: STANDARD,
    result: |row, x| {
        // The logarithm is infinite or NaN, and only the sign of the normal can matter to it.
        let logarithm = normal(row, if x < 1.0 { -1.0 } else { 1.0 })?;
        Some(if logarithm < 0.0 { 0.0 } else { logarithm })
    },
};

pub const TRUNCATED_NORMAL: Limits = Limits {
    stand_in: ONES,
    result: |row @ [_, scale, low, high], _| gap(&row).filter(|_| !(scale < 0.0 || low > high)),
};

pub const UNIFORM: Limits =
    Limits { stand_in: ONES, result: |[low, high, ..], _| gap(&[low, high]) };

/// Of a distribution whose one parameter is a scale.
pub const SCALED: Limits =
    Limits { stand_in: ONES, result: |[scale, ..], _| unbounded(&[scale], &[]).then_some(scale) };

/// A sample is an exponential to the power 1 / `shape`. To NumPy a shape of 0 means the constant 0.
pub const WEIBULL: Limits = Limits {
    stand_in: ONES,
    result: |[_, shape, ..], exponential| match shape {
        0.0 => Some(0.0),
        f64::INFINITY => Some(1.0),
        _ if 1.0 / shape == f64::INFINITY => {
            Some(if exponential < 1.0 { 0.0 } else { 1.0 / shape })
        }
        _ => gap(&[shape]),
    },
};

pub const GAMMA: Limits = Limits {
    stand_in: ONES,
    result: |[shape, scale, ..], _| unbounded(&[shape, scale], &[]).then_some(shape * scale),
};

pub const NONCENTRAL_CHI_SQUARED: Limits = Limits {
    stand_in: ONES,
    result: |[df, shift, ..], _| unbounded(&[shift], &[df]).then_some(df + shift),
};

/// The library takes an infinite `df`, which gives normals.
pub const STUDENT_T: Limits = Limits { stand_in: ONES, result: |[df, ..], _| gap(&[df]) };

pub const BETA: Limits = Limits {
    stand_in: ONES,
    result: |[a, b, ..], _| unbounded(&[], &[a, b]).then_some(a / (a + b)),
};

fn normal([loc, scale, ..]: Row, z: f64) -> Option<f64> {
    unbounded(&[loc.abs(), scale], &[]).then_some(loc + scale * z)
}

/// NaN, if one of `values` is.
fn gap(values: &[f64]) -> Option<f64> {
    values.iter().any(|value| value.is_nan()).then_some(f64::NAN)
}

/// Whether a parameter is infinite or NaN, and none is below its range.
fn unbounded(not_negative: &[f64], positive: &[f64]) -> bool {
    not_negative.iter().chain(positive).any(|value| !value.is_finite())
        && !not_negative.iter().any(|&value| value < 0.0)
        && !positive.iter().any(|&value| value <= 0.0)
}
