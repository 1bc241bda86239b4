//! Every formula, on values that carry their worst-case bounds, as in libsecp256k1's VERIFY builds.
//!
//! Carries rarely reach their bounds by chance, so right products alone would not show that a
//! formula lacks a reduction. A scalar field needs no such care: each of its operations takes
//! whatever another one gives.

#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
mod complex;
mod drive;
mod field;
mod kummer;

use endomul_arith::Mask;
use endomul_arith::backend::Portable;
use endomul_arith::field::{Called, Field, FromData, GeneralBinary, OddField, Quadratic};
use endomul_arith::lanes::{IfmaTwin, Lanes, Lanes52, Lanes61, Plain};
use endomul_data::{CurveData, FieldData};
use endomul_law::Model;
use endomul_models::{BinaryCurve, Edwards, FastJacobian, Jacobian, Kummer, Weierstrass, run};

use crate::field::{Checked, SKIPS_REDUCTION};

fn curve(name: &str) -> &'static CurveData {
    let file = format!("{}/../../curves/{name}.toml", env!("CARGO_MANIFEST_DIR"));
    let derived = endomul_params::derive(&std::fs::read_to_string(file).unwrap());
    Box::leak(Box::new(derived.unwrap().data))
}

fn prime(data: &'static CurveData) -> Option<Checked<Called<4>>> {
    let FieldData::PrimeField(prime) = &data.field else { return None };
    Called::new(prime, Portable).map(Checked)
}

fn quadratic(data: &'static CurveData) -> Option<Checked<Quadratic<Called<4>, false>>> {
    Quadratic::over(&data.field, |prime| Called::new(prime, Portable)).map(Checked)
}

fn odd<F: OddField<Mask = Mask> + Copy>(f: F, data: &'static CurveData) -> bool {
    let job = &mut |model: &dyn Model| drive::model(data, model);
    run(Weierstrass::new(f, data), job)
        || run(Edwards::new(f, data), job)
        || run(Jacobian::new(f, data), job)
        || run(Kummer::new(f, data), job)
}

fn check(names: &[&str]) {
    for data in names.iter().map(|name| curve(name)) {
        println!("{}", data.name);
        let binary = GeneralBinary::from_data(&data.field, Portable).map(Checked);
        assert!(
            prime(data).is_some_and(|f| odd(f, data))
                || quadratic(data).is_some_and(|f| odd(f, data))
                || run(binary.and_then(|f| BinaryCurve::new(f, data)), &mut |g| drive::model(
                    data, g
                ))
        );
    }
}

/// With a = 0 and not, with scalings and rational maps, over F_p and F_p^2.
#[test]
fn weierstrass_curves() {
    check(&["secp256k1", "cm4-fp", "cm7-fp", "ls-e1", "cm7-fp2"]);
}

/// With a small a, a = -1 and a general one.
#[test]
fn edwards_curves() {
    check(&["bandersnatch", "fourq", "ls-et3", "hlx-e2"]);
}

#[test]
fn jacobians_and_kummer_surfaces() {
    check(&["bk128", "bk61", "kummer127", "kummer61"]);
}

#[test]
fn binary_curves() {
    check(&["sect163k1", "sect163r1", "sect233k1"]);
}

/// The tests above hold for any field with the rules of [`Checked`]. This runs one that needs
/// them, with a different point in each lane.
fn in_lanes<F: OddField + FromData<Backend = Portable>, M: Model>(
    name: &str,
    new: fn(Checked<F>, &'static CurveData) -> Option<M>,
) {
    let data = curve(name);
    drive::model(data, &new(Checked(F::from_data(&data.field, Portable).unwrap()), data).unwrap());
}

#[test]
fn fields_of_lanes() {
    in_lanes::<Lanes<Plain<4>, 9, 29, true>, _>("secp256k1", Weierstrass::new);
}

/// The twin also checks the factors and the sum of each instruction.
#[test]
fn fields_of_52_bits() {
    in_lanes::<Lanes52<IfmaTwin, 5, true>, _>("secp256k1", Weierstrass::new);
    in_lanes::<Quadratic<Lanes52<IfmaTwin, 3, true>, false>, _>("fourq", Edwards::new);
}

#[test]
fn genus_2_in_lanes() {
    for data in ["bk61", "kummer61"].map(curve) {
        let field = Quadratic::<_, false>::over(&data.field, |p| Lanes61::new(p, Plain::<4>));
        let (f, job) = (Checked(field.unwrap()), &mut |g: &dyn Model| drive::model(data, g));
        assert!(run(FastJacobian::new(f, data), job) || run(Kummer::new(f, data), job));
    }
}

#[test]
#[should_panic = "not reduced"]
fn a_skipped_reduction_fails() {
    SKIPS_REDUCTION.set(true);
    check(&["secp256k1"]);
}

#[test]
fn wrong_formulas_fail() {
    let f = prime(curve("secp256k1")).unwrap();
    let (one, mut packed) = (&f.one(), [[f.one(); 2]]);
    let loose = &f.enter(|| f.sub_loose(one, one));
    f.pack(&mut packed);
    let formulas: [(&dyn Fn(), &str); 9] = [
        (&|| _ = f.add(one, loose), "an operand is not reduced"),
        (&|| _ = f.sqr(loose), "an operand is not reduced"),
        (&|| _ = f.is_zero(loose), "an operand is not reduced"),
        (&|| _ = f.mul_add(one, loose, loose, one), "too many factors"),
        (&|| _ = f.mul_add_sqr(one, one, loose), "too many factors"),
        (&|| _ = f.sub_loose(one, one), "outside `enter`"),
        (&|| _ = f.mul(one, &packed[0][0]), "too many factors"),
        (&|| _ = f.scan(&packed, 0), "an operand is not reduced"),
        (&|| _ = f.scan_packed(&[[*one; 2]], 0), "a table is not packed"),
    ];
    for (formula, reason) in formulas {
        let panic = std::panic::catch_unwind(std::panic::AssertUnwindSafe(formula)).unwrap_err();
        let message = panic.downcast_ref::<String>().map(String::as_str);
        assert!(message.or(panic.downcast_ref::<&str>().copied()).unwrap().contains(reason));
    }
}
