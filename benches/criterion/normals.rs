//! The races of the tables `headline` and `sizes`, timed by `criterion`.

use std::hint::black_box;
use std::iter::once;
use std::time::Duration;

use benches::normals::{headline_race, size_races};
use benches::number::Number;
use criterion::{Criterion, Throughput, criterion_group, criterion_main};

fn normals<T: Number>(criterion: &mut Criterion) {
    for race in once(headline_race::<T>()).chain(size_races()) {
        let mut group = criterion.benchmark_group(race.label.replace('`', ""));
        race.run_with(|contestants, buffer| {
            group.throughput(Throughput::Elements(buffer.len() as u64));
            for (name, variants) in contestants {
                for (variant, job) in variants {
                    group.bench_function(format!("{name} {variant}").trim(), |bencher| {
                        bencher.iter(|| job(black_box(buffer)));
                    });
                }
            }
        });
        group.finish();
    }
}

criterion_group! {
    name = races;
    config = Criterion::default()
        .warm_up_time(Duration::from_millis(300))
        .measurement_time(Duration::from_secs(2))
        .sample_size(10);
    targets = normals::<f32>, normals::<f64>
}
criterion_main!(races);
