//! Reads the hash-to-curve suite that a curve file states, or derives one.

use endomul_data::{HashFunction, Roots, Suite};
use num_bigint::BigInt;
use num_traits::{One, ToPrimitive};

use super::curve::Curve;
use super::endomorphism::Endomorphisms;
use super::{clearing, mapping};
use crate::algebra::{Element, Field};
use crate::emit::{Layout, leak, leak_str, root_of_unity};
use crate::error::{Error, ensure};
use crate::file::{CurveFile, HASH_KEYS};

/// Unless the file says otherwise, so many more bits than p has are hashed for an element.
const SECURITY_BITS: u64 = 128;
/// Four elements then take no more than the 255 blocks of SHA-256 that the expander can give.
const MAX_BYTES: u64 = 1024;

const HASHES: [(&str, HashFunction); 3] = [
    ("SHA-256", HashFunction::Sha256),
    ("SHA-512", HashFunction::Sha512),
    ("BLAKE2b", HashFunction::Blake2b),
];

/// A derived suite is missing only where the field is so small that no Z fits.
pub(super) fn derive(
    file: &CurveFile,
    curve: &Curve,
    endomorphisms: &Endomorphisms,
    layout: &Layout,
) -> Result<Option<Suite>, Error> {
    let stated = file.has("hash_suite");
    if let Some(key) = HASH_KEYS.iter().find(|key| !stated && file.has(key)) {
        return Err(Error::key(key, "changes the hashed points, so `hash_suite` must name them"));
    }
    let usual = format!("{}_XMD:SHA-256_{}_RO_", file.name()?, mapping::usual(curve));
    let id = if stated { file.text("hash_suite")? } else { &usual };
    let cause = "is like NAME_XMD:SHA-256_SSWU_RO_, with SHA-256, SHA-512 or BLAKE2b, and with \
                 SSWU, SVDW or ELL2";
    let (stem, hash, map) = parse(id).ok_or_else(|| Error::key("hash_suite", cause))?;
    let Some(found) = mapping::derive(file, curve, map, layout)? else {
        return ensure(!stated, "hash_z", "missing, and no value fits this curve").map(|()| None);
    };
    let p = curve.field().p();
    Ok(Some(Suite {
        ids: leak(["RO", "NU"].map(|kind| leak_str(&format!("{stem}_{kind}_")))),
        stated,
        hash,
        bytes: bytes(file, p.bits())?,
        radix: layout.base_element(&curve.field().int(BigInt::one() << (p.bits() - 1))),
        roots: roots(&found.nonsquare, layout),
        cubic: leak((0..3).map(|power| layout.element(&found.cubic.coefficient(power)))),
        mapping: found.mapping,
        chart: leak(
            found
                .chart
                .iter()
                .flat_map(|step| [&step.u.num, &step.u.den, &step.v.num, &step.v.den])
                .map(|side| leak(side.coefficients().iter().map(|c| layout.element(c)))),
        ),
        clearing: clearing::derive(file, curve, endomorphisms, layout)?,
    }))
}

/// The ID without its ending, its hash function, and the name of its map.
fn parse(id: &str) -> Option<(&str, HashFunction, &str)> {
    let stem = id.strip_suffix("_RO_")?;
    let (name, map) = stem.rsplit_once("_XMD:")?.1.split_once('_')?;
    let hash = HASHES.iter().find(|known| known.0 == name)?.1;
    ["SSWU", "SVDW", "ELL2"].contains(&map).then_some((stem, hash, map))
}

fn bytes(file: &CurveFile, bits: u64) -> Result<usize, Error> {
    if !file.has("hash_bytes") {
        return Ok((bits + SECURITY_BITS).div_ceil(8) as usize);
    }
    let least = bits.div_ceil(8);
    let bytes = file.integer("hash_bytes")?.to_u64().filter(|n| (least..=MAX_BYTES).contains(n));
    let cause = || Error::key("hash_bytes", format!("must be from {least} to {MAX_BYTES}"));
    Ok(bytes.ok_or_else(cause)? as usize)
}

fn roots(nonsquare: &Element, layout: &Layout) -> Roots {
    let field = nonsquare.field();
    let (base, unity) = (Field::prime(field.p().clone()), root_of_unity(field.p()));
    let real = |x: &Element| base.int(x.coordinates()[0].clone());
    let root = |x: Element| layout.base_element(&x.sqrt().expect("two non-squares make a square"));
    let square = field.nonresidue();
    let norm = if square.is_some() { nonsquare * nonsquare.conjugate() } else { nonsquare.clone() };
    Roots {
        nonsquare: layout.element(nonsquare),
        twist: root(&unity * real(&norm)),
        imaginary: square.map_or(&[], |square| root(&unity / real(&square))),
    }
}
