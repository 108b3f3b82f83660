//! Takes broadcast parameters through the library's `each`, a chunk at a time.

use std::array::from_fn;

use gaussfill::{Error, Generator};

use crate::catalogue::{Column, Columns, Kernel, MOST_PARAMETERS, Number, Row, Target};
use crate::limits::Limits;
use crate::parameter::Parameter;
use crate::reader::{CHUNK, Reader};

/// In the library's order, and then unused places.
pub type Parameters<'py> = [Parameter<'py>; MOST_PARAMETERS];

/// Why the parameters `row`, of element number `place`, are bad.
pub struct Refusal {
    pub error: Error,
    pub row: Row,
    pub place: usize,
}

/// The samples of one call, in logical order.
pub struct Samples<'a, T> {
    kernel: &'a Kernel<T>,
    limits: &'a Limits,
    readers: [Reader<'a>; MOST_PARAMETERS],
    /// The number of elements so far.
    place: usize,
}

impl<'a, T: Number> Samples<'a, T> {
    pub fn new(
        kernel: &'a Kernel<T>,
        limits: &'a Limits,
        parameters: &'a Parameters<'_>,
        shape: &[usize],
    ) -> Self {
        let readers = parameters.each_ref().map(|parameter| parameter.reader(shape));
        Self { kernel, limits, readers, place: 0 }
    }

    /// Checks the parameters of the next `len` elements.
    pub fn check(&mut self, len: usize) -> Result<(), Refusal> {
        (0..len).step_by(CHUNK).try_for_each(|start| self.chunk(CHUNK.min(len - start), None))
    }

    /// Overwrites `out` with the next samples. It stops at a chunk that has bad parameters.
    pub fn fill(&mut self, rng: &mut Generator, out: &mut [T]) -> Result<(), Refusal> {
        // A sampler that is set up once takes half the time of `each`.
        if let [Reader::Number(a), Reader::Number(b), Reader::Number(c), Reader::Number(d)] =
            self.readers
            && (self.kernel.fill)(&[a, b, c, d], rng, out, false).is_ok()
        {
            self.place += out.len();
            return Ok(());
        }
        out.chunks_mut(CHUNK).try_for_each(|out| self.chunk(out.len(), Some((rng, out))))
    }

    fn chunk(&mut self, len: usize, mut target: Target<'_, T>) -> Result<(), Refusal> {
        let columns = self.readers.each_mut().map(|reader| reader.next(len));
        if (self.kernel.each)(&columns, reborrow(&mut target)).is_err() {
            with_limits(self.kernel, self.limits, &columns, len, target)
                .map_err(|refusal| Refusal { place: self.place + refusal.place, ..refusal })?;
        }
        self.place += len;
        Ok(())
    }
}

/// Deals with a chunk that the library refused. Elements that have [`Limits`] are drawn from the
/// stand-in, and then given their result.
fn with_limits<T: Number>(
    kernel: &Kernel<T>,
    limits: &Limits,
    columns: &Columns<'_>,
    len: usize,
    mut target: Target<'_, T>,
) -> Result<(), Refusal> {
    let mut mended = columns.map(|column| match column {
        Column::Number(value) => vec![value; len],
        Column::Slice(values) => values.to_vec(),
    });
    let mut at_limit = Vec::new();
    for i in 0..len {
        let row = from_fn(|parameter| mended[parameter][i]);
        if (limits.result)(row, 1.0).is_some() {
            at_limit.push((i, row));
            mended.iter_mut().zip(limits.stand_in).for_each(|(column, value)| column[i] = value);
        }
    }
    let columns = mended.each_ref().map(|column| Column::Slice(column));
    if let Err(error) = (kernel.each)(&columns, reborrow(&mut target)) {
        let (Error::Element { index: place, .. } | Error::ElementBounds { index: place, .. }) =
            error
        else {
            unreachable!("the columns are slices of one length");
        };
        let row = from_fn(|parameter| mended[parameter][place]);
        return Err(Refusal { error: cause(kernel, limits, row).unwrap_or(error), row, place });
    }
    if let Some((_, out)) = target {
        for (i, row) in at_limit {
            out[i] = (limits.result)(row, out[i].to_f64()).map_or(out[i], T::from_f64);
        }
    }
    Ok(())
}

/// What is wrong with `row`, apart from any NaN or infinity that would be taken by itself.
fn cause<T>(kernel: &Kernel<T>, limits: &Limits, row: Row) -> Option<Error> {
    let row: Row = from_fn(|i| {
        let mut alone = limits.stand_in;
        alone[i] = row[i];
        if (limits.result)(alone, 1.0).is_some() { limits.stand_in[i] } else { row[i] }
    });
    (kernel.each)(&row.each_ref().map(|value| Column::Slice(std::slice::from_ref(value))), None)
        .err()
}

fn reborrow<'a, T>(target: &'a mut Target<'_, T>) -> Target<'a, T> {
    target.as_mut().map(|(rng, out)| (&mut **rng, &mut **out))
}
