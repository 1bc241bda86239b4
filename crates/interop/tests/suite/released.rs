//! Every released item, with its signature and its traits. This file only has to compile. Add to it,
//! and never change or remove a line: that would break a user's program.
#![allow(dead_code, clippy::type_complexity)]

use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::ops::{Add, Deref, Mul, Neg, Sub};
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::path::PathBuf;
use std::str::FromStr;

use endomul::*;
use serde::Serialize;
use serde::de::DeserializeOwned;
use zeroize::{Zeroize, ZeroizeOnDrop};

type Result<T, E = Error> = std::result::Result<T, E>;
type Name = &'static str;

macro_rules! signatures {
    ($($item:expr => $type:ty;)+) => { $(const _: $type = $item;)+ };
}

macro_rules! implements {
    ($($type:ty: [$($bounds:tt)+];)+) => {$(
        const _: fn() = || {
            fn check<T: $($bounds)+>() {}
            check::<$type>();
        };
    )+};
}

/// What all the types have.
trait Usual: Debug + Send + Sync + Unpin + 'static {}
impl<T: Debug + Send + Sync + Unpin + 'static> Usual for T {}

trait Value: Usual + Clone + Eq + UnwindSafe + RefUnwindSafe {}
impl<T: Usual + Clone + Eq + UnwindSafe + RefUnwindSafe> Value for T {}

implements! {
    Accumulator: [Clone + Send + Neg<Output = Accumulator>];
    BatchError: [Value + std::error::Error];
    Bytes: [Value + Hash + Display + Deref<Target = [u8]> + AsRef<[u8]>];
    Codec: [Usual + Copy];
    Curve: [Value + Copy + Hash + Display + Serialize + DeserializeOwned];
    Encoding: [Value + Copy + Hash + Default + Display + FromStr<Err = Error>];
    Error: [Value + Copy + std::error::Error];
    ErrorKind: [Value + Copy + Hash];
    FixedBase: [Usual];
    FixedBases: [Usual];
    Format: [Value + Copy + Hash];
    Hasher: [Usual + Clone];
    LoadError: [Value + std::error::Error];
    Method<'static>: [Value + Copy + Default];
    Multiplier: [Usual + Copy];
    Part: [Value];
    Point: [Value + Copy + Hash + Display + Serialize + DeserializeOwned + Neg<Output = Point>];
    Point: [Mul<Scalar, Output = Point> + for<'a> Mul<&'a Scalar, Output = Point>];
    &Point: [Mul<Scalar, Output = Point> + for<'a> Mul<&'a Scalar, Output = Point>];
    Points: [Value + Serialize + DeserializeOwned];
    Scalar: [Usual + Clone + From<u64> + FromStr<Err = Error> + Neg<Output = Scalar>];
    Scalar: [Zeroize + ZeroizeOnDrop];
    ScalarField: [Usual + Copy];
    Schedule: [Value + Copy];
    Workers: [Debug + Send];
    typed::Repr<3>: [Value + Copy + Hash + Default + Zeroize];
    typed::Repr<3>: [AsRef<[u8]> + AsMut<[u8]> + From<[u8; 3]>];
}

