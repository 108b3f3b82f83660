//! The caller's pointers as references and slices, and the objects that the caller comes to own.

use std::alloc::{self, Layout};
use std::borrow::Cow;
use std::ffi::c_char;
use std::mem::MaybeUninit;
use std::ptr::NonNull;

use gaussfill::Error;

use crate::status::{Failure, Status, fail};

/// A string that ends in a zero.
#[repr(transparent)]
pub struct Text(pub *const c_char);

/// Where a call puts one result. It is not yet a reference, which would have to be aligned.
#[repr(transparent)]
pub struct Place<T>(*mut T);

impl<T> Place<T> {
    /// The argument `name`, unless it is null or misaligned.
    ///
    /// # Safety
    ///
    /// Nothing else reaches the place while the result is in use.
    #[inline(always)]
    pub unsafe fn checked<'a>(self, name: &str) -> Result<&'a mut MaybeUninit<T>, Failure> {
        // One test serves for both: the lowest bit that is set is the address's alignment, and null has none.
        let address = self.0.addr();
        if address & address.wrapping_neg() < align_of::<T>() {
            return Err(bad_place(name, address, align_of::<T>()));
        }
        Ok(unsafe { &mut *self.0.cast() })
    }
}

/// Where a call puts an object that it makes.
pub type NewObject<T> = Place<Option<Box<T>>>;

#[cold]
#[inline(never)]
fn bad_place(name: &str, address: usize, alignment: usize) -> Failure {
    if address == 0 { null(name) } else { misaligned(name, alignment) }
}

#[cold]
#[inline(never)]
fn null(name: &str) -> Failure {
    Failure::new(Status::BAD_POINTER, format_args!("{name} is null"))
}

#[cold]
#[inline(never)]
fn misaligned(name: &str, alignment: usize) -> Failure {
    Failure::new(Status::BAD_POINTER, format_args!("{name} is not aligned to {alignment} bytes"))
}

/// The argument `name`, unless it is null.
#[inline(always)]
pub fn required<T>(name: &str, pointer: Option<T>) -> Result<T, Failure> {
    pointer.ok_or_else(|| null(name))
}

/// `Box::new`, but an error where that would abort. The memory has the alignment of `T`, which for a
/// generator is more than `malloc` gives.
#[inline]
pub fn boxed<T>(object: T) -> Result<Box<T>, Failure> {
    const { assert!(size_of::<T>() > 0) };
    let memory = NonNull::new(unsafe { alloc::alloc(Layout::new::<T>()) }.cast::<T>());
    let memory = memory.ok_or(Error::OutOfMemory { bytes: size_of::<T>() })?;
    // SAFETY: the global allocator gave this memory for the layout of `T`.
    unsafe {
        memory.write(object);
        Ok(Box::from_raw(memory.as_ptr()))
    }
}

/// `Vec::from_iter`, but an error where that would abort.
pub fn collect<T>(values: impl ExactSizeIterator<Item = T>) -> Result<Vec<T>, Error> {
    let (mut all, bytes) = (Vec::new(), values.len().saturating_mul(size_of::<T>()));
    all.try_reserve_exact(values.len()).map_err(|_| Error::OutOfMemory { bytes })?;
    all.extend(values);
    Ok(all)
}

/// Makes an object, and gives it to the caller through the argument `name`.
#[inline]
pub fn hand_over<T>(
    name: &str,
    place: NewObject<T>,
    make: impl FnOnce() -> Result<T, Error>,
) -> Result<(), Failure> {
    unsafe { place.checked(name) }?.write(Some(boxed(make()?)?));
    Ok(())
}

/// An array of the caller's that has been checked, but not yet borrowed: it may overlap another.
#[derive(Clone, Copy)]
pub struct Array<T>(NonNull<[T]>);

impl<T: Copy> Array<T> {
    /// The argument `name`. Any pointer will do for an empty array.
    #[inline(always)]
    pub fn new(name: &str, start: *const T, len: usize) -> Result<Self, Failure> {
        let start = match NonNull::new(start.cast_mut()) {
            Some(start) if start.is_aligned() && len <= Self::LONGEST => start,
            _ => Self::start_if_empty(name, start, len)?,
        };
        Ok(Self(NonNull::slice_from_raw_parts(start, len)))
    }

    const LONGEST: usize = isize::MAX as usize / size_of::<T>();

    #[cold]
    #[inline(never)]
    fn start_if_empty(name: &str, start: *const T, len: usize) -> Result<NonNull<T>, Failure> {
        if len == 0 {
            Ok(NonNull::dangling())
        } else if len > Self::LONGEST {
            fail!(BAD_LENGTH, "{name} has length {}, which no array can have", len as isize)
        } else if start.is_null() {
            fail!(BAD_POINTER, "{name} is null, but has length {len}")
        } else {
            Err(misaligned(name, align_of::<T>()))
        }
    }

    pub fn overlaps<U>(self, other: Array<U>) -> bool {
        let (start, other_start) = (self.0.addr().get(), other.0.addr().get());
        let end = start.saturating_add(self.0.len() * size_of::<T>());
        let other_end = other_start.saturating_add(other.0.len() * size_of::<U>());
        start.max(other_start) < end.min(other_end)
    }

    /// # Safety
    ///
    /// The array is not written while the result is in use.
    #[inline(always)]
    pub unsafe fn read<'a>(self) -> &'a [T] {
        unsafe { self.0.as_ref() }
    }

    /// The array as it is now, whatever is then written to `output`. It is copied if they overlap.
    ///
    /// # Safety
    ///
    /// Nothing but `output` is written while the result is in use.
    pub unsafe fn read_before<'a, U>(self, output: Array<U>) -> Result<Cow<'a, [T]>, Failure> {
        let values = unsafe { self.read() };
        if !self.overlaps(output) {
            return Ok(Cow::Borrowed(values));
        }
        Ok(Cow::Owned(collect(values.iter().copied())?))
    }

    /// # Safety
    ///
    /// The array may be written, and nothing else reaches it while the result is in use.
    #[inline(always)]
    pub unsafe fn write<'a>(mut self) -> &'a mut [T] {
        unsafe { self.0.as_mut() }
    }
}
