//! A generator serializes as the bytes of its checkpoint.

use core::fmt;

use serde::de::{self, Deserialize, Deserializer, SeqAccess, Visitor};
use serde::{Serialize, Serializer};

use super::{Checkpoint, Generator};

impl Serialize for Checkpoint {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_bytes(self)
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
        deserializer.deserialize_bytes(Restore)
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

    /// JSON and its like write bytes as a list. No version's checkpoint passes 128 of them.
    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Generator, A::Error> {
        let (mut bytes, mut len) = ([0; 128], 0);
        while let Some(byte) = list.next_element()? {
            let too_long = || de::Error::custom("checkpoint is too long: it has over 128 bytes");
            *bytes.get_mut(len).ok_or_else(too_long)? = byte;
            len += 1;
        }
        self.visit_bytes(&bytes[..len])
    }
}
