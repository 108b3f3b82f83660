//! Box-Muller on the vectors of the crate `wide`, for each type.

use multiversion::multiversion;
use wide::{f32x8, f64x4, u64x4};

#[inline(always)]
fn wide_words(s: &mut [u64x4; 4]) -> [u64; 4] {
    let rotate = |x: u64x4, count: u32| (x << count) | (x >> (64 - count));
    let (words, mixed) = (rotate(s[0] + s[3], 23) + s[0], s[3] ^ s[1]);
    *s = [s[0] ^ mixed, s[1] ^ s[2] ^ s[0], s[2] ^ s[0] ^ (s[1] << 17_u32), rotate(mixed, 45)];
    words.to_array()
}

pub trait Wide: Sized {
    fn wide_box_muller(state: &mut [u64x4; 4], out: &mut [Self]);
}

macro_rules! wide {
    ($float:ident, $vector:ident, |$words:ident, $i:ident| $fraction:expr) => {
        impl Wide for $float {
            fn wide_box_muller(state: &mut [u64x4; 4], out: &mut [Self]) {
                #[multiversion(targets("x86_64+avx512f", "x86_64+avx2+fma"))]
                fn fill(state: &mut [u64x4; 4], out: &mut [$float]) {
                    let one_to_two = |$words: [u64; 4]| {
                        let one = <$float>::to_bits(1.0);
                        $vector::from_array(std::array::from_fn(|$i| {
                            <$float>::from_bits(one | $fraction)
                        }))
                    };
                    for pair in out.chunks_exact_mut(64 / size_of::<$float>()) {
                        let radius = ((2.0 - one_to_two(wide_words(state))).ln() * -2.0).sqrt();
                        let (sin, cos) = (one_to_two(wide_words(state)) * $vector::TAU).sin_cos();
                        pair.copy_from_slice(
                            [radius * cos, radius * sin].map(|z| z.to_array()).as_flattened(),
                        );
                    }
                }
                fill(state, out);
            }
        }
    };
}

wide!(f32, f32x8, |words, i| (words[i / 2] >> (i % 2 * 32)) as u32 >> 9);
wide!(f64, f64x4, |words, i| words[i] >> 12);
