//! A search under way: its choices, its tests of a curve, and how it ends.

use std::fmt;
use std::sync::LazyLock;

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{One, Zero};
use rand_chacha::ChaCha20Rng;
use rand_core::RngCore;

use super::request::Request;
use crate::algebra::integer::is_prime;
use crate::draft::Draft;
use crate::lattice::MIN_CLEARANCE;
use crate::subgroup::Subgroup;
use crate::{derive, emit};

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

/// The file of a curve if one was found, or the error that ends the search.
pub(crate) type Attempt = Result<Option<String>, SearchError>;

/// A search under way.
pub(crate) struct Search<'a> {
    pub request: &'a Request,
    pub rng: ChaCha20Rng,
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
        let text = draft.generator(emit::generator(&data)).text();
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

/// [`is_prime`], after trial division, which is cheaper and refuses most numbers.
pub(crate) fn is_large_prime(n: &BigInt) -> bool {
    static SMALL: LazyLock<Vec<u32>> =
        LazyLock::new(|| (2..2048).filter(|&n| is_prime(&BigInt::from(n))).collect());
    let mut trials = SMALL.iter().take(n.bits() as usize / 2);
    trials.all(|&small| !(n % small).is_zero() || *n == small.into()) && is_prime(n)
}
