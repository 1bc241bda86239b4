//! Every method against double-and-add, on small curves of every family.
//!
//! In a small group the exceptions of the addition laws, which a shipped curve never meets by
//! chance, come up all the time.
#![cfg(feature = "load")]

use std::panic::catch_unwind;

use endomul::{Curve, Method, Multiplier, Scalar};
use endomul_params::search::{Request, SearchFamily};
use rand_chacha::ChaCha8Rng;
use rand_core::{RngCore, SeedableRng};

use crate::{multipliers, on_backends, windowed_multipliers};

/// The family in each model and, for `glv-gls`, on each base.
fn variants(family: SearchFamily) -> Vec<Request> {
    let plain = Request::new(family, 0, 0);
    let bases = match family {
        SearchFamily::GlvGls => SearchFamily::BASES.map(Some).to_vec(),
        SearchFamily::BuhlerKoblitz => return vec![plain],
        SearchFamily::Subfield => {
            return (1..=5).map(|s| Request { subfield_bits: Some(s), ..plain }).collect();
        }
        _ => vec![None],
    };
    let both = |base| [false, true].map(|edwards| Request { base, edwards, ..plain });
    let requests = bases.into_iter().flat_map(both);
    requests
        .filter(|request| !request.edwards || request.base != Some(SearchFamily::J1728))
        .collect()
}

fn random_scalar(rng: &mut ChaCha8Rng) -> Scalar {
    let mut bytes = [0; 40];
    rng.fill_bytes(&mut bytes);
    Scalar::from_be_bytes(&bytes).unwrap()
}

fn compare(file: &str, dimension: usize, seed: u64) {
    let rng = &mut ChaCha8Rng::seed_from_u64(seed);
    let loaded = Curve::from_toml(file).unwrap();
    assert_eq!(loaded.dimension(), dimension);
    let reference = Multiplier::new_vartime(loaded, Method::named("double-and-add")).unwrap();
    let small = (0..=3).map(Scalar::from).flat_map(|k| [-k.clone(), k]);
    let scalars: Vec<_> = small.chain((0..8).map(|_| random_scalar(rng))).collect();
    let cases = scalars.iter().map(|k| {
        let point = reference.mul(&loaded.generator(), &random_scalar(rng)).unwrap();
        (k, point.to_string(), reference.mul(&point, k).unwrap().to_string())
    });
    let cases: Vec<_> = cases.collect();
    let curve = on_backends(loaded).nth(seed as usize % endomul::backends().count()).unwrap();
    crate::fixed::compare(curve, 8);
    crate::sums::check_small_curve(curve);
    let defaults = multipliers(curve).into_iter().map(|form| (None, form));
    let windowed = windowed_multipliers(curve).map(|(width, form)| (Some(width), form));
    for (turn, (width, multiplier)) in defaults.chain(windowed).enumerate() {
        // The default windows get every case, and the others share them.
        let step = if width.is_none() { 1 } else { 8 };
        for (k, point, expected) in cases.iter().skip(turn % step).step_by(step) {
            let product = multiplier.mul(&curve.parse_point(point).unwrap(), k).unwrap();
            assert_eq!(product.to_string(), *expected, "{multiplier:?}, {width:?}, on {point}");
        }
    }
}

/// From each of `sizes`, takes the next size at which each variant has a curve. The first
/// of them is about the least at which the family has room for its split.
fn check(families: &[SearchFamily], sizes: &[u32]) {
    let (mut rng, mut failures) = (ChaCha8Rng::seed_from_u64(5), 0);
    for variant in families.iter().copied().flat_map(variants) {
        for &size in sizes {
            let seed = rng.next_u64();
            let search = |bits| Request { bits, seed, ..variant }.search(&mut || ()).ok();
            let file = (size..size + 32).find_map(search).expect("some size has a curve");
            if catch_unwind(|| compare(&file, variant.family.dimension(), seed)).is_err() {
                eprintln!("That was on this curve:\n{file}");
                failures += 1;
            }
        }
    }
    assert_eq!(failures, 0);
}

#[test]
fn curves_over_prime_fields() {
    check(&SearchFamily::BASES, &[13, 40]);
}

#[test]
fn curves_over_quadratic_fields() {
    check(&[SearchFamily::Gls], &[7, 22]);
    check(&[SearchFamily::GlvGls], &[15, 22]);
}

#[test]
fn jacobians() {
    check(&[SearchFamily::BuhlerKoblitz], &[13, 16, 32]);
}

#[test]
fn subfield_curves() {
    check(&[SearchFamily::Subfield], &[16, 70]);
}
