//! Compiles every kernel here, for debug builds that optimize this crate alone.
//!
//! A generic function is compiled by the crate that uses it, at that crate's optimization level. In a
//! release build that is best, as a program then pays only for the distributions that it draws. But the
//! compiler reuses a generic `#[inline(never)]` function that a dependency has already compiled, and
//! each kernel is one. So it is enough to mention them, in code that never runs.

use crate::{Error, Float, Generator, Parameter, Sampler, transform};

type Mention<T> = fn(&mut Generator, &mut [T], &mut [T]) -> Result<(), Error>;

#[used]
static EVERY_KERNEL: (Mention<f32>, Mention<f64>, Mention<u64>) = (floats, floats, counts);

macro_rules! mention {
    (
        floats { $($(#[$_a:meta])* $_b:ident = $float:ident::{$new:ident, $each:ident}($($real:ident),*);)* }
        counts { $($(#[$_c:meta])* $_d:ident = $count:ident::$_e:tt($($name:ident: $type:ty),*);)* }
    ) => {
        fn floats<T: Float>(rng: &mut Generator, out: &mut [T], other: &mut [T]) -> Result<(), Error> {
            $({
                $(let $real = out[0];)*
                verbs(rng, crate::$float::$new($($real),*)?, out);
                rng.fill_from(&crate::$float::<T>::$each($(Parameter::Number($real)),*)?, out);
            })*
            functions(rng, out, other)
        }

        fn counts(rng: &mut Generator, out: &mut [u64], _: &mut [u64]) -> Result<(), Error> {
            $({
                $(let $name = out[0] as $type;)*
                verbs(rng, crate::$count::new($($name),*)?, out);
                rng.fill_from(&crate::$count::each($($name),*)?, out);
            })*
            Ok(())
        }
    };
}

crate::catalogue!(mention);

fn verbs<T>(rng: &mut Generator, distribution: impl Sampler<T>, out: &mut [T]) {
    rng.fill_from(&distribution, out);
    out[0] = rng.draw(&distribution);
}

fn functions<T: Float>(rng: &mut Generator, x: &mut [T], y: &mut [T]) -> Result<(), Error> {
    rng.fill_normal_at(0, &[0], x);
    #[cfg(feature = "alloc")]
    rng.fill_rows(&crate::MultivariateNormal::new(x, y)?, x);
    #[cfg(feature = "alloc")]
    rng.fill_rows(&crate::Dirichlet::new(y)?, x);
    transform::exp(x);
    transform::ln(x);
    transform::normal_cdf(x);
    transform::inverse_cdf(x)?;
    transform::box_muller(x, y)
}
