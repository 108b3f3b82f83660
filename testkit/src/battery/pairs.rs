//! Are the two standard normals of a pair independent? They share a radius and an angle, and can
//! be bound tightly together with no correlation at all.

use std::array;
use std::f64::consts::TAU;

use statrs::distribution::{ContinuousCDF, Normal};

use super::report::{Report, p_of_cells};

/// The plane is cut into `SIDE` by `SIDE` cells of equal probability, and into `SIDE` sectors.
const SIDE: usize = 64;
/// The angles are counted beyond each of these.
const RADII: [f64; 3] = [3.0, 4.0, 5.0];

pub struct Pairs {
    distance: usize,
    edges: [f64; SIDE - 1],
    grid: Vec<u64>,
    sectors: [[u64; SIDE]; RADII.len()],
}

impl Pairs {
    pub fn new(distance: usize) -> Self {
        let edge = |i| Normal::standard().inverse_cdf((i + 1) as f64 / SIDE as f64);
        let (grid, sectors) = (vec![0; SIDE * SIDE], [[0; SIDE]; RADII.len()]);
        Self { distance, edges: array::from_fn(edge), grid, sectors }
    }

    pub fn count(&mut self, chunk: &[f64]) {
        let rank = |z| self.edges.partition_point(|&edge| edge < z);
        for tile in chunk.chunks_exact(2 * self.distance) {
            for (&x, &y) in tile.iter().zip(&tile[self.distance..]) {
                self.grid[rank(x) * SIDE + rank(y)] += 1;
                let passed = RADII.iter().take_while(|&radius| x * x + y * y > radius * radius);
                for (_, sectors) in passed.zip(&mut self.sectors) {
                    sectors[((y.atan2(x) / TAU + 1.0) * SIDE as f64) as usize % SIDE] += 1;
                }
            }
        }
    }

    pub fn judge(&self, report: &mut Report) {
        report.add("pairs", format!("{SIDE} by {SIDE} cells"), p_of_even(&self.grid));
        for (radius, sectors) in RADII.iter().zip(&self.sectors) {
            report.add("angles", format!("beyond radius {radius}"), p_of_even(sectors));
        }
    }
}

fn p_of_even(counts: &[u64]) -> f64 {
    p_of_cells(counts.iter().map(|&count| (count, 1.0 / counts.len() as f64)))
}
