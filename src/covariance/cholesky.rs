//! Cholesky's elimination, in the order of the variables or with the largest pivots first.
//!
//! To *eliminate* a variable is to divide its column by the root of its variance. That is a column
//! of the factor, and its product with itself is subtracted from the later columns. Many products
//! are subtracted at once, which keeps each part of the matrix in registers meanwhile. An entry
//! still loses them one by one, unfused and in order, so the bits are those of the plain loop.
//!
//! `single` says whether the rounding of `f32` is negligible.

use alloc::vec::Vec;
use core::ops::Range;

use libm::sqrt;

use super::progress::Progress;
use super::storage::{HEIGHT, Segment, Triangle, start_of};
use super::tolerance::{DEFAULT_TOLERANCE, SINGLE_SHARE, Tolerance, rounding_share};
use crate::error::Error;
use crate::memory::{collect, with_capacity};
use crate::simd::{Backend, InstructionSet, Pair, Vector, dispatch};

/// The kernel subtracts from up to this many columns at once.
const STRIP: usize = 8;
/// So many products are subtracted at once. A panel of their columns stays in the first cache.
const BATCH: usize = 192;

/// Overwrites the symmetric `matrix` with its factor, unless that would leave more than a
/// negligible part of it unaccounted for.
pub fn in_order(
    matrix: Triangle<f64>,
    single: bool,
    progress: &mut Progress<'_>,
) -> Result<Option<Triangle<f64>>, Error> {
    let d = matrix.dimension();
    let negligible = margins(&matrix, rounding_share(single, d), 0.0)?;
    // `places` says where each variable's column of the factor is, unless it is 0.
    let (mut work, mut places) = (Elimination::new(matrix)?, with_capacity(d)?);
    for start in (0..d).step_by(STRIP) {
        let (strip, full) = (start..d.min(start + STRIP), work.batch.len() + STRIP > BATCH);
        work.subtract_batch(if full { start..d } else { strip.clone() }, progress)?;
        let subtracted = work.batch.end;
        for j in strip {
            let (column, margins) = (work.load(j, subtracted), &negligible[j..]);
            let matters =
                column.iter().zip(margins).any(|(x, margin)| x.abs() > margins[0] * margin);
            places.push(matters.then_some(work.batch.end));
            if matters && !work.eliminate(j, margins.iter().copied()) {
                return Ok(None);
            }
        }
        progress.advance_by_copies(STRIP * (d - start))?;
    }
    for panel in (0..d.div_ceil(HEIGHT)).filter(|_| work.batch.end < d) {
        let segments = &mut work.matrix.segments_mut()[start_of(panel)..];
        for (j, place) in places.iter().enumerate().take(HEIGHT * (panel + 1)).rev() {
            segments[j] = place.map_or([0.0; HEIGHT], |place| segments[place]);
        }
    }
    Ok(Some(work.matrix))
}

