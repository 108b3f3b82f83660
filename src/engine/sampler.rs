//! What a generator's verbs ask of a distribution.

use super::draw::{SHORT_FILL, draw_few, draw_one, short_fill_by_each};
use super::each::Each;
use super::fill::{fill, fill_per_element, fill_shared};
use super::formula::Formula;
use super::lookahead::Lookahead;
use super::output::{Mode, Sample};
use super::prepared::{Fixed, set_up_numbers};
use crate::sequence::Sequences;

/// A distribution that a [`Generator`](crate::Generator) can draw `T` from: what a distribution's
/// `new` or `each` returns. This trait is sealed.
#[expect(private_bounds, reason = "a private supertrait shows users none of its items")]
pub trait Sampler<T>: Verbs<T> + Copy + Send + Sync {}

pub(crate) trait Verbs<T>: Sized {
    /// Whether a sample takes an `f32` normal, an `f64` normal and a word.
    const SEQUENCES_USED: [bool; 3];

    /// The number of elements that it has parameters for, if any of them is a slice.
    fn element_count(&self) -> Option<usize>;

    /// Writes the next samples to `out`, which holds the elements from `first` on.
    fn write_samples(
        &self,
        sequences: &mut Sequences,
        lookahead: &mut Lookahead,
        first: usize,
        out: &mut [T],
        mode: Mode,
    );

    /// The next sample, of element 0.
    fn draw_sample(&self, sequences: &mut Sequences, lookahead: &mut Lookahead) -> T;

    /// Overwrites each element of `out` with a sample of its own one of `all`.
    fn write_one_of_each(
        all: &[Self],
        sequences: &mut Sequences,
        lookahead: &mut Lookahead,
        out: &mut [T],
    ) {
        for (place, distribution) in out.iter_mut().zip(all) {
            *place = distribution.draw_sample(sequences, lookahead);
        }
    }
}

impl<D: Fixed> Verbs<D::Sample> for D {
    const SEQUENCES_USED: [bool; 3] = D::VARIATE.sequences::<D::Real>();

    #[inline(always)]
    fn element_count(&self) -> Option<usize> {
        None
    }

    #[inline]
    fn write_samples(
        &self,
        sequences: &mut Sequences,
        lookahead: &mut Lookahead,
        _: usize,
        out: &mut [D::Sample],
        mode: Mode,
    ) {
        if let 1..=SHORT_FILL = out.len() {
            draw_few::<D>(self.parameters(), self.constants(), sequences, lookahead, out, mode);
        } else {
            fill_shared::<D>(self.constants(), sequences, out, mode);
        }
    }

    #[inline(always)]
    fn draw_sample(&self, sequences: &mut Sequences, lookahead: &mut Lookahead) -> D::Sample {
        draw_one::<D>(self.parameters(), self.constants(), sequences, lookahead)
    }

    fn write_one_of_each(
        all: &[D],
        sequences: &mut Sequences,
        _: &mut Lookahead,
        out: &mut [D::Sample],
    ) {
        fill_per_element(&all, sequences, 0, out, Mode::Overwrite);
    }
}

impl<F: Formula> Sampler<F::Sample> for Each<'_, F> {}

impl<F: Formula> Verbs<F::Sample> for Each<'_, F> {
    const SEQUENCES_USED: [bool; 3] = F::VARIATE.sequences::<F::Real>();

    #[inline]
    fn element_count(&self) -> Option<usize> {
        self.len
    }

    #[inline]
    fn write_samples(
        &self,
        sequences: &mut Sequences,
        lookahead: &mut Lookahead,
        first: usize,
        out: &mut [F::Sample],
        mode: Mode,
    ) {
        if out.len() <= const { short_fill_by_each::<F>() } {
            for (index, place) in (first..).zip(out) {
                let parameters = &self.element(index);
                let constants = set_up_numbers::<F>(parameters);
                draw_one::<F>(parameters, &constants, sequences, lookahead).write_to(place, mode);
            }
        } else if const { F::INLINE } {
            fill::<F>(self, sequences, first, out, mode);
        } else {
            fill_per_element(self, sequences, first, out, mode);
        }
    }

    fn draw_sample(&self, sequences: &mut Sequences, lookahead: &mut Lookahead) -> F::Sample {
        let mut out = [F::Sample::default()];
        self.write_samples(sequences, lookahead, 0, &mut out, Mode::Overwrite);
        out[0]
    }
}
