//! Intel MKL's generators, if the loader finds its library. `benches/against-mkl` sees to that.

use std::ffi::{c_int, c_void};
use std::ptr::null_mut;
use std::sync::LazyLock;

use gaussfill::Float;
use libloading::Library;

use crate::race::Variants;

type Stream = *mut c_void;

/// Every pseudo-random engine, with its number in `mkl_vsl_defines.h` over 2^20.
const ENGINES: [(&str, c_int); 10] = [
    ("MCG31", 1),
    ("R250", 2),
    ("MRG32K3A", 3),
    ("MCG59", 4),
    ("WH", 5),
    ("MT19937", 8),
    ("MT2203", 9),
    ("SFMT19937", 13),
    ("ARS5", 15),
    ("Philox", 16),
];

pub const GAUSSIAN: &[(&str, c_int)] = &[("BoxMuller", 0), ("BoxMuller2", 1), ("ICDF", 2)];
pub const LOG_NORMAL: &[(&str, c_int)] = &[("BoxMuller2", 0), ("ICDF", 1)];
/// Also the exact one of the Poisson's two methods.
pub const ONLY_METHOD: &[(&str, c_int)] = &[("", 0)];

// SAFETY: MKL's initializers ask nothing of the process.
static LIBRARY: LazyLock<Option<Library>> = LazyLock::new(|| {
    ["libmkl_rt.so", "libmkl_rt.so.2", "libmkl_rt.so.3"]
        .into_iter()
        .find_map(|name| unsafe { Library::new(name) }.ok())
});

/// # Safety
///
/// `F` is the type of the function `name`.
unsafe fn function<F: Copy>(name: &str) -> F {
    let library = LIBRARY.as_ref().expect("only called once MKL is loaded");
    *unsafe { library.get(name) }.unwrap_or_else(|error| panic!("{name}: {error}"))
}

fn typed_name<T>(distribution: &str) -> String {
    format!("v{}Rng{distribution}", if size_of::<T>() == 4 { 's' } else { 'd' })
}

/// The job that `job` makes for each method on each engine that this CPU can run.
fn variants<T, J>(
    methods: &[(&str, c_int)],
    job: impl Fn(c_int, Stream) -> J,
) -> Variants<'static, T>
where
    J: Fn(&mut [T]) -> c_int + 'static,
{
    let mut variants = Variants::<T>::new();
    for (engine, number) in ENGINES.into_iter().filter(|_| LIBRARY.is_some()) {
        let mut stream = null_mut();
        // SAFETY: this is the declaration in `mkl_vsl_functions.h`.
        let status = unsafe {
            function::<unsafe extern "C" fn(*mut Stream, c_int, u32) -> c_int>("vslNewStream")(
                &mut stream,
                number << 20,
                1,
            )
        };
        for &(name, method) in methods.iter().filter(|_| status == 0) {
            let job = job(method, stream);
            let name = format!("{name} {engine}").trim().to_owned();
            variants.push((name, Box::new(move |out| assert_eq!(job(out), 0, "MKL's status"))));
        }
    }
    variants
}

/// The variants of the function `name`, whose last arguments are just these.
macro_rules! call {
    ($name:expr, $methods:expr, $output:ty, $($parameter:ident: $type:ty),*) => {
        variants($methods, |method, stream| {
            // SAFETY: all these functions have this form, and write `out.len()` values no wider than `out`'s.
            let fill = unsafe {
                function::<unsafe extern "C" fn(c_int, Stream, c_int, *mut c_void, $($type),*) -> c_int>($name)
            };
            move |out: &mut [$output]| unsafe {
                fill(method, stream, out.len() as c_int, out.as_mut_ptr().cast(), $($parameter),*)
            }
        })
    };
}

