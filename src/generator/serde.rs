//! A generator serializes as the bytes of its checkpoint.

use core::fmt;

use base64::prelude::{BASE64_STANDARD, Engine};
use serde::de::{self, Deserialize, Deserializer, SeqAccess, Visitor};
use serde::{Serialize, Serializer};

use super::{Checkpoint, Generator};

/// No version's checkpoint has more bytes.
const LONGEST: usize = 128;

impl Serialize for Checkpoint {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        // Some text formats, such as YAML, have no bytes.
        if serializer.is_human_readable() {
            serializer.collect_seq(self.iter())
        } else {
            serializer.serialize_bytes(self)
        }
    }
}

impl Serialize for Generator {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.checkpoint().serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Checkpoint {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Ok(Generator::deserialize(deserializer)?.checkpoint())
    }
}

impl<'de> Deserialize<'de> for Generator {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        // Inside a flattened or untagged value, serde calls binary formats human-readable too.
        if deserializer.is_human_readable() {
            deserializer.deserialize_any(Restore)
        } else {
            deserializer.deserialize_bytes(Restore)
        }
    }
}

struct Restore;

impl<'de> Visitor<'de> for Restore {
    type Value = Generator;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the bytes of a gaussfill checkpoint")
    }

    fn visit_bytes<E: de::Error>(self, bytes: &[u8]) -> Result<Generator, E> {
        Generator::restore(bytes).map_err(E::custom)
    }

    /// Release 0.1.0 gave bytes to text formats too, and RON up to 0.8 wrote those in Base64.
    fn visit_str<E: de::Error>(self, text: &str) -> Result<Generator, E> {
        let mut bytes = [0; LONGEST];
        match BASE64_STANDARD.decode_slice(text, &mut bytes) {
            Ok(len) => self.visit_bytes(&bytes[..len]),
            Err(_) => self.visit_bytes(text.as_bytes()),
        }
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Generator, A::Error> {
        let (mut bytes, mut len) = ([0; LONGEST], 0);
        while let Some(byte) = list.next_element()? {
            let too_long = || de::Error::custom("checkpoint is too long: it has over 128 bytes");
            *bytes.get_mut(len).ok_or_else(too_long)? = byte;
            len += 1;
        }
        self.visit_bytes(&bytes[..len])
    }
}
