//! The options that `mul` and `msm` share, and what they select.

use std::path::{Path, PathBuf};

use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use endomul::{Codec, Curve, Encoding, Multiplier, Point};

use crate::failure::{Failure, Result};
use crate::format::{Format, Printer};
use crate::input::{Columns, Notation, Reader};
use crate::options::{self, ThreadsOption};
use crate::output::Output;

#[derive(Args)]
pub struct ProductOptions {
    /// Write to FILE, which appears whole or not at all
    #[arg(long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// How to print a point
    #[arg(long, value_name = "F", value_enum, ignore_case = true, default_value = "coords")]
    format: Format,
    /// Whose bytes an encoded point is, in the input and under --format compressed or uncompressed
    #[arg(long, value_name = "E", value_parser = encoding(), ignore_case = true)]
    #[arg(default_value_t = Encoding::Usual)]
    encoding: Encoding,
    /// Whose bytes a printed point is [default: that of --encoding]
    #[arg(long, value_name = "E", value_parser = encoding(), ignore_case = true)]
    out_encoding: Option<Encoding>,
    #[command(flatten)]
    notation: Notation,
    /// Accept any point P of the curve and use (hK)P, for the cofactor h
    #[arg(long)]
    clear_cofactor: bool,
    /// Skip the subgroup test, for points that were checked before. A bad one may leak the scalar
    #[arg(long)]
    trusted_points: bool,
    /// A method from `endomul curves --json` [default: the curve's fastest]
    #[arg(long, value_name = "M")]
    method: Option<String>,
    /// The method's window, in bits
    #[arg(long, value_name = "W", value_parser = options::window_width)]
    window: Option<u32>,
    /// The scalars are public: allow faster methods, whose timing leaks them
    #[arg(long)]
    vartime: bool,
    #[command(flatten)]
    pub threads: ThreadsOption,
}

fn encoding() -> impl TypedValueParser<Value = Encoding> {
    PossibleValuesParser::new(Encoding::all().map(Encoding::name)).try_map(|name| name.parse())
}

/// How to read, multiply and print.
#[derive(Clone, Copy)]
pub struct Setup {
    pub reader: Reader,
    pub multiplier: Multiplier,
    /// What a scalar without a point multiplies: the generator, read like any other point.
    pub base: Point,
    pub printer: Printer,
}

impl ProductOptions {
    pub fn setup(&self, curve: Curve, columns: Columns) -> Result<Setup> {
        let method = options::method(self.method.as_deref(), self.window);
        let multiplier = options::multiplier(curve, method, self.vartime)?;
        let refused = |option: &str, error| Failure::Usage(format!("{option}: {error}"));
        let mut codec =
            Codec::new(curve).encoding(self.encoding).map_err(|e| refused("--encoding", e))?;
        let mut base = curve.generator();
        if self.trusted_points {
            codec = codec.trusted_points();
        }
        if self.clear_cofactor {
            codec = codec.clear_cofactor();
            base = codec.parse(&base.to_string()).map_err(|e| refused("--clear-cofactor", e))?;
        }
        let reader = Reader::new(codec, self.notation, columns);
        let codec = codec.encoding(self.out_encoding.unwrap_or(self.encoding));
        let codec = codec.map_err(|e| refused("--out-encoding", e))?;
        Ok(Setup { reader, multiplier, base, printer: Printer { codec, format: self.format } })
    }

    /// `reads` has each option that may name a file to read, which the output must not replace.
    pub fn output(&self, reads: &[(&str, Option<&Path>)]) -> Result<Output> {
        Output::open(self.output.as_deref(), reads)
    }
}
