//! What a generator's verbs ask of a distribution, and which route a formula takes to give it.

use core::any::TypeId;
use core::fmt;

use super::array::Array;
use super::attempt::Places;
use super::constants::CHUNK;
use super::draw::{draw, set_up_and_draw};
use super::fill::{fill_in_one_pass, fill_per_element, fill_shared, write_next_inputs};
use super::formula::{Formula, Kind};
use super::input::{Inputs, uses};
use super::output::{Mode, Output, Sample};
use super::parameters::{AnyParameter, ParameterReal, Parameters};
use crate::method::layout::batch_len;
use crate::sequence::{Sequences, Uses};
use crate::simd::Real;

/// A distribution that a [`Generator`](crate::Generator) can draw `T` from: what a distribution's
/// `new` or `each` returns. This trait is sealed.
#[expect(private_bounds, reason = "a private supertrait shows users none of its items")]
pub trait Sampler<T>: Sampling<T> + Clone + Send + Sync {}

pub(crate) trait Sampling<T>: Sized {
    const USES: Uses;

    /// The number of elements that it has parameters for, if any of them is a slice.
    #[inline(always)]
    fn element_count(&self) -> Option<usize> {
        None
    }

    /// The next sample, with the parameters of `element`.
    fn draw_one(&self, sequences: &mut Sequences, element: usize) -> T;

    /// Writes the next samples to `out`, which holds the elements from `first` on.
    fn write(&self, sequences: &mut Sequences, first: usize, out: &mut [T], mode: Mode);

    /// Overwrites each element of `out` with the next sample of its own one of `all`.
    fn write_one_of_each(all: &[Self], sequences: &mut Sequences, out: &mut [T]) {
        for (place, distribution) in out.iter_mut().zip(all) {
            *place = distribution.draw_one(sequences, 0);
        }
    }
}

/// [`Sampling::write`], as one draw for each element.
#[inline(always)]
pub fn write_draws<T: Output>(
    distribution: &impl Sampling<T>,
    sequences: &mut Sequences,
    first: usize,
    out: &mut [T],
    mode: Mode,
) {
    for (element, place) in (first..).zip(out) {
        distribution.draw_one(sequences, element).write_to(place, mode);
    }
}

/// A formula that holds one set of its own constants, as a distribution's `new` makes it.
pub(crate) trait Distribution: Formula {
    fn parameters(&self) -> &[Self::Real];
    fn constants(&self) -> &Self::Constants<Self::Real>;
}

impl<D: Distribution> Sampling<D::Sample> for D {
    const USES: Uses = uses::<D::Inputs, D::Real>();

    #[inline(always)]
    fn draw_one(&self, sequences: &mut Sequences, _: usize) -> D::Sample {
        // Only a sample that takes no normal depends on one position alone, and so can be made ahead.
        if const { D::Inputs::NORMAL || matches!(D::KIND, Kind::Cheap) } {
            return draw::<D>(sequences, self.constants());
        }
        match sequences.ahead.sample(
            TypeId::of::<D>(),
            self.parameters(),
            sequences.words.position(),
        ) {
            Some(sample) => {
                sequences.next_word();
                D::Sample::of(sample)
            }
            None if sequences.ahead.wants_samples() => {
                draw_and_make_ahead::<D>(sequences, self.constants())
            }
            None => draw::<D>(sequences, self.constants()),
        }
    }

    #[inline]
    fn write(&self, sequences: &mut Sequences, _: usize, out: &mut [D::Sample], mode: Mode) {
        if out.len() <= D::MOST_DRAWS {
            write_draws(self, sequences, 0, out, mode);
        } else if const { matches!(D::KIND, Kind::Cheap) } {
            fill_in_one_pass::<D>(sequences, self.constants(), out, mode);
        } else {
            fill_shared::<D>(sequences, self.constants(), out, mode);
        }
    }

