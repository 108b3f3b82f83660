//! Times contestants that do the same job on the same buffer.
//!
//! A shared machine's speed drifts, so they take turns, and each keeps its best time.

use std::hint::black_box;
use std::time::{Duration, Instant};

const TURN: Duration = Duration::from_micros(150);
const RACE: Duration = Duration::from_millis(150);
const FEWEST_ROUNDS: usize = 3;
/// Variants are compared on at most this much of the buffer.
const HEAT_LEN: usize = 1 << 17;
/// How many of a contestant's variants go on to the race.
const FINALISTS: usize = 3;

/// What a buffer holds: a number or a `bool`.
pub trait Value: Copy + From<bool> + 'static {}

impl<T: Copy + From<bool> + 'static> Value for T {}

pub type Job<'a, T> = Box<dyn FnMut(&mut [T]) + 'a>;

/// Named ways to do one job, such as MKL's methods and engines.
pub type Variants<'a, T> = Vec<(String, Job<'a, T>)>;

/// A name, and the ways that it has to do the job.
pub type Contestant<'a, T> = (String, Variants<'a, T>);

/// One row of a table.
pub struct Race<'a, T> {
    pub label: String,
    len: usize,
    contestants: Vec<Contestant<'a, T>>,
}

/// A contestant's best time, in nanoseconds for each element, and the variant that set it.
pub struct Outcome {
    pub name: String,
    pub time: f64,
    pub variant: String,
}

impl<'a, T: Value> Race<'a, T> {
    pub fn new(label: impl ToString, len: usize) -> Self {
        let label = format!("`{}` {}", std::any::type_name::<T>(), label.to_string());
        Self { label, len, contestants: Vec::new() }
    }

    pub fn with(self, name: impl ToString, job: impl FnMut(&mut [T]) + 'a) -> Self {
        self.with_best(name, vec![(String::new(), Box::new(job))])
    }

    /// A contestant with no variants, as MKL where it is not installed, takes an infinite time.
    pub fn with_best(mut self, name: impl ToString, variants: Variants<'a, T>) -> Self {
        self.contestants.push((name.to_string(), variants));
        self
    }

    /// Hands `timer` the contestants, each with only its best variants, and their buffer.
    pub fn run_with<R>(mut self, timer: impl FnOnce(&mut [Contestant<'a, T>], &mut [T]) -> R) -> R {
        // Ones, as the pages of a buffer of zeros would not be mapped yet.
        let mut storage = black_box(vec![T::from(true); self.len + 64]);
        // Only a buffer whose length is a power of two gets to start on a cache line.
        let first = storage.as_ptr().align_offset(64) + usize::from(!self.len.is_power_of_two());
        let buffer = &mut storage[first..][..self.len];
        for (_, variants) in &mut self.contestants {
            keep_finalists(variants, &mut buffer[..self.len.min(HEAT_LEN)]);
        }
        timer(&mut self.contestants, buffer)
    }

    pub fn run(self) -> Vec<Outcome> {
        self.run_with(take_turns)
    }
}

fn take_turns<T>(contestants: &mut [Contestant<T>], buffer: &mut [T]) -> Vec<Outcome> {
    let mut outcomes = Vec::from_iter(contestants.iter().map(|(name, _)| Outcome {
        name: name.clone(),
        time: f64::INFINITY,
        variant: String::new(),
    }));
    let (start, mut rounds) = (Instant::now(), 0);
    while rounds < FEWEST_ROUNDS || start.elapsed() < RACE {
        for ((_, variants), best) in contestants.iter_mut().zip(&mut outcomes) {
            for (variant, job) in variants {
                let time = turn(job, buffer);
                if time < best.time {
                    (best.time, best.variant) = (time, variant.clone());
                }
            }
        }
        rounds += 1;
    }
    outcomes
}

fn keep_finalists<T>(variants: &mut Variants<T>, buffer: &mut [T]) {
    if variants.len() > FINALISTS {
        let mut timed = Vec::from_iter(variants.drain(..).map(|variant| (f64::INFINITY, variant)));
        for _ in 0..FEWEST_ROUNDS {
            timed.iter_mut().for_each(|(best, (_, job))| *best = best.min(turn(job, buffer)));
        }
        timed.sort_by(|a, b| a.0.total_cmp(&b.0));
        variants.extend(timed.into_iter().take(FINALISTS).map(|(_, variant)| variant));
    }
}

/// Nanoseconds for each element, over calls that last a turn.
fn turn<T>(job: &mut dyn FnMut(&mut [T]), buffer: &mut [T]) -> f64 {
    let mut calls = 1;
    loop {
        let mut time = || {
            let start = Instant::now();
            (0..calls).for_each(|_| job(black_box(buffer)));
            start.elapsed()
        };
        // Timed once, a call that another process interrupts would pass for a whole turn.
        let elapsed = time().min(time());
        if elapsed >= TURN {
            return elapsed.as_secs_f64() * 1e9 / (calls * buffer.len()) as f64;
        }
        calls *= 2;
    }
}