/// `v?Rng<distribution>`, which must take just these two to four `parameters`.
pub fn fill<T: Float>(
    distribution: &str,
    methods: &[(&str, c_int)],
    parameters: &[T],
) -> Variants<'static, T> {
    let name = &typed_name::<T>(distribution);
    match *parameters {
        [a, b] => call!(name, methods, T, a: T, b: T),
        [a, b, c] => call!(name, methods, T, a: T, b: T, c: T),
        [a, b, c, d] => call!(name, methods, T, a: T, b: T, c: T, d: T),
        _ => panic!("no MKL distribution takes {} parameters", parameters.len()),
    }
}

/// MKL's counts have 32 bits, so this and the other counts write only half of the buffer.
pub fn poisson(mean: f64) -> Variants<'static, u64> {
    call!("viRngPoisson", ONLY_METHOD, u64, mean: f64)
}

pub fn binomial(trials: u64, p: f64) -> Variants<'static, u64> {
    let trials = c_int::try_from(trials).expect("MKL's trials have 32 bits");
    call!("viRngBinomial", ONLY_METHOD, u64, trials: c_int, p: f64)
}

pub fn geometric(p: f64) -> Variants<'static, u64> {
    call!("viRngGeometric", ONLY_METHOD, u64, p: f64)
}

pub fn negative_binomial(successes: f64, p: f64) -> Variants<'static, u64> {
    call!("viRngNegbinomial", ONLY_METHOD, u64, successes: f64, p: f64)
}

/// The integers below `end`. There are no variants if an `int` cannot hold that, or a `T` an `int`.
pub fn integers<T: 'static>(end: u64) -> Variants<'static, T> {
    let (start, Ok(end)) = (0, c_int::try_from(end)) else { return Vec::new() };
    if size_of::<T>() < size_of::<c_int>() {
        return Vec::new();
    }
    call!("viRngUniform", ONLY_METHOD, T, start: c_int, end: c_int)
}

pub fn coins(p: f64) -> Variants<'static, u32> {
    call!("viRngBernoulli", ONLY_METHOD, u32, p: f64)
}

pub fn multinomial(trials: u64, weights: &[f64]) -> Variants<'static, u64> {
    type Fill =
        unsafe extern "C" fn(c_int, Stream, c_int, *mut c_void, c_int, c_int, *const f64) -> c_int;
    let trials = c_int::try_from(trials).expect("MKL's trials have 32 bits");
    let (row_len, total) = (weights.len(), weights.iter().sum::<f64>());
    variants(ONLY_METHOD, |method, stream| {
        let p = Vec::from_iter(weights.iter().map(|weight| weight / total));
        // SAFETY: it has this form, reads `row_len` probabilities, and writes whole rows of `int`.
        let fill = unsafe { function::<Fill>("viRngMultinomial") };
        move |out: &mut [u64]| unsafe {
            let rows = (out.len() / row_len) as c_int;
            fill(
                method,
                stream,
                rows,
                out.as_mut_ptr().cast(),
                trials,
                row_len as c_int,
                p.as_ptr(),
            )
        }
    })
}

/// Rows of a multivariate normal with this mean and this full, row-major factor.
pub fn rows<T: Float>(mean: &[T], factor: &[T]) -> Variants<'static, T> {
    type Fill<T> = unsafe extern "C" fn(
        c_int,
        Stream,
        c_int,
        *mut T,
        c_int,
        c_int,
        *const T,
        *const T,
    ) -> c_int;
    let d = mean.len();
    assert_eq!(factor.len(), d * d);
    variants(&GAUSSIAN[1..], |method, stream| {
        let (mean, factor) = (mean.to_vec(), factor.to_vec());
        // SAFETY: it has this form, reads `d` and `d * d` values, and writes whole rows.
        let fill = unsafe { function::<Fill<T>>(&typed_name::<T>("GaussianMV")) };
        move |out: &mut [T]| unsafe {
            let count = (out.len() / d) as c_int;
            fill(
                method,
                stream,
                count,
                out.as_mut_ptr(),
                d as c_int,
                0,
                mean.as_ptr(),
                factor.as_ptr(),
            )
        }
    })
}
