//! Shuffles, and choices without replacement.

use super::Generator;
use crate::distribution::order;
#[cfg(feature = "alloc")]
use crate::{distribution::distinct, engine::Integer, error::Error, sequence::Float};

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
        order::shuffle(&mut self.sequences, items);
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
