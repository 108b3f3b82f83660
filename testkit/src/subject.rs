//! Every kind of value that a generator gives, behind one interface.

use gaussfill::rand_core::Rng;
use gaussfill::{Dirichlet, Float, Generator, Method, MultivariateNormal, Uniform, transform};

use crate::{Family, KnownAnswer, Type, Values, Verb, discrete};

/// In the order of their numbers in `docs/sequences.md`.
pub const METHODS: [Method; 3] = [Method::BoxMuller, Method::Polar, Method::InverseCdf];

/// A method, a type and a distribution, as in `tests/known_answers.txt`.
#[derive(Clone, Debug, PartialEq)]
pub struct Subject {
    pub method: Method,
    pub sample_type: Type,
    /// With underscores, as in the catalogue.
    pub name: String,
    pub parameters: Vec<f64>,
    /// Those of the parameters that are in plain digits, exactly.
    pub whole: Vec<i128>,
}

impl Subject {
    /// With the default method.
    pub fn new(sample_type: Type, name: &str, parameters: &[f64]) -> Self {
        let (name, parameters) = (name.into(), parameters.into());
        Self { method: Method::BoxMuller, sample_type, name, parameters, whole: Vec::new() }
    }

    pub(crate) fn parse(fields: &[&str]) -> Self {
        let method = ["box-muller", "polar", "inverse-cdf"].iter().position(|&m| m == fields[0]);
        // A signed integer is held as its bits.
        let held_as = fields[1].replace('i', "u");
        let sample_type = Type::ALL.into_iter().find(|of| of.to_string() == held_as);
        Self {
            method: METHODS[method.expect("a method")],
            sample_type: sample_type.expect("a type"),
            name: fields[2].replace('-', "_"),
            parameters: fields[3..].iter().map(|field| field.parse().unwrap()).collect(),
            whole: fields[3..].iter().filter_map(|field| field.parse().ok()).collect(),
        }
    }

    /// Those of the known answers that take one position for each value.
    pub fn elementwise() -> Vec<Self> {
        let mut subjects = Vec::new();
        for KnownAnswer { subject, .. } in KnownAnswer::all() {
            let others = ["words", "standard_normal", "integers", "bernoulli", "categorical"];
            let is_elementwise = subject.family().is_some() || others.contains(&&*subject.name);
            if is_elementwise && !subjects.contains(&subject) {
                subjects.push(subject);
            }
        }
        subjects
    }

    /// The first of [`elementwise`](Self::elementwise) with each method, type and name.
    pub fn typical() -> Vec<Self> {
        let kind = |subject: &Self| (subject.method, subject.sample_type, subject.name.clone());
        let mut subjects = Vec::new();
        for subject in Self::elementwise() {
            if subjects.iter().all(|earlier| kind(earlier) != kind(&subject)) {
                subjects.push(subject);
            }
        }
        subjects
    }

    pub fn family(&self) -> Option<&'static Family> {
        Family::find(&self.name, self.sample_type)
    }

    pub fn generator(&self, seed: u64) -> Generator {
        Generator::new(seed).with_method(self.method)
    }

    /// The ids of `normal_at`, for `len` values.
    pub fn ids(&self, len: usize) -> Vec<u64> {
        let [_, first, stride, row_len] = self.parameters[..] else {
            panic!("{self:?} has no ids")
        };
        let id = |i| (first as u64).wrapping_add((stride as u64).wrapping_mul(i));
        (0..len as u64 / row_len as u64).map(id).collect()
    }

    /// The interval of the uniforms that a transform is run on.
    pub fn interval(&self) -> [f64; 2] {
        self.parameters[..].try_into().unwrap_or([0.0, 1.0])
    }

    /// The bits of the next `len` values, from a slice that starts `offset` into its allocation.
    pub fn take(&self, rng: &mut Generator, verb: Verb, len: usize, offset: usize) -> Vec<u64> {
        let mut values = Values::zeros(self.sample_type, offset + len);
        match (self.family(), &mut values) {
            (Some(family), out) => {
                (family.new)(&self.parameters).unwrap().write(rng, verb, out, offset..offset + len);
            }
            (_, Values::F32(out)) => {
                self.write(rng, verb, &mut out[offset..], Generator::normal_f32)
            }
            (_, Values::F64(out)) => self.write(rng, verb, &mut out[offset..], Generator::normal),
            _ if self.name == "words" => return words(rng, verb, len, offset),
            (_, Values::U64(_)) => {
                let subject = (&*self.name, &*self.parameters, &*self.whole);
                return discrete::take(subject, rng, verb, len, offset);
            }
        }
        values.bits().split_off(offset)
    }

    /// The floats that are not in the catalogue.
    fn write<T: Float>(
        &self,
        rng: &mut Generator,
        verb: Verb,
        out: &mut [T],
        normal: fn(&mut Generator) -> T,
    ) {
        match (self.name.as_str(), verb) {
            #[cfg(feature = "verbs")]
            ("standard_normal", Verb::Draw) => out.fill_with(|| normal(rng)),
            #[cfg(feature = "verbs")]
            ("standard_normal", Verb::Parallel) => rng.par_fill_normal(out),
            ("standard_normal", _) => rng.fill_normal(out),
            ("normal_at", _) => {
                rng.fill_normal_at(self.parameters[0] as u64, &self.ids(out.len()), out);
            }
            ("multivariate_normal", _) => {
                let entries: Vec<T> = self.parameters.iter().copied().map(T::nearest).collect();
                let (mean, covariance) = entries.split_at(entries.len().isqrt());
                rng.fill_rows(&MultivariateNormal::new(mean, covariance).unwrap(), out);
            }
            ("dirichlet", _) => {
                let alphas: Vec<T> = self.parameters.iter().copied().map(T::nearest).collect();
                verb.write_rows(&Dirichlet::new(&alphas).unwrap(), rng, out);
            }
            (name, _) => {
                let [low, high] = self.interval().map(T::nearest);
                rng.fill_from(&Uniform::new(low, high).unwrap(), out);
                apply_transform(name, out);
            }
        }
    }
}

fn apply_transform<T: Float>(name: &str, values: &mut [T]) {
    match name {
        "transform_box_muller" => {
            let (u1, u2) = values.split_at_mut(values.len() / 2);
            transform::box_muller(u1, u2).unwrap();
        }
        "transform_inverse_cdf" => transform::inverse_cdf(values).unwrap(),
        "transform_exp" => transform::exp(values),
        "transform_ln" => transform::ln(values),
        "transform_normal_cdf" => transform::normal_cdf(values),
        _ => panic!("unknown subject {name}"),
    }
}

fn words(rng: &mut Generator, verb: Verb, len: usize, offset: usize) -> Vec<u64> {
    #[cfg(feature = "verbs")]
    if verb == Verb::Draw {
        return (0..len).map(|_| rng.next_u64()).collect();
    }
    let mut bytes = vec![0; offset + 8 * len];
    rng.fill_bytes(&mut bytes[offset..]);
    bytes[offset..].as_chunks().0.iter().map(|word| u64::from_le_bytes(*word)).collect()
}
