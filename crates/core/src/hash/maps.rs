//! RFC 9380's maps from the field to a curve, in affine coordinates. The points of a column share
//! their inversions, so a division costs three products.

use endomul_data::{Element, Mapping, Suite};

use crate::columns::{Choice, Column, root};

type Point<'a> = [Column<'a>; 2];

/// Returns the points of `u`, in the order of the suite's chart, and those that are at its poles.
pub fn map<'a>(suite: &Suite, u: Column<'a>) -> (Point<'a>, Option<Choice>) {
    let f = u.field();
    let ([x, y], sign) = match suite.mapping {
        Mapping::Swu { factor, exception } => (swu(suite, &u, [factor, exception]), u.sign()),
        Mapping::Svdw { z, constants, third_root, exception } => {
            (svdw(suite, &u, constants, [z, third_root, exception]), u.sign())
        }
        Mapping::Pornin => unreachable!("that map is for binary curves"),
        Mapping::Elligator => elligator(suite, u),
    };
    let (is_wrong, negative) = (y.sign() ^ &sign, -y.clone());
    let y = y.or_if(&is_wrong, &negative);
    let &[a, b, c, d] = suite.chart else { return ([x, y], None) };
    let [a, b, c, d] = [a, b, c, d].map(|polynomial| {
        let (leading, lower) = polynomial.split_last().expect("no side of a chart is zero");
        let Some((next, lower)) = lower.split_last() else { return f.constant(leading) };
        let top = &x * &f.constant(leading) + &f.constant(next);
        lower.iter().rfold(top, |sum, coefficient| sum * &x + &f.constant(coefficient))
    });
    let inverse = (&b * &d).inverse();
    ([&inverse * &d * &a, y * &c * &b * &inverse], Some(inverse.is_zero()))
}

/// g(x).
fn cubic<'a>(suite: &Suite, x: &Column<'a>) -> Column<'a> {
    let c = |power: usize| x.field().constant(suite.cubic[power]);
    ((x.clone() + &c(2)) * x + &c(1)) * x + &c(0)
}

/// With t = Z u^2, the second x is t times the first, and its g(x) is t^3 times the first's.
fn swu<'a>(suite: &Suite, u: &Column<'a>, constants: [Element; 2]) -> Point<'a> {
    let (f, [factor, exception]) = (u.field(), constants.map(|c| u.field().constant(c)));
    let t = u.square() * &f.constant(suite.roots.nonsquare);
    let inverse = (t.square() + &t).inverse();
    let is_pole = inverse.is_zero();
    let x = ((inverse + &f.one()) * &factor).or_if(&is_pole, &exception);
    let (y, is_square) = root(&suite.roots, &cubic(suite, &x));
    [(&t * &x).or_if(&is_square, &x), (t * u * &y).or_if(&is_square, &y)]
}

/// It takes two roots, where the RFC has a root and two tests. Since x3 = Z + c4 t^2, the value g(x3) is
/// (c4 t^2)^3 g(x1) g(x2)/g(Z)^2, so its root follows from theirs (Shallue, van de Woestijne 2006).
fn svdw<'a>(suite: &Suite, u: &Column<'a>, c: &[Element], more: [Element; 3]) -> Point<'a> {
    let f = u.field();
    let [c1, c2, c3, c4] = [0, 1, 2, 3].map(|i| f.constant(c[i]));
    let [z, third_root, exception] = more.map(|c| f.constant(c));
    let square = u.square() * &c1;
    let (plus, minus) = (square.clone() + &f.one(), -square + &f.one());
    let inverse = (&plus * &minus).inverse();
    let (offset, t) = (minus * u * &inverse * &c3, plus.square() * &inverse);
    let (x1, x2, tt) = (-offset.clone() + &c2, offset + &c2, t.square());
    let [(y1, is_first), (y2, is_second)] =
        [&x1, &x2].map(|x| root(&suite.roots, &cubic(suite, x)));
    let y3 = (t * &tt * &y1 * &y2 * &third_root).or_if(&inverse.is_zero(), &exception);
    [[x1, x2, tt * &c4 + &z], [y1, y2, y3]]
        .map(|[first, second, third]| third.or_if(&is_second, &second).or_if(&is_first, &first))
}

/// Returns the sign that y must have, too. With t = Z u^2, the second x is t times the first, and so
/// is its g(x). Where t is -1, the points are those of u = 0.
fn elligator<'a>(suite: &Suite, u: Column<'a>) -> (Point<'a>, Choice) {
    let f = u.field();
    let t = u.square() * &f.constant(suite.roots.nonsquare);
    let is_pole = (t.clone() + &f.one()).is_zero();
    let [u, t] = [u, t].map(|value| value.or_if(&is_pole, &f.zero()));
    let x = (t.clone() + &f.one()).inverse() * &-f.constant(suite.cubic[2]);
    let (y, is_square) = root(&suite.roots, &cubic(suite, &x));
    ([(t * &x).or_if(&is_square, &x), (u * &y).or_if(&is_square, &y)], is_square)
}
