//! The shape of each shipped curve: a model, and the type of its field on a backend `B`.

use endomul_arith::field::is_friendly;
use endomul_arith::lanes::{IfmaTwin, Lanes, Lanes52, Lanes61, Plain, Rows};
use endomul_arith::packed::PackedComplex52;
use endomul_data::{CurveData, Factor, FieldData, Model, Polynomial, Prime, Reduction};

/// A line of `shapes!`.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct Shape {
    pub model: &'static str,
    pub field: String,
    /// What follows it: a field that is faster where the CPU can run it, or nothing.
    pub faster: &'static str,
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
            FieldData::BinaryExtensionField(base) => {
                format!("BinaryExtension<{}>", binary_field(base))
            }
        };
        let has_halves =
            matches!(&data.field, FieldData::BinaryExtensionField(base) if is_z127(base));
        Self { model, field, faster: if has_halves { ", Halves" } else { "" } }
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

fn is_z127(polynomial: &Polynomial) -> bool {
    polynomial.degree == 127 && polynomial.tail == [63, 0]
}

/// A modulus folds by one word or two, by the two bits of a trinomial, or, slowly, by any more.
fn binary_field(polynomial: &Polynomial) -> String {
    let (n, length) = (polynomial.degree.div_ceil(64) as usize, polynomial.fold.len());
    let trinomial = polynomial.tail.len() == 2 && matches!((n, length), (4, 2 | 3) | (7, 2));
    let fold = if trinomial || length == 1 || length == 2 && n != 4 { length } else { n - 1 };
    match n {
        _ if is_z127(polynomial) => "Binary<B, 2, 1, 2, true>".into(),
        2..=9 if length < n => format!("Binary<B, {n}, {}, {fold}, {trinomial}>", n.div_ceil(2)),
        _ => "GeneralBinary<B>".into(),
    }
}

/// The names of the curve's shapes in `endomul-laws-lanes`, for products of 32 bits and of 52. If
/// that crate lacks one, the build fails, and the shape must be added there.
pub fn in_lanes(data: &CurveData) -> Vec<String> {
    let (prime, degree) = match &data.field {
        FieldData::PrimeField(prime) => (prime, ""),
        FieldData::QuadraticField { base, .. } => (base, "_quadratic"),
        FieldData::BinaryField(_) | FieldData::BinaryExtensionField(_) => {
            return vec![Shape::of(data).name()];
        }
    };
    let model = match data.model {
        Model::Weierstrass { .. } => "weierstrass",
        Model::Edwards { .. } => "edwards",
        Model::Genus2 { .. } => return genus2_in_lanes("jacobian", degree, prime),
        Model::Kummer(_) => return genus2_in_lanes("kummer", degree, prime),
        Model::Binary { .. } => unreachable!("its field is binary"),
    };
    let short = [
        ("folded_5", Lanes::<Plain<4>, 5, 26, true>::fits(prime)),
        ("folded_9", Lanes::<Plain<4>, 9, 29, true>::fits(prime)),
        ("9", Lanes::<Plain<4>, 9, 29, false>::fits(prime)),
        ("14", Lanes::<Plain<4>, 14, 28, false>::fits(prime)),
    ];
    let long = [
        ("ifma_folded_3", Lanes52::<IfmaTwin, 3, true>::fits(prime)),
        ("ifma_4", Lanes52::<IfmaTwin, 4, false>::fits(prime)),
        ("ifma_folded_5", Lanes52::<IfmaTwin, 5, true>::fits(prime)),
        ("ifma_5", Lanes52::<IfmaTwin, 5, false>::fits(prime)),
        ("ifma_8", Lanes52::<IfmaTwin, 8, false>::fits(prime)),
        ("ifma_15", Lanes52::<IfmaTwin, 15, false>::fits(prime)),
    ];
    let first = |all: &[(&str, bool)]| {
        all.iter().find(|(_, fits)| *fits).map(|(field, _)| format!("{model}{degree}_{field}"))
    };
    // Over F_p^2 the lanes of AVX2 are slower on an Edwards curve than its single products.
    let gains = model == "weierstrass" || degree.is_empty();
    first(&short).filter(|_| gains).into_iter().chain(first(&long)).collect()
}

/// The same in genus 2, whose primes are smaller. A Kummer surface modulo 2^127 - 1 fills the lanes
/// of AVX2 with one point already, which is twice as fast. On two limbs folding saves too little to
/// repay its code.
fn genus2_in_lanes(model: &str, degree: &str, prime: &Prime) -> Vec<String> {
    let folds = model == "jacobian" && Lanes::<Plain<4>, 5, 26, true>::fits(prime);
    let short = [("61", Lanes61::<Plain<4>>::fits(prime)), ("folded_5", folds)];
    let long = [
        ("ifma_61", Lanes61::<IfmaTwin>::fits(prime)),
        ("ifma_2", Lanes52::<IfmaTwin, 2, false>::fits(prime)),
        ("ifma_folded_3", Lanes52::<IfmaTwin, 3, true>::fits(prime)),
        ("ifma_3", Lanes52::<IfmaTwin, 3, false>::fits(prime)),
    ];
    let fitting = [&short[..], &long].into_iter().flat_map(|all| all.iter().find(|field| field.1));
    fitting.map(|(field, _)| format!("{model}{degree}_{field}")).collect()
}

/// The name of the curve's shape in `endomul_laws_lanes::packed`, if one may fit.
pub fn packed(data: &CurveData) -> Option<&'static str> {
    let (prime, is_complex) = match &data.field {
        FieldData::PrimeField(prime) => (prime, false),
        FieldData::QuadraticField { base, nonresidue: Factor::Minus(1 | 3 | 5) } => (base, true),
        _ => return None,
    };
    let rows = [
        Rows::<IfmaTwin, 5, true>::fits(prime),
        Rows::<IfmaTwin, 5, false>::fits(prime),
        Rows::<IfmaTwin, 8, false>::fits(prime),
    ];
    match (&data.model, is_complex) {
        (Model::Weierstrass { a: Factor::Plus(0), .. }, _) => match (is_complex, rows) {
            (false, [true, ..]) => Some("weierstrass_folded_5"),
            (false, [_, true, _]) => Some("weierstrass_5"),
            (false, [.., true]) => Some("weierstrass_8"),
            (true, [_, true, _]) => Some("weierstrass_quadratic_5"),
            (true, [.., true]) => Some("weierstrass_quadratic_8"),
            _ => None,
        },
        (Model::Edwards { a: Factor::Minus(1), .. }, true) => {
            let is_mersenne = prime.reduction == Reduction::Mersenne127;
            let name = if is_mersenne { "edwards_mersenne" } else { "edwards_folded" };
            PackedComplex52::new(prime, IfmaTwin).map(|_| name)
        }
        _ => None,
    }
}
