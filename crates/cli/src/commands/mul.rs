//! `endomul mul`.

use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use clap::{ArgGroup, Args};
use endomul::{FixedBase, Points, Scalar};
use zeroize::Zeroizing;

use crate::failure::{Failure, Result};
use crate::format::Text;
use crate::input::{self, Batch, Batches, ColumnOptions, Columns, Names, Slot, Source};
use crate::kept::KeptColumns;
use crate::options::CurveOption;
use crate::output::Output;
use crate::pipeline::Pipeline;
use crate::setup::{ProductOptions, Setup};
use crate::stream::{self, Faults, Stream};

const USAGE: &str = "\
endomul mul --curve <C> [OPTIONS] <K> [POINT]
       endomul mul --curve <C> [OPTIONS] --input <FILE>
       endomul mul --curve <C> [OPTIONS] --scalar-file <FILE> --input <FILE>";

const EXAMPLES: &str = "\
Examples:
  endomul mul --curve secp256k1 0xc0ffee                  a multiple of the generator
  endomul mul --curve bn254 -5 1,2                        a multiple of the point (1, 2)
  endomul mul --curve k256 --hex --format compressed --input keys.txt
  endomul mul --curve k256 --scalar-file secret.txt --input points.txt
  endomul mul --curve k256 --scalar-file key.pem --input peer.pem --format x
  endomul mul --curve k256 --scalar-file key.pem --input users.csv --point-column pubkey
  endomul mul --curve pallas --vartime --input public.csv --output products.txt

Other users of the machine can see a command's arguments: give secret scalars in a file.";

const ZERO_SECRET: &str = "the scalar of --scalar-file is zero modulo the order, so every product \
                           is the identity; pass --allow-identity to take it";

const SAME_CURVE: &str = "the points and the multiplier come from one curve, with a scalar each";

/// Multiply a point by a scalar, or do so for each line of a file
#[derive(Args)]
#[command(override_usage = USAGE, after_help = EXAMPLES)]
#[command(group(ArgGroup::new("work").required(true).args(["scalar", "input"])))]
#[command(mut_group("ColumnOptions", |group| group.conflicts_with("scalar")))]
pub struct Mul {
    #[command(flatten)]
    curve: CurveOption,
    /// The scalar: decimal or 0x hex, of either sign, up to 4096 bits
    #[arg(value_name = "K")]
    scalar: Option<String>,
    /// Coordinates, the hex of an encoding, or `inf` [default: the generator]
    point: Vec<String>,
    /// Read lines `K` or `K POINT` from FILE; `-` is standard input
    #[arg(long, value_name = "FILE")]
    input: Option<PathBuf>,
    /// Read one K for all lines from FILE, a number or a private key; a line of the input is then `POINT`
    #[arg(long, value_name = "FILE", requires = "input", conflicts_with = "scalar")]
    scalar_file: Option<PathBuf>,
    /// With --scalar-file, take the identity as a point, although its product is no secret
    #[arg(long, requires = "scalar_file", conflicts_with = "scalar")]
    allow_identity: bool,
    #[command(flatten)]
    columns: ColumnOptions,
    /// Print CSV: the input's header and cells, then a last column `result`
    #[arg(long, conflicts_with = "scalar")]
    keep_columns: bool,
    #[command(flatten)]
    options: ProductOptions,
    /// Print `error` for a bad line and go on; the exit status is still 1
    #[arg(long)]
    keep_going: bool,
}

impl Mul {
    pub fn run(mut self) -> Result {
        let scalar = Zeroizing::new(self.scalar.take().unwrap_or_default());
        let columns = if self.scalar_file.is_some() { Columns::Points } else { Columns::Terms };
        let names = self.columns.names(columns, self.keep_columns)?;
        let setup = self.options.setup(self.curve.get()?, columns)?;
        let output = self.options.output(&[
            ("--scalar-file", self.scalar_file.as_deref()),
            ("--input", self.input.as_deref()),
            ("--curve", self.curve.path()),
        ])?;
        match &self.input {
            Some(path) => self.each_line(setup, path, names, output),
            None => single(&setup, &scalar, &self.point, output),
        }
    }

