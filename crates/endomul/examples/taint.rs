//! The constant-time test. Under valgrind, it reports every branch and address that depends on a
//! scalar. `.ci/constant-time` builds it so that a division counts as a branch, and runs it.
//!
//! The argument `branch`, `address`, `division` or `vartime` runs a planted leak, which valgrind
//! must report. Any others name curves.

use std::hint::black_box;

use endomul::{Curve, Error, Hasher, Method, Multiplier, Point, Scalar, Schedule, Workers, typed};
use endomul_arith::taint::{active, classify, declassify};

/// The twin is slow, and its code is the same for every number of limbs. So the usual run gives it a
/// curve for each model, loop, packed form and kind of field.
const ON_TWIN: &str = "secp256k1 bn254-g1 bandersnatch cm7-fp bn254-g2 ls-e1 fourq ls-et3 bk61 bk128 \
                       kummer61 kummer127 sect163k1 sect163r1 sub-q8-n71 gls254 bls12-377-g2";

/// Likewise for each map and kind of square root.
const HASHES_ON_TWIN: [&str; 5] = ["secp256k1", "grumpkin", "ed25519", "ls-e1", "gls254"];

/// Secret bytes, more of them than any order has, so that the reduction runs too.
fn secret_bytes() -> [u8; 80] {
    let mut bytes = std::array::from_fn(|i| (i * 151 + 7) as u8);
    classify(&mut bytes);
    bytes
}

/// The product is the output, so its owner may look at it.
fn published(mut product: Point) -> Point {
    declassify(&mut product);
    product
}

/// Runs every constant-time method of `curve`, with its own window and each up to `widest`, and
/// returns how many there are.
fn check(curve: Curve, widest: u32) -> Result<usize, Error> {
    let k = -Scalar::from_be_bytes(&secret_bytes())?;
    let point = curve.generator().mul_vartime(&Scalar::from(77));
    let expected = published(point * &k);
    let mut count = 0;
    for name in curve.methods() {
        let methods = (1..=widest)
            .map(|width| Method::named(name).window(width))
            .chain([Method::named(name)]);
        for multiplier in methods.filter_map(|method| Multiplier::new(curve, method).ok()) {
            assert_eq!(published(multiplier.mul(&point, &k)?), expected, "{multiplier:?}");
            count += 1;
        }
    }
    let default = Multiplier::new(curve, Method::default())?;
    for (workers, schedule) in
        [2, 4].into_iter().flat_map(|n| [(n, Schedule::Split), (n, Schedule::Pipelined)])
    {
        if let Ok(mut workers) = Workers::new(default, workers, schedule) {
            assert_eq!(published(workers.mul(&point, &k)?), expected, "{workers:?}");
            count += 1;
        }
    }
    Ok(count)
}

/// Batches with one scalar and with one each: too short for lanes, and with one left over.
fn check_batches(curve: Curve, lanes: usize) -> Result<(), Error> {
    let (k, mut zero) = (Scalar::from_be_bytes(&secret_bytes())?, [0; 32]);
    classify(&mut zero);
    let (zero, g) = (Scalar::from_be_bytes(&zero)?, curve.generator());
    let (expected, none) = (published(g * &k), curve.identity());
    for method in [Method::default(), Method::named("window")] {
        let Ok(multiplier) = Multiplier::new(curve, method) else { continue };
        for count in [2, lanes + 1] {
            let points = endomul::Points::from_points(curve, vec![g; count])?;
            let products = multiplier.mul_batch(&points, &k)?;
            assert!(products.iter().map(published).eq(vec![expected; count]));
            let products =
                multiplier.mul_each(&points, [&k, &zero].into_iter().cycle().take(count))?;
            assert!(
                products.iter().map(published).eq([expected, none].into_iter().cycle().take(count))
            );
        }
    }
    Ok(())
}

/// Batches that are long enough to share inversions between groups of `lanes`, and to read a fixed
/// table in them.
fn check_long_batches(curve: Curve, lanes: usize) -> Result<(), Error> {
    let (k, g) = (Scalar::from_be_bytes(&secret_bytes())?, curve.generator());
    let (multiplier, expected) = (Multiplier::new(curve, Method::default())?, published(g * &k));
    let points = endomul::Points::from_points(curve, vec![g; 48 * lanes])?;
    let each = multiplier.mul_each(&points, vec![&k; points.len()])?;
    let fixed = multiplier.mul_base_each(vec![&k; 256]);
    assert!(each.iter().chain(fixed.iter()).all(|product| published(product) == expected));
    Ok(())
}

