//! The library on the toy curves of `tests/toys`, against naive affine arithmetic.
//!
//! `docs/testing.md` says what is tried on which. `--nocapture` shows the counts.
#![cfg(all(feature = "load", feature = "genus2", feature = "rayon"))]

mod cantor;
mod census;
mod field;
#[cfg(feature = "hash")]
mod maps;
mod membership;
mod naive;
mod products;
mod toy;

use toy::Toy;

fn budget<T>(usual: T, long: T) -> T {
    if std::env::var_os("ENDOMUL_TEST_LONG").is_some() { long } else { usual }
}

/// The `small-` toys that get every scalar even in the usual run.
const IN_FULL: [&str; 3] = ["small-j0", "small-j0-eisenstein", "small-cm7-edwards"];

/// The texts of the toys whose names start with `prefix`.
fn files(prefix: &str) -> Vec<String> {
    let entries = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/toys")).unwrap();
    let mut paths: Vec<_> = entries.map(|entry| entry.unwrap().path()).collect();
    paths.retain(|path| path.file_name().unwrap().to_string_lossy().starts_with(prefix));
    paths.sort();
    assert!(!paths.is_empty());
    paths.iter().map(|path| std::fs::read_to_string(path).unwrap()).collect()
}

/// `single` is the most cases for each loop, `plain` for a loop without an endomorphism, and `bulk`
/// for each bulk call.
fn check(prefix: &str, [single, plain, bulk]: [u64; 3]) {
    for file in files(prefix) {
        let toy = &mut Toy::load(&file);
        // A product in genus 2 costs some ten others.
        let cost = if toy.curve.model() == "genus2" { 8 } else { 1 };
        let [single, plain, bulk] = [single, plain, bulk].map(|cases| (cases / cost).max(4));
        let single = if IN_FULL.contains(&toy.curve.name()) { toy.r } else { single };
        let single = products::check_single(toy, single, plain) + products::check_workers(toy, 8);
        let bulk = products::check_bulk(toy, bulk);
        let mut refused = if prefix == "tiny" { membership::check_every_tuple(toy) } else { 0 };
        if toy.curve.model() != "kummer" {
            refused += if &toy.cofactor * toy.r < budget(20_000u32, 1 << 18).into() {
                membership::check_every_point(toy)
            } else {
                membership::check_sample(toy, budget(2, 16))
            };
        }
        println!("{}: {single} single products, {bulk} in bulk, {refused} refusals", toy.curve);
    }
}

#[test]
fn tiny_groups() {
    check("tiny", budget([1 << 13, 1 << 13, 1 << 8], [1 << 18, 1 << 18, 1 << 13]));
}

#[test]
fn small_groups() {
    check("small", budget([1 << 8, 1 << 6, 1 << 6], [100_000, 1 << 10, 1 << 10]));
}

#[test]
fn small_groups_over_wide_fields() {
    check("wide", budget([1 << 10, 1 << 8, 1 << 8], [40_000, 1 << 10, 1 << 11]));
}

#[test]
fn large_groups() {
    check("large", budget([1 << 5, 1 << 2, 1 << 4], [1 << 10, 1 << 5, 1 << 6]));
}
