//! Exports a function to C, and describes it for the headers.

use std::ffi::c_void;

use gaussfill::MultivariateNormal;

use crate::handle::Handle;
use crate::memory::{Place, Text};
use crate::status::Status;

/// An exported function.
pub struct Function {
    pub name: &'static str,
    /// One entry for each line.
    pub docs: &'static [&'static str],
    pub arguments: &'static [(&'static str, Spelling)],
    pub returns: Spelling,
}

/// Gives a type as C writes it.
pub type Spelling = fn() -> String;

/// Exports each function under its own name, and evaluates to their `&[Function]`.
///
/// A function with no `->` returns a status to C, and its body may use `?`. One with a `->` must not
/// panic. The suffix `_f32` or `_f64` is added by [`export_for_floats`].
macro_rules! export {
    ($($(#[doc = $doc:expr])* fn $name:ident($($argument:ident: $type:ty),* $(,)?)
        $(-> $returns:ty)? $body:block)*
    ) => {
        &[$({
            use $crate::signature::{CType, Function, export};
            type Returned = export!(@returned $($returns)?);

            #[unsafe(no_mangle)]
            unsafe extern "C" fn $name($($argument: $type),*) -> Returned {
                export!(@body $body $($returns)?)
            }

            Function {
                name: stringify!($name),
                docs: &[$($doc),*],
                arguments: &[$((stringify!($argument), <$type>::spelling)),*],
                returns: Returned::spelling,
            }
        }),*]
    };
    (@returned) => { $crate::status::Status };
    (@returned $returns:ty) => { $returns };
    (@body $body:block) => { $crate::status::status_of(#[inline(always)] move || $body) };
    (@body $body:block $returns:ty) => { $body };
}
pub(crate) use export;

/// [`export`] with `T` as `f32` and then as `f64`. It evaluates to `&[&[Function]]`.
macro_rules! export_for_floats {
    (@for $float:ident $($(#[doc = $doc:expr])* fn $name:ident $arguments:tt
        $(-> $returns:ty)? $body:block)*
    ) => {{
        type T = $float;
        pastey::paste! {
            $crate::signature::export! {
                $($(#[doc = $doc])* fn [<$name _ $float>] $arguments $(-> $returns)? $body)*
            }
        }
    }};
    ($($functions:tt)*) => {
        &[export_for_floats!(@for f32 $($functions)*), export_for_floats!(@for f64 $($functions)*)]
    };
}
pub(crate) use export_for_floats;

/// A type that C has a name for.
pub(crate) trait CType {
    fn spelling() -> String;
}

macro_rules! spell {
    ($($type:ty = $name:literal,)*) => {
        $(impl CType for $type {
            fn spelling() -> String {
                $name.to_owned()
            }
        })*
    };
}

spell! {
    () = "void",
    c_void = "void",
    f32 = "float",
    f64 = "double",
    u64 = "uint64_t",
    usize = "size_t",
    Handle = "gaussfill_rng",
    MultivariateNormal<f32> = "gaussfill_multivariate_f32",
    MultivariateNormal<f64> = "gaussfill_multivariate_f64",
    Text = "const char *",
    Status = "gaussfill_status",
}

macro_rules! spell_pointers {
    ($($pointer:ty = $qualifier:literal,)*) => {
        $(impl<T: CType> CType for $pointer {
            fn spelling() -> String {
                format!("{}{} *", $qualifier, T::spelling()).replace("* *", "**")
            }
        })*
    };
}

spell_pointers! {
    *const T = "const ",
    *mut T = "",
    Place<T> = "",
    Option<&T> = "const ",
    Option<&mut T> = "",
    Option<Box<T>> = "",
}
