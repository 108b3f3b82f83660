//! Shuffles, and choices without replacement.

use std::ffi::c_void;
use std::mem::MaybeUninit;

use gaussfill::Generator;

use crate::handle::Handle;
use crate::memory::{Array, required};
use crate::signature::{Function, export, export_for};
use crate::status::fail;

/// A byte of an item, which may be padding.
type Byte = MaybeUninit<u8>;

pub const SHUFFLE: &[Function] = export! {
    /// Puts n items, of item_size bytes each, in a random order. The order depends on n, and not on the
    /// size. Sizes of 1, 2, and multiples of 4 up to 64, are quickest.
    fn gaussfill_shuffle(rng: Option<&mut Handle>, items: *mut c_void, n: usize, item_size: usize) {
        let rng = &mut required("rng", rng)?.generator;
        let Some(len) = n.checked_mul(item_size).filter(|_| item_size > 0 || n == 0) else {
            fail!(BAD_LENGTH, "no array has {} items of {item_size} bytes", n as isize)
        };
        let bytes = unsafe { Array::new("items", items.cast::<Byte>(), len)?.write() };
        macro_rules! by_size {
            ($($size:literal)*) => {
                match item_size {
                    $($size => shuffle_sized::<$size>(rng, bytes),)*
                    _ => shuffle_any(rng, bytes, n, item_size),
                }
            };
        }
        by_size!(1 2 4 8 12 16 20 24 28 32 36 40 44 48 52 56 60 64);
        Ok(())
    }
};

pub const DISTINCT: &[&[Function]] = export_for! { T in [i32, u32, i64, u64]:
    /// Overwrites out with n distinct integers from 0 to population - 1, in random order. Time and memory
    /// follow n, however large the population is.
    fn gaussfill_choose_distinct(rng: Option<&mut Handle>, out: *mut T, n: usize, population: T) {
        let (rng, out) = (required("rng", rng)?, Array::new("out", out, n)?);
        Ok(rng.generator.choose_distinct(population, unsafe { out.write() })?)
    }
};

pub const WEIGHTED: &[&[Function]] = export_for! { W in [f32, f64], T in [i32, u32, i64, u64]:
    /// Overwrites out with n distinct indices of the weights, from 0, as if each in turn were a weighted
    /// choice among those that are left.
    fn gaussfill_choose_distinct_weighted(
        rng: Option<&mut Handle>,
        out: *mut T,
        n: usize,
        weights: *const W,
        weights_len: usize,
    ) {
        let (rng, out) = (required("rng", rng)?, Array::new("out", out, n)?);
        let weights = unsafe { Array::new("weights", weights, weights_len)?.read_before(out) }?;
        Ok(rng.generator.choose_distinct_weighted(&weights, unsafe { out.write() })?)
    }
};

#[inline(never)]
fn shuffle_sized<const SIZE: usize>(rng: &mut Generator, bytes: &mut [Byte]) {
    rng.shuffle(bytes.as_chunks_mut::<SIZE>().0);
}

#[inline(never)]
fn shuffle_any(rng: &mut Generator, bytes: &mut [Byte], n: usize, item_size: usize) {
    let item = |index: usize| index * item_size..(index + 1) * item_size;
    rng.shuffle_by(n, |index, other| {
        if let Ok([here, there]) = bytes.get_disjoint_mut([item(index), item(other)]) {
            here.swap_with_slice(there);
        }
    });
}
