//! Every kind of value that a generator gives, behind one interface, and the known answers for them.

#![allow(dead_code, reason = "each test program uses a part")]

use gaussfill::rand_core::Rng;
use gaussfill::{
    Backend, Cauchy, Exponential, Float, Generator, LogNormal, Method, MultivariateNormal, Normal,
    Rayleigh, Sampler, TruncatedNormal, Uniform, Weibull, transform,
};

/// A way to ask for values.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Verb {
    Fill,
    /// One at a time.
    Draw,
    /// From a copy of the distribution for each.
    Each,
    /// Added to zeros.
    Add,
    #[cfg(feature = "rayon")]
    Parallel,
}

/// A method, a type and a distribution, written as in `tests/known_answers.txt`.
#[derive(Clone, Debug, PartialEq)]
pub struct Subject {
    pub method: Method,
    pub single: bool,
    pub name: String,
    pub parameters: Vec<f64>,
}

impl Subject {
    fn parse(fields: &[&str]) -> Self {
        let method = match fields[0] {
            "box-muller" => Method::BoxMuller,
            "polar" => Method::Polar,
            "inverse-cdf" => Method::InverseCdf,
            other => panic!("unknown method {other}"),
        };
        let parameters = fields[3..].iter().map(|field| field.parse().unwrap()).collect();
        Self { method, single: fields[1] == "f32", name: fields[2].to_owned(), parameters }
    }

    /// Those of the known answers that take one value of a sequence for each of theirs.
    pub fn elementwise() -> Vec<Self> {
        let mut subjects = Vec::new();
        for KnownAnswer { subject, .. } in KnownAnswer::all() {
            if !subjects.contains(&subject)
                && !subject.name.contains("multivariate")
                && !subject.name.contains("transform")
            {
                subjects.push(subject);
            }
        }
        subjects
    }

    pub fn generator(&self, seed: u64) -> Generator {
        Generator::new(seed).with_method(self.method)
    }

    /// The bits of the next `len` values, from a slice that starts `offset` into its allocation.
    pub fn take(&self, rng: &mut Generator, verb: Verb, len: usize, offset: usize) -> Vec<u64> {
        if self.name == "words" {
            words(rng, verb, len, offset)
        } else if self.single {
            let mut values = vec![0.0_f32; offset + len];
            self.write(rng, verb, &mut values[offset..], |x| x as f32, Generator::normal_f32);
            values[offset..].iter().map(|x| x.to_bits().into()).collect()
        } else {
            let mut values = vec![0.0_f64; offset + len];
            self.write(rng, verb, &mut values[offset..], |x| x, Generator::normal);
            values[offset..].iter().map(|x| x.to_bits()).collect()
        }
    }

    fn write<T: Float>(
        &self,
        rng: &mut Generator,
        verb: Verb,
        out: &mut [T],
        round: fn(f64) -> T,
        normal: fn(&mut Generator) -> T,
    ) {
        let parameters: Vec<T> = self.parameters.iter().copied().map(round).collect();
        let unit = || Uniform::new(round(0.0), round(1.0));
        match (self.name.as_str(), &parameters[..]) {
            ("standard-normal", []) => match verb {
                Verb::Fill | Verb::Each | Verb::Add => rng.fill_normal(out),
                Verb::Draw => out.fill_with(|| normal(rng)),
                #[cfg(feature = "rayon")]
                Verb::Parallel => rng.par_fill_normal(out),
            },
            ("normal", &[a, b]) => sample(rng, verb, out, Normal::new(a, b)),
            ("log-normal", &[a, b]) => sample(rng, verb, out, LogNormal::new(a, b)),
            ("uniform", &[a, b]) => sample(rng, verb, out, Uniform::new(a, b)),
            ("exponential", &[mean]) => sample(rng, verb, out, Exponential::from_mean(mean)),
            ("rayleigh", &[scale]) => sample(rng, verb, out, Rayleigh::new(scale)),
            ("weibull", &[a, b]) => sample(rng, verb, out, Weibull::new(a, b)),
            ("cauchy", &[a, b]) => sample(rng, verb, out, Cauchy::new(a, b)),
            ("truncated-normal", &[a, b, c, d]) => {
                sample(rng, verb, out, TruncatedNormal::new(a, b, c, d))
            }
            ("multivariate-normal", entries) => {
                let (mean, covariance) = entries.split_at(entries.len().isqrt());
                rng.fill_rows(&MultivariateNormal::new(mean, covariance).unwrap(), out);
            }
            ("transform-box-muller", []) => {
                sample(rng, verb, out, unit());
                let (u1, u2) = out.split_at_mut(out.len() / 2);
                transform::box_muller(u1, u2).unwrap();
            }
            ("transform-inverse-cdf", []) => {
                sample(rng, verb, out, unit());
                transform::inverse_cdf(out).unwrap();
            }
            _ => panic!("unknown subject {self:?}"),
        }
    }
}

