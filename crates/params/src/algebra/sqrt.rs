//! Square roots, at the cost of a few powers in F_p. Factoring x^2 - a takes ten times as long.

use super::{Element, Field};

impl Element {
    /// The smaller of its square roots, comparing `c0` first.
    pub fn sqrt(&self) -> Option<Self> {
        let field = self.field();
        let base = Field::prime(field.p().clone());
        let in_base = |x: &Self, index: usize| base.int(x.coordinates()[index].clone());
        let root = match field.nonresidue() {
            None => prime_root(self)?,
            Some(n) => {
                let parts = quadratic_root(&in_base(self, 0), &in_base(self, 1), &in_base(&n, 0))?;
                field.element(&parts.map(|part| part.coordinates()[0].clone()))
            }
        };
        Some(std::cmp::min_by(-&root, root, |a, b| a.coordinates().cmp(b.coordinates())))
    }
}

/// A root in F_p: one power if p = 3 (mod 4), and otherwise by Cipolla's method.
fn prime_root(a: &Element) -> Option<Element> {
    let (field, p) = (a.field(), a.field().p());
    if a.is_zero() || p.bit(1) {
        return Some(a.pow(&((p + 1u8) >> 2))).filter(|root| root.square() == *a);
    }
    a.is_square().then_some(())?;
    let t = field.elements().find(|t| !(t.square() - a).is_square())?;
    // The norm of t + i, which is its power p + 1, is a.
    let extension = Field::quadratic(&(t.square() - a));
    let power = extension.element(&[t.in_base()?.clone(), 1.into()]).pow(&((p + 1u8) >> 1));
    Some(field.int(power.in_base()?.clone()))
}

/// The (x, y) in F_p with (x + y i)^2 = a + b i, where i^2 = n.
fn quadratic_root(a: &Element, b: &Element, n: &Element) -> Option<[Element; 2]> {
    if b.is_zero() {
        let real = prime_root(a).map(|x| [x, b.clone()]);
        return real.or_else(|| Some([b.clone(), prime_root(&(a / n))?]));
    }
    // a = x^2 + n y^2, and the norm is the square of x^2 - n y^2.
    let (root, two) = (prime_root(&(a.square() - n * b.square()))?, a.field().int(2));
    let x = [a + &root, a - &root].iter().find_map(|twice| prime_root(&(twice / &two)))?;
    let y = b / (two * &x);
    Some([x, y])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_root_is_the_least_that_a_search_finds() {
        let primes = [3, 5, 7, 13, 17, 97].map(|p| Field::prime(p.into()));
        let squares = [(0, 2), (1, 2), (2, -1), (4, 3)].map(|(i, n)| primes[i].int(n));
        for field in squares.iter().map(Field::quadratic).chain(primes) {
            for a in field.elements() {
                let roots = field.elements().filter(|x| x.square() == a);
                let least = roots.min_by(|x, y| x.coordinates().cmp(y.coordinates()));
                assert_eq!((a.is_square(), a.sqrt()), (least.is_some(), least), "{a:?}");
            }
        }
    }

    #[test]
    fn a_high_power_of_two_in_the_group_of_units_changes_nothing() {
        let field = Field::prime(((3u128 << 66) + 1).into());
        for x in field.elements().take(20) {
            assert_eq!(x.square().sqrt(), Some(x));
        }
    }
}
