//! The job of `python/benchmarks/ecdh.py`, without Python.
//!
//! Standard input is a 32-byte secret, then compressed secp256k1 points. Standard output is a line
//! with the job's seconds, then the compressed products.

use std::error::Error;
use std::io::{self, Read, Write};
use std::time::Instant;

use endomul::{Codec, Format, Method, Multiplier, Scalar, curves::SECP256K1};

fn main() -> Result<(), Box<dyn Error>> {
    let mut input = Vec::new();
    io::stdin().read_to_end(&mut input)?;
    let (secret, encoded) = input.split_at_checked(32).ok_or("the input has no secret")?;
    let (codec, secret) = (Codec::new(SECP256K1), Scalar::from_be_bytes(secret)?);
    let multiplier = Multiplier::new(SECP256K1, Method::default())?;

    let start = Instant::now();
    let products = multiplier.mul_batch(&codec.decode_batch(encoded.chunks(33))?, &secret)?;
    let mut output = Vec::with_capacity(encoded.len());
    for product in products.iter() {
        output.extend_from_slice(&codec.encode(&product, Format::Compressed)?);
    }
    println!("{}", start.elapsed().as_secs_f64());
    Ok(io::stdout().write_all(&output)?)
}
