//! Contestants that do the same job on the same buffer.

use std::hint::black_box;

use gaussfill::Float;

pub type Job<'a, T> = Box<dyn FnMut(&mut [T]) + 'a>;

/// One column of a table. Its time is that of the best of its variants.
pub struct Contestant<'a, T> {
    pub name: String,
    pub variants: Vec<(String, Job<'a, T>)>,
}

/// One row of a table. The others are compared with the first contestant.
pub struct Race<'a, T> {
    pub label: String,
    /// The buffer's length. Times are given for each element.
    pub len: usize,
    /// How many elements past the start of a cache line the buffer starts.
    pub offset: usize,
    pub contestants: Vec<Contestant<'a, T>>,
}

/// Times races, and reports on them.
pub trait Judge {
    /// Starts a table, or says that it is not wanted.
    fn table(&mut self, name: &str) -> bool;
    fn race<T: Float>(&mut self, race: Race<T>);
}

impl<'a, T: Float> Race<'a, T> {
    pub fn new(label: impl ToString, len: usize) -> Self {
        let label = format!("`{}` {}", std::any::type_name::<T>(), label.to_string());
        Self { label, len, offset: 0, contestants: Vec::new() }
    }

    pub fn with(self, name: impl ToString, job: impl FnMut(&mut [T]) + 'a) -> Self {
        self.with_best(name, vec![(String::new(), Box::new(job))])
    }

    /// A contestant with no variants, as MKL where it is not installed, shows as a blank.
    pub fn with_best(mut self, name: impl ToString, variants: Vec<(String, Job<'a, T>)>) -> Self {
        self.contestants.push(Contestant { name: name.to_string(), variants });
        self
    }

    /// Lends the contestants, and a buffer whose pages are already mapped.
    pub fn run(mut self, body: impl FnOnce(&mut [Contestant<'a, T>], &mut [T])) {
        let mut storage = black_box(vec![T::nearest(1.0); self.len + self.offset + 16]);
        let start = storage.as_ptr().align_offset(64) + self.offset;
        body(&mut self.contestants, &mut storage[start..][..self.len]);
    }
}
