//! Options that several commands share, and what they select in the library.

use clap::Args;
use endomul::{Curve, ErrorKind, Method, Multiplier};

use crate::failure::{Failure, Result};
use crate::input;

/// The least Jaro-Winkler similarity at which a name is worth suggesting.
const SIMILAR: f64 = 0.75;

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
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        self.threads.unwrap_or(cores).min(cores.clamp(4, MOST_THREADS))
    }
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
    Curve::all().take(1).try_for_each(|first| curve(first.name()).map(drop))
}

/// Whether `name` is meant as a curve file. A shipped name wins over a file of that name.
pub fn is_path(name: &str) -> bool {
    let looks_like_one =
        name.contains(std::path::is_separator) || name.to_lowercase().ends_with(".toml");
    Curve::named(name).is_err() && (looks_like_one || std::path::Path::new(name).is_file())
}

/// Reads the text of a curve file.
pub fn curve_file(path: &str) -> Result<String> {
    let cause = match endomul_params::read_text(path.as_ref()) {
        Ok(text) if !input::is_binary(text.as_bytes()) => return Ok(text),
        Ok(_) => "this is binary data, not a curve file; if it is text, save it as UTF-8".into(),
        Err(error) => error.to_string(),
    };
    Err(Failure::Input(format!("{path}: {cause}")))
}

/// The same as [`curve`], for a command that has no `--curve`.
pub fn positional_curve(name: &str) -> Result<Curve> {
    curve(name).map_err(|failure| match failure {
        Failure::Usage(why) => Failure::Usage(why.replace("--curve: ", "")),
        other => other,
    })
}

/// Finds or loads a curve, or suggests the nearest name.
pub fn curve(name: &str) -> Result<Curve> {
    if is_path(name) {
        let loaded = Curve::from_toml(&curve_file(name)?);
        return loaded.map_err(|error| Failure::Input(format!("{name}: {error}")));
    }
    Curve::named(name).map_err(|error| {
        Failure::Usage(match (error.kind(), nearest_curve(name)) {
            // Its neighbour by spelling is another curve, and keys on it would match nobody's.
            (ErrorKind::UnknownCurve, _) if names_a_nist_prime_curve(name) => {
                format!("--curve: {error}; it has no endomorphism, but runs from a curve file such as examples/p256.toml")
            }
            (ErrorKind::UnknownCurve, Some(near)) => {
                format!("--curve: {error}; did you mean {near}? `endomul curves` lists them")
            }
            (ErrorKind::UnknownCurve, None) => {
                format!("--curve: {error}; `endomul curves` lists them")
            }
            _ => error.to_string(),
        })
    })
}

/// Whether `name` is like `P-256`, `nistp256`, `prime256v1` or `secp256r1`.
fn names_a_nist_prime_curve(name: &str) -> bool {
    let letters = name.to_lowercase().replace(|c: char| c.is_ascii_digit() || c == '-', "");
    name.contains(|c: char| c.is_ascii_digit())
        && ["p", "nistp", "primev", "secpr"].contains(&letters.as_str())
}

fn nearest_curve(typed: &str) -> Option<&'static str> {
    let typed = typed.to_lowercase();
    Curve::all()
        .flat_map(|curve| curve.aliases().chain([curve.name()]))
        .map(|name| (strsim::jaro_winkler(&typed, &name.to_lowercase()), name))
        .filter(|&(similarity, _)| similarity >= SIMILAR)
        .max_by(|a, b| a.0.total_cmp(&b.0))
        .map(|(_, name)| name)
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
