//! Prints the tables of `docs/performance.md`: `cargo run --release -p benches [-- table...]`.
//!
//! `each@100:Gamma` runs the table `each` on 100 values, and only its rows that have "Gamma" in their labels.
//! `sweep` runs every table that takes a length, at five lengths that nothing is tuned for.

mod accuracy;
mod by_id;
mod catalogue;
mod discrete;
mod distributions;
mod functions;
mod programs;
mod verbs;

use std::error::Error;
use std::num::NonZero;

use benches::setting::{LEN, ODD_LENS};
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

/// The tables that take any length.
const SWEPT: &[(&str, Rows)] = &[
    table!(normals::methods for f32, f64),
    table!(verbs::transforms for f32, f64),
    table!(functions::functions for f32, f64),
    table!(by_id::by_id for f32, f64),
    table!(distributions::scaled for f32, f64),
    table!(distributions::fills for f32, f64, u64),
    table!(distributions::each for f32, f64, u64),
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

const OTHERS: &[(&str, Rows)] = &[
    table!(normals::headline for f32, f64),
    table!(accuracy::accuracy),
    table!(normals::backends for f32, f64),
    table!(normals::sizes for f32, f64),
    table!(normals::memory for f32, f64),
    table!(verbs::short for f32, f64),
    table!(verbs::parallel for f32, f64),
    table!(verbs::other_verbs for f32, f64),
    table!(verbs::simulation),
    table!(distributions::draws for f32, f64, u64),
    table!(distributions::fresh_draws for f32, f64, u64),
    table!(distributions::truncated for f32, f64),
    table!(discrete::discrete_draws),
    table!(programs::in_turn),
    table!(programs::rand_traits),
    table!(programs::sparse),
    table!(programs::mixed),
];

fn main() -> Result<(), Box<dyn Error>> {
    let tables = [OTHERS, SWEPT].concat();
    let names = Vec::from_iter(tables.iter().map(|(name, _)| name.to_string()));
    let arguments = Vec::from_iter(std::env::args().skip(1));
    for request in if arguments.is_empty() { &names } else { &arguments } {
        let (wanted, filter) = request.split_once(':').unwrap_or((request, ""));
        let (wanted, lens) = match wanted.split_once('@') {
            Some((wanted, len)) => (wanted, vec![len.parse::<NonZero<usize>>()?.get()]),
            None => (wanted, if wanted == "sweep" { ODD_LENS.to_vec() } else { vec![LEN] }),
        };
        let chosen = match tables.iter().position(|(name, _)| *name == wanted) {
            Some(index) => &tables[index..=index],
            None if wanted == "sweep" => SWEPT,
            None => return Err(format!("no table is {wanted}: try {}", names.join(", ")).into()),
        };
        for len in lens {
            chosen.iter().for_each(|(name, rows)| rows(&mut Table::new(name, filter, len)));
        }
    }
    Ok(())
}
