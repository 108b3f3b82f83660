//! Prints the tables of `docs/performance.md`: `cargo bench --bench compare [-- table...]`.
//!
//! A shared machine's speed drifts, so the contestants of a row take turns, and each keeps its best
//! time. A cell gives nanoseconds for each element, and how many times the first column's that is.

mod races;

use std::hint::black_box;
use std::time::{Duration, Instant};

use gaussfill::Float;
use races::{Judge, Race};

const TURN: Duration = Duration::from_micros(500);
const ROW: Duration = Duration::from_millis(400);
const FEWEST_ROUNDS: usize = 5;

struct Tables {
    wanted: Vec<String>,
    needs_heading: bool,
}

impl Judge for Tables {
    fn table(&mut self, name: &str) -> bool {
        self.needs_heading =
            self.wanted.is_empty() || self.wanted.iter().any(|table| table == name);
        if self.needs_heading {
            print!("\n| {name} |");
        }
        self.needs_heading
    }

    fn race<T: Float>(&mut self, race: Race<T>) {
        if std::mem::take(&mut self.needs_heading) {
            race.contestants.iter().for_each(|contestant| print!(" {} |", contestant.name));
            println!("\n|{}", "---|".repeat(race.contestants.len() + 1));
        }
        print!("| {} |", race.label.trim());
        race.run(|contestants, buffer| {
            let mut best = vec![(f64::INFINITY, String::new()); contestants.len()];
            let (start, mut rounds) = (Instant::now(), 0);
            while rounds < FEWEST_ROUNDS || start.elapsed() < ROW {
                for (contestant, best) in contestants.iter_mut().zip(&mut best) {
                    contestant.variants.retain_mut(|(variant, job)| {
                        let time = turn(job, buffer);
                        if time < best.0 {
                            *best = (time, variant.clone());
                        }
                        // A variant that is far behind the others leaves its turns to them.
                        *variant == best.1 || time < 2.0 * best.0 || rounds == 0
                    });
                }
                rounds += 1;
            }
            best.iter()
                .enumerate()
                .for_each(|(i, cell)| print_cell(cell, (i > 0).then_some(best[0].0)));
        });
        println!();
    }
}

/// Nanoseconds for each element, over calls that last a turn.
fn turn<T>(job: &mut dyn FnMut(&mut [T]), buffer: &mut [T]) -> f64 {
    let mut calls = 1;
    loop {
        let start = Instant::now();
        (0..calls).for_each(|_| job(black_box(buffer)));
        let elapsed = start.elapsed();
        if elapsed >= TURN {
            return elapsed.as_secs_f64() * 1e9 / (calls * buffer.len()) as f64;
        }
        calls *= 2;
    }
}

fn print_cell((time, variant): &(f64, String), first: Option<f64>) {
    let three_digits = |x: f64| format!("{x:.*}", (2.0 - x.log10().floor()).max(0.0) as usize);
    match first {
        _ if time.is_infinite() => print!(" |"),
        None => print!(" {} |", three_digits(*time)),
        Some(first) => print!(
            " {} |",
            format!("{} ({}×) {variant}", three_digits(*time), three_digits(time / first)).trim()
        ),
    }
}

fn main() {
    let wanted = std::env::args().skip(1).filter(|argument| !argument.starts_with('-')).collect();
    races::run(&mut Tables { wanted, needs_heading: false });
}
