//! The keys of a curve file, as numbers and field elements. `docs/curve-files.md` describes them.

use std::collections::BTreeMap;

use endomul_data::Encoding;
use num_bigint::BigInt;
use num_traits::{One, Signed};

use crate::algebra::{Element, Field, integer::is_prime};
use crate::emit::{self, leak, leak_str};
use crate::error::{Error, ensure};
use crate::expression::{Ratio, evaluate};
use crate::suggestion::suggestion;
use crate::syntax::{self, Value};

/// The keys that every model takes.
const COMMON_KEYS: [&str; 9] =
    ["version", "name", "model", "status", "aliases", "encoding", "order", "cofactor", "generator"];

/// Each model, with its further keys.
const MODELS: [(&str, &[&str]); 5] = [
    ("weierstrass", &["p", "nonresidue", "a", "b"]),
    ("edwards", &["p", "nonresidue", "a", "d"]),
    ("binary", &["modulus", "extension", "subfield_bits", "a", "b"]),
    ("genus2", &["p", "nonresidue", "f"]),
    ("kummer", &["p", "nonresidue", "theta"]),
];

/// The keys of a hash-to-curve suite. An Edwards curve takes the first four.
pub(crate) const HASH_KEYS: [&str; 7] = [
    "hash_suite", "hash_z", "hash_bytes", "hash_scale", "hash_curve", "hash_kernel",
    "hash_cofactor",
];

/// A curve file of a known version and model, without unknown keys.
pub(crate) struct CurveFile {
    values: BTreeMap<String, Value>,
    /// The name of the model.
    pub model: &'static str,
}

/// The keys that name a curve and do not define it.
pub(crate) struct Label {
    pub name: &'static str,
    pub aliases: &'static [&'static str],
    pub standard: bool,
    pub encoding: Encoding,
}

impl CurveFile {
    pub fn parse(text: &str) -> Result<Self, Error> {
        let mut file = Self { values: syntax::parse(text)?, model: "" };
        // Another version may have other keys, so this comes first.
        let is_known = file
            .values
            .get("version")
            .is_none_or(|value| integer("version", value, None).is_ok_and(|n| n.is_one()));
        ensure(is_known, "version", "must be 1, the only version that this release reads")?;
        let models = MODELS.map(|model| (model.0, model));
        let Some((model, keys)) = file.choice("model", &models)? else {
            file.expect_keys(&MODELS.map(|(_, keys)| keys).concat(), &HASH_KEYS)?;
            let names = MODELS.map(|(name, _)| name).join(", ");
            return Err(Error::key("model", format!("missing; it is one of {names}")));
        };
        file.model = model;
        let hash_keys = match model {
            "weierstrass" => &HASH_KEYS[..],
            "edwards" => &HASH_KEYS[..4],
            _ => &[],
        };
        file.expect_keys(keys, hash_keys).map(|()| file)
    }

    /// Refuses any key but the common ones and these.
    fn expect_keys(&self, model_keys: &[&str], hash_keys: &[&str]) -> Result<(), Error> {
        let known = [&COMMON_KEYS, model_keys, hash_keys].concat();
        let Some((key, value)) = self.values.iter().find(|(key, _)| !known.contains(&key.as_str()))
        else {
            return Ok(());
        };
        let mut advice = suggestion(key, &known);
        if matches!(value, Value::Other("table")) {
            advice = "; a curve file has no sections or tables".into();
        } else if ["lambda", "beta", "eigenvalue"].contains(&key.to_lowercase().as_str()) {
            advice = "; it is derived, and `analyze --eigenvalue` picks yours".into();
        } else if advice.is_empty() && !self.model.is_empty() {
            advice = format!("; the {} model takes {}", self.model, known.join(", "));
        }
        Err(Error::key(key, format!("unknown key{advice}")))
    }

    pub fn name(&self) -> Result<&str, Error> {
        self.text("name")
    }

    /// A string that is not empty.
    pub fn text(&self, key: &str) -> Result<&str, Error> {
        read_name(key, self.value(key)?)
    }

    /// How many entries a list has.
    pub fn count(&self, key: &str) -> Result<usize, Error> {
        list(key, self.value(key)?).map(<[Value]>::len)
    }

    pub fn has(&self, key: &str) -> bool {
        self.values.contains_key(key)
    }

