//! Matches a call's arguments to a signature that is data, and not Rust syntax.

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyString, PyTuple};

use crate::interpreter::call;

/// No method has more.
const MOST_ARGUMENTS: usize = 8;

/// An argument, unless the call left it out.
pub type Argument<'a, 'py> = Option<&'a Bound<'py, PyAny>>;

/// A call's arguments, in the order of the signature.
pub type Arguments<'a, 'py> = [Argument<'a, 'py>; MOST_ARGUMENTS];

/// `argument`, unless it is `None`.
#[inline]
pub fn given<'a, 'py>(argument: Argument<'a, 'py>) -> Argument<'a, 'py> {
    argument.filter(|object| !object.is_none())
}

/// An argument that has no default.
pub fn required<'a, 'py>(argument: Argument<'a, 'py>) -> &'a Bound<'py, PyAny> {
    argument.expect("`bind` refuses a call without it")
}

/// An argument that is true or false, as Python's `if` would have it.
#[inline]
pub fn flag(argument: Argument<'_, '_>, default: bool) -> PyResult<bool> {
    argument.map_or(Ok(default), |flag| match flag.cast_exact::<PyBool>() {
        Ok(flag) => Ok(flag.is_true()),
        Err(_) => call(flag.py(), "to_bool", (flag,))?.extract(),
    })
}

pub struct Signature {
    method: &'static str,
    names: Vec<String>,
    /// So many of the first have no default.
    required: usize,
    /// So many of the first may be given by position.
    positional: usize,
}

impl Signature {
    /// Reads `text`, such as `a, size=None, *, out=None`.
    pub fn new(method: &'static str, text: &str) -> Self {
        let entries = || text.split(", ");
        let named = || entries().filter(|&entry| entry != "*");
        let name = |entry: &str| entry.split_once('=').map_or(entry, |(name, _)| name).to_owned();
        assert!(named().count() <= MOST_ARGUMENTS, "{method} has too many arguments");
        Self {
            method,
            names: named().map(name).collect(),
            required: named().take_while(|entry| !entry.contains('=')).count(),
            positional: entries().take_while(|&entry| entry != "*").count(),
        }
    }

    /// Sorts the `unnamed` arguments, and those `named` by `keywords`, into the blank `arguments`.
    /// Returning them would copy what has just been stored, which stalls the processor.
    #[inline]
    pub fn bind<'a, 'py>(
        &self,
        (unnamed, named): (&'a [Bound<'py, PyAny>], &'a [Bound<'py, PyAny>]),
        keywords: Option<&Bound<'py, PyTuple>>,
        arguments: &mut Arguments<'a, 'py>,
    ) -> PyResult<()> {
        if unnamed.len() > self.positional {
            let (most, count) = (self.positional, unnamed.len());
            return Err(
                self.refusal(format!("takes at most {most} positional arguments ({count} given)"))
            );
        }
        arguments.iter_mut().zip(unnamed).for_each(|(place, value)| *place = Some(value));
        for (i, value) in named.iter().enumerate() {
            let keyword =
                keywords.expect("they have names").get_borrowed_item(i)?.cast::<PyString>()?;
            let keyword = keyword.to_str()?;
            let Some(place) = self.names.iter().position(|name| name == keyword) else {
                return Err(self.refusal(format!("got an unexpected keyword argument '{keyword}'")));
            };
            if arguments[place].replace(value).is_some() {
                return Err(self.refusal(format!("got multiple values for argument '{keyword}'")));
            }
        }
        if let Some(place) = arguments[..self.required].iter().position(Option::is_none) {
            return Err(self.refusal(format!("lacks the argument '{}'", self.names[place])));
        }
        Ok(())
    }

    #[cold]
    fn refusal(&self, fault: String) -> PyErr {
        PyTypeError::new_err(format!("{}() {fault}", self.method))
    }
}
