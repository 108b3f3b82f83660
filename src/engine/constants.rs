//! The constants that a formula's `set_up` makes of its parameters: shared by all elements, or each element's own.

use super::array::{Array, splat_each};
use super::formula::Formula;
use super::parameters::{AnyParameter, ParameterReal, Parameters, check_numbers};
use crate::error::Error;
use crate::simd::{Backend, InstructionSet, Mask, Real, Scalars, Vector, WIDEST, dispatch};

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
    let constants = F::set_up::<I::Register<F::Real>>(splat_each(isa, parameters));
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

impl Elements<'_> {
    #[inline(always)]
    pub fn len(self) -> usize {
        match self {
            Self::Run { len, .. } => len,
            Self::Listed(list) => list.len(),
        }
    }
}

/// The constants of all the elements of a fill.
pub(crate) trait ConstantSource<F: Formula> {
    /// Prepares those of the `elements`, and valid ones after them to the end of the last vector.
    fn prepare(&mut self, backend: Backend, elements: Elements);

    /// Those of a vector of these elements, from number `at` on.
    fn load<V: Vector<Real = F::Real>>(&self, isa: V::Isa, at: usize) -> F::Constants<V>;

    /// Which of the `len` elements from `first` on are not sure to be 0, if those are few.
    fn sparse_elements(&self, _backend: Backend, _first: usize, _len: usize) -> Option<ChunkBits> {
        None
    }
}

pub struct Shared<F: Formula>(pub F::Constants<F::Real>);

impl<F: Formula> ConstantSource<F> for Shared<F> {
    #[inline(always)]
    fn prepare(&mut self, _: Backend, _: Elements) {}

    #[inline(always)]
    fn load<V: Vector<Real = F::Real>>(&self, isa: V::Isa, _: usize) -> F::Constants<V> {
        splat_each(isa, self.0.as_ref())
    }
}

/// Each element's own constants, set up as they are loaded. That suits a cheap formula, or a few elements.
pub struct SetUpOnLoad<'a, F: Formula> {
    pub parameters: &'a Parameters<'a, F>,
    /// The element of the parameters that the fill starts at.
    pub start: usize,
    /// The element of the fill that the prepared run starts at.
    pub run_start: usize,
}

impl<F: Formula> ConstantSource<F> for SetUpOnLoad<'_, F> {
    #[inline(always)]
    fn prepare(&mut self, _: Backend, elements: Elements) {
        let Elements::Run { first, .. } = elements else {
            unreachable!("a cheap formula has no queue, and nor have a few elements")
        };
        self.run_start = first;
    }

    #[inline(always)]
    fn load<V: Vector<Real = F::Real>>(&self, isa: V::Isa, at: usize) -> F::Constants<V> {
        F::set_up(self.parameters.load(isa, self.start + self.run_start + at))
    }
}

/// Each element's own constants, set up a chunk at a time.
pub struct SetUpByChunk<'a, F: Formula> {
    pub parameters: &'a Parameters<'a, F>,
    /// The element of the parameters that the fill starts at.
    pub start: usize,
    pub groups: &'a mut [Group<F>; CHUNK / WIDEST],
}

/// The constants of [`WIDEST`] elements, with a column for each constant.
type Group<F> = <F as Formula>::Constants<[<F as Formula>::Real; WIDEST]>;

impl<F: Formula> ConstantSource<F> for SetUpByChunk<'_, F> {
    #[inline(never)]
    fn prepare(&mut self, backend: Backend, elements: Elements) {
        match elements {
            Elements::Run { first, len } => {
                set_up(backend, self.parameters, self.start + first, len, self.groups)
            }
            Elements::Listed(list) => {
                for (group, list) in self.groups.chunks_mut(1).zip(list.chunks(WIDEST)) {
                    let mut gathered =
                        <F::Parameters<_>>::from_fn(|_| [<ParameterReal<F>>::default(); WIDEST]);
                    let mut parameters = *self.parameters;
                    for (parameter, values) in parameters.given.iter_mut().zip(gathered.as_mut()) {
                        if parameter.len().is_some() {
                            for (value, element) in values.iter_mut().zip(list) {
                                *value = Real::rounded(parameter.get(self.start + element));
                            }
                            *parameter = AnyParameter::Reals(&values[..list.len()]);
                        }
                    }
                    set_up(backend, &parameters, 0, list.len(), group);
                }
            }
        }
    }

    #[inline(always)]
    fn load<V: Vector<Real = F::Real>>(&self, isa: V::Isa, at: usize) -> F::Constants<V> {
        let group = self.groups[at / WIDEST].as_ref();
        Array::from_fn(
            #[inline(always)]
            |k| V::load(isa, &group[k], at % WIDEST),
        )
    }

    fn sparse_elements(&self, backend: Backend, first: usize, len: usize) -> Option<ChunkBits> {
        dispatch!(backend, |isa| sparse_elements(isa, self.parameters, self.start + first, len))
    }
}

#[inline(never)]
fn set_up<F: Formula>(
    backend: Backend,
    parameters: &Parameters<F>,
    first: usize,
    len: usize,
    groups: &mut [Group<F>],
) {
    dispatch!(backend, |isa| set_up_on(isa, parameters, first, len, groups));
}

#[inline(always)]
fn set_up_on<I: InstructionSet, F: Formula>(
    isa: I,
    parameters: &Parameters<F>,
    first: usize,
    len: usize,
    groups: &mut [Group<F>],
) {
    for at in (0..len).step_by(<I::Wide<F::Real>>::LEN) {
        let constants = F::set_up::<I::Wide<F::Real>>(parameters.load(isa, first + at));
        for (constant, column) in constants.as_ref().iter().zip(groups[at / WIDEST].as_mut()) {
            constant.store(column, at % WIDEST);
        }
    }
}

#[inline(always)]
fn sparse_elements<I: InstructionSet, F: Formula>(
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
