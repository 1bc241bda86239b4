//! The constants of `analyze --emit arkworks` and `--emit gnark` work in those libraries.

use ark_ec::scalar_mul::glv::GLVConfig;
use ark_ec::short_weierstrass::{Affine, Projective, SWCurveConfig};
use ark_ec::{AffineRepr, CurveConfig};
use ark_ff::{BigInt, BigInteger, MontFp, PrimeField};
use endomul::Curve;
use endomul_params::analysis::{Library, analyze};
use rand::Rng;

fn emitted(name: &str, library: Library) -> Option<String> {
    analyze(Curve::named(name).unwrap().source(), None).unwrap().emit_for(library, false)
}

fn check<C: GLVConfig>(bits: u32) {
    let (mut rng, mut point, mut bytes) = (crate::rng(), C::GENERATOR, [0; 48]);
    for _ in 0..20 {
        rng.fill_bytes(&mut bytes);
        let k = C::ScalarField::from_le_bytes_mod_order(&bytes);
        // A wrongly oriented basis gives right products, from parts as long as the order.
        let ((_, first), (_, second)) = C::scalar_decomposition(k);
        assert!([first, second].iter().all(|part| part.into_bigint().num_bits() <= bits));
        let product = C::glv_mul_affine(point, k);
        assert_eq!(product, point.mul_bigint(k.into_bigint()));
        assert_eq!(C::glv_mul_projective(point.into(), k), product);
        point = product;
    }
}

/// Compiles a stored output for a copy of arkworks' curve, and checks that it is still the output.
macro_rules! configs {
    ($($module:ident: $name:literal, $theirs:ty, $bits:literal;)+) => {$(
        mod $module {
            use super::*;

            #[derive(Clone, PartialEq, Eq)]
            struct Config;

            impl CurveConfig for Config {
                type BaseField = <$theirs as CurveConfig>::BaseField;
                type ScalarField = <$theirs as CurveConfig>::ScalarField;
                const COFACTOR: &'static [u64] = <$theirs>::COFACTOR;
                const COFACTOR_INV: Self::ScalarField = <$theirs>::COFACTOR_INV;
            }

            impl SWCurveConfig for Config {
                type ZeroFlag = <$theirs as SWCurveConfig>::ZeroFlag;
                const COEFF_A: Self::BaseField = <$theirs>::COEFF_A;
                const COEFF_B: Self::BaseField = <$theirs>::COEFF_B;
                const GENERATOR: Affine<Self> = Affine::new_unchecked(<$theirs>::GENERATOR.x, <$theirs>::GENERATOR.y);
            }

            include!(concat!("../emitted/", $name, ".in"));

            #[test]
            fn arkworks_multiplies_with_them() {
                let stored = include_str!(concat!("../emitted/", $name, ".in"));
                assert_eq!(emitted($name, Library::Arkworks).unwrap(), stored);
                assert_eq!(Config::LAMBDA, <$theirs>::LAMBDA);
                check::<Config>($bits);
            }
        }
    )+};
}

configs! {
    bls12_381_g1: "bls12-381-g1", ark_bls12_381::g1::Config, 127;
    bn254_g2: "bn254-g2", ark_bn254::g2::Config, 127;
}

#[test]
fn gnark_has_the_same_constants() {
    for line in include_str!("../emitted/gnark.txt").lines().filter(|line| !line.starts_with('#')) {
        let [names, beta, lambda] = Vec::from_iter(line.split(' '))[..] else { panic!("{line}") };
        for name in names.split(',') {
            let expected = format!(
                "thirdRootOneG1.SetString(\"{beta}\")\nlambdaGLV.SetString(\"{lambda}\", 10)\n"
            );
            assert!(emitted(name, Library::Gnark).unwrap().ends_with(&expected), "{name}");
        }
    }
}

#[test]
fn other_maps_are_refused() {
    for name in ["p256", "cm4-fp", "cm7-fp", "bandersnatch", "gls254", "bk61"] {
        assert_eq!(emitted(name, Library::Arkworks), None, "{name}");
    }
}
