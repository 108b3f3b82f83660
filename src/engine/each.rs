//! A distribution whose parameters may differ from one element to the next.

use core::fmt;

use super::check::Check;
use super::constants::{Columns, ConstantProvider, Elements, LoopConstants, PerElement};
use super::formula::{Array, Formula, MOST_PARAMETERS};
use super::output::Sample;
use super::parameter::AnyParameter;
use super::prepared::check_numbers;
use crate::error::Error;
use crate::simd::{Backend, InstructionSet, Mask, Real, Vector, dispatch};

/// Up to this many elements are quicker checked one by one than in a padded vector.
const SHORT_CHECK: usize = 8;

type ParameterOf<'a, F> = AnyParameter<'a, <<F as Formula>::Sample as Sample>::Parameter>;

/// The formula `F` with checked parameters.
pub(crate) struct Each<'a, F: Formula> {
    /// Those after the formula's own are numbers that nothing reads.
    given: [ParameterOf<'a, F>; MOST_PARAMETERS],
    /// The length of the slices, unless there are none.
    pub len: Option<usize>,
}

impl<'a, F: Formula> Each<'a, F> {
    #[inline]
    pub fn new(parameters: F::Parameters<ParameterOf<'a, F>>) -> Result<Self, Error> {
        let mut given = [AnyParameter::Number(0.0); MOST_PARAMETERS];
        given[..parameters.as_ref().len()].copy_from_slice(parameters.as_ref());
        let mut lengths = given.iter().filter_map(AnyParameter::len);
        let len = lengths.next();
        if let (Some(first), Some(other)) = (len, lengths.find(|&other| Some(other) != len)) {
            return Err(Error::ParameterLengths { first, other });
        }
        let each = Self { given, len };
        match len {
            Some(len) if each.is_short_and_valid(len) => {}
            Some(len) => each.check(len)?,
            None => each.check_element(0)?,
        }
        Ok(each)
    }

    #[inline(always)]
    fn parameters<V: Vector>(&self, isa: V::Isa, first: usize) -> F::Parameters<V> {
        Array::from_fn(
            #[inline(always)]
            |i| self.given[i].starting_at(isa, first),
        )
    }

    #[inline(never)]
    fn set_up(&self, backend: Backend, first: usize, len: usize, columns: &mut Columns<F::Real>) {
        dispatch!(backend, |isa| self.set_up_on(isa, first, len, columns));
    }

    #[inline(always)]
    fn set_up_on<I: InstructionSet>(
        &self,
        isa: I,
        first: usize,
        len: usize,
        columns: &mut Columns<F::Real>,
    ) {
        let (all, height) = (&mut *columns.all, columns.height);
        for at in (0..len).step_by(<I::Wide<F::Real>>::LEN) {
            let constants = F::set_up::<I::Wide<F::Real>>(self.parameters(isa, first + at));
            for (k, constant) in constants.as_ref().iter().enumerate() {
                constant.store(all, k * height + at);
            }
        }
    }

    /// Gathers the parameters of the elements in `list`, which are waiting for a retry, and sets those up.
    fn set_up_listed(&self, backend: Backend, list: &[u64], columns: &mut Columns<F::Real>) {
        for (start, list) in (0..).step_by(64).zip(list.chunks(64)) {
            // The first stands in for those past the end.
            let mut gathered = <F::Parameters<_>>::from_fn(|i| {
                [Real::rounded(self.given[i].element(list[0] as usize)); 64]
            });
            let mut each = *self;
            for (parameter, gathered) in each.given.iter_mut().zip(gathered.as_mut()) {
                if parameter.len().is_some() {
                    for (value, &element) in gathered.iter_mut().zip(list) {
                        *value = Real::rounded(parameter.element(element as usize));
                    }
                    *parameter = AnyParameter::Reals(gathered);
                }
            }
            let columns = &mut Columns { all: &mut columns.all[start..], height: columns.height };
            each.set_up(backend, 0, list.len(), columns);
        }
    }

