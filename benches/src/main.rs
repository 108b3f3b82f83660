//! Prints the tables of `docs/performance.md`: `cargo run --release -p benches [-- table...]`.
//!
//! `each:Gamma` runs only those rows of the table `each` that have "Gamma" in their labels.

mod accuracy;
mod by_id;
mod catalogue;
mod discrete;
mod distributions;
mod functions;
mod programs;
mod verbs;

use std::process::ExitCode;

use benches::table::{self, Table};
use benches::{mkl, normals, number, other_normals, race, setting};

/// Names a table after the function that makes its rows, and calls that for each type.
macro_rules! table {
    ($module:ident::$name:ident) => {
        (stringify!($name), $module::$name)
    };
    ($module:ident::$name:ident for $($type:ty),*) => {
        (stringify!($name), |table| { $($module::$name::<$type>(table);)* })
    };
}

type Rows = fn(&mut Table);

const TABLES: &[(&str, Rows)] = &[
    table!(normals::headline for f32, f64),
    table!(accuracy::accuracy),
    table!(normals::backends for f32, f64),
    table!(normals::methods for f32, f64),
    table!(normals::sizes for f32, f64),
    table!(normals::memory for f32, f64),
    table!(verbs::short for f32, f64),
    table!(verbs::parallel for f32, f64),
    table!(verbs::other_verbs for f32, f64),
    table!(verbs::transforms for f32, f64),
    table!(verbs::simulation),
    table!(functions::functions for f32, f64),
    table!(by_id::by_id for f32, f64),
    table!(distributions::scaled for f32, f64),
    table!(distributions::fills for f32, f64, u64),
    table!(distributions::odd_fills for f32, f64, u64),
    table!(distributions::each for f32, f64, u64),
    table!(distributions::odd_each for f32, f64, u64),
    table!(distributions::draws for f32, f64, u64),
    table!(distributions::fresh_draws for f32, f64, u64),
    table!(programs::in_turn),
    table!(programs::rand_traits),
    table!(programs::sparse),
    table!(programs::mixed),
    table!(distributions::truncated for f32, f64),
    table!(distributions::one_sided for f32, f64),
    table!(distributions::multivariate for f32, f64),
    table!(discrete::integers),
    table!(discrete::coins),
    table!(discrete::shuffles for u32, u64),
    table!(discrete::weighted),
    table!(discrete::weighted_rows),
    table!(discrete::multinomial),
    table!(discrete::dirichlet),
    table!(discrete::distinct),
];

fn main() -> ExitCode {
    let names = Vec::from_iter(TABLES.iter().map(|(name, _)| name.to_string()));
    let arguments = Vec::from_iter(std::env::args().skip(1));
    for request in if arguments.is_empty() { &names } else { &arguments } {
        let (wanted, filter) = request.split_once(':').unwrap_or((request, ""));
        let Some((name, rows)) = TABLES.iter().find(|(name, _)| *name == wanted) else {
            eprintln!("there is no table {wanted:?}. The tables are: {}", names.join(", "));
            return ExitCode::FAILURE;
        };
        rows(&mut Table::new(name, filter));
    }
    ExitCode::SUCCESS
}
