//! Why a curve cannot be described as asked.

use std::fmt;

use num_bigint::BigInt;

use crate::Error;

/// Why there is no analysis.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Refusal {
    /// The curve file is at fault.
    File(Error),
    /// No map that splits scalars has the eigenvalue that was asked for.
    Eigenvalue {
        /// Those that would do, rising.
        valid: Vec<BigInt>,
    },
}

impl Refusal {
    pub(crate) fn eigenvalue(valid: impl IntoIterator<Item = BigInt>) -> Self {
        let mut valid = Vec::from_iter(valid);
        valid.sort();
        valid.dedup();
        Self::Eigenvalue { valid }
    }
}

impl From<Error> for Refusal {
    fn from(error: Error) -> Self {
        Self::File(error)
    }
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::File(error) => error.fmt(f),
            Self::Eigenvalue { valid } if valid.is_empty() => {
                f.write_str("the curve has no usable endomorphism, and so no eigenvalue")
            }
            Self::Eigenvalue { valid } => {
                f.write_str("not the eigenvalue of a usable endomorphism; modulo the order, ")?;
                f.write_str("the curve has these:")?;
                valid.iter().try_for_each(|value| write!(f, "\n  {value:#x}"))
            }
        }
    }
}

impl std::error::Error for Refusal {}
