//! NumPy's rules for the shapes that broadcast together.

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::error::tuple;
use crate::parameter::Parameter;

/// The shape that `parameters` broadcast to.
pub fn common_shape(parameters: &[Parameter<'_>]) -> PyResult<Vec<usize>> {
    common_of(parameters.iter().map(Parameter::shape))
}

/// The shape that `shapes` broadcast to.
pub fn common_of<'a>(shapes: impl Iterator<Item = &'a [usize]> + Clone) -> PyResult<Vec<usize>> {
    let shapes = || shapes.clone();
    let mut common = vec![1; shapes().map(<[_]>::len).max().unwrap_or(0)];
    for shape in shapes() {
        for (common, &len) in common.iter_mut().rev().zip(shape.iter().rev()) {
            if *common == 1 {
                *common = len;
            }
        }
    }
    if !shapes().all(|shape| fits(shape, &common)) {
        let shapes = shapes().map(tuple).collect::<Vec<_>>().join(", ");
        let message = format!("parameters of shapes {shapes} do not broadcast together");
        return Err(PyValueError::new_err(message));
    }
    Ok(common)
}

/// Refuses parameters of shape `common` unless they broadcast to the result's `shape`.
pub fn check_fit(common: &[usize], shape: &[usize]) -> PyResult<()> {
    if fits(common, shape) {
        return Ok(());
    }
    let (common, shape) = (tuple(common), tuple(shape));
    let message = format!("parameters of shape {common} do not broadcast to shape {shape}");
    Err(PyValueError::new_err(message))
}

/// The index of element number `place` of an array of this `shape`.
pub fn unravel(mut place: usize, shape: &[usize]) -> Vec<usize> {
    let mut index = shape.to_vec();
    for digit in index.iter_mut().rev() {
        (place, *digit) = (place / *digit, place % *digit);
    }
    index
}

/// The number of the element of shape `own` that broadcasts to element number `place` of `shape`.
pub fn source_of(mut place: usize, own: &[usize], shape: &[usize]) -> usize {
    let (mut source, mut stride) = (0, 1);
    for (&own, &len) in own.iter().rev().zip(shape.iter().rev()) {
        source += if own == 1 { 0 } else { place % len * stride };
        (place, stride) = (place / len, stride * own);
    }
    source
}

/// Whether `shape` broadcasts to `target`.
fn fits(shape: &[usize], target: &[usize]) -> bool {
    let mut pairs = shape.iter().rev().zip(target.iter().rev());
    shape.len() <= target.len() && pairs.all(|(&len, &target)| len == 1 || len == target)
}
