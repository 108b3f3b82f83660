use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

use gaussfill::{Generator, Method, MultivariateNormal, TruncatedNormal, Weibull, transform};

thread_local!(static ALLOCATIONS: Cell<usize> = const { Cell::new(0) });

struct Counting;

// SAFETY: all the work is `System`'s.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

#[test]
fn sampling_never_allocates() {
    let correlated = MultivariateNormal::new(&[0.0, 0.0], &[1.0, 0.5, 0.5, 1.0]).unwrap();
    let mut values = vec![0.5_f64; 50_000];
    let before = ALLOCATIONS.get();
    assert!(before > 0);

    transform::inverse_cdf(&mut values).unwrap();
    gaussfill::fill_normal(&mut values);
    for method in [Method::BoxMuller, Method::Polar, Method::InverseCdf] {
        let mut rng = Generator::new(1).with_method(method).substream(2);
        rng.skip(1001);
        rng.fill_normal(&mut values);
        rng.fill_rows(&correlated, &mut values);
        rng.add_noise(&Weibull::new(1.0, 2.0).unwrap(), &mut values);
        values[0] = rng.draw(&TruncatedNormal::new(0.0, 1.0, 9.0, 10.0).unwrap());
        Generator::restore(&rng.checkpoint()).unwrap();
    }
    assert_eq!(ALLOCATIONS.get(), before);
}
