//! Affine group laws, read straight from a toy's file.

use num_bigint::{BigInt, BigUint};

use super::cantor;
use super::field::{Element, Field};

/// The coordinates. The identity has none, on every model.
pub type Affine = Vec<Element>;

pub enum Law {
    Weierstrass { a: Element, b: Element },
    Edwards { a: Element, d: Element },
    Binary { a: Element, b: Element },
    Jacobian { f: Vec<Element> },
    Kummer { theta: Vec<Element> },
}

/// The decimal or hexadecimal integers in `text`.
pub fn integers(text: &str) -> Vec<BigInt> {
    let words = text.split(|c: char| !c.is_alphanumeric() && c != '-');
    let integer = |word: &str| match word.strip_prefix("0x") {
        Some(digits) => BigInt::parse_bytes(digits.as_bytes(), 16),
        None => word.parse().ok(),
    };
    words.filter_map(integer).collect()
}

/// The integers under `key`.
pub fn values(file: &str, key: &str) -> Vec<BigInt> {
    let value = file.lines().find_map(|line| line.strip_prefix(key)?.strip_prefix(" = "));
    integers(value.unwrap_or(""))
}

fn residue(n: &BigInt, size: &BigUint) -> BigUint {
    (n + BigInt::from(size.clone())).magnitude() % size
}

pub fn elements(field: &'static Field, integers: &[BigInt]) -> Vec<Element> {
    let parts: Vec<_> = integers.iter().map(|n| residue(n, &field.base_size())).collect();
    parts.chunks(field.degree()).map(|parts| field.element(parts)).collect()
}

pub fn text(point: &[Element]) -> String {
    let parts = point.iter().flat_map(Element::coordinates).map(|c| format!("{c:#x}"));
    if point.is_empty() { "inf".into() } else { parts.collect::<Vec<_>>().join(",") }
}

pub fn field_of(file: &str) -> &'static Field {
    Box::leak(Box::new(match (&values(file, "p")[..], &values(file, "nonresidue")[..]) {
        ([p], []) => Field::Prime(p.magnitude().clone()),
        ([p], [n]) => Field::Quadratic(p.magnitude().clone(), residue(n, p.magnitude())),
        _ => {
            let power = |n: &BigInt| BigUint::from(1u8) << u32::try_from(n).unwrap();
            let kind = if values(file, "extension").is_empty() {
                Field::Binary
            } else {
                Field::BinaryExtension
            };
            kind(values(file, "modulus").iter().map(power).sum())
        }
    }))
}

fn hadamard(row: &[Element]) -> Vec<Element> {
    let [x, y, z, t] = row else { panic!("a row has four elements") };
    vec![x + y + z + t, x - y + z - t, x + y - z - t, x - y - z + t]
}

/// Scales a projective point so that its first coordinate other than zero is 1.
pub fn scaled(row: &[Element]) -> Option<Affine> {
    let inverse = row.iter().find_map(Element::inverse)?;
    Some(row.iter().map(|c| c * &inverse).collect())
}

impl Law {
    pub fn read(model: &str, field: &'static Field, file: &str) -> Self {
        let list = |key| elements(field, &values(file, key));
        let one = |key| list(key).remove(0);
        match model {
            "weierstrass" => Self::Weierstrass { a: one("a"), b: one("b") },
            "edwards" => Self::Edwards { a: one("a"), d: one("d") },
            "binary" => Self::Binary { a: one("a"), b: one("b") },
            "genus2" => Self::Jacobian { f: list("f") },
            _ => Self::Kummer { theta: list("theta") },
        }
    }

    /// The coordinates that the identity has on this model, if any.
    pub fn neutral(&self) -> Affine {
        match self {
            Self::Edwards { a, .. } => vec![a.field.nth(0), a.field.nth(1)],
            Self::Kummer { theta } => scaled(theta).unwrap(),
            _ => Vec::new(),
        }
    }

    fn canonical(&self, point: Affine) -> Affine {
        if point == self.neutral() { Vec::new() } else { point }
    }

