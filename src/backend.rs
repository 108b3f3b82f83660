//! Which instruction sets this machine has, and how a kernel is run on one.

use core::fmt;
use core::str::FromStr;

use fearless_simd::Level;
use fearless_simd::prelude::*;

use crate::error::Error;

/// An instruction set that this machine can run. It decides the speed, never the values.
///
/// It prints as, and parses from, one of `avx512`, `avx2`, `sse4.2`, `sse2`, `neon`, `simd128`
/// and `scalar`.
///
/// ```
/// use gaussfill::{Backend, Generator};
///
/// let mut scalar = Generator::new(1).with_backend("scalar".parse()?);
/// let mut fastest = Generator::new(1).with_backend(Backend::detect());
/// assert_eq!(scalar.normal(), fastest.normal());
/// # Ok::<(), gaussfill::Error>(())
/// ```
#[derive(Clone, Copy)]
pub struct Backend(pub(crate) Level);

/// Every backend's name, fastest first.
const NAMES: [&str; 7] = ["avx512", "avx2", "sse4.2", "sse2", "neon", "simd128", "scalar"];

impl Backend {
    /// The fastest backend here. Without the feature `std` the CPU cannot be asked, so this is
    /// the fastest that the compiler's target features guarantee.
    #[inline]
    pub fn detect() -> Self {
        Self(Level::try_detect().unwrap_or(Level::baseline()))
    }

    /// Every backend that runs here, fastest first.
    pub fn available() -> impl Iterator<Item = Self> + Clone {
        #[allow(unused_variables, reason = "some targets have only the scalar backend")]
        let best = Self::detect().0;
        let levels = [
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            best.as_avx512().map(Level::Avx512),
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            best.as_avx2().map(Level::Avx2),
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            best.as_sse4_2().map(Level::Sse4_2),
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            best.as_sse2().map(Level::Sse2),
            #[cfg(target_arch = "aarch64")]
            best.as_neon().map(Level::Neon),
            #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
            best.as_wasm_simd128().map(Level::WasmSimd128),
            Some(Level::fallback()),
        ];
        levels.into_iter().flatten().map(Self)
    }

    fn name(self) -> &'static str {
        match self.0 {
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Level::Avx512(_) => "avx512",
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Level::Avx2(_) => "avx2",
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Level::Sse4_2(_) => "sse4.2",
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Level::Sse2(_) => "sse2",
            #[cfg(target_arch = "aarch64")]
            Level::Neon(_) => "neon",
            #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
            Level::WasmSimd128(_) => "simd128",
            _ => "scalar",
        }
    }
}

impl PartialEq for Backend {
    fn eq(&self, other: &Self) -> bool {
        self.name() == other.name()
    }
}

impl Eq for Backend {}

impl fmt::Display for Backend {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl fmt::Debug for Backend {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl FromStr for Backend {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let known = NAMES.into_iter().find(|name| name.eq_ignore_ascii_case(text));
        let name = known.ok_or(Error::UnknownBackend { known: &NAMES })?;
        Self::available()
            .find(|backend| backend.name() == name)
            .ok_or(Error::UnavailableBackend { name })
    }
}

/// How many registers a calculation works on side by side, to give the CPU enough to do while it
/// waits for results.
#[derive(Clone, Copy)]
pub(crate) struct Widths {
    /// For a formula that is one long chain of steps.
    pub chained: usize,
    /// For each stage of Box-Muller's pipeline, which has six stages to overlap as well.
    pub tiles: usize,
}

#[allow(dead_code, reason = "each target has only some of the backends")]
impl Widths {
    pub const AVX512: Self = Self { chained: 8, tiles: 1 };
    pub const FUSED: Self = Self { chained: 4, tiles: 1 };
    /// An emulated fused multiply-add is itself a long chain.
    pub const EMULATED: Self = Self { chained: 4, tiles: 4 };
    pub const SCALAR: Self = Self { chained: 1, tiles: 4 };
}

/// Evaluates `body` with the backend's instructions enabled, given its token and its [`Widths`].
/// All that `body` calls has to be `#[inline(always)]`, or it is compiled for the baseline.
///
/// `fearless_simd::dispatch!` would not do: it raises a level to the compile-time baseline, so
/// under `-C target-cpu=native` a test of SSE2 would run AVX-512.
macro_rules! dispatch {
    ($backend:expr, |$simd:ident $(, $n:ident)?| $body:expr) => {{
        match $backend.0 {
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            fearless_simd::Level::Avx512($simd) => dispatch!(@ $simd, [$($n)?] = AVX512, $body),
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            fearless_simd::Level::Avx2($simd) => dispatch!(@ $simd, [$($n)?] = FUSED, $body),
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            fearless_simd::Level::Sse4_2($simd) => dispatch!(@ $simd, [$($n)?] = EMULATED, $body),
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            fearless_simd::Level::Sse2($simd) => dispatch!(@ $simd, [$($n)?] = EMULATED, $body),
            #[cfg(target_arch = "aarch64")]
            fearless_simd::Level::Neon($simd) => dispatch!(@ $simd, [$($n)?] = FUSED, $body),
            #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
            fearless_simd::Level::WasmSimd128($simd) => dispatch!(@ $simd, [$($n)?] = EMULATED, $body),
            _ => {
                let $simd = fearless_simd::Fallback::new();
                dispatch!(@ $simd, [$($n)?] = SCALAR, $body)
            }
        }
    }};
    (@ $simd:ident, [$($n:ident)?] = $widths:ident, $body:expr) => {{
        $(const $n: $crate::backend::Widths = $crate::backend::Widths::$widths;)?
        $crate::backend::run($simd, #[inline(always)] move || $body)
    }};
}
pub(crate) use dispatch;

/// Gives each backend's code a function of its own. The baseline's would otherwise be inlined into
/// the dispatcher, and every backend would pay for its stack frame.
#[inline(always)]
pub(crate) fn run<S: Simd, R>(simd: S, body: impl FnOnce() -> R) -> R {
    #[inline(never)]
    fn apart<S: Simd, R>(simd: S, body: impl FnOnce() -> R) -> R {
        simd.vectorize(body)
    }
    if has_fma(simd) { simd.vectorize(body) } else { apart(simd, body) }
}

/// Whether the backend has fused multiply-add, which is known when compiling.
#[inline(always)]
pub(crate) fn has_fma<S: Simd>(simd: S) -> bool {
    let neon = cfg!(target_arch = "aarch64") && !matches!(simd.level(), Level::Fallback(_));
    neon || size_of::<S::u8s>() > 16
}

/// Whether `simd` is the AVX-512 token, which is known when compiling.
#[inline(always)]
pub(crate) fn is_avx512<S: Simd>(_simd: S) -> bool {
    size_of::<S::u8s>() == 64
}
