//! The `endomul` command. It reads, schedules and prints; the library does the mathematics.
//!
//! This crate is a library only for the Python package, which ships the command, and for the
//! fuzzers. **Its Rust interface is not stable**, and any release may change it. Programs should
//! use the crate `endomul`.
#![doc(hidden)]
#![forbid(unsafe_code)]

mod arguments;
mod commands;
#[cfg(unix)]
mod descriptors;
mod failure;
mod format;
pub mod fuzzing;
mod input;
mod kept;
mod lookup;
mod measure;
mod options;
mod output;
mod pipeline;
mod progress;
mod redact;
mod results;
mod sample;
mod secret;
mod setup;
pub mod shared;
mod signals;
mod stream;
mod table;
mod total;
mod wiped;

use std::ffi::OsString;

use clap::{CommandFactory, Parser};

use crate::commands::Command;
use crate::failure::Failure;

const EXAMPLES: &str = "\
Examples:
  endomul curves
  endomul mul --curve secp256k1 0xc0ffee
  endomul random --curve pallas --count 1000 --seed 1 | endomul mul --curve pallas --input -
  endomul hash --curve secp256k1 --dst my-app-v1 hello
  endomul bench --curve bn254

Exit status: 0, 1 for bad input, 2 for bad usage.
ENDOMUL_BACKEND=portable turns the assembly off.";

/// Multiplies curve points by scalars, in constant time, through the curve's endomorphisms.
#[derive(Parser)]
#[command(name = "endomul", bin_name = "endomul", version, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

/// Runs the command, and returns its exit status. The first argument is the program's name.
///
/// The caller should then exit: after an error, a thread may still be waiting for input.
pub fn run(args: impl IntoIterator<Item = OsString>) -> u8 {
    #[cfg(unix)]
    descriptors::open_standard();
    let outcome = arguments::parse(args).and_then(|Cli { command }| {
        options::check_backend()?;
        command.run(Cli::command)
    });
    outcome.map_or_else(Failure::report, |()| 0)
}
