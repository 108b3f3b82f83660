//! A normal by id depends on the key, the type, the step, the id and its place, and on nothing else.

use std::collections::HashSet;

use gaussfill::{Backend, Generator, Method};
use rand::RngExt;
use rand::seq::SliceRandom;
use testkit::{Number, bits, in_both_types};

use crate::chance;

on_every_backend!(order_grouping_and_row_length_make_no_difference);
in_both_types!(
    a_long_row_does_not_repeat_itself,
    the_key_the_step_and_every_bit_of_the_id_do,
    the_position_and_the_method_do_not
);

fn rows<T: Number>(rng: &Generator, step: u64, ids: &[u64], row_len: usize) -> Vec<u64> {
    let mut out = vec![T::default(); ids.len() * row_len];
    rng.fill_normal_at(step, ids, &mut out);
    bits(&out)
}

fn order_grouping_and_row_length_make_no_difference(backend: Backend) {
    fn check<T: Number>(backend: Backend) {
        let (chance, root) = (&mut chance(), Generator::new(42));
        // At this step, the first two have a deep `f32` uniform.
        let ids =
            [210_214, 229_174, 0, 0, u64::MAX].into_iter().chain((0..150).map(|_| chance.random()));
        let mut expected: Vec<_> = ids.map(|id| (id, rows::<T>(&root, 7, &[id], 600))).collect();
        let root = root.with_backend(backend);
        for row_len in (0..=13).chain([63, 64, 65, 127, 128, 129, 255, 256, 257, 513]) {
            expected.shuffle(chance);
            for group in expected.chunks(chance.random_range(1..200)) {
                let ids: Vec<u64> = group.iter().map(|(id, _)| *id).collect();
                let expected = group.iter().flat_map(|(_, row)| &row[..row_len]);
                assert!(
                    rows::<T>(&root, 7, &ids, row_len).iter().eq(expected),
                    "rows of {row_len}"
                );
            }
        }
    }
    check::<f32>(backend);
    check::<f64>(backend);
}

fn the_key_the_step_and_every_bit_of_the_id_do<T: Number>() {
    let numbers: Vec<u64> = (0..64).map(|bit| 1 << bit).chain([0, u64::MAX]).collect();
    let mut seen = HashSet::new();
    for root in [Generator::new(1), Generator::new(2), Generator::new(1).substream(0)] {
        for &step in &numbers {
            for row in rows::<T>(&root, step, &numbers, 8).chunks(4) {
                assert!(seen.insert(row.to_vec()), "values repeat at step {step}");
            }
        }
    }
}

fn a_long_row_does_not_repeat_itself<T: Number>() {
    let row = rows::<T>(&Generator::new(1), 0, &[0], 4 * 1000);
    assert_eq!(row.chunks(4).collect::<HashSet<_>>().len(), 1000);
}

fn the_position_and_the_method_do_not<T: Number>() {
    let mut moved = Generator::new(1).with_method(Method::Polar);
    moved.skip(12_345);
    assert_eq!(rows::<T>(&moved, 3, &[4, 5], 3), rows::<T>(&Generator::new(1), 3, &[4, 5], 3));
    assert!(rows::<T>(&moved, 3, &[], 0).is_empty());
}

#[test]
#[should_panic(expected = "a slice of length 5 does not hold 2 equal rows")]
fn unequal_rows_panic() {
    Generator::new(1).fill_normal_at(0, &[1, 2], &mut [0.0; 5]);
}