/// Products from kept tables, and aG + bP.
fn check_fixed(curve: Curve) -> Result<(), Error> {
    let (k, mut zero) = (Scalar::from_be_bytes(&secret_bytes())?, [0; 32]);
    classify(&mut zero);
    let (zero, g) = (Scalar::from_be_bytes(&zero)?, curve.generator());
    let (multiplier, expected) = (Multiplier::new(curve, Method::default())?, published(g * &k));
    assert_eq!(published(multiplier.mul_base(&k)), expected);
    assert_eq!(published(multiplier.fixed_base_sized(&g, 4096)?.mul(&k)), expected);
    let products = multiplier.mul_base_each([&k, &zero]);
    assert!(products.iter().map(published).eq([expected, curve.identity()]));
    if curve.model() != "kummer" {
        assert_eq!(published(multiplier.mul_double(&zero, &g, &k)?), expected);
        assert_eq!(published(multiplier.mul_double(&k, &g, &zero)?), expected);
    }
    Ok(())
}

/// Whole, streamed and parallel sums, with equal and opposite points, the identity and a zero scalar.
fn check_sums(curve: Curve) -> Result<(), Error> {
    if curve.model() == "kummer" {
        return Ok(());
    }
    let (g, k, mut zero) = (curve.generator(), Scalar::from_be_bytes(&secret_bytes())?, [0; 32]);
    classify(&mut zero);
    let zero = Scalar::from_be_bytes(&zero)?;
    let points = endomul::Points::from_points(curve, [g, g, curve.identity(), -g, g])?;
    let (multiplier, expected) = (Multiplier::new(curve, Method::default())?, published(g * &k));
    let sum = |multiplier: Multiplier| multiplier.msm(&points, [&k, &k, &k, &k, &zero]);
    assert_eq!(published(sum(multiplier)?), expected, "{multiplier:?}");
    let mut stream = multiplier.sum()?;
    stream.pace(&multiplier, 3);
    stream.add(&points, [&k, &k, &k, &k, &zero])?;
    assert_eq!(published(stream.finish()), expected);
    #[cfg(feature = "rayon")]
    {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(2).build().expect("two threads");
        assert_eq!(published(pool.install(|| sum(multiplier.parallel()))?), expected);
    }
    Ok(())
}

/// A sum that is long enough for `count` terms to run in lanes, of which some are idle.
fn check_sum_in_lanes(curve: Curve, count: u64) -> Result<(), Error> {
    let (g, k) = (curve.generator(), Scalar::from_be_bytes(&secret_bytes())?);
    let points = endomul::Points::from_points(curve, [g, -g].iter().cycle().take(count as usize))?;
    let sum = Multiplier::new(curve, Method::default())?.msm(&points, (0..count).map(|_| &k))?;
    assert_eq!(published(sum), published(g * &k));
    Ok(())
}

/// Secret messages of several lengths, alone and in `lanes`, and their products.
fn check_hashes(curve: Curve, lanes: usize) -> Result<(), Error> {
    let Ok(hasher) = Hasher::new(curve, "taint") else { return Ok(()) };
    let (bytes, k) = (secret_bytes(), Scalar::from_be_bytes(&secret_bytes())?);
    let products = hasher.hash_and_mul_batch((0..=lanes).map(|i| &bytes[..80 - 9 * i]), &k);
    let first = products.get(0).expect("there is a message");
    assert_eq!(published(first), published(published(hasher.hash(bytes)) * &k));
    Ok(())
}

/// Arithmetic on secret scalars.
fn check_scalars(curve: Curve) -> Result<(), Error> {
    let (field, k) = (curve.scalars(), Scalar::from_be_bytes(&secret_bytes())?);
    let blind = field.random()?;
    let blinded = field.mul(&field.add(&k, &blind), &blind);
    let back = field.sub(&field.mul(&blinded, &field.invert(&blind)?), &blind);
    assert!(field.equal(&Scalar::from_be_bytes(&field.to_be_bytes(&back))?, &k));
    Ok(())
}

