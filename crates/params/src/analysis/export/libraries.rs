//! The GLV constants of a curve with j = 0, as arkworks and gnark-crypto want them.

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{One, Signed};

use super::Language;
use crate::analysis::{Analysis, Choice};
use crate::lattice::Basis;

/// A library that has GLV code of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Library {
    /// ark-ec 0.5 and 0.6.
    Arkworks,
    /// gnark-crypto.
    Gnark,
}

impl Analysis {
    /// The constants of the map (beta x, y), if that is the first map. Unless its eigenvalue `is_chosen`,
    /// they are those of the cube root that the library itself takes.
    pub fn emit_for(&self, library: Library, is_chosen: bool) -> Option<String> {
        let (map, r, field) = (self.split.maps.first()?, &self.order, &self.group.field);
        let beta = map.constants.iter().find(|constant| constant.name == "beta")?;
        let (lambda, p, is_g2) = (&map.eigenvalue, &field.characteristic, field.degree == 2);
        if !(lambda.pow(2) + lambda + 1u8).is_multiple_of(r)
            || beta.coordinates[1..].iter().any(|c| c.bits() > 0)
        {
            return None;
        }
        // Each root of x^2 + x + 1 is -1 less the other.
        let (mut beta, mut lambda) = (beta.coordinates[0].clone(), lambda.clone());
        if !is_chosen && (&lambda * 2u8 > *r) != (library == Library::Arkworks && !is_g2) {
            (beta, lambda) = (p - 1u8 - beta, r - 1u8 - lambda);
        }
        let name = Language::Rust.string(self.name);
        let title = format!("// The GLV constants of {name}, written by `endomul analyze`.");
        if library == Library::Gnark {
            let (beta, remark) = if is_g2 {
                (p - 1u8 - beta, "This is a G2, whose beta is the square of")
            } else {
                (beta, "On G1, (beta x, y) = lambda (x, y), where beta is")
            };
            return Some(format!(
                "{title}\n// {remark} thirdRootOneG1.\nthirdRootOneG1.SetString(\"{beta}\")\nlambdaGLV.SetString(\"{lambda}\", 10)\n"
            ));
        }
        let choice = Choice::new(r, vec![BigInt::one(), lambda.clone()], &[])?;
        let entry =
            |n: &BigInt| format!("        ({}, BigInt!(\"{}\")),\n", !n.is_negative(), n.abs());
        let basis = String::from_iter(
            oriented(choice.rounding.basis().clone()).rows.iter().flatten().map(entry),
        );
        let beta = match is_g2 {
            true => format!("Self::BaseField::new(MontFp!(\"{beta}\"), MontFp!(\"0\"))"),
            false => format!("MontFp!(\"{beta}\")"),
        };
        let text = include_str!("templates/arkworks.in");
        let text = text
            .replace("@BETA@", &beta)
            .replace("@LAMBDA@", &lambda.to_string())
            .replace("@BASIS@\n", &basis);
        Some(format!("{title}\n{text}"))
    }
}

/// With the determinant -r, arkworks' parts would be as long as r. It also rounds its quotients only if
/// they are positive, which they are for n22 >= 0 >= n12.
fn oriented(mut basis: Basis) -> Basis {
    let negate = |row: &mut Vec<BigInt>| row.iter_mut().for_each(|n| *n = -&*n);
    for (row, is_negative) in basis.rows.iter_mut().zip([true, false]) {
        if row[1].is_negative() != is_negative {
            negate(row);
        }
    }
    if basis.determinant().is_negative() {
        basis.rows.reverse();
        basis.rows.iter_mut().for_each(negate);
    }
    basis
}