    fn value(&self, key: &str) -> Result<&Value, Error> {
        self.values.get(key).ok_or_else(|| Error::key(key, "missing"))
    }

    pub fn integer(&self, key: &str) -> Result<BigInt, Error> {
        // The order is often published in terms of p.
        let p = if key != "p" && self.has("p") { Some(self.integer("p")?) } else { None };
        integer(key, self.value(key)?, p.as_ref())
    }

    /// A list of integers, of any length.
    pub fn integer_list(&self, key: &str) -> Result<Vec<BigInt>, Error> {
        list(key, self.value(key)?)?.iter().map(|value| integer(key, value, None)).collect()
    }

    /// A list of exactly `count` integers.
    pub fn integers(&self, key: &str, count: usize) -> Result<Vec<BigInt>, Error> {
        entries(key, self.value(key)?, count)?;
        self.integer_list(key)
    }

    /// `count` pairs of integers, as one flat list or as a list of pairs. A single one may also be written
    /// as its first integer.
    pub fn pairs(&self, key: &str, count: usize) -> Result<Vec<BigInt>, Error> {
        match self.value(key)? {
            pairs @ Value::List(list) if matches!(list[..], [Value::List(_), ..]) => {
                let mut all = Vec::new();
                for pair in entries(key, pairs, count)? {
                    for value in entries(key, pair, 2)? {
                        all.push(integer(key, value, None)?);
                    }
                }
                Ok(all)
            }
            Value::Text(_) | Value::Integer(_) if count == 1 => {
                Ok(vec![self.integer(key)?, BigInt::ZERO])
            }
            _ => self.integers(key, 2 * count),
        }
    }

    /// The field that `p` and `nonresidue` define.
    pub fn field(&self) -> Result<Field, Error> {
        let p = self.integer("p")?;
        let most = emit::MAX_PRIME_BITS;
        ensure(p.bits() <= most, "p", &format!("has {} bits; the limit is {most}", p.bits()))?;
        ensure(p > BigInt::from(3), "p", "must be at least 5; for F_2^m, use the binary model")?;
        ensure(is_prime(&p), "p", "is not prime")?;
        let base = Field::prime(p);
        if !self.has("nonresidue") {
            return Ok(base);
        }
        let nonresidue = self.element("nonresidue", &base)?;
        ensure(!nonresidue.is_square(), "nonresidue", "is a square modulo p")?;
        Ok(Field::quadratic(&nonresidue))
    }

    /// A number, or over F_p^2 also a pair of them.
    pub fn element(&self, key: &str, field: &Field) -> Result<Element, Error> {
        written_element(key, field, self.value(key)?)
    }

    /// A list of exactly `count` elements, each written as for [`CurveFile::element`].
    pub fn element_list(
        &self,
        key: &str,
        field: &Field,
        count: usize,
    ) -> Result<Vec<Element>, Error> {
        entries(key, self.value(key)?, count)?
            .iter()
            .map(|value| written_element(key, field, value))
            .collect()
    }

    /// `count` elements, as one flat list of their coordinates or as for
    /// [`CurveFile::element_list`].
    pub fn elements(&self, key: &str, field: &Field, count: usize) -> Result<Vec<Element>, Error> {
        let value = self.value(key)?;
        if list(key, value)?.iter().any(|entry| matches!(entry, Value::List(_))) {
            return self.element_list(key, field, count);
        }
        let parts = entries(key, value, count * field.degree())?;
        parts.chunks(field.degree()).map(|parts| element(key, field, parts)).collect()
    }

    /// Reads the naming keys. `encoding` must be one of `named`; without it, `default` applies.
    pub fn label(&self, default: Encoding, named: &[(&str, Encoding)]) -> Result<Label, Error> {
        let name = self.name()?;
        let aliases = self.values.get("aliases").map_or(Ok(&[][..]), |v| list("aliases", v))?;
        let aliases = aliases.iter().map(|alias| read_name("aliases", alias).map(leak_str));
        let cause = format!("the {} model has only one encoding; leave this key out", self.model);
        ensure(!(named.is_empty() && self.has("encoding")), "encoding", &cause)?;
        Ok(Label {
            name: leak_str(name),
            aliases: leak(aliases.collect::<Result<Vec<_>, _>>()?),
            standard: self.choice("status", &[("standard", true), ("study", false)])? == Some(true),
            encoding: self.choice("encoding", named)?.unwrap_or(default),
        })
    }

