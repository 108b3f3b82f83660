//! `rand_core`'s traits, on the sequence of words.

use rand_core::{Infallible, Rng, SeedableRng, TryRng};

use super::Generator;
use crate::sequence::Key;

/// Each call takes whole words: `next_u32` keeps the high half of one, and `fill_bytes` writes them
/// little-endian and drops the rest of the last.
impl TryRng for Generator {
    type Error = Infallible;

    #[inline]
    fn try_next_u32(&mut self) -> Result<u32, Infallible> {
        Ok((self.next_u64() >> 32) as u32)
    }

    #[inline]
    fn try_next_u64(&mut self) -> Result<u64, Infallible> {
        Ok(self.sequences.next_word())
    }

    fn try_fill_bytes(&mut self, bytes: &mut [u8]) -> Result<(), Infallible> {
        let (mut whole, rest) = bytes.as_chunks_mut();
        while !whole.is_empty() {
            let words = self.sequences.words.next_run(&self.sequences.recipe, whole.len());
            whole.iter_mut().zip(words).for_each(|(bytes, word)| *bytes = word.to_le_bytes());
            whole = &mut whole[words.len()..];
        }
        if !rest.is_empty() {
            rest.copy_from_slice(&self.next_u64().to_le_bytes()[..rest.len()]);
        }
        Ok(())
    }
}

/// The seed is the key. `fork` takes the child's key from the next four words, and keeps the method
/// and the backend.
impl SeedableRng for Generator {
    type Seed = [u8; 32];

    #[inline]
    fn from_seed(key: [u8; 32]) -> Self {
        Self::from_key(Key(key))
    }

    #[inline]
    fn seed_from_u64(seed: u64) -> Self {
        Self::new(seed)
    }

    fn fork(&mut self) -> Self {
        let mut key = [0; 32];
        self.fill_bytes(&mut key);
        self.rekeyed(Key(key))
    }

    fn try_fork(&mut self) -> Result<Self, Infallible> {
        Ok(self.fork())
    }
}

/// The traits of an earlier `rand_core`, with the same values as those above.
#[cfg(any(feature = "rand_08", feature = "rand_09"))]
macro_rules! earlier_traits {
    ($rand_core:ident { $($other_methods:item)* }) => {
        impl $rand_core::RngCore for Generator {
            #[inline]
            fn next_u32(&mut self) -> u32 {
                Rng::next_u32(self)
            }

            #[inline]
            fn next_u64(&mut self) -> u64 {
                Rng::next_u64(self)
            }

            fn fill_bytes(&mut self, bytes: &mut [u8]) {
                Rng::fill_bytes(self, bytes);
            }

            $($other_methods)*
        }

        impl $rand_core::SeedableRng for Generator {
            type Seed = [u8; 32];

            fn from_seed(key: [u8; 32]) -> Self {
                SeedableRng::from_seed(key)
            }

            fn seed_from_u64(seed: u64) -> Self {
                Self::new(seed)
            }
        }
    };
}

#[cfg(feature = "rand_08")]
earlier_traits!(rand_core_06 {
    fn try_fill_bytes(&mut self, bytes: &mut [u8]) -> Result<(), rand_core_06::Error> {
        Rng::fill_bytes(self, bytes);
        Ok(())
    }
});

#[cfg(feature = "rand_09")]
earlier_traits!(rand_core_09 {});
