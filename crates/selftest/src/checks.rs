//! What runs on each curve.

use endomul::{Codec, Curve, ErrorKind, Format, Method, Multiplier, Point, Points, Scalar};

use crate::vectors::{lines, lines_of};

/// Returns the number of vector lines that passed.
pub fn run(curve: Curve) -> usize {
    let defaults = [Multiplier::new, Multiplier::new_vartime]
        .map(|new| new(curve, Method::default()).expect("every curve has a default"));
    products(curve, &defaults) + regressions(curve, &defaults) + refusals(curve) + encodings(curve)
}

fn products(curve: Curve, defaults: &[Multiplier]) -> usize {
    let lines = lines(curve.name());
    let (mut scalars, mut points, mut products) = (vec![], Points::new(curve), vec![]);
    let (mut last_text, mut point) = ("inf", curve.identity());
    for line @ &[k, p, expected] in &lines {
        // Lines often repeat their point, whose check costs as much as a product.
        if p != last_text {
            (last_text, point) = (p, curve.parse_point(p).expect(p));
        }
        let (k, mut product) = (k.parse().expect(k), point);
        for multiplier in defaults {
            product = multiplier.mul(&point, &k).unwrap();
            assert_eq!(product.to_string(), expected, "{}: {line:?}", name(curve, multiplier));
        }
        scalars.push(k);
        points.push(&point).unwrap();
        products.push(product);
    }
    let encoded = products.iter().rev().take(9).map(|point| point.encode(Format::Compressed));
    let decoded = Codec::new(curve).decode_batch(encoded).unwrap();
    assert!(decoded.iter().eq(products.iter().rev().take(9).copied()), "{curve}: decode_batch");
    for multiplier in defaults {
        bulk(multiplier, &scalars, &points, &products);
    }
    if !["portable", "pmull", "armv8", "limbs"].contains(&curve.backend()) {
        long_batches(&defaults[0], &scalars, &points, &products);
    }

    lines.len()
}

fn bulk(multiplier: &Multiplier, scalars: &[Scalar], points: &Points, products: &[Point]) {
    let (curve, last) = (points.curve(), scalars.len() - 1);
    let name = name(curve, multiplier);
    let each = multiplier.mul_each(points, scalars).unwrap();
    assert!(each.iter().eq(products.iter().copied()), "{name}: mul_each");

    // With P and -P in turn, every product is known.
    let signed = |p: Point| Points::from_points(curve, [p, -p].iter().cycle().take(17)).unwrap();
    let batch = multiplier.mul_batch(&signed(points.get(last).unwrap()), &scalars[last]).unwrap();
    assert_eq!(batch, signed(products[last]), "{name}: mul_batch");

    let on_generator = |i: &usize| points.get(*i) == Some(curve.generator());
    let chosen: Vec<_> = (0..=last).filter(on_generator).collect();
    assert!(!chosen.is_empty(), "{name}: no line has the generator");
    let base = multiplier.fixed_base_sized(&curve.generator(), 8 << 10).unwrap();
    let fixed = base.mul_each(chosen.iter().map(|&i| &scalars[i]));
    assert!(fixed.iter().eq(chosen.iter().map(|&i| products[i])), "{name}: fixed base");

    let sum = products.iter().try_fold(curve.identity(), |sum, product| sum.try_add(product));
    assert_eq!(multiplier.msm(points, scalars), sum, "{name}: msm");
    let bases = multiplier.fixed_bases_sized(points, 256 << 10);
    assert_eq!(bases.and_then(|bases| bases.msm(scalars)), sum, "{name}: fixed bases");
}

/// Lengths at which the lanes share inversions between their groups, and read fixed tables.
fn long_batches(multiplier: &Multiplier, scalars: &[Scalar], points: &Points, products: &[Point]) {
    let (curve, lines) = (points.curve(), (0..scalars.len()).cycle());
    let name = name(curve, multiplier);
    let check = |call: &str, chosen: &[usize], found: Points| {
        assert!(found.iter().eq(chosen.iter().map(|&i| products[i])), "{name}: a long {call}");
    };
    if curve.model() == "weierstrass" {
        let finite = lines.clone().filter(|&i| points.get(i) != Some(curve.identity()));
        let chosen: Vec<_> = finite.take(387).collect();
        let points = Points::from_points(curve, chosen.iter().filter_map(|&i| points.get(i)));
        let scalars = chosen.iter().map(|&i| &scalars[i]);
        check("mul_each", &chosen, multiplier.mul_each(&points.unwrap(), scalars).unwrap());
    }
    let on_generator = lines.filter(|&i| points.get(i) == Some(curve.generator()));
    let chosen: Vec<_> = on_generator.take(259).collect();
    check("mul_base_each", &chosen, multiplier.mul_base_each(chosen.iter().map(|&i| &scalars[i])));
}

fn regressions(curve: Curve, defaults: &[Multiplier]) -> usize {
    let lines = lines_of(curve, "regressions");
    for line @ &[_, k, p, expected] in &lines {
        let point = if p == "G" { Ok(curve.generator()) } else { curve.parse_point(p) };
        assert_eq!(point.is_err(), expected == "reject", "{}: {line:?}", curve.backend());
        let (Ok(point), k) = (point, k.parse().expect(k)) else { continue };
        for multiplier in defaults {
            let product = multiplier.mul(&point, &k).unwrap().to_string();
            let agrees = match expected.strip_prefix("x=") {
                Some(x) => product.split(',').next() == Some(x),
                None => product == expected,
            };
            assert!(agrees, "{}: {line:?}", name(curve, multiplier));
        }
    }
    lines.len()
}

fn refusals(curve: Curve) -> usize {
    let lines = lines(&format!("{curve}.reject"));
    for &[point, reason] in &lines {
        let found = match curve.parse_point(point).map_err(|error| error.kind()) {
            Err(ErrorKind::OffCurve) => "off-curve",
            Err(ErrorKind::OutOfRange) => "coordinate-out-of-range",
            Err(ErrorKind::OutsideSubgroup) => "outside-subgroup",
            _ => "another outcome",
        };
        assert_eq!(found, reason, "{curve} on {}: {point}", curve.backend());
    }
    // Among good points, each bad one has a lane of its own.
    let good = curve.generator().to_string();
    let texts: Vec<_> = lines.iter().flat_map(|line| [&good, line[0], &good]).collect();
    let error =
        Codec::new(curve).parse_batch(texts.iter().cycle().take(3 * texts.len())).unwrap_err();
    let places = error.faults().iter().map(|(index, _)| *index);
    assert!(places.eq((1..3 * texts.len()).step_by(3)), "{curve} on {}: {error}", curve.backend());

    lines.len()
}

fn encodings(curve: Curve) -> usize {
    let lines = lines_of(curve, "encodings");
    for line @ &[_, format, hex, expected] in &lines {
        let format = if format == "compressed" { Format::Compressed } else { Format::Uncompressed };
        let found = curve.parse_point(hex).ok();
        let found = found.map(|point| [point.to_string(), point.encode(format).to_string()]);
        let expected = (expected != "reject").then(|| [expected, hex].map(String::from));
        assert_eq!(found, expected, "{}: {line:?}", curve.backend());
    }
    lines.len()
}

fn name(curve: Curve, multiplier: &Multiplier) -> String {
    format!("{multiplier:?} on {}", curve.backend())
}
