//! `endomul msm`.

use std::path::PathBuf;

use clap::Args;
use endomul::{Point, Points, Sum};

use crate::failure::{Failure, Result};
use crate::format::Text;
use crate::input::{Batch, Batches, ColumnOptions, Columns, Source, Terms};
use crate::options::{self, CurveOption};
use crate::pipeline::Pipeline;
use crate::setup::ProductOptions;
use crate::stream::{self, Stream};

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
        let curve = self.curve.get()?;
        options::require_addition(curve).map_err(|error| Failure::Usage(error.to_string()))?;
        let setup = self.options.setup(curve, Columns::Terms)?;
        let names = self.columns.names(Columns::Terms, false)?;
        let mut output = self
            .options
            .output(&[("--input", Some(&self.input)), ("--curve", self.curve.path())])?;
        let pipeline = Pipeline::new(self.options.threads.get())?;
        let size = stream::batch_size(curve, pipeline.threads());
        let source = Source::open(&self.input)?;
        let mut stream = Stream::new(&source, self.keep_going);
        let batches = Batches::new(source, size, setup.reader.syntax, names);
        let read = move |batch: &Batch| {
            let terms = setup.reader.terms(batch);
            let faults =
                terms.lines.iter().filter_map(|&(number, slot)| Some((number, slot.err()?)));
            let faults = faults.collect();
            (terms, faults)
        };
        let mut sum = setup.multiplier.parallel().sum()?;
        let add = |stream: &Stream, terms| match stream.bad_lines {
            0 => pipeline.install(|| add_terms(&mut sum, setup.base, terms)),
            _ => Ok(()),
        };
        let outcome = stream.run(&pipeline, batches, read, add).and_then(|()| {
            if stream.bad_lines > 0 {
                stream.progress.finish_and_clear();
                // There is no result, so a file does not appear.
                return output.write("error\n");
            }
            let mut text = Text::default();
            text.push_point(&pipeline.install(|| sum.finish()), &setup.printer)?;
            stream.progress.finish_and_clear();
            output.write(text.as_bytes())?;
            output.finish()
        });
        stream.close(outcome)
    }
}

fn add_terms(sum: &mut Sum, base: Point, terms: Terms) -> Result {
    let bases = Points::from_points(base.curve(), terms.base_scalars.iter().map(|_| base))?;
    sum.add(&terms.points, &terms.scalars)?;
    Ok(sum.add(&bases, &terms.base_scalars)?)
}
