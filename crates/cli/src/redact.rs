//! Keeps a scalar that was typed in the wrong place out of messages.

use std::path::Path;

/// Stands in a message for text that may be a scalar.
pub const HIDDEN: &str = "<number>";

/// Whether `text` is digits, decimal or hex, after an optional sign and `0x`.
pub fn is_number(text: &str) -> bool {
    let text = text.trim().trim_start_matches(['-', '+']);
    let digits = text.strip_prefix("0x").or(text.strip_prefix("0X")).unwrap_or(text);
    !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_hexdigit())
}

/// A path as messages give it. A number or a key in its place is not repeated.
pub fn name_of(path: &Path) -> String {
    let name = path.display().to_string();
    let first_field = name.trim_start().split([' ', '\t', ',', ';']).next().unwrap_or("");
    // The base64 of a key in DER.
    let is_base64 = |byte: u8| byte.is_ascii_alphanumeric() || b"+/=".contains(&byte);
    let is_der =
        first_field.len() >= 56 && name.starts_with('M') && first_field.bytes().all(is_base64);
    let is_key = name.contains("-----BEGIN") || name.contains("\"kty\"") || is_der;
    if (is_key || is_number(first_field)) && !path.exists() { HIDDEN.into() } else { name }
}
