//! `endomul random`.

use std::collections::HashSet;

use crate::support::*;

/// The expected lines come from a separate program that follows `docs/command.md`.
#[test]
fn a_seed_gives_fixed_lines() {
    assert_eq!(
        run("random --curve secp256k1 --count 1 --seed 1").lines(),
        ["0xc5d30a7ce1ec119378c84f487d775a8542f13ece238a9455e8229e888de85bbd \
          0xa740f3247a8269ff33727bd63fc3cc7d23cc74dbaaa29f483ee8828b63df00af,\
          0xebbe7f54bf380d9b6f583e1c85cf145c6970f396f5cbb2c859d6f83f9be86abe"]
    );
    // This order is just above a power of two, so half of the draws are refused.
    assert_eq!(
        run("random --curve secp160k1 --count 2 --seed 1").lines(),
        [
            "0x229e888de85bbd29eb63d0a17a5b999b52da22be 0x274a8fd6b19a7d041a8b27d4e5f0ebb400426428,\
             0x9a388621b1b080515838e1c8388187cb0f75d881",
            "0x1f1002d068a0328b71da43e674ecd7cd84552b00 0x496ebe377b80ca30a6388303e69dab576533fe60,\
             0x1fea10d2bde27b32057390aadf397cb81922f0c0",
        ]
    );
}

#[test]
fn lines_are_distinct_valid_and_the_same_on_any_threads() {
    let random = |options| run(&format!("random --curve secp160k1 --count 300 {options}"));
    let lines = random("--seed 2 --threads 1");
    assert_eq!(lines.out, random("--seed 2 --threads 3").out);
    assert_ne!(lines.out, random("--seed 3").out);
    assert_eq!(lines.out.split_whitespace().collect::<HashSet<_>>().len(), 600);
    let order = integer("0x100000000000000000001b8fa16dfab9aca16b6b3");
    assert!(lines.lines().iter().all(|line| integer(line.split(' ').next().unwrap()) < order));
    assert_eq!(Run::of(endomul("mul --curve secp160k1 --input -"), lines.out).lines().len(), 300);
}
