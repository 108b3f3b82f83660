//! The benchmark's jobs as a Rust program would do them. The loop is here, so that the calls are inlined.

use std::hint::black_box;
use std::slice;

use gaussfill::{Gamma, Generator};

/// Exports a function that does a job `times` times on the `n` elements at `out`.
macro_rules! jobs {
    ($($name:ident: $type:ty = $job:expr;)*) => {$(
        /// # Safety
        ///
        /// `out` has `n` elements, and `rng` is from [`rust_generator`].
        #[unsafe(no_mangle)]
        pub unsafe extern "C" fn $name(rng: &mut Generator, out: *mut $type, n: usize, times: usize) {
            let job: fn(&mut Generator, &mut [$type]) = $job;
            let out = unsafe { slice::from_raw_parts_mut(out, n) };
            for _ in 0..times {
                job(rng, out);
                black_box(out.as_mut_ptr());
            }
        }
    )*};
}

jobs! {
    rust_draw_f32: f32 = |rng, out| out[0] = rng.normal_f32();
    rust_draw_f64: f64 = |rng, out| out[0] = rng.normal();
    rust_draw_gamma: f64 = |rng, out| out[0] = rng.draw(&gamma());
    rust_fill_f32: f32 = |rng, out| rng.fill_normal(out);
    rust_fill_f64: f64 = |rng, out| rng.fill_normal(out);
    rust_fill_gamma: f64 = |rng, out| rng.fill_from(&gamma(), out);
}

/// As in C, the parameters are known only at run time, and are checked at each call.
#[inline(always)]
fn gamma() -> Gamma<f64> {
    Gamma::new(black_box(2.5), black_box(1.0)).expect("the parameters are valid")
}

/// A generator that lasts as long as the program.
#[unsafe(no_mangle)]
pub extern "C" fn rust_generator() -> Box<Generator> {
    Box::new(Generator::new(1))
}
