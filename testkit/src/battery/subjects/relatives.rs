//! Streams that interleave values whose seeds, keys or nonces are closely related.

use gaussfill::rand_core::Rng;
use gaussfill::{Generator, Method};
use statrs::distribution::{ContinuousCDF, Normal};

use super::{append, seeded_by};
use crate::battery::Subject;
use crate::{METHODS, Number};

/// The first normal of each of many generators.
pub fn generators<T: Number>() -> [Subject; 4] {
    let (root, mut descendant) = (seeded_by("root"), seeded_by("ancestor"));
    let grandparent = seeded_by("grandparent");
    [
        first_draws::<T>("seeds 0, 1, 2, ...", Generator::new),
        first_draws::<T>("sibling substreams", move |id| root.substream(id)),
        first_draws::<T>("substreams, each of the last", move |_| {
            descendant = descendant.substream(0);
            descendant.clone()
        }),
        // Cousins with the same id are 8 apart.
        first_draws::<T>("substreams, each with 7 of its own", move |i| {
            let parent = grandparent.substream(i / 8);
            (i % 8).checked_sub(1).map_or_else(|| parent.clone(), |id| parent.substream(id))
        }),
    ]
}

fn first_draws<T: Number>(
    name: &str,
    mut generator: impl FnMut(u64) -> Generator + Send + 'static,
) -> Subject {
    let mut index = 0;
    let draw = move |out: &mut _| {
        append::<T>(out, 1, |first| generator(index).fill_normal(first));
        index += 1;
    };
    // Each value costs a generator.
    Subject::normals(&format!("{} first draws of {name}", T::TYPE), 1, draw).weighted(1.0 / 16.0)
}

/// A row of each of one generator's three sequences in turn. Going by rows keeps values close
/// together that would be made of the same bits, if the sequences shared their lanes.
pub fn sequences(method: Method) -> Subject {
    let name = format!("{method:?} sequences side by side");
    let mut rng = seeded_by(&name).with_method(method);
    Subject::normals(&name, f64::ROW, move |out| {
        append::<f32>(out, f32::ROW, |row| rng.fill_normal(row));
        append::<f64>(out, f64::ROW, |row| rng.fill_normal(row));
        append::<f64>(out, f64::ROW, |row| row.fill_with(|| normal_of_word(rng.next_u64())));
    })
}

/// A row by each method in turn, all under one key.
pub fn methods<T: Number>() -> Subject {
    let name = format!("{} methods side by side", T::TYPE);
    let mut generators = METHODS.map(|method| seeded_by(&name).with_method(method));
    Subject::normals(&name, T::ROW, move |out| {
        for rng in &mut generators {
            append::<T>(out, T::ROW, |row| rng.fill_normal(row));
        }
    })
}

fn normal_of_word(word: u64) -> f64 {
    Normal::standard().inverse_cdf(((word >> 11) | 1) as f64 * 0.5_f64.powi(53))
}
