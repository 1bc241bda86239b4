//! The JSON of the std-curves database.

use endomul_params::import::{Base, Form, Generator, Number, Parameters};
use num_bigint::BigInt;
use serde_json::Value;

use super::Result;

/// More than any number or exponent of a curve that a file can hold.
const MAX_DIGITS: usize = 2000;

/// Reads the only curve, or the one that has this `name`.
pub fn read(text: &str, name: Option<&str>) -> Result<Parameters> {
    let root: Value =
        serde_json::from_str(text).map_err(|error| format!("not valid JSON: {error}"))?;
    let all = root
        .get("curves")
        .unwrap_or(&root)
        .as_array()
        .map_or(std::slice::from_ref(&root), |list| list);
    let is_named = |curve: &&Value| {
        name.is_none_or(|name| names(curve).iter().any(|own| own.eq_ignore_ascii_case(name)))
    };
    let mut fitting = Vec::from_iter(all.iter().filter(is_named));
    if fitting.len() > 1
        && let Some(name) = name
    {
        // A curve's own name wins over another's alias.
        fitting.retain(|curve| {
            curve["name"].as_str().is_some_and(|own| own.eq_ignore_ascii_case(name))
        });
    }
    let [curve] = fitting[..] else {
        let listed = all.iter().filter_map(|curve| curve["name"].as_str()).take(60);
        let listed = Vec::from_iter(listed.map(|name| name.escape_debug().to_string())).join(", ");
        return Err(match listed.is_empty() {
            true => "the JSON holds no curve in the form of std-curves".into(),
            false if name.is_some() && fitting.len() > 1 => {
                "several curves have this --name; keep one".into()
            }
            false if name.is_some() => {
                format!("this --name fits no single curve; the file has {listed}")
            }
            false => format!("pick one curve with --name; the file has {listed}"),
        });
    };
    parameters(curve)
}

/// Its name, then each alias as it is written, as in `nist/K-163`, and then without the category.
fn names(curve: &Value) -> Vec<&str> {
    let aliases = curve["aliases"].as_array().into_iter().flatten().filter_map(Value::as_str);
    let short = aliases.clone().filter_map(|alias| alias.rsplit('/').next());
    curve["name"].as_str().into_iter().chain(aliases).chain(short).collect()
}

fn parameters(curve: &Value) -> Result<Parameters> {
    if curve["kty"].is_string() {
        return Err("a JWK has no parameters; give the name of its curve to --curve".into());
    }
    let name = curve["name"]
        .as_str()
        .ok_or("`name` is missing; the JSON must be in the form of std-curves")?;
    let (form, keys) = match curve["form"].as_str() {
        Some("Weierstrass") => (Form::Weierstrass, ["a", "b"]),
        Some("TwistedEdwards") => (Form::TwistedEdwards, ["a", "d"]),
        Some("Edwards") => (Form::Edwards, ["c", "d"]),
        Some("Montgomery") => (Form::Montgomery, ["a", "b"]),
        _ => return Err("`form` must be Weierstrass, TwistedEdwards, Edwards or Montgomery".into()),
    };
    let field = base(&curve["field"])?;
    let both = |object: &str, keys: [&str; 2]| -> Result<[Number; 2]> {
        let [first, second] =
            keys.map(|key| element(&curve[object][key], &format!("{object}.{key}")));
        Ok([first?, second?])
    };
    let mut aliases = names(curve);
    aliases.retain(|alias| *alias != name && !alias.is_empty() && !alias.contains('/'));
    aliases.sort_unstable();
    aliases.dedup();
    let given = |key: &str| !curve[key].is_null();
    Ok(Parameters {
        name: name.to_owned(),
        aliases: aliases.into_iter().map(String::from).collect(),
        field,
        form,
        constants: both("params", keys)?,
        generator: given("generator")
            .then(|| both("generator", ["x", "y"]))
            .transpose()?
            .map(Generator::Affine),
        order: integer(&curve["order"], "order")?,
        cofactor: given("cofactor").then(|| integer(&curve["cofactor"], "cofactor")).transpose()?,
    })
}

fn base(field: &Value) -> Result<Base> {
    let modulus = || polynomial(&field["poly"], "field.poly");
    match field["type"].as_str() {
        Some("Prime") => integer(&field["p"], "field.p").map(Base::Prime),
        Some("Binary") if field["basis"] == "normal" => {
            Err("the field has a normal basis; only a polynomial basis is supported".into())
        }
        Some("Binary") => Ok(Base::Binary(
            (0..).zip(modulus()?).filter(|term| term.1.bit(0)).map(|term| term.0).collect(),
        )),
        Some("Extension") => match &modulus()?[..] {
            [constant, linear, leading] if linear.bits() == 0 && *leading == 1.into() => {
                Ok(Base::Quadratic(integer(&field["base"], "field.base")?, -constant))
            }
            _ => {
                Err("`field.poly` must be x^2 + c, the only kind of extension that is supported"
                    .into())
            }
        },
        _ => Err("`field.type` must be Prime, Binary or Extension".into()),
    }
}

fn element(value: &Value, key: &str) -> Result<Number> {
    match value.get("poly") {
        Some(terms) => polynomial(terms, key),
        None => Ok(vec![integer(value.get("raw").unwrap_or(value), key)?]),
    }
}

/// The coefficients, the constant first.
fn polynomial(terms: &Value, key: &str) -> Result<Number> {
    let malformed =
        || format!("`{key}` must list each power once, with its `coeff`, up to {MAX_DIGITS}");
    let mut coefficients = Vec::new();
    for term in terms.as_array().ok_or_else(malformed)? {
        let power = term["power"]
            .as_u64()
            .filter(|&power| power <= MAX_DIGITS as u64)
            .ok_or_else(malformed)? as usize;
        coefficients.resize(coefficients.len().max(power + 1), None);
        if coefficients[power].replace(integer(&term["coeff"], key)?).is_some() {
            return Err(malformed());
        }
    }
    Ok(coefficients.into_iter().map(Option::unwrap_or_default).collect())
}

/// A long number outside quotes has lost digits on its way here.
fn integer(value: &Value, key: &str) -> Result<BigInt> {
    let quoted =
        value.as_str().map(str::trim).filter(|text| text.len() <= MAX_DIGITS).and_then(|text| {
            let (sign, digits) = text.strip_prefix('-').map_or((1, text), |digits| (-1, digits));
            let (radix, digits) = digits
                .strip_prefix("0x")
                .or(digits.strip_prefix("0X"))
                .map_or((10, digits), |digits| (16, digits));
            digits
                .bytes()
                .all(|digit| digit.is_ascii_hexdigit())
                .then(|| BigInt::parse_bytes(digits.as_bytes(), radix))?
                .map(|n| n * sign)
        });
    quoted.or(value.as_i64().map(BigInt::from)).ok_or_else(|| {
        format!(
            "`{key}` must be a number in quotes, decimal or 0x hex, of up to {MAX_DIGITS} digits"
        )
    })
}
