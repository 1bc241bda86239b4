//! Passes a curve file to the module for its model.

use crate::file::CurveFile;
use crate::{Derived, Error, binary, elliptic, genus2};

/// Checks the curve file `text` and derives its constants. The same text gives the same result.
pub fn derive(text: &str) -> Result<Derived, Error> {
    let file = CurveFile::parse(text)?;
    match file.model {
        "weierstrass" | "edwards" => elliptic::derive(&file),
        "binary" => binary::derive(&file),
        "genus2" => genus2::derive_jacobian(&file),
        _ => genus2::derive_kummer(&file),
    }
}
