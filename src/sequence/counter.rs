//! Counter bits: 128 random bits for any pair of numbers, with no state to step. They come from
//! Philox4x32-10 (Salmon, Moraes, Dror and Shaw, "Parallel random numbers: as easy as 1, 2, 3", 2011).

use super::key::{Key, Purpose};
use crate::simd::Words;

const MULTIPLIERS: [u32; 2] = [0xd251_1f53, 0xcd9e_8d57];
const KEY_STEPS: [u32; 2] = [0x9e37_79b9, 0xbb67_ae85];

/// Philox's own key has only 64 bits, so 64 more are mixed into its counter. Two generators then
/// share their counter bits once in 2^128 pairs, not once in 2^64.
#[derive(Clone, Copy, Default)]
pub struct CounterKey {
    /// The two halves of the key in each round.
    rounds: [[u64; 2]; 10],
    mask: u64,
}

impl CounterKey {
    pub fn new(key: &Key, purpose: Purpose, number: u64) -> Self {
        let bytes: [u8; 16] = key.derive(purpose, number);
        let [key, mask] = core::array::from_fn(|i| u64::from_le_bytes(bytes.as_chunks().0[i]));
        Self::of([key as u32, (key >> 32) as u32], mask)
    }

    fn of(key: [u32; 2], mask: u64) -> Self {
        let half = |round: usize, i: usize| {
            key[i].wrapping_add(KEY_STEPS[i].wrapping_mul(round as u32)).into()
        };
        Self { rounds: core::array::from_fn(|round| [half(round, 0), half(round, 1)]), mask }
    }

    /// The two words of each counter, whose halves are `first` and `second`.
    #[inline(always)]
    pub fn words<W: Words>(&self, token: W::Token, first: W, second: W) -> [W; 2] {
        let second = second.xor(W::splat(token, self.mask));
        // Each of the four is a 32-bit number in the low half of a word. The high half is ignored.
        let state = [first, first.shr(32), second, second.shr(32)];
        // Written out, as in a loop the compiler loses sight of the factors being 32 bits wide.
        let state = self.two_rounds(token, self.two_rounds(token, state, 0), 2);
        let state = self.two_rounds(token, self.two_rounds(token, state, 4), 6);
        let state = self.two_rounds(token, state, 8);
        [state[0].low().xor(state[1].shl(32)), state[2].low().xor(state[3].shl(32))]
    }

    #[inline(always)]
    fn two_rounds<W: Words>(&self, token: W::Token, state: [W; 4], first: usize) -> [W; 4] {
        self.round(token, self.round(token, state, first), first + 1)
    }

    #[inline(always)]
    fn round<W: Words>(&self, token: W::Token, state: [W; 4], number: usize) -> [W; 4] {
        let [key_0, key_1] = self.rounds[number];
        let (left, right) =
            (state[0].low_times(MULTIPLIERS[0]), state[2].low_times(MULTIPLIERS[1]));
        [
            right.shr(32).xor(state[1].xor(W::splat(token, key_0))),
            right,
            left.shr(32).xor(state[3].xor(W::splat(token, key_1))),
            left,
        ]
    }
}

#[cfg(test)]
mod tests {
    use super::CounterKey;

    /// The answers are those published with the Random123 library.
    #[test]
    fn philox_gives_its_known_answers() {
        let words = |key, first, second| CounterKey::of(key, 0).words::<u64>((), first, second);
        assert_eq!(words([0; 2], 0, 0), [0xe169c58d_6627e8d5, 0x9b00dbd8_bc57ac4c]);
        assert_eq!(words([!0; 2], !0, !0), [0x41c83b0e_408f276d, 0x6d5451fd_a20bc7c6]);
        assert_eq!(
            words([0xa4093822, 0x299f31d0], 0x85a308d3_243f6a88, 0x03707344_13198a2e),
            [0x94fdcceb_d16cfe09, 0x24126ea1_5001e420]
        );
    }
}
