//! Each construction against what its authors prove.

use endomul_params::algebra::QuadraticRing;
use endomul_params::algebra::integer::is_prime;
use endomul_params::lattice::{
    Basis, EisensteinRounding, best_rounding, cornacchia, general_candidates, lll,
};
use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{One, Signed};
use rand_chacha::ChaCha8Rng;
use rand_core::SeedableRng;

use crate::reference::{basis, int};
use crate::{CURVES, below, curve};

fn primes(rng: &mut ChaCha8Rng, bits: usize) -> impl Iterator<Item = BigInt> {
    let half = BigInt::one() << (bits - 1);
    std::iter::repeat_with(move || below(rng, &half) + &half).filter(is_prime)
}

#[test]
fn every_candidate_spans_its_lattice_within_its_bound() {
    for curve in CURVES.iter() {
        let r = int(curve.data.order.r);
        for candidate in curve.candidates.iter().flatten() {
            let label = format!("{}: {}", curve.data.name, candidate.name);
            let closed_form =
                candidate.name.starts_with("Hu") || candidate.name.starts_with("Galbraith");
            let index = if closed_form { int(curve.data.cofactor) } else { BigInt::one() };
            assert!(candidate.basis.annihilates(&r, &candidate.eigenvalues), "{label}");
            assert_eq!(candidate.basis.determinant().abs(), &r * index, "{label}");
            assert!(candidate.meets_guarantee(), "{label}");
        }
    }
}

#[test]
fn each_construction_is_offered_where_it_applies() {
    let cases: [(&str, &[&str]); 4] = [
        ("Galbraith-Lin-Scott", &["hlx-e2", "ls-e3", "ls-et3", "cm7-fp2", "cm11-fp2", "cm12-fp2"]),
        ("twofold Cornacchia", &["hlx-e1", "ls-e1", "ls-e3", "cm7-fp2", "cm11-fp2", "cm12-fp2"]),
        ("Hu-Longa-Xu, j = 0", &["hlx-e1", "ls-e1", "bn254-g2", "bls12-381-g2"]),
        ("Hu-Longa-Xu, j = 1728", &["cm4-fp2"]),
    ];
    for (construction, names) in cases {
        for name in names {
            let found = curve(name).candidates.iter().flatten().find(|c| c.name == construction);
            assert!(found.is_some_and(|c| c.guarantee.is_some()), "{name}: {construction}");
        }
    }
}

#[test]
fn no_candidate_for_the_same_terms_beats_the_shipped_basis() {
    for curve in CURVES.iter() {
        for (shipped, candidates) in curve.data.decompositions.iter().zip(&curve.candidates) {
            let eigenvalues: Vec<_> = shipped.eigenvalues.iter().map(|l| int(l)).collect();
            let rivals = candidates.iter().filter(|c| c.eigenvalues == eigenvalues);
            let best = rivals.map(|c| c.basis.babai_bound()).min().unwrap();
            // The choice includes the fixed-point error, which is below one part in 2^64.
            assert!(
                basis(&shipped.lattice).babai_bound() <= &best + (&best >> 64),
                "{}",
                curve.data.name
            );
        }
    }
}

#[test]
fn cornacchia_meets_its_bound_on_random_primes() {
    let mut rng = ChaCha8Rng::seed_from_u64(2);
    let mut tested = 0;
    for r in primes(&mut rng, 80).take(60) {
        for (c1, c0) in [(1, 1), (-1, 2), (0, 2), (-1, 3), (0, 3)] {
            let ring = QuadraticRing { c1, c0 };
            for (lambda, mu) in ring.roots_mod(&r).iter().zip(QuadraticRing::GAUSSIAN.roots_mod(&r))
            {
                let candidate = cornacchia(&r, ring, lambda, &mu);
                assert!(candidate.basis.annihilates(&r, &candidate.eigenvalues));
                assert_eq!(candidate.basis.determinant().abs(), r);
                assert!(candidate.meets_guarantee());
                tested += 1;
            }
        }
    }
    assert!(tested > 50);
}

#[test]
fn eisenstein_rounding_meets_its_bound() {
    let mut rng = ChaCha8Rng::seed_from_u64(3);
    let large = ["hlx-e3", "secp256k1", "wtls9"].map(|name| int(curve(name).data.order.r));
    for r in large.into_iter().chain([7, 13, 499].map(BigInt::from)) {
        for lambda in QuadraticRing::EISENSTEIN.roots_mod(&r) {
            let rounding = EisensteinRounding::new(&r, &lambda);
            for k in (0..1000).map(|_| below(&mut rng, &r)) {
                let [k1, k2] = rounding.split(&k);
                assert_eq!((&k1 + &k2 * &lambda).mod_floor(&r), k);
                assert!(k1.abs().max(k2.abs()) <= rounding.bound());
            }
        }
    }
}

#[test]
fn lll_balances_random_lattices_up_to_dimension_eight() {
    let mut rng = ChaCha8Rng::seed_from_u64(4);
    let r = primes(&mut rng, 240).next().unwrap();
    for n in 1..=8 {
        let eigenvalues: Vec<_> =
            (0..n).map(|j| if j == 0 { BigInt::one() } else { below(&mut rng, &r) }).collect();
        let reduced = lll(Basis::kernel(&r, &eigenvalues));
        assert!(reduced.annihilates(&r, &eigenvalues));
        assert_eq!(reduced.determinant().abs(), r);
        let rounding = best_rounding(&r, &eigenvalues, &general_candidates(&r, &eigenvalues));
        assert!(rounding.unwrap().data().bits <= 240 / n + 3, "dimension {n}");
    }
}

#[test]
fn dependent_terms_have_no_rounding() {
    let r = int(curve("secp256k1").data.order.r);
    let eigenvalues = [BigInt::one(), &r - 1];
    assert!(best_rounding(&r, &eigenvalues, &general_candidates(&r, &eigenvalues)).is_none());
}
