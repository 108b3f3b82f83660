//! Langevin dynamics of particles in a harmonic trap, each with a mass of its own.
//!
//! A particle's noise depends on its id and the step alone. So the run ends on the same bits however the
//! particles are ordered, or shared among domains that could as well be other processes.

mod support;

use gaussfill::Generator;
use support::Estimate;

const PARTICLES: u64 = 10_000;
const STEPS: u64 = 150;
const TIME_STEP: f64 = 0.1;
const TEMPERATURE: f64 = 1.5;
/// The share of a velocity that friction leaves after one step.
const DAMPING: f64 = 0.9;
/// Particles whose noise is made at once.
const BATCH: usize = 256;

#[derive(Clone, Copy, Debug, PartialEq)]
struct Particle {
    position: [f64; 3],
    velocity: [f64; 3],
    inverse_mass: f64,
    /// The standard deviation of the change in velocity that makes up for the friction.
    kick: f64,
}

impl Particle {
    fn new(id: u64) -> Self {
        let inverse_mass = 1.0 / (0.5 + (id % 16) as f64 / 10.0);
        let kick = ((1.0 - DAMPING * DAMPING) * TEMPERATURE * inverse_mass).sqrt();
        Self { position: [0.0; 3], velocity: [0.0; 3], inverse_mass, kick }
    }

    /// A step of BAOAB (Leimkuhler and Matthews 2013) in its leapfrog form, under the force -position.
    fn advance(&mut self, noise: &[f64; 3]) {
        for ((x, v), z) in self.position.iter_mut().zip(&mut self.velocity).zip(noise) {
            let pushed = *v - TIME_STEP * self.inverse_mass * *x;
            *v = DAMPING * pushed + self.kick * z;
            *x += TIME_STEP / 2.0 * (pushed + *v);
        }
    }
}

struct Domain {
    ids: Vec<u64>,
    particles: Vec<Particle>,
}

impl Domain {
    fn advance(&mut self, root: &Generator, step: u64) {
        let mut noise = [[0.0; 3]; BATCH];
        for (ids, particles) in self.ids.chunks(BATCH).zip(self.particles.chunks_mut(BATCH)) {
            root.fill_normal_at(step, ids, noise[..ids.len()].as_flattened_mut());
            particles.iter_mut().zip(&noise).for_each(|(particle, noise)| particle.advance(noise));
        }
    }
}

/// Deals the particles out to domains, runs every step, and gathers them in the order of their ids.
fn run(domains: u64, advance: impl Fn(&mut Domain, u64)) -> Vec<Particle> {
    let mut domains = Vec::from_iter((0..domains).map(|first| {
        let ids = Vec::from_iter((first..PARTICLES).step_by(domains as usize));
        Domain { particles: ids.iter().copied().map(Particle::new).collect(), ids }
    }));
    for step in 0..STEPS {
        domains.iter_mut().for_each(|domain| advance(domain, step));
    }
    let count = domains.len();
    Vec::from_iter((0..PARTICLES as usize).map(|id| domains[id % count].particles[id / count]))
}

fn simulate(domains: u64) -> Vec<Particle> {
    let root = Generator::new(1);
    run(domains, |domain, step| domain.advance(&root, step))
}

/// Twice the potential and twice the kinetic energy of a coordinate. In a harmonic trap, this scheme makes
/// the mean of each just the temperature.
fn temperatures(particles: &[Particle]) -> [Estimate; 2] {
    let kinetic = |p: &Particle| p.velocity.map(|v| v * v / p.inverse_mass);
    [
        Estimate::of(particles.iter().flat_map(|p| p.position.map(|x| x * x))),
        Estimate::of(particles.iter().flat_map(kinetic)),
    ]
}

fn main() {
    println!("the same bits on 1 and on 50 domains: {}", simulate(1) == simulate(50));
    println!("exact       {:.5?}", [TEMPERATURE; 2]);
    support::race(|| temperatures(&simulate(50)), || temperatures(&twin::simulate(50)));
}

#[test]
fn any_number_of_domains_ends_on_the_same_bits_at_the_temperature() {
    for simulate in [simulate, twin::simulate] {
        let particles = simulate(1);
        assert!(particles == simulate(50));
        for temperature in temperatures(&particles) {
            assert!(temperature.confirms(TEMPERATURE), "{temperature:?}");
        }
    }
}

/// The same job on `rand_distr`, with a generator seeded for each id and step.
mod twin {
    use peers::Ziggurat;

    use super::*;

    pub fn simulate(domains: u64) -> Vec<Particle> {
        run(domains, |domain, step| {
            let mut noise = [[0.0; 3]; BATCH];
            for (ids, particles) in domain.ids.chunks(BATCH).zip(domain.particles.chunks_mut(BATCH))
            {
                f64::fill_normal_at(step, ids, &mut noise);
                particles.iter_mut().zip(&noise).for_each(|(particle, z)| particle.advance(z));
            }
        })
    }
}
