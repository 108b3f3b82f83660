//! Weighted choices: from a table, which is an object because it is costly, or straight from weights.

use gaussfill::{Categorical, Generator, Integer};

use crate::argument::rows_for;
use crate::handle::Handle;
use crate::memory::{Array, NewObject, Place, hand_over, required};
use crate::signature::{Function, export, export_for};

pub const TABLES: &[&[Function]] = export_for! { T in [f32, f64]:
    /// Makes the table for choices of an index, from 0, with a probability in proportion to its weight.
    /// The weights need not sum to 1. One of 0 is never chosen.
    fn gaussfill_categorical_new(weights: *const T, weights_len: usize, made: NewObject<Categorical>) {
        let weights = Array::new("weights", weights, weights_len)?;
        hand_over("made", made, || Categorical::new(unsafe { weights.read() }))
    }
};

pub const FREE: &[Function] = export! {
    /// Frees a table. NULL is allowed.
    fn gaussfill_categorical_free(table: Option<Box<Categorical>>) -> () {
        drop(table);
    }
};

// A table has at most 2^31 weights, so every index fits each of these types.
pub const FROM_TABLES: &[&[Function]] = export_for! { T in [i32, u32, i64, u64]:
    /// Sets *out to the next choice.
    fn gaussfill_draw_categorical(rng: Option<&mut Handle>, out: Place<T>, table: Option<&Categorical>) {
        let (rng, out) = (required("rng", rng)?, unsafe { out.checked("out") }?);
        out.write(rng.generator.draw(required("table", table)?) as T);
        Ok(())
    }

    /// Overwrites out with the next n choices.
    fn gaussfill_fill_from_categorical(
        rng: Option<&mut Handle>,
        out: *mut T,
        n: usize,
        table: Option<&Categorical>,
    ) {
        let (rng, out) = (required("rng", rng)?, Array::new("out", out, n)?);
        fill(&mut rng.generator, required("table", table)?, unsafe { out.write() }, |index| index as T);
        Ok(())
    }
};

pub const FROM_WEIGHTS: &[&[Function]] = export_for! { W in [f32, f64], T in [i32, u32, i64, u64]:
    /// Overwrites out with the next n choices, the same that tables would give. The weights are rows of
    /// row_len: one row for all, or one for each choice.
    fn gaussfill_fill_each_categorical(
        rng: Option<&mut Handle>,
        out: *mut T,
        n: usize,
        weights: *const W,
        weights_len: usize,
        row_len: usize,
    ) {
        let (rng, out) = (&mut required("rng", rng)?.generator, Array::new("out", out, n)?);
        let weights = rows_for("weights", (weights, weights_len), row_len, n)?;
        if weights_len == row_len && n != 1 {
            let table = Categorical::new(unsafe { weights.read() })?;
            fill(rng, &table, unsafe { out.write() }, |index| index as T);
        } else {
            let weights = unsafe { weights.read_before(out) }?;
            rng.fill_from(&Categorical::each(&weights, row_len)?.cast()?, unsafe { out.write() });
        }
        Ok(())
    }
};

/// As a fill from the table's `cast`, which would take the table from its owner.
#[inline(never)]
fn fill<T: Integer>(
    rng: &mut Generator,
    table: &Categorical,
    out: &mut [T],
    convert: impl Fn(usize) -> T,
) {
    // SAFETY: any bits make a valid integer.
    if size_of::<T>() == size_of::<usize>()
        && let ([], indices, []) = unsafe { out.align_to_mut::<usize>() }
    {
        return rng.fill_from(table, indices);
    }
    let mut indices = [0; 512];
    for part in out.chunks_mut(indices.len()) {
        rng.fill_from(table, &mut indices[..part.len()]);
        part.iter_mut().zip(&indices).for_each(|(place, &index)| *place = convert(index));
    }
}
