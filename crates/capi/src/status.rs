//! Error codes, their messages, and the guard that keeps panics from the caller.

use std::cell::RefCell;
use std::ffi::{CStr, CString, c_char};
use std::fmt::Display;
use std::panic::{AssertUnwindSafe, catch_unwind};

use endomul::{ErrorKind, boundary};

/// The outcome of a call, or of one point of a batch. Later versions may add codes.
#[repr(i32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(non_camel_case_types, reason = "these are the names in C")]
pub enum Status {
    ENDOMUL_OK = 0,
    /// A pointer is null.
    ENDOMUL_NULL_POINTER = 1,
    /// The output buffer is too short.
    ENDOMUL_SHORT_BUFFER = 2,
    /// The flags, a size or a count are not allowed.
    ENDOMUL_BAD_ARGUMENT = 3,
    /// No shipped curve has this name.
    ENDOMUL_UNKNOWN_CURVE = 4,
    /// The curve file is unreadable or wrong.
    ENDOMUL_BAD_CURVE_FILE = 5,
    /// The bytes do not have the form of a point.
    ENDOMUL_BAD_ENCODING = 6,
    /// The point is not on the curve.
    ENDOMUL_OFF_CURVE = 7,
    /// The point is outside the subgroup of prime order.
    ENDOMUL_OUTSIDE_SUBGROUP = 8,
    /// A point or a result is the identity, and ENDOMUL_ALLOW_IDENTITY is not set.
    ENDOMUL_IDENTITY = 9,
    /// Some items of a batch failed. All outputs and statuses were written.
    ENDOMUL_SOME_FAILED = 10,
    /// The curve or this CPU cannot do what was asked.
    ENDOMUL_UNSUPPORTED = 11,
    /// The system refused to start a thread.
    ENDOMUL_NO_THREAD = 12,
    /// A fault in endomul. Please report it.
    ENDOMUL_INTERNAL_ERROR = 13,
}

use Status::*;

const MESSAGES: [(Status, &CStr); 14] = [
    (ENDOMUL_OK, c"success"),
    (ENDOMUL_NULL_POINTER, c"a pointer is null"),
    (ENDOMUL_SHORT_BUFFER, c"the output buffer is too short"),
    (ENDOMUL_BAD_ARGUMENT, c"the flags, a size or a count are not allowed"),
    (ENDOMUL_UNKNOWN_CURVE, c"no shipped curve has this name"),
    (ENDOMUL_BAD_CURVE_FILE, c"the curve file is unreadable or wrong"),
    (ENDOMUL_BAD_ENCODING, c"the bytes do not have the form of a point"),
    (ENDOMUL_OFF_CURVE, c"the point is not on the curve"),
    (ENDOMUL_OUTSIDE_SUBGROUP, c"the point is outside the subgroup of prime order"),
    (ENDOMUL_IDENTITY, c"a point or a result is the identity"),
    (ENDOMUL_SOME_FAILED, c"some items of the batch failed"),
    (ENDOMUL_UNSUPPORTED, c"the curve or this CPU cannot do what was asked"),
    (ENDOMUL_NO_THREAD, c"the system refused to start a thread"),
    (ENDOMUL_INTERNAL_ERROR, c"a fault in endomul"),
];

impl From<endomul::Error> for Status {
    fn from(error: endomul::Error) -> Self {
        match error.kind() {
            ErrorKind::UnknownCurve => ENDOMUL_UNKNOWN_CURVE,
            ErrorKind::Encoding | ErrorKind::OutOfRange => ENDOMUL_BAD_ENCODING,
            ErrorKind::OffCurve => ENDOMUL_OFF_CURVE,
            ErrorKind::OutsideSubgroup => ENDOMUL_OUTSIDE_SUBGROUP,
            ErrorKind::Backend | ErrorKind::NoAddition | ErrorKind::Randomness => {
                ENDOMUL_UNSUPPORTED
            }
            _ => ENDOMUL_BAD_ARGUMENT,
        }
    }
}

/// A code, and the message that names the cause and the place.
pub struct Failure(pub Status, pub String);

pub type Result<T> = std::result::Result<T, Failure>;

pub fn fail<T>(status: Status, message: impl Display) -> Result<T> {
    Err(Failure(status, message.to_string()))
}

impl From<endomul::Error> for Failure {
    fn from(error: endomul::Error) -> Self {
        Self(error.into(), error.to_string())
    }
}

thread_local! {
    static LAST_ERROR: RefCell<CString> = RefCell::default();
}

/// Runs the body of an exported function, and wipes its stack. Handles never change, so a panic
/// leaves none half-made.
pub fn guard(body: impl FnOnce() -> Result<()>) -> Status {
    // Only the status leaves the wiped part: the unused bytes of a `Result` hold what lay there before.
    boundary::wiped(|| status_of(body))
}

fn status_of(body: impl FnOnce() -> Result<()>) -> Status {
    let outcome = catch_unwind(AssertUnwindSafe(body)).unwrap_or_else(|panic| {
        let text = panic.downcast_ref::<String>().map(String::as_str);
        let text = text.or(panic.downcast_ref::<&str>().copied()).unwrap_or("a panic");
        fail(ENDOMUL_INTERNAL_ERROR, format_args!("a fault in endomul: {text}"))
    });
    let Err(Failure(status, message)) = outcome else { return ENDOMUL_OK };
    let message = CString::new(message.replace('\0', "\\0")).unwrap_or_default();
    // A thread that is ending keeps no message.
    _ = LAST_ERROR.try_with(|last| last.replace(message));
    status
}

/// Returns the meaning of any code, as a string that lasts for ever.
#[unsafe(no_mangle)]
pub extern "C" fn endomul_status_message(status: i32) -> *const c_char {
    let known = MESSAGES.iter().find(|(known, _)| *known as i32 == status);
    known.map_or(c"unknown status", |(_, message)| message).as_ptr()
}

/// Returns the cause and the place of this thread's last failure, or "". The string lasts until
/// the thread's next failure, and never holds a scalar.
#[unsafe(no_mangle)]
pub extern "C" fn endomul_last_error() -> *const c_char {
    LAST_ERROR.try_with(|last| last.borrow().as_ptr()).unwrap_or(c"".as_ptr())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_becomes_a_code_and_a_message() {
        assert_eq!(guard(|| panic!("a \0 in {}", line!() > 0)), ENDOMUL_INTERNAL_ERROR);
        assert_eq!(LAST_ERROR.take().as_c_str(), c"a fault in endomul: a \\0 in true");
    }
}