    #[inline(always)]
    fn is_short_and_valid(&self, len: usize) -> bool {
        (1..=SHORT_CHECK).contains(&len) && (0..len).all(|i| self.check_element(i).is_ok())
    }

    /// Names the first bad element, if there is one.
    #[inline(never)]
    fn check(&self, len: usize) -> Result<(), Error> {
        let passed = dispatch!(Backend::detect(), |isa| self.count_passed(isa, len));
        if passed < len || len == 0 {
            self.check_plain_numbers()?;
        }
        (passed..len)
            .try_for_each(|index| self.check_element(index).map_err(|error| error.at(index)))
    }

    /// The number of elements before the first vector that holds a bad one.
    #[inline(always)]
    fn count_passed<I: InstructionSet>(&self, isa: I, len: usize) -> usize {
        for first in (0..len).step_by(<I::Wide<F::Real>>::LEN) {
            let mut check = Check::<I::Wide<F::Real>>::new(isa, false);
            // Overlapping the last vector is quicker than padding it.
            let at = first.min(len.saturating_sub(<I::Wide<F::Real>>::LEN));
            F::check(self.parameters(isa, at), &mut check);
            if !check.passed.all() {
                return first;
            }
        }
        len
    }

    /// Refuses a bad number beside the slices, which is no element's fault.
    #[cold]
    fn check_plain_numbers(&self) -> Result<(), Error> {
        // 1 stands in for the slices. It is valid as any parameter, though two bounds may then cross.
        let numbers = self.given.map(|parameter| match parameter {
            AnyParameter::Number(number) => F::Real::rounded(number),
            _ => F::Real::rounded(1.0),
        });
        match check_numbers::<F>(&numbers) {
            Err(Error::Bounds { .. }) => Ok(()),
            verdict => verdict,
        }
    }

    #[inline(always)]
    fn check_element(&self, index: usize) -> Result<(), Error> {
        check_numbers::<F>(&self.element(index))
    }

    /// The parameters of one element.
    #[inline(always)]
    pub fn element(&self, index: usize) -> [F::Real; MOST_PARAMETERS] {
        Array::from_fn(
            #[inline(always)]
            |i| F::Real::rounded(self.given[i].element(index)),
        )
    }
}

impl<F: Formula> PerElement<F> for Each<'_, F> {
    #[inline(never)]
    fn write_constants(
        &self,
        backend: Backend,
        elements: Elements,
        columns: &mut Columns<F::Real>,
    ) {
        match elements {
            Elements::Run { first, len } => self.set_up(backend, first, len, columns),
            Elements::Listed(list) => self.set_up_listed(backend, list, columns),
        }
    }
}

/// An [inline](Formula::INLINE) formula is quicker set up in the loop than by way of columns.
impl<F: Formula> ConstantProvider<F> for &Each<'_, F> {
    #[inline(always)]
    fn capacity(&self) -> usize {
        usize::MAX
    }

    #[inline(always)]
    fn select(&mut self, _: Backend, elements: Elements) -> impl LoopConstants<F> {
        let Elements::Run { first, .. } = elements else { unreachable!("it makes no retries") };
        SetUpInLoop { each: **self, first }
    }
}

#[derive(Clone, Copy)]
struct SetUpInLoop<E> {
    each: E,
    /// The element that the loop starts at.
    first: usize,
}

impl<F: Formula> LoopConstants<F> for SetUpInLoop<Each<'_, F>> {
    #[inline(always)]
    fn at<V: Vector<Real = F::Real>>(self, isa: V::Isa, index: usize) -> F::Constants<V> {
        F::set_up(self.each.parameters(isa, self.first + index))
    }
}

impl<F: Formula> Clone for Each<'_, F> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<F: Formula> Copy for Each<'_, F> {}

impl<F: Formula> fmt::Debug for Each<'_, F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct(core::any::type_name::<F>()).field("len", &self.len).finish_non_exhaustive()
    }
}
