//! Quads of F_p(i) that carry their bounds, under the packed Edwards formulas.
//!
//! `crates/kernels/tests/suite/packed_complex.rs` gives the real operations the largest quads that pass here.

use endomul_arith::lanes::Plain;
use endomul_arith::packed::{ComplexArithmetic, PackedComplex};
use endomul_arith::{Mask, Wiped};
use endomul_core::product;
use endomul_data::{CurveData, FieldData};
use endomul_law::Model;
use endomul_models::Edwards;

use crate::{curve, drive, quadratic};

/// Bounds are in thirds of a tight element.
const PRODUCT: u64 = 2;
const TIGHT: u64 = 3;

/// Five limbs, and then the bound of each element.
type Quad = [[u64; 4]; 6];
type Limbs = [[u64; 4]; 5];

/// The arithmetic, and the bound that it claims for a product.
struct Checked(PackedComplex<Plain<4>>, u64);

fn bounded([a, b, c, d, e]: Limbs, bounds: [u64; 4]) -> Quad {
    [a, b, c, d, e, bounds]
}

/// The limbs of a sum of at most so many `tight` quads.
fn within(tight: u64, [limbs @ .., bounds]: &Quad) -> &Limbs {
    assert!(bounds.iter().all(|&bound| bound <= tight * TIGHT), "over {tight} tight: {bounds:?}");
    limbs
}

impl ComplexArithmetic for Checked {
    type Quad = Quad;

    fn enter<T>(&self, body: impl FnOnce() -> T) -> T {
        body()
    }

    fn load(&self, elements: &[[u64; 4]; 4]) -> Quad {
        bounded(self.0.load(elements), [TIGHT; 4])
    }

    fn store(&self, quad: &Quad) -> [[u64; 4]; 4] {
        self.0.store(within(3, quad))
    }

    fn zero(&self) -> Quad {
        bounded(self.0.zero(), [0; 4])
    }

    fn add(&self, a: &Quad, b: &Quad) -> Quad {
        bounded(self.0.add(within(3, a), within(3, b)), [0, 1, 2, 3].map(|i| a[5][i] + b[5][i]))
    }

    fn neg(&self, a: &Quad) -> Quad {
        bounded(self.0.neg(within(1, a)), [TIGHT; 4])
    }

    fn shuffle(&self, a: &Quad, b: &Quad, order: [usize; 4]) -> Quad {
        let bounds = order.map(|i| [a, b][i / 4][5][i % 4]);
        bounded(self.0.shuffle(within(3, a), within(3, b), order), bounds)
    }

    fn select(&self, mask: Mask, yes: &Quad, no: &Quad) -> Quad {
        let bounds = [0, 1, 2, 3].map(|i| yes[5][i].max(no[5][i]));
        bounded(self.0.select(mask, within(3, yes), within(3, no)), bounds)
    }

    fn mul(&self, a: &Quad, b: &Quad) -> Quad {
        bounded(self.0.mul(within(3, a), within(3, b)), [self.1; 4])
    }

    fn sqr(&self, a: &Quad) -> Quad {
        bounded(self.0.sqr(within(2, a)), [self.1; 4])
    }
}

fn checked(data: &CurveData, product: u64) -> Checked {
    let FieldData::QuadraticField { base, .. } = &data.field else { unreachable!() };
    Checked(PackedComplex::new(base, Plain).unwrap(), product)
}

/// Each loop must give on quads what it gives on the plain curve.
fn run(name: &str, product: u64) {
    let data = curve(name);
    let plain = Edwards::new(quadratic(data).unwrap(), data).unwrap();
    let (packed, k) = (plain.pack_with(checked(data, product)), drive::scalar(data, 0));
    let mut points = Wiped::zeros(2 * plain.point_words());
    for plan in drive::plans(data) {
        let (found, expected) = points.split_at_mut(plain.point_words());
        plain.import(found, data.generator);
        plain.import(expected, data.generator);
        packed.run(found, &mut |g, p| {
            drive::exceptions(g, p);
            product::multiply(g, &plan, &[&k], p);
        });
        product::multiply(&plain, &plan, &[&k], expected);
        let mut both = Vec::new();
        plain.export(&points, &mut |coordinates, _| both.push(coordinates.to_vec()));
        assert_eq!(both[0], both[1], "{:?}", plan.run);
    }
}

#[test]
fn the_packed_edwards_formulas_keep_their_bounds() {
    run("fourq", PRODUCT);
    run("ls-et3", PRODUCT);
}

#[test]
#[should_panic = "over 3 tight"]
fn products_that_are_merely_tight_fail() {
    run("fourq", TIGHT);
}

#[test]
#[should_panic = "over 1 tight"]
fn negating_a_sum_fails() {
    let f = checked(curve("fourq"), PRODUCT);
    let square = f.sqr(&f.zero());
    f.neg(&f.add(&square, &square));
}
