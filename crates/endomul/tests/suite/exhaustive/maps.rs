//! The maps to a curve at every element of a small field, and at their exceptions in large ones,
//! against the definitions of RFC 9380, section 6.

use endomul::{Codec, Curve, Hasher, Point, curves};
use endomul_params::algebra::{Element, Field, Poly};
use num_bigint::BigInt;

use crate::{on_backends, on_twin};

/// The integers of a key, which may take several lines.
fn integers(file: &str, key: &str) -> Vec<BigInt> {
    let rest = file.split_once(&format!("\n{key} = ")).map_or("", |parts| parts.1);
    let value = rest.split(if rest.starts_with("[\n") { "\n]" } else { "\n" }).next().unwrap();
    let words = value.split(|c: char| !c.is_alphanumeric() && c != '-').filter(|w| !w.is_empty());
    let radix = |word: &str| if word.contains("0x") { 16 } else { 10 };
    words.map(|w| BigInt::parse_bytes(w.replace("0x", "").as_bytes(), radix(w)).unwrap()).collect()
}

struct Reference {
    curve: Curve,
    field: Field,
}

fn sign(x: &Element) -> bool {
    x.coordinates().iter().find(|c| **c != BigInt::ZERO).is_some_and(|c| c.bit(0))
}

fn root(x: &Element, odd: bool) -> Element {
    x.sqrt().map(|root| if sign(&root) == odd { root } else { -root }).unwrap()
}

fn inv0(x: Element) -> Element {
    x.inverse().unwrap_or(x)
}

impl Reference {
    fn of(curve: Curve) -> Self {
        let file = format!("\n{}", curve.source());
        let base = Field::prime(integers(&file, "p").remove(0));
        let square = integers(&file, "nonresidue").pop().map(|n| base.int(n));
        Self { curve, field: square.map_or(base, |square| Field::quadratic(&square)) }
    }

    fn elements(&self, key: &str) -> Vec<Element> {
        let mut all = integers(self.curve.source(), key);
        all.resize(all.len().next_multiple_of(self.field.degree()), BigInt::ZERO);
        all.chunks(self.field.degree()).map(|parts| self.field.element(parts)).collect()
    }

    fn value(&self, key: &str) -> Element {
        self.elements(key).remove(0)
    }

    /// The candidates of appendix H.
    fn counting(&self, start: Element) -> impl Iterator<Item = Element> {
        (0..256).map(move |n| &start + self.field.int(n)).flat_map(|z| [z.clone(), -z])
    }

    fn generator(&self) -> Element {
        let parts = [0.into(), 1.into()];
        self.field.element(&parts[2 - self.field.degree()..])
    }

    /// Returns the map of a derived suite, and the elements where it divides by zero.
    fn svdw(&self) -> (impl Fn(&Element) -> Option<[Element; 2]>, Vec<Element>) {
        let (a, b, one) = (self.value("a"), self.value("b"), self.field.int(1));
        let h = {
            let a = a.clone();
            move |z: &Element| 3 * z.square() + 4 * &a
        };
        let g = move |x: &Element| x.cube() + &a * x + &b;
        let middle = |z: &Element| -z / z.field().int(2);
        let fits = |z: &Element| {
            let ratio = -h(z) * inv0(4 * g(z));
            !ratio.is_zero() && ratio.is_square() && (g(z).is_square() || g(&middle(z)).is_square())
        };
        let z =
            self.counting(one.clone()).chain(self.counting(self.generator())).find(fits).unwrap();
        let poles = [&one / g(&z), -&one / g(&z)].iter().filter_map(Element::sqrt).collect();
        let (c3, c4) = (root(&(-g(&z) * h(&z)), false), -4 * g(&z) / h(&z));
        let map = move |u: &Element| {
            let (plus, minus) = (&one + u.square() * g(&z), &one - u.square() * g(&z));
            let inverse = inv0(&plus * &minus);
            let offset = u * minus * &inverse * &c3;
            let third = &z + &c4 * (plus.square() * inverse).square();
            let xs = [middle(&z) - &offset, middle(&z) + &offset, third];
            xs.into_iter().find(|x| g(x).is_square()).map(|x| [x.clone(), root(&g(&x), sign(u))])
        };
        (map, poles)
    }

