//! `endomul scalar`.

use std::path::PathBuf;

use clap::{Args, Subcommand};
use endomul::Curve;

use crate::failure::Result;
use crate::format::Text;
use crate::input::{self, Notation, Source};
use crate::options::CurveOption;
use crate::output::Output;
use crate::setup::ByteOrder;
use crate::wiped::Wiped;

const EXAMPLES: &str = "\
Examples:
  endomul scalar random --curve secp256k1 --output secret.txt
  endomul scalar invert --curve secp256k1 --scalar-file secret.txt --output inverse.txt";

/// Draw a secret scalar, or invert one
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Scalar {
    #[command(subcommand)]
    action: Action,
}

#[derive(Subcommand)]
enum Action {
    /// Print a secret from the system's random generator, as 0x hex
    Random(Common),
    /// Print the inverse of a secret modulo the order, which takes a blinding off
    Invert {
        #[command(flatten)]
        common: Common,
        /// Read the secret from FILE, a number or a private key; `-` is standard input
        #[arg(long, value_name = "FILE")]
        scalar_file: PathBuf,
        /// A number without 0x is hexadecimal
        #[arg(long)]
        hex: bool,
    },
}

#[derive(Args)]
struct Common {
    #[command(flatten)]
    curve: CurveOption,
    /// Write to FILE, which only its owner can then read
    #[arg(long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    order: ByteOrder,
}

impl Scalar {
    pub fn run(self) -> Result {
        match self.action {
            Action::Random(common) => {
                let (curve, path) = (common.curve.get()?, common.output.as_deref());
                let output = Output::for_secret(path, &[("--curve", common.curve.path())])?;
                output.require_unused()?;
                common.print(curve, &curve.scalars().random()?, output)
            }
            Action::Invert { common, scalar_file, hex } => {
                let (curve, path) = (common.curve.get()?, common.output.as_deref());
                let reads =
                    [("--scalar-file", Some(&*scalar_file)), ("--curve", common.curve.path())];
                let output = Output::for_secret(path, &reads)?;
                output.require_unused()?;
                let notation = Notation { hex, little_endian: common.order.little_endian };
                let secret = input::read_scalar(Source::open(&scalar_file)?, curve, notation)?;
                common.print(curve, &curve.scalars().invert(&secret)?, output)
            }
        }
    }
}

impl Common {
    /// Prints `secret` as the same options would read it, at the full width of the order.
    fn print(&self, curve: Curve, secret: &endomul::Scalar, mut output: Output) -> Result {
        let (prefix, bytes) = match self.order.little_endian {
            true => ("", curve.scalars().to_le_bytes(secret)),
            false => ("0x", curve.scalars().to_be_bytes(secret)),
        };
        let (mut text, mut room) = (Text::default(), Wiped(vec![0; 2 * bytes.len()]));
        let digits = base16ct::lower::encode(&bytes, &mut room).expect("a byte takes two digits");
        [prefix.as_bytes(), digits, b"\n"].into_iter().for_each(|part| text.push(part));
        output.write(text.as_bytes())?;
        output.finish()
    }
}
