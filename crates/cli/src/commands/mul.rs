//! `endomul mul`.

use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use clap::{ArgGroup, Args};
use endomul::{Curve, FixedBase, Multiplier, Point};
use zeroize::Zeroizing;

use crate::failure::{self, Failure, Result};
use crate::format::{Format, Text};
use crate::input::{Batch, Batches, Fault, Notation, Source, Term};
use crate::options::{self, CurveOption, ThreadsOption};
use crate::output::Output;
use crate::pipeline;

const USAGE: &str = "\
endomul mul --curve <C> [OPTIONS] <K> [POINT]
       endomul mul --curve <C> [OPTIONS] --input <FILE>";

const EXAMPLES: &str = "\
Examples:
  endomul mul --curve secp256k1 0xc0ffee                  a multiple of the generator
  endomul mul --curve bn254 -5 1,2                        a multiple of the point (1, 2)
  endomul mul --curve k256 --hex --format compressed --input keys.txt
  endomul mul --curve pallas --vartime --input public.csv --output products.txt

Other users of the machine can see a command's arguments: give secret scalars with --input.";

/// Multiply a point by a scalar, or do so for each line of a file
#[derive(Args)]
#[command(override_usage = USAGE, after_help = EXAMPLES)]
#[command(group(ArgGroup::new("work").required(true).args(["scalar", "input"])))]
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
    /// Write to FILE, which appears whole or not at all
    #[arg(long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// How to print the products
    #[arg(long, value_name = "F", value_enum, ignore_case = true, default_value = "coords")]
    format: Format,
    #[command(flatten)]
    notation: Notation,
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
    threads: ThreadsOption,
    /// Print `error` for a bad line and go on; the exit status is still 1
    #[arg(long)]
    keep_going: bool,
}

impl Mul {
    pub fn run(mut self) -> Result {
        let scalar = Zeroizing::new(self.scalar.take().unwrap_or_default());
        let curve = self.curve.get()?;
        let method = options::method(self.method.as_deref(), self.window);
        let worker = Worker {
            curve,
            multiplier: options::multiplier(curve, method, self.vartime)?,
            generator: OnceLock::new(),
            notation: self.notation,
            format: self.format,
            keep_going: self.keep_going,
        };
        let output = Output::open(self.output.as_deref())?;
        match &self.input {
            Some(path) => stream(worker, path, self.threads.get(), output),
            None => single(&worker, &scalar, &self.point, output),
        }
    }
}

fn single(worker: &Worker, scalar: &str, point: &[String], mut output: Output) -> Result {
    let scalar = worker.notation.scalar_argument(scalar)?;
    let point = match point {
        [] => None,
        texts => Some(worker.notation.point_arguments(worker.curve, texts)?),
    };
    let mut text = Text::default();
    text.push_point(&worker.product(&Term { scalar, point }), worker.format);
    output.write(text.as_str())?;
    output.finish()
}

fn stream(worker: Worker, path: &Path, threads: usize, mut output: Output) -> Result {
    let source = Source::open(path)?;
    let (name, progress) = (source.name.clone(), source.progress.clone());
    let (keep_going, shares_screen) = (worker.keep_going, output.is_terminal());
    let mut bad_lines = 0u64;
    let work = move |batch: Result<Batch>| batch.map(|batch| worker.batch(&batch));
    let outcome = pipeline::run(threads, Batches::new(source), work, |done| {
        let Products { text, faults } = done?;
        let mut write = || output.write(text.as_str());
        if shares_screen { progress.suspend(write) } else { write() }?;
        for (number, fault) in faults {
            if !keep_going {
                return Err(Failure::Input(fault.at(&name, number)));
            }
            progress.suspend(|| failure::say("error", fault.at(&name, number)));
            bad_lines += 1;
        }
        Ok(())
    });
    progress.finish_and_clear();
    match (outcome.and_then(|()| output.finish()), bad_lines) {
        (Ok(()) | Err(Failure::ClosedPipe), 1) => {
            Err(Failure::Input(format!("{name}: 1 bad line")))
        }
        (Ok(()) | Err(Failure::ClosedPipe), 2..) => {
            Err(Failure::Input(format!("{name}: {bad_lines} bad lines")))
        }
        (outcome, _) => outcome,
    }
}

/// What the threads share.
struct Worker {
    curve: Curve,
    multiplier: Multiplier,
    /// Built on first use: a large table is wasted on a file whose lines all have points.
    generator: OnceLock<FixedBase>,
    notation: Notation,
    format: Format,
    keep_going: bool,
}

/// The output of a batch, and its bad lines by number.
#[derive(Default)]
struct Products {
    text: Text,
    faults: Vec<(u64, Fault)>,
}

impl Worker {
    fn batch(&self, batch: &Batch) -> Products {
        let mut products = Products::default();
        for (number, line) in batch.lines() {
            match self.notation.line(self.curve, line) {
                Ok(None) => {}
                Ok(Some(term)) => products.text.push_point(&self.product(&term), self.format),
                Err(fault) => {
                    products.faults.push((number, fault));
                    if !self.keep_going {
                        break;
                    }
                    products.text.push_line("error");
                }
            }
        }
        products
    }

    fn product(&self, Term { scalar, point }: &Term) -> Point {
        const SAME_CURVE: &str = "the point and the multiplier come from one curve";
        let prepare = || self.multiplier.fixed_base(&self.curve.generator()).expect(SAME_CURVE);
        match point {
            Some(point) => self.multiplier.mul(point, scalar).expect(SAME_CURVE),
            None => self.generator.get_or_init(prepare).mul(scalar),
        }
    }
}
