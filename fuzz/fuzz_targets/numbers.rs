//! A scalar from text and from bytes, its reduction and its split, against num-bigint.
#![no_main]

use endomul::{Curve, Error, Method, Multiplier, Scalar, curves};
use libfuzzer_sys::fuzz_target;
use num_bigint::{BigInt, Sign};
use num_integer::Integer;

const MAX_BITS: u64 = 4096;

/// Orders of 2 to 9 limbs, splits of each dimension, and Frobenius expansions. A split needs no
/// engine, so these need not be in the build.
const CURVES: [Curve; 12] = [
    curves::SECP256K1,
    curves::SECP160K1,
    curves::BLS12_381_G1,
    curves::BLS12_381_G2,
    curves::PALLAS,
    curves::FOURQ,
    curves::BK61,
    curves::BK128,
    curves::KUMMER61,
    curves::SECT163K1,
    curves::SECT571K1,
    curves::SUB_Q32_N41,
];

/// The value that the documentation gives `text`, if it gives one.
fn value(text: &str, bare_is_hex: bool) -> Option<BigInt> {
    let unsigned = text.strip_prefix(['+', '-']).unwrap_or(text);
    let prefixed = unsigned.strip_prefix("0x").or(unsigned.strip_prefix("0X"));
    let radix = if prefixed.is_some() || bare_is_hex { 16 } else { 10 };
    let digits = prefixed.unwrap_or(unsigned);
    let is_padded = radix == 10 && digits.len() > 1 && digits.starts_with('0');
    if is_padded || !digits.chars().all(|c| c.is_digit(radix)) {
        return None;
    }
    let n = BigInt::parse_bytes(digits.as_bytes(), radix).filter(|n| n.bits() <= MAX_BITS)?;
    Some(if text.starts_with('-') { -n } else { n })
}

fn check(multiplier: &Multiplier, r: &BigInt, found: Result<Scalar, Error>, k: Option<BigInt>) {
    assert_eq!(found.is_ok(), k.is_some(), "{found:?} for {k:?}");
    let (Ok(scalar), Some(k)) = (found, k) else { return };
    let read = |text: &str| value(text, false).expect("a part is a number");
    let parts = multiplier.split_vartime(&scalar);
    let sum: BigInt = parts.iter().map(|part| read(part.value()) * read(part.eigenvalue())).sum();
    assert!((sum - k).is_multiple_of(r), "{multiplier:?}");
    let longest = parts.iter().map(|part| read(part.value()).bits()).max();
    assert!(longest <= Some(r.bits() / parts.len() as u64 + 8), "{multiplier:?}");
}

fuzz_target!(|input: &[u8]| {
    let [choice, bytes @ ..] = input else { return };
    let curve = CURVES[usize::from(choice & 15) % CURVES.len()];
    let r = BigInt::from_bytes_be(Sign::Plus, &curve.order_be_bytes());
    let whole = Multiplier::new(curve, Method::named("window")).ok().filter(|_| choice & 16 == 0);
    let multiplier = &whole.unwrap_or_else(|| Multiplier::new(curve, Method::default()).unwrap());
    let fits = |n: BigInt| (8 * bytes.len() as u64 <= MAX_BITS).then_some(n);
    match (choice >> 5, str::from_utf8(bytes)) {
        (0..4, Ok(text)) => check(multiplier, &r, text.parse(), value(text, false)),
        (4..6, Ok(text)) => check(multiplier, &r, Scalar::from_hex(text), value(text, true)),
        (6, _) => {
            let k = fits(BigInt::from_bytes_be(Sign::Plus, bytes));
            check(multiplier, &r, Scalar::from_be_bytes(bytes), k);
        }
        _ => {
            // Next to a multiple of r, an estimated quotient is most easily wrong.
            let n = BigInt::from_bytes_le(Sign::Plus, bytes);
            let near = (&n - &n % &r + (&n & BigInt::from(3)) - 2u8).magnitude().to_bytes_le();
            for bytes in [bytes, &near].into_iter().filter(|bytes| bytes.len() <= 512) {
                let k = BigInt::from_bytes_le(Sign::Minus, bytes);
                check(multiplier, &r, Scalar::from_le_bytes(bytes).map(|k| -k), Some(k));
            }
        }
    }
});
