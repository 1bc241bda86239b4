//! Looks for a difference in time between a fixed scalar and random ones, on this CPU, after dudect
//! (Reparaz, Balasch and Verbauwhede, 2017). It reaches what valgrind cannot run, but a pass proves
//! nothing.
//!
//! ```sh
//! cargo run --release -p endomul --example timing -- [SECONDS] [CURVE]...
//! ```
//! Each line takes SECONDS, by default 1. The run fails if a constant-time call shows a difference,
//! or if a variable-time one does not.

use std::error::Error;
use std::hint::black_box;
use std::process::ExitCode;
use std::time::{Duration, Instant};

use endomul::{Curve, Method, Multiplier, Points, Scalar};
use rand_chacha::ChaCha8Rng;
use rand_core::{RngCore, SeedableRng};

/// The |t| above which dudect reports a leak.
const THRESHOLD: f64 = 10.0;
/// Enough for a batch to fill its lanes and share its inversions.
const BATCH: usize = 64;
/// Calls whose inputs are made together, so that making them leaves no trace on the next call.
const ROUND: usize = 64;

/// The time of a call in nanoseconds, and whether its scalars were the fixed one.
type Sample = (f64, bool);

/// A name, the number of scalars that the call takes, and the call.
type Call<'a> = (&'static str, usize, &'a dyn Fn(&[Scalar]));

fn measure(&(_, count, call): &Call<'_>, bytes: usize, time: Duration) -> Vec<Sample> {
    let (mut rng, mut samples) = (ChaCha8Rng::seed_from_u64(1), Vec::new());
    let end = Instant::now() + time;
    while Instant::now() < end || samples.len() < 4 * ROUND {
        let classes = [(); ROUND].map(|()| rng.next_u32() & 1 == 1);
        let scalar = |i: usize| {
            let mut digits = vec![0; bytes];
            rng.fill_bytes(&mut digits);
            // The scalar 3 is nearly all zero digits, and its product is not the identity.
            let mask = 0u8.wrapping_sub(black_box(u8::from(!classes[i / count])));
            digits.iter_mut().for_each(|digit| *digit &= mask);
            digits[0] |= 3 & !mask;
            Scalar::from_le_bytes(&digits).expect("an order is shorter than the longest scalar")
        };
        let scalars: Vec<_> = (0..ROUND * count).map(scalar).collect();
        let times = scalars.chunks(count).map(|scalars| {
            let start = Instant::now();
            call(black_box(scalars));
            start.elapsed().as_nanos() as f64
        });
        samples.extend(times.zip(classes));
    }
    samples
}

/// Welch's t of the two classes.
fn welch(samples: &[Sample]) -> f64 {
    let [(mean_0, error_0), (mean_1, error_1)] = [false, true].map(|class| {
        let times = || samples.iter().filter(|sample| sample.1 == class).map(|sample| sample.0);
        let count = times().count() as f64;
        let mean = times().sum::<f64>() / count;
        (mean, times().map(|time| (time - mean).powi(2)).sum::<f64>() / (count - 1.0) / count)
    });
    (mean_0 - mean_1) / (error_0 + error_1).sqrt()
}

/// The largest |t| over all samples, and over the fastest 1/2, 3/4, 7/8 and so on of them: the
/// slowest are mostly interruptions.
fn statistic(mut samples: Vec<Sample>) -> f64 {
    // The first round warms the caches, and builds the generator's table.
    let samples = &mut samples[ROUND..];
    samples.sort_by(|a, b| a.0.total_cmp(&b.0));
    let crops = (1..12).map(|halvings| samples.len() - (samples.len() >> halvings));
    crops.chain([samples.len()]).map(|kept| welch(&samples[..kept]).abs()).fold(0.0, f64::max)
}

/// Prints a line for each call, and returns whether all are as the multiplier says.
fn check(curve: Curve, multiplier: Multiplier, time: Duration) -> Result<bool, Box<dyn Error>> {
    let multiples = (0..BATCH as u64).map(|n| curve.generator() * Scalar::from(1000 + n));
    let points = Points::from_points(curve, multiples)?;
    let point = curve.generator() * Scalar::from(77);
    let base = multiplier.fixed_base(&point)?;
    let calls: [Call<'_>; 8] = [
        ("mul", 1, &|k| _ = black_box(multiplier.mul(&point, &k[0]))),
        ("mul_batch", 1, &|k| _ = black_box(multiplier.mul_batch(&points, &k[0]))),
        ("mul_each", BATCH, &|k| _ = black_box(multiplier.mul_each(&points, k))),
        ("mul_base", 1, &|k| _ = black_box(multiplier.mul_base(&k[0]))),
        ("mul_base_each", BATCH, &|k| _ = black_box(multiplier.mul_base_each(k))),
        ("fixed_base", 1, &|k| _ = black_box(base.mul(&k[0]))),
        ("mul_double", 2, &|k| _ = black_box(multiplier.mul_double(&k[0], &point, &k[1]))),
        ("msm", BATCH, &|k| _ = black_box(multiplier.msm(&points, k))),
    ];
    // The last two need an addition.
    let calls = &calls[..if point.try_add(&point).is_ok() { 8 } else { 6 }];
    let (backend, constant) = (curve.backend(), multiplier.is_constant_time());
    let (form, mut passed) = (if constant { "constant" } else { "vartime" }, true);
    for call in calls {
        let samples = measure(call, curve.order_be_bytes().len(), time);
        let (name, count, t) = (call.0, samples.len(), statistic(samples));
        let (verdict, is_fine) = match (constant, t > THRESHOLD) {
            (true, true) => ("LEAK", false),
            (false, true) => ("leak, as expected", true),
            // Where there are lanes, both forms of `mul_each` run the constant-time loop.
            (false, false) if name != "mul_each" => ("MISSED: measure for longer", false),
            (_, false) => ("no leak seen", true),
        };
        println!(
            "{curve:14} {backend:9} {form:9} {name:14} {count:8} calls  |t| {t:8.1}  {verdict}"
        );
        passed &= is_fine;
    }
    Ok(passed)
}

fn main() -> Result<ExitCode, Box<dyn Error>> {
    let mut arguments = std::env::args().skip(1).peekable();
    let seconds = arguments.next_if(|first| first.parse::<f64>().is_ok());
    let time = Duration::try_from_secs_f64(seconds.map_or(Ok(1.0), |text| text.parse())?)?;
    let named = arguments.map(|name| Curve::named(&name)).collect::<Result<Vec<_>, _>>()?;
    let mut passed = true;
    for curve in if named.is_empty() { Curve::all().collect() } else { named } {
        for backend in endomul::backends() {
            let curve = curve.with_backend(backend)?;
            passed &= check(curve, Multiplier::new(curve, Method::default())?, time)?;
            let vartime = Multiplier::new_vartime(curve, Method::default())?;
            passed &= vartime.is_constant_time() || check(curve, vartime, time)?;
        }
    }
    Ok(if passed { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
