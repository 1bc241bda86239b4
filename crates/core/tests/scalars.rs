//! Reduction, splitting and recoding against big integers, on the lattices of every curve file.

use std::sync::LazyLock;

use endomul_arith::Mask;
use endomul_core::recode::eisenstein::{self, ODD_ORBITS, ORBITS};
use endomul_core::recode::{joint, naf, regular};
use endomul_core::scalar::{Parts, Residue, Rounding};
use endomul_data::{CurveData, Decomposition};
use num_bigint::{BigInt, Sign};
use num_integer::Integer;
use rand_chacha::ChaCha8Rng;
use rand_core::{RngCore, SeedableRng};

static CURVES: LazyLock<Vec<CurveData>> = LazyLock::new(|| {
    let folder = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../../curves")).unwrap();
    let files = folder
        .map(|entry| entry.unwrap().path())
        .filter(|path| path.extension().is_some_and(|extension| extension == "toml"));
    files
        .map(|path| endomul_params::derive(&std::fs::read_to_string(path).unwrap()).unwrap().data)
        .collect()
});

fn bytes(words: &[u64]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_le_bytes()).collect()
}

fn unsigned(words: &[u64]) -> BigInt {
    BigInt::from_bytes_le(Sign::Plus, &bytes(words))
}

fn signed(words: &[u64]) -> BigInt {
    BigInt::from_signed_bytes_le(&bytes(words))
}

fn residue(curve: &CurveData, k: &BigInt) -> Residue {
    Residue::new(
        &curve.order,
        &k.magnitude().to_u64_digits(),
        Mask::odd((k.sign() == Sign::Minus).into()),
    )
}

fn random(rng: &mut ChaCha8Rng, limbs: usize) -> BigInt {
    signed(&(0..limbs).map(|_| rng.next_u64()).collect::<Vec<_>>())
}

#[test]
fn reduction_matches_division() {
    let rng = &mut ChaCha8Rng::seed_from_u64(1);
    for curve in &*CURVES {
        let r = unsigned(curve.order.r);
        for limbs in (0..12).chain([64]) {
            let (multiple, ones) = (random(rng, limbs) * &r, (BigInt::from(1) << (64 * limbs)) - 1);
            for k in [random(rng, limbs), &multiple - 1, &multiple + 1, multiple, -&ones, ones] {
                assert_eq!(unsigned(&residue(curve, &k)), k.mod_floor(&r), "{}", curve.name);
            }
        }
    }
}

/// Calls `check` with scalars on both sides of each corner of the rounding cell, and some others.
fn for_each_split(
    rounding: Rounding,
    mut check: impl FnMut(&CurveData, &Decomposition, &BigInt, &Parts, &[BigInt]),
) {
    let rng = &mut ChaCha8Rng::seed_from_u64(2);
    for curve in &*CURVES {
        for decomposition in curve.decompositions {
            let (lattice, n) = (&decomposition.lattice, decomposition.eigenvalues.len());
            let mut scalars: Vec<BigInt> =
                (-2..=2).map(BigInt::from).chain((0..8).map(|_| random(rng, 10))).collect();
            for (corner, shrink) in
                (0..1 << n).flat_map(|corner| [(corner, 0), (corner, 1), (corner, -1)])
            {
                let entry = |j: usize| {
                    let column = lattice
                        .basis
                        .iter()
                        .map(|row| signed(&row[j * lattice.part_limbs..][..lattice.part_limbs]));
                    let twice: BigInt = column
                        .enumerate()
                        .map(|(i, b)| if corner >> i & 1 == 1 { -b } else { b })
                        .sum();
                    (&twice - shrink * (&twice >> 20))
                        / if rounding == Rounding::Odd { 1 } else { 2 }
                };
                scalars.push(
                    decomposition
                        .eigenvalues
                        .iter()
                        .enumerate()
                        .map(|(j, eigenvalue)| entry(j) * unsigned(eigenvalue))
                        .sum(),
                );
            }
            for k in scalars {
                let parts = Parts::new(lattice, &residue(curve, &k), rounding);
                check(
                    curve,
                    decomposition,
                    &k,
                    &parts,
                    &(0..n).map(|j| signed(parts.part(j))).collect::<Vec<_>>(),
                );
            }
        }
    }
}

fn assert_sum(curve: &CurveData, decomposition: &Decomposition, k: &BigInt, values: &[BigInt]) {
    let sum: BigInt = values
        .iter()
        .zip(decomposition.eigenvalues)
        .map(|(value, eigenvalue)| value * unsigned(eigenvalue))
        .sum();
    assert!((sum - k).is_multiple_of(&unsigned(curve.order.r)), "{}: {k}", curve.name);
}

