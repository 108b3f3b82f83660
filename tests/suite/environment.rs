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

/// Each case needs a process in which nothing else has used rayon, so this test runs itself again.
#[cfg(unix)]
#[test]
fn a_parallel_fill_ends_in_a_forked_child() {
    use std::env;
    use std::process::Command;

    use gaussfill::Generator;

    const CASE: &str = "GAUSSFILL_TEST_PARENT_USES";
    let Ok(case) = env::var(CASE) else {
        for case in ["nothing", "gaussfill", "rayon"] {
            let mut command = Command::new(env::current_exe().unwrap());
            command.args(["--exact", thread::current().name().unwrap()]);
            let output = command.env(CASE, case).env("RAYON_NUM_THREADS", "3").output().unwrap();
            let text = String::from_utf8_lossy(&output.stdout);
            assert!(text.contains("ok. 1 passed"), "after the parent used {case}: {text}");
        }
        return;
    };

    let expected: Vec<f64> = Generator::new(1).normal_vec(1 << 20);
    let fills_rightly = || {
        let mut values = vec![0.0; expected.len()];
        Generator::new(1).par_fill_normal(&mut values);
        values == expected
    };
    match case.as_str() {
        "gaussfill" => assert!((0..5).all(|_| fills_rightly())),
        "rayon" => assert_eq!(rayon::broadcast(|_| ()).len(), 3),
        _ => {}
    }
    // SAFETY: the child never returns to the test harness, and the status is a valid place.
    unsafe {
        let (child, mut status) = (libc::fork(), -1);
        if child == 0 {
            // This ends a child that would wait for ever.
            libc::alarm(120);
            libc::_exit((!(0..3).all(|_| fills_rightly())).into());
        }
        assert_eq!((libc::waitpid(child, &mut status, 0), status), (child, 0));
    }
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
        let standard = testkit::KnownAnswer::all()
            .into_iter()
            .filter(|known| known.subject.name == "standard_normal");
        for known in standard {
            for backend in gaussfill::Backend::available() {
                let mut rng = known.generator().with_backend(backend);
                let bits = known.subject.take(&mut rng, testkit::Verb::Fill, known.count, 0);
                assert_eq!(known.dispute(&bits), None);
            }
        }
    };
    thread::spawn(check).join().unwrap();
}
