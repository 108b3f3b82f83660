//! The library's distributions as data, so that one piece of code can call them all.

use std::borrow::Cow;

use gaussfill::{Bernoulli, Error, Generator, Parameter, Sampler};

use crate::format::{COINS, COUNTS, FLOATS, Format};

/// No distribution has more.
pub const MOST_PARAMETERS: usize = 4;

/// The parameters of one sample, in the library's order, and then unused places.
pub type Row = [f64; MOST_PARAMETERS];

/// One parameter of a run of samples.
pub type Column<'a> = Parameter<'a, f64>;
pub type Columns<'a> = [Column<'a>; MOST_PARAMETERS];

/// A generator and a slice for it to fill, or `None` only to check the parameters.
pub type Target<'a, T> = Option<(&'a mut Generator, &'a mut [T])>;

pub struct Distribution {
    /// The library's names of its parameters.
    pub names: &'static [&'static str],
    pub kernels: Kernels,
}

pub enum Kernels {
    Floats(Kernel<f32>, Kernel<f64>),
    Counts(Kernel<u64>, Reach),
    /// They give 0 or 1.
    Coins(Kernel<u8>),
}

/// The greatest count that valid parameters may give, unless every integer type holds it.
pub type Reach = fn(&Columns<'_>) -> Option<i128>;

impl Kernels {
    pub fn formats(&self) -> &'static [Format] {
        match self {
            Self::Floats(..) => FLOATS,
            Self::Counts(..) => COUNTS,
            Self::Coins(_) => COINS,
        }
    }
}

/// A distribution's verbs, for samples of type `T`. One that fails has drawn and written nothing.
pub struct Kernel<T> {
    pub draw: fn(&Row, &mut Generator) -> Result<T, Error>,
    /// The flag asks for the threads of the current pool.
    pub fill: fn(&Row, &mut Generator, &mut [T], bool) -> Result<(), Error>,
    pub each: fn(&Columns<'_>, Target<'_, T>) -> Result<(), Error>,
    pub skip: fn(&Row, &mut Generator, u64) -> Result<(), Error>,
}

/// A type of the library's parameters and samples.
pub trait Number: Copy + Default + Send + Sync + 'static {
    fn from_f64(value: f64) -> Self;

    fn to_f64(self) -> f64;

    fn from_f64s(values: &[f64]) -> Cow<'_, [Self]> {
        values.iter().copied().map(Self::from_f64).collect()
    }
}

impl Number for f32 {
    fn from_f64(value: f64) -> Self {
        value as Self
    }

    fn to_f64(self) -> f64 {
        self.into()
    }
}

impl Number for f64 {
    fn from_f64(value: f64) -> Self {
        value
    }

    fn to_f64(self) -> f64 {
        self
    }

    fn from_f64s(values: &[f64]) -> Cow<'_, [Self]> {
        Cow::Borrowed(values)
    }
}

impl Number for u8 {
    fn from_f64(value: f64) -> Self {
        value as Self
    }

    fn to_f64(self) -> f64 {
        self.into()
    }
}

impl Number for u64 {
    /// What is no count becomes one that the library refuses.
    fn from_f64(value: f64) -> Self {
        let whole = value as i64;
        if whole >= 0 && whole as f64 == value { whole as Self } else { Self::MAX }
    }

    fn to_f64(self) -> f64 {
        self as f64
    }
}

/// A column in the type that the library takes.
enum Converted<'a, T: Number> {
    Number(T),
    Slice(Cow<'a, [T]>),
}

impl<'a, T: Number> Converted<'a, T> {
    fn new(column: Column<'a>) -> Self {
        match column {
            Parameter::Number(value) => Self::Number(T::from_f64(value)),
            Parameter::Slice(values) => Self::Slice(T::from_f64s(values)),
        }
    }

    fn parameter(&self) -> Parameter<'_, T> {
        match self {
            Self::Number(value) => Parameter::Number(*value),
            Self::Slice(values) => Parameter::Slice(values),
        }
    }
}

/// `parallel` asks for the threads of the current pool.
pub fn fill<T: Send, D: Sampler<T>>(
    sampler: &D,
    rng: &mut Generator,
    out: &mut [T],
    parallel: bool,
) {
    if parallel { rng.par_fill_from(sampler, out) } else { rng.fill_from(sampler, out) }
}

