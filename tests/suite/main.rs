//! All the tests of the public interface. They are one program, so what they share is compiled once.

use std::io::{Write, stderr};

use rand::SeedableRng;

/// Makes each function of a backend a test for each backend that this architecture can have.
macro_rules! on_every_backend {
    ($($check:ident),* $(,)?) => {$(
        mod $check {
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            on_every_backend!(@tests $check: avx512 avx2 sse2);
            #[cfg(target_arch = "aarch64")]
            on_every_backend!(@tests $check: neon);
            on_every_backend!(@tests $check: scalar);
        }
    )*};
    (@tests $check:ident: $($backend:ident)*) => {$(
        #[test]
        fn $backend() {
            crate::run_on(stringify!($backend), super::$check);
        }
    )*};
}

mod allocator;
mod parameters;
mod verbs;

mod allocation;
mod backends;
mod by_id;
mod casts;
mod checkpoint;
mod choices;
mod counts;
mod covariance_resources;
mod distributions;
mod draws;
mod each;
mod environment;
mod extremes;
mod generic;
mod integers;
mod interface;
mod multivariate_normal;
mod reference;
mod rows;
mod splits;
mod statistics;
mod streams;
mod transform;
mod truncated_normal;

fn run_on(name: &str, check: fn(gaussfill::Backend)) {
    match name.parse() {
        Ok(backend) => check(backend),
        // Unlike `eprintln`, this is not captured, so a backend that did not run is seen.
        Err(error) => stderr().write_all(format!("SKIPPED: {error}\n").as_bytes()).unwrap(),
    }
}

/// The source of a test's own random choices. It is seeded, and is not the code under test.
type Chance = rand_xoshiro::Xoshiro256PlusPlus;

fn chance() -> Chance {
    Chance::seed_from_u64(1)
}