signatures! {
    || backends().collect() => fn() -> Vec<Name>;

    Accumulator::new => fn(&Point) -> Result<Accumulator>;
    Accumulator::add => fn(&mut Accumulator, &Accumulator) -> Result<()>;
    Accumulator::to_point => fn(&Accumulator) -> Point;

    BatchError::faults => fn(&BatchError) -> &[(usize, Error)];
    BatchError::into_points => fn(BatchError) -> Points;

    Codec::new => fn(Curve) -> Codec;
    Codec::encoding => fn(Codec, Encoding) -> Result<Codec>;
    [Codec::trusted_points, Codec::clear_cofactor] => [fn(Codec) -> Codec; 2];
    [Codec::hex, Codec::parallel] => [fn(Codec) -> Codec; 2];
    Codec::curve => fn(&Codec) -> Curve;
    Codec::decode => fn(&Codec, &[u8]) -> Result<Point>;
    Codec::parse => fn(&Codec, &str) -> Result<Point>;
    Codec::encode => fn(&Codec, &Point, Format) -> Result<Bytes>;
    Codec::decode_batch => fn(&Codec, Vec<Bytes>) -> Result<Points, BatchError>;
    Codec::parse_batch => fn(&Codec, Vec<String>) -> Result<Points, BatchError>;

    || Curve::all().collect() => fn() -> Vec<Curve>;
    Curve::named => fn(&str) -> Result<Curve>;
    Curve::from_toml => fn(&str) -> Result<Curve, LoadError>;
    Curve::from_file => fn(PathBuf) -> Result<Curve, LoadError>;
    Curve::with_backend => fn(Curve, &str) -> Result<Curve>;
    [Curve::backend, Curve::name, Curve::source, Curve::model] => [fn(&Curve) -> Name; 4];
    |curve| curve.aliases().chain(curve.methods()).collect() => fn(&Curve) -> Vec<Name>;
    Curve::is_standard => fn(&Curve) -> bool;
    Curve::dimension => fn(&Curve) -> usize;
    [Curve::security_bits, Curve::rho_bits] => [fn(&Curve) -> f64; 2];
    Curve::index_calculus_bits => fn(&Curve) -> Option<f64>;
    Curve::order_be_bytes => fn(&Curve) -> Bytes;
    [Curve::generator, Curve::identity] => [fn(&Curve) -> Point; 2];
    Curve::suite => fn(&Curve) -> Option<Name>;
    Curve::scalars => fn(&Curve) -> ScalarField;
    Curve::decode => fn(&Curve, &[u8]) -> Result<Point>;
    Curve::parse_point => fn(&Curve, &str) -> Result<Point>;

    [Encoding::Usual, Encoding::Arkworks, Encoding::Eip2537, Encoding::Bip340] => [Encoding; 4];
    || Encoding::all().clone().collect() => fn() -> Vec<Encoding>;
    Encoding::name => fn(Encoding) -> Name;

    Error::kind => fn(&Error) -> ErrorKind;
    Error::other_encoding => fn(&Error) -> Option<Encoding>;
    {
        use ErrorKind::*;
        [
            UnknownCurve, Backend, UnknownMethod, NotConstantTime, Window, Workers, CurveMismatch,
            Number, BareHex, Encoding, OutOfRange, OffCurve, OutsideSubgroup, NoAddition, Lengths,
            UnknownEncoding,
        ]
    } => [ErrorKind; 16];

    FixedBase::has_table => fn(&FixedBase) -> bool;
    FixedBase::size_in_bytes => fn(&FixedBase) -> usize;
    FixedBase::mul => fn(&FixedBase, &Scalar) -> Point;
    FixedBase::mul_each => fn(&FixedBase, Vec<Scalar>) -> Points;

    FixedBases::points => fn(&FixedBases) -> &Points;
    FixedBases::has_table => fn(&FixedBases) -> bool;
    FixedBases::size_in_bytes => fn(&FixedBases) -> usize;
    FixedBases::msm => fn(&FixedBases, Vec<Scalar>) -> Result<Point>;

    [Format::Compressed, Format::Uncompressed] => [Format; 2];

    Hasher::new => fn(Curve, String) -> Result<Hasher>;
    [Hasher::nonuniform, Hasher::parallel] => [fn(Hasher) -> Hasher; 2];
    Hasher::with_suite => fn(Hasher, &str) -> Result<Hasher>;
    Hasher::suite => fn(&Hasher) -> Name;
    Hasher::hash => fn(&Hasher, Vec<u8>) -> Point;
    Hasher::hash_batch => fn(&Hasher, Vec<String>) -> Points;
    Hasher::hash_and_mul_batch => fn(&Hasher, Vec<String>, &Scalar) -> Points;

    |name| Method::named(name) => fn(&str) -> Method<'_>;
    |method, width| method.window(width) => fn(Method<'_>, u32) -> Method<'_>;

    Multiplier::new => fn(Curve, Method<'_>) -> Result<Multiplier>;
    Multiplier::new_vartime => fn(Curve, Method<'_>) -> Result<Multiplier>;
    Multiplier::parallel => fn(Multiplier) -> Multiplier;
    Multiplier::method => fn(&Multiplier) -> Name;
    Multiplier::is_constant_time => fn(&Multiplier) -> bool;
    Multiplier::mul => fn(&Multiplier, &Point, &Scalar) -> Result<Point>;
    |m, p, k, rng| m.mul_with_rng(p, k, rng)
        => fn(&Multiplier, &Point, &Scalar, &mut dyn rand::CryptoRng) -> Result<Point>;
    Multiplier::split_vartime => fn(&Multiplier, &Scalar) -> Vec<Part>;
    Multiplier::mul_batch => fn(&Multiplier, &Points, &Scalar) -> Result<Points>;
    Multiplier::mul_each => fn(&Multiplier, &Points, Vec<Scalar>) -> Result<Points>;
    Multiplier::msm => fn(&Multiplier, &Points, Vec<Scalar>) -> Result<Point>;
    Multiplier::msm => fn(&Multiplier, &Points, &'static [Scalar]) -> Result<Point>;
    Multiplier::fixed_base => fn(&Multiplier, &Point) -> Result<FixedBase>;
    Multiplier::fixed_base_sized => fn(&Multiplier, &Point, usize) -> Result<FixedBase>;
    Multiplier::mul_base => fn(&Multiplier, &Scalar) -> Point;
    Multiplier::mul_base_each => fn(&Multiplier, Vec<Scalar>) -> Points;
    Multiplier::mul_double => fn(&Multiplier, &Scalar, &Point, &Scalar) -> Result<Point>;
    Multiplier::add_each => fn(&Multiplier, &Points, &Points) -> Result<Points>;
    Multiplier::add_batch => fn(&Multiplier, &Points, &Point) -> Result<Points>;
    Multiplier::add_up => fn(&Multiplier, &Points) -> Result<Point>;
    Multiplier::fixed_bases => fn(&Multiplier, &Points) -> Result<FixedBases>;
    Multiplier::fixed_bases_sized => fn(&Multiplier, &Points, usize) -> Result<FixedBases>;
    [Multiplier::fft, Multiplier::ifft] => [fn(&Multiplier, &Points, &Scalar) -> Result<Points>; 2];
    Multiplier::sum => fn(&Multiplier) -> Result<Sum>;

    [Part::value, Part::eigenvalue] => [fn(&Part) -> &str; 2];

    Point::curve => fn(&Point) -> Curve;
    Point::is_identity => fn(&Point) -> bool;
    Point::encode => fn(&Point, Format) -> Bytes;
    Point::try_add => fn(&Point, &Point) -> Result<Point>;
    Point::mul_vartime => fn(&Point, &Scalar) -> Point;

    Points::new => fn(Curve) -> Points;
    Points::from_points => fn(Curve, Vec<Point>) -> Result<Points>;
    Points::push => fn(&mut Points, &Point) -> Result<()>;
    Points::curve => fn(&Points) -> Curve;
    Points::len => fn(&Points) -> usize;
    Points::is_empty => fn(&Points) -> bool;
    Points::get => fn(&Points, usize) -> Option<Point>;
    |points| points.iter().clone().enumerate().next_back() => fn(&Points) -> Option<(usize, Point)>;

    [Scalar::from_be_bytes, Scalar::from_le_bytes] => [fn(&[u8]) -> Result<Scalar>; 2];
    Scalar::from_hex => fn(&str) -> Result<Scalar>;
    // A second `From` of an integer would leave the type of this literal open.
    || Scalar::from(5) => fn() -> Scalar;

    ScalarField::random => fn(&ScalarField) -> Result<Scalar>;
    ScalarField::reduce => fn(&ScalarField, &Scalar) -> Scalar;
    [ScalarField::add, ScalarField::sub, ScalarField::mul]
        => [fn(&ScalarField, &Scalar, &Scalar) -> Scalar; 3];
    ScalarField::invert => fn(&ScalarField, &Scalar) -> Result<Scalar>;
    ScalarField::equal => fn(&ScalarField, &Scalar, &Scalar) -> bool;
    [ScalarField::to_be_bytes, ScalarField::to_le_bytes]
        => [fn(&ScalarField, &Scalar) -> zeroize::Zeroizing<Bytes>; 2];

    Sum::add => fn(&mut Sum, &Points, Vec<Scalar>) -> Result<()>;
    Sum::finish => fn(Sum) -> Point;

    [Schedule::Split, Schedule::Pipelined] => [Schedule; 2];
    Workers::new => fn(Multiplier, usize, Schedule) -> Result<Workers>;
    Workers::mul => fn(&mut Workers, &Point, &Scalar) -> Result<Point>;

    typed::Repr => fn([u8; 3]) -> typed::Repr<3>;
    {
        use curves::*;
        &[
            BANDERSNATCH, BK128, BK61, BK63, BK64, BLS12_381_G1, BLS12_381_G2, BN254_G1, BN254_G2,
            CM11_FP, CM11_FP2, CM12_FP, CM12_FP2, CM4_FP, CM4_FP2, CM7_FP, CM7_FP2, FOURQ, HLX_E1,
            HLX_E2, HLX_E3, KUMMER127, KUMMER61, LS_E1, LS_E2, LS_E3, LS_E4, LS_ET3, PALLAS,
            SECP160K1, SECP192K1, SECP224K1, SECP256K1, SECT163K1, SECT163R1, SECT193R1, SECT233K1,
            SECT239K1, SECT283K1, SECT283R1, SECT409K1, SECT571K1, SUB_Q16_N47, SUB_Q2_N277,
            SUB_Q32_N41, SUB_Q4_N163, SUB_Q8_N101, SUB_Q8_N71, VESTA, WTLS9,
            BLS12_377_G1, BLS12_377_G2, BW6_761_G1, ED25519, GLS254, GRUMPKIN, P256, SECQ256K1,
        ]
    } => &[Curve];
}

fn typed_curve<C: typed::StandardCurve + Hash>() -> Curve {
    use subtle::{ConditionallySelectable, ConstantTimeEq};
    use typed::group::prime::{PrimeCurve, PrimeGroup};
    use typed::group::{CurveAffine, GroupEncoding, UncompressedEncoding};

    fn plain<T: Debug + Default + Eq + ConstantTimeEq + ConditionallySelectable + Zeroize>() {}

    fn traits<K, A, P>()
    where
        K: typed::ff::PrimeField + Into<Scalar> + for<'a> From<&'a Scalar>,
        A: CurveAffine<Curve = P, Scalar = K> + GroupEncoding + UncompressedEncoding,
        A: From<P> + Into<Point> + TryFrom<Point, Error = Error>,
        P: PrimeGroup<Scalar = K> + PrimeCurve + From<A>,
        for<'a> &'a P: Neg<Output = P> + Add<&'a P> + Sub<&'a A> + Mul<&'a K, Output = P>,
    {
    }

    fn scalar_field<F: typed::ScalarField>() {
        plain::<typed::Scalar<F>>();
    }

    scalar_field::<C::Order>();
    plain::<typed::Affine<C>>();
    plain::<typed::Projective<C>>();
    traits::<typed::Scalar<C::Order>, typed::Affine<C>, typed::Projective<C>>();
    C::CURVE
}

fn typed_curves() {
    macro_rules! each {
        ($($name:ident)+) => { $(typed_curve::<typed::$name>();)+ };
    }
    each! {
        Bandersnatch Bls12_381G1 Bls12_381G2 Bn254G1 Bn254G2 Fourq Pallas Secp160k1 Secp192k1
        Secp224k1 Secp256k1 Sect163k1 Sect163r1 Sect193r1 Sect233k1 Sect239k1 Sect283k1 Sect283r1
        Sect409k1 Sect571k1 Vesta Wtls9
    }
}

implements! {
    typed::Bls12_381G2: [typed::StandardCurve<Order = typed::Bls12_381G1>];
    typed::Bn254G2: [typed::StandardCurve<Order = typed::Bn254G1>];
}
