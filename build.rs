//! Turns the hex floats in `coefficients/*.txt` into constants, and sets the `cfg` flags.

use std::collections::BTreeMap;
use std::error::Error;
use std::fmt::Write;
use std::path::Path;
use std::{env, fs};

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=coefficients");
    let out = Path::new(&env::var("OUT_DIR")?).join("coefficients.rs");
    fs::write(out, coefficients()?)?;

    println!("cargo::rustc-check-cfg=cfg(optimized, precompiled, scalar_fma, has_os)");
    if env::var("OPT_LEVEL")? != "0" {
        println!("cargo::rustc-cfg=optimized");
        // The crate that uses this one may then be unoptimized.
        if env::var("PROFILE")? == "debug" {
            println!("cargo::rustc-cfg=precompiled");
        }
    }
    // On these `mul_add` is one instruction, and never a call to the platform's maths library.
    let always_fuses = ["aarch64", "loongarch64", "powerpc64", "riscv64", "s390x"];
    if env::var_os("CARGO_FEATURE_STD").is_some()
        && always_fuses.contains(&env::var("CARGO_CFG_TARGET_ARCH")?.as_str())
    {
        println!("cargo::rustc-cfg=scalar_fma");
    }
    let bare_wasm = env::var("CARGO_CFG_TARGET_ARCH")?.starts_with("wasm")
        && env::var("CARGO_CFG_TARGET_OS")? == "unknown";
    if !bare_wasm {
        println!("cargo::rustc-cfg=has_os");
    }
    Ok(())
}

/// Each line of the tables is a comment, or a name, a type, and that type's coefficients.
fn coefficients() -> Result<String, Box<dyn Error>> {
    let mut constants = BTreeMap::<String, [Vec<f64>; 2]>::new();
    for entry in fs::read_dir("coefficients")? {
        let path = entry?.path();
        if path.extension().is_none_or(|extension| extension != "txt") {
            continue;
        }
        for line in fs::read_to_string(&path)?.lines() {
            let (name, index, numbers) = match &line.split(' ').collect::<Vec<_>>()[..] {
                ["#", ..] => continue,
                [name, "f32", numbers @ ..] => (*name, 0, numbers.to_vec()),
                [name, "f64", numbers @ ..] => (*name, 1, numbers.to_vec()),
                _ => return Err(format!("{}: cannot read {line:?}", path.display()).into()),
            };
            constants.entry(name.to_owned()).or_default()[index] = numbers
                .iter()
                .map(|number| hexf_parse::parse_hexf64(number, false))
                .collect::<Result<_, _>>()?;
        }
    }

    let mut code = String::new();
    for (name, [single, double]) in constants {
        writeln!(
            code,
            "pub const {name}: &Coefficients = &Coefficients::new(&{single:?}, &{double:?});"
        )?;
    }
    Ok(code)
}
