//! Encodings, checks and batches of a `Codec`. `crates/interop` compares with arkworks itself.

use endomul::{Codec, Curve, Encoding, Error, ErrorKind, Format, Point, Scalar};
use num_bigint::BigUint;
use rand_chacha::ChaCha8Rng;
use rand_core::{RngCore, SeedableRng};

use crate::vectors::{lines, own};
use crate::{every_curve, kind};

const FORMATS: [Format; 2] = [Format::Compressed, Format::Uncompressed];

fn codecs(curve: Curve) -> impl Iterator<Item = (Encoding, Codec)> {
    Encoding::all().filter_map(move |name| Some((name, Codec::new(curve).encoding(name).ok()?)))
}

fn samples(curve: Curve) -> Vec<Point> {
    let multiples = (1..4).map(|k| curve.generator().mul_vartime(&Scalar::from(k)));
    multiples.flat_map(|point| [point, -point]).chain([curve.identity()]).collect()
}

fn rejects(curve: Curve) -> Vec<[String; 2]> {
    let path = own(&format!("{curve}.reject.txt"));
    if path.exists() { lines(&path) } else { Vec::new() }
}

#[test]
fn curves_have_the_encodings_that_exist_for_them() {
    for curve in Curve::all() {
        let has = |encoding| {
            let refusal = kind(Codec::new(curve).encoding(encoding));
            refusal.inspect(|kind| assert_eq!(*kind, ErrorKind::UnknownEncoding)).is_none()
        };
        assert!(has(Encoding::Usual));
        assert_eq!(has(Encoding::Arkworks), ["weierstrass", "edwards"].contains(&curve.model()));
        assert_eq!(has(Encoding::Eip2537), curve.name().starts_with("bls12-381"), "{curve}");
        assert_eq!(has(Encoding::Bip340), curve.name() == "secp256k1", "{curve}");
        let over_f_p = curve.generator().to_string().split(',').count() == 2;
        assert_eq!(has(Encoding::Raw), curve.model() == "weierstrass" && over_f_p, "{curve}");
        assert_eq!(
            has(Encoding::Rfc8032),
            ["bandersnatch", "ed25519"].contains(&curve.name()),
            "{curve}"
        );
        if ["bn254-g1", "bn254-g2", "grumpkin", "pallas", "vesta"].contains(&curve.name()) {
            assert!(has(Encoding::Halo2curves), "{curve}");
        } else if curve.is_standard() && curve.name().starts_with(['s', 'b']) {
            assert!(!has(Encoding::Halo2curves), "{curve}");
        }
    }
    for encoding in Encoding::all() {
        assert_eq!(encoding.to_string().to_uppercase().parse(), Ok(encoding));
    }
    assert!(
        "sec1"
            .parse::<Encoding>()
            .unwrap_err()
            .to_string()
            .ends_with("halo2curves raw rfc8032 crrl")
    );
}

#[test]
fn what_decodes_encodes_to_the_same_bytes() {
    let rng = &mut ChaCha8Rng::seed_from_u64(7);
    for curve in Curve::all() {
        for (point, format) in samples(curve).into_iter().flat_map(|p| FORMATS.map(|f| (p, f))) {
            for (encoding, codec) in codecs(curve) {
                let x_only = encoding == Encoding::Bip340;
                if x_only && point.is_identity() {
                    assert_eq!(kind(codec.encode(&point, format)), Some(ErrorKind::Encoding));
                    continue;
                }
                let good = codec.encode(&point, format).unwrap();
                let flipped = x_only && point.encode(Format::Compressed)[0] == 3;
                assert_eq!(codec.decode(&good), Ok(if flipped { -point } else { point }));
                assert_eq!(codec.parse(&format!("0X{good}").to_uppercase()), codec.decode(&good));
                let (trusted, last) = (codec.trusted_points(), good.len() - 1);
                let ends = (0..8).flat_map(|bit| [(0, bit), (last, bit)]);
                for (at, bit) in ends.chain([(rng.next_u32() as usize % good.len(), 0)]) {
                    let mut bytes = good.to_vec();
                    bytes[at] ^= 1 << bit;
                    if let Ok(other) = trusted.decode(&bytes) {
                        let again = codec.encode(&other, format).unwrap();
                        assert_eq!(*again, bytes, "{curve}, {encoding}: {good}");
                    }
                }
            }
        }
    }
}

