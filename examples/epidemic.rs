//! An epidemic on a grid of patches, from its first case to its end.
//!
//! Each day, binomial numbers of each patch's people fall ill and recover. The disease crosses the grid as a
//! wave, so on most days many patches have no case in or near them.

mod support;

use gaussfill::{Binomial, Error, Generator, transform};

/// The grid is a square, and its opposite edges are joined.
const SIDE: usize = 32;
const PATCHES: usize = SIDE * SIDE;
const PEOPLE_A_PATCH: u64 = 10_000;
/// Of a case, and each enough to pass the disease on.
const CONTACTS_A_DAY: f64 = 0.5;
/// The share of the contacts that are with each of the four patches next door.
const NEXT_DOOR: f64 = 0.02;
const CHANCE_TO_RECOVER: f64 = 0.25;

struct Patches {
    susceptible: [u64; PATCHES],
    infected: [u64; PATCHES],
}

impl Patches {
    fn with_one_case() -> Self {
        let mut patches = Self { susceptible: [PEOPLE_A_PATCH; PATCHES], infected: [0; PATCHES] };
        (patches.susceptible[0], patches.infected[0]) = (PEOPLE_A_PATCH - 1, 1);
        patches
    }

    fn have_cases(&self) -> bool {
        self.infected.iter().any(|&cases| cases > 0)
    }

    /// For each patch, the logarithm of the chance that a person escapes infection today.
    fn log_escapes(&self, out: &mut [f64; PATCHES]) {
        let rows = self.infected.as_chunks::<SIDE>().0;
        for (y, out) in out.as_chunks_mut::<SIDE>().0.iter_mut().enumerate() {
            let [above, row, below] = [y + SIDE - 1, y, y + 1].map(|y| &rows[y % SIDE]);
            for (x, out) in out.iter_mut().enumerate() {
                let near = above[x] + below[x] + row[(x + SIDE - 1) % SIDE] + row[(x + 1) % SIDE];
                let cases = (1.0 - 4.0 * NEXT_DOOR) * row[x] as f64 + NEXT_DOOR * near as f64;
                *out = -CONTACTS_A_DAY / PEOPLE_A_PATCH as f64 * cases;
            }
        }
    }

    fn advance(&mut self, infections: &[u64; PATCHES], recoveries: &[u64; PATCHES]) {
        for i in 0..PATCHES {
            self.susceptible[i] -= infections[i];
            self.infected[i] = self.infected[i] + infections[i] - recoveries[i];
        }
    }

    fn share_ever_ill(&self) -> f64 {
        1.0 - self.susceptible.iter().sum::<u64>() as f64 / (PATCHES as u64 * PEOPLE_A_PATCH) as f64
    }
}

/// The share of all people that one case leads to being ill.
fn outbreak(rng: &mut Generator) -> Result<f64, Error> {
    let (mut patches, mut risks) = (Patches::with_one_case(), [0.0; PATCHES]);
    let (mut infections, mut recoveries) = ([0; PATCHES], [0; PATCHES]);
    while patches.have_cases() {
        patches.log_escapes(&mut risks);
        transform::exp(&mut risks);
        risks.iter_mut().for_each(|escape| *escape = 1.0 - *escape);
        rng.fill_from(&Binomial::each(&patches.susceptible, &risks)?, &mut infections);
        rng.fill_from(&Binomial::each(&patches.infected, CHANCE_TO_RECOVER)?, &mut recoveries);
        patches.advance(&infections, &recoveries);
    }
    Ok(patches.share_ever_ill())
}

/// The mean share in the first four outbreaks that do not die out within a few cases.
fn final_size(outbreak: impl FnMut(u64) -> f64) -> f64 {
    (0..1000).map(outbreak).filter(|&share| share > 0.01).take(4).sum::<f64>() / 4.0
}

/// In large patches that share solves z = 1 - exp(-R z), where a case has R contacts in all (Kermack and
/// McKendrick 1927).
fn limit() -> f64 {
    (0..100).fold(1.0, |share: f64, _| 1.0 - (-CONTACTS_A_DAY / CHANCE_TO_RECOVER * share).exp())
}

fn ours() -> f64 {
    final_size(|seed| outbreak(&mut Generator::new(seed)).unwrap())
}

fn main() {
    println!("limit       {:.5}", limit());
    support::race(ours, || final_size(twin::outbreak));
}

/// Patches of this size fall short of the limit by 2e-4, and the standard error is 1.5e-4.
#[test]
fn the_final_size_is_kermack_and_mckendricks() {
    for share in [ours(), final_size(twin::outbreak)] {
        assert!((share - limit()).abs() < 6e-4, "{share}");
    }
}

/// The same job on `rand_distr`. It does no work for a count that is sure to be 0.
mod twin {
    use peers::Xoshiro;
    use rand_distr::{Binomial, Distribution};

    use super::*;

    pub fn outbreak(seed: u64) -> f64 {
        let mut rng = Xoshiro::new(seed);
        let (mut patches, mut log_escapes) = (Patches::with_one_case(), [0.0; PATCHES]);
        let (mut infections, mut recoveries) = ([0; PATCHES], [0; PATCHES]);
        while patches.have_cases() {
            patches.log_escapes(&mut log_escapes);
            let (Patches { susceptible, infected }, log_escapes) = (&patches, &log_escapes);
            peers::fill!(rng, &mut infections, |rng, i| match log_escapes[i] {
                0.0 => 0,
                log => Binomial::new(susceptible[i], 1.0 - log.exp()).unwrap().sample(rng),
            });
            peers::fill!(rng, &mut recoveries, |rng, i| match infected[i] {
                0 => 0,
                cases => Binomial::new(cases, CHANCE_TO_RECOVER).unwrap().sample(rng),
            });
            patches.advance(&infections, &recoveries);
        }
        patches.share_ever_ill()
    }
}
