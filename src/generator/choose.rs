//! Shuffles, and choices without replacement.

use super::Generator;
use crate::distribution::order;
#[cfg(feature = "alloc")]
use crate::{distribution::Integer, distribution::distinct, error::Error, sequence::Float};

impl Generator {
    /// Puts `items` in a random order, where each order is exactly as likely as any other.
    ///
    /// It takes a word for each item. The order depends on their number, and not on their type.
    ///
    /// ```
    /// let (mut names, mut indices) = (["a", "b", "c", "d"], [0, 1, 2, 3]);
    /// gaussfill::Generator::new(1).shuffle(&mut names);
    /// gaussfill::Generator::new(1).shuffle(&mut indices);
    /// assert_eq!(names, indices.map(|i| ["a", "b", "c", "d"][i]));
    /// ```
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        self.shuffle_by(items.len(), |index, other| items.swap(index, other));
    }

    /// [`shuffle`](Self::shuffle), for `len` items that are not one slice. `swap` is called with each index in turn,
    /// and with one that is no greater, and has to exchange those two items.
    ///
    /// ```
    /// let (mut features, mut labels) = ([0.5, 1.5, 2.5], [0, 1, 2]);
    /// gaussfill::Generator::new(1).shuffle_by(3, |i, j| {
    ///     features.swap(i, j);
    ///     labels.swap(i, j);
    /// });
    /// assert_eq!(features, labels.map(|label| f64::from(label) + 0.5));
    /// ```
    pub fn shuffle_by(&mut self, len: usize, swap: impl FnMut(usize, usize)) {
        order::shuffle(&mut self.sequences, len, swap);
    }

    /// Overwrites `indices` with distinct integers from `0..n`, in random order.
    ///
    /// It takes a word for each, and time and memory in proportion to their number, however large `n` is.
    /// Fewer indices are the start of more.
    ///
    /// ```
    /// let mut lottery = [0; 6];
    /// gaussfill::Generator::new(1).choose_distinct(49, &mut lottery)?;
    /// assert!(!lottery[1..].contains(&lottery[0]));
    /// # Ok::<(), gaussfill::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If there are more indices than `n`, or memory runs out.
    #[cfg(feature = "alloc")]
    pub fn choose_distinct<T: Integer>(&mut self, n: T, indices: &mut [T]) -> Result<(), Error> {
        distinct::choose_distinct(&mut self.sequences, n, indices)
    }

    /// Overwrites `indices` with distinct indices of the `weights`, as if each in turn were a weighted choice
    /// among those that are left. It takes a word for each weight.
    ///
    /// ```
    /// let mut winners = [0_usize; 2];
    /// gaussfill::Generator::new(1).choose_distinct_weighted(&[1.0, 0.0, 1e30], &mut winners)?;
    /// assert_eq!(winners, [2, 0]);
    /// # Ok::<(), gaussfill::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If a weight is negative or not finite, there are more indices than positive weights, an index might
    /// not fit `T`, or memory runs out.
    #[cfg(feature = "alloc")]
    pub fn choose_distinct_weighted<W: Float, T: Integer>(
        &mut self,
        weights: &[W],
        indices: &mut [T],
    ) -> Result<(), Error> {
        distinct::choose_distinct_weighted(&mut self.sequences, weights, indices)
    }
}
