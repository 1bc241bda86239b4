//! Binary curves in SIMD lanes give what single points do, and the lanes really run.

use endomul::{Codec, Curve, ErrorKind, Format, Method, Multiplier, Point, Points, Scalar};

/// Each binary curve, on each backend that has lanes for it here.
fn curves() -> impl Iterator<Item = Curve> {
    #[cfg(target_arch = "x86_64")]
    let wide = std::is_x86_feature_detected!("vpclmulqdq");
    #[cfg(not(target_arch = "x86_64"))]
    let wide = false;
    let real = endomul::backends().filter(move |&name| wide && name != "portable");
    real.chain(["ifma-twin"]).flat_map(|name| {
        let binary = Curve::all().filter(|curve| curve.model() == "binary");
        binary.map(move |curve| curve.with_backend(name).unwrap())
    })
}

/// Runs `work`, which must pass at least `count` points to lanes.
fn in_lanes<T>(count: usize, work: impl FnOnce() -> T) -> T {
    let before = endomul::points_in_lanes();
    let result = work();
    assert!(endomul::points_in_lanes() - before >= count, "the lanes did not run");
    result
}

fn scalar(seed: usize) -> Scalar {
    let bytes: [u8; 80] = std::array::from_fn(|i| ((seed + 3) * (i * i + 131) % 251) as u8);
    Scalar::from_be_bytes(&bytes).unwrap()
}

/// Each special scalar has an ordinary neighbour, and the last is left over.
fn scalars() -> [Scalar; 9] {
    let [zero, one, two] = [0, 1, 2].map(Scalar::from);
    let last = -Scalar::from(1);
    [scalar(0), zero, last, scalar(1), one, scalar(2), scalar(3), two, scalar(4)]
}

/// The product of one point, on the fastest backend.
fn product(point: &Point, k: &Scalar) -> Point {
    let curve = Curve::named(point.curve().name()).unwrap();
    let point = Codec::new(curve).trusted_points().decode(&point.encode(Format::Uncompressed));
    point.unwrap().mul_vartime(k)
}

#[test]
fn batches_match_single_products() {
    for curve in curves() {
        let (scalars, place) = (scalars(), format!("{curve} on {}", curve.backend()));
        let points: Vec<_> = (5..14).map(|i| product(&curve.generator(), &scalar(i))).collect();
        let list = Points::from_points(curve, &points).unwrap();
        for multiplier in [Multiplier::new, Multiplier::new_vartime] {
            let multiplier = multiplier(curve, Method::default()).unwrap();
            for k in &scalars[..3] {
                let products = in_lanes(8, || multiplier.mul_batch(&list, k)).unwrap();
                assert!(products.iter().eq(points.iter().map(|p| product(p, k))), "{place}");
            }
            let products = in_lanes(8, || multiplier.mul_each(&list, &scalars)).unwrap();
            let expected = points.iter().zip(&scalars).map(|(p, k)| product(p, k));
            assert!(products.iter().eq(expected), "{place}");
        }
    }
}

#[test]
fn fixed_bases_match_single_products() {
    for curve in curves() {
        let (scalars, multiplier) = (scalars(), Multiplier::new(curve, Method::default()).unwrap());
        let expected = scalars.each_ref().map(|k| product(&curve.generator(), k));
        let products = in_lanes(256, || multiplier.mul_base_each(scalars.iter().cycle().take(257)));
        let expected = expected.into_iter().cycle().take(257);
        assert!(products.iter().eq(expected), "{curve} on {}", curve.backend());
    }
}

#[test]
fn bad_points_spoil_no_neighbour() {
    for curve in curves() {
        let (codec, g) = (Codec::new(curve), curve.generator());
        let (short, long) = (g.encode(Format::Compressed), g.encode(Format::Uncompressed));
        let mut off_curve = long.to_vec();
        *off_curve.last_mut().unwrap() ^= 1;
        let mut order_two = vec![0; short.len()];
        order_two[0] = 2;
        if curve.name() == "gls254" {
            order_two = base16ct::lower::decode(
                format!("04{:096}{:032x}", 0, 0x2000_0000_2000_0000_0001u128),
                &mut [0; 65],
            )
            .unwrap()
            .to_vec();
        }
        let mut items = vec![short.to_vec(), order_two, off_curve, long.to_vec()];
        // About half of these have no point, and most of the others lie outside the subgroup.
        for i in 0..40 {
            let mut changed = short.to_vec();
            changed[0] ^= i & 1;
            changed[3 + usize::from(i % 11)] ^= i + 1;
            items.push(changed);
            items.extend(std::iter::repeat_n(short.to_vec(), usize::from(i % 3)));
        }
        let singles: Vec<_> = items.iter().map(|item| codec.decode(item)).collect();
        // A group without a root is handed back, but the checks of all good points stay in lanes.
        let good = singles.iter().flatten().count();
        let error = in_lanes(good, || codec.decode_batch(&items)).unwrap_err();
        let faults = singles.iter().enumerate().filter_map(|(i, point)| Some((i, point.err()?)));
        assert_eq!(error.faults(), Vec::from_iter(faults), "{curve} on {}", curve.backend());
        for kind in [ErrorKind::OffCurve, ErrorKind::OutsideSubgroup] {
            assert!(error.faults().iter().any(|(_, fault)| fault.kind() == kind), "{curve}");
        }
        let good = singles.iter().map(|point| point.unwrap_or(curve.identity()));
        assert!(error.into_points().iter().eq(good), "{curve} on {}", curve.backend());
    }
}
