//! What a curve's points look like as text.

use endomul::{Curve, Format};

use super::fault::Fault;
use super::fields::Fields;
use super::notation::without_0x;

#[derive(Clone, Copy)]
pub struct Shape {
    /// How many numbers an affine point has, if the curve is elliptic.
    affine: Option<usize>,
    /// How many numbers a point has, and a divisor of degree 1.
    pub counts: [usize; 2],
    /// Whether (0 : 1 : 0) is the identity.
    has_infinity: bool,
    /// The hex digits of SEC 1's compressed and uncompressed points, if the curve has them.
    tagged: [Option<usize>; 2],
}

impl Shape {
    pub fn of(curve: Curve) -> Self {
        let generator = curve.generator();
        let is_elliptic = !matches!(curve.model(), "genus2" | "kummer");
        let count = generator.to_string().split(',').count();
        let digits = |format| {
            let bytes = generator.encode(format);
            (2..=4).contains(&bytes[0]).then_some(2 * bytes.len())
        };
        // A tag makes the length odd.
        let whole = digits(Format::Uncompressed).filter(|digits| digits % 4 == 2);
        Self {
            affine: is_elliptic.then_some(count),
            counts: [count, if curve.model() == "genus2" { count / 2 } else { count }],
            has_infinity: curve.model() != "edwards",
            tagged: [whole.and(digits(Format::Compressed)), whole],
        }
    }

    /// Whether `field` has the length and the tag of a SEC 1 point. It may be a secret, so only
    /// the answer steers a branch.
    pub fn is_tagged(&self, field: &str) -> bool {
        let digits = without_0x(field).as_bytes();
        let [is_short, is_long] = self.tagged.map(|length| length == Some(digits.len()));
        let &[high, low, ..] = digits else { return false };
        std::hint::black_box(
            (high == b'0') & (is_short & (low | 1 == b'3') | is_long & (low == b'4')),
        )
    }

    /// Drops a z of 1 from the point that follows `scalars` fields. Any other z is a fault, but
    /// for that of the identity.
    pub fn make_affine(&self, fields: &mut Fields, scalars: usize) -> Result<(), Fault> {
        let Some(count) = self.affine.filter(|count| fields.count == scalars + count / 2 * 3)
        else {
            return Ok(());
        };
        let numbers = Vec::from_iter(fields.as_str().split(',').skip(scalars));
        let is = |coordinate: usize, value: &str| {
            let halves = numbers.iter().skip(coordinate * count / 2).take(count / 2);
            halves.zip([value, ""]).all(|(half, value)| {
                let digits = without_0x(half);
                !digits.is_empty() && digits.trim_start_matches('0') == value
            })
        };
        if is(2, "1") {
            fields.shorten(scalars + count, None);
        } else if self.has_infinity && is(0, "") && is(1, "1") && is(2, "") {
            fields.shorten(scalars, Some("inf"));
        } else {
            return Err(Fault::Projective);
        }
        Ok(())
    }

    /// `point` with the halves of each coordinate exchanged, if the field is F_p^2.
    pub fn swap_halves(&self, point: &str) -> Option<String> {
        let [a, b, c, d] = Vec::from_iter(point.split(','))[..] else { return None };
        (self.affine == Some(4)).then(|| [b, a, d, c].join(","))
    }
}
