//! `endomul random`.

use clap::Args;

use crate::failure::Result;
use crate::options::{CurveOption, ThreadsOption};
use crate::output::Output;
use crate::pipeline::Pipeline;
use crate::sample::Sample;

const EXAMPLES: &str = "\
Examples:
  endomul random --curve secp256k1 --count 100000 --seed 1 > input.txt
  endomul random --curve pallas --count 3 --seed 7 | endomul mul --curve pallas --input -";

const BATCH_LINES: usize = 128;

/// Print lines `K POINT` for tests, the same on every machine. Not for keys
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Random {
    #[command(flatten)]
    curve: CurveOption,
    /// How many lines
    #[arg(long, value_name = "N", default_value_t = 1)]
    count: u64,
    /// A number below 2^64. The same seed gives the same lines
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,
    #[command(flatten)]
    threads: ThreadsOption,
}

impl Random {
    pub fn run(self) -> Result {
        let (curve, count, seed) = (self.curve.get()?, self.count, self.seed);
        let lines = move |first: u64| -> String {
            let indices = (first..count).take(BATCH_LINES);
            indices.map(|index| line(&Sample::new(curve, seed, index))).collect()
        };
        let firsts = (0..count).step_by(BATCH_LINES);
        let mut output = Output::stdout();
        Pipeline::new(self.threads.get())?.run(firsts, lines, |text| output.write(&text))
    }
}

fn line(sample: &Sample) -> String {
    let digits: String = sample.bytes.iter().map(|byte| format!("{byte:02x}")).collect();
    format!("0x{:0>1} {}\n", digits.trim_start_matches('0'), sample.point)
}
