//! Cholesky's elimination with the largest pivots first, which rounding in a singular matrix
//! seldom defeats.

use alloc::vec::Vec;

use super::cholesky::{diagonal, eliminate};
use super::margins::Margins;
use super::matrix::Matrix;
use super::memory::{self, Columns};
use super::pending::Pending;
use super::progress::Progress;
use super::segments::HEIGHT;
use super::triangle::Triangle;
use super::vectors::sqrt;
use crate::error::Error;

/// The columns of a factor that misses no entry by more than is `allowed`, if this finds one.
/// `single` says whether the samples are `f32`.
pub fn largest_first(
    matrix: Matrix<'_>,
    single: bool,
    allowed: &Margins,
    progress: &mut Progress<'_>,
) -> Result<Option<Columns>, Error> {
    let negligible = Margins::negligible(matrix, single)?;
    let (share, floor) = if single { (1e-4, 1e-1) } else { (1e-8, 1e-5) };
    // The floor comes last, because it lets rounding in large variables swamp small ones.
    for floor in [0.0, floor] {
        let units = Margins::relative(matrix, share, floor)?;
        let mut rest = matrix.symmetrized(None, progress)?;
        let (columns, eliminated) = eliminate_all(&mut rest, &negligible, &units, progress)?;
        if is_within(&rest, &eliminated, [&units, allowed], progress)? {
            return Ok(Some(columns));
        }
    }
    Ok(None)
}

/// Takes columns out of `rest` while any fits, comparing pivots by their size in `units`. Returns
/// them, and which variables they account for. The entries of those in `rest` mean nothing.
fn eliminate_all(
    rest: &mut Triangle<f64>,
    negligible: &Margins,
    units: &Margins,
    progress: &mut Progress<'_>,
) -> Result<(Columns, Vec<bool>), Error> {
    let dimension = rest.dimension();
    let mut columns = memory::with_capacity(dimension)?;
    let mut eliminated = memory::filled(false, dimension)?;
    let mut variances = diagonal(rest)?;
    let mut pending = Pending::new(dimension)?;
    let mut buffer = memory::filled([0.0; HEIGHT], rest.panel_count())?;
    let mut margins = memory::filled(0.0, dimension)?;
    // Each has its size, its place when last sorted, and its variable.
    let mut candidates = memory::collect((0..dimension).map(|variable| (0.0, 0, variable)))?;
    let mut sorted = false;
    loop {
        if !sorted {
            candidates.retain(|&(.., i)| variances[i] > negligible.at(i, i));
            for (place, (size, last_place, i)) in candidates.iter_mut().enumerate() {
                (*size, *last_place) = (variances[*i] / units.0[*i] / units.0[*i], place);
            }
            candidates.sort_unstable_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
            sorted = true;
        }
        let Some((size, _, pivot)) = candidates.pop() else { break };
        progress.advance(dimension * (pending.len() + 64))?;

        for (i, entry) in buffer.as_flattened_mut()[..dimension].iter_mut().enumerate() {
            *entry = rest.symmetric_entry(i, pivot);
        }
        pending.subtract_from_column(0, pivot, 0, &mut buffer);
        let column = &mut buffer.as_flattened_mut()[..dimension];
        // A pivot that is only rounding would magnify it, so none may add more than it removes.
        let share = sqrt(size.min(1.0));
        for i in 0..dimension {
            column[i] = if eliminated[i] { 0.0 } else { column[i] };
            margins[i] = negligible.0[i].max(share * units.0[i]);
        }
        if eliminate(column, pivot, &mut variances, &margins) {
            (eliminated[pivot], sorted) = (true, false);
            columns.push(memory::collect(column.iter().copied())?);
            pending.push(0, &buffer);
            if !pending.has_room_for(1) {
                pending.subtract_from(rest, 0..usize::MAX, progress)?;
                pending.clear();
            }
        }
    }
    pending.subtract_from(rest, 0..usize::MAX, progress)?;
    Ok((columns, eliminated))
}

fn is_within(
    rest: &Triangle<f64>,
    eliminated: &[bool],
    limits: [&Margins; 2],
    progress: &mut Progress<'_>,
) -> Result<bool, Error> {
    let remaining = || (0..rest.dimension()).filter(|&i| !eliminated[i]);
    for i in remaining() {
        let within =
            |j| limits.iter().all(|limit| rest.symmetric_entry(i, j).abs() <= limit.at(i, j));
        if !remaining().take_while(|&j| j <= i).all(within) {
            return Ok(false);
        }
        progress.advance_by_copies(i)?;
    }
    Ok(true)
}
