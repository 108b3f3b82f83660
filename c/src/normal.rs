//! Standard normals: in sequence, and by id.

use crate::handle::Handle;
use crate::memory::{Array, Place, required};
use crate::signature::{Function, export_for};
use crate::status::fail;

pub const FUNCTIONS: &[&[Function]] = export_for! { T in [f32, f64]:
    /// Overwrites out with the next n standard normals.
    fn gaussfill_fill_normal(rng: Option<&mut Handle>, out: *mut T, n: usize) {
        required("rng", rng)?.generator.fill_normal(unsafe { Array::new("out", out, n)?.write() });
        Ok(())
    }

    /// Sets *out to the next standard normal.
    fn gaussfill_next_normal(rng: Option<&mut Handle>, out: Place<T>) {
        let (rng, out) = (required("rng", rng)?, unsafe { out.checked("out") }?);
        let mut normal = [0.0];
        rng.generator.fill_normal(&mut normal);
        out.write(normal[0]);
        Ok(())
    }

    /// Overwrites the n elements of out with a row of standard normals for each id, so n is a multiple
    /// of ids_len. A value depends on the key, the type, the step, the id and its place in the row, and
    /// on nothing else. The generator does not move, so threads may share it.
    fn gaussfill_fill_normal_at(
        rng: Option<&Handle>,
        out: *mut T,
        n: usize,
        step: u64,
        ids: *const u64,
        ids_len: usize,
    ) {
        let (rng, out) = (required("rng", rng)?, Array::new("out", out, n)?);
        let ids = Array::new("ids", ids, ids_len)?;
        if !n.is_multiple_of(ids_len) {
            fail!(BAD_LENGTH, "out has {n} elements, which is not a row for each of {ids_len} ids");
        }
        unsafe { rng.generator.fill_normal_at(step, &ids.read_before(out)?, out.write()) };
        Ok(())
    }
};