/// The paths of genus 2 that an ordinary point and scalar do not take.
#[cfg(feature = "genus2")]
fn check_genus2() -> Result<(), Error> {
    use chacha::rand_core::SeedableRng;
    use endomul::curves::{BK128, KUMMER127};

    let degree_one = "0x34042febcebd46a90519b6cc55be5048,0xd5df5ce7752ac5b95a29202ce763f15";
    let zero_coordinate =
        "0,1,0x3d707e477f0bae16bcf872bde110bfa6,0x25f9779ac5c07415b9314d9203aeb695";
    let (rng, mut zero) = (&mut chacha::ChaCha8Rng::seed_from_u64(1), [0; 32]);
    classify(&mut zero);
    let cases = [(BK128, degree_one), (KUMMER127, zero_coordinate)];
    for (curve, text) in cases {
        for backend in endomul::backends() {
            let curve = curve.with_backend(backend)?;
            let (point, multiplier) =
                (curve.parse_point(text)?, Multiplier::new(curve, Method::default())?);
            for k in [Scalar::from_be_bytes(&secret_bytes())?, Scalar::from_be_bytes(&zero)?] {
                assert_eq!(
                    published(multiplier.mul_with_rng(&point, &k, rng)?),
                    published(point * &k)
                );
            }
        }
    }
    Ok(())
}

/// A scalar's ways in, each with the value 2^200 + 0xaB.
fn check_parsing(curve: Curve) -> Result<(), Error> {
    let secret = |text: &str| {
        let mut text = String::from(text);
        classify(text.as_mut_str());
        text
    };
    let mut bytes = [0; 27];
    (bytes[0], bytes[25]) = (0xab, 1);
    let expected = curve.generator() * Scalar::from_le_bytes(&bytes)?;
    classify(&mut bytes);
    let (decimal, hex) = (
        "1606938044258990275541962092341162602522202993782792835301547",
        "1000000000000000000000000000000000000000000000000aB",
    );
    for k in [
        Scalar::from_le_bytes(&bytes)?,
        Scalar::from_be_bytes(&Vec::from_iter(bytes.into_iter().rev()))?,
        secret(decimal).parse()?,
        -secret(&format!("-{decimal}")).parse::<Scalar>()?,
        secret(&format!("+0X{hex}")).parse()?,
        Scalar::from_hex(&secret(hex))?,
        -Scalar::from_hex(&secret(&format!("-0x{hex:0>1100}")))?,
    ] {
        assert_eq!(published(curve.generator() * k), expected);
    }
    Ok(())
}

/// Curves of the shapes that only files have: the compiled ones, then each model on a called field.
fn loaded() -> Vec<Curve> {
    #[cfg(feature = "load")]
    return [
        "curves/p-384",
        "curves/sect113r1",
        "curves/p-521",
        "toys/large-j0-windows",
        "toys/large-glv-gls-cm7",
        "toys/large-cm7-edwards-windows",
        "toys/large-glv-gls-edwards",
        "toys/large-jacobian-8",
        "toys/tiny-kummer",
    ]
    .map(|name| format!("{}/tests/{name}.toml", env!("CARGO_MANIFEST_DIR")))
    .map(|path| Curve::from_file(path).expect("the test's curves are valid"))
    .into();
    #[cfg(not(feature = "load"))]
    Vec::new()
}

/// The arithmetic of the typed scalars and points, where the points are secret too.
fn check_typed<C: typed::StandardCurve>(curves: &[Curve]) -> Result<(), Error> {
    use typed::ff::{Field, PrimeField};
    use typed::group::{Curve as _, Group};

    if !curves.contains(&C::CURVE) {
        return Ok(());
    }
    let k = typed::Scalar::<C::Order>::from(&Scalar::from_be_bytes(&secret_bytes())?);
    let k = typed::Scalar::from_repr((-k.double()).to_repr()).unwrap_or(k);
    let root = k.square().sqrt().unwrap_or(k);
    let p = typed::Projective::<C>::mul_by_generator(&k);
    let none = (p + -p) * k + p.double() + -p.to_affine() - p;
    let g = (p * k + none) * root.square().invert().unwrap_or(k);
    assert_eq!(published(g.to_affine().into()), C::CURVE.generator());
    Ok(())
}

