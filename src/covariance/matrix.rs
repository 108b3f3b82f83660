//! The caller's matrix, read where it lies.

use super::margins::Margins;
use super::progress::Progress;
use super::segments::HEIGHT;
use super::triangle::Triangle;
use crate::error::Error;

/// Row-major entries, in the type that they came in.
#[derive(Clone, Copy)]
pub enum Entries<'a> {
    Single(&'a [f32]),
    Double(&'a [f64]),
    /// To be read as the nearest `f32`.
    DoubleAsSingle(&'a [f64]),
}

/// A square matrix.
#[derive(Clone, Copy)]
pub struct Matrix<'a> {
    pub entries: Entries<'a>,
    pub dimension: usize,
}

impl Matrix<'_> {
    #[inline]
    fn given(self, row: usize, column: usize) -> f64 {
        let index = row * self.dimension + column;
        match self.entries {
            Entries::Single(entries) => entries[index].into(),
            Entries::Double(entries) | Entries::DoubleAsSingle(entries) => entries[index],
        }
    }

    #[inline]
    fn read(self, given: f64) -> f64 {
        if let Entries::DoubleAsSingle(_) = self.entries { f64::from(given as f32) } else { given }
    }

    /// The diagonal, with 0 for what is negative.
    pub fn variances(self) -> impl ExactSizeIterator<Item = f64> {
        (0..self.dimension).map(move |i| self.read(self.given(i, i)).max(0.0))
    }

    /// Whether the entries are read as `f32`.
    pub fn is_single(self) -> bool {
        !matches!(self.entries, Entries::Double(_))
    }

    /// The matrix rounded to `f32`, unless a variance would underflow.
    pub fn narrowed(self) -> Self {
        let fits = |variance: f64| variance == 0.0 || (variance as f32).is_normal();
        match self.entries {
            Entries::Double(entries) if self.variances().all(fits) => {
                Self { entries: Entries::DoubleAsSingle(entries), ..self }
            }
            _ => self,
        }
    }

    /// The average of the matrix and its transpose. That may move no entry beyond the `limit`.
    pub fn symmetrized(
        self,
        limit: Option<&Margins>,
        progress: &mut Progress<'_>,
    ) -> Result<Triangle<f64>, Error> {
        let mut triangle = Triangle::without_panels(self.dimension)?;
        for panel in 0..triangle.panel_count() {
            let rows = triangle.rows_of(panel);
            let segments = triangle.push_panel(panel);
            // The mirror images come first. They are far out_of_line, and a short loop overlaps the waits.
            for (column, segment) in segments.iter_mut().enumerate() {
                self.copy_row(column, rows.start, &mut segment[..rows.len()]);
            }
            for row in rows.clone() {
                for (column, segment) in segments[..=row].iter_mut().enumerate() {
                    let (value, mirror) = (self.given(row, column), segment[row % HEIGHT]);
                    let mut average = self.read(value);
                    // The difference of two infinities is not 0 either.
                    if value - mirror != 0.0 {
                        self.check_pair((row, column), value, mirror, limit)?;
                        average = average.midpoint(self.read(mirror));
                    }
                    segment[row % HEIGHT] = average;
                }
            }
            progress.advance_by_copies(2 * HEIGHT * rows.end)?;
        }
        Ok(triangle)
    }

    #[inline]
    fn copy_row(self, row: usize, first_column: usize, out: &mut [f64]) {
        let start = row * self.dimension + first_column;
        match self.entries {
            Entries::Single(entries) => {
                out.iter_mut().zip(&entries[start..]).for_each(|(out, &entry)| *out = entry.into());
            }
            Entries::Double(entries) | Entries::DoubleAsSingle(entries) => {
                out.copy_from_slice(&entries[start..][..out.len()]);
            }
        }
    }

    #[inline]
    fn check_pair(
        self,
        (row, column): (usize, usize),
        value: f64,
        mirror: f64,
        limit: Option<&Margins>,
    ) -> Result<(), Error> {
        let shift = (value / 2.0 - mirror / 2.0).abs();
        if shift.is_finite() && !limit.is_some_and(|limit| shift > limit.at(row, column)) {
            return Ok(());
        }
        match self.entries {
            Entries::Single(all) => Error::unless_all("covariance", all, "finite", f64::is_finite)?,
            Entries::Double(all) | Entries::DoubleAsSingle(all) => {
                Error::unless_all("covariance", all, "finite", f64::is_finite)?;
            }
        }
        Err(Error::Asymmetric { row, column, value, mirror })
    }
}
