//! Arrays of whole numbers, of any width.

use crate::array::{self, Array};
use crate::reader::CHUNK;

/// The bits of an array's integers or booleans, whether or not NumPy reads them as signed.
pub enum Wholes<'a> {
    Bits8(&'a mut [u8]),
    Bits16(&'a mut [u16]),
    Bits32(&'a mut [u32]),
    Bits64(&'a mut [u64]),
}

impl<'a> Wholes<'a> {
    /// # Safety
    ///
    /// `array` is contiguous and aligned, its elements have so many `bytes`, and nothing else uses it
    /// meanwhile.
    #[inline]
    pub unsafe fn of(array: &'a Array<'_>, bytes: usize) -> Self {
        // SAFETY: See above.
        unsafe {
            match bytes {
                1 => Self::Bits8(&mut *array::memory(array, 1)),
                2 => Self::Bits16(&mut *array::memory(array, 1)),
                4 => Self::Bits32(&mut *array::memory(array, 1)),
                _ => Self::Bits64(&mut *array::memory(array, 1)),
            }
        }
    }
}

/// Runs `work` on the slice in some [`Wholes`], as a closure would if it could be generic.
macro_rules! at_its_width {
    ($wholes:expr, |$slice:ident| $work:expr) => {
        match $wholes {
            $crate::wholes::Wholes::Bits8($slice) => $work,
            $crate::wholes::Wholes::Bits16($slice) => $work,
            $crate::wholes::Wholes::Bits32($slice) => $work,
            $crate::wholes::Wholes::Bits64($slice) => $work,
        }
    };
}
pub(crate) use at_its_width;

/// Overwrites `out` with the values that `make` gives, a chunk at a time, in another type.
pub fn write_converted<S: Copy + Default, T, E>(
    out: &mut [T],
    mut make: impl FnMut(&mut [S]) -> Result<(), E>,
    convert: impl Fn(S) -> T,
) -> Result<(), E> {
    let mut scratch = vec![S::default(); out.len().min(CHUNK)];
    for part in out.chunks_mut(CHUNK) {
        make(&mut scratch[..part.len()])?;
        part.iter_mut().zip(&scratch).for_each(|(place, &value)| *place = convert(value));
    }
    Ok(())
}
