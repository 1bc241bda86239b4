//! From the squared theta constants of a Kummer surface to its constants.

use endomul_data::{CurveData, Encoding, Limbs, Membership, Model, Reduction, Surface};
use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::One;

use super::{Split, index_calculus_centibits, read_sizes};
use crate::algebra::Element;
use crate::emit::{Layout, leak, limbs, signed, words};
use crate::error::{Error, ensure};
use crate::file::CurveFile;
use crate::{Derived, Family};

type Row = [Element; 4];

fn row(elements: Vec<Element>) -> Row {
    std::array::from_fn(|i| elements[i].clone())
}

fn hadamard([x, y, z, t]: &Row) -> Row {
    let (a, b, c, d) = (x + y, x - y, z + t, z - t);
    [&a + &c, &b + &d, a - c, b - d]
}

fn times(a: &Row, b: &Row) -> Row {
    std::array::from_fn(|i| &a[i] * &b[i])
}

fn product([a, b, c, d]: &Row) -> Element {
    a * b * c * d
}

/// The inverses of a row without zeros, scaled to start with 1.
fn inverses(a: &Row) -> Row {
    a.each_ref().map(|c| &a[0] / c)
}

/// The constants of the quartic, as [`Surface::quartic`] lists them, unless it is degenerate.
fn quartic(theta @ [a, b, c, d]: &Row) -> Option<Row> {
    let pairings = [[a, d, b, c], [a, c, b, d], [a, b, c, d]];
    let [f, g, k] = pairings.map(|[w, x, y, z]| {
        let inverse = (w * x - y * z).inverse()?;
        Some([(w.square() + x.square() - y.square() - z.square()) * &inverse, inverse])
    });
    let ([f, f_inverse], [g, g_inverse], [k, k_inverse]) = (f?, g?, k?);
    let e = product(&hadamard(theta)) * f_inverse * g_inverse * k_inverse;
    let scale = 4 * e.square() * product(theta);
    (!scale.is_zero()).then_some([scale, f, g, k])
}

fn is_on([scale, f, g, k]: &Row, p @ [x, y, z, t]: &Row) -> bool {
    let squares = x.square() + y.square() + z.square() + t.square();
    let root = squares - f * (x * t + y * z) - g * (x * z + y * t) - k * (x * y + z * t);
    scale * product(p) == root.square()
}

/// Returns `k p` by the ladder, for a `p` without zeros.
fn multiple(theta: &Row, p: &Row, k: &BigInt) -> Row {
    let [dual, zero, one] = [&hadamard(theta), theta, p].map(inverses);
    let add = |a: &Row, b: &Row, difference: &Row| {
        let root = hadamard(&times(&times(&hadamard(a), &hadamard(b)), &dual));
        times(&times(&root, &root), difference)
    };
    let step = |(low, high): (Row, Row), bit| match add(&low, &high, &one) {
        sum if k.bit(bit) => (sum, add(&high, &high, &zero)),
        sum => (add(&low, &low, &zero), sum),
    };
    (0..k.bits()).rev().fold((theta.clone(), p.clone()), step).0
}

/// Both rows of inverses as integers, if they are small enough for [`Surface::small_inverses`].
fn small_inverses(theta: &Row) -> Option<Limbs> {
    let scaled = |row: &Row| {
        let p = row[0].field().p();
        let values =
            row.iter().map(|c| c.in_base().map(|c| if c + c > *p { c - p } else { c.clone() }));
        let values: Vec<BigInt> = values.collect::<Option<_>>()?;
        let common = values.iter().fold(BigInt::one(), |common, c| common.lcm(c));
        let small = |c: &BigInt| Some(&common / c).filter(|n| n.bits() <= 12);
        values.iter().map(|c| Some(words(&small(c)?, 1)[0])).collect::<Option<Vec<_>>>()
    };
    Some(leak([scaled(&hadamard(theta))?, scaled(theta)?].concat()))
}

pub(crate) fn derive(file: &CurveFile) -> Result<Derived, Error> {
    file.expect_keys(&["p", "nonresidue", "theta"])?;
    let label = file.label(Encoding::Tagged, &[])?;
    let (field, subgroup) = read_sizes(file)?;
    let theta = row(file.element_list("theta", &field, 4)?);
    let quartic =
        quartic(&theta).ok_or_else(|| Error::key("theta", "gives a degenerate surface"))?;

    let generator = row(file.elements("generator", &field, 4)?);
    ensure(generator[0].is_one(), "generator", "must start with 1")?;
    ensure(!product(&generator).is_zero(), "generator", "must have no zero coordinate")?;
    ensure(is_on(&quartic, &generator), "generator", "is not on the surface")?;
    let is_identity = |p: &Row| !product(p).is_zero() && inverses(p) == inverses(&theta);
    let has_order = is_identity(&multiple(&theta, &generator, &subgroup.r));
    ensure(has_order && !is_identity(&generator), "generator", "does not have the given order")?;

    let (layout, split) = (Layout::new(&field), Split::trivial(&subgroup.r)?);
    let internal = |row: &Row| leak(row.iter().flat_map(|c| layout.element(c)).copied());
    let has_lanes = layout.reduction() == Reduction::Mersenne127 && field.degree() == 1;
    let surface = Surface {
        theta: internal(&theta),
        theta_inverse: internal(&inverses(&theta)),
        dual_inverse: internal(&inverses(&hadamard(&theta))),
        small_inverses: small_inverses(&theta).filter(|_| has_lanes).unwrap_or(&[]),
        quartic: internal(&quartic),
        index_calculus_centibits: index_calculus_centibits(&field),
    };
    let data = CurveData {
        name: label.name,
        aliases: label.aliases,
        standard: label.standard,
        encoding: label.encoding,
        field: layout.field_data(),
        model: Model::Kummer(surface),
        order: subgroup.order_data(),
        cofactor: limbs(&subgroup.h),
        generator: layout.plain(&generator),
        rho_centibits: subgroup.rho_centibits(2.0),
        decompositions: leak([split.data(&[])]),
        membership: Membership::Relation(leak([signed(&subgroup.r)])),
    };
    Ok(Derived { data, family: Family::Genus2, candidates: vec![split.candidates] })
}
