//! The syntax of a curve file; `curves/README.md` describes it.

use endomul_data::Encoding;
use num_bigint::BigInt;
use num_traits::Signed;
use toml::{Table, Value};

use crate::algebra::{Element, Field, integer::is_prime};
use crate::emit::{self, leak, leak_str};
use crate::error::{Error, ensure};

/// The keys that every model takes.
const COMMON_KEYS: [&str; 8] =
    ["name", "model", "status", "aliases", "encoding", "order", "cofactor", "generator"];

/// Far more than any supported size needs, and few enough to parse at once.
const MAX_DIGITS: usize = 1000;

/// A curve file, read key by key.
pub(crate) struct CurveFile(Table);

/// The keys that name a curve and do not define it.
pub(crate) struct Label {
    pub name: &'static str,
    pub aliases: &'static [&'static str],
    pub standard: bool,
    pub encoding: Encoding,
}

impl CurveFile {
    pub fn parse(text: &str) -> Result<Self, Error> {
        text.parse().map(Self).map_err(|error: toml::de::Error| Error {
            key: None,
            cause: error.to_string().trim_end().to_owned(),
        })
    }

    /// Refuses any key but the common ones and `model_keys`.
    pub fn expect_keys(&self, model_keys: &[&str]) -> Result<(), Error> {
        let known = [&COMMON_KEYS, model_keys].concat();
        match self.0.keys().find(|key| !known.contains(&key.as_str())) {
            Some(key) => {
                Err(Error::key(key, format!("unknown key; this model takes {}", known.join(", "))))
            }
            None => Ok(()),
        }
    }

    pub fn has(&self, key: &str) -> bool {
        self.0.contains_key(key)
    }

    pub fn value(&self, key: &str) -> Result<&Value, Error> {
        self.0.get(key).ok_or_else(|| Error::key(key, "missing"))
    }

    pub fn string(&self, key: &str) -> Result<&str, Error> {
        string(key, self.value(key)?)
    }

    pub fn list(&self, key: &str) -> Result<&[Value], Error> {
        let list = self.value(key)?.as_array();
        list.map(Vec::as_slice).ok_or_else(|| Error::key(key, "must be a list"))
    }

    pub fn integer(&self, key: &str) -> Result<BigInt, Error> {
        integer(key, self.value(key)?)
    }

    /// A list of exactly `count` integers.
    pub fn integers(&self, key: &str, count: usize) -> Result<Vec<BigInt>, Error> {
        integers(key, self.value(key)?, count)
    }

    /// The field that `p` and `nonresidue` define.
    pub fn field(&self) -> Result<Field, Error> {
        let p = self.integer("p")?;
        let most = emit::MAX_PRIME_BITS;
        ensure(p.bits() <= most, "p", &format!("has {} bits; the limit is {most}", p.bits()))?;
        ensure(p > BigInt::from(3), "p", "must be at least 5")?;
        ensure(is_prime(&p), "p", "is not prime")?;
        let base = Field::prime(p);
        if !self.has("nonresidue") {
            return Ok(base);
        }
        let nonresidue = self.element("nonresidue", &base)?;
        ensure(!nonresidue.is_square(), "nonresidue", "is a square modulo p")?;
        Ok(Field::quadratic(&nonresidue))
    }

    /// An integer over F_p, a pair of them over F_p^2.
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

    /// `count` elements, written as one flat list of their coordinates.
    pub fn elements(&self, key: &str, field: &Field, count: usize) -> Result<Vec<Element>, Error> {
        let parts = self.integers(key, count * field.degree())?;
        parts.chunks(field.degree()).map(|parts| element(key, field, parts)).collect()
    }

    /// Reads the naming keys. `encoding` must be one of `named`; without it, `default` applies.
    pub fn label(&self, default: Encoding, named: &[(&str, Encoding)]) -> Result<Label, Error> {
        let name = self.string("name")?;
        ensure(!name.is_empty(), "name", "is empty")?;
        let aliases = if self.has("aliases") { self.list("aliases")? } else { &[] };
        let aliases = aliases.iter().map(|alias| string("aliases", alias).map(leak_str));
        Ok(Label {
            name: leak_str(name),
            aliases: leak(aliases.collect::<Result<Vec<_>, _>>()?),
            standard: self.choice("status", false, &[("standard", true), ("study", false)])?,
            encoding: self.choice("encoding", default, named)?,
        })
    }

    fn choice<T: Copy>(&self, key: &str, default: T, named: &[(&str, T)]) -> Result<T, Error> {
        if !self.has(key) {
            return Ok(default);
        }
        let given = self.string(key)?;
        named.iter().find(|(name, _)| *name == given).map(|&(_, value)| value).ok_or_else(|| {
            let names: Vec<_> = named.iter().map(|&(name, _)| name).collect();
            Error::key(key, format!("{given:?} is not one of {}", names.join(", ")))
        })
    }
}

fn string<'a>(key: &str, value: &'a Value) -> Result<&'a str, Error> {
    let cause = || format!("expected a string in quotes, found a TOML {}", value.type_str());
    value.as_str().ok_or_else(|| Error::key(key, cause()))
}

fn integer(key: &str, value: &Value) -> Result<BigInt, Error> {
    let text = string(key, value)?;
    ensure(text.len() <= MAX_DIGITS, key, &format!("is longer than {MAX_DIGITS} digits"))?;
    let (sign, unsigned) = text.strip_prefix('-').map_or((1, text), |rest| (-1, rest));
    let (radix, digits) = unsigned.strip_prefix("0x").map_or((10, unsigned), |rest| (16, rest));
    BigInt::parse_bytes(digits.as_bytes(), radix)
        .filter(|_| digits.chars().all(|c| c.is_digit(radix)))
        .map(|magnitude| magnitude * sign)
        .ok_or_else(|| Error::key(key, format!("{text:?} is not a decimal or 0x integer")))
}

fn entries<'a>(key: &str, value: &'a Value, count: usize) -> Result<&'a [Value], Error> {
    let list = value.as_array().ok_or_else(|| Error::key(key, "must be a list"))?;
    ensure(list.len() == count, key, &format!("needs {count} entries, not {}", list.len()))?;
    Ok(list)
}

fn integers(key: &str, value: &Value, count: usize) -> Result<Vec<BigInt>, Error> {
    entries(key, value, count)?.iter().map(|value| integer(key, value)).collect()
}

fn written_element(key: &str, field: &Field, value: &Value) -> Result<Element, Error> {
    let parts = match field.degree() {
        1 => vec![integer(key, value)?],
        degree => integers(key, value, degree)?,
    };
    element(key, field, &parts)
}

fn element(key: &str, field: &Field, parts: &[BigInt]) -> Result<Element, Error> {
    ensure(parts.iter().all(|c| c.abs() < *field.p()), key, "must lie between -p and p")?;
    Ok(field.element(parts))
}
