//! `endomul msm`.

use std::path::PathBuf;

use clap::Args;
use endomul::{Point, Points, Scalar};
use rand_core::{OsRng, TryRngCore};
use zeroize::Zeroizing;

use crate::failure::{Failure, Result};
use crate::format::Text;
use crate::input::{Batch, Batches, ColumnOptions, Columns, Source, Terms};
use crate::options::{self, CurveOption};
use crate::pipeline::Pipeline;
use crate::setup::{ProductOptions, Setup};
use crate::stream::{self, Stream};

const EXAMPLES: &str = "\
Examples:
  endomul msm --curve bn254 --vartime --input terms.txt
  endomul random --curve pallas --count 1000 --seed 1 | endomul msm --curve pallas --input -

With --vartime a long sum is several times as fast.";

/// What a piece of a variable-time sum may take. Buckets cost less for each term the longer it is.
const PIECE_BYTES: usize = 320 << 20;
/// A constant-time sum has no buckets, so its piece need only keep a thread busy.
const CONSTANT_TIME_TERMS: usize = 4096;
const MAX_SCALAR_BYTES: usize = 512;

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
        let mut sum = Sum::new(&setup, &pipeline, piece_length(&setup, pipeline.threads()));
        let add =
            |stream: &Stream, terms| if stream.bad_lines == 0 { sum.add(terms) } else { Ok(()) };
        let outcome = stream.run(&pipeline, batches, read, add).and_then(|()| {
            if stream.bad_lines > 0 {
                stream.progress.finish_and_clear();
                // There is no result, so a file does not appear.
                return output.write("error\n");
            }
            let mut text = Text::default();
            text.push_point(&sum.total()?, &setup.printer)?;
            stream.progress.finish_and_clear();
            output.write(text.as_bytes())?;
            output.finish()
        });
        stream.close(outcome)
    }
}

/// The terms that are summed in one call.
fn piece_length(setup: &Setup, threads: usize) -> usize {
    // The list of points grows by doubling. The rest is for reduced scalars and buckets.
    let term = size_of::<Scalar>() + 6 * stream::point_bytes(setup.base.curve());
    let most = PIECE_BYTES / term;
    if setup.multiplier.is_constant_time() { most.min(CONSTANT_TIME_TERMS * threads) } else { most }
}

/// A running sum, and the piece that is being gathered.
struct Sum<'a> {
    setup: &'a Setup,
    pipeline: &'a Pipeline,
    piece_length: usize,
    so_far: Point,
    points: Points,
    /// Scalars stay in the lists that they were read into, since a move leaves an unwiped copy.
    scalars: Vec<Vec<Scalar>>,
    /// How many scalars those lists have room for.
    held: usize,
    /// `so_far` also holds the generator times this.
    mask: Option<Scalar>,
}

impl<'a> Sum<'a> {
    fn new(setup: &'a Setup, pipeline: &'a Pipeline, piece_length: usize) -> Self {
        let curve = setup.base.curve();
        let (so_far, points) = (curve.identity(), Points::new(curve));
        Self {
            setup,
            pipeline,
            piece_length,
            so_far,
            points,
            scalars: Vec::new(),
            held: 0,
            mask: None,
        }
    }

    fn add(&mut self, Terms { points, scalars, base_scalars, .. }: Terms) -> Result {
        points.iter().try_for_each(|point| self.points.push(&point))?;
        base_scalars.iter().try_for_each(|_| self.points.push(&self.setup.base))?;
        for list in [scalars, base_scalars].into_iter().filter(|list| !list.is_empty()) {
            self.held += list.capacity();
            self.scalars.push(list);
        }
        if self.held < self.piece_length {
            return Ok(());
        }
        // Adding two points may leak them. So a piece adds a random multiple of the generator,
        // which the next one takes away: every partial sum is then random.
        let mask = self.setup.multiplier.is_constant_time().then(|| self.random()).transpose()?;
        self.add_piece(mask)
    }

    fn total(mut self) -> Result<Point> {
        self.add_piece(None).map(|()| self.so_far)
    }

    fn add_piece(&mut self, mask: Option<Scalar>) -> Result {
        let curve = self.so_far.curve();
        let mut points = std::mem::replace(&mut self.points, Points::new(curve));
        let mut masks = Vec::with_capacity(2);
        for (scalar, point) in [(&mask, curve.generator()), (&self.mask, -curve.generator())] {
            if let Some(scalar) = scalar {
                masks.push(scalar);
                points.push(&point)?;
            }
        }
        let (multiplier, scalars) =
            (self.setup.multiplier.parallel(), self.scalars.iter().flatten());
        let piece = self.pipeline.install(|| multiplier.msm(&points, scalars.chain(masks)))?;
        self.scalars.clear();
        (self.so_far, self.held, self.mask) = (self.so_far.try_add(&piece)?, 0, mask);
        Ok(())
    }

    /// Returns a scalar that is nearly uniform modulo the order.
    fn random(&self) -> Result<Scalar> {
        let size = (self.so_far.curve().order_be_bytes().len() + 16).min(MAX_SCALAR_BYTES);
        let mut bytes = Zeroizing::new(vec![0; size]);
        OsRng
            .try_fill_bytes(&mut bytes)
            .map_err(|error| Failure::Input(format!("cannot get random bytes: {error}")))?;
        Ok(Scalar::from_be_bytes(&bytes)?)
    }
}
