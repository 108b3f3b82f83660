//! Keeps kernels out of the caller's build.
//!
//! A generic function is compiled by each crate that uses it, at that crate's optimization level.
//! What a static points to is compiled here, once.

/// `value`, of type `type`, as this crate compiled it for the `f32` or `f64` that `T` stands for.
macro_rules! compiled {
    ($t:ident, $type:ty = $value:expr) => {{
        let single: &dyn core::any::Any = {
            type $t = f32;
            static SINGLE: $type = $value;
            &SINGLE
        };
        let double: &dyn core::any::Any = {
            type $t = f64;
            static DOUBLE: $type = $value;
            &DOUBLE
        };
        let chosen = if $t::SINGLE { single } else { double };
        chosen.downcast_ref::<$type>().expect("Float is sealed to f32 and f64")
    }};
}
pub(crate) use compiled;
