//! The three sequences, each known by the type of its values.

use super::key::{Purpose, Recipe};
use super::lanes::Lanes;
use super::normals;
use crate::method::Method;
use crate::method::layout::batch_len;
use crate::simd::dispatch;

/// A value of a sequence: an `f32` normal, an `f64` normal, or a `u64` word.
///
/// The implementations are not generic, so their kernels are compiled here and not in each caller.
pub(crate) trait SequenceValue: Copy + Default + Send + 'static {
    /// `[Self; batch_len::<Self>()]`
    type BatchArray: Copy + Send + Sync + AsRef<[Self]> + AsMut<[Self]>;

    const BLANK_BATCH: Self::BatchArray;

    fn purpose(method: Method) -> Purpose;
    /// Fills `out` with whole batches of one block, of which the first is at `position`.
    fn generate_batches(recipe: &Recipe, lanes: &mut Lanes, position: u64, out: &mut [Self]);
}

macro_rules! sequence {
    ($value:ty, $purpose:expr, $generate:expr) => {
        impl SequenceValue for $value {
            type BatchArray = [Self; batch_len::<Self>()];

            const BLANK_BATCH: Self::BatchArray = [0 as Self; batch_len::<Self>()];

            #[inline]
            fn purpose(method: Method) -> Purpose {
                $purpose(method)
            }

            #[inline(never)]
            fn generate_batches(
                recipe: &Recipe,
                lanes: &mut Lanes,
                position: u64,
                out: &mut [Self],
            ) {
                $generate(recipe, lanes, position, out);
            }
        }
    };
}

sequence!(f32, Purpose::Singles, normals::generate);
sequence!(f64, Purpose::Doubles, normals::generate);
sequence!(u64, |_| Purpose::Words, generate_words);

fn generate_words(recipe: &Recipe, lanes: &mut Lanes, _position: u64, out: &mut [u64]) {
    dispatch!(recipe.backend, with_sse2, |isa| lanes.fill(isa, out));
}
