//! `endomul add` and `endomul convert`, which read points alone and print one for each line.

use std::path::PathBuf;

use clap::Args;
use endomul::{Curve, Method, Multiplier, Points};

use crate::failure::Result;
use crate::input::{Columns, PointColumns, Records, Slot, Source, Terms};
use crate::options::CurveOption;
use crate::results::{LineOptions, Results, print_all};
use crate::setup::PointOptions;

const ADD_EXAMPLES: &str = "\
Examples:
  endomul add --curve secp256k1 --format compressed --input pairs.txt
  endomul add --curve secp256k1 --input keys.csv --point-column spend,tweak --keep-columns

A line is two points. Each is its coordinates, the hex of an encoding, or `inf`.";

const CONVERT_EXAMPLES: &str = "\
Examples:
  endomul convert --curve secp256k1 --format compressed --input keys.pem
  endomul convert --curve bn254 --encoding arkworks --out-encoding usual --format compressed --input a.txt
  endomul convert --curve k256 --input table.csv --point-column result --format compressed";

/// Add the two points of each line of a file
#[derive(Args)]
#[command(after_help = ADD_EXAMPLES)]
pub struct Add {
    #[command(flatten)]
    job: PointLines,
}

/// Check each point of a file, and print it in another form
#[derive(Args)]
#[command(after_help = CONVERT_EXAMPLES)]
pub struct Convert {
    #[command(flatten)]
    job: PointLines,
}

#[derive(Args)]
struct PointLines {
    #[command(flatten)]
    curve: CurveOption,
    /// Read the lines from FILE; `-` is standard input
    #[arg(long, value_name = "FILE")]
    input: PathBuf,
    #[command(flatten)]
    columns: PointColumns,
    #[command(flatten)]
    lines: LineOptions,
    #[command(flatten)]
    options: PointOptions,
}

impl Add {
    pub fn run(self) -> Result {
        let curve = self.job.curve.with_addition()?;
        let multiplier = Multiplier::new(curve, Method::default())?;
        self.job.run(curve, Columns::Pairs, move |Terms { points, partners, .. }| {
            Some(multiplier.add_each(points, partners).expect("each point has a partner"))
        })
    }
}

impl Convert {
    pub fn run(self) -> Result {
        self.job.run(self.job.curve.get()?, Columns::Points, |_| None)
    }
}

impl PointLines {
    /// Prints what `compute` makes of the points, or else the points themselves.
    fn run(
        &self,
        curve: Curve,
        columns: Columns,
        compute: impl Fn(&Terms) -> Option<Points> + Send + Sync + 'static,
    ) -> Result {
        let (reader, print) = (self.options.reader(curve, columns)?, &self.options.print);
        let results = Results {
            options: self.lines,
            curve,
            printer: print.printer(curve)?,
            threads: print.threads.get(),
            output: print
                .output(&[("--input", Some(&self.input)), ("--curve", self.curve.path())])?,
        };
        let records = Records::new(reader.syntax, self.columns.names(self.lines.keep_columns));
        results.run(Source::open(&self.input)?, records, move |batch, print| {
            let terms = reader.terms(batch);
            let computed = compute(&terms);
            let points = computed.as_ref().unwrap_or(&terms.points);
            let find = |(Slot::Point(index) | Slot::Base(index))| points.get(index);
            print_all(&terms.lines, find, print);
        })
    }
}
