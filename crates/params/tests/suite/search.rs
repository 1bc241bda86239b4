//! The search for curves, and the move to twisted Edwards form.

use std::collections::BTreeSet;

use endomul_data::{FieldData, Reduction};
use endomul_params::search::SearchFamily::{self, *};
use endomul_params::search::{Request, SearchError};
use endomul_params::{derive, to_edwards};
use num_bigint::BigInt;

use crate::text;

fn search(request: Request) -> Result<String, SearchError> {
    request.search(&mut || ())
}

/// The value of `key`, as the file writes it.
fn value<'a>(file: &'a str, key: &str) -> &'a str {
    let mut values = file.lines().filter_map(|line| line.strip_prefix(key)?.strip_prefix(" = "));
    values.next().unwrap_or_else(|| panic!("no {key} in {file}"))
}

fn integer(file: &str, key: &str) -> BigInt {
    let digits = value(file, key).trim_matches('"');
    let (digits, radix) = digits.strip_prefix("0x").map_or((digits, 10), |rest| (rest, 16));
    BigInt::parse_bytes(digits.as_bytes(), radix).unwrap()
}

fn dimension(file: &str) -> usize {
    let derived = derive(file).unwrap_or_else(|error| panic!("{error}: {file}"));
    assert!(derived.evidence.derived_keys.is_empty(), "{file}");
    derived.data.decompositions.last().unwrap().eigenvalues.len()
}

/// Each family over an odd prime, and each base of `glv-gls`.
fn odd_requests(bits: u32, seed: u64) -> impl Iterator<Item = Request> {
    let new = move |family| Request::new(family, bits, seed);
    let plain = SearchFamily::ALL
        .into_iter()
        .filter(|family| ![Subfield, BinaryGls].contains(family))
        .map(new);
    plain.chain(SearchFamily::BASES.map(|base| Request { base: Some(base), ..new(GlvGls) }))
}

#[test]
fn every_family_has_its_dimension_and_size() {
    for request in odd_requests(20, 1).chain(odd_requests(33, 2)) {
        let file = search(request).unwrap();
        assert_eq!(dimension(&file), request.family.dimension(), "{file}");
        assert_eq!(integer(&file, "p").bits(), request.bits.into(), "{file}");
        assert!(integer(&file, "cofactor") <= request.cofactor_limit().into(), "{file}");
    }
}

#[test]
fn subfield_curves_are_near_the_size() {
    for subfield_bits in (1..=5).map(Some).chain([None]) {
        let file = search(Request { subfield_bits, ..Request::new(Subfield, 90, 1) }).unwrap();
        assert_eq!(dimension(&file), 2, "{file}");
        let degree = value(&file, "modulus")[1..].split(',').next().unwrap().parse().unwrap();
        assert!((81..=99).contains(&degree), "{file}");
        assert!(subfield_bits.is_none_or(|s| integer(&file, "subfield_bits") == s.into()));
    }
}

/// The loader checks the order on the generator, and so the count of points.
#[test]
fn binary_gls_curves_have_twice_a_prime_of_points() {
    for (bits, seed) in [(13, 0), (31, 1), (61, 2), (67, 3)] {
        let file = search(Request::new(BinaryGls, bits, seed)).unwrap();
        assert_eq!((dimension(&file), value(&file, "extension")), (2, "2"), "{file}");
        assert!(value(&file, "modulus").starts_with(&format!("[{bits},")), "{file}");
        assert_eq!(integer(&file, "cofactor"), 2.into());
        let square: BigInt = integer(&file, "order") * 2 - ((BigInt::from(1) << bits) - 1u8).pow(2);
        assert_eq!(square.sqrt().pow(2), square, "{file}");
    }
}

#[test]
fn the_order_is_what_counting_points_gives() {
    for family in SearchFamily::BASES {
        let file = search(Request::new(family, 17, 3)).unwrap();
        let [p, a, b, r, h] =
            ["p", "a", "b", "order", "cofactor"].map(|k| i64::try_from(integer(&file, k)).unwrap());
        let mut roots = vec![0; p as usize];
        (0..p).for_each(|y| roots[(y * y % p) as usize] += 1);
        let affine = (0..p).map(|x| roots[(x * x * x + a * x + b).rem_euclid(p) as usize]);
        assert_eq!(1 + affine.sum::<i64>(), r * h, "{file}");
    }
}

