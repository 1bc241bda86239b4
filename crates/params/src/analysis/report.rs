//! The report for people.

use std::fmt::{self, Display, Formatter};

use num_bigint::BigInt;
use num_traits::{Signed, Zero};

use super::{Analysis, Endomorphism};
use crate::algebra::integer::log2;
use crate::attacks::MAX_EMBEDDING_DEGREE;
use crate::lattice::{Basis, Candidate, Guarantee};

const WIDTH: usize = 94;

/// Breaks prose into lines, at spaces.
pub(super) fn wrap(text: &str) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split(' ') {
        match lines.last_mut().filter(|line| line.len() + word.len() < WIDTH) {
            Some(line) => line.extend([" ", word]),
            None => lines.push(word.to_owned()),
        }
    }
    lines
}

/// The size of `n`, rounded up, so that a bound stays one.
fn size(n: &BigInt) -> String {
    if n.is_zero() { "0".into() } else { format!("2^{:.2}", (100.0 * log2(n)).ceil() / 100.0) }
}

fn rows(basis: &Basis) -> impl Iterator<Item = String> {
    basis.rows.iter().map(|row| format!("  {}", tuple(row)))
}

fn tuple(entries: &[BigInt]) -> String {
    format!("({})", Vec::from_iter(entries.iter().map(|n| format!("{n:#x}"))).join(", "))
}

impl Display for Analysis {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        // A name may hold line breaks and the control codes of a terminal.
        writeln!(f, "{}", self.name.escape_debug())?;
        let warnings = self.security.warnings.iter().flat_map(|warning| wrap(warning));
        let sections = [
            ("Curve", self.curve_lines()),
            ("Endomorphisms", self.map_lines()),
            ("Split", self.term_lines()),
            ("Bases", self.basis_lines()),
            ("Rounding", self.rounding_lines()),
            ("Proven bound", self.bound_lines()),
            ("Subgroup test", wrap(&self.split.subgroup_test)),
            ("Security", self.security_lines()),
            ("Remarks", self.group.remarks.iter().flat_map(|remark| wrap(remark)).collect()),
            ("Warnings", warnings.collect()),
        ];
        for (title, lines) in sections.iter().filter(|(_, lines)| !lines.is_empty()) {
            writeln!(f, "\n{title}")?;
            lines.iter().try_for_each(|line| writeln!(f, "  {line}"))?;
        }
        Ok(())
    }
}

impl Analysis {
    pub(super) fn curve_lines(&self) -> Vec<String> {
        let (group, p) = (&self.group, &self.group.field.characteristic);
        let number = |n: &BigInt| match n.bits() {
            ..=32 => n.to_string(),
            bits => format!("{n:#x} ({bits} bits)"),
        };
        let derived = |key| self.evidence.derived_keys.contains(&key).then_some("derived, ");
        let mut lines = vec![
            format!("family    {}", group.family),
            format!("equation  {} over {}", group.equation, group.field.text),
            format!("p         {}", number(p)),
            format!("order r   {}", number(&self.order)),
            format!("cofactor  {}", number(&self.cofactor)),
            format!("          {}{}", derived("cofactor").unwrap_or(""), self.evidence.cofactor),
        ];
        lines.extend(
            derived("generator").map(|how| format!("generator {how}{}", tuple(&self.generator))),
        );
        lines
    }

    pub(super) fn map_lines(&self) -> Vec<String> {
        match &self.split.reason {
            Some(reason) => wrap(&format!("No usable endomorphism. {reason}")),
            None => self.split.maps.iter().flat_map(Endomorphism::lines).collect(),
        }
    }

    pub(super) fn term_lines(&self) -> Vec<String> {
        let (terms, eigenvalues) = (&self.split.terms, &self.split.choice.eigenvalues);
        let width = terms.iter().map(String::len).max().unwrap_or(0);
        let line = |(j, (term, eigenvalue))| format!("  k_{j}  {term:width$}  {eigenvalue:#x}");
        let mut lines = wrap(&format!(
            "Dimension {}. For P in the subgroup, kP is the sum of each part times its term of P. \
             The parts, terms and eigenvalues:",
            terms.len()
        ));
        lines.extend(terms.iter().zip(eigenvalues).enumerate().map(line));
        lines
    }

