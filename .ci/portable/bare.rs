//! Compiles only if nothing links `std`, which has a panic handler of its own.

#![no_std]

pub use gaussfill::Generator;

#[panic_handler]
fn halt(_: &core::panic::PanicInfo) -> ! {
    loop {}
}
