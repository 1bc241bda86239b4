//! `expand_message_xmd`, of RFC 9380, section 5.3.1.

use arrayvec::ArrayVec;
use blake2::Blake2b512;
use endomul_data::HashFunction;
use sha2::digest::Digest;
use sha2::{Sha256, Sha512};
use zeroize::Zeroize;

/// Turns messages into uniform bytes, under one domain separation tag.
#[derive(Clone)]
pub struct Expander {
    start: Start,
    /// The tag, and then its length.
    tag: ArrayVec<u8, 256>,
}

/// The hash function after the block of zeros that precedes each message.
#[derive(Clone)]
enum Start {
    Sha256(Sha256),
    Sha512(Sha512),
    Blake2b(Blake2b512),
}

impl Expander {
    pub fn new(hash: HashFunction, tag: &[u8]) -> Self {
        match hash {
            HashFunction::Sha256 => Self::with(Start::Sha256, &[0; 64], tag),
            HashFunction::Sha512 => Self::with(Start::Sha512, &[0; 128], tag),
            HashFunction::Blake2b => Self::with(Start::Blake2b, &[0; 128], tag),
        }
    }

    fn with<H: Digest>(start: fn(H) -> Start, block: &[u8], tag: &[u8]) -> Self {
        // Section 5.3.3.
        let short = H::new_with_prefix("H2C-OVERSIZE-DST-").chain_update(tag).finalize();
        let tag = if tag.len() > 255 { &short } else { tag };
        let tag = tag.iter().copied().chain([tag.len() as u8]).collect();
        Self { start: start(H::new_with_prefix(block)), tag }
    }

    /// Fills `out`, which is at most 255 times as long as a digest.
    pub fn expand(&self, message: &[u8], out: &mut [u8]) {
        match &self.start {
            Start::Sha256(start) => self.expand_by(start.clone(), message, out),
            Start::Sha512(start) => self.expand_by(start.clone(), message, out),
            Start::Blake2b(start) => self.expand_by(start.clone(), message, out),
        }
    }

    fn expand_by<H: Digest>(&self, mut hash: H, message: &[u8], out: &mut [u8]) {
        let [high, low] = (out.len() as u16).to_be_bytes();
        [message, &[high, low, 0], &self.tag].into_iter().for_each(|part| hash.update(part));
        let mut first = hash.finalize();
        let mut block = first.clone();
        for (number, out) in (1..=255).zip(out.chunks_mut(first.len())) {
            let mut hash = H::new();
            [&block[..], &[number], &self.tag].into_iter().for_each(|part| hash.update(part));
            hash.finalize_into(&mut block);
            out.copy_from_slice(&block[..out.len()]);
            block.iter_mut().zip(&first).for_each(|(byte, first)| *byte ^= first);
        }
        first[..].zeroize();
        block[..].zeroize();
    }
}