#[test]
fn nearest_parts_stay_within_the_bound_and_reach_it() {
    let mut slack = std::collections::BTreeMap::new();
    for_each_split(Rounding::Nearest, |curve, decomposition, k, _, values| {
        assert_sum(curve, decomposition, k, values);
        let bound = unsigned(decomposition.lattice.bound).magnitude().clone();
        let largest = values.iter().map(BigInt::magnitude).max().unwrap();
        assert!(
            *largest <= bound && bound.bits() == decomposition.lattice.bits.into(),
            "{}: {k}",
            curve.name
        );
        *slack.entry((curve.name, values.len())).or_insert(true) &=
            largest * 1001u32 < bound * 1000u32;
    });
    assert!(!slack.is_empty());
    slack.retain(|_, loose| *loose);
    assert!(slack.is_empty(), "bounds that no corner reaches: {slack:?}");
}

#[test]
fn odd_parts_are_spelled_by_their_regular_digits() {
    for_each_split(Rounding::Odd, |curve, decomposition, k, parts, values| {
        assert_sum(curve, decomposition, k, values);
        for (j, value) in values.iter().enumerate() {
            assert!(value.is_odd() && value.bits() <= parts.bits() as u64);
            for window in [1, 4, 7] {
                let columns = regular::columns(parts, window);
                let spelled = (0..columns).rev().fold(BigInt::ZERO, |sum, column| {
                    let (index, negate) =
                        regular::digit(parts, j, 1, window, column, column + 1 == columns);
                    (sum << window)
                        + i64::from(2 * index + 1) * if negate.to_bool_vartime() { -1 } else { 1 }
                });
                assert_eq!(spelled, *value);
            }
        }
    });
}

fn spelled(digits: &naf::Sparse, lane: usize, limit: u8) -> BigInt {
    (0..digits.positions()).rev().fold(BigInt::ZERO, |sum, position| {
        assert!(digits.get(position, lane).unsigned_abs() <= limit);
        (sum << 1) + digits.get(position, lane)
    })
}

#[test]
fn sparse_digits_spell_the_parts() {
    let mut turn = 0;
    for_each_split(Rounding::Nearest, |_, _, _, parts, values| {
        turn += 1;
        let (entries, window) = (1 + turn % 64, 2 + turn % 6);
        let forms = [
            (naf::recode_vartime(parts, entries), 2 * entries - 1),
            (joint::recode_vartime(parts, window, false), (1 << window) - 1),
            (joint::recode_vartime(parts, window, true), (1 << window) - 1),
        ];
        for (digits, limit) in &forms {
            assert!(
                values
                    .iter()
                    .enumerate()
                    .all(|(j, value)| spelled(digits, j, *limit as u8) == *value)
            );
        }
    });
}

#[test]
fn eisenstein_digits_spell_the_parts() {
    fn spell(digits: impl Iterator<Item = u8>, orbits: &[[i8; 2]], shift: usize) -> [BigInt; 2] {
        digits.fold(Default::default(), |[a, b], digit| {
            let member =
                orbits.get(usize::from(digit >> 3).wrapping_sub(1)).copied().unwrap_or([0, 0]);
            let [x, y] = (0..digit & 3)
                .fold(member, |[x, y], _| [-y, x - y])
                .map(|c| if digit & 4 != 0 { -c } else { c });
            [(a << shift) + x, (b << shift) + y]
        })
    }
    let mut count = 0;
    for_each_split(Rounding::Nearest, |curve, decomposition, _, parts, values| {
        let Some(length) = decomposition.eisenstein_digits.map(|digits| digits as usize) else {
            return;
        };
        let (sparse, pairs) = (eisenstein::naf_vartime(parts), values.len() / 2);
        let mut digits = vec![0; pairs * length];
        eisenstein::recode(parts, 1, &mut digits);
        for (pair, expected) in values.chunks(2).enumerate() {
            assert_eq!(
                spell(
                    (0..length).rev().map(|i| u8::try_from(digits[i * pairs + pair]).unwrap()),
                    &ORBITS,
                    3
                ),
                expected,
                "{}",
                curve.name
            );
            assert_eq!(
                spell(
                    (0..sparse.positions()).rev().map(|i| sparse.get(i, pair) as u8),
                    &ODD_ORBITS,
                    1
                ),
                expected
            );
            count += 1;
        }
    });
    assert!(count > 0);
}
