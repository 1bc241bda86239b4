//! A program that keeps k256's types, and hands over only its multiplications.
//!
//! ```sh
//! cargo run -p endomul-interop --example from_k256
//! ```

use std::error::Error;

use endomul::curves::SECP256K1;
use endomul::{Codec, Format, Method, Multiplier, Scalar};
use k256::elliptic_curve::sec1::{FromSec1Point, ToSec1Point};
use k256::elliptic_curve::zeroize::Zeroizing;
use k256::{AffinePoint, ProjectivePoint};

/// Multiplies each point by one secret. Uncompressed points cross without a square root.
fn mul_all(points: &[AffinePoint], k: &k256::Scalar) -> Result<Vec<AffinePoint>, Box<dyn Error>> {
    let encoded = points.iter().map(|point| point.to_sec1_point(false));
    let points = Codec::new(SECP256K1).decode_batch(encoded)?;
    let k = Scalar::from_be_bytes(&Zeroizing::new(k.to_bytes()))?;
    let products = Multiplier::new(SECP256K1, Method::default())?.mul_batch(&points, &k)?;
    products
        .iter()
        .map(|product| Ok(AffinePoint::from_sec1_bytes(&product.encode(Format::Uncompressed))?))
        .collect()
}

fn main() -> Result<(), Box<dyn Error>> {
    // A real secret is uniformly random.
    let secret = -k256::Scalar::from(0x1234_5678_9abc_def0_u64).square();
    let multiple = |i: u64| (ProjectivePoint::GENERATOR * k256::Scalar::from(i)).to_affine();
    let points: Vec<AffinePoint> = (0..100).map(multiple).collect();

    let products = mul_all(&points, &secret)?;
    for (point, product) in points.iter().zip(&products) {
        assert_eq!((*point * secret).to_affine(), *product);
    }
    println!("{} products equal k256's", products.len());
    Ok(())
}
