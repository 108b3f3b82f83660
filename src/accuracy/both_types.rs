//! Serves the test programs in `tests/` too.

/// Makes each generic function a test for `f32` and a test for `f64`.
macro_rules! in_both_types {
    ($($test:ident),* $(,)?) => {$(
        mod $test {
            #[test]
            fn f32() {
                super::$test::<f32>();
            }

            #[test]
            fn f64() {
                super::$test::<f64>();
            }
        }
    )*};
}
pub(crate) use in_both_types;
