//! The constants that a formula's `set_up` makes of its parameters: shared by all elements, or in columns
//! that have each element's own.

use super::array::{Array, splat_each};
use super::formula::Formula;
use super::parameters::{AnyParameter, Given, Parameters, check_numbers};
use crate::error::Error;
use crate::simd::{
    Aligned, Backend, InstructionSet, Mask, Real, Scalars, Vector, WIDEST, dispatch,
};

/// The most elements that are worked on at once. All that they need then stays in the first cache.
pub const CHUNK: usize = 256;

/// A bit for each element of a chunk.
pub type ChunkBits = [u64; CHUNK / 64];

/// `P` valid parameters, and the `K` constants that come of them.
#[derive(Clone, Copy)]
pub(crate) struct Prepared<T, const P: usize, const K: usize> {
    pub parameters: [T; P],
    pub constants: [T; K],
}

impl<T: Real, const P: usize, const K: usize> Prepared<T, P, K> {
    /// For a set-up with no multiply-add, which can run in the caller's own code.
    #[inline(always)]
    pub fn new<F>(parameters: [T; P]) -> Result<Self, Error>
    where
        F: Formula<Real = T, Parameters<T> = [T; P], Constants<T> = [T; K]>,
    {
        check_numbers::<F>(parameters)?;
        Ok(Self { parameters, constants: set_up_one::<F, _>(Scalars, &parameters) })
    }

    /// For a set-up with multiply-add, which only a backend does quickly.
    #[inline(always)]
    pub fn on_backend<F>(parameters: [T; P]) -> Result<Self, Error>
    where
        F: Formula<Real = T, Parameters<T> = [T; P], Constants<T> = [T; K]>,
    {
        check_numbers::<F>(parameters)?;
        Ok(Self { parameters, constants: set_up_on_backend::<F>(Backend::detect(), &parameters) })
    }
}

/// Compares the constants, so two that are equal give the same samples.
impl<T: PartialEq, const P: usize, const K: usize> PartialEq for Prepared<T, P, K> {
    fn eq(&self, other: &Self) -> bool {
        self.constants == other.constants
    }
}

#[inline(never)]
pub fn set_up_on_backend<F: Formula>(
    backend: Backend,
    parameters: &[F::Real],
) -> F::Constants<F::Real> {
    dispatch!(backend, for_one, |isa| set_up_one::<F, _>(isa, parameters))
}

#[inline(always)]
pub fn set_up_one<F: Formula, I: InstructionSet>(
    isa: I,
    parameters: &[F::Real],
) -> F::Constants<F::Real> {
    let constants = F::set_up::<I::One<F::Real>>(splat_each(isa, parameters));
    Array::from_fn(
        #[inline(always)]
        |i| constants.as_ref()[i].first(),
    )
}

/// Up to a chunk of a fill's elements.
#[derive(Clone, Copy)]
pub enum Elements<'a> {
    Run { first: usize, len: usize },
    Listed(&'a [usize]),
}

/// The constants of some elements, with a column for each constant.
#[derive(Clone, Copy)]
pub struct Columns<'a, T> {
    all: &'a [T],
    height: usize,
    /// It is 0 if the elements share one vector of each constant, and otherwise all ones.
    index_mask: usize,
}

impl<T: Real> Columns<'_, T> {
    /// Those of the elements from `index` on.
    #[inline(always)]
    pub fn load<V: Vector, A: Array<V>>(self, isa: V::Isa, index: usize) -> A {
        A::from_fn(
            #[inline(always)]
            |k| V::load(isa, self.all, k * self.height + (index & self.index_mask)),
        )
    }
}

/// The constants of all the elements of a fill.
pub(crate) trait Constants<T> {
    /// Those of the `elements`, and valid ones after them to the end of the last vector.
    fn columns(&mut self, backend: Backend, elements: Elements) -> Columns<'_, T>;

    /// Which of the `len` elements from `first` on are not sure to be 0, if those are few.
    fn few_with_work(&self, _backend: Backend, _first: usize, _len: usize) -> Option<ChunkBits> {
        None
    }
}

pub struct Shared<F: Formula>(Aligned<F::Constants<[F::Real; WIDEST]>>);

impl<F: Formula> Shared<F> {
    #[inline(always)]
    pub fn new(constants: &F::Constants<F::Real>) -> Self {
        Self(Aligned(Array::from_fn(|k| [constants.as_ref()[k]; WIDEST])))
    }
}

