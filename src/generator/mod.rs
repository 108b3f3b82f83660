//! The generator and its verbs.

mod checkpoint;
mod choose;
#[cfg(all(feature = "std", has_os))]
mod os;
#[cfg(feature = "rayon")]
mod parallel;
mod rand;
#[cfg(feature = "serde")]
mod serde;

use core::fmt;

pub use checkpoint::Checkpoint;
#[cfg(all(feature = "std", has_os))]
pub use os::fill_normal;

use crate::engine::{Mode, RowSampler, Sampler};
use crate::method::Method;
use crate::sequence::{Float, Key, Positions, Recipe, Sequences, Uses, fill_by_id};
use crate::simd::Backend;

/// A seeded source of normals, other distributions and random words.
///
/// It is a 256-bit key and a position in each of three independent sequences: `f32` normals, `f64`
/// normals, and 64-bit words, which uniforms and most other distributions are made of. So a uniform
/// draw added to a program does not move its normals.
///
/// A value depends on the key, the [`Method`] and its position, and on
/// nothing else: not on the machine, nor on how calls divide the work.
///
/// ```
/// use gaussfill::Generator;
///
/// let mut values = [0.0_f64; 1000];
/// Generator::new(42).fill_normal(&mut values);
///
/// let mut rng = Generator::new(42);
/// assert_eq!(rng.normal(), values[0]);
/// rng.skip(998);
/// assert_eq!(rng.normal(), values[999]);
/// ```
///
/// A clone repeats its original's values. To give threads different ones, use
/// [`substream`](Self::substream). The output is predictable, so it is not for secrets.
#[derive(Clone)]
pub struct Generator {
    sequences: Sequences,
}

const _: () = assert!(size_of::<Generator>() <= 7 * 1024);

impl Generator {
    /// The generator whose key is `seed`. Seeds that are close give unrelated values.
    #[inline]
    pub fn new(seed: u64) -> Self {
        let mut key = [0; 32];
        key[..8].copy_from_slice(&seed.to_le_bytes());
        Self::from_key(Key(key))
    }

    #[inline]
    fn from_key(key: Key) -> Self {
        Self::at(
            Recipe { key, method: Method::default(), backend: Backend::detect() },
            Positions::default(),
        )
    }

    #[inline]
    fn at(recipe: Recipe, positions: Positions) -> Self {
        Self { sequences: Sequences::at(recipe, positions) }
    }

    /// The start of another key's sequences, by this generator's method and backend.
    #[inline]
    fn rekeyed(&self, key: Key) -> Self {
        Self::at(Recipe { key, ..self.sequences.recipe }, Positions::default())
    }

    /// This generator at the same positions, making its normals by another method.
    #[must_use]
    pub fn with_method(self, method: Method) -> Self {
        Self::at(Recipe { method, ..self.sequences.recipe }, self.sequences.positions())
    }

    /// This generator on another backend. That changes its speed, and never its values.
    #[must_use]
    pub fn with_backend(mut self, backend: Backend) -> Self {
        self.sequences.recipe.backend = backend;
        self
    }

    /// This generator at other positions. With [`key`](Self::key) and
    /// [`from_seed`](rand_core::SeedableRng::from_seed), that rebuilds one from its parts.
    #[must_use]
    pub fn with_positions(self, positions: Positions) -> Self {
        Self::at(self.sequences.recipe, positions)
    }

    /// The 256 bits that name this generator's sequences.
    pub fn key(&self) -> [u8; 32] {
        self.sequences.recipe.key.0
    }

    /// Where this generator is in its sequences.
    pub fn positions(&self) -> Positions {
        self.sequences.positions()
    }

    /// How this generator makes its normals.
    pub fn method(&self) -> Method {
        self.sequences.recipe.method
    }

    /// The instruction set that this generator runs on.
    pub fn backend(&self) -> Backend {
        self.sequences.recipe.backend
    }

