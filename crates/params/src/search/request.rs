//! The options of a search: their ranges and defaults.

use std::ops::RangeInclusive;

use super::SearchFamily;
use crate::binary;

/// The largest cofactor that a request may allow. Each one is found by trial division.
const MAX_COFACTOR: u32 = 1 << 20;

/// What to search for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Request {
    /// The kind of curve.
    pub family: SearchFamily,
    /// The size of p, or about the degree m of the binary field.
    pub bits: u32,
    /// Picks one of the curves.
    pub seed: u64,
    /// For `glv-gls`, the family to twist, in place of `j0`.
    pub base: Option<SearchFamily>,
    /// For `subfield`, the s of the subfield F_2^s, in place of any.
    pub subfield_bits: Option<u32>,
    /// The largest cofactor to accept, in place of the family's own.
    pub max_cofactor: Option<u32>,
    /// Whether the curve must have a twisted Edwards form, and is written in it.
    pub edwards: bool,
}

impl Request {
    /// A request with no options.
    pub fn new(family: SearchFamily, bits: u32, seed: u64) -> Self {
        let (base, subfield_bits, max_cofactor) = (None, None, None);
        Self { family, bits, seed, base, subfield_bits, max_cofactor, edwards: false }
    }

    pub(super) fn check(&self) -> Result<(), String> {
        use SearchFamily::{BinaryGls, BuhlerKoblitz, GlvGls, J1728, Subfield};
        let require = |holds, cause: &str| if holds { Ok(()) } else { Err(cause.to_owned()) };
        let within = |option, value: Option<u32>, range: RangeInclusive<u32>| {
            let (least, most, family) = (range.start(), range.end(), self.family.name());
            let cause = format!("{option} is from {least} to {most} for {family}");
            require(value.is_none_or(|value| range.contains(&value)), &cause)
        };
        let Self { family, base, edwards, .. } = *self;
        within("--bits", Some(self.bits), family.sizes())?;
        require(base.is_none() || family == GlvGls, "--base is only for glv-gls")?;
        require(
            base.is_none_or(|base| SearchFamily::BASES.contains(&base)),
            "--base is one of j0, j1728, cm7, cm8, cm11, cm12",
        )?;
        require(
            self.subfield_bits.is_none() || family == Subfield,
            "--subfield-bits is only for subfield",
        )?;
        within("--subfield-bits", self.subfield_bits, 1..=binary::MAX_SUBFIELD_BITS)?;
        require(
            !edwards || !matches!(family, BuhlerKoblitz | Subfield | BinaryGls),
            "--edwards: only an elliptic curve over F_p or F_p^2 has a twisted Edwards form",
        )?;
        require(
            !edwards || base != Some(J1728),
            "--edwards: the order of a quartic twist with j = 1728 is twice an odd number, \
             and that of a twisted Edwards curve is a multiple of 4",
        )?;
        within("--max-cofactor", self.max_cofactor, self.least_cofactor()..=MAX_COFACTOR)
    }

    /// The family whose complex multiplication the curve has.
    pub(crate) fn cm_family(&self) -> SearchFamily {
        self.base.unwrap_or(self.family)
    }

    fn least_cofactor(&self) -> u32 {
        use SearchFamily::{BinaryGls, Cm7, Cm8, Cm12, J1728, Subfield};
        match self.cm_family() {
            _ if self.edwards => 4,
            Cm7 | Cm12 => 4,
            Cm8 if self.base.is_some() => 4,
            J1728 | Cm8 | Subfield | BinaryGls => 2,
            _ => 1,
        }
    }

    /// Whether some curves with a cofactor of 4 or 8 have an Edwards form with a = -1, the fastest.
    fn can_have_minus_one(&self) -> bool {
        use SearchFamily::{Cm7, Cm8, Cm12, J1728};
        self.edwards && (matches!(self.family, J1728 | Cm7 | Cm8 | Cm12) || self.base == Some(Cm8))
    }

    /// Whether only an Edwards form with a = -1 will do.
    pub(crate) fn needs_minus_one(&self) -> bool {
        self.can_have_minus_one() && self.cofactor_limit() >= 8
    }

    /// The largest cofactor to accept.
    pub fn cofactor_limit(&self) -> u32 {
        self.max_cofactor.unwrap_or(match self.family {
            // Few of these curves exist, and all have the points of the subfield as a subgroup.
            SearchFamily::Subfield => 1 << 16,
            _ if self.can_have_minus_one() => 8,
            // With i^2 = -1, the order of this twist is a multiple of 8.
            _ if self.base == Some(SearchFamily::Cm8) => 8,
            _ => self.least_cofactor(),
        })
    }

    /// The arguments that repeat the search.
    pub(super) fn command(&self) -> String {
        let Self { family, bits, seed, .. } = self;
        let options = [
            self.base.map(|base| format!(" --base {}", base.name())),
            self.subfield_bits.map(|bits| format!(" --subfield-bits {bits}")),
            self.max_cofactor.map(|most| format!(" --max-cofactor {most}")),
            self.edwards.then(|| " --edwards".to_owned()),
        ];
        let options: String = options.into_iter().flatten().collect();
        format!("--family {} --bits {bits} --seed {seed}{options}", family.name())
    }

    pub(super) fn name(&self) -> String {
        let base = self.base.map(|base| format!("-{}", base.name())).unwrap_or_default();
        let form = if self.edwards { "-edwards" } else { "" };
        format!("{}{base}-{}-{}{form}", self.family.name(), self.bits, self.seed)
    }
}
