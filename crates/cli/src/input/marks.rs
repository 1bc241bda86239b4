//! Finds punctuation in text that may hold a secret, without looking up its digits in a table.

/// Compares `byte` with all of `marks`. A `match` could become a table, indexed by a digit.
pub fn is_one_of(byte: u8, marks: &[u8]) -> bool {
    std::hint::black_box(marks).iter().fold(false, |found, &mark| found | (mark == byte))
}

pub fn contains(text: &[u8], part: &str) -> bool {
    memchr::memmem::find(text, part.as_bytes()).is_some()
}

/// Whether there are control characters, which text does not have.
pub fn is_binary(bytes: &[u8]) -> bool {
    bytes.iter().any(|byte| byte.is_ascii_control() && !byte.is_ascii_whitespace())
}
