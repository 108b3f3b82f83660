//! Brownian particles in a harmonic trap. The run is stopped, restored from a file, and ends on the
//! same bits as one that ran straight through.

mod support;

use std::error::Error;
use std::fs;
use std::path::Path;

use gaussfill::{Generator, Normal};
use support::Estimate;

const PARTICLES: usize = 10_001;
const STEPS: usize = 600;
const TIME_STEP: f64 = 0.02;
const TEMPERATURE: f64 = 1.5;

#[derive(Debug, PartialEq)]
struct Run {
    positions: Vec<[f64; 3]>,
    rng: Generator,
}

impl Run {
    fn new() -> Self {
        Self { positions: vec![[0.0; 3]; PARTICLES], rng: Generator::new(7) }
    }

    /// Euler steps of dx = -x dt + sqrt(2 T) dW.
    fn advance(mut self, steps: usize) -> Result<Self, gaussfill::Error> {
        let kick = Normal::new(0.0, (2.0 * TEMPERATURE * TIME_STEP).sqrt())?;
        let coordinates = self.positions.as_flattened_mut();
        for _ in 0..steps {
            coordinates.iter_mut().for_each(|x| *x -= *x * TIME_STEP);
            self.rng.add_noise(&kick, coordinates);
        }
        Ok(self)
    }

    /// Writes the positions, then the checkpoint. The rename means that a crash leaves the old file.
    fn save(&self, path: &Path) -> std::io::Result<()> {
        let mut bytes: Vec<u8> =
            self.positions.as_flattened().iter().flat_map(|x| x.to_le_bytes()).collect();
        bytes.extend_from_slice(&self.rng.checkpoint());
        let partial = path.with_extension("partial");
        fs::write(&partial, bytes)?;
        fs::rename(partial, path)
    }

    fn load(path: &Path) -> Result<Self, Box<dyn Error>> {
        let bytes = fs::read(path)?;
        let (positions, checkpoint) =
            bytes.split_at_checked(PARTICLES * 24).ok_or("the file is cut short")?;
        let positions =
            positions.as_chunks().0.as_chunks().0.iter().map(|point| point.map(f64::from_le_bytes));
        Ok(Self { positions: positions.collect(), rng: Generator::restore(checkpoint)? })
    }

    fn mean_square(&self) -> Estimate {
        Estimate::of(self.positions.as_flattened().iter().map(|x| x * x))
    }
}

/// The mean square that Euler's steps settle at.
const EQUILIBRIUM: f64 = TEMPERATURE / (1.0 - TIME_STEP / 2.0);

fn interrupted() -> Result<Run, Box<dyn Error>> {
    let path = std::env::temp_dir().join(format!("langevin-{}.bin", std::process::id()));
    Run::new().advance(251)?.save(&path)?;
    let restored = Run::load(&path)?;
    fs::remove_file(path)?;
    Ok(restored.advance(STEPS - 251)?)
}

fn main() -> Result<(), Box<dyn Error>> {
    let (straight, restarted) = (Run::new().advance(STEPS)?, interrupted()?);
    println!("mean square, in theory         {EQUILIBRIUM}");
    println!("mean square, straight through  {}", straight.mean_square().mean());
    println!("mean square, restarted         {}", restarted.mean_square().mean());
    println!("every bit the same             {}", straight == restarted);
    Ok(())
}

#[test]
fn a_restarted_run_ends_on_the_same_bits_at_equilibrium() {
    let restarted = interrupted().unwrap();
    assert!(restarted == Run::new().advance(STEPS).unwrap());
    assert!(restarted.mean_square().confirms(EQUILIBRIUM));
}
