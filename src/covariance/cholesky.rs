//! Cholesky's elimination, in the order of the variables.

use alloc::vec::Vec;

use super::margins::Margins;
use super::memory;
use super::pending::{Pending, STRIP};
use super::progress::Progress;
use super::segments::HEIGHT;
use super::triangle::Triangle;
use super::vectors::sqrt;
use crate::error::Error;

/// Overwrites the symmetric `matrix` with its factor, unless that would leave more than a
/// `negligible` part of it unaccounted for.
pub fn in_order(
    mut matrix: Triangle<f64>,
    negligible: &Margins,
    progress: &mut Progress<'_>,
) -> Result<Option<Triangle<f64>>, Error> {
    let dimension = matrix.dimension();
    let mut variances = diagonal(&matrix)?;
    let mut pending = Pending::new(dimension)?;
    let mut buffer = memory::filled([0.0; HEIGHT], matrix.panel_count())?;
    for start in (0..dimension).step_by(STRIP) {
        let (strip, first_panel) = (start..dimension.min(start + STRIP), start / HEIGHT);
        if !pending.has_room_for(strip.len()) {
            pending.subtract_from(&mut matrix, start..usize::MAX, progress)?;
            pending.clear();
        }
        pending.subtract_from(&mut matrix, start..start + STRIP, progress)?;
        let subtracted = pending.len();

        let column = &mut buffer[first_panel..];
        for pivot in strip {
            for (panel, part) in (first_panel..).zip(&mut *column) {
                *part = matrix.panel(panel)[pivot];
            }
            pending.subtract_from_column(subtracted, pivot, first_panel, column);
            let (above, rest) = column.as_flattened_mut().split_at_mut(pivot % HEIGHT);
            let (entries, margins) = (&mut rest[..dimension - pivot], &negligible.0[pivot..]);
            above.fill(0.0);
            if !entries.iter().zip(margins).any(|(entry, margin)| entry.abs() > margins[0] * margin)
            {
                entries.fill(0.0);
            } else if eliminate(entries, 0, &mut variances[pivot..], margins) {
                pending.push(first_panel, column);
            } else {
                return Ok(None);
            }
            for (panel, part) in (first_panel..).zip(&*column) {
                matrix.panel_mut(panel)[pivot] = *part;
            }
        }
        progress.advance_by_copies(STRIP * (dimension - start))?;
    }
    Ok(Some(matrix))
}

pub fn diagonal(matrix: &Triangle<f64>) -> Result<Vec<f64>, Error> {
    memory::collect((0..matrix.dimension()).map(|i| matrix.symmetric_entry(i, i)))
}

/// Makes the `pivot`'s `column` of the matrix into that of the factor, and takes its squares from
/// the `variances`. Returns `false`, with the variances as they were, if that would overdraw one by
/// more than the square of its margin.
pub fn eliminate(column: &mut [f64], pivot: usize, variances: &mut [f64], margins: &[f64]) -> bool {
    let deviation = sqrt(column[pivot]);
    let own = core::mem::take(&mut column[pivot]);
    let mut fits = deviation > 0.0;
    for ((entry, variance), margin) in column.iter_mut().zip(&*variances).zip(margins) {
        *entry /= deviation;
        fits &= *entry * *entry - variance.max(0.0) <= margin * margin;
    }
    if fits {
        variances.iter_mut().zip(&*column).for_each(|(variance, entry)| *variance -= entry * entry);
        (column[pivot], variances[pivot]) = (own / deviation, 0.0);
    }
    fits
}
