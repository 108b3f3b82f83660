//! Exports a function to C, and describes it for the headers.

use std::ffi::c_void;

use gaussfill::{Categorical, MultivariateNormal};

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
/// panic. Suffixes such as `_f32` are added by [`export_for`].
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

/// [`export`] for each type in a list, whose name is the suffix of the functions' names. With two lists,
/// it does so for each pair. It evaluates to `&[&[Function]]`.
macro_rules! export_for {
    ($first:ident in [$a:ident, $b:ident], $second:ident in [$($type:ident),*]: $($functions:tt)*) => {
        export_for!(@each [$([$first = $a, $second = $type])* $([$first = $b, $second = $type])*]
            { $($functions)* })
    };
    ($alias:ident in [$($type:ident),*]: $($functions:tt)*) => {
        export_for!(@each [$([$alias = $type])*] { $($functions)* })
    };
    (@each [$([$($alias:ident = $type:ident),*])*] $functions:tt) => {
        &[$({
            $(type $alias = $type;)*
            pastey::paste!(export_for!(@suffix [<$(_ $type)*>] $functions))
        }),*]
    };
    (@suffix $suffix:ident {
        $($(#[doc = $doc:expr])* fn $name:ident $arguments:tt $(-> $returns:ty)? $body:block)*
    }) => {
        pastey::paste! {
            $crate::signature::export! {
                $($(#[doc = $doc])* fn [<$name $suffix>] $arguments $(-> $returns)? $body)*
            }
        }
    };
}
pub(crate) use export_for;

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
    bool = "gaussfill_bool",
    i8 = "int8_t",
    u8 = "uint8_t",
    i32 = "int32_t",
    u32 = "uint32_t",
    i64 = "int64_t",
    u64 = "uint64_t",
    usize = "size_t",
    Handle = "gaussfill_rng",
    MultivariateNormal<f32> = "gaussfill_multivariate_f32",
    MultivariateNormal<f64> = "gaussfill_multivariate_f64",
    Categorical = "gaussfill_categorical",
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
