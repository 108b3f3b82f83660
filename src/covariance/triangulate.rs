//! Makes any factor triangular.

use super::memory::Columns;
use super::progress::Progress;
use super::segments::HEIGHT;
use super::triangle::Triangle;
use super::vectors::Rotation;
use crate::error::Error;

/// This many columns stay in cache while each later one passes them.
const BLOCK: usize = 16;

/// Rotates pairs of columns until column `i` starts at row `i`, with an entry that is not negative.
/// That keeps the product with the transpose.
pub fn triangulate(
    mut columns: Columns,
    dimension: usize,
    progress: &mut Progress<'_>,
) -> Result<Triangle<f64>, Error> {
    for start in (0..columns.len()).step_by(BLOCK) {
        for later in start + 1..columns.len() {
            for i in start..later.min(start + BLOCK) {
                let (kept, other) = columns.split_at_mut(later);
                let (kept, other) = (&mut kept[i][i..], &mut other[0][i..]);
                if other[0] != 0.0 {
                    Rotation::onto_first_axis(kept[0], other[0]).0.apply(kept, other);
                }
            }
            progress.advance(2 * BLOCK * (dimension - start))?;
        }
    }
    let mut factor = Triangle::without_panels(dimension)?;
    for panel in 0..factor.panel_count() {
        factor.push_panel_from(panel, |i, j| match columns.get(j) {
            Some(column) if column[j] < 0.0 => -column[i],
            Some(column) => column[i],
            None => 0.0,
        });
        progress.advance_by_copies(HEIGHT * dimension)?;
    }
    Ok(factor)
}
