//! The ways to ask for values.

use gaussfill::{Generator, RowSampler, Sampler};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Verb {
    Fill,
    /// One at a time.
    #[cfg(feature = "verbs")]
    Draw,
    /// By `fill_each`, from a copy of the distribution for each.
    #[cfg(feature = "verbs")]
    FillEach,
    #[cfg(feature = "verbs")]
    Add,
    #[cfg(feature = "verbs")]
    Parallel,
}

impl Verb {
    /// It allocates nothing of its own.
    pub fn write<T: Send>(self, sampler: &impl Sampler<T>, rng: &mut Generator, out: &mut [T]) {
        match self {
            Self::Fill => rng.fill_from(sampler, out),
            #[cfg(feature = "verbs")]
            Self::Draw => out.fill_with(|| rng.draw(sampler)),
            #[cfg(feature = "verbs")]
            Self::FillEach => {
                let copies = core::array::from_fn::<_, 300, _>(|_| sampler.clone());
                for part in out.chunks_mut(copies.len()) {
                    rng.fill_each(&copies[..part.len()], part);
                }
            }
            #[cfg(feature = "verbs")]
            Self::Add => rng.add_noise(sampler, out),
            #[cfg(feature = "verbs")]
            Self::Parallel => rng.par_fill_from(sampler, out),
        }
    }

    /// Rows have only the two fills.
    pub fn write_rows<T: Send>(
        self,
        sampler: &(impl RowSampler<T> + Sync),
        rng: &mut Generator,
        out: &mut [T],
    ) {
        match self {
            #[cfg(feature = "verbs")]
            Self::Parallel => rng.par_fill_rows(sampler, out),
            _ => rng.fill_rows(sampler, out),
        }
    }
}
