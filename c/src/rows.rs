//! Rows of counts and of shares. Their set-up costs less than one row, so they need no object.

use gaussfill::{Dirichlet, Float, Integer, Multinomial};

use crate::argument::{Argument, parameter, rows_for, values, whole_rows};
use crate::handle::Handle;
use crate::memory::required;
use crate::signature::{Function, export_for};
use crate::status::Failure;

pub const MULTINOMIAL: &[&[Function]] = export_for! { W in [f32, f64], T in [i32, u32, i64, u64]:
    /// Overwrites the n elements of rows with samples, one after another. A sample has a count for each
    /// weight: how many of the trials chose it. The weights need not sum to 1.
    fn gaussfill_fill_from_multinomial(
        rng: Option<&mut Handle>,
        rows: *mut T,
        n: usize,
        trials: T,
        weights: *const W,
        weights_len: usize,
    ) {
        let trials: u64 = trials.number("trials")?;
        unsafe { multinomial(rng, (rows, n), (&trials, 1), (weights, weights_len), weights_len) }
    }

    /// Overwrites the n elements of rows with multinomial samples of row_len counts. There is one number of
    /// trials for all, or one for each sample. So it is with rows of weights.
    fn gaussfill_fill_each_multinomial(
        rng: Option<&mut Handle>,
        rows: *mut T,
        n: usize,
        trials: *const T,
        trials_len: usize,
        weights: *const W,
        weights_len: usize,
        row_len: usize,
    ) {
        unsafe { multinomial(rng, (rows, n), (trials, trials_len), (weights, weights_len), row_len) }
    }
};

pub const DIRICHLET: &[&[Function]] = export_for! { T in [f32, f64]:
    /// Overwrites the n elements of rows with samples, one after another. A sample has a share for each
    /// alpha, and they sum to 1.
    fn gaussfill_fill_from_dirichlet(
        rng: Option<&mut Handle>,
        rows: *mut T,
        n: usize,
        alphas: *const T,
        alphas_len: usize,
    ) {
        unsafe { dirichlet(rng, (rows, n), (alphas, alphas_len), alphas_len) }
    }

    /// Overwrites the n elements of rows with Dirichlet samples of row_len shares. There is one row of
    /// alphas for all, or one for each sample.
    fn gaussfill_fill_each_dirichlet(
        rng: Option<&mut Handle>,
        rows: *mut T,
        n: usize,
        alphas: *const T,
        alphas_len: usize,
        row_len: usize,
    ) {
        unsafe { dirichlet(rng, (rows, n), (alphas, alphas_len), row_len) }
    }
};

// Both distributions copy their parameters, which may therefore overlap the rows.

unsafe fn multinomial<T: Integer, W: Float>(
    rng: Option<&mut Handle>,
    (rows, n): (*mut T, usize),
    trials: (*const impl Argument<u64>, usize),
    weights: (*const W, usize),
    row_len: usize,
) -> Result<(), Failure> {
    let (rng, (rows, samples)) = (required("rng", rng)?, whole_rows(rows, n, row_len)?);
    let trials = unsafe { values::<u64, _, _>("trials", trials, samples, rows) }?;
    let weights = rows_for("weights", weights, row_len, samples)?;
    let distribution = Multinomial::each(parameter(&trials), unsafe { weights.read() }, row_len)?;
    rng.generator.fill_rows(&distribution.cast()?, unsafe { rows.write() });
    Ok(())
}

unsafe fn dirichlet<T: Float>(
    rng: Option<&mut Handle>,
    (rows, n): (*mut T, usize),
    alphas: (*const T, usize),
    row_len: usize,
) -> Result<(), Failure> {
    let (rng, (rows, samples)) = (required("rng", rng)?, whole_rows(rows, n, row_len)?);
    let distribution = match unsafe { rows_for("alphas", alphas, row_len, samples)?.read() } {
        one_row if one_row.len() == row_len => Dirichlet::new(one_row),
        own_rows => Dirichlet::each(own_rows, row_len),
    }?;
    rng.generator.fill_rows(&distribution, unsafe { rows.write() });
    Ok(())
}
