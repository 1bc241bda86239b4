//! Options that several commands share, and what they select in the library.

use std::path::Path;

use clap::{Args, ValueEnum};
use endomul::{Curve, ErrorKind, Method, Multiplier};

use crate::failure::{Failure, Result};
use crate::lookup;

/// With more, the threads' own stacks and heaps would break the bounds on memory.
const MOST_THREADS: usize = 256;

#[derive(Args)]
pub struct CurveOption {
    /// A name or alias from `endomul curves`, in any letter case, or the path of a curve file
    #[arg(long, value_name = "C")]
    curve: String,
}

impl CurveOption {
    pub fn get(&self) -> Result<Curve> {
        curve(&self.curve)
    }

    /// The same, for a command that adds points.
    pub fn with_addition(&self) -> Result<Curve> {
        let curve = self.get()?;
        require_addition(curve).map(|()| curve).map_err(|error| Failure::Usage(error.to_string()))
    }

    /// The curve file, if it is one.
    pub fn path(&self) -> Option<&Path> {
        lookup::is_path(&self.curve).then(|| Path::new(&self.curve))
    }
}

#[derive(Args)]
pub struct ThreadsOption {
    /// Compute on up to N threads [default: all cores]
    #[arg(long, value_name = "N", value_parser = thread_count)]
    threads: Option<usize>,
}

impl ThreadsOption {
    /// Threads beyond the cores only take memory. A few are allowed, since a container's share of
    /// the cores is rounded down.
    pub fn get(&self) -> usize {
        let cores = cores();
        self.threads.unwrap_or(cores).min(cores.clamp(4, MOST_THREADS))
    }
}

/// How many threads can run at once.
pub fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}

/// Clap's own range check would repeat the value.
fn thread_count(text: &str) -> std::result::Result<usize, &'static str> {
    text.parse().ok().filter(|count| (1..=1024).contains(count)).ok_or("it is from 1 to 1024")
}

/// Reads the value of `--window`. The library knows each method's range.
pub fn window_width(text: &str) -> std::result::Result<u32, &'static str> {
    text.parse().or(Err("it is a small number of bits"))
}

/// Fails if `ENDOMUL_BACKEND` is bad, which the library's operators would pass over.
pub fn check_backend() -> Result {
    Curve::all().take(1).try_for_each(|first| lookup::curve(first.name()).map(drop))
}

/// Reads the value of `--curve`.
pub fn curve(name: &str) -> Result<Curve> {
    lookup::curve(name).map_err(|failure| match failure {
        Failure::Usage(why) => Failure::Usage(format!("--curve: {why}")),
        other => other,
    })
}

/// What the command line calls one of an option's choices.
pub fn name_of(choice: &impl ValueEnum) -> String {
    choice.to_possible_value().map(|value| value.get_name().into()).unwrap_or_default()
}

/// What `--method` and `--window` ask for.
pub fn method(name: Option<&str>, window: Option<u32>) -> Method<'_> {
    let method = name.map_or_else(Method::default, Method::named);
    window.map_or(method, |width| method.window(width))
}

pub fn multiplier(curve: Curve, method: Method<'_>, vartime: bool) -> Result<Multiplier> {
    let new = if vartime { Multiplier::new_vartime } else { Multiplier::new };
    new(curve, method).map_err(|error| Failure::Usage(explain(curve, error)))
}

/// Fails on a curve whose points have no sums.
pub fn require_addition(curve: Curve) -> std::result::Result<(), endomul::Error> {
    curve.identity().try_add(&curve.identity()).map(drop)
}

/// Says why `curve` refused a method, and what to type instead.
pub fn explain(curve: Curve, error: endomul::Error) -> String {
    match error.kind() {
        ErrorKind::UnknownMethod => {
            format!("--method: {error}; it has {}", curve.methods().collect::<Vec<_>>().join(", "))
        }
        ErrorKind::NotConstantTime => format!("{error}; pass --vartime if the scalars are public"),
        ErrorKind::Window => format!("--window: {error}"),
        _ => error.to_string(),
    }
}