/// The columns of a factor, one after another, if this finds one that misses the `matrix` by no
/// more than is `allowed`. Rounding in a singular matrix seldom defeats it.
pub fn largest_first(
    matrix: &dyn Fn(&mut Progress<'_>) -> Result<Triangle<f64>, Error>,
    single: bool,
    allowed: Tolerance,
    progress: &mut Progress<'_>,
) -> Result<Option<Vec<f64>>, Error> {
    let mut with_floor = |floor| pivoted(matrix(progress)?, single, floor, allowed, progress);
    // The floor comes last, because it lets rounding in large variables swamp small ones.
    match with_floor(0.0)? {
        None => with_floor(if single { 1e-1 } else { 1e-5 }),
        found => Ok(found),
    }
}

/// Pivots are compared in units in which a variance counts as at least `floor` times the largest.
fn pivoted(
    matrix: Triangle<f64>,
    single: bool,
    floor: f64,
    allowed: Tolerance,
    progress: &mut Progress<'_>,
) -> Result<Option<Vec<f64>>, Error> {
    let d = matrix.dimension();
    let negligible = margins(&matrix, rounding_share(single, d), 0.0)?;
    let units = margins(&matrix, if single { SINGLE_SHARE } else { DEFAULT_TOLERANCE }, floor)?;
    let allowed = collect(matrix.diagonal().map(|variance| allowed.margin(variance)))?;
    // Each pivot is swapped to the first row that is left. `order` has the variable of each row.
    let (mut work, mut order) = (Elimination::new(matrix)?, collect(0..d)?);
    // Each has its size, its place when last sorted, and its row.
    let mut candidates = collect((0..d).map(|row| (0.0, 0, row)))?;
    let (mut rank, mut sorted) = (0, false);
    loop {
        if !sorted {
            let least = |row: usize| negligible[order[row]] * negligible[order[row]];
            candidates.retain(|&(.., row)| work.variances[row] > least(row));
            for (place, (size, last_place, row)) in candidates.iter_mut().enumerate() {
                let unit = units[order[*row]];
                (*size, *last_place) = (work.variances[*row] / unit / unit, place);
            }
            candidates.sort_unstable_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
        }
        let Some((size, _, row)) = candidates.pop() else { break };
        progress.advance(d * (work.batch.len() + 64))?;
        work.matrix.swap(rank, row);
        work.variances.swap(rank, row);
        order.swap(rank, row);
        candidates.iter_mut().filter(|other| other.2 == rank).for_each(|other| other.2 = row);

        // A pivot that is only rounding would magnify it, so none may add more than it removes.
        let share = sqrt(size.min(1.0));
        let margins = order[rank..].iter().map(|&i| negligible[i].max(share * units[i]));
        work.load(rank, work.batch.start);
        let eliminated = work.eliminate(rank, margins);
        (rank, sorted) = (rank + usize::from(eliminated), !eliminated);
        if work.batch.len() == BATCH {
            work.subtract_batch(rank..d, progress)?;
        }
    }
    work.subtract_batch(rank..d, progress)?;

    for (row, &i) in order.iter().enumerate().skip(rank) {
        for (column, &j) in (rank..).zip(&order[rank..=row]) {
            let size = work.matrix.at(row, column).abs();
            if size.is_nan() || size > units[i] * units[j] || size > allowed[i] * allowed[j] {
                return Ok(None);
            }
        }
        progress.advance_by_copies(row)?;
    }
    let mut columns = with_capacity(rank * d)?;
    for j in 0..rank {
        columns.resize((j + 1) * d, 0.0);
        (j..d).for_each(|row| columns[j * d + order[row]] = work.matrix.at(row, j));
        progress.advance_by_copies(d)?;
    }
    Ok(Some(columns))
}

/// The root of a `share` of each variance, which counts as at least `floor` times the largest.
fn margins(matrix: &Triangle<f64>, share: f64, floor: f64) -> Result<Vec<f64>, Error> {
    let (root, least) = (sqrt(share), floor * matrix.diagonal().fold(0.0, f64::max));
    collect(matrix.diagonal().map(|variance| root * sqrt(variance.max(least))))
}

/// A symmetric matrix whose first columns are overwritten by those of its factor that are not 0.
struct Elimination {
    matrix: Triangle<f64>,
    /// What the factor so far leaves of each variance.
    variances: Vec<f64>,
    /// The latest columns of the factor, whose products are still to be subtracted.
    batch: Range<usize>,
    /// The column in hand.
    column: Vec<Segment<f64>>,
}

impl Elimination {
    fn new(matrix: Triangle<f64>) -> Result<Self, Error> {
        let (variances, d) = (collect(matrix.diagonal())?, matrix.dimension());
        let column = collect((0..d.div_ceil(HEIGHT)).map(|_| [0.0; HEIGHT]))?;
        Ok(Self { matrix, variances, batch: 0..0, column })
    }

    /// Takes column `j` in hand, and returns it from the diagonal down. It loses the products of
    /// the batch's columns from `first` on.
    fn load(&mut self, j: usize, first: usize) -> &mut [f64] {
        let (segments, batch) = (self.matrix.segments(), first..self.batch.end);
        let factors = &segments[start_of(j / HEIGHT)..][batch.clone()];
        for (panel, segment) in self.column.iter_mut().enumerate().skip(j / HEIGHT) {
            let mut entries = segments[start_of(panel) + j];
            for (own, factors) in segments[start_of(panel)..][batch.clone()].iter().zip(factors) {
                entries
                    .iter_mut()
                    .zip(own)
                    .for_each(|(entry, x)| *entry -= x * factors[j % HEIGHT]);
            }
            *segment = entries;
        }
        self.column[j / HEIGHT][..j % HEIGHT].fill(0.0);
        &mut self.column.as_flattened_mut()[j..self.variances.len()]
    }

    /// Eliminates variable `j`, whose column is in hand. Returns `false`, with nothing changed, if
    /// that would overdraw a variance, from `j` on, by more than the square of its margin.
    fn eliminate(&mut self, j: usize, margins: impl Iterator<Item = f64>) -> bool {
        let column = &mut self.column.as_flattened_mut()[j..];
        let variances = &mut self.variances[j..];
        let own = core::mem::take(&mut column[0]);
        let deviation = sqrt(own);
        let mut fits = deviation > 0.0;
        for ((entry, variance), margin) in column.iter_mut().zip(&*variances).zip(margins) {
            *entry /= deviation;
            fits &= *entry * *entry - variance.max(0.0) <= margin * margin;
        }
        if fits {
            variances.iter_mut().zip(&*column).for_each(|(variance, x)| *variance -= x * x);
            column[0] = own / deviation;
            for (panel, segment) in self.column.iter().enumerate().skip(j / HEIGHT) {
                self.matrix.segments_mut()[start_of(panel) + self.batch.end] = *segment;
            }
            self.batch.end += 1;
        }
        fits
    }

    /// Subtracts the batch's products from these `columns`. If they reach the last, it is done with.
    fn subtract_batch(
        &mut self,
        columns: Range<usize>,
        progress: &mut Progress<'_>,
    ) -> Result<(), Error> {
        let (batch, start) = (&self.batch, columns.start);
        if batch.is_empty() || columns.is_empty() {
            return Ok(());
        }
        for panel in start / HEIGHT..self.column.len() {
            let (earlier, rest) = self.matrix.segments_mut().split_at_mut(start_of(panel) + start);
            let targets = &mut rest[..columns.end.min(HEIGHT * (panel + 1)) - start];
            // The kernel's steps are in registers, and several times quicker than others.
            progress.advance(targets.len() * HEIGHT * batch.len() / 8)?;
            dispatch!(Backend::detect(), |isa| subtract_panel(isa, targets, earlier, start, batch));
        }
        if columns.end == self.variances.len() {
            self.batch.start = self.batch.end;
        }
        Ok(())
    }
}

/// Subtracts from one panel's `targets`, which are its columns from `start` on, and follow the
/// `earlier` segments of the matrix.
#[inline(always)]
fn subtract_panel<I: InstructionSet>(
    isa: I,
    mut targets: &mut [Segment<f64>],
    earlier: &[Segment<f64>],
    start: usize,
    batch: &Range<usize>,
) {
    let (own, end) = (&earlier[earlier.len() - start..][batch.clone()], start + targets.len());
    while !targets.is_empty() {
        let j = end - targets.len();
        let factors = (&earlier[start_of(j / HEIGHT)..][batch.clone()], j % HEIGHT);
        let width = if I::MANY_REGISTERS { STRIP } else { STRIP / 2 };
        targets = match j.is_multiple_of(width) && j + width <= end {
            true if I::MANY_REGISTERS => subtract_tile::<I, STRIP>(isa, targets, own, factors),
            true => subtract_tile::<I, { STRIP / 2 }>(isa, targets, own, factors),
            false => subtract_tile::<I, 1>(isa, targets, own, factors),
        };
    }
}

/// Target `j` of the first `N` loses each `own[k]` times `factors[k][first + j]`. Returns the others.
#[inline(always)]
fn subtract_tile<'a, I: InstructionSet, const N: usize>(
    isa: I,
    targets: &'a mut [Segment<f64>],
    own: &[Segment<f64>],
    (factors, first): (&[Segment<f64>], usize),
) -> &'a mut [Segment<f64>] {
    let (tile, others) = targets.split_at_mut(N);
    for top in (0..HEIGHT).step_by(Pair::<I::Register<f64>>::LEN) {
        let mut entries = [Pair::<I::Register<f64>>::splat(isa, 0.0); N];
        for j in 0..N {
            entries[j] = Vector::load(isa, &tile[j], top);
        }
        for (own, factors) in own.iter().zip(factors) {
            let own = Pair::<I::Register<f64>>::load(isa, own, top);
            for j in 0..N {
                entries[j] = entries[j] - own * factors[first.min(HEIGHT - N) + j];
            }
        }
        for j in 0..N {
            entries[j].store(&mut tile[j], top);
        }
    }
    others
}
