//! `expand_message_xmd`, of RFC 9380, section 5.3.1, and what crrl has in its place.

use arrayvec::ArrayVec;
use blake2::{Blake2b512, Blake2s256};
use endomul_data::HashFunction;
use sha2::digest::Digest;
use sha2::{Sha256, Sha512};
use zeroize::Zeroize;

use crate::error::{Cause, Error};

/// Turns messages into uniform bytes, under one domain separation tag.
#[derive(Clone)]
pub struct Expander {
    start: Start,
    /// The tag, and then its length. For crrl, all that stands between a counter and the message.
    tag: ArrayVec<u8, 256>,
}

/// The hash function after the block of zeros that precedes each message.
#[derive(Clone)]
enum Start {
    Sha256(Sha256),
    Sha512(Sha512),
    Blake2b(Blake2b512),
    Crrl,
}

impl Expander {
    pub fn new(hash: HashFunction, tag: &[u8]) -> Result<Self, Error> {
        Ok(match hash {
            HashFunction::Blake2s => return Self::of_crrl(tag),
            _ if tag.is_empty() => return Err(Cause::EmptyTag.into()),
            HashFunction::Sha256 => Self::with(Start::Sha256, &[0; 64], tag),
            HashFunction::Sha512 => Self::with(Start::Sha512, &[0; 128], tag),
            HashFunction::Blake2b => Self::with(Start::Blake2b, &[0; 128], tag),
        })
    }

    fn of_crrl(name: &[u8]) -> Result<Self, Error> {
        let parts: [&[u8]; 3] = match name {
            [] => [b"R", &[], &[]],
            _ if name.len() > 254 || name.contains(&0) => return Err(Cause::NoName.into()),
            _ => [b"H", name, &[0]],
        };
        Ok(Self { start: Start::Crrl, tag: parts.into_iter().flatten().copied().collect() })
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
            Start::Crrl => {
                for (number, out) in (1..).zip(out.chunks_mut(32)) {
                    let hash = Blake2s256::new_with_prefix([number]).chain_update(&self.tag);
                    let mut block = hash.chain_update(message).finalize();
                    out.copy_from_slice(&block[..out.len()]);
                    block[..].zeroize();
                }
            }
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
