//! Fills of standard normals.

use std::hint::black_box;

use gaussfill::{Backend, Generator, Method};
use multiversion::multiversion;

use crate::number::Number;
use crate::race::{Race, Variants};
use crate::setting::{LEN, ODD_LENS, generator};
use crate::table::Table;
use crate::{mkl, other_normals};

pub fn fill<T: Number>(mut rng: Generator) -> impl FnMut(&mut [T]) {
    move |out| rng.fill_normal(out)
}

fn mkl<T: Number>(methods: &[(&str, i32)]) -> Variants<'static, T> {
    mkl::fill("Gaussian", methods, &[T::zero(), T::one()])
}

fn against_the_best<T: Number>(label: impl ToString, len: usize) -> Race<'static, T> {
    Race::new(label, len)
        .with("gaussfill", fill(generator()))
        .with_best("MKL", mkl(mkl::GAUSSIAN))
        .with("Ziggurat", other_normals::ziggurat())
}

pub fn headline_race<T: Number>() -> Race<'static, T> {
    against_the_best(generator().backend(), LEN)
}

pub fn headline<T: Number>(table: &mut Table) {
    table.race(headline_race::<T>());
}

pub fn backends<T: Number>(table: &mut Table) {
    let race = Backend::available().fold(Race::<T>::new("", LEN), |race, backend| {
        race.with(backend, fill(generator().with_backend(backend)))
    });
    table.race(
        race.with("Ziggurat", other_normals::ziggurat())
            .with("textbook Box-Muller", other_normals::textbook())
            .with("`wide` + `multiversion`", other_normals::wide()),
    );
}

pub fn methods<T: Number>(table: &mut Table) {
    let mut words = generator();
    table.race(
        Race::<T>::new(table.len, table.len)
            .with("Box-Muller", fill(generator()))
            .with("polar", fill(generator().with_method(Method::Polar)))
            .with("inverse CDF", fill(generator().with_method(Method::InverseCdf)))
            .with_best("MKL's inverse CDF", mkl(&mkl::GAUSSIAN[2..]))
            .with("Ziggurat", other_normals::ziggurat())
            .with("Ziggurat on our words", |out| out.fill_with(|| T::ziggurat(&mut words)))
            .with("twelve uniforms", other_normals::twelve_uniforms()),
    );
}

pub fn size_races<T: Number>() -> impl Iterator<Item = Race<'static, T>> {
    ODD_LENS.into_iter().map(|len| against_the_best(len, len))
}

pub fn sizes<T: Number>(table: &mut Table) {
    size_races::<T>().for_each(|race| table.race(race));
}

pub fn memory<T: Number>(table: &mut Table) {
    for (label, bytes) in [("16 KiB", 1 << 14), ("16 MiB", 1 << 24), ("1 GiB", 1 << 30)] {
        let race = Race::<T>::new(label, bytes / size_of::<T>());
        table.race(
            race.with("gaussfill", fill(generator()))
                .with("plain stores", |out| store(out, black_box(T::nearest(0.1)))),
        );
    }
}

/// Plain stores of a constant: the rate at which the memory takes writes.
#[multiversion(targets("x86_64+avx512f", "x86_64+avx2"))]
fn store<T: Copy>(out: &mut [T], value: T) {
    out.fill(value);
}