    /// A generator independent of this one and of every other `id`, with the same method and
    /// backend. Substreams have substreams of their own.
    ///
    /// It depends on the key and `id` alone, so asking again starts the same values again. Take it
    /// once, and keep it for as long as its job lasts.
    ///
    /// ```
    /// use gaussfill::Generator;
    ///
    /// let root = Generator::new(42);
    /// let mut walkers: Vec<_> = (0..4).map(|id| (0.0, root.substream(id))).collect();
    /// for _step in 0..100 {
    ///     for (position, rng) in &mut walkers {
    ///         *position += rng.normal();
    ///     }
    /// }
    /// assert_ne!(walkers[0].0, walkers[1].0);
    /// ```
    #[inline]
    #[must_use]
    pub fn substream(&self, id: u64) -> Self {
        self.rekeyed(self.sequences.recipe.key.substream(id))
    }

    /// Moves all three sequences on by `count` values, in constant time. Positions wrap at 2⁶⁴.
    pub fn skip(&mut self, count: u64) {
        self.sequences.skip(Uses::ALL, count);
    }

    /// Moves past `count` samples of a distribution, in constant time. Unlike [`skip`](Self::skip), it
    /// leaves alone the sequences that the distribution does not use, as a fill would.
    pub fn skip_samples<T, D: Sampler<T>>(&mut self, _distribution: &D, count: u64) {
        self.sequences.skip(D::USES, count);
    }

    /// Overwrites `out` with the next standard normals of its type. They are never zero, infinite
    /// or NaN.
    #[inline]
    pub fn fill_normal<T: Float>(&mut self, out: &mut [T]) {
        let (recipe, normals, _) = T::cursors(&mut self.sequences);
        normals.fill(recipe, out);
    }

    /// The next `len` standard normals, in a new `Vec`.
    #[cfg(feature = "alloc")]
    pub fn normal_vec<T: Float>(&mut self, len: usize) -> alloc::vec::Vec<T> {
        let mut normals = alloc::vec![T::default(); len];
        self.fill_normal(&mut normals);
        normals
    }

    /// Overwrites `out` with a row of standard normals for each of `ids`, all of one length.
    ///
    /// A value depends on the key, the type, the `step`, the id and its place in the row, and on nothing
    /// else. So a particle gets the same noise however the particles are ordered or shared among
    /// processes. The same step and id give the same values again, and the generator does not move.
    ///
    /// ```
    /// use gaussfill::Generator;
    ///
    /// let root = Generator::new(42);
    /// let (mut all, mut mine) = ([[0.0_f64; 3]; 4], [0.0_f64; 3]);
    /// root.fill_normal_at(1000, &[10, 11, 12, 13], all.as_flattened_mut());
    /// root.fill_normal_at(1000, &[12], &mut mine);
    /// assert_eq!(mine, all[2]);
    /// ```
    ///
    /// # Panics
    ///
    /// If the length of `out` is not a multiple of the number of ids.
    #[track_caller]
    pub fn fill_normal_at<T: Float>(&self, step: u64, ids: &[u64], out: &mut [T]) {
        let (len, count) = (out.len(), ids.len());
        assert!(
            len.is_multiple_of(count),
            "a slice of length {len} does not hold {count} equal rows"
        );
        if len > 0 {
            fill_by_id(&self.sequences.recipe, step, ids, out);
        }
    }

    /// The next `f64` standard normal.
    #[inline]
    pub fn normal(&mut self) -> f64 {
        self.sequences.doubles.next(&self.sequences.recipe)
    }

    /// The next `f32` standard normal.
    #[inline]
    pub fn normal_f32(&mut self) -> f32 {
        self.sequences.singles.next(&self.sequences.recipe)
    }

    /// The next sample of a distribution.
    ///
    /// # Panics
    ///
    /// If a parameter is a slice, of another length than 1.
    #[inline]
    #[track_caller]
    pub fn draw<T, D: Sampler<T>>(&mut self, distribution: &D) -> T {
        assert_fits(distribution, 1);
        distribution.draw_one(&mut self.sequences, 0)
    }

