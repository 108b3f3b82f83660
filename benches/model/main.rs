//! Makes one fill of each kind between two marks that show in a trace, and prints its name and length.

use std::hint::black_box;

use gaussfill::{Error, Exponential, Float, Generator, Uniform};

const LEN: usize = 4096;

#[inline(never)]
fn mark_for_the_trace() {
    black_box(());
}

fn trace<T: Float>(name: &str, fill: impl Fn(&mut Generator, &mut [T])) {
    let (mut rng, mut out) = (Generator::new(1), [T::default(); LEN]);
    // The first fill also seeds the lanes.
    fill(&mut rng, &mut out);
    mark_for_the_trace();
    fill(&mut rng, black_box(&mut out));
    mark_for_the_trace();
    println!("{LEN} `{}` {name}, {}", std::any::type_name::<T>(), rng.backend());
}

fn trace_all<T: Float>() -> Result<(), Error> {
    let [low, high] = black_box([0.5, 1.5].map(T::nearest));
    let (uniform, exponential) = (Uniform::new(low, high)?, Exponential::new(high)?);
    trace::<T>("normal", Generator::fill_normal);
    trace("uniform", |rng, out| rng.fill_from(&uniform, out));
    trace("exponential", |rng, out| rng.fill_from(&exponential, out));
    Ok(())
}

fn main() -> Result<(), Error> {
    trace_all::<f32>()?;
    trace_all::<f64>()
}
