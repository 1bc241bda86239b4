//! `endomul split`.

use clap::Args;
use endomul::Part;
use serde_json::json;
use zeroize::Zeroizing;

use crate::failure::Result;
use crate::input::Notation;
use crate::options::{self, CurveOption};
use crate::output;
use crate::table::{self, Column::Right};

const EXAMPLES: &str = "\
Examples:
  endomul split --curve secp256k1 0x123456789abcdef0123456789abcdef0123456789abcdef
  endomul split --curve bn254 --json -1

The sum of each part times its eigenvalue is K, modulo the order. So the parts give K away.";

/// Show the short parts that the curve's endomorphisms split a scalar into
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Split {
    #[command(flatten)]
    curve: CurveOption,
    /// The scalar: decimal or 0x hex, of either sign
    #[arg(value_name = "K")]
    scalar: String,
    /// Split as this method does [default: the curve's fastest]
    #[arg(long, value_name = "M")]
    method: Option<String>,
    #[command(flatten)]
    notation: Notation,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

impl Split {
    pub fn run(self) -> Result {
        let curve = self.curve.get()?;
        let method = options::method(self.method.as_deref(), None);
        let multiplier = options::multiplier(curve, method, true)?;
        let scalar = self.notation.scalar_argument(&Zeroizing::new(self.scalar))?;
        let parts = multiplier.split_vartime(&scalar);
        if self.json {
            let object = json!({
                "curve": curve.name(),
                "method": multiplier.method(),
                "parts": Vec::from_iter(parts.iter().map(Part::value)),
                "eigenvalues": Vec::from_iter(parts.iter().map(Part::eigenvalue)),
            });
            return output::print(&format!("{object}\n"));
        }
        let rows = parts.iter().map(|part| [part.value(), part.eigenvalue()].map(String::from));
        output::print(&table::render([Right("part"), Right("eigenvalue")], rows))
    }
}
