//! Finds new curves. `docs/search.md` describes the families and the order of the search.
//!
//! Only integer arithmetic and ChaCha20 steer it, so a request gives the same file everywhere.

mod family;
mod primes;

use std::fmt;
use std::ops::RangeInclusive;

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{One, Zero};
use rand_chacha::ChaCha20Rng;
use rand_core::{RngCore, SeedableRng};

pub use family::SearchFamily;
pub(crate) use primes::is_large_prime;

use crate::draft::Draft;
use crate::lattice::MIN_CLEARANCE;
use crate::subgroup::Subgroup;
use crate::{binary, derive, elliptic, genus2};

/// The largest cofactor that a request may allow. Each one is found by trial division.
pub const MAX_COFACTOR: u32 = 1 << 20;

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

/// Why a search gave no curve.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum SearchError {
    /// The options are out of range, or do not go together.
    Request(String),
    /// The search ran, and ended without a curve.
    NotFound(String),
}

impl fmt::Display for SearchError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (Self::Request(cause) | Self::NotFound(cause)) = self;
        f.write_str(cause)
    }
}

impl std::error::Error for SearchError {}

impl Request {
    /// A request with no options.
    pub fn new(family: SearchFamily, bits: u32, seed: u64) -> Self {
        let (base, subfield_bits, max_cofactor) = (None, None, None);
        Self { family, bits, seed, base, subfield_bits, max_cofactor, edwards: false }
    }

    /// Returns the text of a curve file that [`derive`] accepts, with the family's dimension.
    /// `progress` is called for each prime that is tried, or each trace of a subfield curve.
    pub fn search(&self, progress: &mut dyn FnMut()) -> Result<String, SearchError> {
        self.check().map_err(SearchError::Request)?;
        let mut key = [0; 32];
        key[..8].copy_from_slice(&self.seed.to_le_bytes());
        let search = &mut Search { request: self, rng: ChaCha20Rng::from_seed(key), progress };
        match self.family {
            SearchFamily::Subfield => binary::search(search),
            SearchFamily::BuhlerKoblitz => primes::walk(search, genus2::search),
            _ => primes::walk(search, elliptic::search),
        }
    }

    fn check(&self) -> Result<(), String> {
        use SearchFamily::{BuhlerKoblitz, GlvGls, J1728, Subfield};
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
            !edwards || !matches!(family, BuhlerKoblitz | Subfield),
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
        use SearchFamily::{Cm7, Cm8, Cm12, J1728, Subfield};
        match self.cm_family() {
            _ if self.edwards => 4,
            Cm7 | Cm12 => 4,
            Cm8 if self.base.is_some() => 4,
            J1728 | Cm8 | Subfield => 2,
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
    fn command(&self) -> String {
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

    fn name(&self) -> String {
        let base = self.base.map(|base| format!("-{}", base.name())).unwrap_or_default();
        let form = if self.edwards { "-edwards" } else { "" };
        format!("{}{base}-{}-{}{form}", self.family.name(), self.bits, self.seed)
    }
}

/// The file of a curve if one was found, or the error that ends the search.
pub(crate) type Attempt = Result<Option<String>, SearchError>;

/// A search under way.
pub(crate) struct Search<'a> {
    pub request: &'a Request,
    rng: ChaCha20Rng,
    pub progress: &'a mut dyn FnMut(),
}

impl Search<'_> {
    /// The seed's next choice among `count` things.
    pub fn choose(&mut self, count: usize) -> usize {
        (self.rng.next_u64() % count as u64) as usize
    }

    /// The subgroup of prime order in a group of this `order` over a field of this `size`, if
    /// its cofactor is allowed and no pairing or lift moves its logarithms somewhere easier.
    pub fn subgroup(&self, order: &BigInt, p: &BigInt, size: &BigInt) -> Option<Subgroup> {
        let most = self.request.cofactor_limit();
        let (mut r, mut h) = (order.clone(), 1);
        // Every prime up to the limit goes to the cofactor, unless it is all that is left.
        for factor in 2..=most {
            while (&r % factor).is_zero() && r != factor.into() {
                h = factor.checked_mul(h).filter(|&h| h <= most)?;
                r /= factor;
            }
            if factor > most / h {
                break;
            }
        }
        // Above 4 sqrt(q), r has one multiple in the interval of Hasse, and so tells the twist.
        let is_large = r > h.into() && r.pow(2) > size * 16u8;
        // By Hadamard's inequality, no basis of a smaller determinant has the clearance for a split.
        let has_room =
            r.bits() > u64::from(MIN_CLEARANCE + 2) * self.request.family.dimension() as u64;
        let powers = std::iter::successors(Some(p % &r), |power| Some(power * p % &r));
        let is_sound = is_large
            && has_room
            && is_large_prime(&r)
            && !r.is_multiple_of(p)
            && !powers.take(r.bits() as usize).any(|power| power.is_one());
        is_sound.then(|| Subgroup { r, h: h.into() })
    }

    /// A file with the name and the command, and then `description` as a comment.
    pub fn draft(&self, model: &str, description: &str) -> Draft {
        let origin = format!("Found by `endomul search {}`.", self.request.command());
        Draft::new(&[&origin, description], &self.request.name(), model)
    }

    /// Adds the subgroup, checks the file as that of any user, and adds the generator that the
    /// first-point rule gives. A small curve may lack the family's dimension.
    pub fn finish(&self, draft: Draft, subgroup: &Subgroup) -> Attempt {
        let (draft, family) = (draft.subgroup(subgroup), self.request.family);
        let data = match derive(&draft.text()) {
            Ok(derived) => derived.data,
            Err(error) => {
                return Err(SearchError::NotFound(format!("a curve is refused: {error}")));
            }
        };
        let dimension = data.decompositions.iter().map(|split| split.eigenvalues.len()).max();
        let genus = if family == SearchFamily::BuhlerKoblitz { 2 } else { 1 };
        let limbs = data.generator.len() / (2 * genus * family.field_degree()) as usize;
        let integer = |words: &[u64]| words.iter().rfold(BigInt::ZERO, |n, &word| (n << 64) + word);
        let text = draft.generator(data.generator.chunks(limbs).map(integer)).text();
        Ok((dimension == Some(family.dimension())).then_some(text))
    }

    /// The error for a search that tried every curve that `scope` describes.
    pub fn none_exists(&self, scope: &str) -> SearchError {
        let (family, most) = (self.request.family.name(), self.request.cofactor_limit());
        SearchError::NotFound(format!(
            "no usable {family} curve with a cofactor up to {most} exists {scope}; \
             try other --bits, or a larger --max-cofactor"
        ))
    }
}
