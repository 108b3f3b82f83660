//! What the battery needs to know of `f32` and `f64`.

use gaussfill::Float;

pub trait Precision: Float {
    const NAME: &str;
    /// The gap from 1 to the next float.
    const GAP: f64;
    /// The least positive float that is not subnormal.
    const LEAST: f64;
    /// The values in one step of the lanes.
    const ROW: usize = 64 / size_of::<Self>();

    /// The float nearest to `x`.
    fn of(x: f64) -> Self;
    /// The next float up.
    fn successor(self) -> Self;
}

macro_rules! precision {
    ($($float:ident),*) => {$(
        impl Precision for $float {
            const NAME: &str = stringify!($float);
            const GAP: f64 = $float::EPSILON as f64;
            const LEAST: f64 = $float::MIN_POSITIVE as f64;

            fn of(x: f64) -> Self {
                x as Self
            }

            fn successor(self) -> Self {
                self.next_up()
            }
        }
    )*};
}

precision!(f32, f64);
