//! The ways to turn random bits into standard normals.

pub(crate) mod box_muller;
pub(crate) mod deep;
pub(crate) mod inverse_cdf;
pub(crate) mod layout;
pub(crate) mod pipeline;
pub(crate) mod polar;
pub(crate) mod receiver;

use core::fmt;
use core::str::FromStr;

use crate::error::Error;

/// How a [`Generator`](crate::Generator) makes its normals, and so everything built on them.
///
/// Each method has sequences of its own, unrelated to the others'. It prints as, and parses from, one of
/// `box-muller`, `polar` and `inverse-cdf`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Method {
    /// A radius and an angle give two normals. It is the fastest, and within 5 ULP.
    #[default]
    BoxMuller,
    /// Marsaglia's form of Box-Muller: points in the unit disc, found by rejection, stand in for
    /// the sine and cosine.
    Polar,
    /// The normal's quantile of one uniform.
    InverseCdf,
}

/// The methods and their names, in the order of their codes.
const METHODS: [Method; 3] = [Method::BoxMuller, Method::Polar, Method::InverseCdf];
const NAMES: [&str; 3] = ["box-muller", "polar", "inverse-cdf"];

impl Method {
    /// The number that stands for this method in nonces and checkpoints.
    pub(crate) fn code(self) -> u8 {
        self as u8
    }

    pub(crate) fn from_code(code: u8) -> Option<Self> {
        METHODS.get(usize::from(code)).copied()
    }
}

impl fmt::Display for Method {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(NAMES[usize::from(self.code())])
    }
}

impl FromStr for Method {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let code = NAMES.iter().position(|name| name.eq_ignore_ascii_case(text));
        code.map(|code| METHODS[code]).ok_or(Error::UnknownMethod { known: &NAMES })
    }
}
