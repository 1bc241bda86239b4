//! Names, encoded points and `serde` forms. What is pinned here is on users' disks: it must never
//! change.

use endomul::curves::{BLS12_381_G1, SECP256K1};
use endomul::{Codec, Curve, Encoding, Format, Point, Points, Scalar};
use serde_json::{from_str, to_string};

const G: &str = "0279be667ef9dcbbac55a06295ce870b07029bfcdb2dce28d959f2815b16f81798";

fn list(curve: Curve) -> Points {
    Points::from_points(curve, [curve.generator(), curve.identity()]).unwrap()
}

fn hex(bytes: Vec<u8>) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}

/// Each line's curve and its other fields.
fn released(table: &'static str) -> impl Iterator<Item = (Curve, Vec<&'static str>)> {
    table.lines().filter(|line| !line.starts_with('#')).map(|line| {
        let (name, rest) = line.split_once(' ').unwrap();
        let curve = Curve::named(name).ok().filter(|curve| curve.name() == name);
        (curve.unwrap_or_else(|| panic!("{name} is gone")), rest.split(' ').collect())
    })
}

#[test]
fn released_names_keep_their_meaning() {
    let mut listed = Vec::new();
    for (curve, fields) in released(include_str!("../released/names.txt")) {
        for alias in fields[0].split(',').filter(|&alias| alias != "-") {
            assert_eq!(Curve::named(alias), Ok(curve), "{alias}");
        }
        for method in fields[1].split(',') {
            assert!(curve.methods().any(|name| name == method), "{curve} has lost {method}");
        }
        listed.push(curve);
    }
    assert_eq!(Curve::all().find(|curve| !listed.contains(curve)), None, "add it to names.txt");
}

#[test]
fn released_bytes_are_read_and_written() {
    let mut listed = Vec::new();
    for (curve, fields) in released(include_str!("../released/points.txt")) {
        let (encoding, compressed) = (fields[0].parse::<Encoding>().unwrap(), fields[1]);
        let uncompressed = if fields[2] == "=" { compressed } else { fields[2] };
        let codec = Codec::new(curve).encoding(encoding).unwrap();
        let point = curve.generator() * Scalar::from(3);
        for (format, hex) in
            [(Format::Compressed, compressed), (Format::Uncompressed, uncompressed)]
        {
            assert_eq!(codec.encode(&point, format).unwrap().to_string(), hex, "{curve}");
            assert_eq!(codec.parse(hex), Ok(point), "{encoding}");
        }
        listed.push(curve);
    }
    assert_eq!(Curve::all().find(|curve| !listed.contains(curve)), None, "add it to points.txt");
}

#[test]
fn the_forms_are_pinned() {
    let (g, points) = (SECP256K1.generator(), list(SECP256K1));
    assert_eq!(to_string(&SECP256K1).unwrap(), r#""secp256k1""#);
    assert_eq!(to_string(&g).unwrap(), format!(r#"{{"curve":"secp256k1","point":"{G}"}}"#));
    let expected = format!(r#"{{"curve":"secp256k1","points":["{G}","00"]}}"#);
    assert_eq!(to_string(&points).unwrap(), expected);

    let name = "09736563703235366b31";
    assert_eq!(hex(postcard::to_allocvec(&SECP256K1).unwrap()), name);
    assert_eq!(hex(postcard::to_allocvec(&g).unwrap()), format!("{name}21{G}"));
    assert_eq!(hex(postcard::to_allocvec(&points).unwrap()), format!("{name}0221{G}0100"));
}

/// A tagged or flattened parent hands on the bytes of a binary format as if it were a readable one.
#[test]
fn other_released_spellings_are_read() {
    use serde::Deserialize;
    use serde::de::value::{BytesDeserializer, Error, MapDeserializer};

    let g = SECP256K1.generator();
    let prefixed = format!(r#"{{"curve":"k256","point":"0x{}"}}"#, G.to_uppercase());
    assert_eq!(from_str::<Point>(&prefixed).unwrap(), g);
    let bytes = g.encode(Format::Compressed);
    let fields = [("curve", &b"secp256k1"[..]), ("point", &bytes)];
    let fields = fields.map(|(key, value)| (key, BytesDeserializer::<Error>::new(value)));
    assert_eq!(Point::deserialize(MapDeserializer::new(fields.into_iter())), Ok(g));
}

/// Curve files name encodings that no shipped curve has on their kind of field.
#[test]
fn released_bytes_of_curve_files_are_read() {
    let root = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");
    for line in include_str!("../released/loaded.txt").lines().filter(|l| !l.starts_with('#')) {
        let [path, encoding, k, hex] = Vec::from_iter(line.split(' '))[..] else {
            panic!("{line}")
        };
        let text = std::fs::read_to_string(format!("{root}/{path}")).unwrap();
        let key =
            if encoding == "-" { String::new() } else { format!("encoding = '{encoding}'\n") };
        let curve = Curve::from_toml(&(key + &text)).unwrap();
        let point = curve.generator() * k.parse::<Scalar>().unwrap();
        assert_eq!(curve.parse_point(hex), Ok(point), "{line}");
    }
}

#[test]
fn every_curve_comes_back() {
    for curve in Curve::all() {
        let all = (curve, -curve.generator(), list(curve), Points::new(curve));
        assert_eq!(all, from_str(&to_string(&all).unwrap()).unwrap());
        assert_eq!(all, postcard::from_bytes(&postcard::to_allocvec(&all).unwrap()).unwrap());
    }
}

#[test]
fn what_is_read_is_checked() {
    let refusal = |curve: &str, point: &str| {
        let text = format!(r#"{{"curve":"{curve}","point":"{point}"}}"#);
        from_str::<Point>(&text).unwrap_err().to_string()
    };
    let order_three = &format!("80{}", "00".repeat(47));
    assert!(refusal("bls12-381-g1", order_three).contains("outside the subgroup"));
    assert!(refusal("secp256k1", &format!("02{:064x}", 5)).contains("not on the curve"));
    assert!(refusal("bls12-381-g1", G).contains("has 33 bytes"));
    assert!(refusal("p-257", G).contains("\"p-257\": no shipped curve"));
    assert!(refusal("secp256k1", "inf").contains("in hex"));

    let good = BLS12_381_G1.generator().encode(Format::Compressed);
    let text = format!(r#"{{"curve":"bls12-381-g1","points":["{good}","{order_three}"]}}"#);
    assert!(from_str::<Points>(&text).unwrap_err().to_string().starts_with("point at index 1: "));
}

#[test]
fn a_curve_from_a_file_does_not_pass_for_a_shipped_one() {
    let source = SECP256K1.source().replace("name = \"secp256k1\"", "name = \"pallas\"");
    let curve = Curve::from_toml(&source).unwrap();
    assert!(to_string(&curve.generator()).unwrap_err().to_string().contains("curve file"));
}