/// A division that the compiler cannot rewrite. The search of the disassembly must find it.
#[cfg(target_arch = "x86_64")]
#[inline(never)]
fn planted_instruction(mut n: u32) -> u32 {
    // SAFETY: the divisor is not zero and the quotient fits, so it only changes these registers.
    unsafe { std::arch::asm!("div {:e}", in(reg) 7, inout("eax") n, inout("edx") 0 => _) };
    n
}

/// Another such instruction. It never runs.
#[cfg(target_arch = "x86_64")]
#[inline(never)]
fn planted_gather() {
    // SAFETY: the jump passes over it.
    unsafe { std::arch::asm!("jmp 2f", "vpgatherqq zmm0 {{k1}}, [rsp + zmm1]", "2:") };
}

fn main() -> Result<(), Error> {
    assert!(active(), "this test means nothing outside valgrind");
    let first = Curve::all().next().expect("a curve family is enabled");
    let curves = match std::env::args().nth(1).as_deref() {
        Some("branch") => {
            if secret_bytes()[0] > 5 {
                println!("a branch on a secret");
            }
            return Ok(());
        }
        Some("address") => {
            black_box(black_box(&[1u8; 256])[usize::from(secret_bytes()[0])]);
            return Ok(());
        }
        Some("division") => {
            black_box(u32::from(secret_bytes()[0]) / black_box(7));
            #[cfg(target_arch = "x86_64")]
            black_box(planted_instruction(black_box(49)));
            #[cfg(target_arch = "x86_64")]
            planted_gather();
            return Ok(());
        }
        Some("vartime") => {
            black_box(first.generator().mul_vartime(&Scalar::from_be_bytes(&secret_bytes())?));
            return Ok(());
        }
        Some(_) => std::env::args()
            .skip(1)
            .map(|name| Curve::named(&name))
            .collect::<Result<Vec<_>, _>>()?,
        None => Curve::all().chain(loaded()).collect(),
    };
    check_parsing(first)?;
    check_typed::<typed::Secp256k1>(&curves)?;
    check_typed::<typed::Bandersnatch>(&curves)?;
    #[cfg(feature = "binary")]
    check_typed::<typed::Sect163k1>(&curves).and(check_typed::<typed::Sect163r1>(&curves))?;
    #[cfg(feature = "genus2")]
    check_genus2()?;
    let is_long = std::env::var_os("ENDOMUL_TEST_LONG").is_some();
    for curve in curves {
        // Valgrind has no AVX-512, so the twin stands in for `ifma`.
        let twin = curve.with_backend("ifma-twin")?;
        if is_long || ON_TWIN.split(' ').any(|name| name == curve.name()) {
            check_batches(twin, 8)?;
        }
        if is_long || HASHES_ON_TWIN.contains(&curve.name()) {
            check_hashes(twin, 7)?;
        }
        check_hashes(curve, 4)?;
        check_scalars(curve)?;
        // These run in lockstep on the twin, and read a fixed table in each size of limb.
        if curve.name() == "cm7-fp" || is_long && curve.name() == "cm4-fp2" {
            check_long_batches(curve, 4).and(check_long_batches(twin, 8))?;
        }
        if ["secp256k1", "bandersnatch", "bls12-381-g1", "ls-e1", "cm7-fp", "fourq"]
            .contains(&curve.name())
        {
            check_sum_in_lanes(curve, 33).and(check_sum_in_lanes(twin, 9))?;
        }
        for (index, backend) in endomul::backends().enumerate() {
            // A window is the business of the loops, whose machine code all backends share.
            let widest = if index == 0 || is_long { 8 } else { 0 };
            check_batches(curve.with_backend(backend)?, 4)?;
            check_fixed(curve.with_backend(backend)?)?;
            check_sums(curve.with_backend(backend)?)?;
            println!(
                "{curve} on {backend}: {} constant-time methods and windows",
                check(curve.with_backend(backend)?, widest)?
            );
        }
    }
    Ok(())
}
