//! From a covariance to a lower triangular factor of it.
//!
//! Cholesky's elimination in the given order comes first, because its factor moves smoothly with
//! the matrix. Where rounding in a singular matrix defeats that, the elimination is run again with
//! the largest pivots first, and rotations make its factor triangular. All is done in `f64`, by
//! correctly rounded operations in a fixed order.

use alloc::vec;
use alloc::vec::Vec;

use fearless_simd::Fallback;

use crate::backend::{Backend, dispatch};
use crate::error::Error;
use crate::math::Register;

/// What a matrix may owe to rounding.
#[derive(Clone, Copy)]
pub struct Rounding {
    /// The error of one rounding.
    epsilon: f64,
    /// An entry may be off by this share of its two standard deviations' product.
    tolerance: f64,
    /// For that, a variance counts as at least this share of the largest. A variance that should be
    /// 0 is often what is left of a subtraction of large ones.
    floor: f64,
}

impl Rounding {
    pub const SINGLE: Self = Self { epsilon: f32::EPSILON as f64, tolerance: 1e-4, floor: 1e-1 };
    pub const DOUBLE: Self = Self { epsilon: f64::EPSILON, tolerance: 1e-8, floor: 1e-5 };
}

/// The columns of a lower triangular L, with no negative diagonal entry, such that L Lᵀ is the
/// finite, row-major `covariance` to within rounding. Columns past the last are zero.
pub fn factor(
    covariance: Vec<f64>,
    dimension: usize,
    rounding: Rounding,
) -> Result<Vec<Vec<f64>>, Error> {
    let mut matrix = Residual { entries: covariance, dimension };
    let variances: Vec<f64> = (0..dimension).map(|i| matrix.at(i, i).max(0.0)).collect();
    let largest = variances.iter().fold(0.0, |largest, variance| variance.max(largest));
    let margins = |share: f64, floor: f64| -> Vec<f64> {
        variances.iter().map(|variance| sqrt(share) * sqrt(variance.max(floor * largest))).collect()
    };
    // Entry (i, j) is negligible up to `tight[i] * tight[j]`, and excusable up to the same of `loose`.
    let tight = margins(4.0 * (rounding.epsilon + dimension as f64 * f64::EPSILON), 0.0);
    let loose = margins(rounding.tolerance, rounding.floor);

    matrix.symmetrize(&loose)?;
    if let Some(columns) = matrix.clone().in_order(&tight) {
        return Ok(columns);
    }
    // The floor comes last, because it lets rounding in large variables swamp small ones.
    let to_scale = matrix.clone().largest_first(&tight, &margins(rounding.tolerance, 0.0));
    to_scale.or_else(|_| matrix.largest_first(&tight, &loose)).map(triangulate)
}

/// The part of the covariance that the columns found so far do not account for.
#[derive(Clone)]
struct Residual {
    entries: Vec<f64>,
    dimension: usize,
}

impl Residual {
    fn at(&self, row: usize, column: usize) -> f64 {
        self.entries[row * self.dimension + column]
    }

    fn symmetrize(&mut self, margins: &[f64]) -> Result<(), Error> {
        for row in 0..self.dimension {
            for column in 0..row {
                let (value, mirror) = (self.at(row, column), self.at(column, row));
                if (value - mirror).abs() > margins[row] * margins[column] {
                    return Err(Error::Asymmetric { row, column, value, mirror });
                }
                self.entries[row * self.dimension + column] = value.midpoint(mirror);
                self.entries[column * self.dimension + row] = value.midpoint(mirror);
            }
        }
        Ok(())
    }

    /// The first column in which `row` is beyond the margins.
    fn beyond(&self, row: usize, margins: &[f64]) -> Option<usize> {
        (0..self.dimension)
            .find(|&column| self.at(row, column).abs() > margins[row] * margins[column])
    }