    /// The value that `key` names in any letter case, if the file has that key.
    fn choice<T: Copy>(&self, key: &str, named: &[(&str, T)]) -> Result<Option<T>, Error> {
        let Some(value) = self.values.get(key) else { return Ok(None) };
        let given = string(key, value)?;
        let found = named.iter().find(|(name, _)| name.eq_ignore_ascii_case(given.trim()));
        found.map(|&(_, value)| Some(value)).ok_or_else(|| {
            let names: Vec<_> = named.iter().map(|&(name, _)| name).collect();
            let mut advice = suggestion(given, &names);
            if advice.is_empty() && !given.is_ascii() {
                advice = "; it has characters that are not ASCII".into();
            }
            Error::key(key, format!("{} is not one of {}{advice}", quote(given), names.join(", ")))
        })
    }
}

/// The start of `text`, fit for a message.
fn quote(text: &str) -> String {
    let start: String = text.chars().take(40).collect();
    format!("{start:?}{}", if start.len() < text.len() { "..." } else { "" })
}

fn mistyped(key: &str, expected: &str, value: &Value) -> Error {
    let found = match value {
        Value::Text(_) => "string",
        Value::Integer(_) => "integer",
        Value::List(_) => "list",
        Value::Other(kind) => kind,
    };
    Error::key(key, format!("must be {expected}; found a TOML {found}"))
}

fn string<'a>(key: &str, value: &'a Value) -> Result<&'a str, Error> {
    let Value::Text(text) = value else { return Err(mistyped(key, "a string in quotes", value)) };
    Ok(text)
}

fn read_name<'a>(key: &str, value: &'a Value) -> Result<&'a str, Error> {
    let name = string(key, value)?;
    ensure(!name.is_empty(), key, "is empty")?;
    let is_intact = !name.contains(char::REPLACEMENT_CHARACTER);
    ensure(is_intact, key, "is not Unicode text; save the file as UTF-8").map(|()| name)
}

fn list<'a>(key: &str, value: &'a Value) -> Result<&'a [Value], Error> {
    let Value::List(list) = value else { return Err(mistyped(key, "a list", value)) };
    Ok(list)
}

fn entries<'a>(key: &str, value: &'a Value, count: usize) -> Result<&'a [Value], Error> {
    let list = list(key, value)?;
    ensure(list.len() == count, key, &format!("needs {count} entries, not {}", list.len()))?;
    Ok(list)
}

fn number(key: &str, value: &Value, p: Option<&BigInt>) -> Result<Ratio, Error> {
    let (Value::Text(text) | Value::Integer(text)) = value else {
        return Err(mistyped(key, "an integer, or an expression in quotes", value));
    };
    evaluate(text, p).map_err(|cause| Error::key(key, format!("{} {cause}", quote(text))))
}

fn integer(key: &str, value: &Value, p: Option<&BigInt>) -> Result<BigInt, Error> {
    number(key, value, p)?.whole().ok_or_else(|| Error::key(key, "is not a whole number"))
}

fn written_element(key: &str, field: &Field, value: &Value) -> Result<Element, Error> {
    match (value, field.degree()) {
        (Value::List(_), 1) => Err(mistyped(key, "one number, as there is no `nonresidue`", value)),
        (Value::List(_), degree) => element(key, field, entries(key, value, degree)?),
        _ => element(key, field, std::slice::from_ref(value)),
    }
}

/// The element with these coordinates; those that are left out are zero.
fn element(key: &str, field: &Field, parts: &[Value]) -> Result<Element, Error> {
    let p = field.p();
    let coordinate = |value| {
        let Ratio { num, den } = number(key, value, Some(p))?;
        // A number out of range is more likely a slip than a residue.
        ensure(num.abs() < p * den.abs(), key, "must lie between -p and p")?;
        let inverse = den.modinv(p).ok_or_else(|| Error::key(key, "divides by a multiple of p"))?;
        Ok(num * inverse)
    };
    let mut coordinates = parts.iter().map(coordinate).collect::<Result<Vec<_>, Error>>()?;
    coordinates.resize(field.degree(), BigInt::ZERO);
    Ok(field.element(&coordinates))
}
