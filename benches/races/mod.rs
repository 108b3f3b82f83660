//! Every race, for both harnesses.

mod distributions;
mod mkl;
mod normals;
mod peers;
mod race;
mod verbs;

use gaussfill::{Backend, Generator};
pub use race::{Judge, Race};

/// The length of a buffer that stays in the first cache.
const LEN: usize = 4096;

/// A generator on the backend that `BENCH_BACKEND` names, or else the fastest.
fn generator() -> Generator {
    let named = std::env::var("BENCH_BACKEND").map(|name| name.parse().expect("BENCH_BACKEND"));
    Generator::new(1).with_backend(named.unwrap_or(Backend::detect()))
}

pub fn run(judge: &mut impl Judge) {
    macro_rules! tables {
        ($($module:ident::$table:ident),*) => {$(
            if judge.table(stringify!($table)) {
                $module::$table::<f32>(judge);
                $module::$table::<f64>(judge);
            }
        )*};
    }
    tables!(
        normals::headline,
        normals::backends,
        normals::methods,
        normals::sizes,
        normals::memory
    );
    tables!(verbs::short, verbs::parallel, verbs::other_verbs, verbs::transforms);
    if judge.table("simulation") {
        verbs::simulation(judge);
    }
    tables!(
        distributions::scaled,
        distributions::fills,
        distributions::odd_fills,
        distributions::draws
    );
    tables!(distributions::truncated, distributions::multivariate);
}