    /// Takes out the column that accounts for all of the variable `pivot`, unless that would overdraw
    /// the variance of another, `i`, by more than the square of `margin(i)`.
    fn eliminate(&mut self, pivot: usize, margin: impl Fn(usize) -> f64) -> Option<Vec<f64>> {
        let (d, deviation) = (self.dimension, sqrt(self.at(pivot, pivot)));
        let column: Vec<f64> = (0..d).map(|i| self.at(pivot, i) / deviation).collect();
        let overdraft = |i: usize| column[i] * column[i] - self.at(i, i).max(0.0);
        let fits = |i: usize| i == pivot || overdraft(i) <= margin(i) * margin(i);
        if !(deviation > 0.0 && (0..d).all(fits)) {
            return None;
        }
        let first = column.iter().position(|&entry| entry != 0.0)?;
        let (rows, others) = (self.entries.chunks_exact_mut(d).zip(&column), &column[first..]);
        dispatch!(Backend::detect(), |simd| {
            for (row, &factor) in rows {
                if factor != 0.0 {
                    for (entry, other) in row[first..].iter_mut().zip(others) {
                        *entry -= factor * other;
                    }
                }
            }
        });
        self.clear(pivot);
        Some(column)
    }

    fn clear(&mut self, variable: usize) {
        for i in 0..self.dimension {
            self.entries[variable * self.dimension + i] = 0.0;
            self.entries[i * self.dimension + variable] = 0.0;
        }
    }

    fn in_order(mut self, tight: &[f64]) -> Option<Vec<Vec<f64>>> {
        (0..self.dimension)
            .map(|pivot| {
                if self.beyond(pivot, tight).is_some() {
                    return self.eliminate(pivot, |i| tight[i]);
                }
                self.clear(pivot);
                Some(vec![0.0; self.dimension])
            })
            .collect()
    }

    fn largest_first(mut self, tight: &[f64], loose: &[f64]) -> Result<Vec<Vec<f64>>, Error> {
        let mut columns = Vec::new();
        let mut candidates: Vec<usize> = (0..self.dimension).collect();
        loop {
            candidates.retain(|&i| self.at(i, i) > tight[i] * tight[i]);
            let size = |i: usize| self.at(i, i) / loose[i] / loose[i];
            candidates.sort_by(|&i, &j| size(i).total_cmp(&size(j)));
            let Some(pivot) = candidates.pop() else { break };
            // A pivot that is only rounding would magnify it, so none may add more than it removes.
            let share = sqrt(size(pivot).min(1.0));
            columns.extend(self.eliminate(pivot, |i| tight[i].max(share * loose[i])));
        }
        if (0..self.dimension).any(|row| self.beyond(row, loose).is_some()) {
            return Err(self.most_impossible());
        }
        Ok(columns)
    }

    /// Names the entry that is furthest beyond what its two variances allow.
    fn most_impossible(&self) -> Error {
        let deviation = |i: usize| sqrt(self.at(i, i).max(0.0));
        let excess = |(i, j): (usize, usize)| self.at(i, j).abs() - deviation(i) * deviation(j);
        let entries =
            (0..self.dimension).flat_map(|column| (0..=column).map(move |row| (row, column)));
        let (row, column) = entries.fold((0, 0), |a, b| if excess(b) > excess(a) { b } else { a });
        Error::Indefinite { row, column }
    }
}

/// Rotates pairs of columns until column `i` starts at row `i`. That keeps the product with the
/// transpose.
fn triangulate(mut columns: Vec<Vec<f64>>) -> Vec<Vec<f64>> {
    for i in 0..columns.len() {
        let (done, later) = columns.split_at_mut(i + 1);
        let kept = &mut done[i][i..];
        for other in later.iter_mut().map(|other| &mut other[i..]).filter(|other| other[0] != 0.0) {
            let size = kept[0].abs().max(other[0].abs());
            let (x, y) = (kept[0] / size, other[0] / size);
            let length = sqrt(x * x + y * y);
            let (cos, sin) = (x / length, y / length);
            for (a, b) in kept.iter_mut().zip(other.iter_mut()) {
                (*a, *b) = (cos * *a + sin * *b, cos * *b - sin * *a);
            }
            other[0] = 0.0;
        }
        if kept[0] < 0.0 {
            kept.iter_mut().for_each(|entry| *entry = -*entry);
        }
    }
    columns
}

/// `f64::sqrt` needs `std`.
fn sqrt(x: f64) -> f64 {
    Register::<_, f64>::splat(Fallback::new(), x).sqrt().element(0)
}
