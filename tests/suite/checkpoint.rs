use gaussfill::{Checkpoint, Error, Generator, Method};
use rand::Rng;

const VERSION_1: &[u8] = include_bytes!("checkpoint-1.bin");

/// In the middle of a buffer of each sequence.
fn used() -> Generator {
    let mut rng = Generator::new(42).substream(7).with_method(Method::Polar);
    rng.skip(1 << 40);
    rng.fill_normal(&mut [0.0_f32; 5]);
    rng.fill_normal(&mut [0.0_f64; 131]);
    rng.next_u64();
    rng
}

fn next_values(mut rng: Generator) -> (f32, f64, u64) {
    (rng.normal_f32(), rng.normal(), rng.next_u64())
}

#[test]
fn a_stored_checkpoint_of_version_1_opens() {
    assert_eq!(next_values(Generator::restore(VERSION_1).unwrap()), next_values(used()));
}

#[test]
fn the_layout_is_the_documented_one() {
    let mut rng = Generator::new(0x0102).with_method(Method::InverseCdf);
    rng.skip(0x0300);
    rng.normal();
    rng.fill_bytes(&mut [0; 9]);
    let mut key = [0; 32];
    key[..2].copy_from_slice(&[2, 1]);
    let positions = [0x0300_u64, 0x0301, 0x0302].map(u64::to_le_bytes);
    // By zlib.
    let checksum = 0xb39c_a0e1_u32.to_le_bytes();
    assert_eq!(
        *rng.checkpoint(),
        [b"gaussfill\x02\x02", &key[..], positions.as_flattened(), &checksum].concat()
    );
}

#[test]
fn bad_bytes_are_refused_with_the_cause() {
    let good = used().checkpoint().to_vec();
    let refusal = |bytes: &[u8]| Generator::restore(bytes).unwrap_err();
    let altered = |index: usize, byte: u8| [&good[..index], &[byte], &good[index + 1..]].concat();

    for len in 0..good.len() {
        assert_eq!(refusal(&good[..len]), Error::CheckpointTooShort { len, expected: 71 });
    }
    assert_eq!(
        refusal(&[&good[..], b"\n"].concat()),
        Error::CheckpointTooLong { len: 72, expected: 71 }
    );
    let mut unknown_method = VERSION_1.to_vec();
    unknown_method[10] = 3;
    for foreign in [altered(0, b'G'), altered(9, 0), unknown_method, b"{}".to_vec(), vec![0; 67]] {
        assert_eq!(refusal(&foreign), Error::ForeignCheckpoint);
    }
    // A later version may have any length.
    for later in [altered(9, 3), altered(9, 3)[..20].to_vec(), altered(9, 3).repeat(2)] {
        assert_eq!(refusal(&later), Error::CheckpointVersion { version: 3, latest: 2 });
    }
    assert_eq!(refusal(&good[..20]).to_string(), "checkpoint is cut short: it has 20 of 71 bytes");
}

#[test]
fn no_flipped_bit_or_zeroed_tail_restores_anything() {
    for rng in (0..50).map(Generator::new).chain([used()]) {
        let good = rng.checkpoint().to_vec();
        for bit in 0..8 * good.len() {
            let mut flipped = good.clone();
            flipped[bit / 8] ^= 1 << (bit % 8);
            let refusal = Generator::restore(&flipped).unwrap_err();
            assert!(bit / 8 < 10 || refusal == Error::CheckpointDamaged, "bit {bit}: {refusal}");
        }
        for kept in 0..good.len() {
            let mut zeroed = good.clone();
            zeroed[kept..].fill(0);
            assert!(zeroed == good || Generator::restore(&zeroed).is_err(), "{kept} bytes kept");
        }
        // Damage cannot pass a checkpoint off as one of the version that has no checksum.
        assert!(Generator::restore(&[&good[..9], &[1], &good[10..]].concat()).is_err());
    }
}

#[test]
fn generators_are_equal_if_their_keys_methods_and_positions_are() {
    assert_eq!(used(), used().with_backend("scalar".parse().unwrap()));
    let mut moved = used();
    moved.next_u64();
    assert_ne!(used(), moved);
    assert_ne!(used(), used().with_method(Method::BoxMuller));
    assert_ne!(Generator::new(1), Generator::new(2));
}

#[test]
fn serde_uses_the_same_bytes() {
    let json = serde_json::to_string(&used()).unwrap();
    assert_eq!(serde_json::from_str::<Vec<u8>>(&json).unwrap(), *used().checkpoint());
    assert_eq!(serde_json::from_str::<Checkpoint>(&json).unwrap(), used().checkpoint());
    assert_eq!(next_values(serde_json::from_str(&json).unwrap()), next_values(used()));

    let refusal = |json: &str| serde_json::from_str::<Generator>(json).unwrap_err().to_string();
    assert!(refusal("[103, 97]").contains("cut short"));
    assert!(refusal("\"seed\"").contains("not a gaussfill checkpoint"));
    assert!(refusal(&format!("{:?}", [0; 200])).contains("too long"));
}
