//! The order, the cofactor, the generator and the encoding: checked, or derived.

use std::collections::BTreeSet;

use endomul_params::CofactorCheck::{CmOrders, Hasse, JacobiSum, RandomPoints, SubfieldOrders};
use endomul_params::algebra::integer::is_prime;
use endomul_params::binary::Kernel;
use endomul_params::{Derived, Error, derive};
use num_bigint::BigInt;

use crate::files::edited;
use crate::reference::int;
use crate::text;

/// Derives a shipped curve with neither cofactor nor generator, and with the further `lines`.
fn bare(name: &str, lines: &str) -> Result<Derived, Error> {
    let key = |line: &str| line.split(' ').next().unwrap().to_owned();
    let mut dropped: Vec<_> = lines.lines().map(key).collect();
    dropped.extend(["cofactor", "generator"].map(key));
    let text = text(name);
    let kept = text.lines().filter(|line| !dropped.contains(&key(line)));
    derive(&kept.chain([lines]).collect::<Vec<_>>().join("\n"))
}

#[test]
fn the_first_point_rule_gives_the_generators_that_were_chosen_by_it() {
    for name in ["cm7-fp", "cm4-fp2", "hlx-e2", "sub-q8-n71", "sub-q4-n163"] {
        let curve = bare(name, "").unwrap();
        assert_eq!(curve.data, derive(&text(name)).unwrap().data, "{name}");
        assert_eq!(curve.evidence.derived_keys, ["cofactor", "generator"]);
    }
}

#[test]
fn every_model_derives_its_cofactor_and_a_generator_that_passes_the_checks() {
    for (name, check, count) in [
        ("bandersnatch", Hasse, 2),
        ("bn254-g2", CmOrders(-3), 4),
        ("sect163r1", Hasse, 2),
        ("bk61", JacobiSum, 8),
        ("kummer127", Hasse, 4),
        ("kummer61", Hasse, 8),
    ] {
        let Derived { data, evidence, .. } = bare(name, "").unwrap();
        assert_eq!(evidence.cofactor, check, "{name}");
        let parts: Vec<_> = data.generator.chunks(data.generator.len() / count).map(int).collect();
        let stated = derive(&edited(name, "generator", &format!("{parts:?}"))).unwrap();
        assert!(stated.data == data && stated.evidence.derived_keys.is_empty(), "{name}");
        let error = bare(name, "order = '2^89 - 1'").unwrap_err();
        assert!(matches!(error.key.as_deref(), Some("order" | "cofactor")), "{error}");
    }
}

#[test]
fn ed25519_loads_from_its_published_formulas() {
    let text = "name = 'ed25519'\nmodel = 'edwards'\np = '2^255 - 19'\na = -1\n\
        d = '-121665/121666'\norder = '2^252 + 27742317777372353535851937790883648493'\n";
    assert_eq!(derive(text).unwrap().data.cofactor, [8]);
    let x = "15112221349535400772501151409588531511454012693041857206046113283949847762202";
    let data = derive(&format!("{text}generator = [{x}, '4/5']")).unwrap().data;
    assert_eq!(data.generator[4], 0x6666_6666_6666_6658);
}

/// Offers each curve of known `size` every order and every cofactor near the truth.
fn only_the_truth_is_accepted(head: &str, size: i64, checks: &mut BTreeSet<String>) {
    let near = (2..=400).filter(|&r| is_prime(&r.into()) && (size % r == 0 || r == 67));
    for r in near {
        let h = size / r;
        let is_usable = r > 64 && size % r == 0 && h % r != 0;
        let head = format!("name = 'small'\nmodel = 'weierstrass'\n{head}\norder = {r}");
        for claimed in (h - 9).max(1)..h + 9 {
            let result = derive(&format!("{head}\ncofactor = {claimed}"));
            assert_eq!(result.is_ok(), is_usable && claimed == h, "{head}, {claimed}: {result:?}");
        }
        let derived = derive(&head);
        assert_eq!(
            derived.as_ref().ok().map(|c| c.data.cofactor[0]),
            is_usable.then_some(h as u64)
        );
        checks.extend(derived.map(|curve| curve.evidence.cofactor.to_string()[..14].to_owned()));
    }
}

