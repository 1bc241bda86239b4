//! From the squared theta constants of a Kummer surface to its constants.

use std::ops::RangeInclusive;

use endomul_data::{CurveData, Encoding, Limbs, Membership, Model, Reduction, Surface};
use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::One;

use super::size::{attacks, weil_interval};
use super::split::Split;
use crate::algebra::integer::words;
use crate::algebra::{Element, Poly, integer::nearest_zero};
use crate::claim::{Claim, Dice, Sizes};
use crate::emit::{Layout, leak, limbs, signed};
use crate::error::{Error, ensure};
use crate::evidence::{CofactorCheck, Evidence};
use crate::file::CurveFile;
use crate::subgroup::Subgroup;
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

/// A row without zeros, scaled to start with 1.
fn normalized(a: &Row) -> Row {
    a.each_ref().map(|c| c / &a[0])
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

/// The equation of the surface at (x : y : z : T), as a polynomial in T.
fn equation([scale, f, g, k]: &Row, [x, y, z]: [&Element; 3]) -> Poly {
    let field = x.field();
    let constant = x.square() + y.square() + z.square() - f * y * z - g * x * z - k * x * y;
    let root = Poly::new(field, [constant, -(f * x + g * y + k * z), field.int(1)]);
    root.pow(2) - Poly::x(field).scale(&(scale * x * y * z))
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

/// How many points are tried in search of one that a number kills. About half of all points come
/// from the twist, whose size the file does not give, so they say nothing.
const TRIES: usize = 64;

/// How many random points the size must kill.
const WITNESSES: usize = 4;

struct Kummer<'a> {
    theta: &'a Row,
    quartic: &'a Row,
}

impl Kummer<'_> {
    /// The point (1 : y : z : T) with the least T, if there is one without zeros.
    fn point(&self, y: Element, z: Element) -> Option<Row> {
        let x = y.field().int(1);
        let t = equation(self.quartic, [&x, &y, &z]).roots().into_iter().next()?;
        Some([x, y, z, t]).filter(|p| !product(p).is_zero())
    }

    /// Whether `k p` is the identity, for a `p` without zeros.
    fn kills(&self, k: &BigInt, p: &Row) -> bool {
        let image = multiple(self.theta, p, k);
        !product(&image).is_zero() && inverses(&image) == inverses(self.theta)
    }

    fn has_order(&self, r: &BigInt, p: &Row) -> bool {
        self.kills(r, p) && !self.kills(&BigInt::one(), p)
    }

    fn read_generator(&self, file: &CurveFile, r: &BigInt) -> Result<Row, Error> {
        let p = row(file.elements("generator", self.theta[0].field(), 4)?);
        ensure(!product(&p).is_zero(), "generator", "must have no zero coordinate")?;
        let is_on = equation(self.quartic, [&p[0], &p[1], &p[2]]).at(&p[3]).is_zero();
        ensure(is_on, "generator", "is not on the surface")?;
        ensure(self.has_order(r, &p), "generator", "does not have the given order")?;
        Ok(normalized(&p))
    }

    /// Points of the surface, about half of them from the twist, seeded by the claim.
    fn random_points(&self, size: &BigInt) -> impl Iterator<Item = Row> {
        let field = self.theta[0].field();
        let mut dice = Dice::new(self.theta.iter().flat_map(Element::coordinates).chain([size]));
        (0..4 * TRIES)
            .filter_map(move |_| self.point(dice.element(field), dice.element(field)))
            .take(TRIES)
    }

    /// The ladder cannot tell the twist from the Jacobian, so r must not divide the twist's size.
    /// The two sizes differ by 2 t (q + 1), where the trace t is at most 4 sqrt(q) in absolute value.
    fn exclude_twist(&self, subgroup: &Subgroup) -> Result<(), Error> {
        let (r, q, size) = (&subgroup.r, self.theta[0].field().size(), subgroup.group_order());
        let cause =
            "must exceed 4 sqrt(q) on a Kummer surface, or the twist may have points of this order";
        ensure(r * r > &q * 16u8, "order", cause)?;
        let differs = !(q + 1u8).is_multiple_of(r)
            && self.random_points(&size).any(|p| !self.kills(&size, &p));
        ensure(
            differs,
            "order",
            "also divides the size of the twist, whose points would pass for the subgroup's",
        )
    }

    /// The first-point rule, on the points (1 : 2 : z : T).
    fn first_generator(&self, Subgroup { r, h }: &Subgroup) -> Result<Row, Error> {
        let field = self.theta[0].field();
        let points = field.elements().take(4 * TRIES).filter_map(|z| self.point(field.int(2), z));
        let cleared = points.take(TRIES).map(|p| multiple(self.theta, &p, h));
        let first = cleared.filter(|p| !product(p).is_zero()).find(|p| self.has_order(r, p));
        let cause = "is not the order of any point that was tried as a generator";
        first.map(|p| normalized(&p)).ok_or_else(|| Error::key("order", cause))
    }
}

