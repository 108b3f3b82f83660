//! Panics unless the backends here are those in `BACKENDS`, as set when this was built, and each
//! gives every known answer.

#[cfg(feature = "faulty-maths")]
mod faulty_maths;

use gaussfill::Backend;

fn main() {
    #[cfg(feature = "faulty-maths")]
    faulty_maths::assert_linked();
    let names: Vec<String> = Backend::available().map(|backend| backend.to_string()).collect();
    if let Some(expected) = option_env!("BACKENDS") {
        assert_eq!(names.join(" "), expected);
    }
    Backend::available().for_each(testkit::check_known_answers);
    println!("known answers hold on: {}", names.join(" "));
}
