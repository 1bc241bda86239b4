//! Curves from the user's own files.

use std::boxed::Box;
use std::path::Path;
use std::string::{String, ToString};
use std::sync::{Mutex, PoisonError};
use std::vec::Vec;
use std::{fmt, format};

use crate::curve::Definition;
use crate::{Curve, engine};

/// A curve file that was refused. Its message names the key and the cause.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LoadError(String);

impl fmt::Display for LoadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl core::error::Error for LoadError {}

fn refused(cause: impl fmt::Display) -> LoadError {
    LoadError(cause.to_string())
}

/// Each text that was loaded, so that loading it again costs no time and no memory.
static LOADED: Mutex<Vec<(&'static str, Curve)>> = Mutex::new(Vec::new());

impl Curve {
    /// Checks every claim of a curve file, and derives its endomorphisms and bounds.
    ///
    /// That takes up to a second for 256 bits. The constants, some kilobytes, then stay in memory
    /// until the program ends. Files that define the same curve under the same names give equal
    /// handles, whose points mix; the file of a shipped curve gives that curve.
    ///
    /// ```
    /// use endomul::{Curve, Scalar};
    ///
    /// let grumpkin = Curve::from_toml(
    ///     r#"
    ///     name = "grumpkin"
    ///     model = "weierstrass"
    ///     p = "0x30644e72e131a029b85045b68181585d2833e84879b9709143e1f593f0000001"
    ///     a = "0"
    ///     b = "-17"
    ///     order = "0x30644e72e131a029b85045b68181585d97816a916871ca8d3c208c16d87cfd47"
    ///     cofactor = "1"
    ///     generator = ["1", "0x2cf135e7506a45d632d270d45f1181294833fc48d823f272c"]
    ///     "#,
    /// )?;
    /// assert_eq!(grumpkin.dimension(), 2);
    /// assert_eq!(grumpkin.generator() * -Scalar::from(1), -grumpkin.generator());
    /// # Ok::<(), endomul::LoadError>(())
    /// ```
    pub fn from_toml(text: &str) -> Result<Self, LoadError> {
        let loaded = || LOADED.lock().unwrap_or_else(PoisonError::into_inner);
        crate::backend::Backend::preferred().map_err(refused)?;
        if let Some(&(_, curve)) = loaded().iter().find(|(source, _)| *source == text) {
            return Ok(curve);
        }
        let data = &*Box::leak(Box::new(endomul_params::derive(text).map_err(refused)?.data));
        let engine = Some(
            engine::for_loaded(data)
                .ok_or_else(|| refused("model: this build of endomul leaves it out"))?,
        );
        let (source, mut loaded) = (&*text.to_string().leak(), loaded());
        let known = Self::all()
            .chain(loaded.iter().map(|&(_, curve)| curve))
            .find(|curve| curve.data() == data);
        let curve = known
            .unwrap_or_else(|| Self::new(Box::leak(Box::new(Definition { data, engine, source }))));
        loaded.push((source, curve));
        Ok(curve)
    }

    /// Reads a curve file and calls [`Curve::from_toml`]. An error starts with the path.
    pub fn from_file(path: impl AsRef<Path>) -> Result<Self, LoadError> {
        let path = path.as_ref();
        let curve = endomul_params::read_text(path)
            .map_err(refused)
            .and_then(|text| Self::from_toml(&text));
        curve.map_err(|error| LoadError(format!("{}: {error}", path.display())))
    }
}
