//! Writes an endless stream of bits to standard output, for test suites such as PractRand and
//! dieharder. `docs/quality.md` has their commands and results.
//!
//! ```sh
//! cargo run --release --example stream -- f64 | RNG_test stdin32
//! ```

use std::io::{self, ErrorKind, Write};
use std::process::ExitCode;
use std::{array, env};

use gaussfill::rand_core::Rng;
use gaussfill::{Float, Generator};
use multiversion::multiversion;
use statrs::distribution::{Continuous, ContinuousCDF, Normal};

const USAGE: &str =
    "usage: stream <words | f32 | f64 | substreams | ids | steps | packed | normals>

  words       the 64-bit words of seed 1
  f32         its f32 normals, each as the top 8 bits of its CDF
  f64         its f64 normals, each as the top 32 bits of its CDF
  substreams  a word from each of its first 64 substreams in turn
  ids         its f64 normals by id, as for f64: rows of 4 for ids 0, 1, 2, ... at step 0
  steps       the same, with rows of 2 for ids 0 to 7, at steps 0, 1, 2, ...
  packed      the same, with rows of 2 at step 0, for ids whose low half runs from 0 to 255
              for each high half 0, 1, 2, ...
  normals     its f32 normals themselves, little-endian";

/// The bytes of one write: what a pipe holds on Linux.
const CHUNK: usize = 1 << 16;
const SUBSTREAMS: usize = 64;

fn main() -> ExitCode {
    let mut rng = Generator::new(1);
    let arguments: Vec<String> = env::args().skip(1).collect();
    let error = match arguments.join(" ").as_str() {
        "words" => pour(|chunk| rng.fill_bytes(chunk)),
        // Near 1, an `f32` stands for 2^-25 of the probability. Cells of 2^-16 would hold such
        // unequal shares that a few gigabytes from a perfect generator would fail.
        "f32" => pour(uniforms::<f32, 1>(|out| rng.fill_normal(out))),
        "f64" => pour(uniforms::<f64, 4>(|out| rng.fill_normal(out))),
        "substreams" => pour(interleaved(&rng)),
        "ids" => pour(by_id(&rng, 4, 256, |call, i| (0, 256 * call + i))),
        "steps" => pour(by_id(&rng, 2, 8, |call, i| (call, i))),
        "packed" => pour(by_id(&rng, 2, 256, |call, i| (0, call << 32 | i))),
        "normals" => pour(|chunk| {
            chunk.as_chunks_mut().0.fill_with(|| rng.normal_f32().to_le_bytes());
        }),
        _ => {
            eprintln!("{USAGE}");
            return ExitCode::from(2);
        }
    };
    // Closing the pipe is how a reader says that it has had enough.
    if error.kind() == ErrorKind::BrokenPipe {
        return ExitCode::SUCCESS;
    }
    eprintln!("stream: {error}");
    ExitCode::FAILURE
}

/// Writes chunk after chunk, until that fails.
fn pour(mut fill: impl FnMut(&mut [u8])) -> io::Error {
    let (mut out, mut chunk) = (io::stdout().lock(), vec![0; CHUNK]);
    loop {
        fill(&mut chunk);
        if let Err(error) = out.write_all(&chunk) {
            return error;
        }
    }
}

/// The top `BYTES` of the CDF of each normal that `fill` writes, little-endian.
fn uniforms<T: Float, const BYTES: usize>(mut fill: impl FnMut(&mut [T])) -> impl FnMut(&mut [u8]) {
    let (cdf, mut normals) = (Cdf::new(), vec![T::default(); CHUNK / BYTES]);
    move |chunk| {
        fill(&mut normals);
        map_back::<T, BYTES>(&cdf, &normals, chunk.as_chunks_mut().0);
    }
}

#[multiversion(targets = "simd")]
fn map_back<T: Float, const BYTES: usize>(cdf: &Cdf, normals: &[T], out: &mut [[u8; BYTES]]) {
    for (out, &z) in out.iter_mut().zip(normals) {
        let bits = cdf.bits(z.into()) >> (32 - 8 * BYTES);
        out.copy_from_slice(&bits.to_le_bytes()[..BYTES]);
    }
}

/// Normals by id, for `count` ids in each call. `place` gives the step and an id of a call.
fn by_id(
    root: &Generator,
    row_len: usize,
    count: usize,
    place: fn(u64, u64) -> (u64, u64),
) -> impl FnMut(&mut [u8]) {
    let (mut calls, mut ids) = (0.., vec![0; count]);
    uniforms::<f64, 4>(move |out| {
        for (rows, call) in out.chunks_exact_mut(count * row_len).zip(&mut calls) {
            (0..).zip(&mut ids).for_each(|(i, id)| *id = place(call, i).1);
            root.fill_normal_at(place(call, 0).0, &ids, rows);
        }
    })
}

fn interleaved(root: &Generator) -> impl FnMut(&mut [u8]) {
    let mut substreams: Vec<_> = (0..SUBSTREAMS as u64).map(|id| root.substream(id)).collect();
    move |chunk| {
        for round in chunk.as_chunks_mut::<8>().0.chunks_exact_mut(SUBSTREAMS) {
            for (out, substream) in round.iter_mut().zip(&mut substreams) {
                *out = substream.next_u64().to_le_bytes();
            }
        }
    }
}

/// The normal CDF, many times faster than `erfc`: a cubic about the nearest of evenly spaced nodes,
/// at each of which this holds the CDF and the density. The terms left out are under 10^-12.
struct Cdf([[f64; 2]; Self::NODES]);

impl Cdf {
    const NODES: usize = 4096;
    const STEP: f64 = 1.0 / 256.0;
    /// The first node is this many steps below 0.
    const MIDDLE: f64 = (Self::NODES / 2) as f64;
    /// A sum with this is rounded to a whole number, which is then its low bits.
    const ROUNDER: f64 = (1_u64 << 52) as f64;

    fn new() -> Self {
        Self(array::from_fn(|i| {
            let node = (i as f64 - Self::MIDDLE) * Self::STEP;
            [Normal::standard().cdf(node), Normal::standard().pdf(node)]
        }))
    }

    /// The top 32 bits of the CDF at `z`.
    #[inline(always)]
    fn bits(&self, z: f64) -> u32 {
        // They do not change beyond 7.
        let z = z.clamp(-7.0, 7.0);
        let rounded = z / Self::STEP + (Self::MIDDLE + Self::ROUNDER);
        let [cdf, density] = self.0[rounded.to_bits() as usize % Self::NODES];
        let node = (rounded - (Self::MIDDLE + Self::ROUNDER)) * Self::STEP;
        let d = z - node;
        let rise = density * d * (1.0 + d * (d * (node * node - 1.0) * (1.0 / 6.0) - node * 0.5));
        // From 1 to 2, a float's fraction is fixed-point.
        ((cdf + rise + 1.0).to_bits() >> (52 - 32)) as u32
    }
}
