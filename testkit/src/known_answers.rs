//! Reads `tests/known_answers.txt`, whose header gives its format.

use gaussfill::{Backend, Generator};

use crate::{Subject, Verb};

/// One line.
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
        let lines = include_str!("../../tests/known_answers.txt").lines();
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
