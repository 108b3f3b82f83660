//! Which instruction sets this machine has, and how a kernel is run on one.

use core::fmt;
use core::str::FromStr;

#[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
use fearless_simd::x86::{Avx2, Avx512, Sse2};
use fearless_simd::{Level, Simd};

use crate::error::Error;

/// An instruction set that this machine can run. It decides the speed, never the values.
///
/// It prints as, and parses from, one of `avx512`, `avx2`, `sse2`, `neon`,
/// `relaxed-simd`, `simd128` and `scalar`.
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
pub struct Backend(pub(crate) BackendKind);

/// Each holds the proof that the CPU has its instructions.
#[derive(Clone, Copy)]
#[cfg_attr(not(optimized), allow(dead_code, reason = "only scalar code is compiled"))]
pub(crate) enum BackendKind {
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    Avx512(Avx512, Avx2),
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    Avx2(Avx2),
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    Sse2(Sse2),
    #[cfg(target_arch = "aarch64")]
    Neon(fearless_simd::Neon),
    #[cfg(all(target_arch = "wasm32", target_feature = "relaxed-simd"))]
    RelaxedSimd(fearless_simd::WasmSimd128),
    #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
    Simd128(fearless_simd::WasmSimd128),
    Scalar,
}

/// Every backend's name, fastest first.
const NAMES: [&str; 7] = ["avx512", "avx2", "sse2", "neon", "relaxed-simd", "simd128", "scalar"];

impl Backend {
    /// The fastest backend here. Without the feature `std` the CPU cannot be asked, so this is
    /// the fastest that the compiler's target features guarantee.
    #[inline]
    pub fn detect() -> Self {
        Self::available().next().unwrap_or(Self(BackendKind::Scalar))
    }

    /// Every backend that runs here, fastest first.
    #[inline]
    pub fn available() -> impl Iterator<Item = Self> + Clone {
        // Asking what a level includes, and not which it is, also serves levels that are yet to come.
        #[allow(unused_variables, reason = "some targets have only the scalar backend")]
        let level = Level::try_detect().unwrap_or(Level::baseline());
        let kinds = [
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            level
                .as_avx512()
                .zip(level.as_avx2())
                .map(|(wide, narrow)| BackendKind::Avx512(wide, narrow)),
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            level.as_avx2().map(BackendKind::Avx2),
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            level.as_sse2().map(BackendKind::Sse2),
            #[cfg(target_arch = "aarch64")]
            level.as_neon().map(BackendKind::Neon),
            #[cfg(all(target_arch = "wasm32", target_feature = "relaxed-simd"))]
            level
                .as_wasm_simd128()
                .filter(|_| relaxed_mul_add_fuses())
                .map(BackendKind::RelaxedSimd),
            #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
            level.as_wasm_simd128().map(BackendKind::Simd128),
            Some(BackendKind::Scalar),
        ];
        kinds.into_iter().flatten().map(Self)
    }

    fn name(self) -> &'static str {
        match self.0 {
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            BackendKind::Avx512(..) => "avx512",
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            BackendKind::Avx2(_) => "avx2",
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            BackendKind::Sse2(_) => "sse2",
            #[cfg(target_arch = "aarch64")]
            BackendKind::Neon(_) => "neon",
            #[cfg(all(target_arch = "wasm32", target_feature = "relaxed-simd"))]
            BackendKind::RelaxedSimd(_) => "relaxed-simd",
            #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
            BackendKind::Simd128(_) => "simd128",
            BackendKind::Scalar => "scalar",
        }
    }
}

