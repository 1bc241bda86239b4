//! Curves from the user's own files.

use std::boxed::Box;
use std::path::Path;
use std::string::{String, ToString};

use std::{fmt, format};

use endomul_arith::backend::AnyBackend;
use endomul_data::{CurveData, Model};
use endomul_law::Shape;

use crate::Curve;
use crate::context::Definition;
use crate::registry::Registry;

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
static TEXTS: Registry<(String, Curve)> = Registry::new();
/// Each curve that those define, and that is not shipped.
static DEFINITIONS: Registry<Definition> = Registry::new();

/// Returns the shape of a shipped curve that fits, or else a more general one.
fn shape_of(data: &'static CurveData) -> Shape {
    let shipped = Curve::all().map(|curve| curve.context().definition);
    let mut shapes =
        shipped.flat_map(|definition| [definition.shape].into_iter().chain(definition.twin));
    let fitting = shapes.find(|shape| shape(data, AnyBackend::Portable, &mut |_| {}));
    fitting.unwrap_or(endomul_laws_loaded::any)
}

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
    ///     name = "my-grumpkin"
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
        crate::backend::preferred().map_err(refused)?;
        let is_text = |(known, _): &(String, Curve)| known == text;
        if let Some(&(_, curve)) = TEXTS.find(is_text) {
            return Ok(curve);
        }
        let data = &*Box::leak(Box::new(endomul_params::derive(text).map_err(refused)?.data));
        let define = || Definition {
            data,
            source: text.to_string().leak(),
            shape: shape_of(data),
            twin: match data.model {
                Model::Genus2 { montgomery, .. } => montgomery.first().map(shape_of),
                _ => None,
            },
            lanes: endomul_laws_lanes::ALL,
            packed: endomul_laws_lanes::packed::ALL,
        };
        // A shipped curve's file is still that curve's without the keys of its suite.
        let is_shipped = |curve: &Self| {
            let suite = data.suite.filter(|suite| suite.stated).or(curve.data().suite);
            *curve.data() == CurveData { suite, ..*data }
        };
        let curve = Self::all().find(is_shipped);
        let curve = curve.unwrap_or_else(|| {
            Self::new(DEFINITIONS.find_or_add(|known| known.data == data, define))
        });
        Ok(TEXTS.find_or_add(is_text, || (text.into(), curve)).1)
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
