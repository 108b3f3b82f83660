//! What every race has in common.

use gaussfill::{Backend, Generator};

/// The length of a buffer that stays in the first cache.
pub const LEN: usize = 4096;

/// Lengths that nothing is tuned for.
pub const ODD_LENS: [usize; 5] = [1, 7, 100, 5000, 10_000_000];

/// A generator on the backend that `BENCH_BACKEND` names, or else the fastest. The transforms and the
/// checks of `each` always run on the fastest: `benches/without-avx512` holds those back too.
pub fn generator() -> Generator {
    let named = std::env::var("BENCH_BACKEND").map(|name| name.parse().expect("BENCH_BACKEND"));
    Generator::new(1).with_backend(named.unwrap_or(Backend::detect()))
}