/// Published seeds must keep their curves, on every machine and in every release.
#[test]
fn a_seed_fixes_the_file() {
    let file = search(Request::new(J0, 64, 1)).unwrap();
    assert_eq!([value(&file, "p"), value(&file, "b")], [r#""0xfffffffff7ea5817""#, r#""5""#]);
    let primes = (0..8).map(|seed| integer(&search(Request::new(Cm11, 32, seed)).unwrap(), "p"));
    assert_eq!(primes.collect::<BTreeSet<_>>().len(), 8);
}

#[test]
fn the_prime_has_a_fast_reduction() {
    // At 112 bits, only the few c below 2^14 have one.
    for bits in [64, 112, 127, 160] {
        let data = derive(&search(Request::new(J0, bits, 5)).unwrap()).unwrap().data;
        let FieldData::PrimeField(prime) = data.field else { panic!("j0 is over F_p") };
        assert!(matches!(prime.reduction, Reduction::PseudoMersenne { .. }), "{bits} bits");
    }
}

#[test]
fn tiny_sizes_give_a_curve_or_say_that_none_exists() {
    let subfield = (*Subfield.sizes().start()..24).map(|bits| Request::new(Subfield, bits, 0));
    let mut refused = 0;
    for request in (3..=13).flat_map(|bits| odd_requests(bits, 0)).chain(subfield) {
        match search(request) {
            Ok(file) => assert_eq!(dimension(&file), request.family.dimension(), "{file}"),
            Err(error) => {
                assert!(error.to_string().contains("exists"), "{request:?}: {error}");
                refused += 1;
            }
        }
    }
    assert!(refused > 0);
}

#[test]
fn requests_that_cannot_succeed_are_refused_at_once() {
    let new = |family| Request::new(family, 100, 0);
    for (request, phrase) in [
        (Request::new(J0, 0, 0), "--bits is from 3"),
        (Request::new(Subfield, u32::MAX, 0), "--bits is from"),
        (Request::new(BuhlerKoblitz, 1025, 0), "to 1024 for buhler-koblitz"),
        (Request { base: Some(Cm7), ..new(J0) }, "only for glv-gls"),
        (Request { base: Some(Gls), ..new(GlvGls) }, "--base is one of"),
        (Request { subfield_bits: Some(6), ..new(Subfield) }, "from 1 to 5"),
        (Request { subfield_bits: Some(1), ..new(J0) }, "only for subfield"),
        (Request { max_cofactor: Some(3), ..new(Cm7) }, "--max-cofactor is from 4"),
        (Request { edwards: true, ..new(Subfield) }, "only an elliptic curve"),
        (Request { edwards: true, base: Some(J1728), ..new(GlvGls) }, "twice an odd number"),
    ] {
        let result = request.search(&mut || panic!("{request:?} started"));
        assert!(
            matches!(&result, Err(SearchError::Request(e)) if e.contains(phrase)),
            "{result:?}"
        );
    }
}

#[test]
fn the_least_cofactor_that_is_allowed_is_reached() {
    for request in odd_requests(24, 4) {
        let mut results = (1..=4).map(|h| search(Request { max_cofactor: Some(h), ..request }));
        let first = results.find(|result| !matches!(result, Err(SearchError::Request(_))));
        assert!(matches!(first, Some(Ok(_))), "{request:?}: {first:?}");
    }
}

#[test]
fn searched_edwards_curves_keep_their_dimension() {
    for request in
        odd_requests(24, 6).filter(|r| r.family != BuhlerKoblitz && r.base != Some(J1728))
    {
        let request = Request { edwards: true, ..request };
        let file = search(request).unwrap();
        assert_eq!(value(&file, "model"), "\"edwards\"");
        assert_eq!(dimension(&file), request.family.dimension(), "{file}");
        assert_eq!(value(&file, "a").contains("\"-1\""), request.cofactor_limit() == 8, "{file}");
    }
}

#[test]
fn ls_e3_becomes_ls_et3() {
    let (moved, published) = (to_edwards(&text("ls-e3")).unwrap(), text("ls-et3"));
    for key in ["model", "p", "nonresidue", "a", "d", "order", "cofactor"] {
        assert_eq!(value(&moved, key), value(&published, key));
    }
    assert_eq!(dimension(&moved), 4);
}

#[test]
fn a_curve_moves_or_gets_the_reason() {
    let reason = |file: &str| to_edwards(file).unwrap_err().to_string();
    assert!(reason(&text("secp256k1")).contains("not a multiple of 4"));
    assert!(reason(&text("ls-et3")).contains("already"));
    assert!(reason(&text("bk61")).contains("only a weierstrass curve"));
    // A cofactor of 4 is three points of order 2 here, so p modulo 4 decides.
    let mut residues = BTreeSet::new();
    let request = |seed| Request { max_cofactor: Some(4), ..Request::new(Cm11, 20, seed) };
    let files = (0..40).map(|seed| search(request(seed)).unwrap());
    for file in files.filter(|file| integer(file, "cofactor") == 4.into()) {
        let residue = integer(&file, "p") % 4;
        if residue == 1.into() {
            assert_eq!(dimension(&to_edwards(&file).unwrap()), 2);
        } else {
            assert!(reason(&file).contains("none of order 4"));
        }
        residues.insert(residue);
    }
    assert_eq!(residues.len(), 2);
}

#[test]
fn any_name_stays_text() {
    let file = search(Request::new(Cm12, 20, 0)).unwrap();
    let file = file.replace(value(&file, "name"), r#""a \"b\" \\ # é""#);
    assert_eq!(derive(&to_edwards(&file).unwrap()).unwrap().data.name, "a \"b\" \\ # é-edwards");
}