impl Sizes for Kummer<'_> {
    fn interval(&self) -> RangeInclusive<BigInt> {
        weil_interval(self.theta[0].field())
    }

    fn shortlist(&self) -> Option<(Vec<BigInt>, CofactorCheck)> {
        None
    }

    fn sample(&self, size: &BigInt) -> Option<usize> {
        let killed = self.random_points(size).filter(|p| self.kills(size, p));
        (killed.take(WITNESSES).count() == WITNESSES).then_some(WITNESSES)
    }
}

/// Both rows of inverses as integers, if they are small enough for [`Surface::small_inverses`].
fn small_inverses(theta: &Row) -> Option<Limbs> {
    let scaled = |row: &Row| {
        let p = row[0].field().p();
        let values = row.iter().map(|c| c.in_base().map(|c| nearest_zero(c, p)));
        let values: Vec<BigInt> = values.collect::<Option<_>>()?;
        let common = values.iter().fold(BigInt::one(), |common, c| common.lcm(c));
        let small = |c: &BigInt| Some(&common / c).filter(|n| n.bits() <= 12);
        values.iter().map(|c| Some(words(&small(c)?, 1)[0])).collect::<Option<Vec<_>>>()
    };
    Some(leak([scaled(&hadamard(theta))?, scaled(theta)?].concat()))
}

pub(crate) fn derive(file: &CurveFile) -> Result<Derived, Error> {
    let label = file.label(Encoding::Tagged, &[])?;
    let field = file.field()?;
    let theta = row(file.element_list("theta", &field, 4)?);
    let quartic =
        quartic(&theta).ok_or_else(|| Error::key("theta", "gives a degenerate surface"))?;
    let kummer = Kummer { theta: &theta, quartic: &quartic };
    let claim = Claim::read(file, kummer.interval().end())?;
    let given = file.has("generator").then(|| kummer.read_generator(file, &claim.r)).transpose()?;
    let (subgroup, check) = claim.settle(&kummer)?;
    kummer.exclude_twist(&subgroup)?;
    let generator = given.map_or_else(|| kummer.first_generator(&subgroup), Ok)?;

    let (layout, split) = (Layout::new(&field), Split::trivial(&subgroup.r));
    let internal = |row: &Row| leak(row.iter().flat_map(|c| layout.element(c)).copied());
    let has_lanes = layout.reduction() == Reduction::Mersenne127 && field.degree() == 1;
    let surface = Surface {
        theta: internal(&theta),
        theta_inverse: internal(&inverses(&theta)),
        dual_inverse: internal(&inverses(&hadamard(&theta))),
        small_inverses: small_inverses(&theta).filter(|_| has_lanes).unwrap_or(&[]),
        quartic: internal(&quartic),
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
        suite: None,
        attacks: attacks(&field, &subgroup.r, 2.0),
        decompositions: leak([split.data([])]),
        membership: Membership::Relation(leak([signed(&subgroup.r)])),
    };
    Ok(Derived {
        data,
        family: Family::Genus2,
        candidates: vec![split.candidates],
        evidence: Evidence::new(file, check),
    })
}
