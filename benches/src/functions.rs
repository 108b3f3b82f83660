//! The elementary functions, beside loops over those of `std` and of the crate `libm`.

use gaussfill::transform;
use libm::Libm;

use crate::number::{Number, scattered};
use crate::race::Race;
use crate::table::Table;

/// The functions that the crate `libm` has apart for each type.
pub trait LibmFunctions: Number {
    fn libm_exp(self) -> Self;
    fn libm_ln(self) -> Self;
    fn libm_erfc(self) -> Self;
}

macro_rules! libm_functions {
    ($float:ty) => {
        impl LibmFunctions for $float {
            fn libm_exp(self) -> Self {
                Libm::<Self>::exp(self)
            }

            fn libm_ln(self) -> Self {
                Libm::<Self>::log(self)
            }

            fn libm_erfc(self) -> Self {
                Libm::<Self>::erfc(self)
            }
        }
    };
}

libm_functions!(f32);
libm_functions!(f64);

/// gaussfill works in place, so its times include a copy of the input. `std` has no `erfc`.
pub fn functions<T: LibmFunctions>(table: &mut Table) {
    let len = table.len;
    let (signed, positive) = (scattered(1, -4.0, 4.0, len), scattered(1, 0.01, 100.0, len));
    let race = |name| Race::<T>::new(format!("`{name}`, {len}"), len);
    table.race(
        race("exp")
            .with("gaussfill", in_place(&signed, transform::exp))
            .with("`std`", in_a_loop(&signed, T::exp))
            .with("`libm`", in_a_loop(&signed, T::libm_exp)),
    );
    table.race(
        race("ln")
            .with("gaussfill", in_place(&positive, transform::ln))
            .with("`std`", in_a_loop(&positive, T::ln))
            .with("`libm`", in_a_loop(&positive, T::libm_ln)),
    );
    let normal_cdf = |x: T| T::nearest(0.5) * (-x * T::FRAC_1_SQRT_2()).libm_erfc();
    table.race(
        race("normal_cdf")
            .with("gaussfill", in_place(&signed, transform::normal_cdf))
            .with_best("`std`", Vec::new())
            .with("`libm`", in_a_loop(&signed, normal_cdf)),
    );
}

pub fn in_place<T: Copy>(input: &[T], function: impl Fn(&mut [T])) -> impl FnMut(&mut [T]) {
    move |out| {
        out.copy_from_slice(input);
        function(out);
    }
}

fn in_a_loop<T: Copy>(input: &[T], function: impl Fn(T) -> T) -> impl FnMut(&mut [T]) {
    move |out| out.iter_mut().zip(input).for_each(|(y, &x)| *y = function(x))
}
