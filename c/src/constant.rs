//! The named numbers of the header.

/// A constant of the header.
pub struct Constant {
    pub name: &'static str,
    pub value: i32,
    pub doc: &'static str,
}
