//! Points as bytes and as text. Whatever is accepted lies in the subgroup and has only that
//! spelling, and a batch gives what its points give alone.
#![no_main]

use std::sync::LazyLock;

use endomul::{BatchError, Codec, Curve, Encoding, Error, ErrorKind, Format};
use endomul::{Method, Multiplier, Point, Points, Scalar};
use libfuzzer_sys::fuzz_target;
use num_bigint::BigUint;

const FORMATS: [Format; 2] = [Format::Compressed, Format::Uncompressed];

/// Each curve of the build, with the first multiples of its generator.
static MULTIPLES: LazyLock<Vec<Vec<Point>>> = LazyLock::new(|| {
    let multiples = |curve: Curve| (0..8).map(|k| curve.generator() * Scalar::from(k)).collect();
    Curve::all().map(multiples).collect()
});

/// A valid spelling with a few bytes changed, or any bytes. Chance would find few of the right length.
fn mutated(valid: &[u8], style: u8, edits: &[u8]) -> Vec<u8> {
    let mut bytes = valid.to_vec();
    match style % 4 {
        0 => return edits.to_vec(),
        1 => bytes.iter_mut().zip(edits).for_each(|(byte, edit)| *byte = *edit),
        2 => bytes.iter_mut().skip(1).for_each(|byte| *byte = 0u8.wrapping_sub(style >> 2 & 1)),
        _ => {}
    }
    for [place, edit] in edits.as_chunks().0.iter().filter(|_| style % 4 > 1 && !valid.is_empty()) {
        bytes[usize::from(*place) % valid.len()] ^= edit;
    }
    bytes
}

/// (r - 1) P = -P, without an endomorphism.
fn is_member(point: &Point) -> bool {
    let curve = point.curve();
    let k = BigUint::from_bytes_be(&curve.order_be_bytes()) - 1u8;
    let plain = Method::named(curve.methods().next().unwrap());
    let k = Scalar::from_be_bytes(&k.to_bytes_be()).unwrap();
    Multiplier::new_vartime(curve, plain).unwrap().mul(point, &k) == Ok(-*point)
}

/// Compares what the three strengths of checking make of one input.
fn check_strengths(codec: Codec, known: &[Point], read: impl Fn(Codec) -> Result<Point, Error>) {
    let [strict, trusted, cleared] =
        [codec, codec.trusted_points(), codec.clear_cofactor()].map(&read);
    match (strict, trusted) {
        (Ok(point), _) => {
            assert!(trusted == strict && cleared.is_ok());
            assert!(known.contains(&point) || is_member(&point));
            assert_eq!(codec.parse(&point.to_string()), strict);
        }
        (Err(error), Ok(_)) => assert_eq!(error.kind(), ErrorKind::OutsideSubgroup),
        (Err(_), Err(_)) => assert!(cleared.is_err()),
    }
    if let Ok(point) = cleared {
        assert_eq!(codec.parse(&point.to_string()), cleared);
    }
    if let Some(other) = strict.err().and_then(|error| error.other_encoding()) {
        assert!(read(codec.encoding(other).unwrap()).is_ok());
    }
}

fn check_batch(batch: Result<Points, BatchError>, singles: Vec<Result<Point, Error>>) {
    let faults = singles.iter().enumerate().filter_map(|(i, single)| Some((i, single.err()?)));
    assert_eq!(batch.as_ref().err().map_or(&[][..], BatchError::faults), Vec::from_iter(faults));
    let points = batch.unwrap_or_else(BatchError::into_points);
    let identity = points.curve().identity();
    assert!(points.iter().eq(singles.iter().map(|single| single.unwrap_or(identity))));
}

fuzz_target!(|input: &[u8]| {
    let [curve, encoding, flags, rest @ ..] = input else { return };
    let known = &MULTIPLES[usize::from(*curve) % MULTIPLES.len()];
    let backend = endomul::backends().nth(usize::from(flags >> 6) % endomul::backends().count());
    let curve = known[0].curve().with_backend(backend.unwrap()).unwrap();
    let codecs: Vec<_> =
        Encoding::all().filter_map(|e| Codec::new(curve).encoding(e).ok()).collect();
    let codec = codecs[usize::from(*encoding) % codecs.len()];
    let codec = if flags & 2 == 2 { codec.hex() } else { codec };
    let batcher =
        [codec, codec, codec.trusted_points(), codec.clear_cofactor()][usize::from(flags >> 2 & 3)];

    let items = rest.split(|&byte| byte == b'\n').filter_map(<[u8]>::split_first).take(9);
    let items = items.map(|(&style, edits)| (known[usize::from(style >> 5)], style, edits));
    if flags & 1 == 1 {
        let text = |(point, style, edits): (Point, _, _)| {
            String::from_utf8_lossy(&mutated(point.to_string().as_bytes(), style, edits))
                .into_owned()
        };
        let texts: Vec<_> = items.map(text).collect();
        texts
            .iter()
            .take(1)
            .for_each(|text| check_strengths(codec, known, |codec| codec.parse(text)));
        return check_batch(
            batcher.parse_batch(&texts),
            texts.iter().map(|text| batcher.parse(text)).collect(),
        );
    }
    let bytes = |(point, style, edits): (Point, u8, _)| {
        let valid = codec.encode(&point, FORMATS[usize::from(style >> 4 & 1)]);
        mutated(valid.as_deref().unwrap_or(&[]), style, edits)
    };
    let items: Vec<_> = items.map(bytes).collect();
    if let Some(bytes) = items.first() {
        check_strengths(codec, known, |codec| codec.decode(bytes));
        let point = codec.decode(bytes).ok();
        let hex: String = bytes.iter().map(|byte| format!("{byte:02x}")).collect();
        assert_eq!(codec.parse(&hex).ok(), point);
        let spells =
            |point| FORMATS.iter().any(|&format| *codec.encode(&point, format).unwrap() == **bytes);
        assert!(point.is_none_or(spells));
    }
    check_batch(
        batcher.decode_batch(&items),
        items.iter().map(|bytes| batcher.decode(bytes)).collect(),
    );
});
