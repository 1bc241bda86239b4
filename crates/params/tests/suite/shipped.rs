//! The data emitted for the shipped curves.

use endomul_data::{FieldData, Map, Membership, Reduction};
use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{One, Signed};
use rand_chacha::ChaCha8Rng;
use rand_core::SeedableRng;

use crate::reference::{Group, basis, int, remainder, split};
use crate::{CURVES, EXPECTED, below, curve};

fn groups() -> impl Iterator<Item = Group> {
    CURVES.iter().map(|curve| Group::new(&curve.data))
}

#[test]
fn dimensions_and_bits_are_the_expected_ones() {
    for (name, dimension, bits) in EXPECTED {
        let data = curve(name).data;
        let dimensions: Vec<_> = data.decompositions.iter().map(|d| d.eigenvalues.len()).collect();
        assert_eq!(dimensions, [1, 2, 4][..dimension / 2 + 1], "{name}");
        assert_eq!(data.decompositions.last().unwrap().lattice.bits, bits, "{name}");
        assert!(data.decompositions[1].lattice.bits <= data.order.bits / 2 + 1, "{name}");
    }
}

#[test]
fn every_map_multiplies_by_its_eigenvalue() {
    groups().for_each(|group| group.check_eigenvalues());
}

#[test]
fn splits_keep_to_the_bound_and_reach_it_at_the_corners() {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    for group in groups() {
        let r = int(group.data.order.r);
        let random = (0..50).map(|_| below(&mut rng, &r));
        random.chain([0.into(), 1.into(), &r >> 1, &r - 1]).for_each(|k| group.check_split(&k));
        for decomposition in group.data.decompositions {
            let (lattice, n) = (&decomposition.lattice, decomposition.eigenvalues.len());
            let mut largest = BigInt::default();
            for signs in 0..1 << n {
                // Just inside the corner, so that the rounding stays there.
                let weights: Vec<_> =
                    (0..n).map(|i| BigInt::from(499 - 998 * (signs >> i & 1))).collect();
                let corner = basis(lattice).combine(&weights);
                let terms = corner.iter().zip(decomposition.eigenvalues);
                let k = terms.map(|(k, l)| k / 1000 * int(l)).sum::<BigInt>().mod_floor(&r);
                group.check_split(&k);
                largest = split(lattice, &k).iter().map(Signed::abs).fold(largest, Ord::max);
            }
            assert!(largest * 100 > int(lattice.bound) * 99, "{}", group.data.name);
        }
    }
}

#[test]
fn parities_make_every_part_odd() {
    for decomposition in CURVES.iter().flat_map(|curve| curve.data.decompositions) {
        let lattice = &decomposition.lattice;
        for (k, mask) in [(0, lattice.odd_for_even), (1, lattice.odd_for_odd)] {
            let quotients: Vec<BigInt> =
                (0..lattice.basis.len()).map(|i| (mask >> i & 1).into()).collect();
            assert!(remainder(lattice, &k.into(), &quotients).iter().all(Integer::is_odd));
        }
    }
}

#[test]
fn clearance_is_the_largest_that_holds() {
    for decomposition in CURVES.iter().flat_map(|curve| curve.data.decompositions) {
        let (basis, n) = (basis(&decomposition.lattice), decomposition.eigenvalues.len());
        // By Cramer's rule, coordinate i is a quotient of determinants.
        let holds = |c: u32| {
            (0..n << n).all(|case| {
                let mut changed = basis.clone();
                changed.rows[case >> n] =
                    (0..n).map(|j| BigInt::from([1, -1][case >> j & 1]) << c).collect();
                changed.determinant().abs() * 4 < basis.determinant().abs()
            })
        };
        assert!(
            holds(decomposition.lattice.clearance) && !holds(decomposition.lattice.clearance + 1)
        );
    }
}

#[test]
fn membership_accepts_the_subgroup_and_refuses_small_torsion() {
    for group in groups() {
        let (name, r, h) = (group.data.name, int(group.data.order.r), int(group.data.cofactor));
        assert_eq!(group.data.membership == Membership::EveryPoint, h.is_one(), "{name}");
        let Membership::Relation(row) = group.data.membership else { continue };
        assert!(row.len() > 1, "{name} falls back to multiplying by r");
        assert!(group.accepts(&group.generator()), "{name}");
        // Multiples that leave the subgroup's part and the torsion of one prime.
        let primes = [2u8, 3, 7, 11, 13].map(BigInt::from);
        for prime in primes.iter().filter(|&prime| h.is_multiple_of(prime)) {
            let rest = &h / h.gcd(&prime.pow(64));
            for point in group.points().take(3).filter_map(|point| group.multiply(&rest, &point)) {
                let inside = group.multiply(&r, &point) == Some(group.identity());
                assert!(point == group.identity() || group.accepts(&point) == inside, "{name}");
            }
        }
    }
}

#[test]
fn bls12_381_g2_is_tested_by_its_sparse_parameter() {
    let Membership::Relation(row) = curve("bls12-381-g2").data.membership else { panic!() };
    let mut entries: Vec<_> = row.iter().flat_map(|entry| entry.magnitude).copied().collect();
    entries.sort();
    assert_eq!(entries, [1, 0xd201_0000_0001_0000]);
}

#[test]
fn twists_and_j_zero_maps_are_scalings() {
    for name in ["secp256k1", "hlx-e1", "ls-e1", "bn254-g2", "bls12-381-g2", "hlx-e2", "cm4-fp2"] {
        for decomposition in &curve(name).data.decompositions[1..] {
            assert!(decomposition.terms.iter().all(|term| matches!(term.map, Map::Scaling { .. })));
            let j_zero = !["hlx-e2", "cm4-fp2"].contains(&name);
            assert_eq!(decomposition.eisenstein_digits.is_some(), j_zero, "{name}");
        }
    }
}

#[test]
fn field_constants_fit_their_definitions() {
    for group in groups() {
        let (FieldData::PrimeField(prime) | FieldData::QuadraticField { base: prime, .. }) =
            group.data.field
        else {
            panic!("not a field of odd characteristic")
        };
        let (p, radix) = (int(prime.p), BigInt::one() << (64 * prime.p.len()));
        assert_eq!(prime.p[0].wrapping_mul(prime.neg_inverse), u64::MAX);
        assert_eq!((int(prime.sqrt_exponent) * 2 + 1) << prime.two_adicity, &p - 1);
        let half_order = BigInt::one() << (prime.two_adicity - 1);
        assert_eq!(group.element(prime.root_of_unity).pow(&half_order), group.field.int(-1));
        match prime.reduction {
            Reduction::Montgomery { one, r_squared } => {
                assert_eq!([int(one), int(r_squared)], [&radix % &p, radix.pow(2) % &p]);
                assert!(p * 2 < radix);
            }
            Reduction::PseudoMersenne { fold } => assert_eq!(radix % p, fold.into()),
            Reduction::Mersenne127 => assert_eq!(p, i128::MAX.into()),
            Reduction::Mersenne61 => assert_eq!(p, (u64::MAX >> 3).into()),
        }
    }
}

#[test]
fn rho_counts_the_automorphisms() {
    // log2 sqrt(pi r / 2m) for m = 6, 12 and 2.
    let centibits = ["secp256k1", "hlx-e1", "fourq"].map(|name| curve(name).data.attacks.rho);
    assert_eq!(centibits, [12703, 12653, 12251]);
}
