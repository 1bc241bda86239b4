//! The options that the commands on points share, and what they select.

use std::path::{Path, PathBuf};

use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use endomul::{Codec, Curve, Encoding, Multiplier, Point};

use crate::failure::{Failure, Result};
use crate::format::{Format, Printer};
use crate::input::{Columns, Notation, Reader};
use crate::options::{self, ThreadsOption};
use crate::output::Output;

/// Of every command that prints points.
#[derive(Args)]
pub struct PrintOptions {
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
    pub threads: ThreadsOption,
}

/// Of those that read points too.
#[derive(Args)]
pub struct PointOptions {
    #[command(flatten)]
    pub print: PrintOptions,
    /// Numbers without 0x are hexadecimal
    #[arg(long)]
    hex: bool,
    /// Accept any point P of the curve and use hP, for the cofactor h
    #[arg(long)]
    clear_cofactor: bool,
    /// Skip the subgroup test, for points that were checked before. A bad one may leak a scalar
    #[arg(long)]
    trusted_points: bool,
}

/// Of those that multiply them too.
#[derive(Args)]
pub struct ProductOptions {
    #[command(flatten)]
    pub points: PointOptions,
    #[command(flatten)]
    order: ByteOrder,
    /// A method from `endomul curves --json` [default: the curve's fastest]
    #[arg(long, value_name = "M")]
    method: Option<String>,
    /// The method's window, in bits
    #[arg(long, value_name = "W", value_parser = options::window_width)]
    window: Option<u32>,
    /// The scalars are public: allow faster methods, whose timing leaks them
    #[arg(long)]
    vartime: bool,
}

#[derive(Args)]
pub struct ByteOrder {
    /// A scalar is bytes in hex, the least significant first, as arkworks and Ed25519 store it
    #[arg(long)]
    pub little_endian: bool,
}

fn encoding() -> impl TypedValueParser<Value = Encoding> {
    PossibleValuesParser::new(Encoding::all().map(Encoding::name)).try_map(|name| name.parse())
}

/// Says that `option` is to blame for an error of the library.
pub fn refused(option: &'static str) -> impl Fn(endomul::Error) -> Failure {
    move |error| Failure::Usage(format!("{option}: {error}"))
}

impl PrintOptions {
    fn codec(&self, curve: Curve) -> Result<Codec> {
        Codec::new(curve).encoding(self.encoding).map_err(refused("--encoding"))
    }

    pub fn printer(&self, curve: Curve) -> Result<Printer> {
        let codec = self.codec(curve)?.encoding(self.out_encoding.unwrap_or(self.encoding));
        Ok(Printer { codec: codec.map_err(refused("--out-encoding"))?, format: self.format })
    }

    /// `reads` has each option that may name a file to read, which the output must not replace.
    pub fn output(&self, reads: &[(&str, Option<&Path>)]) -> Result<Output> {
        Output::open(self.output.as_deref(), reads)
    }
}

impl PointOptions {
    fn codec(&self, curve: Curve) -> Result<Codec> {
        let codec = self.print.codec(curve)?;
        let codec = if self.trusted_points { codec.trusted_points() } else { codec };
        Ok(if self.clear_cofactor { codec.clear_cofactor() } else { codec })
    }

    /// For lines without scalars.
    pub fn reader(&self, curve: Curve, columns: Columns) -> Result<Reader> {
        let notation = Notation { hex: self.hex, little_endian: false };
        Ok(Reader::new(self.codec(curve)?, notation, columns))
    }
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
        let (codec, mut base) = (self.points.codec(curve)?, curve.generator());
        if self.points.clear_cofactor {
            base = codec.parse(&base.to_string()).map_err(refused("--clear-cofactor"))?;
        }
        let notation = Notation { hex: self.points.hex, little_endian: self.order.little_endian };
        let (reader, printer) =
            (Reader::new(codec, notation, columns), self.points.print.printer(curve)?);
        Ok(Setup { reader, multiplier, base, printer })
    }
}
