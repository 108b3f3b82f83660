//! The standard normal's hazard: its density over its upper tail. Far from the mean both of those
//! underflow, and the hazard is still an ordinary number, a little more than z.

use fearless_simd::Simd;

use super::Vector;
use super::polynomial::table::HAZARD_EXCESS;

impl<S: Simd, const N: usize> Vector<S, f64, N> {
    /// The hazard at z, less z, for z from -1/32 up.
    ///
    /// Within 4.5 ULP. Worst found: 4.14 at 275475225276.44525.
    #[inline(always)]
    pub fn hazard_excess(self) -> Self {
        let y = self.like(5.0) / (self + 5.0);
        y * (y - 0.5).polynomial(HAZARD_EXCESS)
    }
}
