//! Finds the curve that the user named: a shipped curve, or the path of a curve file.

use endomul::{Curve, ErrorKind};

use crate::failure::{Failure, Result};
use crate::input;

/// Whether `name` is meant as a curve file. A shipped name wins over a file of that name.
pub fn is_path(name: &str) -> bool {
    let looks_like_one =
        name.contains(std::path::is_separator) || name.to_lowercase().ends_with(".toml");
    Curve::named(name).is_err() && (looks_like_one || std::path::Path::new(name).is_file())
}

/// Reads the text of a curve file.
pub fn curve_file(path: &str) -> Result<String> {
    let cause = match endomul_params::read_text(path.as_ref()) {
        Ok(text) if !input::is_binary(text.as_bytes()) => return Ok(text),
        Ok(_) => "this is binary data, not a curve file; if it is text, save it as UTF-8, and if it is DER, \
                  convert it with `endomul import`".into(),
        Err(error) => error.to_string(),
    };
    Err(Failure::Input(format!("{path}: {cause}")))
}

/// Finds or loads a curve, or suggests the nearest name.
pub fn curve(name: &str) -> Result<Curve> {
    if is_path(name) {
        let loaded = Curve::from_toml(&curve_file(name)?);
        return loaded.map_err(|error| Failure::Input(format!("{name}: {error}")));
    }
    Curve::named(name).map_err(|error| {
        Failure::Usage(match error.kind() {
            ErrorKind::UnknownCurve => format!("{error}; {}", advice(name)),
            _ => error.to_string(),
        })
    })
}

fn advice(typed: &str) -> String {
    // Its neighbour by spelling is another curve, and keys on it would match nobody's.
    if names_a_nist_prime_curve(typed) {
        return "of the NIST prime curves only p256 is shipped; for another, make a curve file with \
                `openssl ecparam -name NAME | endomul import -`"
            .into();
    }
    let guess = nearest_curve(typed).map(|name| format!("did you mean {name}? "));
    format!("{}`endomul curves` lists them", guess.unwrap_or_default())
}

/// Whether `name` is like `P-256`, `nistp256`, `prime256v1` or `secp256r1`.
fn names_a_nist_prime_curve(name: &str) -> bool {
    let letters = name.to_lowercase().replace(|c: char| c.is_ascii_digit() || c == '-', "");
    name.contains(|c: char| c.is_ascii_digit())
        && ["p", "nistp", "primev", "secpr"].contains(&letters.as_str())
}

/// The name that `typed` misspells, or else the shortest that it begins.
fn nearest_curve(typed: &str) -> Option<&'static str> {
    let names = Curve::all().flat_map(|curve| [curve.name()].into_iter().chain(curve.aliases()));
    let (names, start) = (Vec::from_iter(names), typed.to_lowercase());
    let is_begun = |name: &&str| start.len() > 2 && name.starts_with(&start);
    let begun = || names.iter().copied().rev().filter(is_begun).min_by_key(|name| name.len());
    endomul_params::nearest(typed, &names).or_else(begun)
}
