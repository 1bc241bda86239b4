//! Checks the order, cofactor and generator that a curve file states, and derives the missing ones.

use std::ops::RangeInclusive;

use endomul_data::MAX_ORDER_LIMBS;
use num_bigint::{BigInt, Sign};
use num_integer::Integer;
use num_traits::{One, Signed};
use rand_chacha::ChaCha8Rng;
use rand_core::{RngCore, SeedableRng};

use crate::algebra::integer::is_prime;
use crate::algebra::{Element, Field};
use crate::error::{Error, ensure};
use crate::evidence::CofactorCheck;
use crate::file::CurveFile;
use crate::lattice::MIN_CLEARANCE;
use crate::subgroup::{NOT_A_DIVISOR, Subgroup};

/// In dimension 1 the basis is (r), whose clearance is c when r > 4 * 2^c.
const MIN_ORDER: u32 = 4 << MIN_CLEARANCE;

/// The most cofactors that are tried one by one, when the file gives none.
const MAX_GUESSES: u8 = 16;

/// What a model knows about the size of its whole group.
pub(crate) trait Sizes {
    /// An interval that holds the size, by the bound of Hasse or Weil.
    fn interval(&self) -> RangeInclusive<BigInt>;

    /// A short list that holds the size, with where it comes from.
    fn shortlist(&self) -> Option<(Vec<BigInt>, CofactorCheck)>;

    /// How many random points bear out `size`, or `None` if they refute it.
    fn sample(&self, size: &BigInt) -> Option<usize>;
}

/// The prime `order`, and the `cofactor` if the file has one.
pub(crate) struct Claim {
    pub r: BigInt,
    h: Option<BigInt>,
}

impl Claim {
    /// The whole group has at most `largest` elements.
    pub fn read(file: &CurveFile, largest: &BigInt) -> Result<Self, Error> {
        let r = file.integer("order")?;
        let most = 64 * MAX_ORDER_LIMBS as u64;
        ensure(r.bits() <= most, "order", &format!("has {} bits; the limit is {most}", r.bits()))?;
        let cause = format!("must be above {MIN_ORDER}: a smaller group has no room for a window");
        ensure(r > MIN_ORDER.into(), "order", &cause)?;
        // Testing a long prime takes seconds, so this comes first.
        ensure(r <= *largest, "order", "is larger than the whole group can be")?;
        let cause = "is not prime; it is the order of the subgroup, without the cofactor";
        ensure(is_prime(&r), "order", cause)?;
        let h = file.has("cofactor").then(|| file.integer("cofactor")).transpose()?;
        ensure(h.as_ref().is_none_or(Signed::is_positive), "cofactor", "must be positive")?;
        Ok(Self { r, h })
    }

    /// Checks or derives the cofactor. That is sound once the caller has found a point of order r.
    pub fn settle(self, group: &impl Sizes) -> Result<(Subgroup, CofactorCheck), Error> {
        let (h, check) = self.cofactor(group)?;
        let size = h * &self.r;
        Ok((self.settle_exactly(size)?, check))
    }

    /// Checks or derives the cofactor in a group of a known `size`.
    pub fn settle_exactly(self, size: BigInt) -> Result<Subgroup, Error> {
        ensure(size.is_multiple_of(&self.r), "order", NOT_A_DIVISOR)?;
        let h = size / &self.r;
        let cause = format!("is not the number of points divided by the order, which is {h}");
        ensure(self.h.is_none_or(|given| given == h), "cofactor", &cause)?;
        let cause = "divides the cofactor, which is not supported: no test tells the subgroup";
        ensure(!h.is_multiple_of(&self.r), "order", cause)?;
        Ok(Subgroup { r: self.r, h })
    }

