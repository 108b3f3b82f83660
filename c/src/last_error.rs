//! The message of a failure, for the caller.

use crate::memory::Text;
use crate::signature::{Function, export};
use crate::status::last_message;

pub const FUNCTIONS: &[Function] = export! {
    /// The cause of the last failure on the calling thread, or "" if there has been none. The text is
    /// the library's, and lasts until that thread fails again or ends.
    fn gaussfill_last_error() -> Text {
        Text(last_message())
    }
};
