//! Fills of standard normals.

use gaussfill::{Backend, Generator, Method};

use super::peers::{self, Number};
use super::race::Job;
use super::{Judge, LEN, Race, generator, mkl};

pub fn fill<T: Number>(mut rng: Generator) -> impl FnMut(&mut [T]) {
    move |out| rng.fill_normal(out)
}

fn mkl<T: Number>(methods: &[(&str, i32)]) -> Vec<(String, Job<'static, T>)> {
    mkl::fill("Gaussian", methods, &[T::zero(), T::one()])
}

fn against_the_best<T: Number>(label: impl ToString, len: usize) -> Race<'static, T> {
    Race::new(label, len)
        .with("gaussfill", fill(generator()))
        .with_best("MKL", mkl(mkl::GAUSSIAN))
        .with("Ziggurat", peers::ziggurat())
}

pub fn headline<T: Number>(judge: &mut impl Judge) {
    judge.race(against_the_best::<T>(generator().backend(), LEN));
}

pub fn backends<T: Number>(judge: &mut impl Judge) {
    let race = Backend::available().fold(Race::<T>::new("", LEN), |race, backend| {
        race.with(backend, fill(generator().with_backend(backend)))
    });
    judge.race(
        race.with("Ziggurat", peers::ziggurat())
            .with("textbook Box-Muller", peers::textbook())
            .with("`wide` + `multiversion`", peers::wide()),
    );
}

pub fn methods<T: Number>(judge: &mut impl Judge) {
    for (len, offset) in [(LEN, 0), (7, 1), (100_003, 1)] {
        let mut words = generator();
        judge.race(
            Race::<T> { offset, ..Race::new(len, len) }
                .with("Box-Muller", fill(generator()))
                .with("polar", fill(generator().with_method(Method::Polar)))
                .with("inverse CDF", fill(generator().with_method(Method::InverseCdf)))
                .with_best("MKL's inverse CDF", mkl(&mkl::GAUSSIAN[2..]))
                .with("Ziggurat", peers::ziggurat())
                .with("Ziggurat on our words", |out| out.fill_with(|| T::ziggurat(&mut words)))
                .with("twelve uniforms", peers::twelve_uniforms()),
        );
    }
}

/// Sizes that fit no boundary, in slices that start off a cache line.
pub fn sizes<T: Number>(judge: &mut impl Judge) {
    for len in [1, 7, 1000, 100_003, 30_000_000] {
        judge.race(Race { offset: 1, ..against_the_best::<T>(len, len) });
    }
}

pub fn memory<T: Number>(judge: &mut impl Judge) {
    for (label, bytes) in [("16 KiB", 1 << 14), ("16 MiB", 1 << 24), ("1 GiB", 1 << 30)] {
        let race = Race::<T>::new(label, bytes / size_of::<T>());
        judge.race(race.with("gaussfill", fill(generator())).with("plain stores", peers::stores()));
    }
}
