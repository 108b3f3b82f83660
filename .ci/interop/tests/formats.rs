//! A generator inside a user's types, in each common serde format.

use std::error::Error;
use std::fmt::Debug;

use gaussfill::{Checkpoint, Generator, Method};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

/// Each line has a format, a shape, and in hex what release 0.1.0 wrote for it.
const RELEASED: &str = include_str!("written-by-0.1.0.txt");

#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct Plain {
    rng: Generator,
    saved: Checkpoint,
    step: u32,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct Flattened {
    #[serde(flatten)]
    run: Plain,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
enum Untagged {
    Run(Plain),
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind")]
enum Tagged {
    Run(Plain),
}

fn plain() -> Plain {
    let mut rng = Generator::new(42).substream(7).with_method(Method::Polar);
    let saved = rng.checkpoint();
    rng.skip(1 << 40);
    rng.normal();
    Plain { rng, saved, step: 3 }
}

/// These do not describe themselves, so serde offers only plain shapes in them.
const BARE: [&str; 2] = ["bincode", "postcard"];
const DESCRIBED: [&str; 8] =
    ["json", "yaml", "toml", "ron", "ron-0.8", "messagepack", "messagepack-named", "cbor"];

fn write(format: &str, value: &impl Serialize) -> Result<Vec<u8>, Box<dyn Error>> {
    Ok(match format {
        "bincode" => bincode::serialize(value)?,
        "postcard" => postcard::to_allocvec(value)?,
        "json" => serde_json::to_vec(value)?,
        "yaml" => serde_yaml::to_string(value)?.into(),
        "toml" => toml::to_string(value)?.into(),
        "ron" => ron::to_string(value)?.into(),
        "ron-0.8" => ron_08::to_string(value)?.into(),
        "messagepack" => rmp_serde::to_vec(value)?,
        "messagepack-named" => rmp_serde::to_vec_named(value)?,
        "cbor" => {
            let mut bytes = Vec::new();
            ciborium::into_writer(value, &mut bytes)?;
            bytes
        }
        _ => panic!("{format} is no format"),
    })
}

fn read<T: DeserializeOwned>(format: &str, bytes: &[u8]) -> Result<T, Box<dyn Error>> {
    Ok(match format {
        "bincode" => bincode::deserialize(bytes)?,
        "postcard" => postcard::from_bytes(bytes)?,
        "json" => serde_json::from_slice(bytes)?,
        "yaml" => serde_yaml::from_slice(bytes)?,
        "toml" => toml::from_slice(bytes)?,
        "ron" => ron::de::from_bytes(bytes)?,
        "ron-0.8" => ron_08::de::from_bytes(bytes)?,
        "messagepack" | "messagepack-named" => rmp_serde::from_slice(bytes)?,
        "cbor" => ciborium::from_reader(bytes)?,
        _ => panic!("{format} is no format"),
    })
}

fn assert_reads<T: DeserializeOwned + PartialEq + Debug>(format: &str, bytes: &[u8], value: T) {
    let found: T =
        read(format, bytes).unwrap_or_else(|error| panic!("{format}, {value:?}: {error}"));
    assert_eq!(found, value, "{format}");
}

fn assert_round_trip<T: Serialize + DeserializeOwned + PartialEq + Debug>(format: &str, value: T) {
    let bytes = write(format, &value).unwrap_or_else(|error| panic!("{format}: {error}"));
    assert_reads(format, &bytes, value);
}

#[test]
fn a_struct_goes_through_every_format() {
    for format in BARE.into_iter().chain(DESCRIBED) {
        assert_round_trip(format, plain());
    }
}

#[test]
fn so_do_the_shapes_that_serde_buffers() {
    for format in DESCRIBED {
        // That version of RON reads no flattened struct of any kind.
        if format != "ron-0.8" {
            assert_round_trip(format, Flattened { run: plain() });
        }
        assert_round_trip(format, Untagged::Run(plain()));
        assert_round_trip(format, Tagged::Run(plain()));
    }
}

#[test]
fn what_the_first_release_wrote_still_loads() {
    for line in RELEASED.lines() {
        let [format, shape, hex] = line.split(' ').collect::<Vec<_>>()[..] else {
            panic!("{line}")
        };
        let bytes = hex::decode(hex).unwrap();
        match shape {
            "plain" => assert_reads(format, &bytes, plain()),
            "flattened" => assert_reads(format, &bytes, Flattened { run: plain() }),
            "untagged" => assert_reads(format, &bytes, Untagged::Run(plain())),
            "tagged" => assert_reads(format, &bytes, Tagged::Run(plain())),
            _ => panic!("{shape} is no shape"),
        }
    }
    // All but YAML, which it could not write, and the flattened struct in RON 0.8.
    assert_eq!(RELEASED.lines().count(), BARE.len() + 4 * (DESCRIBED.len() - 1) - 1);
}
