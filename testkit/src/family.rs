//! Every distribution of `gaussfill::catalogue!`, behind one interface.

use std::fmt;
use std::marker::PhantomData;
use std::ops::Range;

use gaussfill::{Error, Generator, Sampler};

use crate::Verb;
use crate::values::{Element, Type, Values};

/// A sampler of any type. Its methods allocate nothing of their own.
pub trait AnySampler: Send + Sync {
    fn write(&self, rng: &mut Generator, verb: Verb, out: &mut Values, part: Range<usize>);
    fn skip(&self, rng: &mut Generator, count: u64);
}

struct Typed<T, D>(D, PhantomData<fn() -> T>);

impl<T: Element, D: Sampler<T>> AnySampler for Typed<T, D> {
    fn write(&self, rng: &mut Generator, verb: Verb, out: &mut Values, part: Range<usize>) {
        verb.write(&self.0, rng, &mut T::slice_mut(out)[part]);
    }

    fn skip(&self, rng: &mut Generator, count: u64) {
        rng.skip_samples(&self.0, count);
    }
}

type Built<'a> = Result<Box<dyn AnySampler + 'a>, Error>;

fn boxed<'a, T: Element + 'a>(sampler: impl Sampler<T> + 'a) -> Box<dyn AnySampler + 'a> {
    Box::new(Typed(sampler, PhantomData))
}

/// A parameter of `each`.
#[derive(Clone, Debug)]
pub enum Column {
    Number(f64),
    Slice(Values),
}

/// One distribution, in one type.
#[derive(Clone, Copy)]
pub struct Family {
    /// As in the catalogue.
    pub name: &'static str,
    pub sample_type: Type,
    pub parameters: &'static [(&'static str, Type)],
    /// Each number is first converted to its parameter's type.
    pub new: fn(&[f64]) -> Built<'static>,
    #[cfg(feature = "verbs")]
    pub each: for<'a> fn(&'a [Column]) -> Built<'a>,
    /// `fill_each`, from `new` of each row of parameters.
    #[cfg(feature = "verbs")]
    pub fill_each: fn(&mut Generator, &[Vec<f64>], &mut Values),
}

macro_rules! family {
    ($sample:ty, $name:ident, $type:ident::{$new:ident, $each:ident}, $($parameter:ident: $kind:ty),*) => {{
        const NEW: fn(&[f64]) -> Result<$type, Error> = |numbers| {
            let &[$($parameter),*] = numbers else { panic!("wrong number of parameters") };
            $type::$new($($parameter as $kind),*)
        };
        Family {
            name: stringify!($name),
            sample_type: <$sample>::TYPE,
            parameters: &[$((stringify!($parameter), <$kind>::TYPE)),*],
            new: |numbers| NEW(numbers).map(boxed),
            #[cfg(feature = "verbs")]
            each: |columns| {
                let [$($parameter),*] = columns else { panic!("wrong number of parameters") };
                $type::$each($(match $parameter {
                    Column::Number(number) => gaussfill::Parameter::Number(*number as $kind),
                    Column::Slice(values) => gaussfill::Parameter::Slice(<$kind>::slice(values)),
                }),*)
                .map(boxed)
            },
            #[cfg(feature = "verbs")]
            fill_each: |rng, rows, out| {
                let distributions: Vec<_> = rows.iter().map(|row| NEW(row).unwrap()).collect();
                rng.fill_each(&distributions, <$sample>::slice_mut(out));
            },
        }
    }};
}

macro_rules! families {
    (
        floats { $($(#[$_float:meta])* $name:ident = $type:ident::$new:tt($($real:ident),*);)* }
        counts { $($(#[$_count:meta])* $count:ident = $count_type:ident::$count_new:tt($($typed:tt)*);)* }
    ) => {
        &[
            $(
                { type Single = gaussfill::$type<f32>; family!(f32, $name, Single::$new, $($real: f32),*) },
                { type Double = gaussfill::$type<f64>; family!(f64, $name, Double::$new, $($real: f64),*) },
            )*
            $({ type Count = gaussfill::$count_type; family!(u64, $count, Count::$count_new, $($typed)*) },)*
        ]
    };
}

static FAMILIES: &[Family] = gaussfill::catalogue!(families);

impl Family {
    pub fn all() -> &'static [Self] {
        FAMILIES
    }

    pub fn find(name: &str, sample_type: Type) -> Option<&'static Self> {
        FAMILIES.iter().find(|family| (family.name, family.sample_type) == (name, sample_type))
    }

    /// A slice for each parameter, from a row of parameters for each element.
    pub fn columns(&self, rows: &[Vec<f64>]) -> Vec<Column> {
        let column = |(i, &(_, of)): (usize, _)| {
            Column::Slice(Values::new(of, &rows.iter().map(|row| row[i]).collect::<Vec<_>>()))
        };
        self.parameters.iter().enumerate().map(column).collect()
    }

    /// The next `len` samples of one of this family's samplers.
    pub fn take(
        &self,
        sampler: &dyn AnySampler,
        rng: &mut Generator,
        verb: Verb,
        len: usize,
    ) -> Values {
        let mut values = Values::zeros(self.sample_type, len);
        sampler.write(rng, verb, &mut values, 0..len);
        values
    }
}

impl fmt::Display for Family {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.sample_type, self.name)
    }
}