#[test]
fn other_encodings_have_their_layout() {
    for curve in Curve::all() {
        let g = curve.generator();
        let text = g.to_string();
        let padded = |width: usize| text.split(',').map(move |c| format!("{:0>width$}", &c[2..]));
        for ((encoding, codec), format) in codecs(curve).flat_map(|c| FORMATS.map(|f| (c, f))) {
            let hex = codec.encode(&g, format).unwrap().to_string();
            if encoding == Encoding::Bip340 {
                assert_eq!(Some(hex), padded(64).next());
            } else if encoding == Encoding::Eip2537 {
                assert_eq!(hex, padded(128).collect::<String>());
                let zeros = codec.encode(&curve.identity(), format).unwrap().to_string();
                assert_eq!(zeros, "0".repeat(hex.len()));
                let in_padding = format!("01{}", &hex[2..]);
                assert_eq!(kind(codec.parse(&in_padding)), Some(ErrorKind::OutOfRange));
            }
        }
    }
}

#[test]
fn an_error_names_each_encoding_that_would_read_the_bytes() {
    for curve in Curve::all() {
        for (encoding, codec) in codecs(curve) {
            let bytes = codec.encode(&-curve.generator(), Format::Uncompressed).unwrap();
            for (_, other) in codecs(curve) {
                let Err(error) = other.parse(&bytes.to_string()) else { continue };
                let readers = codecs(curve).filter(|(_, reader)| reader.decode(&bytes).is_ok());
                assert!(error.other_encodings().eq(readers.map(|(name, _)| name)), "{curve}");
                assert!(error.other_encodings().any(|named| named == encoding), "{curve}");
                assert!(error.other_encodings().all(|e| error.to_string().contains(e.name())));
                assert_eq!(error.other_encoding(), error.other_encodings().next());
            }
        }
        assert_eq!(curve.decode(&[9; 3]).unwrap_err().other_encoding(), None);
    }
}

/// hP by plain double-and-add on affine points.
fn times_cofactor(point: Point) -> Point {
    let source = point.curve().source();
    let h = source.lines().find_map(|line| line.strip_prefix("cofactor = ")).unwrap();
    let h = h.trim_matches('"');
    if point.curve().model() == "kummer" {
        // The ladder takes any point with no zero coordinate.
        return point * h.parse::<Scalar>().unwrap();
    }
    let (digits, radix) = h.strip_prefix("0x").map_or((h, 10), |digits| (digits, 16));
    let h = BigUint::parse_bytes(digits.as_bytes(), radix).unwrap();
    (0..h.bits() - 1).rev().fold(point, |sum, bit| {
        let twice = sum.try_add(&sum).unwrap();
        if h.bit(bit) { twice.try_add(&point).unwrap() } else { twice }
    })
}

#[test]
fn trust_and_clearing_replace_only_the_subgroup_test() {
    for curve in every_curve() {
        let (trusted, clearing) =
            (Codec::new(curve).trusted_points(), Codec::new(curve).clear_cofactor());
        for point in [curve.generator(), curve.identity()] {
            assert_eq!(clearing.parse(&point.to_string()), Ok(times_cofactor(point)), "{curve}");
        }
        for [text, reason] in rejects(curve) {
            if reason != "outside-subgroup" {
                assert_eq!(trusted.parse(&text), curve.parse_point(&text));
                assert_eq!(clearing.parse(&text), curve.parse_point(&text));
                continue;
            }
            let point = trusted.parse(&text).unwrap();
            assert_eq!(point.to_string(), text);
            let cleared = clearing.parse(&text);
            // crrl's form has no bytes for a point outside the subgroup.
            let format =
                if curve.name() == "gls254" { Format::Uncompressed } else { Format::Compressed };
            assert_eq!(clearing.decode(&point.encode(format)), cleared, "{curve}");
            // A point of a Kummer surface's twist stays outside.
            let expected = curve.parse_point(&times_cofactor(point).to_string());
            assert_eq!(cleared, expected, "{curve}: {text}");
            assert!(cleared.is_ok() || curve.model() == "kummer");
        }
    }
}

