//! The five functions of each distribution in the catalogue.

use std::borrow::Cow;

use gaussfill::{Error, Generator, Parameter, Sampler};

use crate::handle::Handle;
use crate::memory::{Array, Place, required};
use crate::recent::{Bits, Recent};
use crate::signature::{Function, export};
use crate::status::{Failure, fail};

/// What to do with the samples.
#[derive(Clone, Copy)]
enum Verb {
    Fill,
    Add,
}

impl Verb {
    #[inline(always)]
    fn apply<T>(self, rng: &mut Generator, distribution: &impl Sampler<T>, out: &mut [T]) {
        match self {
            Self::Fill => rng.fill_from(distribution, out),
            Self::Add => rng.add_noise(distribution, out),
        }
    }
}

/// The values of the parameter `name`: one, or one for each element of `out`.
///
/// # Safety
///
/// Nothing but `out` is written while the result is in use.
unsafe fn values<'a, P: Copy, T: Copy>(
    name: &str,
    (start, len): (*const P, usize),
    out: Array<T>,
) -> Result<Cow<'a, [P]>, Failure> {
    let (values, n) = (Array::new(name, start, len)?, out.len());
    if len != 1 && len != n {
        fail!(BAD_LENGTH, "{name} has {len} elements, but must have 1, or {n} as out has");
    }
    unsafe { values.read_before(out) }
}

fn parameter<P: Copy>(values: &[P]) -> Parameter<'_, P> {
    match *values {
        [number] => Parameter::Number(number),
        _ => Parameter::Slice(values),
    }
}

/// Whether a distribution is set up in less time than it takes to look for it among the recent ones.
macro_rules! is_quick_to_set_up {
    ($name:ident) => {
        matches!(
            stringify!($name),
            "normal" | "log_normal" | "uniform" | "exponential" | "rayleigh" | "cauchy"
        )
    };
}

/// The `&[Function]` of one distribution, for one type of sample.
macro_rules! functions {
    (
        $doc:literal $name:ident: $sample:ident = $distribution:ty,
        $new:ident, $each:ident, ($($parameter:ident: $type:ty),*)
    ) => {{
        /// The distribution of these parameters.
        #[inline(always)]
        fn set_up(recent: &mut Recent, $($parameter: $type),*) -> Result<Cow<'_, $distribution>, Error> {
            if is_quick_to_set_up!($name) {
                return Ok(Cow::Owned(<$distribution>::$new($($parameter),*)?));
            }
            Ok(Cow::Borrowed(recent.get_or_set_up(
                [$($parameter.bits()),*],
                #[inline(always)]
                move || <$distribution>::$new($($parameter),*),
            )?))
        }

        #[inline(always)]
        unsafe fn by_numbers(
            verb: Verb,
            rng: Option<&mut Handle>,
            (out, n): (*mut $sample, usize),
            $($parameter: $type),*
        ) -> Result<(), Failure> {
            let (rng, out) = (required("rng", rng)?, Array::new("out", out, n)?);
            let distribution = set_up(&mut rng.recent, $($parameter),*)?;
            verb.apply(&mut rng.generator, &*distribution, unsafe { out.write() });
            Ok(())
        }

        #[inline(never)]
        unsafe fn by_arrays(
            verb: Verb,
            rng: Option<&mut Handle>,
            (out, n): (*mut $sample, usize),
            $($parameter: (*const $type, usize)),*
        ) -> Result<(), Failure> {
            let (rng, out) = (required("rng", rng)?, Array::new("out", out, n)?);
            $(let $parameter = unsafe { values(stringify!($parameter), $parameter, out) }?;)*
            let distribution = <$distribution>::$each($(parameter(&$parameter)),*)?;
            verb.apply(&mut rng.generator, &distribution, unsafe { out.write() });
            Ok(())
        }

        /// C++ and Fortran come here with plain numbers too, which are then set up only once.
        #[inline(always)]
        unsafe fn by_either(
            verb: Verb,
            rng: Option<&mut Handle>,
            out: (*mut $sample, usize),
            $($parameter: (*const $type, usize)),*
        ) -> Result<(), Failure> {
            if $($parameter.1 != 1)||* {
                return unsafe { by_arrays(verb, rng, out, $($parameter),*) };
            }
            $(let $parameter = Array::new(stringify!($parameter), $parameter.0, 1)?;)*
            unsafe { by_numbers(verb, rng, out, $($parameter.read()[0]),*) }
        }

        pastey::paste! { export! {
            #[doc = $doc]
            /// Sets *out to the next one.
            fn [<gaussfill_draw_ $name _ $sample>](
                rng: Option<&mut Handle>, out: Place<$sample>, $($parameter: $type),*
            ) {
                let (rng, out) = (required("rng", rng)?, unsafe { out.checked("out") }?);
                out.write(rng.generator.draw(&*set_up(&mut rng.recent, $($parameter),*)?));
                Ok(())
            }

            #[doc = $doc]
            /// Overwrites out with the next n.
            fn [<gaussfill_fill_from_ $name _ $sample>](
                rng: Option<&mut Handle>, out: *mut $sample, n: usize, $($parameter: $type),*
            ) {
                unsafe { by_numbers(Verb::Fill, rng, (out, n), $($parameter),*) }
            }

            #[doc = $doc]
            /// Adds the next n to out.
            fn [<gaussfill_add_ $name _ $sample>](
                rng: Option<&mut Handle>, out: *mut $sample, n: usize, $($parameter: $type),*
            ) {
                unsafe { by_numbers(Verb::Add, rng, (out, n), $($parameter),*) }
            }

            #[doc = $doc]
            /// Overwrites out with the next n. Each parameter is an array of length 1 or n.
            fn [<gaussfill_fill_each_ $name _ $sample>](
                rng: Option<&mut Handle>, out: *mut $sample, n: usize,
                $($parameter: *const $type, [<$parameter _len>]: usize),*
            ) {
                unsafe { by_either(Verb::Fill, rng, (out, n), $(($parameter, [<$parameter _len>])),*) }
            }

            #[doc = $doc]
            /// Adds the next n to out. Each parameter is an array of length 1 or n.
            fn [<gaussfill_add_each_ $name _ $sample>](
                rng: Option<&mut Handle>, out: *mut $sample, n: usize,
                $($parameter: *const $type, [<$parameter _len>]: usize),*
            ) {
                unsafe { by_either(Verb::Add, rng, (out, n), $(($parameter, [<$parameter _len>])),*) }
            }
        }}
    }};
}

macro_rules! all_functions {
    (
        floats { $(
            #[doc = $float_doc:literal]
            $float_name:ident = $float:ident::{$float_new:ident, $float_each:ident}($($real:ident),*);
        )* }
        counts { $(
            #[doc = $count_doc:literal]
            $count_name:ident = $count:ident::{$count_new:ident, $count_each:ident} $parameters:tt;
        )* }
    ) => {
        &[
            $(
                functions!($float_doc $float_name: f32 = gaussfill::$float<f32>,
                    $float_new, $float_each, ($($real: f32),*)),
                functions!($float_doc $float_name: f64 = gaussfill::$float<f64>,
                    $float_new, $float_each, ($($real: f64),*)),
            )*
            $(
                functions!($count_doc $count_name: u64 = gaussfill::$count,
                    $count_new, $count_each, $parameters),
            )*
        ]
    };
}

pub const FUNCTIONS: &[&[Function]] = gaussfill::catalogue!(all_functions);
