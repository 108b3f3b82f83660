//! The generator and its verbs.

mod checkpoint;
#[cfg(has_os)]
mod os;
#[cfg(feature = "rayon")]
mod parallel;
mod rand;
#[cfg(feature = "serde")]
mod serde;

use core::fmt;

pub use checkpoint::Checkpoint;
#[cfg(has_os)]
pub use os::fill_normal;

use crate::backend::Backend;
#[cfg(feature = "alloc")]
use crate::distribution::MultivariateNormal;
use crate::distribution::{Sampler, Write};
use crate::method::Method;
use crate::sequence::{Cursors, Float, Key, Source};

/// A seeded source of normals, other distributions and random words.
///
/// It is a 256-bit key and a position in each of three independent sequences: `f32` normals, `f64`
/// normals, and the 64-bit words that serve everything else. So a uniform draw added to a program
/// does not move its normals. A value depends on the key, the [`Method`] and its position, and on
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
    source: Source,
    cursors: Cursors,
}

const _: () = assert!(size_of::<Generator>() <= 4096);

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
        Self::at(Source { key, method: Method::default(), backend: Backend::detect() }, [0; 3])
    }

    #[inline]
    fn at(source: Source, positions: [u64; 3]) -> Self {
        Self { source, cursors: Cursors::at(positions) }
    }

    /// The start of another key's sequences, by this generator's method and backend.
    #[inline]
    fn rekeyed(&self, key: Key) -> Self {
        Self::at(Source { key, ..self.source }, [0; 3])
    }

    /// This generator at the same positions, making its normals by another method.
    #[must_use]
    pub fn with_method(self, method: Method) -> Self {
        Self::at(Source { method, ..self.source }, self.cursors.positions())
    }

    /// This generator on another backend. That changes its speed, and never its values.
    #[must_use]
    pub fn with_backend(mut self, backend: Backend) -> Self {
        self.source.backend = backend;
        self
    }

    /// How this generator makes its normals.
    pub fn method(&self) -> Method {
        self.source.method
    }

    /// The instruction set that this generator runs on.
    pub fn backend(&self) -> Backend {
        self.source.backend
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
        self.rekeyed(self.source.key.substream(id))
    }

    /// Moves all three sequences on by `count` values, in constant time. Positions wrap at 2⁶⁴.
    pub fn skip(&mut self, count: u64) {
        self.cursors.skip(count);
    }

    /// Overwrites `out` with the next standard normals of its type. They are never zero, infinite
    /// or NaN.
    #[inline]
    pub fn fill_normal<T: Float>(&mut self, out: &mut [T]) {
        T::cursor(&mut self.cursors).fill(&self.source, out);
    }

    /// The next `f64` standard normal.
    #[inline]
    pub fn normal(&mut self) -> f64 {
        self.cursors.doubles.next(&self.source)
    }

    /// The next `f32` standard normal.
    #[inline]
    pub fn normal_f32(&mut self) -> f32 {
        self.cursors.singles.next(&self.source)
    }

    /// The next sample of a distribution.
    #[inline]
    pub fn draw<T: Float, D: Sampler<T>>(&mut self, distribution: &D) -> T {
        D::kernels().draw(distribution, &self.source, &mut self.cursors)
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
    #[inline]
    pub fn fill_from<T: Float, D: Sampler<T>>(&mut self, distribution: &D, out: &mut [T]) {
        D::kernels().write(distribution, &self.source, &mut self.cursors, out, Write::Replace);
    }

    /// Overwrites each element of `out` with the next sample of its own distribution: the values
    /// that a [`draw`](Self::draw) from each would give.
    ///
    /// # Panics
    ///
    /// If the two slices differ in length.
    #[inline]
    #[track_caller]
    pub fn fill_each<T: Float, D: Sampler<T>>(&mut self, distributions: &[D], out: &mut [T]) {
        assert_eq!(distributions.len(), out.len(), "each element needs one distribution");
        (D::kernels().each)(distributions, &self.source, &mut self.cursors, out);
    }

    /// Adds the next samples of a distribution to `signal`: the same samples, rounded to `T`, that
    /// [`fill_from`](Self::fill_from) would give.
    #[inline]
    pub fn add_noise<T: Float, D: Sampler<T>>(&mut self, distribution: &D, signal: &mut [T]) {
        D::kernels().write(distribution, &self.source, &mut self.cursors, signal, Write::Add);
    }

    /// Overwrites `rows` with samples of a multivariate normal, one after another. Each takes as
    /// many standard normals as it has entries.
    ///
    /// # Panics
    ///
    /// If `rows` does not hold a whole number of samples.
    #[cfg(feature = "alloc")]
    #[track_caller]
    pub fn fill_rows<T: Float>(&mut self, distribution: &MultivariateNormal<T>, rows: &mut [T]) {
        distribution.fill(&self.source, &mut self.cursors, rows);
    }
}

/// Generators are equal when they will give the same values, whatever their backends.
impl PartialEq for Generator {
    fn eq(&self, other: &Self) -> bool {
        let state = |rng: &Self| (rng.source.key.0, rng.source.method, rng.cursors.positions());
        state(self) == state(other)
    }
}

impl Eq for Generator {}

impl fmt::Debug for Generator {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [singles, doubles, words] = self.cursors.positions();
        f.debug_struct("Generator")
            .field("method", &self.source.method)
            .field("backend", &self.source.backend)
            .field("f32_position", &singles)
            .field("f64_position", &doubles)
            .field("word_position", &words)
            .finish_non_exhaustive()
    }
}