/// Text of every kind, good and bad.
fn mixed_lines(codec: &Codec) -> Vec<String> {
    let curve = codec.curve();
    let mut all: Vec<_> = rejects(curve).into_iter().map(|[text, _]| text).collect();
    let outside = all.iter().filter_map(|text| codec.trusted_points().parse(text).ok());
    for point in outside.take(2).chain(samples(curve).into_iter().skip(4)).collect::<Vec<_>>() {
        all.push(point.to_string());
        for bytes in FORMATS.into_iter().filter_map(|format| codec.encode(&point, format).ok()) {
            let mut damaged = bytes.to_vec();
            damaged[bytes.len() / 2] ^= 1;
            all.push(damaged.iter().map(|byte| format!("{byte:02x}")).collect());
            all.push(bytes.to_string());
        }
    }
    all.extend(["", "0,1", "1,2,3", "zz", " INF ", &"00".repeat(2000)].map(String::from));
    all
}

fn assert_batch(
    batch: Result<endomul::Points, endomul::BatchError>,
    each: &[Result<Point, Error>],
) {
    let faults: Vec<_> = each.iter().enumerate().filter_map(|(i, r)| Some((i, r.err()?))).collect();
    assert_eq!(batch.as_ref().err().map_or(&[][..], |error| error.faults()), faults);
    let points = batch.unwrap_or_else(|error| error.into_points());
    let identity = points.curve().identity();
    assert!(points.iter().eq(each.iter().map(|result| result.unwrap_or(identity))));
}

#[test]
fn a_batch_gives_what_each_point_gives() {
    for curve in every_curve() {
        for (encoding, codec) in codecs(curve) {
            let all = mixed_lines(&codec);
            let variants = [codec.trusted_points(), codec, codec.clear_cofactor()];
            for codec in &variants[..if encoding == Encoding::Usual { 3 } else { 1 }] {
                let each: Vec<_> = all.iter().map(|text| codec.parse(text)).collect();
                assert_batch(codec.parse_batch(&all), &each);
            }
            assert_batch(codec.decode_batch([[0; 0]; 0]), &[]);
        }
    }
}

/// Lanes take points in groups, so a neighbour's fault must not be what gets a point refused.
#[test]
fn a_lone_bad_point_is_refused_in_full_and_partial_groups() {
    let encodings = lines::<4>(&own("encodings.txt"));
    for curve in every_curve() {
        let (g, codec) = (curve.generator(), Codec::new(curve));
        let spellings = encodings.iter().filter(|line| line[0] == curve.name());
        let spellings = spellings.filter(|line| line[3] == "reject").map(|line| line[2].clone());
        let all = rejects(curve).into_iter().map(|[text, _]| text).chain(spellings);
        for (turn, bad) in all.enumerate() {
            let error = codec.parse(&bad).unwrap_err();
            for (len, at) in [(3, turn % 3), (8, turn % 8)] {
                let mut texts = vec![g.encode(Format::Compressed).to_string(); len];
                let mut each = vec![Ok(g); len];
                (texts[at], each[at]) = (bad.clone(), Err(error));
                assert_batch(codec.parse_batch(&texts), &each);
            }
        }
    }
}

#[test]
fn long_batches_keep_their_indices() {
    let curve = Curve::named("secp256k1").unwrap();
    let good = samples(curve).into_iter().map(|point| point.encode(Format::Compressed).to_vec());
    let mut items: Vec<_> = good.cycle().take(2500).collect();
    assert_eq!(Codec::new(curve).decode_batch(&items).unwrap().len(), 2500);
    for at in [0, 833, 834, 1024, 2499] {
        items[at] = [&[2][..], &[0; 31], &[5]].concat();
    }
    let each: Vec<_> = items.iter().map(|bytes| curve.decode(bytes)).collect();
    assert_batch(Codec::new(curve).decode_batch(&items), &each);
    #[cfg(feature = "rayon")]
    assert_batch(Codec::new(curve).parallel().decode_batch(&items), &each);
    let message = Codec::new(curve).decode_batch(&items[1..]).unwrap_err().to_string();
    assert!(message.starts_with("point at index 832: ") && message.contains("4 of the 2499"));
}
