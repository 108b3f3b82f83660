//! The distributions that were last set up.
//!
//! Rust sets a distribution up once, and draws from it many times. C gives the parameters with each draw,
//! and a set-up can take several times as long as the draw. So a handle keeps the last few, which changes
//! no value.

use std::any::TypeId;
use std::mem::MaybeUninit;

use gaussfill::Error;

/// So many distributions may be drawn from in turn. Each one more slows parameters that always change.
const KEPT: usize = 4;
const MOST_PARAMETERS: usize = 4;

/// Room for any one distribution.
type Room = MaybeUninit<[u64; 32]>;

/// A closure that sets a distribution up. Its result depends only on the parameters that it holds.
pub trait Constructor: Fn() -> Result<Self::Made, Error> + 'static {
    type Made: Copy;
}

impl<D: Copy, C: Fn() -> Result<D, Error> + 'static> Constructor for C {
    type Made = D;
}

/// The call that set a distribution up.
#[derive(Clone, Copy)]
struct Call {
    constructor: TypeId,
    parameters: [u64; MOST_PARAMETERS],
}

pub struct Recent {
    /// Each room holds the result of the call with the same index.
    calls: [Call; KEPT],
    rooms: [Room; KEPT],
    oldest: usize,
}

impl Recent {
    #[inline(always)]
    pub fn new() -> Self {
        let no_call = Call { constructor: TypeId::of::<()>(), parameters: [0; _] };
        Self { calls: [no_call; _], rooms: [Room::uninit(); _], oldest: 0 }
    }

    /// What `constructor` returned for the `parameters` that have these bits, if that has been kept.
    #[inline(always)]
    pub fn get<C: Constructor, const N: usize>(
        &self,
        parameters: [u64; N],
        _constructor: &C,
    ) -> Option<&C::Made> {
        let is_same = |call: &Call| {
            parameters.iter().zip(&call.parameters).all(|(given, kept)| given == kept)
                && call.constructor == TypeId::of::<C>()
        };
        // SAFETY: the room holds what a `C` returned.
        Some(unsafe { &*self.rooms[self.calls.iter().position(is_same)?].as_ptr().cast() })
    }

    /// Keeps the `distribution` that `constructor` returned for the `parameters` that have these bits.
    #[inline(always)]
    pub fn keep<C: Constructor, const N: usize>(
        &mut self,
        parameters: [u64; N],
        _constructor: &C,
        distribution: &C::Made,
    ) {
        const { assert!(size_of::<C::Made>() <= size_of::<Room>()) };
        const { assert!(align_of::<C::Made>() <= align_of::<Room>()) };
        const { assert!(N <= MOST_PARAMETERS) };
        let index = self.oldest % KEPT;
        // SAFETY: the distribution fits in the room.
        unsafe { self.rooms[index].as_mut_ptr().cast::<C::Made>().write(*distribution) };
        self.calls[index].constructor = TypeId::of::<C>();
        self.calls[index].parameters[..N].copy_from_slice(&parameters);
        self.oldest = index + 1;
    }
}

/// A parameter as a word. Unlike `==`, it tells -0.0 from 0.0.
pub trait Bits {
    fn bits(self) -> u64;
}

impl Bits for f32 {
    #[inline(always)]
    fn bits(self) -> u64 {
        self.to_bits().into()
    }
}

impl Bits for f64 {
    #[inline(always)]
    fn bits(self) -> u64 {
        self.to_bits()
    }
}

macro_rules! integer_bits {
    ($($type:ty),*) => {$(
        impl Bits for $type {
            #[inline(always)]
            fn bits(self) -> u64 {
                self as u64
            }
        }
    )*};
}

integer_bits!(i32, u32, i64, u64);

#[test]
fn a_distribution_is_set_up_again_only_after_others_have_taken_its_room() {
    thread_local!(static SET_UPS: std::cell::Cell<usize> = const { std::cell::Cell::new(0) });
    let mut recent = Recent::new();
    let mut set_ups_for = |parameters: &[u64]| {
        for &parameter in parameters {
            let constructor = move || {
                SET_UPS.set(SET_UPS.get() + 1);
                Ok(parameter + 100)
            };
            if recent.get([parameter], &constructor).is_none() {
                recent.keep([parameter], &constructor, &constructor().unwrap());
            }
            assert_eq!(recent.get([parameter], &constructor), Some(&(parameter + 100)));
        }
        SET_UPS.take()
    };
    assert_eq!(set_ups_for(&[0, 0, 1, 2, 3, 0, 1, 2, 3]), 4);
    assert_eq!(set_ups_for(&[4, 1, 2, 3, 4]), 1);
    assert_eq!(set_ups_for(&[0]), 1);
}
