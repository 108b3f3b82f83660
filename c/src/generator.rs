//! Making, moving and saving a generator, and its raw bits.

use std::ffi::{CStr, c_int, c_void};
use std::slice;

use gaussfill::rand_core::{Rng, SeedableRng};
use gaussfill::{Generator, Method};

use crate::constant::Constant;
use crate::handle::Handle;
use crate::memory::{Array, NewObject, Place, Text, boxed, hand_over, required};
use crate::signature::{CType, Function, export};
use crate::status::fail;

/// No release's checkpoint has more bytes.
pub const CHECKPOINT_CAPACITY: usize = 128;

/// One of [`METHODS`], unless the caller has made a mistake.
#[repr(transparent)]
pub struct MethodCode(c_int);

impl CType for MethodCode {
    fn spelling() -> String {
        "gaussfill_method".to_owned()
    }
}

/// The ways to make normals.
pub const METHODS: &[(Constant, Method)] = &[
    (
        Constant { name: "METHOD_BOX_MULLER", value: 0, doc: "The default, and fastest." },
        Method::BoxMuller,
    ),
    (Constant { name: "METHOD_POLAR", value: 1, doc: "Marsaglia's polar method." }, Method::Polar),
    (
        Constant { name: "METHOD_INVERSE_CDF", value: 2, doc: "A uniform's quantile." },
        Method::InverseCdf,
    ),
];

pub const FUNCTIONS: &[Function] = export! {
    /// The generator of a seed, or NULL if memory has run out. Seeds that are close give unrelated
    /// values.
    fn gaussfill_new(seed: u64) -> Option<Box<Handle>> {
        boxed(Handle::new(Generator::new(seed))).ok()
    }

    /// Makes the generator of a key, which is a seed of 32 bytes.
    fn gaussfill_from_key(key: *const c_void, key_len: usize, made: NewObject<Handle>) {
        let key = unsafe { Array::new("key", key.cast::<u8>(), key_len)?.read() };
        let Ok(key) = key.try_into() else {
            fail!(BAD_LENGTH, "key has {key_len} bytes, but must have 32")
        };
        hand_over("made", made, || Ok(Handle::new(Generator::from_seed(key))))
    }

    /// Makes a generator that the operating system seeds. Its checkpoint lets the run be repeated.
    fn gaussfill_from_os(made: NewObject<Handle>) {
        hand_over("made", made, || Generator::from_os().map(Handle::new))
    }

    /// Makes a generator that is independent of rng and of every other id, with the same method and
    /// backend. It depends on the key and the id alone, so asking again starts the same values again.
    fn gaussfill_substream(rng: Option<&Handle>, id: u64, made: NewObject<Handle>) {
        let rng = required("rng", rng)?;
        hand_over("made", made, || Ok(Handle::new(rng.generator.substream(id))))
    }

    /// Makes a generator that will give the same values as rng.
    fn gaussfill_clone(rng: Option<&Handle>, made: NewObject<Handle>) {
        let rng = required("rng", rng)?;
        hand_over("made", made, || Ok(Handle::new(rng.generator.clone())))
    }

    /// Frees a generator. NULL is allowed.
    fn gaussfill_free(rng: Option<Box<Handle>>) -> () {
        drop(rng);
    }

    /// Moves past count samples of any distribution, in constant time. Positions wrap at 2^64.
    fn gaussfill_skip(rng: Option<&mut Handle>, count: u64) {
        required("rng", rng)?.generator.skip(count);
        Ok(())
    }

    /// Chooses how normals are made from here on. Each method gives values of its own.
    fn gaussfill_set_method(rng: Option<&mut Handle>, method: MethodCode) {
        let (rng, MethodCode(code)) = (required("rng", rng)?, method);
        let Some(&(_, method)) = METHODS.iter().find(|(known, _)| known.value == code) else {
            fail!(BAD_PARAMETER, "method is {code}, which is no gaussfill_method")
        };
        rng.generator = rng.generator.clone().with_method(method);
        Ok(())
    }

    /// Chooses the instruction set, such as "avx2" or "scalar". That changes the speed, and never the
    /// values. A new generator has the fastest that the machine runs.
    fn gaussfill_set_backend(rng: Option<&mut Handle>, name: Text) {
        let rng = required("rng", rng)?;
        required("name", (!name.0.is_null()).then_some(()))?;
        let backend = unsafe { CStr::from_ptr(name.0) }.to_str().unwrap_or_default().parse()?;
        rng.generator = rng.generator.clone().with_backend(backend);
        Ok(())
    }

    /// Saves a generator as bytes that are the same on every machine and in every language, and sets
    /// *len to their number. GAUSSFILL_CHECKPOINT_CAPACITY is always capacity enough.
    fn gaussfill_checkpoint(
        rng: Option<&Handle>,
        bytes: *mut c_void,
        capacity: usize,
        len: Place<usize>,
    ) {
        let checkpoint = required("rng", rng)?.generator.checkpoint();
        let len = unsafe { len.checked("len") }?;
        let bytes = unsafe { Array::new("bytes", bytes.cast::<u8>(), capacity)?.write() };
        let needed = checkpoint.len();
        let Some(bytes) = bytes.get_mut(..needed) else {
            fail!(BAD_LENGTH, "capacity is {capacity}, but a checkpoint has {needed} bytes")
        };
        bytes.copy_from_slice(&checkpoint);
        len.write(needed);
        Ok(())
    }

    /// Makes the generator that a checkpoint saved.
    fn gaussfill_restore(bytes: *const c_void, len: usize, made: NewObject<Handle>) {
        let bytes = unsafe { Array::new("bytes", bytes.cast::<u8>(), len)?.read() };
        hand_over("made", made, || Generator::restore(bytes).map(Handle::new))
    }

    /// Sets *out to the next 64 random bits.
    fn gaussfill_next_bits(rng: Option<&mut Handle>, out: Place<u64>) {
        unsafe { out.checked("out") }?.write(required("rng", rng)?.generator.next_u64());
        Ok(())
    }

    /// Overwrites out with the next n words of 64 random bits.
    fn gaussfill_fill_bits(rng: Option<&mut Handle>, out: *mut u64, n: usize) {
        let (rng, words) = (required("rng", rng)?, unsafe { Array::new("out", out, n)?.write() });
        // SAFETY: any bytes make a valid word.
        let bytes = unsafe { slice::from_raw_parts_mut(words.as_mut_ptr().cast(), 8 * n) };
        rng.generator.fill_bytes(bytes);
        words.iter_mut().for_each(|word| *word = u64::from_le(*word));
        Ok(())
    }
};
