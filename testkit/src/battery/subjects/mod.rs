//! Everything of the library's that the battery is run on.

mod by_id;
mod discrete;
mod distributions;
mod gammas_and_counts;
mod multivariate;
mod relatives;
mod rows;

use gaussfill::{Generator, Method};

use super::Subject;
use crate::{METHODS, Number};

/// The values of one fill: enough to take the path of long ones.
const FILL: usize = 4096;

pub fn all() -> Vec<Subject> {
    let mut subjects = Vec::from(METHODS.map(relatives::sequences));
    subjects.extend(in_type::<f32>().chain(in_type::<f64>()));
    subjects.extend(gammas_and_counts::counts());
    subjects.extend(plantable(false));
    subjects
}

/// The subjects that can each have a small fault `planted` in them, to show that the battery would see it.
pub fn plantable(planted: bool) -> Vec<Subject> {
    (discrete::all(planted).into_iter())
        .chain(distributions::of_logarithms::<f32>(planted))
        .chain(distributions::of_logarithms::<f64>(planted))
        .chain(gammas_and_counts::failures(planted))
        .chain(rows::counts(planted))
        .chain(rows::shares::<f32>(planted))
        .chain(rows::shares::<f64>(planted))
        .collect()
}

fn in_type<T: Number>() -> impl Iterator<Item = Subject> {
    (METHODS.map(standard_normals::<T>).into_iter())
        .chain(relatives::generators::<T>())
        .chain([relatives::methods::<T>()])
        .chain(METHODS.into_iter().flat_map(multivariate::whitened::<T>))
        .chain(METHODS.into_iter().flat_map(distributions::of_normals::<T>))
        .chain(distributions::of_words::<T>())
        .chain(distributions::truncated::<T>())
        .chain(gammas_and_counts::gammas::<T>())
        .chain(by_id::orders::<T>())
}

fn standard_normals<T: Number>(method: Method) -> Subject {
    let name = format!("{} {method:?} normals", T::TYPE);
    let mut rng = seeded_by(&name).with_method(method);
    // A polar pair is half a batch apart. Inversion has no pairs, so it gets a lane's neighbours.
    let pair_distance = if method == Method::Polar { 8 * T::ROW } else { T::ROW };
    let draw = move |out: &mut _| append::<T>(out, FILL, |values| rng.fill_normal(values));
    Subject::normals(&name, pair_distance, draw).weighted(4.0)
}

/// Seeds come from names, so that nobody picks them and a new subject leaves the others as they are.
fn seeded_by(name: &str) -> Generator {
    Generator::new(name.bytes().fold(0, |seed, byte| seed.wrapping_mul(257) ^ u64::from(byte)))
}

/// Appends the `count` values that `fill` writes.
fn append<T: Number>(out: &mut Vec<f64>, count: usize, fill: impl FnOnce(&mut [T])) {
    let mut values = vec![T::default(); count];
    fill(&mut values);
    out.extend(values.into_iter().map(Into::<f64>::into));
}
