//! "Arithmetic" and "Functions" in `docs/sequences.md`.
//!
//! Numbers of both types are held in `f64`. A sum, product, quotient or root of `f32` that is
//! rounded to `f64` and then to `f32` is the same as if rounded once.

use std::collections::HashMap;
use std::f64::consts::{LN_2, LOG2_E, SQRT_2};
use std::sync::LazyLock;

use crate::Type;

static TABLES: LazyLock<HashMap<(&str, Type), Vec<f64>>> = LazyLock::new(|| {
    let text = concat!(
        include_str!("../../../coefficients/atanh.txt"),
        include_str!("../../../coefficients/exp.txt"),
        include_str!("../../../coefficients/hazard.txt"),
        include_str!("../../../coefficients/log2.txt"),
        include_str!("../../../coefficients/quantile.txt"),
        include_str!("../../../coefficients/sin_cos.txt"),
        include_str!("../../../coefficients/stirling.txt"),
    );
    let entry = |line: &'static str| {
        let fields: Vec<&str> = line.split(' ').collect();
        let numbers =
            fields[2..].iter().map(|number| hexf_parse::parse_hexf64(number, false).unwrap());
        ((fields[0], if fields[1] == "f32" { Type::F32 } else { Type::F64 }), numbers.collect())
    };
    text.lines().filter(|line| !line.starts_with('#')).map(entry).collect()
});

pub fn two_to(n: i32) -> f64 {
    2.0_f64.powi(n)
}

impl Type {
    pub fn bits(self) -> i32 {
        if self == Self::F32 { 32 } else { 64 }
    }

    pub fn fraction_bits(self) -> i32 {
        if self == Self::F32 { 23 } else { 52 }
    }

    pub fn row(self) -> usize {
        512 / self.bits() as usize
    }

    pub fn batch(self) -> usize {
        16 * self.row()
    }

    pub fn ulp(self, x: f64) -> f64 {
        x.abs() - self.below(x.abs())
    }

    pub fn fma(self, a: f64, b: f64, c: f64) -> f64 {
        if self == Self::F32 {
            (a as f32).mul_add(b as f32, c as f32).into()
        } else {
            a.mul_add(b, c)
        }
    }

    pub fn sqrt_2(self) -> f64 {
        self.round(SQRT_2)
    }

    pub fn table(self, name: &'static str) -> &'static [f64] {
        &TABLES[&(name, self)]
    }

    pub fn polynomial(self, name: &'static str, x: f64) -> f64 {
        let table = self.table(name);
        let horner = |first: usize, step: usize, x: f64| {
            let terms = table[first..].iter().copied().step_by(step);
            terms.rev().reduce(|sum, term| self.fma(sum, x, term)).unwrap()
        };
        if table.len() <= 12 {
            return horner(0, 1, x);
        }
        let square = self.round(x * x);
        self.fma(horner(1, 2, square), x, horner(0, 2, square))
    }

    /// x 2^k from `least` up to twice that, and k.
    pub fn normalize(mut x: f64, least: f64) -> (f64, f64) {
        let mut k = 0.0;
        while x < least {
            (x, k) = (x * 2.0, k + 1.0);
        }
        while x >= 2.0 * least {
            (x, k) = (x / 2.0, k - 1.0);
        }
        (x, k)
    }

    pub fn series(self, q: f64, k: f64) -> f64 {
        self.fma(q, self.polynomial("LOG2", self.round(q * q)), k * two_to(self.fraction_bits()))
    }

    fn depth_from(self, fall: f64, k: f64) -> f64 {
        self.series(self.round(fall / self.round(2.0 - fall)), k)
    }

    pub fn depth(self, x: f64) -> f64 {
        let (factor, k) = Self::normalize(x, self.sqrt_2() / 2.0);
        self.depth_from(1.0 - factor, k)
    }

    fn natural(self, depth: f64) -> f64 {
        self.round(depth * self.round(LN_2 / two_to(self.fraction_bits())))
    }

    pub fn neg_ln(self, x: f64) -> f64 {
        self.natural(self.depth(x))
    }

    pub fn exponential(self, s: f64) -> f64 {
        let rest = self.round(s.ceil() - s);
        if rest < self.sqrt_2() / 2.0 {
            self.neg_ln(rest)
        } else {
            self.natural(self.depth_from(s, 0.0))
        }
    }

    pub fn sin_cos(self, x: f64) -> (f64, f64) {
        let square = self.round(x * x);
        (self.round(x * self.polynomial("SIN", square)), self.polynomial("COS", square))
    }

    pub fn exp(self, x: f64) -> f64 {
        let (x, ln_2) = (x.clamp(-1000.0, 1000.0), self.table("LN_2_PARTS"));
        let rounder = 1.5 * two_to(self.fraction_bits());
        let n = self.fma(x, self.round(LOG2_E), rounder) - rounder;
        let r = self.fma(n, -ln_2[1], self.fma(n, -ln_2[0], x));
        let half = n as i32 / 2;
        self.round(
            self.fma(r, self.polynomial("EXP", r), 1.0) * two_to(half) * two_to(n as i32 - half),
        )
    }

    pub fn quantile(self, s: f64) -> f64 {
        let d = s.abs();
        let w = self.neg_ln(self.round(d * two_to(66) * self.round(1.0 - d)) / two_to(64));
        let (factor, name, x) = if w > 8.0 {
            (w.sqrt(), "QUANTILE_TAIL", -self.neg_ln(w / 64.0))
        } else {
            (1.0 - 2.0 * d, "QUANTILE_MIDDLE", w - 3.0)
        };
        -s.signum() * self.round(self.round(factor) * self.polynomial(name, self.round(x)))
    }
}
