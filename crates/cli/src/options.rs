//! Options that several commands share, and what they select in the library.

use clap::Args;
use endomul::{Curve, ErrorKind, Method, Multiplier};

use crate::failure::{Failure, Result};

/// The least Jaro-Winkler similarity at which a name is worth suggesting.
const SIMILAR: f64 = 0.75;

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
    /// Compute on N threads [default: all cores]
    #[arg(long, value_name = "N", value_parser = thread_count)]
    threads: Option<usize>,
}

impl ThreadsOption {
    pub fn get(&self) -> usize {
        self.threads.unwrap_or_else(|| std::thread::available_parallelism().map_or(1, usize::from))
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

/// Finds or loads a curve, or suggests the nearest name.
pub fn curve(name: &str) -> Result<Curve> {
    if is_path(name) {
        return Curve::from_file(name).map_err(|error| Failure::Input(error.to_string()));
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