fn sample<T: Float>(
    rng: &mut Generator,
    verb: Verb,
    out: &mut [T],
    sampler: Result<impl Sampler<T>, gaussfill::Error>,
) {
    let sampler = sampler.unwrap();
    match verb {
        Verb::Fill => rng.fill_from(&sampler, out),
        Verb::Draw => out.fill_with(|| rng.draw(&sampler)),
        Verb::Each => rng.fill_each(&vec![sampler; out.len()], out),
        Verb::Add => rng.add_noise(&sampler, out),
        #[cfg(feature = "rayon")]
        Verb::Parallel => rng.par_fill_from(&sampler, out),
    }
}

fn words(rng: &mut Generator, verb: Verb, len: usize, offset: usize) -> Vec<u64> {
    if verb == Verb::Draw {
        return (0..len).map(|_| rng.next_u64()).collect();
    }
    let mut bytes = vec![0; offset + 8 * len];
    rng.fill_bytes(&mut bytes[offset..]);
    bytes[offset..].as_chunks().0.iter().map(|word| u64::from_le_bytes(*word)).collect()
}

/// One line of `tests/known_answers.txt`.
pub struct KnownAnswer {
    pub seed: u64,
    pub substream: Option<u64>,
    pub position: u64,
    pub count: usize,
    pub subject: Subject,
    question: &'static str,
    answer: &'static str,
}

impl KnownAnswer {
    pub fn all() -> Vec<Self> {
        let lines = include_str!("../known_answers.txt").lines();
        let parse = |line: &'static str| {
            let (question, answer) = line.split_once(" = ").unwrap();
            let fields: Vec<&str> = question.split(' ').collect();
            Self {
                seed: fields[0].parse().unwrap(),
                substream: (fields[1] != "-").then(|| fields[1].parse().unwrap()),
                position: fields[2].parse().unwrap(),
                count: fields[3].parse().unwrap(),
                subject: Subject::parse(&fields[4..]),
                question,
                answer,
            }
        };
        lines.filter(|line| !line.is_empty() && !line.starts_with('#')).map(parse).collect()
    }

    /// The generator, at the position.
    pub fn generator(&self) -> Generator {
        let root = self.subject.generator(self.seed);
        let mut rng = self.substream.map_or(root.clone(), |id| root.substream(id));
        rng.skip(self.position);
        rng
    }

    /// The line as it would be with these values, if that is not how it stands.
    pub fn dispute(&self, bits: &[u64]) -> Option<String> {
        let weighted =
            bits.iter().zip((1_u64..).step_by(2)).map(|(bits, weight)| bits.wrapping_mul(weight));
        let digest = weighted.fold(0, u64::wrapping_add);
        let answer = format!("{:x} {:x} {digest:016x}", bits[0], bits[bits.len() - 1]);
        (answer != self.answer).then(|| format!("{} = {answer}", self.question))
    }
}

/// Panics unless the backend gives every known answer.
pub fn check_known_answers(backend: Backend) {
    let known = KnownAnswer::all();
    assert!(known.len() > 100, "the known answers are missing");
    let dispute = |known: &KnownAnswer| {
        let mut rng = known.generator().with_backend(backend);
        known.dispute(&known.subject.take(&mut rng, Verb::Fill, known.count, 0))
    };
    let disputed: Vec<String> = known.iter().filter_map(dispute).collect();
    assert!(disputed.is_empty(), "{backend} gives instead:\n{}\n", disputed.join("\n"));
}
