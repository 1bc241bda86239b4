//! Quads that carry their bounds, under the ladder of a Kummer surface.
//!
//! `crates/kernels/tests/suite/packed_mersenne.rs` gives the real operations the largest quads that pass here.

use endomul_arith::field::Field;
use endomul_arith::packed::{PackedArithmetic, Serial};
use endomul_arith::{Masks, Wiped};
use endomul_law::{Ladder, Model};
use endomul_models::Kummer;

use crate::{curve, drive, prime};

/// The arithmetic, and whether its squares are reduced.
struct Checked<R>(R, bool);

/// A quad, and whether it is reduced. Else it is the transform of a reduced one.
type Quad<R> = (<R as PackedArithmetic>::Quad, bool);

fn reduced<Q>((quad, is_reduced): &(Q, bool)) -> &Q {
    assert!(is_reduced, "a quad is not reduced");
    quad
}

impl<R: PackedArithmetic> PackedArithmetic for Checked<R> {
    type Quad = Quad<R>;
    type Constants = R::Constants;
    type Mask = R::Mask;

    fn hadamard(&self, a: &Quad<R>) -> Quad<R> {
        (self.0.hadamard(reduced(a)), false)
    }

    fn mul(&self, a: &Quad<R>, b: &Quad<R>) -> Quad<R> {
        (self.0.mul(&a.0, reduced(b)), true)
    }

    fn mul_fixed(&self, a: &Quad<R>, b: &Quad<R>) -> Quad<R> {
        (self.0.mul_fixed(reduced(a), reduced(b)), true)
    }

    fn sqr(&self, a: &Quad<R>) -> Quad<R> {
        (self.0.sqr(&a.0), self.1)
    }

    fn scale(&self, a: &Quad<R>, constants: &R::Constants) -> Quad<R> {
        (self.0.scale(&a.0, constants), true)
    }

    fn select(&self, mask: R::Mask, yes: &Quad<R>, no: &Quad<R>) -> Quad<R> {
        (self.0.select(mask, &yes.0, &no.0), yes.1 && no.1)
    }
}

fn run(reduces_squares: bool) {
    let data = curve("kummer127");
    let (f, k, bits) = (prime(data).unwrap(), drive::scalar(data, 0), data.order.bits as usize);
    let (g, quads) = (Kummer::new(f, data).unwrap(), Checked(Serial(&f), reduces_squares));
    let p = std::array::from_fn(|i| f.import(&data.generator[2 * i..][..2]));
    let found = g.multiple_on(&quads, |quad| (*quad, true), &p, &[&k], bits);
    let mut expected = Wiped::zeros(g.point_words());
    g.import(&mut expected, data.generator);
    g.multiply(&mut expected, &[&k], bits);
    assert!(g.same(bytemuck::cast_slice(&reduced(&found)[..]), &expected).all_vartime());
}

#[test]
fn the_ladder_keeps_its_bounds() {
    run(true);
}

#[test]
#[should_panic = "a quad is not reduced"]
fn unreduced_squares_fail() {
    run(false);
}
