//! A generator's whole state as bytes. `docs/sequences.md` gives the layout.

use core::ops::Deref;

use crc::{CRC_32_ISO_HDLC, Crc};

use super::Generator;
use crate::error::Error;
use crate::method::Method;
use crate::sequence::{Key, Positions, Recipe};
use crate::simd::Backend;

const MAGIC: [u8; 9] = *b"gaussfill";
const VERSION: u8 = 2;
/// The CRC-32 of zlib and PNG.
static CRC: Crc<u32> = Crc::<u32>::new(&CRC_32_ISO_HDLC);

// Where each field starts. Later versions must keep the magic and the version where they are.
const VERSION_AT: usize = MAGIC.len();
const METHOD_AT: usize = VERSION_AT + 1;
const KEY_AT: usize = METHOD_AT + 1;
const POSITIONS_AT: usize = KEY_AT + 32;
/// Version 1 ends here.
const CHECKSUM_AT: usize = POSITIONS_AT + 3 * 8;
const LEN: usize = CHECKSUM_AT + 4;

/// A saved [`Generator`]: a few dozen bytes, the same on every machine. It derefs to `[u8]`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Checkpoint([u8; LEN]);

impl Deref for Checkpoint {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        &self.0
    }
}

impl AsRef<[u8]> for Checkpoint {
    fn as_ref(&self) -> &[u8] {
        &self.0
    }
}

impl Generator {
    /// Saves the key, the method and the positions, which are all that the values depend on.
    ///
    /// ```
    /// use gaussfill::Generator;
    ///
    /// let mut rng = Generator::new(42);
    /// rng.normal();
    /// let saved = rng.checkpoint();
    /// assert_eq!(Generator::restore(&saved)?.normal(), rng.normal());
    /// # Ok::<(), gaussfill::Error>(())
    /// ```
    pub fn checkpoint(&self) -> Checkpoint {
        let mut bytes = [0; LEN];
        bytes[..VERSION_AT].copy_from_slice(&MAGIC);
        bytes[VERSION_AT] = VERSION;
        bytes[METHOD_AT] = self.sequences.recipe.method.code();
        bytes[KEY_AT..POSITIONS_AT].copy_from_slice(&self.sequences.recipe.key.0);
        let Positions { normals_f32, normals_f64, words } = self.positions();
        bytes[POSITIONS_AT..CHECKSUM_AT].copy_from_slice(
            [normals_f32, normals_f64, words].map(u64::to_le_bytes).as_flattened(),
        );
        let checksum = checksum(&bytes);
        bytes[CHECKSUM_AT..].copy_from_slice(&checksum);
        Checkpoint(bytes)
    }

    /// The generator that made a [`checkpoint`](Self::checkpoint), on this machine's best backend.
    ///
    /// # Errors
    ///
    /// If the bytes are cut short, too long, damaged, not a checkpoint, or of a later version.
    pub fn restore(bytes: &[u8]) -> Result<Self, Error> {
        let len = bytes.len();
        if !MAGIC.starts_with(&bytes[..len.min(MAGIC.len())]) {
            return Err(Error::ForeignCheckpoint);
        }
        let expected = match bytes.get(VERSION_AT) {
            Some(0) => return Err(Error::ForeignCheckpoint),
            Some(1) => CHECKSUM_AT,
            Some(&VERSION) | None => LEN,
            Some(&version) => return Err(Error::CheckpointVersion { version, latest: VERSION }),
        };
        if len < expected {
            return Err(Error::CheckpointTooShort { len, expected });
        }
        if len > expected {
            return Err(Error::CheckpointTooLong { len, expected });
        }
        if len == LEN && bytes[CHECKSUM_AT..] != checksum(bytes) {
            return Err(Error::CheckpointDamaged);
        }

        let method = Method::from_code(bytes[METHOD_AT]).ok_or(Error::ForeignCheckpoint)?;
        let key = Key(core::array::from_fn(|i| bytes[KEY_AT + i]));
        let (positions, _) = bytes[POSITIONS_AT..].as_chunks();
        let [normals_f32, normals_f64, words] =
            core::array::from_fn(|i| u64::from_le_bytes(positions[i]));
        let positions = Positions { normals_f32, normals_f64, words };
        Ok(Self::at(Recipe { key, method, backend: Backend::detect() }, positions))
    }
}

fn checksum(checkpoint: &[u8]) -> [u8; 4] {
    CRC.checksum(&checkpoint[..CHECKSUM_AT]).to_le_bytes()
}
