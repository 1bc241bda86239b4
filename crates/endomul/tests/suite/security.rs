//! `security_bits` is the cost of the cheapest attack.
#![cfg(all(feature = "load", feature = "prime", feature = "quadratic", feature = "binary"))]

use endomul::Curve;
use endomul::curves::*;

fn figures(curve: Curve) -> [f64; 2] {
    [curve.security_bits().round(), curve.rho_bits().round()]
}

/// gnark-crypto gives 103 bits for BN254 and 126 for BLS12-381, from simulations of the sieve.
#[test]
fn a_pairing_lowers_it() {
    assert_eq!([BN254_G1, BN254_G2].map(figures), [[103.0, 126.0], [103.0, 125.0]]);
    assert_eq!([BLS12_381_G1, BLS12_381_G2].map(figures), [[123.0, 126.0]; 2]);
    let own = Curve::from_toml(include_str!("../../../../examples/bls12-377-g1.toml")).unwrap();
    assert_eq!(figures(own), [123.0, 125.0]);
}

#[test]
fn a_descent_lowers_it() {
    assert_eq!([SUB_Q32_N41, SUB_Q16_N47].map(figures), [[66.0, 94.0], [71.0, 80.0]]);
    assert_eq!(SUB_Q32_N41.index_calculus_bits(), Some(SUB_Q32_N41.security_bits()));
}

#[test]
fn elsewhere_it_is_rho() {
    for curve in [SECP256K1, PALLAS, BANDERSNATCH, FOURQ, SECT283K1, SUB_Q4_N163] {
        assert_eq!(curve.security_bits(), curve.rho_bits(), "{curve}");
        assert_eq!(curve.index_calculus_bits(), None, "{curve}");
    }
}

#[test]
fn an_anomalous_curve_has_none() {
    let text = "name = 'toy'\nmodel = 'weierstrass'\np = 1009\na = 5\nb = 126\norder = 1009";
    assert_eq!(Curve::from_toml(text).unwrap().security_bits(), 0.0);
}