    fn basis_lines(&self) -> Vec<String> {
        let candidates = self.split.choice.candidates.iter();
        let rivals = candidates.filter(|candidate| candidate.basis.dimension() > 1);
        rivals.flat_map(|candidate| self.candidate_lines(candidate)).collect()
    }

    fn candidate_lines(&self, candidate: &Candidate) -> Vec<String> {
        let Candidate { name, eigenvalues, basis, guarantee } = candidate;
        let verdict = if candidate.meets_guarantee() { "met" } else { "NOT met" };
        let published = match guarantee {
            Some(Guarantee::Entries(most)) => format!("entries <= {}, {verdict}", size(most)),
            Some(Guarantee::Parts(most)) => format!("parts <= {}, {verdict}", size(most)),
            None => "no bound for these terms".to_owned(),
        };
        let (entries, parts) = (size(&basis.largest_entry()), size(&basis.babai_bound()));
        let mut lines =
            vec![format!("{name}: entries <= {entries}, parts <= {parts}; published: {published}")];
        if *eigenvalues != self.split.choice.eigenvalues {
            lines.push(format!("  for the eigenvalues {}", tuple(eigenvalues)));
        }
        let index = basis.determinant().abs() / &self.order;
        if index.bits() > 1 {
            lines.push(format!("  for a sublattice of index {index}"));
        }
        lines.extend(rows(basis));
        lines
    }

    pub(super) fn method_lines(&self) -> Vec<String> {
        let m = self.split.choice.rounding.fraction_bits();
        vec![
            format!("For 0 <= k < r, let q_i = (k g_i + 2^{}) >> {m}.", m - 1),
            "The parts are (k, 0, ...) minus the sum of q_i times row i of the basis B.".to_owned(),
        ]
    }

    fn rounding_lines(&self) -> Vec<String> {
        let (rounding, mut lines) = (&self.split.choice.rounding, self.method_lines());
        lines.extend(rows(rounding.basis()));
        let multipliers = rounding.multipliers().iter().enumerate();
        lines.extend(multipliers.map(|(i, g)| format!("g_{i} = {g:#x}")));
        lines
    }

    /// The inequality behind the bound, for every k below r.
    pub fn inequality(&self) -> String {
        let m = self.split.choice.rounding.fraction_bits();
        format!("|k_j| <= sum over i of (1/2 + (r - 1) |c_i - g_i/2^{m}|) |B_ij|")
    }

    pub(super) fn bound_lines(&self) -> Vec<String> {
        let rounding = &self.split.choice.rounding;
        let (bound, bits) = (rounding.bound(), rounding.bits());
        let mut lines = wrap(&format!(
            "With (c_i) the first row of the inverse of B, the parts are the sum of (k c_i - q_i) \
             times row i. Each q_i is within 1/2 of k g_i/2^{}, so",
            rounding.fraction_bits()
        ));
        lines.extend([
            format!("  {}", self.inequality()),
            "In exact arithmetic, the largest of these sums gives".to_owned(),
            format!("  |k_j| <= {bound:#x} < 2^{bits}"),
            format!("That is {} at most. A part takes {bits} bits and a sign.", size(bound)),
        ]);
        lines
    }

    fn security_lines(&self) -> Vec<String> {
        let security = &self.security;
        let mut lines = vec![format!("{:.1} bits, the least of:", security.bits())];
        lines.extend(security.attacks.iter().map(|a| format!("  {:.1}  {}", a.bits, a.name)));
        lines.push(match security.embedding_degree {
            Some(degree) => format!("The embedding degree is {degree}."),
            None => format!("The embedding degree is above {MAX_EMBEDDING_DEGREE}."),
        });
        lines
    }
}