    fn each_line(&self, mut setup: Setup, path: &Path, names: Names, mut output: Output) -> Result {
        let secret = self.scalar_file.as_deref().map(Source::open).transpose()?;
        let source = Source::open(path)?;
        // A pipe that is read to its end for the scalar would leave no lines, and no error.
        if source.is_stdin && secret.as_ref().is_some_and(|secret| secret.is_stdin) {
            return Err(Failure::Usage("--scalar-file and --input are both standard input".into()));
        }
        let syntax = setup.reader.syntax;
        let scalar = secret.map(|secret| input::read_scalar(secret, syntax)).transpose()?;
        setup.reader.refuses_identity = scalar.is_some() && !self.allow_identity;
        let is_zero = |k: &Scalar| (setup.base.curve().generator() * k).is_identity();
        if setup.reader.refuses_identity && scalar.as_ref().is_some_and(is_zero) {
            return Err(Failure::Input(ZERO_SECRET.into()));
        }

        let Self { keep_going, keep_columns, .. } = *self;
        let worker = Worker { setup, scalar, table: OnceLock::new(), keep_going, keep_columns };
        let pipeline = Pipeline::new(self.options.threads.get())?;
        let size = stream::batch_size(setup.base.curve(), pipeline.threads());
        let mut stream = Stream::new(&source, keep_going);
        let batches = Batches::new(source, size, syntax, names);
        let shares_screen = output.is_terminal();
        let print = |stream: &Stream, text: Text| {
            let mut write = || output.write(text.as_bytes());
            if shares_screen { stream.progress.suspend(write) } else { write() }
        };
        let outcome = stream.run(&pipeline, batches, move |batch| worker.batch(batch), print);
        stream.close(outcome.and_then(|()| output.finish()))
    }
}

/// One product does not pay for a table of the generator.
fn single(setup: &Setup, scalar: &str, point: &[String], mut output: Output) -> Result {
    let scalar = setup.reader.syntax.scalar_argument(scalar)?;
    let point = if point.is_empty() { setup.base } else { setup.reader.point_arguments(point)? };
    let mut text = Text::default();
    text.push_point(&setup.multiplier.mul(&point, &scalar)?, &setup.printer)?;
    output.write(text.as_bytes())?;
    output.finish()
}

/// What the threads share.
struct Worker {
    setup: Setup,
    /// The one of `--scalar-file`.
    scalar: Option<Scalar>,
    /// For a base other than the generator. It is built when a line needs it.
    table: OnceLock<FixedBase>,
    keep_going: bool,
    keep_columns: bool,
}

impl Worker {
    fn batch(&self, batch: &Batch) -> (Text, Faults) {
        let Setup { reader, multiplier, printer, .. } = &self.setup;
        let terms = reader.terms(batch);
        let products = match &self.scalar {
            Some(scalar) => multiplier.mul_batch(&terms.points, scalar),
            None => multiplier.mul_each(&terms.points, &terms.scalars),
        };
        let (products, multiples) =
            (products.expect(SAME_CURVE), self.of_base(&terms.base_scalars));
        let (mut text, mut faults) = (Text::default(), Faults::new());
        let mut kept = self.keep_columns.then(|| KeptColumns::of(batch)).flatten();
        for &(number, slot) in &terms.lines {
            let print = |slot| {
                let product = match slot {
                    Slot::Point(index) => products.get(index),
                    Slot::Base(index) => multiples.get(index),
                };
                text.push_point(product.as_ref().expect("each slot has a product"), printer)
            };
            if let Err(fault) = slot.and_then(print) {
                faults.push((number, fault));
                if !self.keep_going {
                    break;
                }
                text.push(b"error\n");
            }
            if let Some(kept) = &mut kept {
                kept.push_row(text.as_bytes());
                text.clear();
            }
        }
        (kept.map_or(text, KeptColumns::into_text), faults)
    }

    fn of_base(&self, scalars: &[Scalar]) -> Points {
        let Setup { multiplier, base, .. } = &self.setup;
        if scalars.is_empty() {
            Points::new(base.curve())
        } else if *base == base.curve().generator() {
            multiplier.mul_base_each(scalars)
        } else {
            let prepare = || multiplier.fixed_base(base).expect(SAME_CURVE);
            self.table.get_or_init(prepare).mul_each(scalars)
        }
    }
}
