//! Valid parameters: for any distribution of the catalogue, a row for each element, and weights.

use rand::RngExt;
use rand::seq::IndexedRandom;
use testkit::{Family, Subject};

use crate::{Chance, chance};

/// Those of the known answers, which are on both sides of each point where a sampler changes its way.
pub fn known(family: &Family) -> Vec<Vec<f64>> {
    let subjects = Subject::elementwise().into_iter();
    let own = subjects.filter(|s| (&*s.name, s.sample_type) == (family.name, family.sample_type));
    let rows: Vec<_> = own.map(|subject| subject.parameters).collect();
    assert!(!rows.is_empty(), "{family} has no known answers");
    rows
}

/// Combinations of awkward numbers that `new` accepts: all of them for up to two parameters.
pub fn extreme(family: &Family) -> Vec<Vec<f64>> {
    let t = family.sample_type;
    let least = if t == testkit::Type::F32 { f32::MIN_POSITIVE.into() } else { f64::MIN_POSITIVE };
    let small = [0.0, t.above(0.0), least, 1e-300, 1e-30, 1e-15, 1e-3, 0.5, t.below(1.0)];
    let large =
        [1.0, 2.0, 32.0, 1e3, 1e12, 4e15, 1e30, 1e300, t.below(f64::INFINITY), f64::INFINITY];
    let numbers: Vec<f64> = [&small[..], &large].concat().iter().flat_map(|&x| [x, -x]).collect();

    let (count, chance) = (family.parameters.len(), &mut chance());
    let mut rows: Vec<Vec<f64>> = match count {
        1 => numbers.iter().map(|&x| vec![x]).collect(),
        2 => numbers.iter().flat_map(|&x| numbers.iter().map(move |&y| vec![x, y])).collect(),
        _ => (0..8000)
            .map(|_| (0..count).map(|_| *numbers.choose(chance).unwrap()).collect())
            .collect(),
    };
    for row in &mut rows {
        for (x, &(_, of)) in row.iter_mut().zip(family.parameters) {
            *x = testkit::Values::new(of, &[*x]).numbers()[0];
        }
    }
    rows.retain(|row| (family.new)(row).is_ok());
    rows
}

/// Known and extreme rows in no order. Some come in runs, so that vectors of one kind turn up too.
pub fn mixed(family: &Family, len: usize, chance: &mut Chance) -> Vec<Vec<f64>> {
    let (kinds, mut rows) = ([known(family), extreme(family)], Vec::new());
    while rows.len() < len {
        let row = kinds.choose(chance).unwrap().choose(chance).unwrap();
        let run = if chance.random_ratio(1, 100) { chance.random_range(2..130) } else { 1 };
        rows.resize(len.min(rows.len() + run), row.clone());
    }
    rows
}

/// Weights of any scale that are alike or far apart, often with zeros among them.
pub fn weights(len: usize, chance: &mut Chance) -> Vec<f64> {
    let greatest = *[1.0, 1.0, 1e-320, 1e-30, 1e300, f64::MAX].choose(chance).unwrap();
    let spread: i32 = *[0, 4, 70, 1000].choose(chance).unwrap();
    let share_of_zeros = *[0.0, 0.2, 0.9].choose(chance).unwrap();
    let mut weight = || {
        let share = chance.random::<f64>() / 2_f64.powi(chance.random_range(0..=spread));
        if chance.random_bool(share_of_zeros) { 0.0 } else { greatest * share }
    };
    let mut weights: Vec<f64> = (0..len).map(|_| weight()).collect();
    weights[chance.random_range(0..len)] = greatest;
    weights
}