    /// The sum, unless it lies at infinity on an Edwards curve. Only a point of even order leads there.
    pub fn add(&self, p: &Affine, q: &Affine) -> Option<Affine> {
        let ([x1, y1, ..], [x2, y2, ..]) = (&p[..], &q[..]) else {
            return Some([&p[..], q].concat());
        };
        Some(match self {
            Self::Weierstrass { .. } if x1 == x2 && (y1 + y2).is_zero() => Vec::new(),
            Self::Weierstrass { a, .. } => {
                let tangent = || (a.field.nth(3) * x1 * x1 + a) / (y1 + y1);
                let slope = if x1 == x2 { tangent() } else { (y2 - y1) / (x2 - x1) };
                let x = &slope * &slope - x1 - x2;
                vec![x.clone(), slope * (x1 - x) - y1]
            }
            Self::Edwards { a, d } => {
                let (one, t) = (a.field.nth(1), d * x1 * x2 * y1 * y2);
                let x = (x1 * y2 + x2 * y1) * (&one + &t).inverse()?;
                self.canonical(vec![x, (y1 * y2 - a * x1 * x2) * (one - t).inverse()?])
            }
            Self::Binary { .. } if x1 == x2 && y1 + y2 == *x1 => Vec::new(),
            Self::Binary { a, .. } => {
                let slope = if x1 == x2 { x1 + y1 / x1 } else { (y1 + y2) / (x1 + x2) };
                let x = &slope * &slope + &slope + x1 + x2 + a;
                vec![x.clone(), slope * (x1 + &x) + x + y1]
            }
            Self::Jacobian { f } => cantor::add(f, p, q),
            Self::Kummer { .. } => panic!("a Kummer surface has no addition"),
        })
    }

    /// P + Q on a Kummer surface, from P, Q and P - Q, unless that has a zero coordinate (Gaudry, 2007).
    pub fn add_differential(&self, points: [&Affine; 3]) -> Option<Affine> {
        let Self::Kummer { theta } = self else { panic!("not a Kummer surface") };
        let [p, q, difference] = points.map(|point| if point.is_empty() { theta } else { point });
        let [p, q, dual] = [p, q, theta].map(|row| hadamard(row));
        let roots = hadamard(&Vec::from_iter((0..4).map(|i| &p[i] * &q[i] / &dual[i])));
        let row = roots.iter().zip(difference).map(|(root, c)| Some(root * root * c.inverse()?));
        Some(self.canonical(scaled(&row.collect::<Option<Vec<_>>>()?)?))
    }

    pub fn multiply(&self, k: &BigUint, point: &Affine) -> Option<Affine> {
        (0..k.bits()).rev().try_fold(Vec::new(), |sum, bit| {
            let double = self.add(&sum, &sum)?;
            if k.bit(bit) { self.add(&double, point) } else { Some(double) }
        })
    }

    /// The points whose x is `t` (on an Edwards curve, whose y is), or the divisors of degree 1 with
    /// that root. `root` solves z^2 = c, or z^2 + z = c in a binary field.
    pub fn lift(&self, t: &Element, root: &dyn Fn(&Element) -> Option<Element>) -> Vec<Affine> {
        let (one, square) = (t.field.nth(1), t * t);
        let both =
            |c: Option<Element>| c.as_ref().and_then(root).into_iter().flat_map(|z| [-&z, z]);
        let mut points: Vec<_> = match self {
            Self::Weierstrass { a, b } => {
                both(Some((square + a) * t + b)).map(|y| vec![t.clone(), y]).collect()
            }
            Self::Edwards { a, d } => both((a - d * &square).inverse().map(|c| c * (one - square)))
                .map(|x| self.canonical(vec![x, t.clone()]))
                .collect(),
            Self::Binary { b, .. } if t.is_zero() => {
                vec![vec![t.clone(), b.pow(&(t.field.size() >> 1))]]
            }
            Self::Binary { a, b } => root(&(t + a + b / square))
                .into_iter()
                .flat_map(|z| [&z + &one, z].map(|z| vec![t.clone(), t * z]))
                .collect(),
            Self::Jacobian { f } => both(f.iter().rev().cloned().reduce(|sum, c| sum * t + c))
                .map(|y| vec![-t, y])
                .collect(),
            Self::Kummer { .. } => panic!("a Kummer surface is searched through"),
        };
        points.dedup();
        points
    }
}
