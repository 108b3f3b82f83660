//! The benchmark's jobs as a Rust program would do them. The loop is here, so that the calls are inlined.

use std::hint::black_box;
use std::slice;
use std::sync::LazyLock;

use gaussfill::*;

/// Exports a function that does a job `times` times on the `n` elements at `out`. A job's expression is
/// evaluated before the loop, so a distribution that is made there is set up once.
macro_rules! jobs {
    ($($name:ident: $type:ty = $job:expr;)*) => {$(
        /// # Safety
        ///
        /// `out` has `n` elements, and `rng` is from [`rust_generator`].
        #[unsafe(no_mangle)]
        pub unsafe extern "C" fn $name(rng: &mut Generator, out: *mut $type, n: usize, times: usize) {
            repeat(rng, unsafe { slice::from_raw_parts_mut(out, n) }, times, $job);
        }
    )*};
}

#[inline(always)]
fn repeat<T>(
    rng: &mut Generator,
    out: &mut [T],
    times: usize,
    mut job: impl FnMut(&mut Generator, &mut [T]),
) {
    for _ in 0..times {
        job(rng, out);
        black_box(out.as_mut_ptr());
    }
}

/// A job that overwrites each element with the next draw of one of these, which are set up once.
macro_rules! fixed {
    ($($name:ident = $new:expr),*) => {{
        let [$($name),*] = black_box([$(valid($new)),*]);
        move |rng, out| {
            let mut places = out.iter_mut();
            $(*places.next().expect("out has a place for each") = rng.draw(&$name);)*
        }
    }};
}

/// A job that draws once, with a `parameter` that is another in each of 1,024 draws.
macro_rules! changing {
    (|$parameter:ident| $new:expr) => {{
        let mut step = 0_u32;
        move |rng, out| {
            step = (step + 1) % 1024;
            let $parameter = 1.0 + f64::from(step) / 1024.0;
            out[0] = rng.draw(&valid($new));
        }
    }};
}

/// A job that fills its output by this verb, from a distribution that is set up once.
macro_rules! filling {
    ($verb:ident, $new:expr) => {{
        let distribution = black_box(valid($new));
        move |rng, out| rng.$verb(&distribution, out)
    }};
}

const WEIGHTS: [f64; 4] = [1.0, 2.0, 3.0, 4.0];

/// A parameter for each element of the longest fill.
static VARYING: LazyLock<Vec<f64>> =
    LazyLock::new(|| Vec::from_iter((0..10_000_000).map(|i| 1.0 + f64::from(i % 1024) / 256.0)));

