//! The assembly against its portable twin, and both against big integers, on every shape of field.
#![no_main]

mod binary;
mod lanes;
mod modulus;
mod odd;
mod packed;
mod tables;

use endomul_arith::backend::Adx;
use libfuzzer_sys::fuzz_target;
use num_bigint::BigUint;

/// The fuzzer's bytes, followed by zeros.
struct Input<'a>(&'a [u8]);

impl Input<'_> {
    fn byte(&mut self) -> u8 {
        self.0.split_off_first().copied().unwrap_or(0)
    }

    /// Mostly a word at or near a power of two, or its complement: those make carries run.
    fn limb(&mut self) -> u64 {
        let style = self.byte();
        let word = match style >> 1 & 7 {
            0 | 1 => 0,
            2 => u64::from(style >> 4),
            3 => 1 << (self.byte() % 64),
            4 => u64::MAX << (self.byte() % 64),
            5 => (1u64 << (self.byte() % 64)).wrapping_add(u64::from(style >> 4)),
            _ => u64::from_le_bytes([(); 8].map(|()| self.byte())),
        };
        if style & 1 == 1 { !word } else { word }
    }

    fn limbs(&mut self, count: usize) -> Vec<u64> {
        (0..count).map(|_| self.limb()).collect()
    }
}

fn big(words: &[u64]) -> BigUint {
    BigUint::new(words.iter().flat_map(|&word| [word as u32, (word >> 32) as u32]).collect())
}

fn words(n: &BigUint, count: usize) -> Vec<u64> {
    n.iter_u64_digits().chain(std::iter::repeat(0)).take(count).collect()
}

type Check = fn(Adx, &mut Input<'_>);

fuzz_target!(|bytes: &[u8]| {
    let adx = Adx::detect().expect("this target needs a CPU that runs the assembly");
    let (input, checks) = (
        &mut Input(bytes),
        [odd::CHECKS, binary::CHECKS, tables::CHECKS, lanes::CHECKS, packed::CHECKS].concat(),
    );
    checks[usize::from(input.byte()) % checks.len()](adx, input);
});
