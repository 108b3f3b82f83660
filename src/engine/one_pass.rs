//! Fills for a formula so cheap that a second pass over its variates would cost more than it does. The
//! kernel that makes the variates runs it instead.

use super::formula::{Formula, splat_each};
use super::output::{Mode, Sample};
use super::variates::Variates;
use crate::copy::padded;
use crate::method::receiver::Receiver;
use crate::sequence::{HasNormals, NextValues, Sequences, by_box_muller};
use crate::simd::{InstructionSet, Pair, Vector, Words, dispatch};

type TwoRegisters<I, T> = Pair<<I as InstructionSet>::Register<T>>;

/// Writes the next samples to `out`. Normals have to come by Box-Muller.
#[inline(never)]
pub fn fill_in_one_pass<F: Formula>(
    constants: &F::Constants<F::Real>,
    sequences: &mut Sequences,
    out: &mut [F::Sample],
    mode: Mode,
) {
    dispatch!(sequences.recipe.backend, |isa| fill_on::<F, _>(
        isa, *constants, sequences, out, mode
    ));
}

#[inline(always)]
fn fill_on<F: Formula, I: InstructionSet>(
    isa: I,
    constants: F::Constants<F::Real>,
    sequences: &mut Sequences,
    mut out: &mut [F::Sample],
    mode: Mode,
) {
    let (recipe, normals, words) = F::Real::cursors(sequences);
    let word_as = const { F::VARIATE.word_as() };
    while !out.is_empty() {
        let (wanted, writer) = (out.len(), &mut Writer::<F> { constants, out, mode });
        let len = if const { F::VARIATE.uses_words() } {
            let (len, next) = words.take(recipe, wanted);
            match next {
                NextValues::Batches { lanes, .. } => word_as.stream(isa, lanes, len, writer),
                NextValues::Buffered(values) => writer
                    .write_buffered::<_, TwoRegisters<I, F::Real>>(
                        values,
                        len,
                        #[inline(always)]
                        |words| word_as.of(Words::load(isa.token(), words, 0)),
                    ),
            }
            len
        } else {
            let (len, next) = normals.take(recipe, wanted);
            match next {
                NextValues::Batches { lanes, position } => {
                    by_box_muller(isa, recipe, lanes, position, len, writer)
                }
                NextValues::Buffered(values) => writer
                    .write_buffered::<_, TwoRegisters<I, F::Real>>(
                        values,
                        len,
                        #[inline(always)]
                        |normals| Vector::load(isa, normals, 0),
                    ),
            }
            len
        };
        out = &mut out[len..];
    }
}

/// Turns variates into samples, and writes those.
struct Writer<'a, F: Formula> {
    constants: F::Constants<F::Real>,
    out: &'a mut [F::Sample],
    mode: Mode,
}

impl<F: Formula> Writer<'_, F> {
    /// Writes the samples of the first `len` of a cursor's `values`.
    #[inline(always)]
    fn write_buffered<X: Copy, V: Vector<Real = F::Real>>(
        &mut self,
        values: &[X],
        len: usize,
        variates: impl Fn(&[X]) -> V,
    ) {
        for index in (0..len).step_by(V::LEN) {
            let samples = self.samples(variates(padded(values, index, V::LEN, &mut None)));
            F::Sample::write_what_fits(samples, &mut self.out[..len], index, self.mode);
        }
    }

    #[inline(always)]
    fn samples<V: Vector<Real = F::Real>>(&self, variates: V) -> V {
        F::sample(splat_each(variates.isa(), self.constants.as_ref()), Variates::only(variates))
    }
}

impl<F: Formula> Receiver<F::Real> for Writer<'_, F> {
    #[inline(always)]
    fn receive<V: Vector<Real = F::Real>>(&mut self, index: usize, variates: V) {
        F::Sample::write_vector(self.samples(variates), self.out, index, self.mode);
    }
}
