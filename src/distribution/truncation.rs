//! The quantile of a normal that is confined to an interval, in `f64`.
//!
//! The interval is first put in standard units, and mirrored if need be so that it leans to the
//! right: it runs from `a` to `b`, with `b` at least `-a`. A uniform is squeezed into the share of
//! (0, 1) that the interval covers, and then inverted in one of two ways.
//!
//! - Near the mean, by the normal's quantile.
//! - Far from the mean that would underflow, and on a narrow interval it would round to a handful
//!   of values. There the sample is found as an offset from `a`, in log space: see [`Edge`].

use crate::math::{
    exp, exp_m1, hazard_excess, neg_ln, normal_quantile, normal_tail, standard_exponential,
};
use crate::simd::{Mask, Vector, out_of_line, power_of_two};

/// The normal's quantile is used for intervals that start before `FAR` and are wider than `NARROW`.
const FAR: f64 = 8.0;
const NARROW: f64 = 1.0 / 64.0;
/// This many standard deviations on, no probability is left that an `f64` can hold.
const ENDLESS: f64 = 40.0;

/// A sample is `origin + unit * standard`, where `standard` is a quantile or an offset.
#[derive(Clone, Copy)]
pub struct Truncation<V> {
    pub origin: V,
    /// It is negative if the interval is mirrored.
    pub unit: V,
    /// The probabilities below, inside and above the interval. Each is accurate if it is small.
    pub below: V,
    pub inside: V,
    pub above: V,
    /// The fields of an [`Edge`]. Where the normal's quantile is used, the excess is -1.
    pub edge: V,
    pub excess: V,
}

impl<V: Vector> Truncation<V> {
    #[inline(always)]
    pub fn new(mean: V, std_dev: V, low: V, high: V) -> Self {
        // Most parameters are nowhere near a special case, and telling that is far less work.
        let moderate = std_dev.gt(0.0) & (std_dev.max(mean.abs())).lt(power_of_two(900));
        if (moderate & (high - low).gt(std_dev * (2.0 * NARROW))).all() {
            let (a, b, mirrored) = lean_right((low - mean) / std_dev, (high - mean) / std_dev);
            if a.lt(FAR).all() {
                return Self::near_the_mean(mean, mirrored.select(-std_dev, std_dev), a, b);
            }
        }
        out_of_line(
            mean.isa(),
            #[inline(always)]
            move || Self::of_any(mean, std_dev, low, high),
        )
    }

    #[inline(always)]
    fn of_any(mean: V, std_dev: V, low: V, high: V) -> Self {
        let no_spread = std_dev.eq(0.0);
        let std_dev = no_spread.select(2.0, std_dev);
        let (a, b, mirrored) =
            lean_right(standardize(low, mean, std_dev), standardize(high, mean, std_dev));
        let width = standardize(high, low, std_dev);

        // A constant is the mean with a unit of 0, which the caller clamps.
        let constant = no_spread | low.eq(high) | a.eq(f64::INFINITY);
        let unit = constant.select(0.0, mirrored.select(-std_dev, std_dev));
        let by_quantile = a.lt(FAR) & width.gt(NARROW);
        let whole_line = constant | !by_quantile;
        let near = Self::near_the_mean(
            mean,
            unit,
            whole_line.select(-ENDLESS, a),
            whole_line.select(ENDLESS, b),
        );
        let by_edge = !(constant | by_quantile);
        if !by_edge.any() {
            return near;
        }
        near.with_edges(by_edge, mirrored.select(high, low), a, width, high - low)
    }

    /// Where `by_edge` holds, changes to offsets from `origin`, which is `a` in standard units. The
    /// interval is `width` of those wide, or `length` in the sample's own.
    #[inline(always)]
    fn with_edges(self, by_edge: V::Mask, origin: V, a: V, width: V, length: V) -> Self {
        // On so narrow an interval only `a * width` matters. A smaller unit keeps that, and keeps
        // the offsets from underflowing.
        let (a, width, least) =
            (by_edge.select(a, FAR), by_edge.select(width, ENDLESS), power_of_two(-600));
        let tiny = width.lt(least);
        let a = a * (width.min(least) / least);
        let tiny_unit = (tiny.select(length, 0.0) * (1.0 / least)) | (self.unit & V::SIGN);
        let (edge, width) = (Edge { a, excess: hazard_excess(a) }, width.max(least));
        let (inside, above) = edge.shares_within(width);
        Self {
            origin: by_edge.select(origin, self.origin),
            unit: tiny.select(tiny_unit, self.unit),
            below: by_edge.select(0.0, self.below),
            inside: by_edge.select(inside, self.inside),
            above: by_edge.select(above, self.above),
            edge: a,
            excess: by_edge.select(edge.excess, -1.0),
        }
    }

