//! The names that keys give to curves.

use const_oid::ObjectIdentifier;
use const_oid::db::DB;
use endomul::Curve;

use super::key::KeyFault;

/// Each curve's identifier, and its names in SEC 2, X9.62, FIPS 186 and JOSE.
const CURVES: [(&str, &[&str]); 34] = [
    ("1.2.156.10197.1.301", &["SM2"]),
    ("1.2.840.10045.3.1.1", &["secp192r1", "prime192v1", "P-192"]),
    ("1.2.840.10045.3.1.7", &["secp256r1", "prime256v1", "P-256"]),
    ("1.3.132.0.1", &["sect163k1", "K-163"]),
    ("1.3.132.0.2", &["sect163r1"]),
    ("1.3.132.0.3", &["sect239k1"]),
    ("1.3.132.0.4", &["sect113r1"]),
    ("1.3.132.0.5", &["sect113r2"]),
    ("1.3.132.0.6", &["secp112r1"]),
    ("1.3.132.0.7", &["secp112r2"]),
    ("1.3.132.0.8", &["secp160r1"]),
    ("1.3.132.0.9", &["secp160k1"]),
    ("1.3.132.0.10", &["secp256k1", "P-256K", "K-256"]),
    ("1.3.132.0.15", &["sect163r2", "B-163"]),
    ("1.3.132.0.16", &["sect283k1", "K-283"]),
    ("1.3.132.0.17", &["sect283r1", "B-283"]),
    ("1.3.132.0.22", &["sect131r1"]),
    ("1.3.132.0.23", &["sect131r2"]),
    ("1.3.132.0.24", &["sect193r1"]),
    ("1.3.132.0.25", &["sect193r2"]),
    ("1.3.132.0.26", &["sect233k1", "K-233"]),
    ("1.3.132.0.27", &["sect233r1", "B-233"]),
    ("1.3.132.0.28", &["secp128r1"]),
    ("1.3.132.0.29", &["secp128r2"]),
    ("1.3.132.0.30", &["secp160r2"]),
    ("1.3.132.0.31", &["secp192k1"]),
    ("1.3.132.0.32", &["secp224k1"]),
    ("1.3.132.0.33", &["secp224r1", "P-224"]),
    ("1.3.132.0.34", &["secp384r1", "P-384"]),
    ("1.3.132.0.35", &["secp521r1", "P-521"]),
    ("1.3.132.0.36", &["sect409k1", "K-409"]),
    ("1.3.132.0.37", &["sect409r1", "B-409"]),
    ("1.3.132.0.38", &["sect571k1", "K-571"]),
    ("1.3.132.0.39", &["sect571r1", "B-571"]),
];

/// The registered name of an algorithm, or of a curve that SEC 2 lacks.
pub fn name_of(oid: ObjectIdentifier) -> Option<&'static str> {
    DB.by_oid(&oid).map(|name| name.trim_start_matches("id-"))
}

/// The names of the curve with this identifier, if it is a known one.
pub fn curve_names(oid: ObjectIdentifier) -> Vec<&'static str> {
    let dotted = oid.to_string();
    let entry = CURVES.iter().find(|entry| entry.0 == dotted);
    entry.map_or_else(|| Vec::from_iter(name_of(oid)), |entry| entry.1.to_vec())
}

/// Fails unless `oid` is that of `curve`.
pub fn require_oid(oid: ObjectIdentifier, curve: Curve) -> Result<(), KeyFault> {
    let names = curve_names(oid);
    require(&names, names.first().copied(), curve)
}

/// Fails unless `name` is one of those of `curve`.
pub fn require_name(name: &str, curve: Curve) -> Result<(), KeyFault> {
    match CURVES.iter().find(|entry| entry.1.iter().any(|known| is_same(known, name))) {
        Some((_, names)) => require(names, Some(names[0]), curve),
        None => require(&[name], Curve::named(name).ok().map(|known| known.name()), curve),
    }
}

/// A curve file is compared with a shipped curve by its numbers, and with any other by its names.
fn require(names: &[&str], shown: Option<&'static str>, curve: Curve) -> Result<(), KeyFault> {
    let numbers = |it: Curve| (it.order_be_bytes().to_vec(), it.generator().to_string());
    let is_own = match names.iter().find_map(|name| Curve::named(name).ok()) {
        Some(shipped) => shipped == curve || numbers(shipped) == numbers(curve),
        None => {
            let mut own = [curve.name()].into_iter().chain(curve.aliases());
            own.any(|own| names.iter().any(|name| is_same(name, own)))
        }
    };
    if is_own { Ok(()) } else { Err(KeyFault::OtherCurve(shown, curve.name())) }
}

fn is_same(left: &str, right: &str) -> bool {
    left.replace('-', "").eq_ignore_ascii_case(&right.replace('-', ""))
}
