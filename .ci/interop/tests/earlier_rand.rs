//! A generator as an RNG of `rand` 0.8 and 0.9.

use gaussfill::Generator;
use gaussfill::rand_core::{Rng, SeedableRng};

macro_rules! tests_with {
    ($rand:ident, $range:ident) => {
        mod $rand {
            use ::$rand::{Rng, RngCore, SeedableRng};

            use super::Generator;

            #[test]
            fn it_gives_the_same_words_as_the_current_traits() {
                let (mut rng, mut bytes) = (Generator::seed_from_u64(42), [0; 13]);
                rng.fill_bytes(&mut bytes);
                assert_eq!((bytes, rng.next_u32(), rng.next_u64()), super::first_words(42));
            }

            #[test]
            fn the_seed_is_the_key() {
                assert_eq!(Generator::from_seed([7; 32]), super::with_key([7; 32]));
            }

            #[test]
            fn rand_draws_from_it() {
                let (mut rng, mut counts) = (Generator::new(1), [0; 6]);
                (0..600).for_each(|_| counts[rng.$range(0..6)] += 1);
                assert!(counts.iter().all(|count| (60..140).contains(count)), "{counts:?}");
            }
        }
    };
}

tests_with!(rand_08, gen_range);
tests_with!(rand_09, random_range);

#[test]
fn the_fallible_fill_of_rand_08_gives_the_same_bytes() {
    let mut bytes = [0; 13];
    ::rand_08::RngCore::try_fill_bytes(&mut Generator::new(42), &mut bytes).unwrap();
    assert_eq!(bytes, first_words(42).0);
}

fn first_words(seed: u64) -> ([u8; 13], u32, u64) {
    let (mut rng, mut bytes) = (Generator::new(seed), [0; 13]);
    rng.fill_bytes(&mut bytes);
    (bytes, rng.next_u32(), rng.next_u64())
}

fn with_key(key: [u8; 32]) -> Generator {
    Generator::from_seed(key)
}