    /// The interval from `a` to `b`, for sampling by the normal's quantile.
    #[inline(always)]
    fn near_the_mean(mean: V, unit: V, a: V, b: V) -> Self {
        let (beyond_a, above) = (tail_beyond(a), tail_beyond(b));
        let (left, rest) = (a.lt(0.0), a.constant(1.0) - beyond_a);
        let (below, inside) = (left.select(beyond_a, rest), left.select(rest, beyond_a) - above);
        Self {
            origin: mean,
            unit,
            below,
            inside,
            above,
            edge: a.constant(FAR),
            excess: a.constant(-1.0),
        }
    }

    /// The sample of the signed uniform `u`. Rounding may put it just outside the interval.
    #[inline(always)]
    pub fn quantile(self, u: V) -> V {
        // A mirrored interval takes 1 - u, so that the sample still rises with u.
        let u = self.squeeze(u ^ (self.unit & V::SIGN));
        let by_edge = self.excess.ge(0.0);
        let mut standard = u;
        if !by_edge.all() {
            standard = normal_quantile(u);
        }
        if by_edge.any() {
            let edge = Edge { a: self.edge, excess: by_edge.select(self.excess, 1.0 / FAR) };
            let u = by_edge.select(u, 0.25);
            let offset = out_of_line(
                u.isa(),
                #[inline(always)]
                move || edge.offset(standard_exponential(u)),
            );
            standard = by_edge.select(offset, standard);
        }
        standard.mul_add(self.unit, self.origin)
    }

    /// Maps (0, 1) onto the inside, from one signed uniform to another.
    #[inline(always)]
    fn squeeze(self, u: V) -> V {
        let upper_half = u.sign_bit();
        let from_0 = (upper_half.select(1.0, 0.0) + u).mul_add(self.inside, self.below);
        let from_1 = (upper_half.select(0.0, 1.0) - u).mul_add(self.inside, self.above);
        from_0.lt(from_1).select(from_0, -from_1)
    }
}

/// (x - y) / std_dev, also where only the difference overflows.
#[inline(always)]
fn standardize<V: Vector>(x: V, y: V, std_dev: V) -> V {
    let difference = x - y;
    let finite = difference.is_finite();
    finite.select(difference, x * 0.5 - y * 0.5) / std_dev * finite.select(1.0, 2.0)
}

/// The interval from `a` to `b`, mirrored where it leans to the left, and where that was.
#[inline(always)]
fn lean_right<V: Vector>(a: V, b: V) -> (V, V, V::Mask) {
    let mirrored = b.lt(-a);
    (mirrored.select(-b, a), mirrored.select(-a, b), mirrored)
}

/// The standard normal's probability beyond |z|, which may be infinite.
#[inline(always)]
fn tail_beyond<V: Vector>(z: V) -> V {
    let within_reach = z.abs().lt(ENDLESS);
    if !within_reach.any() {
        return z.constant(0.0);
    }
    within_reach.select(normal_tail(within_reach.select(z.abs(), 1.0)), 0.0)
}

/// The standard normal beyond `a`.
///
/// Its tail falls by a factor of e^drop from `a` to `a + offset`, where the drop is the integral of
/// the hazard. So a sample is the offset whose drop is a standard exponential.
#[derive(Clone, Copy)]
struct Edge<V> {
    a: V,
    /// The hazard at `a`, less `a`.
    excess: V,
}

impl<V: Vector> Edge<V> {
    /// Of what is beyond the edge, the shares that lie within `width` and past it.
    #[inline(always)]
    fn shares_within(self, width: V) -> (V, V) {
        let endless = width.gt(ENDLESS);
        if endless.all() {
            return (width.constant(1.0), width.constant(0.0));
        }
        let width = endless.select(NARROW, width);
        let log_past = -self.drop_to(width, hazard_excess(width + self.a));
        (endless.select(1.0, -exp_m1(log_past)), endless.select(0.0, exp(log_past)))
    }

    /// The drop to `offset`, where the hazard has this `excess`.
    #[inline(always)]
    fn drop_to(self, offset: V, excess: V) -> V {
        let hazard = self.a + self.excess;
        let of_hazard = neg_ln(hazard / (offset + self.a + excess));
        let exact = offset.mul_add(offset * 0.5 + self.a, of_hazard);
        // For a short offset, rounding in that logarithm outweighs the curve of the hazard.
        let bend = offset * self.excess;
        bend.lt(power_of_two(-16)).select(offset * hazard * (bend * 0.5 + 1.0), exact)
    }

    /// The offset with this `drop`. The hazard is so nearly straight that two steps find it.
    #[inline(always)]
    fn offset(self, drop: V) -> V {
        let first = straight_step(drop, self.a, self.excess);
        let z = first + self.a;
        let excess = hazard_excess(z);
        first + straight_step(drop - self.drop_to(first, excess), z, excess)
    }
}

/// How far past `z` the tail has this `drop`, if the hazard keeps to its tangent there. The
/// tangent's slope is the hazard times its `excess`.
#[inline(always)]
fn straight_step<V: Vector>(drop: V, z: V, excess: V) -> V {
    let flat = drop / (z + excess);
    flat / ((flat * excess * 0.5 + 0.25).sqrt() + 0.5)
}
