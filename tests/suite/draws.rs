//! The inputs of single draws are made ahead and kept. Nothing that a program does in between may show that.

use gaussfill::rand_core::Rng;
use gaussfill::{Backend, Generator};
use rand::RngExt;
use rand::seq::IndexedRandom;
use testkit::{AnySampler, Family, METHODS, Verb};

use crate::{Chance, chance};

on_every_backend!(draws_are_those_of_a_fresh_generator);

/// A sampler with a few plain parameters, so that others differ from it in just one, or only in family.
fn sampler(family: &Family, chance: &mut Chance) -> Box<dyn AnySampler> {
    loop {
        let mut row = [1.0, 1.0, 0.0, 2.0];
        row[chance.random_range(0..family.parameters.len())] =
            *[0.5, 1.0, 40.0].choose(chance).unwrap();
        if let Ok(sampler) = (family.new)(&row[..family.parameters.len()]) {
            return sampler;
        }
    }
}

/// Anything else that moves or remakes a generator.
fn disturb(mut rng: Generator, chance: &mut Chance) -> Generator {
    match chance.random_range(0..9) {
        0 => drop(rng.normal()),
        1 => drop(rng.normal_f32()),
        2 => drop(rng.next_u64()),
        3 | 4 => rng.skip(chance.random_range(-70..70_i64) as u64),
        5 => return rng.with_method(*METHODS.choose(chance).unwrap()),
        6 => return rng.substream(0),
        7 => return rng.clone(),
        _ => rng.skip(128),
    }
    rng
}

fn draws_are_those_of_a_fresh_generator(backend: Backend) {
    let chance = &mut chance();
    for (case, first) in Family::all().iter().cycle().take(6 * Family::all().len()).enumerate() {
        let families = [first, first, Family::all().choose(chance).unwrap()];
        let samplers = families.map(|family| sampler(family, chance));
        let (mut rng, mut which) = (Generator::new(case as u64).with_backend(backend), 0);
        for step in 0..200 {
            match chance.random_range(0..8) {
                0 => which = chance.random_range(0..3),
                1 => rng = disturb(rng, chance),
                _ => {}
            }
            let (family, sampler) = (families[which], &*samplers[which]);
            let verb = *[Verb::Draw, Verb::Fill, Verb::Add].choose(chance).unwrap();
            let len = if chance.random() { 1 } else { chance.random_range(0..11) };

            // A restored generator has nothing kept, and so long a fill keeps nothing.
            let mut fresh = Generator::restore(&rng.checkpoint()).unwrap();
            let expected = family.take(sampler, &mut fresh.clone(), Verb::Fill, 20).bits();
            let found = family.take(sampler, &mut rng, verb, len).bits();
            assert_eq!(found, expected[..len], "{family}: case {case}, step {step}");
            sampler.skip(&mut fresh, len as u64);
            assert_eq!(rng, fresh, "{family}: case {case}, step {step}");
        }
    }
}
