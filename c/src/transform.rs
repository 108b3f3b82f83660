//! Functions of the caller's own numbers.

use gaussfill::transform;

use crate::memory::Array;
use crate::signature::{Function, export_for};
use crate::status::fail;

pub const FUNCTIONS: &[&[Function]] = export_for! { T in [f32, f64]:
    /// Replaces each pair of uniforms u1[i] and u2[i], from 0 to 1, by two standard normals. The arrays
    /// have one length, and do not overlap.
    fn gaussfill_box_muller(u1: *mut T, u1_len: usize, u2: *mut T, u2_len: usize) {
        let (u1, u2) = (Array::new("u1", u1, u1_len)?, Array::new("u2", u2, u2_len)?);
        if u1.overlaps(u2) {
            fail!(BAD_POINTER, "u1 and u2 overlap");
        }
        Ok(unsafe { transform::box_muller(u1.write(), u2.write()) }?)
    }

    /// Replaces each uniform, from 0 to 1, by its standard normal quantile.
    fn gaussfill_inverse_cdf(x: *mut T, n: usize) {
        Ok(transform::inverse_cdf(unsafe { Array::new("x", x, n)?.write() })?)
    }

    /// Replaces each x by the probability that a standard normal is below it.
    fn gaussfill_normal_cdf(x: *mut T, n: usize) {
        transform::normal_cdf(unsafe { Array::new("x", x, n)?.write() });
        Ok(())
    }

    /// Replaces each x by e^x.
    fn gaussfill_exp(x: *mut T, n: usize) {
        transform::exp(unsafe { Array::new("x", x, n)?.write() });
        Ok(())
    }

    /// Replaces each x by its natural logarithm.
    fn gaussfill_ln(x: *mut T, n: usize) {
        transform::ln(unsafe { Array::new("x", x, n)?.write() });
        Ok(())
    }
};
