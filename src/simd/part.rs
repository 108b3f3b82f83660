//! Slices that are too short for a vector, or for a call.

/// No vector that is loaded or stored has more elements.
pub const WIDEST: usize = 64;
/// No register has more elements.
pub const WIDEST_REGISTER: usize = 16;

/// `copy_from_slice`, without the call that would cost a short slice more than its values do.
#[inline(always)]
pub fn copy_short<T: Copy>(from: &[T], to: &mut [T]) {
    /// Copies from `N` to `2 * N` values, as two pieces that may overlap.
    #[inline(always)]
    fn ends<T: Copy, const N: usize>(from: &[T], to: &mut [T]) {
        let last = to.len() - N;
        to[..N].copy_from_slice(&from[..N]);
        to[last..].copy_from_slice(&from[last..][..N]);
    }
    match to.len() {
        0 => {}
        1 => to[0] = from[0],
        2..4 => ends::<T, 2>(from, to),
        4..8 => ends::<T, 4>(from, to),
        8..=16 => ends::<T, 8>(from, to),
        17..=24 => {
            to[..8].copy_from_slice(&from[..8]);
            ends::<T, 8>(&from[8..], &mut to[8..]);
        }
        _ => to.copy_from_slice(from),
    }
}

/// The `len` values from `at` on. If there are too few, they are put in `spare` with the last repeated,
/// so that the unused elements of a vector are as valid as the rest.
#[inline(always)]
pub(super) fn padded<'a, X: Copy>(
    values: &'a [X],
    at: usize,
    len: usize,
    spare: &'a mut Option<[X; WIDEST]>,
) -> &'a [X] {
    #[cold]
    #[inline(never)]
    fn pad<'a, X: Copy>(values: &[X], spare: &'a mut Option<[X; WIDEST]>) -> &'a [X; WIDEST] {
        let spare = spare.insert([values[values.len() - 1]; WIDEST]);
        spare[..values.len()].copy_from_slice(values);
        spare
    }
    if at + len <= values.len() { &values[at..at + len] } else { &pad(&values[at..], spare)[..len] }
}
