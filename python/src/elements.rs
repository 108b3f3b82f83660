//! The elements of a real array, read from where they lie, whatever their type and layout. They are
//! read as `f64`, but for the bounds of `integers`.

use std::ops::Range;

use half::f16;
use numpy::dtype;
use numpy::prelude::*;

use crate::array::{self, Array};

/// Converts the elements from an address on, which lie so many bytes apart.
pub type Load<T> = unsafe fn(*const u8, isize, &mut [T]);

/// An array of one dimension or more. `Output::write` never writes to memory that one covers. As
/// with NumPy's own functions, it is for the caller to keep other threads from doing so.
#[derive(Clone)]
pub struct Elements<'py, T = f64> {
    pub array: Array<'py>,
    pub load: Load<T>,
    /// Whether adjacent elements make a slice of `T` as they are.
    pub need_no_cast: bool,
    /// Changes values as they are read. It gets runs that start at even places of the result.
    pub adjust: Option<fn(&mut [T])>,
}

impl<'py> Elements<'py> {
    /// `None` if only NumPy can convert the dtype.
    pub fn new(array: &Array<'py>) -> Option<Self> {
        let dtype = array.dtype();
        let is_swapped = dtype.is_native_byteorder() == Some(false);
        let code = (dtype.kind(), dtype.itemsize());
        let load = if is_swapped { load_of::<true>(code) } else { load_of::<false>(code) }?;
        let need_no_cast = code == (b'f', 8) && !is_swapped && array.is_aligned();
        Some(Self { array: array.clone(), load, need_no_cast, adjust: None })
    }
}

impl<'py> Elements<'py, i64> {
    /// `None` unless the dtype is `int64`.
    pub fn of_integers(array: &Array<'py>) -> Option<Self> {
        array.dtype().is_equiv_to(&dtype::<i64>(array.py())).then(|| Self {
            array: array.clone(),
            // SAFETY: The caller of a `Load` vouches for the addresses.
            load: |start, stride, out| unsafe {
                load(start, stride, out, false, i64::from_ne_bytes)
            },
            need_no_cast: array.is_aligned(),
            adjust: None,
        })
    }
}

impl<T: Copy + Default> Elements<'_, T> {
    /// The value of an array that has only one.
    pub fn only(&self) -> Option<T> {
        (self.array.len() == 1 && self.adjust.is_none()).then(|| {
            let mut value = [T::default()];
            // SAFETY: The array starts with its one element.
            unsafe { (self.load)(array::start(&self.array), 0, &mut value) };
            value[0]
        })
    }

    /// The addresses from the lowest element to the highest.
    pub fn extent(&self) -> Range<usize> {
        let start = array::start(&self.array).addr();
        let mut extent = start..start + self.array.dtype().itemsize();
        for (&len, &stride) in self.array.shape().iter().zip(self.array.strides()) {
            let end = if stride < 0 { &mut extent.start } else { &mut extent.end };
            *end = end.wrapping_add_signed(len.saturating_sub(1) as isize * stride);
        }
        extent
    }
}

/// `code` is NumPy's letter for the kind, and the bytes of an element.
fn load_of<const SWAPPED: bool>(code: (u8, usize)) -> Option<Load<f64>> {
    macro_rules! load {
        ($type:ty, $convert:expr) => {{
            // SAFETY: The caller of a `Load` vouches for the addresses.
            |start, stride, out| unsafe {
                load(start, stride, out, SWAPPED, |bytes| $convert(<$type>::from_ne_bytes(bytes)))
            }
        }};
    }
    let load: Load<f64> = match code {
        (b'b', 1) => load!(u8, |byte| f64::from(byte != 0)),
        (b'i', 1) => load!(i8, f64::from),
        (b'i', 2) => load!(i16, f64::from),
        (b'i', 4) => load!(i32, f64::from),
        (b'i', 8) => load!(i64, |integer| integer as f64),
        (b'u', 1) => load!(u8, f64::from),
        (b'u', 2) => load!(u16, f64::from),
        (b'u', 4) => load!(u32, f64::from),
        (b'u', 8) => load!(u64, |integer| integer as f64),
        (b'f', 2) => load!(f16, f64::from),
        (b'f', 4) => load!(f32, f64::from),
        (b'f', 8) => load!(f64, f64::from),
        _ => return None,
    };
    Some(load)
}

/// # Safety
///
/// `out.len()` elements of `BYTES` each lie `stride` bytes apart from `start` on.
#[inline(always)]
unsafe fn load<T, const BYTES: usize>(
    start: *const u8,
    stride: isize,
    out: &mut [T],
    is_swapped: bool,
    convert: impl Fn([u8; BYTES]) -> T,
) {
    let mut load_with = |stride: isize| {
        for (i, value) in out.iter_mut().enumerate() {
            // SAFETY: See above. Bytes need no alignment.
            let mut bytes: [u8; BYTES] = unsafe { *start.offset(i as isize * stride).cast() };
            if is_swapped {
                bytes.reverse();
            }
            *value = convert(bytes);
        }
    };
    // With a constant stride the loop is vectorized.
    if stride == BYTES as isize { load_with(BYTES as isize) } else { load_with(stride) }
}
