//! Choices without replacement.

use alloc::vec::Vec;

use super::cast::{Integer, check_fits};
use super::order::for_each_offset;
use super::weights::check_weights;
use crate::error::Error;
use crate::memory::{collect, filled, with_capacity};
use crate::sequence::{Float, Sequences, WordAs};
use crate::simd::{dispatch, power_of_two};

/// Overwrites `out` with the start of a shuffle of the integers below `n`: each place in turn changes its
/// integer with one from there on.
pub fn choose_distinct<T: Integer>(
    sequences: &mut Sequences,
    n: T,
    out: &mut [T],
) -> Result<(), Error> {
    let (wanted, available) = (out.len(), n.widen().max(0));
    if wanted as i128 > available {
        return Err(Error::TooManyChoices { wanted, available });
    }
    let n = available as u64;
    let last = move |place: usize| n - 1 - place as u64;
    if n / 16 <= wanted as u64 && n <= usize::MAX as u64 {
        let mut all = collect((0..n as usize).map(|integer| T::narrow(integer as i128)))?;
        for_each_offset(sequences, wanted, last, |place, offset| {
            all.swap(place, place + offset as usize)
        });
        out.copy_from_slice(&all[..wanted]);
    } else {
        let mut moved = Moved::with_room(wanted)?;
        out.iter_mut().zip(0..).for_each(|(integer, place)| *integer = T::narrow(place));
        for_each_offset(sequences, wanted, last, |place, offset| match place as u64 + offset {
            other if other < wanted as u64 => out.swap(place, other as usize),
            other => out[place] = T::narrow(moved.replace(other, out[place].widen() as u64).into()),
        });
    }
    Ok(())
}

/// A list that starts as 0, 1, 2 and so on, and stores only the places that have changed. It is a hash table
/// of places and their integers. The places are random, so their low bits serve as the hash.
struct Moved(Vec<(u64, u64)>);

impl Moved {
    const FREE: u64 = u64::MAX;

    fn with_room(changes: usize) -> Result<Self, Error> {
        filled((Self::FREE, 0), changes.saturating_mul(3).next_power_of_two()).map(Self)
    }

    /// Puts `integer` in `place`, and returns what was there.
    #[inline(always)]
    fn replace(&mut self, place: u64, integer: u64) -> u64 {
        let mask = self.0.len() - 1;
        let mut index = place as usize & mask;
        while self.0[index].0 != Self::FREE && self.0[index].0 != place {
            index = (index + 1) & mask;
        }
        let (found, before) = core::mem::replace(&mut self.0[index], (place, integer));
        if found == place { before } else { place }
    }
}

/// Overwrites `out` with the indices that come first in a race, where each takes an exponential time whose
/// rate is its weight. That is the order in which they would be drawn in turn (Efraimidis and Spirakis 2006).
pub fn choose_distinct_weighted<W: Float, T: Integer>(
    sequences: &mut Sequences,
    weights: &[W],
    out: &mut [T],
) -> Result<(), Error> {
    check_weights(weights, weights.len(), false)?;
    check_fits::<T>(0..=weights.len() as i128 - 1)?;
    let (wanted, positive) =
        (out.len(), weights.iter().filter(|&&weight| weight.into() > 0.0).count());
    if wanted > positive {
        return Err(Error::TooManyChoices { wanted, available: positive as i128 });
    }

    // Whenever the list of leaders is full it is cut to those that are wanted, and the next sets the time to beat.
    let room = positive.min(2 * wanted + 8);
    let (mut leaders, mut to_beat) = (with_capacity::<u128>(room)?, u64::MAX);
    const AT_ONCE: usize = 128;
    let (mut exponentials, mut times) = ([0.0; AT_ONCE], [0; AT_ONCE]);
    for (first, weights) in (0..).step_by(AT_ONCE).zip(weights.chunks(AT_ONCE)) {
        let (exponentials, places) = (&mut exponentials[..weights.len()], &mut times);
        sequences.words.fill_as(&sequences.recipe, WordAs::Exponential, exponentials);
        dispatch!(sequences.recipe.backend, |_isa| {
            for ((place, &exponential), &weight) in
                places.iter_mut().zip(&*exponentials).zip(weights)
            {
                *place = time(exponential, weight.into());
            }
        });
        for (index, &time) in (first..).zip(&times[..weights.len()]) {
            if time < to_beat {
                if leaders.len() == room {
                    to_beat = (*leaders.select_nth_unstable(wanted).1 >> 64) as u64;
                    leaders.truncate(wanted);
                }
                leaders.push(u128::from(time) << 64 | index);
            }
        }
    }
    if wanted < leaders.len() {
        leaders.select_nth_unstable(wanted);
    }
    leaders[..wanted].sort_unstable();
    out.iter_mut()
        .zip(leaders)
        .for_each(|(place, entry)| *place = T::narrow((entry as u64).into()));
    Ok(())
}

/// An integer that is ordered as `exponential / weight` would be if `f64` had no limit on its exponent: the
/// bits of such a float, whose sign bit has become part of that. A weight of 0 gets `u64::MAX`, which beats none.
#[inline(always)]
fn time(exponential: f64, weight: f64) -> u64 {
    let shift = core::hint::select_unpredictable(weight < 1.0, 512, -512);
    // Only a weight of 0 is raised, as some programs trap a division by 0.
    let scaled = (weight * power_of_two(shift)).max(power_of_two(-600));
    let time = (exponential / scaled).to_bits() + (((512 + shift) as u64) << 52);
    if weight > 0.0 { time } else { u64::MAX }
}
