//! Normals by id, in the orders that a simulation meets them in.

use super::{append, seeded_by};
use crate::Number;
use crate::battery::Subject;

pub fn orders<T: Number>() -> [Subject; 3] {
    [
        subject::<T>("along ids", 4, 256, |call, i| (0, 256 * call + i)),
        subject::<T>("along steps", 2, 8, |call, i| (call, i)),
        // Both ids that differ in the low half and ids that differ in the high half are within the lags.
        subject::<T>("along ids of two halves", 2, 16, |call, i| (0, call << 32 | i)),
    ]
}

/// Rows for `count` ids in each call. `place` gives the step and an id of a call.
fn subject<T: Number>(
    order: &str,
    row_len: usize,
    count: u64,
    place: fn(u64, u64) -> (u64, u64),
) -> Subject {
    let name = format!("{} normals by id, {order}", T::TYPE);
    let (root, mut call) = (seeded_by(&name), 0);
    Subject::normals(&name, 1, move |out| {
        let ids: Vec<u64> = (0..count).map(|i| place(call, i).1).collect();
        append::<T>(out, ids.len() * row_len, |rows| {
            root.fill_normal_at(place(call, 0).0, &ids, rows)
        });
        call += 1;
    })
}