macro_rules! kernel {
    ($sampler:ty, $new:ident, $each:ident, $($parameter:ident: $type:ty),*) => {
        Kernel {
            draw: |&[$($parameter,)* ..], rng| {
                Ok(rng.draw(&<$sampler>::$new($(<$type>::from_f64($parameter)),*)?))
            },
            fill: |&[$($parameter,)* ..], rng, out, parallel| {
                fill(&<$sampler>::$new($(<$type>::from_f64($parameter)),*)?, rng, out, parallel);
                Ok(())
            },
            skip: |&[$($parameter,)* ..], rng, count| {
                rng.skip_samples(&<$sampler>::$new($(<$type>::from_f64($parameter)),*)?, count);
                Ok(())
            },
            each: |&[$($parameter,)* ..], target| {
                $(let $parameter = Converted::<$type>::new($parameter);)*
                let sampler = <$sampler>::$each($($parameter.parameter()),*)?;
                if let Some((rng, out)) = target {
                    rng.fill_from(&sampler, out);
                }
                Ok(())
            },
        }
    };
}

/// A [`Distribution`] under each of the catalogue's names. One that no method uses is dead code,
/// which the compiler reports.
macro_rules! distributions {
    (
        floats {$(
            $(#[$_float_doc:meta])*
            $float:ident = $Float:ident::{$new:ident, $each:ident}($($real:ident),*);
        )*}
        counts {$(
            $(#[$_count_doc:meta])*
            $count:ident = $Count:ident::{$count_new:ident, $count_each:ident}
                ($($typed:ident: $type:ty),*);
        )*}
    ) => {
        $(
            #[allow(non_upper_case_globals, reason = "the catalogue's name")]
            pub static $float: Distribution = Distribution {
                names: &[$(stringify!($real)),*],
                kernels: Kernels::Floats(
                    kernel!(gaussfill::$Float<f32>, $new, $each, $($real: f32),*),
                    kernel!(gaussfill::$Float<f64>, $new, $each, $($real: f64),*),
                ),
            };
        )*
        $(
            #[allow(non_upper_case_globals, reason = "the catalogue's name")]
            pub static $count: Distribution = Distribution {
                names: &[$(stringify!($typed)),*],
                kernels: Kernels::Counts(
                    kernel!(gaussfill::$Count, $count_new, $count_each, $($typed: $type),*),
                    |&[$($typed,)* ..]| {
                        $(let $typed = Converted::<$type>::new($typed);)*
                        let each = gaussfill::$Count::$count_each($($typed.parameter()),*).ok()?;
                        match each.cast::<i8>() {
                            Err(Error::MightNotFit { value, .. }) => Some(value),
                            _ => None,
                        }
                    },
                ),
            };
        )*
    };
}

gaussfill::catalogue!(distributions);

pub static BERNOULLI: Distribution = Distribution {
    names: &["p"],
    kernels: Kernels::Coins(Kernel {
        draw: |&[p, ..], rng| Ok(rng.draw(&Bernoulli::new(p)?).into()),
        fill: |&[p, ..], rng, out, parallel| {
            fill(&Bernoulli::new(p)?.cast()?, rng, out, parallel);
            Ok(())
        },
        skip: |&[p, ..], rng, count| Bernoulli::new(p).map(|coin| rng.skip_samples(&coin, count)),
        each: |&[p, ..], target| {
            let coins = Bernoulli::each(p)?.cast()?;
            if let Some((rng, out)) = target {
                rng.fill_from(&coins, out);
            }
            Ok(())
        },
    }),
};

/// NumPy's geometric, which counts the success too. The library's reach has room for that.
pub static GEOMETRIC_TRIALS: Distribution = {
    const fn failures() -> (&'static Kernel<u64>, Reach) {
        let Kernels::Counts(kernel, reach) = &geometric.kernels else { unreachable!() };
        (kernel, *reach)
    }
    fn add_successes(counts: &mut [u64]) {
        counts.iter_mut().for_each(|count| *count += 1);
    }
    let kernel = Kernel {
        draw: |row, rng| Ok((failures().0.draw)(row, rng)? + 1),
        fill: |row, rng, out, parallel| {
            (failures().0.fill)(row, rng, out, parallel).map(|()| add_successes(out))
        },
        skip: failures().0.skip,
        each: |columns, target| match target {
            Some((rng, out)) => {
                (failures().0.each)(columns, Some((rng, out))).map(|()| add_successes(out))
            }
            None => (failures().0.each)(columns, None),
        },
    };
    Distribution { names: geometric.names, kernels: Kernels::Counts(kernel, failures().1) }
};
