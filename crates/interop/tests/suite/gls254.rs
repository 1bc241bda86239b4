//! GLS254 agrees with crrl.

use crrl::gls254;
use endomul::{Codec, Curve, Format, Hasher, Method, Multiplier, Point, Scalar, curves::GLS254};
use rand::Rng;

fn on_backends() -> impl Iterator<Item = Curve> {
    endomul::backends().map(|name| GLS254.with_backend(name).unwrap())
}

fn random<const N: usize>(count: usize) -> Vec<[u8; N]> {
    let (mut all, mut rng) = (vec![[0; N]; count], crate::rng());
    all.iter_mut().for_each(|bytes| rng.fill_bytes(bytes));
    all
}

fn bytes(point: Point) -> [u8; 32] {
    point.encode(Format::Compressed)[..].try_into().unwrap()
}

#[test]
fn the_same_strings_are_points() {
    let mut strings = random::<32>(600);
    strings.push([0; 32]);
    for curve in on_backends() {
        let batch = Codec::new(curve).decode_batch(&strings).unwrap_err().into_points();
        for (string, point) in strings.iter().zip(batch.iter()) {
            let theirs = gls254::Point::decode(string).map(gls254::Point::encode);
            assert_eq!(curve.decode(string).ok().map(bytes), theirs);
            assert_eq!(bytes(point), theirs.unwrap_or_default());
        }
    }
}

#[test]
fn products_agree() {
    let all = random::<40>(100);
    let ours = Vec::from_iter(all.iter().map(|k| Scalar::from_le_bytes(k).unwrap()));
    let theirs = Vec::from_iter(all.iter().map(|k| gls254::Scalar::decode_reduce(k)));
    let bases = Vec::from_iter(theirs.iter().rev().map(gls254::Point::mulgen));
    let expected = Vec::from_iter(bases.iter().zip(&theirs).map(|(p, k)| (p * k).encode()));
    for curve in on_backends() {
        let points = Codec::new(curve).decode_batch(bases.iter().map(|p| p.encode())).unwrap();
        for new in [Multiplier::new, Multiplier::new_vartime] {
            let m = new(curve, Method::default()).unwrap();
            assert!(ours.iter().rev().map(|k| m.mul_base(k)).eq(points.iter()));
            assert!(
                points
                    .iter()
                    .zip(&ours)
                    .map(|(p, k)| bytes(m.mul(&p, k).unwrap()))
                    .eq(expected.iter().copied())
            );
            assert!(
                m.mul_each(&points, &ours).unwrap().iter().map(bytes).eq(expected.iter().copied())
            );
            let shared = bases.iter().map(|p| (p * theirs[0]).encode());
            assert!(m.mul_batch(&points, &ours[0]).unwrap().iter().map(bytes).eq(shared));
        }
    }
}

#[test]
fn hashes_agree() {
    let messages = Vec::from_iter((0..45).map(|i| "m".repeat(3 * i)));
    for (curve, tag) in on_backends().flat_map(|curve| ["", "my-app-v1"].map(|tag| (curve, tag))) {
        let theirs =
            messages.iter().map(|m| gls254::Point::hash_to_curve(tag, m.as_bytes()).encode());
        assert!(
            Hasher::new(curve, tag).unwrap().hash_batch(&messages).iter().map(bytes).eq(theirs)
        );
    }
    // A zero byte would end the tag early.
    assert!(Hasher::new(GLS254, "a\0b").is_err() && Hasher::new(GLS254, [1; 255]).is_err());
}
