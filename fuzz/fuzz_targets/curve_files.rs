//! Curve files. What the loader accepts must be true, and what it refuses must get a clean message.
#![no_main]

#[allow(dead_code)]
#[path = "../../crates/params/tests/suite/reference.rs"]
mod reference;

use endomul_data::{CurveData, Model};
use libfuzzer_sys::{fuzz_mutator, fuzz_target, fuzzer_mutate};
use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{Signed, Zero};
use rand_chacha::ChaCha8Rng;
use rand_core::{RngCore, SeedableRng};
use reference::{Group, int};

/// The order is prime, and each split adds up within its bound.
fn check_lattices(data: &CurveData) {
    let r = int(data.order.r);
    assert!((2..500u32).all(|d| r == d.into() || !(&r % d).is_zero()));
    for split in data.decompositions {
        for k in [&r - 1u8, &r / 2u8, &r / 3u8] {
            let parts = reference::split(&split.lattice, &k);
            let sum: BigInt = parts.iter().zip(split.eigenvalues).map(|(k, l)| k * int(l)).sum();
            assert_eq!(sum.mod_floor(&r), k);
            assert!(parts.iter().all(|part| part.abs() <= int(split.lattice.bound)));
        }
    }
}

/// The generator, the maps and the subgroup test, by affine arithmetic; the size, by counting.
fn check_elliptic(data: &CurveData) {
    let (group, r) = (Group::new(data), int(data.order.r));
    assert_ne!(group.generator(), group.identity());
    assert_eq!(group.multiply(&r, &group.generator()), Some(group.identity()));
    group.check_eigenvalues();
    for point in group.points().take(3) {
        assert_eq!(group.accepts(&point), group.multiply(&r, &point) == Some(group.identity()));
    }
    let is_small = group.field.p().pow(group.field.degree() as u32) < BigInt::from(400);
    if is_small && matches!(data.model, Model::Weierstrass { .. }) {
        let affine = group.points().flatten().map(|(_, y)| 2 - usize::from(y.is_zero()));
        assert_eq!(BigInt::from(1 + affine.sum::<usize>()), r * int(data.cofactor));
    }
}

fuzz_target!(|text: &str| {
    match endomul_params::derive(text) {
        Ok(derived) => {
            check_lattices(&derived.data);
            if matches!(derived.data.model, Model::Weierstrass { .. } | Model::Edwards { .. }) {
                check_elliptic(&derived.data);
            }
        }
        Err(error) => {
            let message = error.to_string();
            assert!(!message.contains(char::is_control), "{message:?}");
            assert!(error.key.is_some() || message.contains("TOML") || message.contains("KiB"));
        }
    }
});

// Most changes of bytes break the syntax. Half of the time, change only a number or two.
fuzz_mutator!(|data: &mut [u8], size: usize, max_size: usize, seed: u32| {
    let rng = &mut ChaCha8Rng::seed_from_u64(seed.into());
    if seed.is_multiple_of(2) {
        return fuzzer_mutate(data, size, max_size);
    }
    let mut text = data[..size].to_vec();
    for _ in 0..=rng.next_u32() % 2 {
        let starts = (1..text.len())
            .filter(|&i| text[i].is_ascii_digit() && !text[i - 1].is_ascii_alphanumeric());
        let starts: Vec<_> = starts.collect();
        let Some(&start) = starts.get(rng.next_u32() as usize % starts.len().max(1)) else { break };
        let length = text[start..].iter().take_while(|byte| byte.is_ascii_alphanumeric()).count();
        let number = rng.next_u32() >> (18 + rng.next_u32() % 14);
        text.splice(start..start + length, number.to_string().into_bytes());
    }
    let size = text.len().min(max_size);
    data[..size].copy_from_slice(&text[..size]);
    size
});
