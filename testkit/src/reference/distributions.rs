//! "Distributions" in `docs/sequences.md`.

use std::f64::consts::LN_2;

use super::arithmetic::two_to;
use super::attempt::Attempt;
use super::counter::CounterKey;
use super::real::{Real, fma};
use super::sequences::Key;
use super::{counts, gamma, truncated};
use crate::{Subject, Type};

pub fn samples(key: Key, subject: &Subject, position: u64, count: usize) -> Vec<f64> {
    let (name, written) = (subject.name.as_str(), subject.sample_type);
    let t = if written == Type::U64 || name == "truncated_normal" { Type::F64 } else { written };
    let parameters: Vec<Real> =
        subject.parameters.iter().map(|&x| t.real(written.round(x))).collect();
    let sample = |first: Attempt| {
        written.round(first.until_accepted(|attempt| formula(name, &parameters, attempt)).value)
    };
    Attempt::firsts(key, subject.method, t, position, count).into_iter().map(sample).collect()
}

/// The count that a Poisson or binomial with a small mean makes of a chosen word.
pub fn count_of_word(name: &str, parameters: &[f64], word: u64) -> f64 {
    let parameters: Vec<Real> = parameters.iter().map(|&x| Type::F64.real(x)).collect();
    let attempt = Attempt::first(Type::F64.real(0.0), word, CounterKey::new([0; 32], 5, 0), 0);
    formula(name, &parameters, &attempt).unwrap().value
}

/// The sample, unless this attempt is rejected.
fn formula(name: &str, parameters: &[Real], attempt: &Attempt) -> Option<Real> {
    let Attempt { z, s, .. } = *attempt;
    let (e, zero) = (s.exponential(), s.t.real(0.0));
    Some(match (name, parameters) {
        ("normal", &[mean, std_dev]) => mean + std_dev * z,
        ("log_normal", &[mu, sigma]) => fma(z, sigma, mu).exp(),
        ("truncated_normal", &[mean, std_dev, low, high]) => {
            s.t.real(truncated::sample([mean, std_dev, low, high].map(f64::from), s.value))
        }
        ("uniform", &[low, high]) => {
            let (end, top) =
                (if s < 0.0 { high } else { low }, if low == high { low } else { high.below() });
            (end + s * (high - low)).min(top)
        }
        ("exponential", &[mean]) => e * mean,
        ("rayleigh", &[scale]) => (2.0 * e).sqrt() * scale,
        ("weibull", &[scale, _]) if scale == 0.0 => scale,
        ("weibull", &[scale, shape]) => {
            let root = (e.neg_ln() * (-0.5 / shape)).exp();
            root * scale * root
        }
        ("cauchy", &[median, scale]) => {
            let (sin, cos) = s.turn();
            fma(cos / sin * -s.signum(), scale, median)
        }
        ("laplace", &[location, scale]) => {
            let x = (2.0 * s.abs()).neg_ln();
            fma(if s > 0.0 { -x } else { x }, scale, location)
        }
        ("gumbel", &[location, scale]) => fma(e.neg_ln(), scale, location),
        ("geometric", &[p]) if p == 1.0 => zero,
        ("geometric", &[p]) => (e * (1.0 / p.exponential())).floor(),
        ("gamma", &[shape, scale]) => {
            gamma::gamma(shape, if shape == 0.0 { zero } else { scale }, attempt)?
        }
        ("chi_squared", &[df]) => gamma::chi_squared(df, attempt)?,
        ("noncentral_chi_squared", &[df, noncentrality]) => {
            gamma::noncentral(df, noncentrality, attempt)?
        }
        ("student_t", &[df]) => student_t(df.min(two_to(60)), e, attempt.extra(1)[0]),
        ("beta", &[a, b]) => gamma::beta(a, b, attempt)?,
        ("poisson", &[mean]) => counts::poisson(mean, attempt)?,
        ("binomial", &[trials, p]) => counts::binomial(trials, p, attempt)?,
        ("negative_binomial", &[successes, p]) => {
            let mean = formula("gamma", &[successes, (1.0 - p) / p], attempt)?.min(4e15);
            attempt.numbered(1 << 31).until_accepted(|attempt| counts::poisson(mean, attempt))
        }
        _ => panic!("the reference has no formula for {name}"),
    })
}

fn student_t(df: Real, e: Real, angle: Real) -> Real {
    let (y, (sin, _)) = (e * (1.0 / df), angle.sin_cos_pi());
    if y > 20.0 {
        let root = (y * 0.5).exp();
        return root * (df.sqrt() * sin) * root;
    }
    let rise = if y < LN_2 / 2.0 { y * y.polynomial("EXP") } else { y.exp() - 1.0 };
    (rise * df * (rise + 2.0)).sqrt() * sin
}
