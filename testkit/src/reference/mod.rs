//! `docs/sequences.md`, one value at a time. It shares no code with the library.

mod arithmetic;
mod attempt;
mod choices;
mod counter;
mod counts;
mod distributions;
mod gamma;
mod real;
mod rows;
mod sequences;
mod transforms;
mod truncated;

pub use attempt::extra_word;
pub use choices::integer_weights;
pub use counter::philox;
pub use distributions::count_of_word;
pub use sequences::{Key, key, pairs, substream};

use crate::{Subject, Type, Values};
use attempt::Attempt;

/// `count` values of a subject, from a generator that has skipped to `position`.
pub fn values(key: Key, subject: &Subject, position: u64, count: usize) -> Values {
    let t = subject.sample_type;
    let normals = || sequences::normals(key, subject.method, t, position, count);
    let attempts = |t, count| Attempt::firsts(key, subject.method, t, position, count);
    let parameters = &subject.parameters[..];
    let numbers = match subject.name.as_str() {
        "words" => return Values::U64(sequences::words(key, position, count)),
        "standard_normal" => normals(),
        "normal_at" => {
            let [step, _, _, row_len] = subject.parameters[..] else { panic!("{subject:?}") };
            let row = |id| counter::normals_at(key, t, step as u64, id).take(row_len as usize);
            subject.ids(count).into_iter().flat_map(row).collect()
        }
        "multivariate_normal" => multivariate(t, &subject.parameters, &normals()),
        "integers" | "bernoulli" | "categorical" | "shuffle" | "choose_distinct" => {
            return Values::U64(discrete(subject, &attempts(Type::F64, count)));
        }
        "choose_distinct_weighted" => {
            let attempts = attempts(Type::F64, parameters.len());
            return Values::U64(
                choices::choose_distinct_weighted(parameters, &attempts)[..count].into(),
            );
        }
        "multinomial" => {
            let row = |attempts: &[_]| rows::multinomial(parameters[0], &parameters[1..], attempts);
            attempts(Type::F64, count).chunks(parameters.len() - 1).flat_map(row).collect()
        }
        "dirichlet" => {
            let row = |attempts: &[_]| rows::dirichlet(t, parameters, attempts);
            attempts(t, count).chunks(parameters.len()).flat_map(row).collect()
        }
        name if name.starts_with("transform_") => {
            let uniform = Subject::new(t, "uniform", &subject.interval());
            transforms::apply(name, t, &distributions::samples(key, &uniform, position, count))
        }
        _ => distributions::samples(key, subject, position, count),
    };
    Values::new(t, &numbers)
}

/// The bits of whole numbers that take one word each.
fn discrete(subject: &Subject, attempts: &[Attempt]) -> Vec<u64> {
    let words = attempts.iter().map(|attempt| attempt.word);
    match (subject.name.as_str(), &subject.whole[..]) {
        ("integers", &[least, greatest]) => {
            let offset = |&first| choices::offset((greatest - least + 1) as u128, first);
            attempts.iter().map(|first| (least + i128::from(offset(first))) as u64).collect()
        }
        ("bernoulli", _) => {
            words.map(|word| choices::bernoulli(subject.parameters[0], word).into()).collect()
        }
        ("categorical", _) => choices::categorical(&subject.parameters, words),
        ("shuffle", []) => choices::shuffle(attempts),
        ("choose_distinct", &[n]) => choices::choose_distinct(n as u64, attempts),
        _ => panic!("the reference has no formula for {subject:?}"),
    }
}

/// For a matrix that Cholesky's elimination factors in order.
fn multivariate(t: Type, entries: &[f64], normals: &[f64]) -> Vec<f64> {
    let d = entries.len().isqrt();
    let entries: Vec<f64> = entries.iter().map(|&entry| t.round(entry)).collect();
    let (mean, covariance) = entries.split_at(d);
    let mut factor = vec![vec![0.0_f64; d]; d];
    for j in 0..d {
        let residual = |i: usize| {
            (0..j).fold(covariance[i * d + j], |rest, k| rest - factor[i][k] * factor[j][k])
        };
        let column: Vec<f64> = (j..d)
            .map(|i| if residual(j) == 0.0 { 0.0 } else { residual(i) / residual(j).sqrt() })
            .collect();
        factor[j..].iter_mut().zip(column).for_each(|(row, entry)| row[j] = entry);
    }
    let entry = |z: &[f64], i: usize| {
        t.round((0..=i).fold(0.0, |sum, j| t.fma(z[j], t.round(factor[i][j]), sum)) + mean[i])
    };
    normals.chunks(d).flat_map(|z| (0..d).map(move |i| entry(z, i))).collect()
}
