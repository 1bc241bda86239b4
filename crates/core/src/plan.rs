//! A method with everything decided.

use endomul_arith::LaneMask;
use endomul_data::{CurveData, Decomposition};

use crate::recode::frobenius::Expander;
use crate::recode::regular::Layout;
use crate::recode::{eisenstein, regular};
use crate::scalar::{Parts, Rounding};

/// How to split a scalar, and which loop runs its parts.
#[derive(Clone, Copy, Debug)]
pub struct Plan {
    /// The name of the method.
    pub name: &'static str,
    /// The curve, or its twin with another reduction modulo p.
    pub data: &'static CurveData,
    /// The endomorphisms and their lattice.
    pub decomposition: &'static Decomposition,
    /// The loop.
    pub run: Loop,
}

/// A loop, with its windows.
#[derive(Clone, Copy, Debug)]
pub enum Loop {
    /// [`crate::mul::regular`].
    Regular(Layout),
    /// [`crate::mul::eisenstein`], in constant time.
    Eisenstein {
        /// The digits of each pair of parts.
        digits: usize,
    },
    /// [`crate::mul::frobenius`].
    Frobenius(Expander),
    /// One bit at a time.
    DoubleAndAddVartime,
    /// A NAF for each part.
    InterleavedVartime {
        /// The odd multiples of each term.
        entries: usize,
    },
    /// [`crate::mul::eisenstein`], in variable time.
    EisensteinVartime,
    /// [`crate::papers::joint`].
    #[cfg(feature = "alloc")]
    JointVartime {
        /// The bits of each digit.
        window: usize,
        /// Whether the digits come from the signed binary form.
        signed: bool,
    },
    /// [`crate::papers::subsets`].
    #[cfg(feature = "alloc")]
    SubsetsVartime(Strategy),
    /// [`crate::mul::ladder`].
    Ladder,
}

/// How [`crate::papers::subsets`] builds its tables for 8 parts.
#[cfg(feature = "alloc")]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Strategy {
    /// One table of 255 sums: 247 additions.
    One,
    /// Two tables of 15, each entry one addition from the one before: 28 additions.
    Two,
    /// Two tables, in which the D_j themselves are free: 22 additions, whatever the signs.
    Fixed,
    /// Two tables, in which a sum is the image of an earlier one where the signs allow: 7 to 16
    /// additions. The terms must be the powers of one map.
    Mapped,
}

impl Loop {
    /// Whether it is fit for secret scalars.
    pub fn is_constant_time(self) -> bool {
        matches!(
            self,
            Self::Regular(_)
                | Self::Eisenstein { .. }
                | Self::Frobenius(Expander { constant_time: true, .. })
                | Self::Ladder
        )
    }
}

/// The digits of a regular or an Eisenstein loop form a matrix, which is stored column by column.
#[derive(Clone, Copy)]
pub(crate) struct Matrix {
    /// Each table has a row.
    pub tables: usize,
    pub columns: usize,
    /// The doublings between two columns.
    pub window: usize,
}

impl Plan {
    /// The rounding that the loop needs.
    pub fn rounding(&self) -> Rounding {
        if matches!(self.run, Loop::Regular(_)) { Rounding::Odd } else { Rounding::Nearest }
    }

    /// Splits a reduced scalar.
    pub fn split(&self, k: &[u64]) -> Parts {
        Parts::new(&self.decomposition.lattice, k, self.rounding())
    }

    /// The size of the digits, for `dimension` parts of `bits` bits.
    pub(crate) fn matrix_of(&self, dimension: usize, bits: usize) -> Matrix {
        match self.run {
            Loop::Regular(Layout { joint, window }) => {
                Matrix { tables: dimension / joint, columns: bits.div_ceil(window), window }
            }
            Loop::Eisenstein { digits } => {
                Matrix { tables: dimension / 2, columns: digits, window: 3 }
            }
            _ => unreachable!("the digits of other loops form no matrix"),
        }
    }

    /// The same for the parts that [`Plan::split`] gives. Odd ones have a bit more than the bound.
    pub(crate) fn matrix(&self) -> Matrix {
        let Decomposition { eigenvalues, lattice, .. } = self.decomposition;
        self.matrix_of(eigenvalues.len(), lattice.bits as usize + 1)
    }

    /// Fills a matrix with the digits of one scalar, or of one for each lane. The parts are large, and
    /// so leave the stack before a loop runs.
    #[inline(never)]
    pub(crate) fn recode_scalars(&self, scalars: &[&[u64]], digits: &mut [u64]) {
        self.recode_lanes(&self.split(scalars[0]), &scalars[1..], digits);
    }

    /// The same for one scalar and Eisenstein digits.
    #[cfg(not(feature = "alloc"))]
    #[inline(never)]
    pub(crate) fn recode_eisenstein(&self, k: &[u64], digits: &mut [u64]) {
        eisenstein::recode(&self.split(k), LaneMask::ONES, digits);
    }

    /// Fills a matrix with the digits of `parts` in the first lane, and of `others` in the rest.
    pub(crate) fn recode_lanes(&self, parts: &Parts, others: &[&[u64]], digits: &mut [u64]) {
        let places = LaneMask::first_of(1 + others.len());
        self.recode(parts, places, digits);
        for (lane, k) in (1..).zip(others) {
            self.recode(&self.split(k), places << (8 * lane), digits);
        }
    }

    /// Puts the digits of `parts` into those bytes of a matrix in which `places` has a 1.
    pub(crate) fn recode(&self, parts: &Parts, places: u64, digits: &mut [u64]) {
        match self.run {
            Loop::Regular(layout) => regular::recode(parts, layout, places, digits),
            _ => eisenstein::recode(parts, places, digits),
        }
    }
}
