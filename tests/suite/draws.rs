//! The inputs of single draws, and the samples of a long run of them, are made ahead and kept.
//! Nothing that a program does in between may show that.

use gaussfill::rand_core::Rng;
use gaussfill::{Backend, Generator};
use rand::RngExt;
use rand::seq::IndexedRandom;
use testkit::{AnySampler, Family, METHODS, Verb};

use crate::{Chance, chance, parameters};

on_every_backend!(draws_are_those_of_a_fresh_generator, draws_in_any_rhythm_are_those_of_fills);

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

/// Up to four distributions take turns at runs of draws, with a gap after each run.
fn draws_in_any_rhythm_are_those_of_fills(backend: Backend) {
    let (chance, families) = (&mut chance(), Family::all());
    let known: Vec<_> = families.iter().map(parameters::known).collect();
    for case in 0..24 * families.len() {
        let mut sampler = |turn| {
            let is_first = turn == 0 || chance.random();
            let i = if is_first {
                case % families.len()
            } else {
                chance.random_range(0..families.len())
            };
            (&families[i], (families[i].new)(known[i].choose(chance).unwrap()).unwrap())
        };
        let samplers = [0, 1, 2, 3].map(&mut sampler);
        let samplers = &samplers[..*[1, 1, 2, 2, 3, 4].choose(chance).unwrap()];
        let run: usize = *[1, 1, 1, 2, 5, 30, 150].choose(chance).unwrap();
        let gap: i64 = *[0, 0, 0, 1, 2, 3, 4, 5, 31, 128, -1, -40].choose(chance).unwrap();

        let mut drawing = Generator::new(case as u64).with_backend(backend);
        drawing.skip(*[50, 50, 50, 999, 16_384 - 30, u64::MAX - 30].choose(chance).unwrap());
        // This one never draws, and so long a fill keeps nothing.
        let mut filling = drawing.clone();
        for (turn, (family, sampler)) in samplers.iter().cycle().take(8 + 200 / run).enumerate() {
            let expected =
                family.take(&**sampler, &mut filling.clone(), Verb::Fill, run + 20).bits();
            let found = family.take(&**sampler, &mut drawing, Verb::Draw, run).bits();
            assert_eq!(found, expected[..run], "{family}: case {case}, turn {turn}");
            sampler.skip(&mut filling, run as u64);

            for rng in [&mut drawing, &mut filling] {
                match gap {
                    0.. if case % 2 == 0 => (0..gap).for_each(|_| _ = rng.next_u64()),
                    _ => rng.skip(gap as u64),
                }
            }
            if chance.random_ratio(1, 60) {
                let same = &mut chance.clone();
                (drawing, filling) = (disturb(drawing, same), disturb(filling, chance));
            }
            assert_eq!(drawing, filling, "{family}: case {case}, turn {turn}");
        }
    }
}
