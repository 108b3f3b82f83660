//! Counts, coins and indices as other types.

use core::fmt::Debug;
use core::marker::PhantomData;
use core::ops::RangeInclusive;

use crate::engine::{Each, Formula, HasEach, Mode, Output, Parameters, Sampler, Sampling};
use crate::error::Error;
use crate::sequence::{Sequences, Uses};
use crate::simd::in_parts;

/// A primitive integer of up to 64 bits, `f32` or `f64`. This trait is sealed.
#[expect(private_bounds, reason = "a private supertrait shows users none of its items")]
pub trait Number: Whole + Copy + Default + Debug + PartialOrd + Send + Sync + 'static {}

/// A primitive integer of up to 64 bits. This trait is sealed.
pub trait Integer: Number + Ord {}

/// A type that holds whole numbers.
pub(crate) trait Whole: Output {
    /// It holds all of those from `LEAST` to `GREATEST` exactly.
    const LEAST: i128;
    const GREATEST: i128;

    fn widen(self) -> i128;
    fn narrow(whole: i128) -> Self;
}

macro_rules! numbers {
    ($($type:ty: $least:expr, $greatest:expr;)*) => {$(
        impl Number for $type {}

        impl Whole for $type {
            const LEAST: i128 = $least as i128;
            const GREATEST: i128 = $greatest as i128;

            #[inline(always)]
            fn widen(self) -> i128 {
                self as i128
            }

            #[inline(always)]
            fn narrow(whole: i128) -> Self {
                // What fits any of these types keeps its value, or its bits, on the way through `i64`.
                whole as i64 as Self
            }
        }
    )*};
}

macro_rules! integers {
    ($($type:ty),*) => {$(
        numbers!($type: <$type>::MIN, <$type>::MAX;);

        impl Integer for $type {}
    )*};
}

numbers!(f32: -1_i64 << 24, 1_i64 << 24; f64: -1_i64 << 53, 1_i64 << 53;);
integers!(u8, u16, u32, u64, usize, i8, i16, i32, i64, isize);

impl Whole for bool {
    const LEAST: i128 = 0;
    const GREATEST: i128 = 1;

    #[inline(always)]
    fn widen(self) -> i128 {
        self.into()
    }

    #[inline(always)]
    fn narrow(whole: i128) -> Self {
        whole != 0
    }
}

/// Refuses a type that does not hold all of the `range`.
pub fn check_fits<T: Number>(range: RangeInclusive<i128>) -> Result<(), Error> {
    match [*range.end(), *range.start()]
        .into_iter()
        .find(|value| !(T::LEAST..=T::GREATEST).contains(value))
    {
        Some(value) => Err(Error::MightNotFit { value, type_name: core::any::type_name::<T>() }),
        None => Ok(()),
    }
}

/// The method `cast` of a [`Counting`] distribution.
macro_rules! cast_method {
    () => {
        /// The same samples, as another integer or float type.
        ///
        /// # Errors
        ///
        /// If a sample might not fit that type exactly. A chance under 1e-30 is ignored.
        #[inline]
        pub fn cast<U: $crate::Number>(self) -> Result<$crate::Cast<Self, U>, $crate::Error> {
            super::cast::cast(self)
        }
    };
}
pub(crate) use cast_method;

/// A distribution of whole numbers.
pub(crate) trait Counting: Sampling<Self::Count> + Clone + Send + Sync {
    type Count: Whole;

    /// A range that a sample leaves with a probability under 1e-30.
    fn range(&self) -> RangeInclusive<i128>;
}

/// The formula of a count.
pub(crate) trait CountFormula: Formula<Real = f64> {
    /// The end of its [`range`](Counting::range).
    fn greatest(parameters: Self::Parameters<f64>) -> f64;
}

impl<F: CountFormula> Counting for Parameters<'_, F>
where
    Self: Sampling<u64>,
{
    type Count = u64;

    fn range(&self) -> RangeInclusive<i128> {
        0..=(0..self.len.unwrap_or(1)).map(|i| F::greatest(self.element(i))).fold(0.0, f64::max)
            as i128
    }
}

#[expect(private_bounds, reason = "only counts, coins and integers have a `cast`")]
impl<'a, D: HasEach<Output: Whole, Borrowed<'a>: Counting>> Each<'a, D> {
    cast_method!();
}

impl<'a, D: HasEach<Output: Whole, Borrowed<'a>: Counting>> Counting for Each<'a, D> {
    type Count = D::Output;

    fn range(&self) -> RangeInclusive<i128> {
        self.0.range()
    }
}

/// The distribution `D` of counts, coins or indices, with its samples as the type `T`. A distribution's
/// `cast` makes it.
///
/// ```
/// use gaussfill::{Generator, Poisson};
///
/// let mut pixels = [0_u16; 100];
/// Generator::new(1).fill_from(&Poisson::new(300.0)?.cast::<u16>()?, &mut pixels);
/// assert!(Poisson::new(300.0)?.cast::<u8>().is_err());
/// # Ok::<(), gaussfill::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cast<D, T>(D, PhantomData<T>);

pub fn cast<D: Counting, T: Number>(distribution: D) -> Result<Cast<D, T>, Error> {
    check_fits::<T>(distribution.range())?;
    Ok(Cast(distribution, PhantomData))
}

impl<D: Counting, T: Number> Sampler<T> for Cast<D, T> {}

impl<D: Counting, T: Number> Sampling<T> for Cast<D, T> {
    const USES: Uses = D::USES;

    #[inline(always)]
    fn element_count(&self) -> Option<usize> {
        self.0.element_count()
    }

    #[inline(always)]
    fn draw_one(&self, sequences: &mut Sequences, element: usize) -> T {
        T::narrow(self.0.draw_one(sequences, element).widen())
    }

    fn write(&self, sequences: &mut Sequences, first: usize, out: &mut [T], mode: Mode) {
        in_parts(out, |start, out, counts: &mut [D::Count]| {
            self.0.write(sequences, first + start, counts, Mode::Overwrite);
            for (place, count) in out.iter_mut().zip(counts) {
                T::narrow(count.widen()).write_to(place, mode);
            }
        });
    }
}
