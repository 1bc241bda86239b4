//! Runs the Rust and C peers for the driver. `README.md` describes the protocol.

mod case;
mod job;
mod peers;
mod timing;

use std::process::ExitCode;
use std::time::Duration;
use std::{env, io};

use case::Case;
use job::Job;
use peers::Entry;

const USAGE: &str = "usage: endomul-peers list | check CURVE OP [LIBRARY] | time CURVE OP SECONDS";

fn main() -> ExitCode {
    match run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(message) => {
            eprintln!("{message}");
            ExitCode::FAILURE
        }
    }
}

fn run() -> Result<(), String> {
    let arguments: Vec<String> = env::args().skip(1).collect();
    match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["list"] => {
            peers::all().iter().for_each(|entry| print(entry, ""));
            Ok(())
        }
        ["check", curve, op, ref library @ ..] => for_each_job(curve, op, library, |job| {
            let results: Vec<_> = job.results().iter().map(|point| case::format(point)).collect();
            format!(r#","results":{results:?}"#)
        }),
        ["time", curve, op, seconds] => {
            let seconds = seconds.parse().map_err(|_| USAGE)?;
            let duration = Duration::try_from_secs_f64(seconds).map_err(|_| USAGE)?;
            for_each_job(curve, op, &[], |job| {
                format!(r#","ns":{:.1}"#, timing::fastest(job, duration))
            })
        }
        _ => Err(USAGE.into()),
    }
}

/// Prints each matching entry with the JSON members that `measure` finds for it. Without
/// `libraries`, all match.
fn for_each_job(
    curve: &str,
    op: &str,
    libraries: &[&str],
    measure: impl Fn(&mut dyn Job) -> String,
) -> Result<(), String> {
    let input = io::read_to_string(io::stdin()).map_err(|error| error.to_string())?;
    let cases = Case::parse_lines(&input)?;
    for entry in peers::all().iter().filter(|entry| entry.curve == curve && entry.op == op) {
        if libraries.is_empty() || libraries.contains(&entry.library) {
            print(entry, &measure((entry.prepare)(&cases).as_mut()));
        }
    }
    Ok(())
}

/// The names are plain ASCII, for which Rust's debug quoting is also JSON's.
fn print(entry: &Entry, members: &str) {
    let Entry { curve, op, library, call, ct, .. } = entry;
    println!(
        r#"{{"curve":{curve:?},"op":{op:?},"library":{library:?},"call":{call:?},"ct":{ct}{members}}}"#
    );
}
