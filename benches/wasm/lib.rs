//! Bare wasm has no clock, so `race.mjs` times these. Each makes as many fills of `LEN` normals as it is
//! asked, and returns how many normals that was.

use std::hint::black_box;

use gaussfill::{Backend, Generator};
use peers::{Xoshiro, Ziggurat};

const LEN: usize = 4096;

fn repeat<T: Copy + Default>(fills: usize, mut fill: impl FnMut(&mut [T])) -> usize {
    let mut buffer = [T::default(); LEN];
    (0..fills).for_each(|_| fill(black_box(&mut buffer)));
    fills * LEN
}

macro_rules! export {
    ($float:ty, $ours:ident, $theirs:ident) => {
        #[unsafe(no_mangle)]
        extern "C" fn $ours(fills: usize) -> usize {
            let mut rng = Generator::new(1);
            repeat::<$float>(fills, |out| rng.fill_normal(out))
        }

        #[unsafe(no_mangle)]
        extern "C" fn $theirs(fills: usize) -> usize {
            let mut rng = Xoshiro::new(1);
            repeat(fills, |out| <$float>::fill_normal(&mut rng, out))
        }
    };
}

export!(f32, gaussfill_f32, ziggurat_f32);
export!(f64, gaussfill_f64, ziggurat_f64);

#[unsafe(no_mangle)]
extern "C" fn uses_relaxed_simd() -> bool {
    Backend::detect().to_string() == "relaxed-simd"
}
