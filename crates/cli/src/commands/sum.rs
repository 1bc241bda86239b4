//! `endomul sum`.

use std::path::PathBuf;

use clap::Args;
use endomul::{Method, Multiplier, Point};

use crate::failure::Result;
use crate::input::{Columns, PointColumns, Terms};
use crate::options::CurveOption;
use crate::setup::PointOptions;
use crate::total::Total;

const EXAMPLES: &str = "\
Examples:
  endomul sum --curve bls12-381-g1 --format compressed --input keys.txt
  endomul sum --curve secp256k1 --input signers.csv --point-column pubkey";

/// Add up the points of a file
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Sum {
    #[command(flatten)]
    curve: CurveOption,
    /// Read lines `POINT`, or public keys, from FILE; `-` is standard input
    #[arg(long, value_name = "FILE")]
    input: PathBuf,
    #[command(flatten)]
    columns: PointColumns,
    #[command(flatten)]
    options: PointOptions,
    /// Report every bad line, and print `error` in place of the sum
    #[arg(long)]
    keep_going: bool,
}

impl Sum {
    pub fn run(self) -> Result {
        let (curve, print) = (self.curve.with_addition()?, &self.options.print);
        let multiplier = Multiplier::new(curve, Method::default())?;
        let total = Total {
            curve,
            reader: self.options.reader(curve, Columns::Points)?,
            names: self.columns.names(false),
            printer: print.printer(curve)?,
            threads: print.threads.get(),
            output: print
                .output(&[("--input", Some(&self.input)), ("--curve", self.curve.path())])?,
            keep_going: self.keep_going,
        };
        let add = |sum: &mut Point, terms: Terms| {
            *sum = sum.try_add(&multiplier.add_up(&terms.points)?)?;
            Ok(())
        };
        total.run(&self.input, curve.identity(), add, |sum| sum)
    }
}
