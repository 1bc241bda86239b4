//! `endomul mul`.

use std::path::PathBuf;
use std::sync::OnceLock;

use clap::{ArgGroup, Args};
use endomul::{FixedBase, Points, Scalar};
use zeroize::Zeroizing;

use crate::failure::Result;
use crate::format::Text;
use crate::input::{Batch, ColumnOptions, Columns, Records, Slot};
use crate::options::CurveOption;
use crate::output::Output;
use crate::results::{LineOptions, Print, Results, print_all};
use crate::secret::SecretFile;
use crate::setup::{ProductOptions, Setup};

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

const SAME_CURVE: &str = "the points and the multiplier come from one curve, with a scalar each";

/// Multiply a point by a scalar, or do so for each line of a file
#[derive(Args)]
#[command(override_usage = USAGE, after_help = EXAMPLES)]
#[command(group(ArgGroup::new("work").required(true).args(["scalar", "input"])))]
#[command(mut_group("ColumnOptions", |group| group.conflicts_with("scalar")))]
#[command(mut_arg("keep_columns", |arg| arg.conflicts_with("scalar")))]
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
    #[command(flatten)]
    lines: LineOptions,
    #[command(flatten)]
    options: ProductOptions,
}

impl Mul {
    pub fn run(mut self) -> Result {
        let argument = Zeroizing::new(self.scalar.take().unwrap_or_default());
        let columns = if self.scalar_file.is_some() { Columns::Points } else { Columns::Terms };
        let names = self.columns.names(columns, self.lines.keep_columns)?;
        let (curve, print) = (self.curve.get()?, &self.options.points.print);
        let mut setup = self.options.setup(curve, columns)?;
        let (path, input) = (self.scalar_file.as_deref(), self.input.as_deref());
        let output = print.output(&[
            ("--scalar-file", path),
            ("--input", input),
            ("--curve", self.curve.path()),
        ])?;
        let (syntax, allow_identity) = (setup.reader.syntax, self.allow_identity);
        let secret = SecretFile { path, curve, notation: syntax.notation, allow_identity };
        let (scalar, Some(source)) = secret.read_beside(input)? else {
            return single(&setup, &argument, &self.point, output);
        };
        setup.reader.refuses_identity = scalar.is_some() && !allow_identity;
        let worker = Worker { setup, scalar, table: OnceLock::new() };
        let (printer, threads) = (setup.printer, print.threads.get());
        let results = Results { options: self.lines, curve, printer, threads, output };
        results.run(source, Records::new(syntax, names), move |batch, print| {
            worker.batch(batch, print)
        })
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
}

impl Worker {
    fn batch(&self, batch: &Batch, print: Print<'_>) {
        let Setup { reader, multiplier, .. } = &self.setup;
        let terms = reader.terms(batch);
        let products = match &self.scalar {
            Some(scalar) => multiplier.mul_batch(&terms.points, scalar),
            None => multiplier.mul_each(&terms.points, &terms.scalars),
        };
        let (products, multiples) =
            (products.expect(SAME_CURVE), self.of_base(&terms.base_scalars));
        let find = |slot| match slot {
            Slot::Point(index) => products.get(index),
            Slot::Base(index) => multiples.get(index),
        };
        print_all(&terms.lines, find, print);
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
