//! The ECParameters of SEC 1, section C.2, alone or inside a key.

use const_oid::ObjectIdentifier;
use const_oid::db::rfc5912::ID_EC_PUBLIC_KEY;
use der::asn1::AnyRef;
use der::{Decode, Reader, SliceReader, Tag, Tagged};
use endomul_params::import::{Base, Form, Generator, Parameters};
use num_bigint::{BigInt, Sign};

use super::{Found, Result};
use crate::input::keys::curve_names;

const DAMAGED: &str =
    "the DER is damaged, or holds neither a curve's parameters nor an unencrypted key";

pub fn read(bytes: &[u8], name: &str) -> Result<Found> {
    // OpenSSL may write a key after the parameters.
    let whole = AnyRef::from_der_partial(bytes).or(Err(DAMAGED))?.0;
    let parts = members(whole).unwrap_or_default();
    let parameters = match Vec::from_iter(parts.iter().map(Tagged::tag))[..] {
        [Tag::Sequence, Tag::BitString] => of_algorithm(parts[0])?,
        [Tag::Integer, Tag::Sequence, Tag::OctetString, ..] => of_algorithm(parts[1])?,
        [Tag::Integer, Tag::OctetString, Tag::ContextSpecific { .. }, ..] => {
            AnyRef::from_der(parts[2].value()).or(Err(DAMAGED))?
        }
        _ => whole,
    };
    match parameters.decode_as::<ObjectIdentifier>() {
        Ok(oid) => Ok(Found::Named(curve_names(oid))),
        Err(_) => explicit(&members(parameters)?, name).map(|it| Found::Explicit(it.into())),
    }
}

/// The parameters of an EC key. Any other algorithm, such as Ed25519, stands for its own curve.
fn of_algorithm(identifier: AnyRef<'_>) -> Result<AnyRef<'_>> {
    match members(identifier)?[..] {
        [algorithm, parameters] if algorithm.decode_as() == Ok(ID_EC_PUBLIC_KEY) => Ok(parameters),
        [algorithm] => Ok(algorithm),
        _ => Err("the key is not on an elliptic curve".into()),
    }
}

fn explicit(parts: &[AnyRef<'_>], name: &str) -> Result<Parameters> {
    let [_version, field, curve, generator, order, rest @ ..] = parts else {
        return Err(DAMAGED.into());
    };
    let [a, b, ..] = members(*curve)?[..] else { return Err(DAMAGED.into()) };
    Ok(Parameters {
        name: name.to_owned(),
        aliases: Vec::new(),
        field: base(&members(*field)?)?,
        form: Form::Weierstrass,
        constants: [number(value(a, Tag::OctetString)?), number(value(b, Tag::OctetString)?)]
            .map(|n| vec![n]),
        generator: Some(point(value(*generator, Tag::OctetString)?)?),
        order: integer(*order)?,
        cofactor: rest.first().and_then(|cofactor| integer(*cofactor).ok()),
    })
}

fn base(parts: &[AnyRef<'_>]) -> Result<Base> {
    let kind = |oid: &AnyRef<'_>| {
        oid.decode_as::<ObjectIdentifier>().map(|oid| oid.to_string()).unwrap_or_default()
    };
    let [oid, definition] = parts else { return Err(DAMAGED.into()) };
    match &*kind(oid) {
        "1.2.840.10045.1.1" => return integer(*definition).map(Base::Prime),
        "1.2.840.10045.1.2" => {}
        _ => return Err("the field is neither prime nor binary".into()),
    }
    let [degree, basis, terms] = members(*definition)?[..] else { return Err(DAMAGED.into()) };
    let middle = match &*kind(&basis) {
        "1.2.840.10045.1.2.3.2" => vec![terms],
        "1.2.840.10045.1.2.3.3" => members(terms)?,
        _ => {
            return Err("the field has a normal basis; only a polynomial basis is supported".into());
        }
    };
    let exponents =
        [degree].into_iter().chain(middle).map(|n| n.decode_as().or(Err(DAMAGED.into())));
    exponents.chain([Ok(0)]).collect::<Result<_>>().map(Base::Binary)
}

/// The hybrid form has both coordinates, and so needs no sign.
fn point(bytes: &[u8]) -> Result<Generator> {
    match bytes {
        [tag @ (2 | 3), x @ ..] => Ok(Generator::Compressed(number(x), *tag == 3)),
        [4 | 6 | 7, both @ ..] if both.len() % 2 == 0 => {
            let (x, y) = both.split_at(both.len() / 2);
            Ok(Generator::Affine([x, y].map(|c| vec![number(c)])))
        }
        _ => Err("the generator is not a point in a form of SEC 1".into()),
    }
}

fn value(any: AnyRef<'_>, tag: Tag) -> Result<&[u8]> {
    (any.tag() == tag).then(|| any.value()).ok_or_else(|| DAMAGED.into())
}

fn members(sequence: AnyRef<'_>) -> Result<Vec<AnyRef<'_>>> {
    let mut reader = SliceReader::new(value(sequence, Tag::Sequence)?).or(Err(DAMAGED))?;
    let all = std::iter::from_fn(|| {
        (!reader.is_finished()).then(|| reader.decode().or(Err(DAMAGED.into())))
    });
    all.collect()
}

fn number(bytes: &[u8]) -> BigInt {
    BigInt::from_bytes_be(Sign::Plus, bytes)
}

fn integer(any: AnyRef<'_>) -> Result<BigInt> {
    value(any, Tag::Integer).map(BigInt::from_signed_bytes_be)
}
