//! The bit error rate of QPSK on a complex channel with white noise, beside the closed form.

mod support;

use gaussfill::{Generator, Normal};
use rand::RngExt;
use support::{Estimate, phi};

const SYMBOLS: usize = 2048;
const FRAMES: usize = 2000;

/// The energy of a bit over the noise's spectral density.
fn ratio(decibels: f64) -> f64 {
    10.0_f64.powf(decibels / 10.0)
}

fn closed_form(decibels: f64) -> f64 {
    phi(-(2.0 * ratio(decibels)).sqrt())
}

fn simulate(rng: &mut Generator, decibels: f64) -> Result<Estimate, gaussfill::Error> {
    // Each of a symbol's two parts carries one bit of energy 1, and gets half of the noise.
    let noise = Normal::new(0.0, (0.5 / ratio(decibels)).sqrt() as f32)?;
    Ok(Estimate::of((0..FRAMES).map(|_| {
        let sent: [[f32; 2]; SYMBOLS] = std::array::from_fn(|_| {
            rng.random::<[bool; 2]>().map(|bit| if bit { 1.0 } else { -1.0 })
        });
        let mut received = sent;
        rng.add_noise(&noise, received.as_flattened_mut());
        let parts = sent.as_flattened().iter().zip(received.as_flattened());
        parts.filter(|&(sent, received)| sent * received < 0.0).count() as f64
            / (2 * SYMBOLS) as f64
    })))
}

fn main() -> Result<(), gaussfill::Error> {
    let mut rng = Generator::new(1);
    println!("Eb/N0  simulated  closed form");
    for decibels in [0.0, 2.0, 4.0, 6.0, 8.0, 10.0] {
        println!(
            "{decibels:>2} dB  {:.3e}   {:.3e}",
            simulate(&mut rng, decibels)?.mean(),
            closed_form(decibels)
        );
    }
    Ok(())
}

#[test]
fn the_error_rate_is_the_closed_form() {
    let mut rng = Generator::new(1);
    for decibels in [0.0, 3.0, 6.0] {
        assert!(
            simulate(&mut rng, decibels).unwrap().confirms(closed_form(decibels)),
            "{decibels} dB"
        );
    }
}