jobs! {
    rust_draw_f32: f32 = |rng, out| out[0] = rng.normal_f32();
    rust_draw_f64: f64 = |rng, out| out[0] = rng.normal();
    rust_fill_f32: f32 = |rng, out| rng.fill_normal(out);
    rust_fill_f64: f64 = |rng, out| rng.fill_normal(out);
    rust_fill_gamma: f64 = filling!(fill_from, Gamma::new(2.5, 1.0));

    rust_draw_gamma: f64 = fixed!(gamma = Gamma::new(2.5, 1.0));
    rust_draw_normal: f64 = fixed!(normal = Normal::new(1.0, 2.0));
    rust_draw_truncated: f64 = fixed!(truncated = TruncatedNormal::new(0.0, 1.0, -1.0, 2.0));
    rust_draw_poisson: u64 = fixed!(poisson = Poisson::new(4.0));
    rust_draw_binomial: u64 = fixed!(binomial = Binomial::new(1000, 0.3));
    rust_draw_two_binomials: u64 = fixed!(large = Binomial::new(1000, 0.3), small = Binomial::new(20, 0.1));
    rust_draw_integers: i32 = fixed!(die = Integers::new(1..=6));
    rust_draw_bernoulli: bool = fixed!(coin = Bernoulli::new(0.3));
    rust_draw_categorical: usize = fixed!(table = Categorical::new(&WEIGHTS));

    rust_fill_normal: f64 = filling!(fill_from, Normal::new(1.0, 2.0));
    rust_fill_log_normal: f64 = filling!(fill_from, LogNormal::new(1.0, 2.0));
    rust_fill_truncated_normal: f64 = filling!(fill_from, TruncatedNormal::new(0.0, 1.0, -1.0, 2.0));
    rust_fill_uniform: f64 = filling!(fill_from, Uniform::new(1.0, 2.0));
    rust_fill_exponential: f64 = filling!(fill_from, Exponential::from_mean(2.0));
    rust_fill_rayleigh: f64 = filling!(fill_from, Rayleigh::new(2.0));
    rust_fill_weibull: f64 = filling!(fill_from, Weibull::new(2.0, 1.5));
    rust_fill_cauchy: f64 = filling!(fill_from, Cauchy::new(1.0, 2.0));
    rust_fill_chi_squared: f64 = filling!(fill_from, ChiSquared::new(5.0));
    rust_fill_noncentral_chi_squared: f64 = filling!(fill_from, NoncentralChiSquared::new(5.0, 2.0));
    rust_fill_student_t: f64 = filling!(fill_from, StudentT::new(5.0));
    rust_fill_beta: f64 = filling!(fill_from, Beta::new(2.0, 5.0));
    rust_fill_laplace: f64 = filling!(fill_from, Laplace::new(1.0, 2.0));
    rust_fill_gumbel: f64 = filling!(fill_from, Gumbel::new(1.0, 2.0));
    rust_fill_binomial: u64 = filling!(fill_from, Binomial::new(1000, 0.3));
    rust_fill_geometric: u64 = filling!(fill_from, Geometric::new(0.1));
    rust_fill_negative_binomial: u64 = filling!(fill_from, NegativeBinomial::new(5.0, 0.3));
    rust_each_normal: f64 = |rng, out| rng.fill_from(&valid(Normal::each(1.0, &VARYING[..out.len()])), out);
    rust_each_gamma: f64 = |rng, out| rng.fill_from(&valid(Gamma::each(&VARYING[..out.len()], 1.0)), out);
    rust_each_poisson: u64 = |rng, out| rng.fill_from(&valid(Poisson::each(&VARYING[..out.len()])), out);
    rust_fill_integers: i32 = filling!(fill_from, Integers::new(1..=6));
    rust_fill_bernoulli: bool = filling!(fill_from, Bernoulli::new(0.3));
    rust_fill_poisson: i32 = filling!(fill_from, valid(Poisson::new(4.0)).cast());
    rust_fill_categorical: usize = filling!(fill_from, Categorical::new(&WEIGHTS));
    rust_fill_multinomial: i32 = filling!(fill_rows, valid(Multinomial::new(100, &WEIGHTS)).cast());
    rust_fill_dirichlet: f64 = filling!(fill_rows, Dirichlet::new(&WEIGHTS));
    rust_choose_distinct: i32 = |rng, out| valid(rng.choose_distinct(100 * out.len() as i32, out));
    rust_shuffle: i32 = |rng, out| rng.shuffle(out);
    rust_shuffle_wide: [f64; 9] = |rng, out| rng.shuffle(out);

    rust_draw_changing_normal: f64 = changing!(|std_dev| Normal::new(black_box(1.0), std_dev));
    rust_draw_changing_gamma: f64 = changing!(|shape| Gamma::new(shape, black_box(1.0)));
    rust_draw_changing_poisson: u64 = changing!(|mean| Poisson::new(mean));
}

#[inline(always)]
fn valid<D>(distribution: Result<D, Error>) -> D {
    distribution.expect("the parameters are valid")
}

/// A generator that lasts as long as the program.
#[unsafe(no_mangle)]
pub extern "C" fn rust_generator() -> Box<Generator> {
    Box::new(Generator::new(1))
}
