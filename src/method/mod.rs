//! The ways to turn random bits into standard normals.

pub(crate) mod box_muller;
pub(crate) mod deep;
pub(crate) mod inverse_cdf;
pub(crate) mod layout;
pub(crate) mod pipeline;
pub(crate) mod polar;
pub(crate) mod receiver;

/// How a [`Generator`](crate::Generator) makes its normals, and so everything built on them.
///
/// Each method has sequences of its own, unrelated to the others'.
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

impl Method {
    /// The number that stands for this method in nonces and checkpoints.
    pub(crate) fn code(self) -> u8 {
        match self {
            Self::BoxMuller => 0,
            Self::Polar => 1,
            Self::InverseCdf => 2,
        }
    }

    pub(crate) fn from_code(code: u8) -> Option<Self> {
        [Self::BoxMuller, Self::Polar, Self::InverseCdf].into_iter().find(|m| m.code() == code)
    }
}
