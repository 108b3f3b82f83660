//! Numbers whose type is known only at run time.

use std::fmt;

/// The type of a sample or a parameter.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Type {
    F32,
    F64,
    U64,
}

impl Type {
    pub const ALL: [Self; 3] = [Self::F32, Self::F64, Self::U64];

    /// The nearest float of this type. A count is held in an `f64`.
    pub fn round(self, x: f64) -> f64 {
        if self == Self::F32 { (x as f32).into() } else { x }
    }

    /// The next float down.
    pub fn below(self, x: f64) -> f64 {
        if self == Self::F32 { (x as f32).next_down().into() } else { x.next_down() }
    }

    /// The next float up.
    pub fn above(self, x: f64) -> f64 {
        -self.below(-x)
    }
}

impl fmt::Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{self:?}").to_lowercase())
    }
}

/// A `Vec` of any [`Type`].
#[derive(Clone, Debug)]
pub enum Values {
    F32(Vec<f32>),
    F64(Vec<f64>),
    U64(Vec<u64>),
}

impl Values {
    pub fn new(of: Type, numbers: &[f64]) -> Self {
        match of {
            Type::F32 => Self::F32(numbers.iter().map(|&x| x as f32).collect()),
            Type::F64 => Self::F64(numbers.to_vec()),
            Type::U64 => Self::U64(numbers.iter().map(|&x| x as u64).collect()),
        }
    }

    /// Floats are -0, which changes nothing that is added to it.
    pub fn zeros(of: Type, len: usize) -> Self {
        Self::new(of, &vec![-0.0; len])
    }

    pub fn numbers(&self) -> Vec<f64> {
        match self {
            Self::F32(values) => values.iter().map(|&x| x.into()).collect(),
            Self::F64(values) => values.clone(),
            Self::U64(values) => values.iter().map(|&x| x as f64).collect(),
        }
    }

    pub fn bits(&self) -> Vec<u64> {
        match self {
            Self::F32(values) => values.iter().map(|x| x.to_bits().into()).collect(),
            Self::F64(values) => values.iter().map(|x| x.to_bits()).collect(),
            Self::U64(values) => values.clone(),
        }
    }
}

/// The Rust type that a [`Type`] stands for. It panics at values of another.
pub(crate) trait Element: Copy + Send {
    const TYPE: Type;

    fn slice(values: &Values) -> &[Self];
    fn slice_mut(values: &mut Values) -> &mut [Self];
}

macro_rules! elements {
    ($($element:ty: $variant:ident),*) => {$(
        impl Element for $element {
            const TYPE: Type = Type::$variant;

            fn slice(values: &Values) -> &[Self] {
                if let Values::$variant(values) = values { values } else { panic!("wrong type") }
            }

            fn slice_mut(values: &mut Values) -> &mut [Self] {
                if let Values::$variant(values) = values { values } else { panic!("wrong type") }
            }
        }
    )*};
}

elements!(f32: F32, f64: F64, u64: U64);