/// These include singular, supersingular and anomalous curves, and orders that divide twice.
#[test]
fn small_curves_are_accepted_with_their_true_size_alone() {
    let mut checks = BTreeSet::new();
    let generic = (0..14).flat_map(|a| (0..14).map(move |b| (a, b)));
    for p in [2i64, 3, 5, 7, 53, 67, 4423, 4421, 9181] {
        let mut roots = vec![0; p as usize];
        (0..p).for_each(|y| roots[(y * y % p) as usize] += 1);
        for (a, b) in generic.clone().filter(|&(a, b)| p < 100 || a * b == 0 || a < 4) {
            let points = (0..p).map(|x| roots[((x * x * x + a * x + b) % p) as usize]);
            let is_smooth = (4 * a * a * a + 27 * b * b) % p != 0;
            let size = if is_smooth { 1 + points.sum::<i64>() } else { 1 };
            only_the_truth_is_accepted(&format!("p = {p}\na = {a}\nb = {b}"), size, &mut checks);
        }
    }
    assert_eq!(Vec::from_iter(checks), ["checked on 128", "proven by Hass", "proven by the "]);
}

#[test]
fn an_order_that_divides_twice_is_refused() {
    // 4423 = 67^2 - 67 + 1, so one twist has the group (Z/67)^2.
    let head = "name = 'small'\nmodel = 'weierstrass'\np = 4423\na = 0\norder = 67";
    let errors = (1..30).filter_map(|b| derive(&format!("{head}\nb = {b}")).err());
    assert!(errors.into_iter().any(|error| error.cause.contains("divides the cofactor")));
}

/// A subgroup of the cofactor's, far too small for Hasse's bound.
fn small_subgroup(name: &str, size: &BigInt, r: u32, lines: &str) -> Derived {
    let claim = |h: BigInt| bare(name, &format!("{lines}\norder = {r}\ncofactor = {h}"));
    for off in [-2, 1] {
        assert_eq!(claim(size / r + off).unwrap_err().key.as_deref(), Some("cofactor"));
    }
    claim(size / r).unwrap()
}

#[test]
fn a_small_binary_subgroup_is_settled_by_the_subfield_or_on_random_points() {
    let size = Kernel::group_order(3, 71, -3);
    let check = |lines| small_subgroup("sub-q8-n71", &size, 2557, lines).evidence.cofactor;
    assert_eq!(check("subfield_bits = 3"), SubfieldOrders);
    assert_eq!(check("subfield_bits = 213"), RandomPoints(4));
}

#[test]
fn a_small_kummer_subgroup_is_checked_on_random_points() {
    let data = derive(&text("kummer61")).unwrap().data;
    let size = int(data.order.r) * int(data.cofactor);
    let r = 2681508737u32;
    let refusal =
        |h: BigInt| bare("kummer61", &format!("order = {r}\ncofactor = {h}")).unwrap_err();
    for off in [-2, 1] {
        assert_eq!(refusal(&size / r + off).key.as_deref(), Some("cofactor"));
    }
    // The right cofactor passes, but nothing shows that so small an r does not divide the twist's size.
    assert!(refusal(size / r).cause.contains("twist"));
}

#[test]
fn an_encoding_must_fit() {
    let cause = |name, value| derive(&edited(name, "encoding", value)).unwrap_err().to_string();
    assert!(cause("secp256k1", "'pasta'").contains("needs 1 of the top byte's bits"));
    assert!(cause("pallas", "'zcash'").contains("p leaves 1"));
    assert!(cause("bn254-g1", "'zcash'").contains("p leaves 2"));
    // This curve has 71 points, and (0, 5) is one.
    let text = "name = 'small'\nmodel = 'weierstrass'\np = 67\na = 10\nb = 25\norder = 71";
    assert!(derive(text).is_ok());
    assert!(derive(&format!("{text}\nencoding = 'pasta'")).unwrap_err().cause.contains("x = 0"));
}

/// The polynomial of all ones is irreducible of degree 268, and the slowest to fold by.
#[test]
fn a_dense_modulus_gives_the_same_group() {
    let size = Kernel::group_order(1, 268, 1);
    let r = (67..).find(|&r: &u32| is_prime(&r.into()) && &size % r == BigInt::ZERO).unwrap();
    let modulus = Vec::from_iter(0..=268);
    let curve = bare("sect163k1", &format!("modulus = {modulus:?}\norder = {r}")).unwrap();
    assert_eq!(int(curve.data.cofactor) * r, size);
}
