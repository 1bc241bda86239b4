//! `endomul msm`.

use std::path::PathBuf;

use clap::Args;
use endomul::{Point, Points, Sum};

use crate::failure::Result;
use crate::input::{ColumnOptions, Columns, Terms};
use crate::options::CurveOption;
use crate::setup::{ProductOptions, Setup};
use crate::total::Total;

const EXAMPLES: &str = "\
Examples:
  endomul msm --curve bn254 --vartime --input terms.txt
  endomul random --curve pallas --count 1000 --seed 1 | endomul msm --curve pallas --input -

With --vartime a long sum is several times as fast.";

/// Sum the products of the lines of a file
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Msm {
    #[command(flatten)]
    curve: CurveOption,
    /// Read lines `K POINT` from FILE; `-` is standard input. POINT defaults to the generator
    #[arg(long, value_name = "FILE")]
    input: PathBuf,
    #[command(flatten)]
    columns: ColumnOptions,
    #[command(flatten)]
    options: ProductOptions,
    /// Report every bad line, and print `error` in place of the sum
    #[arg(long)]
    keep_going: bool,
}

impl Msm {
    pub fn run(self) -> Result {
        let (curve, print) = (self.curve.with_addition()?, &self.options.points.print);
        let Setup { reader, multiplier, base, printer } =
            self.options.setup(curve, Columns::Terms)?;
        let names = self.columns.names(Columns::Terms, false)?;
        let output =
            print.output(&[("--input", Some(&self.input)), ("--curve", self.curve.path())])?;
        let (threads, keep_going) = (print.threads.get(), self.keep_going);
        let total = Total { curve, reader, names, printer, threads, output, keep_going };
        let add = |sum: &mut Sum, terms| add_terms(sum, base, terms);
        total.run(&self.input, multiplier.parallel().sum()?, add, Sum::finish)
    }
}

fn add_terms(sum: &mut Sum, base: Point, terms: Terms) -> Result {
    let bases = Points::from_points(base.curve(), terms.base_scalars.iter().map(|_| base))?;
    sum.add(&terms.points, &terms.scalars)?;
    Ok(sum.add(&bases, &terms.base_scalars)?)
}