    /// Their parameters are set up again in vectors, which is quicker than a draw from each.
    fn write_one_of_each(all: &[D], sequences: &mut Sequences, out: &mut [D::Sample]) {
        let mut columns = <D::Parameters<_>>::from_fn(|_| [<ParameterReal<D>>::default(); CHUNK]);
        for (all, out) in all.chunks(CHUNK).zip(out.chunks_mut(CHUNK)) {
            for (i, column) in columns.as_mut().iter_mut().enumerate() {
                column
                    .iter_mut()
                    .zip(all)
                    .for_each(|(value, own)| *value = own.parameters()[i].converted());
            }
            let parameters = <D::Parameters<_>>::from_fn(|i| {
                AnyParameter::Reals(&columns.as_ref()[i][..all.len()])
            });
            Parameters::<D>::known_valid(parameters.as_ref()).write(
                sequences,
                0,
                out,
                Mode::Overwrite,
            );
        }
    }
}

/// The next sample. Those after it, to the end of the batch of words, are kept for later draws.
#[cold]
#[inline(never)]
fn draw_and_make_ahead<F: Formula>(
    sequences: &mut Sequences,
    constants: &F::Constants<F::Real>,
) -> F::Sample {
    let len = sequences.words.peek(&sequences.recipe).len();
    let samples = &mut [F::Sample::default(); batch_len::<u64>()][..len];
    fill_shared::<F>(sequences, constants, samples, Mode::Overwrite);
    sequences.words.step_back(len - 1);
    sequences.ahead.keep_samples(samples.iter().map(|sample| sample.as_f64()));
    samples[0]
}

impl<F: Formula> Sampling<F::Sample> for Parameters<'_, F> {
    const USES: Uses = uses::<F::Inputs, F::Real>();

    #[inline]
    fn element_count(&self) -> Option<usize> {
        self.len
    }

    #[inline(always)]
    fn draw_one(&self, sequences: &mut Sequences, element: usize) -> F::Sample {
        set_up_and_draw(sequences, self, element)
    }

    #[inline(always)]
    fn write(&self, sequences: &mut Sequences, first: usize, out: &mut [F::Sample], mode: Mode) {
        if out.len() <= F::MOST_DRAWS_EACH {
            return write_draws(self, sequences, first, out, mode);
        }
        let places = Places::next(sequences);
        fill_per_element(sequences, (self, first), places, &write_next_inputs::<F>, out, mode);
    }
}

/// A distribution that has an `each`.
pub(crate) trait HasEach: Copy {
    type Output;
    type Borrowed<'a>: Sampling<Self::Output> + Copy + Send + Sync;
}

/// The distribution `D` with parameters that may differ for each element, which it borrows. It is what
/// `D::each` returns.
///
/// ```
/// use gaussfill::{Each, Generator, Normal};
///
/// struct Sensors<'a> {
///     noise: Each<'a, Normal<f64>>,
/// }
///
/// let sensors = Sensors { noise: Normal::each(0.0, &[0.1, 0.5])? };
/// Generator::new(1).add_noise(&sensors.noise, &mut [20.0, 21.5]);
/// # Ok::<(), gaussfill::Error>(())
/// ```
#[derive(Clone, Copy)]
#[expect(private_bounds, reason = "only this crate's distributions have an `each`")]
pub struct Each<'a, D: HasEach>(pub(crate) D::Borrowed<'a>);

impl<T, D: HasEach<Output = T>> Sampler<T> for Each<'_, D> {}

impl<'a, D: HasEach> Sampling<D::Output> for Each<'a, D> {
    const USES: Uses = <D::Borrowed<'a>>::USES;

    #[inline(always)]
    fn element_count(&self) -> Option<usize> {
        self.0.element_count()
    }

    #[inline(always)]
    fn draw_one(&self, sequences: &mut Sequences, element: usize) -> D::Output {
        self.0.draw_one(sequences, element)
    }

    #[inline(always)]
    fn write(&self, sequences: &mut Sequences, first: usize, out: &mut [D::Output], mode: Mode) {
        self.0.write(sequences, first, out, mode);
    }
}

impl<D: HasEach> fmt::Debug for Each<'_, D> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct(core::any::type_name::<Self>())
            .field("len", &self.element_count())
            .finish_non_exhaustive()
    }
}
