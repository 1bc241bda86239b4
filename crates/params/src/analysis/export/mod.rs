//! A split as source code for another library.
//!
//! Each language has a template, in which `@KEY@` stands for a value. The curve's name enters in
//! one place, as a string literal of plain ASCII, and never in a comment or an identifier.

mod libraries;
mod syntax;
mod vectors;

use num_bigint::BigInt;

use super::Analysis;
use super::report::wrap;
pub use libraries::Library;
pub use syntax::Language;

impl Analysis {
    /// A source file that needs no library: the split, its constants, its bound and test vectors.
    pub fn emit(&self, language: Language) -> String {
        let pieces = language.template().split('@').enumerate();
        let export = Export::new(self, language);
        pieces
            .map(|(i, piece)| if i % 2 == 0 { piece.into() } else { export.value(piece) })
            .collect()
    }
}

struct Export<'a> {
    analysis: &'a Analysis,
    language: Language,
    scalar_limbs: usize,
    /// Room for the magnitude of a part.
    part_limbs: usize,
    /// Room for a part and its sign.
    signed_limbs: usize,
    multiplier_limbs: usize,
}

fn limbs_for(bits: u64) -> usize {
    bits.div_ceil(64).max(1) as usize
}

impl<'a> Export<'a> {
    fn new(analysis: &'a Analysis, language: Language) -> Self {
        let rounding = &analysis.split.choice.rounding;
        let widest = rounding.multipliers().iter().map(BigInt::bits).max().unwrap_or(0);
        Self {
            analysis,
            language,
            scalar_limbs: limbs_for(analysis.order.bits()),
            part_limbs: limbs_for(rounding.bound().bits()),
            signed_limbs: limbs_for(rounding.bound().bits() + 1),
            multiplier_limbs: limbs_for(widest),
        }
    }

    fn value(&self, key: &str) -> String {
        let Self { analysis, language, scalar_limbs, part_limbs, signed_limbs, .. } = *self;
        let (r, choice) = (&analysis.order, &analysis.split.choice);
        let (rounding, rows) = (&choice.rounding, &choice.rounding.basis().rows);
        let spare_bits = 64 * scalar_limbs as u64 - r.bits();
        let numbers =
            |list: &[BigInt], limbs| language.list(list.iter().map(|n| language.number(n, limbs)));
        match key {
            "HEADER" => self.header(),
            "NAME" => language.string(analysis.name),
            "DIMENSION" => rows.len().to_string(),
            "BITS" => rounding.bits().to_string(),
            "SCALAR_LIMBS" => scalar_limbs.to_string(),
            "PART_LIMBS" => part_limbs.to_string(),
            "SIGNED_LIMBS" => signed_limbs.to_string(),
            "MULTIPLIER_LIMBS" => self.multiplier_limbs.to_string(),
            "FRACTION_BITS" => rounding.fraction_bits().to_string(),
            "FRACTION_LIMBS" => (rounding.fraction_bits() / 64).to_string(),
            "REDUCTION_STEPS" => (spare_bits + 1).to_string(),
            "ORDER" => language.number(r, scalar_limbs),
            "ALIGNED_ORDER" => language.number(&(r << spare_bits), scalar_limbs),
            "BOUND" => language.number(rounding.bound(), part_limbs),
            "EIGENVALUES" => numbers(&choice.eigenvalues, scalar_limbs),
            "ROUNDING" => numbers(rounding.multipliers(), self.multiplier_limbs),
            "BASIS" => language.list(rows.iter().map(|row| numbers(row, signed_limbs))),
            "MAP_CONSTANTS" => self.map_constants(),
            "VECTORS" => language.list(self.vectors().iter().map(|k| self.vector(k))),
            _ => unreachable!("no template has the key {key}"),
        }
    }

    fn header(&self) -> String {
        let analysis = self.analysis;
        let subgroup = format!("Subgroup test. {}", analysis.split.subgroup_test);
        let warnings = analysis.security.warnings.iter().map(|text| format!("Warning, {text}"));
        let paragraphs = [
            wrap("Splits scalars for one curve. Written by `endomul analyze`; use it freely."),
            analysis.curve_lines(),
            analysis.map_lines(),
            analysis.term_lines(),
            [analysis.method_lines(), analysis.bound_lines()].concat(),
            wrap(&subgroup),
        ];
        let paragraphs = paragraphs.into_iter().chain(warnings.map(|text| wrap(&text)));
        let lines = Vec::from_iter(paragraphs).join(&String::new());
        let comment = |line| format!("{} {line}", self.language.comment()).trim_end().to_owned();
        Vec::from_iter(lines.iter().map(comment)).join("\n")
    }

    fn map_constants(&self) -> String {
        let field = &self.analysis.group.field;
        let limbs = limbs_for(field.characteristic.bits());
        let constants = self.analysis.split.maps.iter().flat_map(|map| &map.constants);
        constants.map(|constant| self.language.declare(constant, limbs)).collect()
    }

    fn vectors(&self) -> Vec<BigInt> {
        vectors::scalars(&self.analysis.order, &self.analysis.split.choice, self.scalar_limbs)
    }

    fn vector(&self, k: &BigInt) -> String {
        let Self { analysis, language, .. } = self;
        let parts = analysis.split.choice.rounding.split_vartime(&(k % &analysis.order));
        let parts = language.list(parts.iter().map(|part| language.part(part, self.part_limbs)));
        language.vector(language.number(k, self.scalar_limbs), parts)
    }
}
