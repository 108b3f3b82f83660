//! All that is derived from a generator's key, by ChaCha8 with a nonce for each purpose.

use chacha20::ChaCha8Rng;
use rand_core::{Rng, SeedableRng};

use crate::method::Method;
use crate::simd::Backend;

/// 256 bits that name a generator's sequences.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Key(pub [u8; 32]);

/// All that a sequence depends on, and the backend that computes it.
#[derive(Clone, Copy)]
pub struct Recipe {
    pub key: Key,
    pub method: Method,
    pub backend: Backend,
}

/// What ChaCha8's output is for.
#[derive(Clone, Copy)]
pub enum Purpose {
    Substream,
    Words,
    Singles(Method),
    Doubles(Method),
    /// More bits for the far tails of `Singles`.
    Tail(Method),
    /// The key of the bits that a sample needs beyond its one normal and one word.
    ExtraBits,
    /// The key of one step's normals by id.
    SinglesById,
    DoublesById,
}

impl Purpose {
    #[inline]
    fn nonce(self) -> u64 {
        let (kind, method) = match self {
            Self::Substream => (0, 0),
            Self::Words => (1, 0),
            Self::Singles(method) => (2, method.code()),
            Self::Doubles(method) => (3, method.code()),
            Self::Tail(method) => (4, method.code()),
            Self::ExtraBits => (5, 0),
            Self::SinglesById => (6, 0),
            Self::DoublesById => (7, 0),
        };
        kind + 256 * u64::from(method)
    }
}

impl Key {
    /// The keystream from the start of ChaCha block `counter`.
    #[inline]
    pub fn derive<const LEN: usize>(&self, purpose: Purpose, counter: u64) -> [u8; LEN] {
        let mut chacha = ChaCha8Rng::from_seed(self.0);
        // In this order, because setting the stream resets the counter.
        chacha.set_stream(purpose.nonce());
        chacha.set_block_pos(counter);
        let mut bytes = [0; LEN];
        chacha.fill_bytes(&mut bytes);
        bytes
    }

    pub fn substream(&self, id: u64) -> Self {
        Self(self.derive(Purpose::Substream, id))
    }
}
