//! Passes `cargo bench` and its arguments on to the package in `benches/criterion`. If `criterion` were a
//! dependency of this one, every test and example would wait for it to build.

use std::io;
use std::process::{Command, ExitCode};

fn main() -> io::Result<ExitCode> {
    // `cargo bench` would add a second `--bench` to the arguments, which `criterion` refuses.
    let status = Command::new(env!("CARGO"))
        .args(["test", "--profile=bench", "--package=criterion-race", "--bench=normals", "--"])
        .args(std::env::args_os().skip(1))
        .status()?;
    Ok(if status.success() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
