//! Fills a large buffer, and shows how fast that was and what came of it.

mod support;

use gaussfill::Backend;
use peers::{Xoshiro, Ziggurat};

/// The seconds that `job` takes at its best of five runs.
fn timed(mut job: impl FnMut()) -> f64 {
    (0..5).map(|_| support::seconds(&mut job)).fold(f64::INFINITY, f64::min)
}

fn main() {
    let mut values = vec![0.0_f32; 20_000_000];
    let count = values.len() as f64;
    let theirs = timed(|| f32::fill_normal(&mut Xoshiro::new(1), &mut values));
    let ours = timed(|| gaussfill::fill_normal(&mut values));

    println!("{count} f32 normals, on {}\n", Backend::detect());
    println!("gaussfill  {:.3} ns each", ours * 1e9 / count);
    println!(
        "Ziggurat   {:.3} ns each, {:.1} times as long\n",
        theirs * 1e9 / count,
        theirs / ours
    );

    for (name, power, expected) in
        [("mean", 1, 0), ("variance", 2, 1), ("skewness", 3, 0), ("kurtosis", 4, 3)]
    {
        let moment = values.iter().map(|&z| f64::from(z).powi(power)).sum::<f64>() / count;
        println!("{name:<9} {moment:>7.4}  (expected {expected})");
    }

    let mut bins = [0_usize; 25];
    for z in &values {
        bins[(z * 3.0 + 12.5).clamp(0.0, 24.0) as usize] += 1;
    }
    println!();
    for (i, count) in bins.iter().enumerate() {
        println!(
            "{:>5.2} {count:>8} {}",
            (i as f32 - 12.0) / 3.0,
            "#".repeat(60 * count / bins[12])
        );
    }
}
