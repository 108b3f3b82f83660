//! The three sequences, each known by the type of its values.

use super::cursor::{Cursor, Cursors};
use super::key::Purpose;
use super::lanes::Lanes;
use super::{Source, normals};
use crate::math::Real;
use crate::method::Method;

pub const BATCH_BYTES: usize = 1024;

/// The number of `T` in a batch.
pub const fn batch_len<T>() -> usize {
    BATCH_BYTES / size_of::<T>()
}

/// A value of a sequence: an `f32` normal, an `f64` normal, or a `u64` word.
///
/// The implementations are not generic, so the kernels are compiled here and not in each caller.
pub trait Item: Copy + Default + Send + 'static {
    /// `[Self; batch_len::<Self>()]`
    type Batch: Copy + Send + Sync + AsRef<[Self]> + AsMut<[Self]>;

    const BLANK_BATCH: Self::Batch;

    fn purpose(method: Method) -> Purpose;
    /// Fills `out` with whole batches of one block, of which the first is at `position`.
    fn generate_batches(source: &Source, lanes: &mut Lanes, position: u64, out: &mut [Self]);
    fn cursor(cursors: &mut Cursors) -> &mut Cursor<Self>;
}

/// `f32` or `f64`. This trait is sealed.
///
/// Generic code may rely on `Copy`, `Default`, `PartialOrd`, `Debug`, `Display`, `Into<f64>`, `Send`,
/// `Sync` and the arithmetic operators. Whatever else its supertraits bring may change.
pub trait Float: Real + Item {}

impl Float for f32 {}
impl Float for f64 {}

macro_rules! item {
    ($item:ty, $cursor:ident, $purpose:expr, $generate:expr) => {
        impl Item for $item {
            type Batch = [Self; batch_len::<Self>()];

            const BLANK_BATCH: Self::Batch = [0 as Self; batch_len::<Self>()];

            #[inline]
            fn purpose(method: Method) -> Purpose {
                $purpose(method)
            }

            #[inline(never)]
            fn generate_batches(
                source: &Source,
                lanes: &mut Lanes,
                position: u64,
                out: &mut [Self],
            ) {
                $generate(source, lanes, position, out);
            }

            #[inline]
            fn cursor(cursors: &mut Cursors) -> &mut Cursor<Self> {
                &mut cursors.$cursor
            }
        }
    };
}

item!(f32, singles, Purpose::Singles, normals::generate);
item!(f64, doubles, Purpose::Doubles, normals::generate);
item!(u64, words, |_| Purpose::Words, generate_words);

fn generate_words(source: &Source, lanes: &mut Lanes, _position: u64, out: &mut [u64]) {
    lanes.fill(source.backend, out, |word| word);
}
