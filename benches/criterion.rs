//! Every race under criterion: `cargo bench`, or `cargo bench -- headline` for one table.

mod races;

use std::hint::black_box;
use std::time::Duration;

use criterion::{Criterion, SamplingMode, Throughput};
use gaussfill::Float;
use races::{Judge, Race};

struct Groups {
    criterion: Criterion,
    table: String,
}

impl Judge for Groups {
    fn table(&mut self, name: &str) -> bool {
        self.table = name.to_owned();
        true
    }

    fn race<T: Float>(&mut self, race: Race<T>) {
        let name = format!("{}/{}", self.table, race.label.trim()).replace('`', "");
        let mut group = self.criterion.benchmark_group(name);
        group.throughput(Throughput::Elements(race.len as u64)).sampling_mode(SamplingMode::Flat);
        race.run(|contestants, buffer| {
            for contestant in contestants {
                for (variant, job) in &mut contestant.variants {
                    let name = format!("{} {variant}", contestant.name).trim().replace('`', "");
                    group.bench_function(name, |bencher| bencher.iter(|| job(black_box(buffer))));
                }
            }
        });
        group.finish();
    }
}

fn main() {
    let criterion = Criterion::default()
        .sample_size(10)
        .warm_up_time(Duration::from_millis(100))
        .measurement_time(Duration::from_millis(500))
        .configure_from_args();
    let mut groups = Groups { criterion, table: String::new() };
    races::run(&mut groups);
    groups.criterion.final_summary();
}