    /// The same for Elligator 2, where `None` is the identity.
    fn elligator(&self) -> (impl Fn(&Element) -> Option<[Element; 2]>, Vec<Element>) {
        let (a, d, one) = (self.value("a"), self.value("d"), self.field.int(1));
        let (j, k) = (2 * (&a + &d) / (&a - &d), self.field.int(4) / (a - d));
        let z = self.counting(self.generator()).find(|z| !z.is_square()).unwrap();
        let poles = (-&one / &z).sqrt().into_iter().collect();
        let map = move |u: &Element| {
            let g = |x: &Element| x.cube() + &j / &k * x.square() + x / k.square();
            let x1 = -(&j / &k) * inv0(&one + &z * u.square());
            let x1 = if x1.is_zero() { -(&j / &k) } else { x1 };
            let is_first = g(&x1).is_square();
            let x = if is_first { x1 } else { -x1 - &j / &k };
            let (s, t) = (&x * &k, root(&g(&x), is_first) * &k);
            Some([&s * t.inverse()?, (&s - &one) * (&s + &one).inverse()?])
        };
        (map, poles)
    }

    /// The bytes that stand for `elements`, with a multiple of p added.
    fn uniform(&self, elements: &[&Element]) -> Vec<u8> {
        let (p, parts) = (self.field.p(), elements.iter().flat_map(|u| u.coordinates()));
        let length = (p.bits() as usize + 128).div_ceil(8);
        let most = (BigInt::from(1) << (8 * length)) / p - 1u8;
        parts.flat_map(|c| (c + p * &most).to_bytes_be().1).collect()
    }

    fn cleared(&self, point: Option<[Element; 2]>) -> Point {
        let text = point.map_or("inf".into(), |[x, y]| format!("{x:?},{y:?}"));
        Codec::new(self.curve).clear_cofactor().parse(&text).unwrap()
    }

    /// Compares the suite with `map` at each of `all`, alone and in pairs: with itself, with its
    /// negative and with its neighbour.
    fn compare(&self, map: impl Fn(&Element) -> Option<[Element; 2]>, all: &[Element]) {
        let image = |u: &Element| self.cleared(map(u));
        let singles = Vec::from_iter(all.iter().map(image));
        let partner = |i: usize| [all[i].clone(), -&all[i], all[(i + 1) % all.len()].clone()];
        let pairs = Vec::from_iter((0..all.len()).map(|i| partner(i)[i % 3].clone()));
        let sums =
            Vec::from_iter(singles.iter().zip(&pairs).map(|(p, v)| p.try_add(&image(v)).unwrap()));
        let one = Vec::from_iter(all.iter().map(|u| self.uniform(&[u])));
        let two = Vec::from_iter(all.iter().zip(&pairs).map(|(u, v)| self.uniform(&[u, v])));
        for curve in on_backends(self.curve).chain((all.len() < 40).then(|| on_twin(self.curve))) {
            let hasher = Hasher::new(curve, "tag").unwrap();
            assert!(hasher.hash_expanded(&two).iter().eq(sums.iter().copied()), "{curve}");
            let points = hasher.nonuniform().hash_expanded(&one);
            assert!(points.iter().eq(singles.iter().copied()), "{curve}");
        }
    }

    /// The whole field if it is small, and else the exceptions among a few other elements.
    fn sample(&self, poles: Vec<Element>) -> Vec<Element> {
        let count = if self.field.size() < 2000.into() { 2000 } else { 11 };
        let real = (-1..2).map(|n| self.field.int(n));
        poles.into_iter().chain(real).chain(self.field.elements().take(count)).collect()
    }

