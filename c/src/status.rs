//! What a call returns, and the message that a failure leaves for its thread.

use std::cell::Cell;
use std::ffi::{c_char, c_int};
use std::fmt;
use std::io::Write;
use std::panic::{self, AssertUnwindSafe};

use gaussfill::Error;

use crate::constant::Constant;

#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Status(c_int);

macro_rules! statuses {
    ($(#[doc = $doc:literal] $name:ident = $value:literal,)*) => {
        impl Status {
            $(#[doc = $doc] pub const $name: Self = Self($value);)*
        }

        /// Every status. A released number never changes.
        pub const STATUSES: &[Constant] =
            &[$(Constant { name: stringify!($name), value: $value, doc: $doc }),*];
    };
}

statuses! {
    /// The call succeeded.
    OK = 0,
    /// A pointer is null or misaligned, or two outputs overlap.
    BAD_POINTER = 1,
    /// A length is impossible, or does not fit another.
    BAD_LENGTH = 2,
    /// A parameter, a matrix, a name or an input is not one that the call takes.
    BAD_PARAMETER = 3,
    /// The bytes are damaged, of a later release, or not a checkpoint.
    BAD_CHECKPOINT = 4,
    /// Memory could not be allocated.
    OUT_OF_MEMORY = 5,
    /// This machine lacks the backend, or its system gave no random bytes.
    UNAVAILABLE = 6,
    /// A bug in gaussfill. After this status alone, the output may be partly written.
    INTERNAL_ERROR = 7,
}

const MESSAGE_CAPACITY: usize = 512;

thread_local! {
    /// It ends in a zero. Being of fixed size, it can also report that memory has run out.
    static MESSAGE: Cell<[u8; MESSAGE_CAPACITY]> = const { Cell::new([0; _]) };
}

/// The start of this thread's message.
pub fn last_message() -> *const c_char {
    MESSAGE.with(|message| message.as_ptr().cast())
}

/// A status other than `OK`, whose message has been stored. So a `Result` of it fits in a register.
pub struct Failure(Status);

impl Failure {
    #[cold]
    #[inline(never)]
    pub fn new(status: Status, cause: fmt::Arguments) -> Self {
        let mut message = [0; MESSAGE_CAPACITY];
        let mut text = &mut message[..MESSAGE_CAPACITY - 1];
        // The only error is that the text is too long, and then its start is kept.
        let _ = text.write_fmt(cause);
        MESSAGE.set(message);
        Self(status)
    }
}

impl From<Error> for Failure {
    #[cold]
    #[inline(never)]
    fn from(error: Error) -> Self {
        let status = match error {
            Error::UnequalLengths { .. }
            | Error::RowLength { .. }
            | Error::CovarianceSize { .. }
            | Error::FactorSize { .. } => Status::BAD_LENGTH,
            Error::CheckpointTooShort { .. }
            | Error::CheckpointTooLong { .. }
            | Error::CheckpointDamaged
            | Error::CheckpointVersion { .. }
            | Error::ForeignCheckpoint => Status::BAD_CHECKPOINT,
            Error::OutOfMemory { .. } => Status::OUT_OF_MEMORY,
            Error::UnavailableBackend { .. } | Error::Os { .. } => Status::UNAVAILABLE,
            _ => Status::BAD_PARAMETER,
        };
        Self::new(status, format_args!("{error}"))
    }
}

/// Returns a [`Failure`] with this status and message.
macro_rules! fail {
    ($status:ident, $($cause:tt)*) => {{
        use $crate::status::{Failure, Status};
        return Err(Failure::new(Status::$status, format_args!($($cause)*)));
    }};
}
pub(crate) use fail;

/// Runs the body of an exported function, and lets no panic out.
#[inline(always)]
pub fn status_of(body: impl FnOnce() -> Result<(), Failure>) -> Status {
    match panic::catch_unwind(AssertUnwindSafe(body)) {
        Ok(Ok(())) => Status::OK,
        Ok(Err(Failure(status))) => status,
        Err(payload) => status_of_panic(payload),
    }
}

#[cold]
#[inline(never)]
fn status_of_panic(payload: Box<dyn std::any::Any + Send>) -> Status {
    let formatted = payload.downcast_ref::<String>().map(String::as_str);
    let cause = formatted.or(payload.downcast_ref().copied()).unwrap_or("a panic");
    Failure::new(Status::INTERNAL_ERROR, format_args!("a bug in gaussfill: {cause}")).0
}

#[test]
fn a_panic_becomes_a_status_and_a_message_cut_to_fit() {
    let status = status_of(|| panic!("{}", "long ".repeat(200)));
    assert_eq!(status.0, Status::INTERNAL_ERROR.0);
    let message = MESSAGE.get();
    assert!(message.starts_with(b"a bug in gaussfill: long long"));
    assert_eq!(message.iter().position(|&byte| byte == 0), Some(message.len() - 1));
}
