//! Another library in Rust, with a copy of the standard library of its own, for `linking.c`.

#[unsafe(no_mangle)]
extern "C" fn neighbour_catches_a_panic() -> std::ffi::c_int {
    std::panic::catch_unwind(|| std::panic::resume_unwind(Box::new(()))).is_err().into()
}
