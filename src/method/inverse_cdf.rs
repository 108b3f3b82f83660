//! Normals by inversion: each is the normal's quantile of one uniform.

use super::deep::{MoreBits, whole_uniform};
use super::layout::{BatchBits, batch_len};
use crate::math::{quantile_log, quantile_of_log};
use crate::simd::{Aligned, Vector};

/// Overwrites a batch with the normals of its `bits`. Two short loops overlap better than one long one.
#[inline(always)]
pub fn fill_batch<V: Vector>(
    isa: V::Isa,
    bits: &BatchBits,
    more: impl MoreBits,
    out: &mut [V::Real],
) {
    let Aligned(uniforms) = &mut Aligned([V::Real::default(); batch_len::<f32>()]);
    for at in (0..batch_len::<V::Real>()).step_by(V::LEN) {
        let uniform = whole_uniform(V::load_bits(isa, bits, at), 0.5, move |i| more(at + i));
        uniform.store(uniforms, at);
        quantile_log(uniform).store(out, at);
    }
    for at in (0..batch_len::<V::Real>()).step_by(V::LEN) {
        quantile_of_log(V::load(isa, uniforms, at), V::load(isa, out, at)).store(out, at);
    }
}