    /// Overwrites `out` with the next samples of a distribution.
    ///
    /// ```
    /// use gaussfill::{Generator, Uniform};
    ///
    /// let mut angles = [0.0_f32; 100];
    /// Generator::new(42).fill_from(&Uniform::new(0.0, 360.0)?, &mut angles);
    /// assert!(angles.iter().all(|angle| (0.0..360.0).contains(angle)));
    /// # Ok::<(), gaussfill::Error>(())
    /// ```
    ///
    /// # Panics
    ///
    /// If a parameter is a slice, of another length than `out`.
    #[inline]
    #[track_caller]
    pub fn fill_from<T, D: Sampler<T>>(&mut self, distribution: &D, out: &mut [T]) {
        assert_fits(distribution, out.len());
        distribution.write(&mut self.sequences, 0, out, Mode::Overwrite);
    }

    /// Overwrites each element of `out` with the next sample of its own distribution: the values that a
    /// [`draw`](Self::draw) from each would give. A distribution's `each` is quicker, as it needs no `new`.
    ///
    /// # Panics
    ///
    /// If the two slices differ in length, or a parameter is a slice of another length than 1.
    #[inline]
    #[track_caller]
    pub fn fill_each<T, D: Sampler<T>>(&mut self, distributions: &[D], out: &mut [T]) {
        assert_eq!(distributions.len(), out.len(), "each element needs one distribution");
        distributions.iter().for_each(|distribution| assert_fits(distribution, 1));
        D::write_one_of_each(distributions, &mut self.sequences, out);
    }

    /// Adds the next samples of a distribution to `signal`: the same samples, rounded to `T`, that
    /// [`fill_from`](Self::fill_from) would give.
    /// A sum of integers stops at the end of its type, and that of two `bool` is their "or".
    ///
    /// # Panics
    ///
    /// If a parameter is a slice, of another length than `signal`.
    #[inline]
    #[track_caller]
    pub fn add_noise<T, D: Sampler<T>>(&mut self, distribution: &D, signal: &mut [T]) {
        assert_fits(distribution, signal.len());
        distribution.write(&mut self.sequences, 0, signal, Mode::Add);
    }

    /// Overwrites `rows` with samples of a multivariate normal, a multinomial or a Dirichlet, one after
    /// another. Each entry moves the generator as one sample of a normal, a binomial or a gamma does.
    ///
    /// # Panics
    ///
    /// If `rows` does not hold a whole number of samples, or the parameters are for another number.
    #[track_caller]
    pub fn fill_rows<T>(&mut self, distribution: &impl RowSampler<T>, rows: &mut [T]) {
        assert_rows_fit(distribution, rows.len());
        distribution.write_rows(&mut self.sequences, 0, rows);
    }

    /// Moves past `count` rows of a distribution, as [`skip_samples`](Self::skip_samples) does for samples.
    pub fn skip_rows<T, D: RowSampler<T>>(&mut self, distribution: &D, count: u64) {
        self.sequences.skip(D::USES, count.wrapping_mul(distribution.row_len() as u64));
    }
}

#[track_caller]
fn assert_rows_fit<T>(distribution: &impl RowSampler<T>, len: usize) {
    let row_len = distribution.row_len();
    assert!(
        len.is_multiple_of(row_len),
        "a slice of length {len} does not hold whole rows of {row_len}"
    );
    let (count, rows) = (distribution.row_count().unwrap_or(len / row_len), len / row_len);
    assert!(count == rows, "the parameters are for {count} rows, but the output has {rows}");
}

#[inline(always)]
#[track_caller]
fn assert_fits<T>(distribution: &impl Sampler<T>, len: usize) {
    if let Some(count) = distribution.element_count() {
        assert!(count == len, "the parameters are for {count} elements, but the output has {len}");
    }
}

/// Generators are equal when they will give the same values, whatever their backends.
impl PartialEq for Generator {
    fn eq(&self, other: &Self) -> bool {
        (self.key(), self.method(), self.positions())
            == (other.key(), other.method(), other.positions())
    }
}

impl Eq for Generator {}

impl fmt::Debug for Generator {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Generator")
            .field("method", &self.sequences.recipe.method)
            .field("backend", &self.sequences.recipe.backend)
            .field("positions", &self.positions())
            .finish_non_exhaustive()
    }
}
