//! Samples computed ahead of the draws that will ask for them.
//!
//! One sample is a long chain of dependent steps, which takes as long as a whole vector of them. So
//! when draws keep asking for the same distribution, the next ones are computed together. That is
//! only a cache: a sample is a function of its position, whenever it is computed.

use core::any::TypeId;

use super::formula::MOST_PARAMETERS;
use crate::simd::Real;

/// The most samples that are computed ahead.
pub const MOST_AHEAD: usize = 128;

/// A few draws in a row, such as the coordinates of a point, are not worth computing ahead.
const PATIENCE: u32 = 6;

/// All that a sample depends on, apart from the generator's key and method.
#[derive(Clone, Copy)]
pub struct Request<'a, T> {
    pub formula: TypeId,
    pub parameters: &'a [T],
    pub position: u64,
    /// For a formula that takes a normal and a word, how far apart their positions are.
    pub offset: Option<u64>,
}

/// The last request, and its samples from `start` on.
#[derive(Clone)]
pub(crate) struct Lookahead {
    formula: TypeId,
    parameters: [u64; MOST_PARAMETERS],
    offset: u64,
    start: u64,
    len: usize,
    /// How many times in a row the request has come again and missed.
    repeats: u32,
    /// It stays `None`, and costs nothing to make or to copy, until it is needed.
    samples: Option<[u64; MOST_AHEAD]>,
}

impl Lookahead {
    #[inline]
    pub fn new() -> Self {
        let formula = TypeId::of::<()>();
        Self { formula, parameters: [0; _], offset: 0, start: 0, len: 0, repeats: 0, samples: None }
    }

    /// The `count` samples from the request's position on, if they are here.
    #[inline(always)]
    pub fn get(&self, request: Request<impl Real>, count: usize) -> Option<&[u64]> {
        let index = request.position.wrapping_sub(self.start);
        if index < self.len as u64 && index as usize + count <= self.len && self.is_for(request) {
            self.samples.as_ref()?.get(index as usize..index as usize + count)
        } else {
            None
        }
    }

    /// Notes a request that [`get`](Self::get) could not meet, and says how many samples to compute
    /// ahead. That doubles as long as the request keeps coming, which bounds the waste when it stops.
    #[inline(always)]
    pub fn miss(&mut self, request: Request<impl Real>) -> usize {
        let near = request.position.wrapping_sub(self.start) < 2 * MOST_AHEAD as u64;
        self.repeats =
            if near && self.is_for(request) { (self.repeats + 1).min(PATIENCE + 3) } else { 0 };
        (self.formula, self.start, self.len) = (request.formula, request.position, 0);
        self.offset = request.offset.unwrap_or(0);
        for (kept, parameter) in self.parameters.iter_mut().zip(request.parameters) {
            *kept = parameter.bits();
        }
        if self.repeats < PATIENCE { 0 } else { MOST_AHEAD >> (PATIENCE + 3 - self.repeats) }
    }

    pub fn len(&self) -> usize {
        self.len
    }

    /// Keeps the `samples` of the last miss.
    #[inline(always)]
    pub fn keep(&mut self, samples: impl ExactSizeIterator<Item = u64>) {
        self.len = samples.len();
        for (place, sample) in self.samples.get_or_insert([0; _]).iter_mut().zip(samples) {
            *place = sample;
        }
    }

    #[inline(always)]
    fn is_for(&self, request: Request<impl Real>) -> bool {
        self.formula == request.formula
            && request.offset.is_none_or(|offset| offset == self.offset)
            && request.parameters.iter().zip(self.parameters).all(|(new, kept)| new.bits() == kept)
    }
}
