//! Normals by inversion: each is the normal's quantile of one uniform.

use fearless_simd::Simd;

use super::{Bits, DEEP, row_len};
use crate::math::{Real, Vector, busy, power_of_two};

/// Fills a column of `out`, which holds a multiple of `N` rows.
#[inline(always)]
pub fn fill_column<S: Simd, T: Real, const N: usize>(
    simd: S,
    bits: &mut impl Bits<S, T>,
    out: &mut [T],
    column: usize,
) {
    let row = row_len::<T>();
    let count = out.len() / (N * row);

    let blank = Vector::<S, T, N>::splat(simd, 0.25);
    let (mut drawn, mut log, mut w) = (blank, (blank, blank.quantile_log()), (blank, blank));
    for pass in 0..count + 3 {
        if busy(pass, 3, count) {
            let (normals, rows) =
                (w.0.quantile_given(w.1), &mut out[(pass - 3) * N * row..][..N * row]);
            for i in 0..N {
                normals.register(i).store(&mut rows[i * row + column..]);
            }
        }
        if busy(pass, 2, count) {
            w = (log.0, log.1.neg_ln());
        }
        if busy(pass, 1, count) {
            let mut u = drawn.uniform_within(0.5);
            if T::SINGLE && u.abs().lt(0.5 * power_of_two(-DEEP)).any() {
                u = bits.refine(u, 0.5, (pass - 1) * N, 1);
            }
            log = (u, u.quantile_log());
        }
        if busy(pass, 0, count) {
            drawn = Vector::from_registers(
                #[inline(always)]
                |_| bits.next(),
            );
        }
    }
}
