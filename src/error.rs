//! The one error type.

use core::fmt;

/// Why a request was refused. Nothing has been written or drawn when one is returned.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's docs name its fields")]
pub enum Error {
    /// The parameter `name` has a `value` that does not meet the `requirement`.
    Parameter { name: &'static str, value: f64, requirement: &'static str },
    /// The bounds `low` and `high` do not meet the `requirement`.
    Bounds { low: f64, high: f64, requirement: &'static str },
    /// The slice `name` holds, at `index`, a `value` that does not meet the `requirement`.
    Element { name: &'static str, index: usize, value: f64, requirement: &'static str },
    /// The bounds `low` and `high` at `index` do not meet the `requirement`.
    ElementBounds { index: usize, low: f64, high: f64, requirement: &'static str },
    /// Two parameters are slices, of the unequal lengths `first` and `other`.
    ParameterLengths { first: usize, other: usize },
    /// The range of integers from `low` to `high` is empty. It is that of the element at `index`, if they differ.
    EmptyRange { low: i128, high: i128, inclusive: bool, index: Option<usize> },
    /// The slice `name` has `len` values, which are not whole rows of `row_len`, or that is not from 1 to 2³¹.
    RowLength { name: &'static str, len: usize, row_len: usize },
    /// The slice `name` has only zeros, or its `row` does.
    AllZero { name: &'static str, row: Option<usize> },
    /// More distinct choices are `wanted` than are `available`.
    TooManyChoices { wanted: usize, available: i128 },
    /// A sample might reach this `value`, which the type `type_name` does not hold.
    MightNotFit { value: i128, type_name: &'static str },
    /// The slices `u1` and `u2` have these unequal lengths.
    UnequalLengths { u1: usize, u2: usize },
    /// A covariance has `len` entries, which is not the square of its mean's `dimension`, or the
    /// mean is empty.
    CovarianceSize { dimension: usize, len: usize },
    /// A covariance's entry at `row` and `column` is `value`, and its `mirror` image differs by
    /// more than rounding.
    Asymmetric { row: usize, column: usize, value: f64, mirror: f64 },
    /// A covariance is indefinite by more than rounding, which showed at `row` and `column`. Making
    /// it valid would `change` a variance by more than is `allowed`.
    Indefinite { row: usize, column: usize, change: f64, allowed: f64 },
    /// A factor has `len` entries, which is not the square of its mean's `dimension`.
    FactorSize { dimension: usize, len: usize },
    /// A request for this many `bytes` of memory failed.
    OutOfMemory { bytes: usize },
    /// The caller's callback asked for the work to stop.
    Interrupted,
    /// A checkpoint is cut short: it has `len` bytes of the `expected` number.
    CheckpointTooShort { len: usize, expected: usize },
    /// A checkpoint has `len` bytes, more than the `expected` number.
    CheckpointTooLong { len: usize, expected: usize },
    /// A checkpoint does not match its checksum.
    CheckpointDamaged,
    /// The bytes are not a checkpoint of this library.
    ForeignCheckpoint,
    /// A checkpoint has a format `version` later than the `latest` that this release reads.
    CheckpointVersion { version: u8, latest: u8 },
    /// A backend's name is none of the `known` ones.
    UnknownBackend { known: &'static [&'static str] },
    /// A method's name is none of the `known` ones.
    UnknownMethod { known: &'static [&'static str] },
    /// The backend `name` does not run on this machine.
    UnavailableBackend { name: &'static str },
    /// The operating system gave no random bytes. `code` is its error number, if it named one.
    Os { code: Option<i32> },
}

const REMEDY: &str = "correct the matrix, or raise the tolerance";

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Parameter { name, value, requirement } => {
                write!(f, "{name} is {}, but must be {requirement}", Short(value))
            }
            Self::Bounds { low, high, requirement } => {
                write!(f, "low is {} and high is {}, but {requirement}", Short(low), Short(high))
            }
            Self::Element { name, index, value, requirement } => {
                write!(f, "{name}[{index}] is {}, but must be {requirement}", Short(value))
            }
            Self::ElementBounds { index, low, high, requirement } => {
                write!(f, "at index {index}, {}", Self::Bounds { low, high, requirement })
            }
            Self::ParameterLengths { first, other } => {
                write!(f, "one parameter has {first} elements, and another has {other}")
            }
            Self::EmptyRange { low, high, inclusive, index } => {
                index.map_or(Ok(()), |index| write!(f, "at index {index}, "))?;
                let requirement = if inclusive { "not exceed" } else { "be less than" };
                write!(
                    f,
                    "the range is empty: low is {low} and high is {high}, but low must {requirement} high"
                )
            }
            Self::RowLength { name, len: 0, row_len: 0 } => write!(f, "{name} is empty"),
            Self::RowLength { name, len, row_len } => write!(
                f,
                "{name} has {len} values for rows of {row_len}, but must be whole rows of 1 to 2^31 values"
            ),
            Self::AllZero { name, row } => {
                row.map_or(Ok(()), |row| write!(f, "in row {row}, "))?;
                write!(f, "{name} are all 0, but one must be positive")
            }
            Self::TooManyChoices { wanted, available } => {
                write!(f, "{wanted} distinct choices are wanted, but only {available} are possible")
            }
            Self::MightNotFit { value, type_name } => {
                write!(f, "a sample might reach {value}, and so not fit the type {type_name}")
            }
            Self::UnequalLengths { u1, u2 } => {
                let index = u1.min(u2);
                write!(f, "u1 has {u1} elements and u2 has {u2}, so index {index} has no partner")
            }
            Self::CovarianceSize { dimension: 0, .. } => write!(f, "mean is empty"),
            Self::CovarianceSize { dimension: d, len } => {
                write!(f, "covariance has {len} entries, but a mean of length {d} needs {d} x {d}")
            }
            Self::Asymmetric { row, column, value, mirror } => write!(
                f,
                "covariance is not symmetric: entry ({row}, {column}) is {}, \
                 and entry ({column}, {row}) is {}; {REMEDY}",
                Short(value),
                Short(mirror)
            ),
            Self::Indefinite { row, column, change, allowed } => write!(
                f,
                "covariance is not positive semidefinite: \
                 entry ({row}, {column}) is impossible beside the others. A valid matrix nearby \
                 adds {change:.1e} to a variance, where {allowed:.1e} is allowed; {REMEDY}"
            ),
            Self::FactorSize { dimension: d, len } => {
                write!(f, "lower has {len} entries, but a mean of length {d} needs {d} x {d}")
            }
            Self::OutOfMemory { bytes } => write!(f, "out of memory: {bytes} bytes were refused"),
            Self::Interrupted => write!(f, "the work was interrupted"),
            Self::CheckpointTooShort { len, expected } => {
                write!(f, "checkpoint is cut short: it has {len} of {expected} bytes")
            }
            Self::CheckpointTooLong { len, expected } => {
                write!(f, "checkpoint is too long: it has {len} bytes, not {expected}")
            }
            Self::CheckpointDamaged => write!(f, "checkpoint is damaged: its checksum is wrong"),
            Self::ForeignCheckpoint => write!(f, "the bytes are not a gaussfill checkpoint"),
            Self::CheckpointVersion { version, latest } => write!(
                f,
                "checkpoint is of a later version: it has format {version}, \
                 and this release reads up to {latest}"
            ),
            Self::UnknownBackend { known } => write!(f, "unknown backend: the names are {known:?}"),
            Self::UnknownMethod { known } => write!(f, "unknown method: the names are {known:?}"),
            Self::UnavailableBackend { name } => write!(f, "backend {name} does not run here"),
            Self::Os { code } => {
                write!(f, "the operating system gave no random bytes")?;
                code.map_or(Ok(()), |code| write!(f, " (error {code})"))
            }
        }
    }
}

/// Prints a number that was an `f32` as its caller wrote it: 0.1, and not 0.10000000149011612.
struct Short(f64);

impl fmt::Display for Short {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let single = self.0 as f32;
        if f64::from(single) == self.0 {
            write!(f, "{single:?}")
        } else {
            write!(f, "{:?}", self.0)
        }
    }
}

impl core::error::Error for Error {}

impl Error {
    /// This error about parameters, as one about those of the element at `index`.
    pub(crate) fn at(self, index: usize) -> Self {
        match self {
            Self::Parameter { name, value, requirement } => {
                Self::Element { name, index, value, requirement }
            }
            Self::Bounds { low, high, requirement } => {
                Self::ElementBounds { index, low, high, requirement }
            }
            other => other,
        }
    }

    /// Names the first of `values` that fails `test`, if any does.
    #[inline(always)]
    pub(crate) fn unless_all<T: Copy + Into<f64>>(
        name: &'static str,
        values: &[T],
        requirement: &'static str,
        test: impl Fn(f64) -> bool,
    ) -> Result<(), Self> {
        // A pass with no early exit is vectorized.
        if values.iter().fold(true, |all, &value| all & test(value.into())) {
            return Ok(());
        }
        let index = values.iter().take_while(|&&value| test(value.into())).count();
        Err(Self::Element { name, index, value: values[index].into(), requirement })
    }
}
