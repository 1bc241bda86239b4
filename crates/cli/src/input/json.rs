//! Finds where a JSON value ends, so that a list of any length streams. Python's tuples count too.

use super::marks::is_one_of;

/// The length of the value that `text` starts with, if all of it is there.
pub fn value_length(text: &[u8]) -> Option<usize> {
    let (mut depth, mut in_string, mut escaped) = (0_usize, false, None);
    let marks = text.iter().enumerate().filter(|&(_, &byte)| is_one_of(byte, b"\"\\,[](){}\r\n"));
    for (index, &mark) in marks {
        match mark {
            _ if escaped == Some(index) => {}
            b'\\' if in_string => escaped = Some(index + 1),
            b'"' => in_string = !in_string,
            _ if in_string => {}
            b'[' | b'(' | b'{' => depth += 1,
            b',' | b']' | b'\r' | b'\n' if depth == 0 => return Some(index),
            b']' | b')' | b'}' if depth == 1 => return Some(index + 1),
            b']' | b')' | b'}' => depth = depth.saturating_sub(1),
            _ => {}
        }
    }
    None
}

/// The first item of the list `text`.
pub fn first_item(text: &[u8]) -> Option<&[u8]> {
    let items = text.strip_prefix(b"[")?.trim_ascii_start();
    Some(&items[..value_length(items)?])
}