/// A wasm engine may fuse the relaxed multiply-add or not, and keeps to its choice. The exact result
/// here is -epsilon², of which a rounded product leaves nothing.
#[cfg(all(target_arch = "wasm32", target_feature = "relaxed-simd"))]
fn relaxed_mul_add_fuses() -> bool {
    use core::arch::wasm32::*;
    use core::hint::black_box;

    let [a, b, c] =
        black_box([1.0 + f32::EPSILON, 1.0 - f32::EPSILON, -1.0]).map(|x| f32x4_splat(x));
    let single = f32x4_extract_lane::<0>(f32x4_relaxed_madd(a, b, c));
    let [a, b, c] =
        black_box([1.0 + f64::EPSILON, 1.0 - f64::EPSILON, -1.0]).map(|x| f64x2_splat(x));
    let double = f64x2_extract_lane::<0>(f64x2_relaxed_madd(a, b, c));
    single != 0.0 && double != 0.0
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

/// The vector instructions that the token `S` vouches for, with or without fused multiply-add.
#[derive(Clone, Copy)]
#[allow(dead_code, reason = "some builds have only scalar code")]
pub(crate) struct Vectors<S, const FUSED: bool>(pub S);

/// The instructions that every CPU has.
#[derive(Clone, Copy)]
pub(crate) struct Scalars;

/// How code gets to use a set of instructions.
pub(crate) trait Enable: Copy {
    /// Runs `body` in a function of its own that may use them. All that `body` calls has to be
    /// `#[inline(always)]`, or it is compiled without them.
    fn enable<R>(self, body: impl FnOnce() -> R) -> R;
}

impl<S: Simd, const FUSED: bool> Enable for Vectors<S, FUSED> {
    #[inline(always)]
    fn enable<R>(self, body: impl FnOnce() -> R) -> R {
        // Instructions that the whole build has would be inlined, with the cost that `Scalars` avoids.
        if FUSED { self.0.vectorize(body) } else { Scalars.enable(|| self.0.vectorize(body)) }
    }
}

impl Enable for Scalars {
    /// Inlined into the dispatcher, this would have every backend pay for its stack frame.
    #[inline(never)]
    fn enable<R>(self, body: impl FnOnce() -> R) -> R {
        body()
    }
}

/// Runs `body` out of line. For long code that most inputs skip, that keeps its registers out of the
/// loop around it, and lets all the loops that use it share one copy.
#[inline(never)]
pub(crate) fn out_of_line<R>(isa: impl Enable, body: impl FnOnce() -> R) -> R {
    isa.enable(body)
}

/// Evaluates `body` with `isa` as the backend's instruction set, and those instructions enabled.
///
/// Each arm is a copy of `body` to compile, so SSE2 runs the scalar copy unless `with_sse2` is given: it
/// has to emulate the fused multiply-add, and is then little quicker. An unoptimized build has only the
/// scalar copy, as its vector code would be far slower.
///
/// `for_one` is for a single sample: it gives scalar instructions, with the backend's multiply-add.
macro_rules! dispatch {
    ($backend:expr, |$isa:ident| $body:expr) => {
        match $backend.0 {
            #[cfg(all(optimized, any(target_arch = "x86", target_arch = "x86_64")))]
            $crate::simd::BackendKind::Avx512(simd, _) => dispatch!(@vectors simd, true, $isa, $body),
            #[cfg(all(optimized, target_arch = "wasm32", target_feature = "simd128"))]
            $crate::simd::BackendKind::Simd128(simd) => dispatch!(@vectors simd, false, $isa, $body),
            _ => dispatch!(@fused $backend, $crate::simd::Vectors::<_, true>, $isa, $body),
        }
    };
    ($backend:expr, for_one, |$isa:ident| $body:expr) => {
        dispatch!(@fused $backend, $crate::simd::FusedScalars, $isa, $body)
    };
    (@fused $backend:expr, $instructions:expr, $isa:ident, $body:expr) => {
        match $backend.0 {
            #[cfg(all(optimized, any(target_arch = "x86", target_arch = "x86_64")))]
            $crate::simd::BackendKind::Avx512(_, simd) | $crate::simd::BackendKind::Avx2(simd) => {
                dispatch!(@on $instructions(simd), $isa, $body)
            }
            #[cfg(all(optimized, target_arch = "aarch64"))]
            $crate::simd::BackendKind::Neon(simd) => dispatch!(@on $instructions(simd), $isa, $body),
            #[cfg(all(optimized, target_arch = "wasm32", target_feature = "relaxed-simd"))]
            $crate::simd::BackendKind::RelaxedSimd(simd) => dispatch!(@on $instructions(simd), $isa, $body),
            _ => dispatch!(@on $crate::simd::Scalars, $isa, $body),
        }
    };
    ($backend:expr, with_sse2, |$isa:ident| $body:expr) => {
        match $backend.0 {
            #[cfg(all(optimized, any(target_arch = "x86", target_arch = "x86_64")))]
            $crate::simd::BackendKind::Sse2(simd) => dispatch!(@vectors simd, false, $isa, $body),
            _ => dispatch!($backend, |$isa| $body),
        }
    };
    (@vectors $simd:ident, $fused:literal, $isa:ident, $body:expr) => {
        dispatch!(@on $crate::simd::Vectors::<_, $fused>($simd), $isa, $body)
    };
    (@on $instructions:expr, $isa:ident, $body:expr) => {{
        let $isa = $instructions;
        $crate::simd::Enable::enable($isa, #[inline(always)] move || $body)
    }};
}
pub(crate) use dispatch;
