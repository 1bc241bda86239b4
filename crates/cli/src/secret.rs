//! The one secret that multiplies all lines.

use std::path::Path;

use endomul::{Curve, Scalar};

use crate::failure::{Failure, Result};
use crate::input::{self, Notation, Source};

const ZERO_SECRET: &str = "the scalar of --scalar-file is zero modulo the order, so every product \
                           is the identity; pass --allow-identity to take it";

/// What `--scalar-file` and `--allow-identity` ask for.
pub struct SecretFile<'a> {
    pub path: Option<&'a Path>,
    pub curve: Curve,
    pub notation: Notation,
    pub allow_identity: bool,
}

impl SecretFile<'_> {
    /// Reads the secret, if there is one, and opens the `input` that it is for.
    pub fn read_beside(&self, input: Option<&Path>) -> Result<(Option<Scalar>, Option<Source>)> {
        let secret = self.path.map(Source::open).transpose()?;
        let source = input.map(Source::open).transpose()?;
        // A pipe that is read to its end for the scalar would leave no lines, and no error.
        if [&secret, &source].iter().all(|it| it.as_ref().is_some_and(|it| it.is_stdin)) {
            return Err(Failure::Usage("--scalar-file and --input are both standard input".into()));
        }
        let scalar =
            secret.map(|it| input::read_scalar(it, self.curve, self.notation)).transpose()?;
        let is_zero = |k: &Scalar| self.curve.scalars().equal(k, &Scalar::from(0));
        if !self.allow_identity && scalar.as_ref().is_some_and(is_zero) {
            return Err(Failure::Input(ZERO_SECRET.into()));
        }
        Ok((scalar, source))
    }
}