    fn cofactor(&self, group: &impl Sizes) -> Result<(BigInt, CofactorCheck), Error> {
        let (r, interval) = (&self.r, group.interval());
        let (least, most) = (interval.start().div_ceil(r).max(BigInt::one()), interval.end() / r);
        ensure(least <= most, "order", "has no multiple in Hasse's interval")?;
        if let Some(h) = &self.h {
            let only = if least == most { format!("; only {least} fits") } else { String::new() };
            let cause = format!("order times cofactor is outside Hasse's interval{only}");
            ensure((&least..=&most).contains(&h), "cofactor", &cause)?;
        }
        if least == most {
            return Ok((least, CofactorCheck::Hasse));
        }
        let wrong_order = || Error::key("order", NOT_A_DIVISOR);
        if let Some((mut sizes, check)) = group.shortlist() {
            sizes.retain(|size| size.is_multiple_of(r));
            if sizes.len() > 1 {
                sizes.retain(|size| group.sample(size).is_some());
            }
            if sizes.len() < 2 {
                return Ok((sizes.pop().ok_or_else(wrong_order)? / r, check));
            }
        }
        let sampled = |h: BigInt| {
            group.sample(&(&h * r)).map(|count| (h, CofactorCheck::RandomPoints(count)))
        };
        if let Some(h) = &self.h {
            let cause = "order times cofactor is not the number of points";
            return sampled(h.clone()).ok_or_else(|| Error::key("cofactor", cause));
        }
        let cause = "missing, and for so small an order on this curve it takes point counting";
        ensure(&most - &least < MAX_GUESSES.into(), "cofactor", cause)?;
        let guesses = (0..MAX_GUESSES).map(|i| &least + i).take_while(|h| *h <= most);
        let mut fitting: Vec<_> = guesses.filter_map(sampled).collect();
        ensure(fitting.len() < 2, "cofactor", cause)?;
        fitting.pop().ok_or_else(wrong_order)
    }
}

/// Hasse's interval, for an elliptic curve over a field of `q` elements.
pub(crate) fn hasse_interval(q: &BigInt) -> RangeInclusive<BigInt> {
    let reach = (q * 4u8).sqrt();
    q + 1u8 - &reach..=q + 1u8 + reach
}

/// Tests `size` on random points of an elliptic curve and of its quadratic twist, as
/// [`Sizes::sample`] does. `draw` may return a test of whether a number kills some random point,
/// and whether that point is on the twist.
///
/// A wrong size differs from the true one by at most 4 sqrt(q), so on one of the two curves it
/// kills a share of about 8 q^(-1/4) at most. For every q above 49 it kills at most half
/// (Cremona and Sutherland, J. Theor. Nombres Bordeaux 22, 2010). The count aims at 2^-64.
pub(crate) fn sample_with_twist<Kills: Fn(&BigInt) -> bool>(
    q: &BigInt,
    size: &BigInt,
    mut draw: impl FnMut() -> Option<(Kills, bool)>,
) -> Option<usize> {
    let each = 64usize.div_ceil((q.bits() as usize / 4).saturating_sub(4).max(1)).max(2);
    let sizes = [size.clone(), (q + 1u8) * 2u8 - size];
    let mut tested = [0; 2];
    while tested != [each; 2] {
        let Some((kills, on_twist)) = draw() else { continue };
        let side = usize::from(on_twist);
        if tested[side] < each {
            kills(&sizes[side]).then_some(())?;
            tested[side] += 1;
        }
    }
    Some(2 * each)
}

/// Random numbers that depend on the whole claim: a file always gets the same verdict, and
/// cannot be fitted to points that are known beforehand.
pub(crate) struct Dice(ChaCha8Rng);

impl Dice {
    pub fn new<'a>(claim: impl IntoIterator<Item = &'a BigInt>) -> Self {
        let words = claim.into_iter().flat_map(BigInt::iter_u64_digits);
        Self(words.fold(ChaCha8Rng::seed_from_u64(0), |mut rng, word| {
            rng.set_stream(word);
            ChaCha8Rng::from_rng(&mut rng)
        }))
    }

    pub fn below(&mut self, limit: &BigInt) -> BigInt {
        let mut bytes = vec![0; limit.bits() as usize / 8 + 16];
        self.0.fill_bytes(&mut bytes);
        BigInt::from_bytes_le(Sign::Plus, &bytes) % limit
    }

    pub fn element(&mut self, field: &Field) -> Element {
        let coordinates: Vec<_> = (0..field.degree()).map(|_| self.below(field.p())).collect();
        field.element(&coordinates)
    }
}
