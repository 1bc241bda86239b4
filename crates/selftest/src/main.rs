//! Runs the vectors of every curve on each backend, and panics at the first wrong answer.
//!
//! Arguments that name backends or curves restrict it to those.

mod checks;
mod vectors;

use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;

use endomul::Curve;

#[cfg(not(all(target_family = "wasm", target_os = "unknown")))]
fn say(line: &str) {
    println!("{line}");
}

/// Bare WebAssembly has no standard output, so `run.cjs` lends it one.
#[cfg(all(target_family = "wasm", target_os = "unknown"))]
fn say(line: &str) {
    #[link(wasm_import_module = "host")]
    unsafe extern "C" {
        safe fn print(bytes: *const u8, len: usize);
    }
    print(line.as_ptr(), line.len());
}

fn main() {
    if cfg!(target_family = "wasm") {
        std::panic::set_hook(Box::new(|panic| say(&panic.to_string())));
    }
    let (curves, mut backends): (Vec<_>, Vec<_>) =
        std::env::args().skip(1).partition(|name| Curve::named(name).is_ok());
    if backends.is_empty() {
        backends.extend(endomul::backends().map(String::from));
    }
    let is_asked =
        |curve: Curve| curves.is_empty() || curves.iter().any(|name| name == curve.name());

    say(&format!("backends: {}", backends.join(" ")));

    let mut jobs = Vec::new();
    for curve in Curve::all().filter(|&curve| vectors::exist(curve) && is_asked(curve)) {
        // `armv8` is `pmull` or `portable`, by the curve, and `neon` is `pmull` but for its lanes.
        let has_lanes = ["weierstrass", "edwards"].contains(&curve.model());
        let is_repeated = |name: &str| match name {
            "armv8" => true,
            "pmull" => has_lanes,
            _ => name == "neon" && !has_lanes,
        };
        let has_both = ["neon", "pmull"].iter().all(|name| backends.iter().any(|own| own == name));
        let chosen = backends.iter().filter(|name| !has_both || !is_repeated(name));
        jobs.extend(chosen.map(|name| curve.with_backend(name).expect("a backend of this CPU")));
    }
    assert!(!jobs.is_empty(), "no curve has vectors");

    let (next, lines) = (AtomicUsize::new(0), AtomicUsize::new(0));
    let work = || {
        while let Some(&curve) = jobs.get(next.fetch_add(1, Ordering::Relaxed)) {
            lines.fetch_add(checks::run(curve), Ordering::Relaxed);
        }
    };
    match thread::available_parallelism() {
        Ok(count) => thread::scope(|scope| {
            for _ in 0..count.get() {
                scope.spawn(work);
            }
        }),
        Err(_) => work(),
    }
    say(&format!(
        "passed: {} lines on {} pairs of curve and backend",
        lines.into_inner(),
        jobs.len()
    ));
}
