//! Threads, processes and floating-point modes.

use std::collections::HashSet;
use std::thread;

fn free_values() -> [u64; 4] {
    let mut values = [0.0_f64; 4];
    gaussfill::fill_normal(&mut values);
    values.map(f64::to_bits)
}

#[test]
fn the_free_function_differs_in_each_thread_and_call() {
    let threads: Vec<_> =
        (0..8).map(|_| thread::spawn(|| [free_values(), free_values()].concat())).collect();
    let values: HashSet<u64> =
        threads.into_iter().flat_map(|thread| thread.join().unwrap()).collect();
    assert_eq!(values.len(), 8 * 8);
}

#[cfg(unix)]
#[test]
fn the_free_function_differs_in_each_process() {
    use std::io::{Read, Write};

    // This leaves values in the buffer, which a child must not hand out again.
    let mut values = HashSet::from(free_values());
    for _ in 0..3 {
        let (mut reader, mut writer) = std::io::pipe().unwrap();
        // SAFETY: the child takes no lock and allocates nothing before it exits.
        let child = unsafe { libc::fork() };
        if child == 0 {
            let written = writer.write_all(free_values().map(u64::to_le_bytes).as_flattened());
            unsafe { libc::_exit(written.is_err().into()) }
        }
        drop(writer);
        let mut bytes = [[0; 8]; 4];
        reader.read_exact(bytes.as_flattened_mut()).unwrap();
        // SAFETY: a null status is allowed.
        assert_eq!(unsafe { libc::waitpid(child, std::ptr::null_mut(), 0) }, child);
        values.extend(bytes.map(u64::from_le_bytes));
    }
    values.extend(free_values());
    assert_eq!(values.len(), 5 * 4);
}

/// Audio hosts and `-ffast-math` libraries leave these modes on.
#[cfg(target_arch = "x86_64")]
#[test]
fn standard_normals_do_not_change_under_flush_to_zero() {
    use std::hint::black_box;

    const FLUSH_TO_ZERO_AND_DENORMALS_ARE_ZERO: u32 = 0x1f80 | 0x8040;
    let check = || {
        // SAFETY: the mode ends with this thread, which holds no value that was computed before.
        unsafe { std::arch::asm!("ldmxcsr [{}]", in(reg) &FLUSH_TO_ZERO_AND_DENORMALS_ARE_ZERO) };
        assert_eq!((black_box(f32::MIN_POSITIVE) / 2.0).to_bits(), 0);
        let standard = crate::common::KnownAnswer::all()
            .into_iter()
            .filter(|known| known.subject.name == "standard-normal");
        for known in standard {
            for backend in gaussfill::Backend::available() {
                let mut rng = known.generator().with_backend(backend);
                let bits = known.subject.take(&mut rng, crate::common::Verb::Fill, known.count, 0);
                assert_eq!(known.dispute(&bits), None);
            }
        }
    };
    thread::spawn(check).join().unwrap();
}
