//! A KZG commitment to a polynomial, and the proof of one of its values: two sums.
//!
//! ```sh
//! cargo run -p endomul-interop --example commitment
//! ```

use endomul::curves::BLS12_381_G1;
use endomul::typed::ff::Field;
use endomul::typed::{self, Bls12_381G1};
use endomul::{Error, Format, Method, Multiplier, Point, Points, Scalar};

type Fr = typed::Scalar<Bls12_381G1>;

const TERMS: usize = 256;

/// Commits to the polynomial with these coefficients, the constant one first. They are public
/// here; a multiplier from `Multiplier::new` would keep them secret.
fn commit(setup: &Points, coefficients: &[Fr]) -> Result<Point, Error> {
    let scalars = coefficients.iter().map(|&c| Scalar::from(c));
    Multiplier::new_vartime(BLS12_381_G1, Method::default())?.msm(setup, scalars)
}

/// Divides by X - z. Returns the quotient, with as many terms, and the value at z.
fn divide(coefficients: &[Fr], z: Fr) -> (Vec<Fr>, Fr) {
    let (mut quotient, mut value) = (vec![Fr::ZERO; coefficients.len()], Fr::ZERO);
    for (q, c) in quotient.iter_mut().zip(coefficients).rev() {
        (*q, value) = (value, value * z + c);
    }
    (quotient, value)
}

fn main() -> Result<(), Error> {
    // A real setup comes from a ceremony, after which nobody knows tau.
    let tau = Fr::from(0x5eed).pow([99]);
    let powers = std::iter::successors(Some(Fr::ONE), |power| Some(power * tau));
    let secret = Multiplier::new(BLS12_381_G1, Method::default())?;
    let setup = secret.mul_base_each(powers.take(TERMS).map(Scalar::from));

    let polynomial: Vec<Fr> = (0..TERMS as u64).map(|i| Fr::from(i + 2).pow([77])).collect();
    let commitment = commit(&setup, &polynomial)?;
    let z = Fr::from(42);
    let (quotient, value) = divide(&polynomial, z);
    let proof = commit(&setup, &quotient)?;

    // A verifier tests this with a pairing. Knowing tau, we can test it directly.
    assert_eq!(commitment, secret.mul_double(&value.into(), &proof, &(tau - z).into())?);
    println!("commitment {}", commitment.encode(Format::Compressed));
    println!("proof      {}", proof.encode(Format::Compressed));
    Ok(())
}
