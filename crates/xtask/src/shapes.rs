//! The shape of each shipped curve: a model, and the type of its field on a backend `B`.

use endomul_arith::field::is_friendly;
use endomul_arith::lanes::{Lanes, Plain};
use endomul_data::{CurveData, Factor, FieldData, Model, Polynomial, Prime, Reduction};

/// A line of `shapes!`.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct Shape {
    pub model: &'static str,
    pub field: String,
}

impl Shape {
    pub fn of(data: &CurveData) -> Self {
        let model = match data.model {
            Model::Weierstrass { .. } => "Weierstrass",
            Model::Edwards { .. } => "Edwards",
            Model::Binary { .. } => "BinaryCurve",
            Model::Genus2 { .. } => "Jacobian",
            Model::Kummer(_) => "Kummer",
        };
        let field = match &data.field {
            FieldData::PrimeField(prime) => prime_field(prime),
            FieldData::QuadraticField { base, nonresidue } => {
                format!("Quadratic<{}, {}>", prime_field(base), *nonresidue == Factor::Minus(1))
            }
            FieldData::BinaryField(polynomial) => binary_field(polynomial),
        };
        Self { model, field }
    }

    /// The name of its function.
    pub fn name(&self) -> String {
        let text = format!("{} {}", self.model, self.field).to_lowercase();
        let words =
            text.split(|c: char| !c.is_alphanumeric()).filter(|word| !["", "b"].contains(word));
        words.collect::<Vec<_>>().join("_")
    }
}

fn prime_field(prime: &Prime) -> String {
    match (prime.reduction, prime.p.len()) {
        (Reduction::Mersenne127, _) => "Mersenne127<B>".into(),
        (Reduction::Mersenne61, _) => "Mersenne61<B>".into(),
        (Reduction::PseudoMersenne { .. }, 1) => "FoldedWord<B>".into(),
        (Reduction::PseudoMersenne { .. }, n) => format!("PseudoMersenne<B, {n}>"),
        (_, 1) if is_friendly(prime.p[0]) => "FriendlyWord<B>".into(),
        (_, n) => format!("Montgomery<B, {n}, {}>", prime.bits as usize == 64 * n),
    }
}

/// A modulus folds by one word or two, by the two bits of a trinomial, or, slowly, by any more.
fn binary_field(polynomial: &Polynomial) -> String {
    let (n, length) = (polynomial.degree.div_ceil(64) as usize, polynomial.fold.len());
    let trinomial = polynomial.tail.len() == 2 && matches!((n, length), (4, 2 | 3) | (7, 2));
    let fold = if trinomial || length == 1 || length == 2 && n != 4 { length } else { n - 1 };
    match n {
        2..=9 if length < n => format!("Binary<B, {n}, {}, {fold}, {trinomial}>", n.div_ceil(2)),
        _ => "GeneralBinary<B>".into(),
    }
}

/// The names of the curve's shapes in `endomul-laws-lanes`.
pub fn in_lanes(data: &CurveData) -> Option<&'static str> {
    let FieldData::PrimeField(prime) = &data.field else { return None };
    let (folded, nine) =
        (Lanes::<Plain<4>, 9, 29, true>::fits(prime), Lanes::<Plain<4>, 9, 29, false>::fits(prime));
    match data.model {
        Model::Weierstrass { .. } if folded => Some("weierstrass_folded_9"),
        Model::Weierstrass { .. } if nine => Some("weierstrass_9"),
        Model::Weierstrass { .. } if Lanes::<Plain<4>, 14, 28, false>::fits(prime) => {
            Some("weierstrass_14")
        }
        Model::Edwards { .. } if folded => Some("edwards_folded_9"),
        Model::Edwards { .. } if nine => Some("edwards_9"),
        _ => None,
    }
}
