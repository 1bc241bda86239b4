//! `endomul curves`.

use clap::Args;
use endomul::Curve;
use serde_json::{Value, json};

use crate::failure::Result;
use crate::output;
use crate::table::{self, Column::Left, Column::Right};

const EXAMPLES: &str = "\
Examples:
  endomul curves
  endomul curves --json

Security is log2 of the cost of the cheapest known attack: Pollard's rho, index calculus, or a
pairing and then a sieve in its field. A standard curve may still be too small for keys.";

/// List the shipped curves
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Curves {
    /// Print one JSON array, which also has each curve's methods and order
    #[arg(long)]
    json: bool,
}

impl Curves {
    pub fn run(self) -> Result {
        if self.json {
            return output::print(&format!("{:#}\n", Value::from_iter(Curve::all().map(object))));
        }
        let columns = [
            Left("name"),
            Left("aliases"),
            Left("model"),
            Right("dimension"),
            Left("status"),
            Right("security"),
            Right("index calculus"),
        ];
        output::print(&table::render(columns, Curve::all().map(row)))
    }
}

fn status(curve: Curve) -> &'static str {
    if curve.is_standard() { "standard" } else { "study" }
}

fn row(curve: Curve) -> [String; 7] {
    [
        curve.name().into(),
        Vec::from_iter(curve.aliases()).join(", "),
        curve.model().into(),
        curve.dimension().to_string(),
        status(curve).into(),
        format!("{:.1} bits", curve.security_bits()),
        curve.index_calculus_bits().map_or_else(String::new, |bits| format!("{bits:.1} bits")),
    ]
}

fn object(curve: Curve) -> Value {
    json!({
        "name": curve.name(),
        "aliases": Vec::from_iter(curve.aliases()),
        "model": curve.model(),
        "dimension": curve.dimension(),
        "status": status(curve),
        "security_bits": curve.security_bits(),
        "rho_bits": curve.rho_bits(),
        "index_calculus_bits": curve.index_calculus_bits(),
        "order": format!("0x{}", curve.order_be_bytes().to_string().trim_start_matches('0')),
        "methods": Vec::from_iter(curve.methods()),
    })
}
