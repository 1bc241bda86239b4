//! Fourier transforms of points.

use alloc::vec::Vec;

use endomul_arith::{Mask, Wiped, limbs};
use endomul_core::Scalars;
use endomul_core::scalar::Residue;

use crate::error::Cause;
use crate::{Error, Multiplier, Points, Scalar};

/// Lanes with one scalar skip its zero digits. From this many points on, that repays the inversions
/// of a batch of their own.
const FEWEST_SHARING: usize = 16;

impl Multiplier {
    /// Returns the points whose number j is the sum of `root`^(i j) times point i.
    ///
    /// Their number n must be a power of two, and `root` must have order n modulo r. Both lists are
    /// in natural order. It also fails if the points are on another curve or on a Kummer surface.
    ///
    /// The root is public, as the points are: the time shows which partial sums are the identity.
    ///
    /// ```
    /// use endomul::{Method, Multiplier, Points, Scalar, curves::PALLAS};
    ///
    /// let (g, root) = (PALLAS.generator(), -Scalar::from(1));
    /// let multiplier = Multiplier::new_vartime(PALLAS, Method::default())?;
    /// let points = Points::from_points(PALLAS, [g * Scalar::from(5), g])?;
    /// let transformed = multiplier.fft(&points, &root)?;
    /// assert!(transformed.iter().eq([6, 4].map(|k| g * Scalar::from(k))));
    /// assert_eq!(multiplier.ifft(&transformed, &root)?, points);
    /// # Ok::<(), endomul::Error>(())
    /// ```
    pub fn fft(&self, points: &Points, root: &Scalar) -> Result<Points, Error> {
        Ok(self.transform(points, root, false)?.finish(self))
    }

    /// The inverse of [`Multiplier::fft`] with the same `root`. It includes the division by n.
    pub fn ifft(&self, points: &Points, root: &Scalar) -> Result<Points, Error> {
        Ok(self.transform(points, root, true)?.finish(self))
    }

    /// Starts either transform, for a binding that must return to its caller between the layers.
    #[doc(hidden)]
    pub fn transform(
        &self,
        points: &Points,
        root: &Scalar,
        inverse: bool,
    ) -> Result<Transform, Error> {
        self.curve.require_same(&points.curve())?;
        self.curve.require_addition()?;
        let powers = self.powers(root, points.len(), inverse)?;
        Ok(Transform { list: points.clone(), powers, half: points.len() / 2, inverse })
    }

    /// Returns the powers 0 to `len`/2 of `root`, or of its inverse, if it has order `len`.
    fn powers(&self, root: &Scalar, len: usize, inverse: bool) -> Result<Wiped, Error> {
        if !len.is_power_of_two() {
            return Err(Cause::NoPowerOfTwo { points: len }.into());
        }
        let order = &self.curve.data().order;
        let mut root = root.reduce(order);
        let squares: Vec<_> = core::iter::successors(Some(Residue::from_reduced(&root)), |power| {
            Some(Residue::product(order, power, power))
        })
        .take(len.ilog2().max(1) as usize)
        .collect();
        // Since r is prime, -1 is the only element of order 2.
        let mut gap = Wiped::from_words(&Residue::new(order, &[1], Mask::odd((len > 1).into())));
        limbs::sub(&mut gap, &squares[squares.len() - 1], 0);
        if !limbs::is_zero(&gap).to_bool_vartime() {
            return Err(Cause::RootOrder { points: len }.into());
        }
        let one = || Residue::new(order, &[1], Mask::NO);
        if inverse {
            root = squares
                .iter()
                .fold(one(), |product, square| Residue::product(order, &product, square));
        }
        let (mut power, mut powers) = (one(), Wiped::default());
        for _ in 0..=len / 2 {
            powers.grow(power.len()).copy_from_slice(&power);
            power = Residue::product(order, &power, &root);
        }
        Ok(powers)
    }
}

/// A transform under way, in Stockham's form, which needs no bit reversal.
///
/// Row j of the list holds item j of the transform of each subsequence. A layer multiplies the later
/// half of each row by a power of the root. The sums and the differences of the halves are the new rows.
#[doc(hidden)]
pub struct Transform {
    list: Points,
    powers: Wiped,
    /// Half the length of a row.
    half: usize,
    inverse: bool,
}

impl Transform {
    /// Runs the next layer on `multiplier`, as one batch. Returns false if none was left.
    pub fn layer(&mut self, multiplier: &Multiplier) -> bool {
        let (curve, half) = (self.list.curve(), self.half);
        if half == 0 {
            return false;
        }
        let (order, words) = (&curve.data().order, curve.data().order.r.len());
        let power = |exponent: usize| &self.powers[exponent * words..][..words];
        // The division joins the last layer. In the others, the first row needs no products.
        let divides = self.inverse && half == 1;
        let halvings = if divides { self.list.len().ilog2() } else { 0 };
        let scale = Residue::halved(order, power(0), halvings as usize);
        let ([mut early, mut late, mut products], mut scalars) =
            ([curve; 3].map(Points::new), Wiped::default());
        for (j, row) in self.list.list.chunks(2 * half).enumerate() {
            early.extend(row.slice(0..half));
            if j == 0 && !divides {
                products.extend(row.slice(half..2 * half));
                continue;
            }
            late.extend(row.slice(half..2 * half));
            let factor = Residue::product(order, power(j * half), &scale);
            scalars.grow(half * words).chunks_mut(words).for_each(|k| k.copy_from_slice(&factor));
        }
        if divides {
            early = multiplier.mul_all(&early, Scalars::Shared(&scale));
        }
        if multiplier.is_constant_time() || half < FEWEST_SHARING {
            late = multiplier.mul_all(&late, Scalars::Each(&scalars));
        } else {
            let piece = half.min(multiplier.piece(late.len()).next_power_of_two());
            let pieces = late.list.chunks_mut(piece).zip(scalars.chunks(piece * words));
            multiplier.parallelism.map(pieces, &|(mut list, scalars)| {
                multiplier.mul_piece(&mut list, Scalars::Shared(&scalars[..words]));
            });
        }
        products.extend(late.list.view());
        (self.list, self.half) = (multiplier.add_all(&early, &products, false), half / 2);
        self.list.extend(multiplier.add_all(&early, &products, true).list.view());
        true
    }

    /// The result, once no layer is left.
    pub fn into_points(self) -> Points {
        self.list
    }

    fn finish(mut self, multiplier: &Multiplier) -> Points {
        while self.layer(multiplier) {}
        self.list
    }
}