    fn check_derived(&self) {
        if self.curve.suite().unwrap().contains("ELL2") {
            let (map, poles) = self.elligator();
            self.compare(map, &self.sample(poles));
        } else if self.curve.model() == "weierstrass" {
            let (map, poles) = self.svdw();
            self.compare(map, &self.sample(poles));
        } else {
            // With a + d = 0 the map goes through a Weierstrass form.
            let uniform =
                Vec::from_iter(self.sample(Vec::new()).iter().map(|u| self.uniform(&[u])));
            let points =
                Hasher::new(self.curve, "tag").unwrap().nonuniform().hash_expanded(&uniform);
            assert!(points.iter().all(|p| self.curve.parse_point(&p.to_string()) == Ok(p)));
            assert!(points.iter().any(|p| !p.is_identity()));
        }
    }

    /// The simplified SWU map onto y^2 = x^3 + `a` x + `b`.
    fn swu(&self, [a, b]: [&Element; 2], u: &Element) -> [Element; 2] {
        let (z, g) = (self.value("hash_z"), |x: &Element| x.cube() + a * x + b);
        let t = &z * u.square();
        let inverse = inv0(t.square() + &t);
        let x1 =
            if inverse.is_zero() { b / (z * a) } else { -b / a * (self.field.int(1) + inverse) };
        let x = if g(&x1).is_square() { x1 } else { t * x1 };
        [x.clone(), root(&g(&x), sign(u))]
    }
}

#[test]
fn derived_suites_follow_the_definitions() {
    let toys = super::files("").into_iter().map(|file| Curve::from_toml(&file).unwrap());
    let shipped =
        ["bandersnatch", "bn254-g1", "cm4-fp2", "fourq", "grumpkin", "hlx-e1", "secp224k1"];
    for curve in toys.chain(shipped.map(|name| Curve::named(name).unwrap())) {
        if ["weierstrass", "edwards"].contains(&curve.model()) {
            Reference::of(curve).check_derived();
        }
    }
}

#[test]
fn the_swu_map_at_zero_and_at_its_poles() {
    let p256 = Reference::of(curves::P256);
    let pole = (-p256.field.int(1) / p256.value("hash_z")).sqrt().unwrap();
    let (a, b) = (p256.value("a"), p256.value("b"));
    p256.compare(|u| Some(p256.swu([&a, &b], u)), &p256.sample(vec![pole]));
}

#[test]
fn the_kernel_of_an_isogeny_gives_the_identity_and_spoils_no_other_point() {
    let g1 = Reference::of(curves::BLS12_381_G1);
    let ([a, b], one) = (g1.elements("hash_curve").try_into().unwrap(), g1.field.int(1));
    let kernel = Poly::new(&g1.field, g1.elements("hash_kernel").into_iter().chain([one.clone()]));
    // The first x is -b/a (1 + 1/(t^2 + t)), for t = Z u^2.
    let solve = |x: &Element| {
        let sum = &one / (-x * &a / &b - &one);
        Poly::new(&g1.field, [-sum, one.clone(), one.clone()]).roots()
    };
    let ts = Vec::from_iter(kernel.roots().iter().flat_map(solve));
    let us = Vec::from_iter(ts.iter().filter_map(|t| (t / g1.value("hash_z")).sqrt()));
    assert!(!us.is_empty() && us.iter().all(|u| kernel.at(&g1.swu([&a, &b], u)[0]).is_zero()));

    let hasher = Hasher::new(g1.curve, "tag").unwrap();
    let usual = hasher.clone().nonuniform().hash_expanded(&[g1.uniform(&[&one])]).get(0).unwrap();
    let pairs = us.iter().cycle().take(6).flat_map(|u| [[u, &one], [&one, u], [u, u]]);
    let uniform = Vec::from_iter(pairs.map(|pair| g1.uniform(&pair)));
    for curve in on_backends(g1.curve) {
        let points = Hasher::new(curve, "tag").unwrap().hash_expanded(&uniform);
        assert!(
            !usual.is_identity() && points.iter().eq([usual, usual, curve.identity()].repeat(6))
        );
    }
}