impl<F: Formula> Constants<F::Real> for Shared<F> {
    fn columns(&mut self, _: Backend, _: Elements) -> Columns<'_, F::Real> {
        Columns { all: self.0.0.as_ref().as_flattened(), height: WIDEST, index_mask: 0 }
    }
}

pub struct PerElement<'a, F: Formula> {
    parameters: &'a Parameters<'a, F>,
    /// The element of the parameters that the fill starts at.
    start: usize,
    columns: &'a mut [F::Real],
}

impl<F: Formula> PerElement<'_, F> {
    /// Runs `work` on the constants of the `parameters` from element `start` on.
    #[inline(always)]
    pub fn with(
        parameters: &Parameters<F>,
        start: usize,
        work: impl FnOnce(&mut dyn Constants<F::Real>),
    ) {
        let Aligned(columns) =
            &mut Aligned(<F::Constants<_>>::from_fn(|_| [F::Real::default(); CHUNK]));
        work(&mut PerElement { parameters, start, columns: columns.as_mut().as_flattened_mut() });
    }
}

impl<F: Formula> Constants<F::Real> for PerElement<'_, F> {
    fn columns(&mut self, backend: Backend, elements: Elements) -> Columns<'_, F::Real> {
        match elements {
            Elements::Run { first, len } => {
                set_up(backend, self.parameters, self.start + first, len, self.columns)
            }
            Elements::Listed(list) => {
                for (row, list) in (0..).step_by(WIDEST).zip(list.chunks(WIDEST)) {
                    let mut gathered =
                        <F::Parameters<_>>::from_fn(|_| [<Given<F>>::default(); WIDEST]);
                    let mut parameters = *self.parameters;
                    for (parameter, values) in parameters.given.iter_mut().zip(gathered.as_mut()) {
                        if parameter.len().is_some() {
                            for (value, element) in values.iter_mut().zip(list) {
                                *value = Real::rounded(parameter.get(self.start + element));
                            }
                            *parameter = AnyParameter::Reals(&values[..list.len()]);
                        }
                    }
                    set_up(backend, &parameters, 0, list.len(), &mut self.columns[row..]);
                }
            }
        }
        Columns { all: self.columns, height: CHUNK, index_mask: usize::MAX }
    }

    fn few_with_work(&self, backend: Backend, first: usize, len: usize) -> Option<ChunkBits> {
        dispatch!(backend, |isa| few_with_work(isa, self.parameters, self.start + first, len))
    }
}

#[inline(never)]
fn set_up<F: Formula>(
    backend: Backend,
    parameters: &Parameters<F>,
    first: usize,
    len: usize,
    columns: &mut [F::Real],
) {
    dispatch!(backend, |isa| set_up_on(isa, parameters, first, len, columns));
}

#[inline(always)]
fn set_up_on<I: InstructionSet, F: Formula>(
    isa: I,
    parameters: &Parameters<F>,
    first: usize,
    len: usize,
    columns: &mut [F::Real],
) {
    for at in (0..len).step_by(<I::Wide<F::Real>>::LEN) {
        let constants = F::set_up::<I::Wide<F::Real>>(parameters.load(isa, first + at));
        for (k, constant) in constants.as_ref().iter().enumerate() {
            constant.store(columns, k * CHUNK + at);
        }
    }
}

#[inline(always)]
fn few_with_work<I: InstructionSet, F: Formula>(
    isa: I,
    parameters: &Parameters<F>,
    first: usize,
    len: usize,
) -> Option<ChunkBits> {
    let (mut with_work, mut count) = ([0; _], 0);
    for at in (0..len).step_by(<I::Wide<F::Real>>::LEN) {
        let zero = F::surely_zero::<I::Wide<F::Real>>(parameters.load(isa, first + at))?;
        count += mark(&mut with_work, at, len, (!zero).bits());
        // Gathering an element costs about as much as sampling it.
        if 2 * count > len {
            return None;
        }
    }
    Some(with_work)
}

/// Sets the `bits` of a vector's elements from `at` on, but for those past `len`, and counts them.
#[inline(always)]
pub fn mark(chunk: &mut ChunkBits, at: usize, len: usize, bits: u64) -> usize {
    let bits = bits & u64::MAX >> (at + 64).saturating_sub(len);
    chunk[at / 64] |= bits << (at % 64);
    bits.count_ones() as usize
}
