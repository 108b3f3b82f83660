//! Normals by inversion: each is the normal's quantile of one uniform.

use fearless_simd::Simd;

use super::{Bits, row_len};
use crate::math::{Real, Vector};

/// Fills a column of `out`, which holds a multiple of `N` rows.
#[inline(always)]
pub fn fill_column<S: Simd, T: Real, const N: usize>(
    bits: &mut impl Bits<S, T>,
    out: &mut [T],
    column: usize,
) {
    let row = row_len::<T>();
    for (step, rows) in out.chunks_exact_mut(N * row).enumerate() {
        let drawn = Vector::<S, T, N>::from_registers(
            #[inline(always)]
            |_| bits.next(),
        );
        let normals = bits.uniform(drawn, 0.5, step * N).normal_quantile();
        for i in 0..N {
            normals.register(i).store(&mut rows[i * row + column..]);
        }
    }
}
