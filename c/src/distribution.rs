//! The five functions of each elementwise distribution, for each type of its samples.

use std::mem::MaybeUninit;

use gaussfill::{Bernoulli, Generator, Integers, Sampler};

use crate::argument::{Argument, parameter, values};
use crate::handle::Handle;
use crate::memory::{Array, Place, required};
use crate::recent::{Bits, Constructor};
use crate::signature::{Function, export};
use crate::status::Failure;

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

/// Whether a distribution is set up in less time than it takes to look for it among the recent ones.
macro_rules! is_quick_to_set_up {
    ($name:ident) => {
        matches!(
            stringify!($name),
            "normal"
                | "log_normal"
                | "uniform"
                | "exponential"
                | "rayleigh"
                | "cauchy"
                | "laplace"
                | "gumbel"
                | "integers"
                | "bernoulli"
        )
    };
}

/// The `&[Function]` of one distribution, for one type of sample. A parameter has its type in C, and then
/// its type in Rust. The distribution is cast if the sample's type is followed by `cast`.
macro_rules! functions {
    (
        $doc:literal $name:ident: $sample:ident $($cast:ident)? = $new:expr, $each:expr,
        ($($parameter:ident: $type:ty => $in_rust:ty),*)
    ) => {{
        #[inline(always)]
        fn constructor($($parameter: $type),*) -> impl Constructor<Made: Sampler<$sample>> {
            #[inline(always)]
            move || {
                $new($(Argument::<$in_rust>::number($parameter, stringify!($parameter))?),*)
                    $(?.$cast::<$sample>())?
            }
        }

        /// A function of its own, so that the draw of a recent distribution has few registers to save.
        #[inline(never)]
        fn set_up_and_draw(
            rng: &mut Handle,
            out: &mut MaybeUninit<$sample>,
            $($parameter: $type),*
        ) -> Result<(), Failure> {
            let new = constructor($($parameter),*);
            let distribution = new()?;
            out.write(rng.generator.draw(&distribution));
            // A copy before the draw would make that wait.
            rng.recent.keep([$($parameter.bits()),*], &new, &distribution);
            Ok(())
        }

        #[inline(never)]
        unsafe fn by_numbers(
            verb: Verb,
            rng: Option<&mut Handle>,
            (out, n): (*mut $sample, usize),
            $($parameter: $type),*
        ) -> Result<(), Failure> {
            let (rng, out) = (required("rng", rng)?, Array::new("out", out, n)?);
            let (bits, new) = ([$($parameter.bits()),*], constructor($($parameter),*));
            let made;
            let distribution = if is_quick_to_set_up!($name) {
                &new()?
            } else if let Some(recent) = rng.recent.get(bits, &new) {
                recent
            } else {
                made = new()?;
                rng.recent.keep(bits, &new, &made);
                &made
            };
            verb.apply(&mut rng.generator, distribution, unsafe { out.write() });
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
            $(let $parameter = unsafe { values::<$in_rust, _, _>(stringify!($parameter), $parameter, n, out) }?;)*
            let distribution = $each($(parameter(&$parameter)),*)?$(.$cast::<$sample>()?)?;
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
                let new = constructor($($parameter),*);
                let distribution = if is_quick_to_set_up!($name) {
                    &new()?
                } else if let Some(recent) = rng.recent.get([$($parameter.bits()),*], &new) {
                    recent
                } else {
                    return set_up_and_draw(rng, out, $($parameter),*);
                };
                out.write(rng.generator.draw(distribution));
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

/// The functions of a count, for one type of sample. C gives a whole parameter as the type in brackets.
macro_rules! count_functions {
    (
        $doc:literal $name:ident = $new:expr, $each:expr, ($($parameter:ident: $type:ident),*),
        [$whole:ident] $($sample:tt)*
    ) => {
        functions!($doc $name: $($sample)* = $new, $each,
            ($($parameter: count_functions!(@given $type $whole) => $type),*))
    };
    (@given u64 $whole:ident) => { $whole };
    (@given f64 $whole:ident) => { f64 };
}

macro_rules! integer_functions {
    ($type:ident) => {
        functions!(" Integers from low to high, both included, each exactly as likely as any other."
            integers: $type = (|low, high| Integers::new(low..=high)), Integers::<$type>::each_inclusive,
            (low: $type => $type, high: $type => $type))
    };
}

macro_rules! coin_functions {
    ($($sample:tt)*) => {
        functions!(" Coins, which are 1, or true, with probability p."
            bernoulli: $($sample)* = Bernoulli::new, Bernoulli::each, (p: f64 => f64))
    };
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
        all_functions! {
            @floats [$($float_doc $float_name = $float $float_new $float_each ($($real)*))*]
            @counts [$(
                ($count_doc $count_name = gaussfill::$count::$count_new, gaussfill::$count::$count_each, $parameters)
            )*]
        }
    };
    (
        @floats [$($doc:literal $name:ident = $float:ident $new:ident $each:ident ($($real:ident)*))*]
        @counts [$(($($count:tt)*))*]
    ) => {
        &[
            $(
                functions!($doc $name: f32 = gaussfill::$float::<f32>::$new, gaussfill::$float::<f32>::$each,
                    ($($real: f32 => f32),*)),
                functions!($doc $name: f64 = gaussfill::$float::<f64>::$new, gaussfill::$float::<f64>::$each,
                    ($($real: f64 => f64),*)),
            )*
            $(
                count_functions!($($count)*, [u64] u64),
                count_functions!($($count)*, [i64] i64 cast),
                count_functions!($($count)*, [u32] u32 cast),
                count_functions!($($count)*, [i32] i32 cast),
                count_functions!($($count)*, [u64] f32 cast),
                count_functions!($($count)*, [u64] f64 cast),
            )*
            integer_functions!(u64),
            integer_functions!(i64),
            integer_functions!(u32),
            integer_functions!(i32),
            coin_functions!(bool),
            coin_functions!(u8 cast),
            coin_functions!(i8 cast),
            coin_functions!(u64 cast),
            coin_functions!(i64 cast),
            coin_functions!(u32 cast),
            coin_functions!(i32 cast),
            coin_functions!(f32 cast),
            coin_functions!(f64 cast),
        ]
    };
}

/// A group for each distribution and type, which starts with its `gaussfill_draw_`.
pub const FUNCTIONS: &[&[Function]] = gaussfill::catalogue!(all_functions);
