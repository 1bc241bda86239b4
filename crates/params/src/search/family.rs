//! The families of curves that can be searched.

use std::ops::RangeInclusive;

use crate::cm::Cm;
use crate::{binary, emit};

/// A family of curves, all with the same endomorphisms.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SearchFamily {
    /// y^2 = x^3 + b over F_p.
    J0,
    /// y^2 = x^3 + a x over F_p.
    J1728,
    /// Discriminant -7 over F_p.
    Cm7,
    /// Discriminant -8 over F_p.
    Cm8,
    /// Discriminant -11 over F_p.
    Cm11,
    /// Discriminant -12 over F_p.
    Cm12,
    /// A twist over F_p^2 of a curve whose own endomorphisms are too dear to use.
    Gls,
    /// A twist over F_p^2 of a curve of the first six families.
    GlvGls,
    /// The Jacobian of y^2 = x^5 + a over F_p^2.
    BuhlerKoblitz,
    /// A curve over a small binary field, with its points in a large one.
    Subfield,
    /// A twist over F_2^m(u) of a curve over F_2^m.
    BinaryGls,
}

use SearchFamily::*;

impl SearchFamily {
    /// Every family.
    pub const ALL: [Self; 11] =
        [J0, J1728, Cm7, Cm8, Cm11, Cm12, Gls, GlvGls, BuhlerKoblitz, Subfield, BinaryGls];

    /// The families that `glv-gls` can twist.
    pub const BASES: [Self; 6] = [J0, J1728, Cm7, Cm8, Cm11, Cm12];

    /// What the command calls it.
    pub fn name(self) -> &'static str {
        match self {
            J0 => "j0",
            J1728 => "j1728",
            Cm7 => "cm7",
            Cm8 => "cm8",
            Cm11 => "cm11",
            Cm12 => "cm12",
            Gls => "gls",
            GlvGls => "glv-gls",
            BuhlerKoblitz => "buhler-koblitz",
            Subfield => "subfield",
            BinaryGls => "binary-gls",
        }
    }

    /// The most parts that its scalars are split into.
    pub fn dimension(self) -> usize {
        match self {
            GlvGls => 4,
            BuhlerKoblitz => 8,
            _ => 2,
        }
    }

    /// The values of [`super::Request::bits`] that curve files have room for.
    pub fn sizes(self) -> RangeInclusive<u32> {
        match self {
            Subfield => binary::DEGREES,
            BinaryGls => super::binary_gls::DEGREES,
            _ => 3..=emit::MAX_PRIME_BITS as u32,
        }
    }

    /// The degree over F_p, for an odd p, of the field of the coordinates.
    pub(crate) fn field_degree(self) -> u32 {
        1 + u32::from(matches!(self, Gls | GlvGls | BuhlerKoblitz))
    }

    /// The rings that its elliptic curves over F_p have.
    pub(crate) fn rings(self) -> Vec<Cm> {
        let discriminants: &[i64] = match self {
            J0 | GlvGls => &[-3],
            J1728 => &[-4],
            Cm7 => &[-7],
            Cm8 => &[-8],
            Cm11 => &[-11],
            Cm12 => &[-12],
            Gls => &[-19, -43, -67, -163],
            BuhlerKoblitz | Subfield | BinaryGls => &[],
        };
        Cm::all().filter(|cm| discriminants.contains(&cm.discriminant)).collect()
    }
}
