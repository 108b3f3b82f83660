//! Takes the place of the platform's maths library, and gives NaN for everything. If the known answers
//! still hold, none of them came from there.

use std::hint::black_box;

macro_rules! faulty {
    ($float:ty: $($name:ident)*) => {$(
        // SAFETY: the caller clears its arguments away, so a function may ignore them.
        #[unsafe(no_mangle)]
        extern "C" fn $name() -> $float {
            <$float>::NAN
        }
    )*};
}

faulty!(f64: fma exp exp2 expm1 log log2 log1p pow sin cos tan atanh erf erfc lgamma);
faulty!(f32: fmaf expf exp2f expm1f logf log2f log1pf powf sinf cosf tanf atanhf erff erfcf lgammaf);

/// Panics unless the standard library does call these.
pub fn assert_linked() {
    assert!(black_box(1.0_f64).mul_add(black_box(2.0), 3.0).is_nan());
    assert!(black_box(1.0_f32).mul_add(black_box(2.0), 3.0).is_nan());
    assert!(black_box(1.0_f64).exp().is_nan());
}
