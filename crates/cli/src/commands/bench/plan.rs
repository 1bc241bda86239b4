//! Turns the options into the list of measurements, before anything is timed.

use clap::ValueEnum;
use endomul::{Curve, FixedBase, Hasher, Method, Multiplier, Scalar, Schedule, Workers};
use num_bigint::BigUint;

use crate::failure::{self, Failure, Result};
use crate::measure::workload::Task;
use crate::options;

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
#[value(rename_all = "snake_case")]
pub enum Op {
    /// kP, with nothing kept about P
    Mul,
    /// kG, from a table built beforehand
    MulBase,
    /// aG + bP
    MulDouble,
    /// One of 4096 products with the same k
    MulBatch,
    /// One of 4096 products, each with a scalar of its own
    MulEach,
    /// A whole sum of 1024 products, with nothing kept about the points
    Msm1024,
    /// The same, of 65536
    Msm65536,
    /// A whole sum over 4096 points that were prepared beforehand, in at most 64 MiB
    MsmFixed4096,
    /// A whole transform of 4096 points
    Fft4096,
    /// Reading and checking one compressed point
    Decode,
    /// One of 4096 compressed points, read and checked
    DecodeBatch,
    /// One of 4096 messages of 32 bytes, hashed to an affine point
    HashBatch,
}

const BATCH: usize = 4096;

impl Op {
    pub fn name(self) -> String {
        options::name_of(&self)
    }
}

/// What one line of the report times.
pub struct Subject {
    pub op: Op,
    pub method: &'static str,
    pub window: Option<u32>,
    pub constant_time: bool,
    /// The number of workers and their schedule, if there are several.
    pub sharing: Option<(usize, &'static str)>,
    pub task: Task,
}

impl Subject {
    /// How many of the reported operations one call does.
    pub fn per_call(&self) -> usize {
        if matches!(self.op, Op::MulBatch | Op::MulEach | Op::DecodeBatch | Op::HashBatch) {
            BATCH
        } else {
            1
        }
    }
}

/// Adds each product again, on `count` workers under each schedule. One that cannot be shared is
/// skipped with a note, but it is an error if none can.
pub fn add_shared(plan: &mut [(Curve, Vec<Subject>)], count: usize) -> Result {
    let (mut refusals, mut any) = (Vec::new(), false);
    for (curve, subjects) in plan {
        for index in 0..subjects.len() {
            let Subject { op, method, window, constant_time, task: Task::Mul(multiplier), .. } =
                subjects[index]
            else {
                continue;
            };
            for (kind, schedule) in [(Schedule::Split, "split"), (Schedule::Pipelined, "pipelined")]
            {
                match Workers::new(multiplier, count, kind) {
                    Ok(workers) => {
                        let task = Task::Shared(Box::new(workers.into()));
                        let sharing = Some((count, schedule));
                        subjects.push(Subject { op, method, window, constant_time, sharing, task });
                        any = true;
                    }
                    Err(error) => refusals.push(format!("--workers {count} on {curve}: {error}")),
                }
            }
        }
    }
    refusals.dedup();
    if !any {
        return Err(Failure::Usage(refusals.pop().unwrap_or("--workers needs --op mul".into())));
    }
    refusals.iter().for_each(|refusal| failure::say("note", format!("skipped {refusal}")));
    Ok(())
}

/// Returns each curve's subjects. A method or a window that a curve lacks is skipped with a note,
/// but is an error if every curve lacks it.
pub fn subjects(
    curves: &[Curve],
    ops: &[Op],
    methods: &[String],
    windows: &[u32],
    only_vartime: bool,
) -> Result<Vec<(Curve, Vec<Subject>)>> {
    let mut plan: Vec<_> = curves.iter().map(|&curve| (curve, Vec::new())).collect();
    let mut notes = Vec::new();
    for &op in ops {
        if matches!(op, Op::Decode | Op::DecodeBatch) {
            plan.iter_mut().for_each(|(_, subjects)| subjects.push(decoding(op)));
            continue;
        } else if op == Op::HashBatch {
            add_hashing(&mut plan, &mut notes)?;
            continue;
        }
        for name in or_default(methods.iter().map(String::as_str)) {
            for window in or_default(windows.iter().copied()) {
                let mut refusals = Vec::new();
                for (curve, subjects) in &mut plan {
                    match products(*curve, op, name, window, only_vartime) {
                        Ok(found) => subjects.extend(found),
                        Err(reason) => refusals.push((*curve, reason)),
                    }
                }
                if refusals.len() == curves.len()
                    && let Some((_, reason)) = refusals.first()
                {
                    return Err(Failure::Usage(reason.clone()));
                }
                // Some curve has the method, so its name is not a misplaced scalar.
                let name = name.map_or_else(|| op.name(), String::from);
                let note = |(curve, reason)| format!("skipped {name} on {curve}: {reason}");
                notes.extend(refusals.into_iter().map(note));
            }
        }
    }
    notes.dedup();
    notes.iter().for_each(|note| failure::say("note", note));
    plan.retain(|(_, subjects)| !subjects.is_empty());
    Ok(plan)
}

/// The given values, or one `None` for the default.
fn or_default<T>(given: impl ExactSizeIterator<Item = T>) -> Vec<Option<T>> {
    if given.len() == 0 { vec![None] } else { given.map(Some).collect() }
}

fn decoding(op: Op) -> Subject {
    Subject {
        op,
        method: "compressed",
        window: None,
        constant_time: false,
        sharing: None,
        task: if op == Op::Decode { Task::Decode } else { Task::DecodeBatch(BATCH) },
    }
}

/// A curve without a suite is skipped with a note, but it is an error if none has one.
fn add_hashing(plan: &mut [(Curve, Vec<Subject>)], notes: &mut Vec<String>) -> Result {
    let mut refusals = Vec::new();
    for (curve, subjects) in &mut *plan {
        match Hasher::new(*curve, "endomul-bench") {
            Ok(hasher) => subjects.push(Subject {
                op: Op::HashBatch,
                method: hasher.suite(),
                window: None,
                constant_time: true,
                sharing: None,
                task: Task::HashBatch(Box::new(hasher), BATCH),
            }),
            Err(error) => refusals.push(format!("hash_batch: {error}")),
        }
    }
    if let Some(first) = refusals.first().filter(|_| refusals.len() == plan.len()) {
        return Err(Failure::Usage(format!("--op {first}")));
    }
    notes.extend(refusals.iter().map(|refusal| format!("skipped {refusal}")));
    Ok(())
}

/// Returns a subject for each form of the method that can run `op`, or why there is none.
fn products(
    curve: Curve,
    op: Op,
    name: Option<&str>,
    window: Option<u32>,
    only_vartime: bool,
) -> std::result::Result<Vec<Subject>, String> {
    let method = options::method(name, window);
    let forms = match (Multiplier::new(curve, method), Multiplier::new_vartime(curve, method)) {
        (_, Ok(public)) if only_vartime => vec![public],
        (Ok(secret), Ok(public)) if !public.is_constant_time() => vec![secret, public],
        (Ok(only), _) | (_, Ok(only)) => vec![only],
        (_, Err(error)) => return Err(options::explain(curve, error)),
    };
    if matches!(op, Op::MulDouble | Op::Msm1024 | Op::Msm65536 | Op::MsmFixed4096 | Op::Fft4096) {
        options::require_addition(curve).map_err(|error| format!("--op {}: {error}", op.name()))?;
    }
    let root = (op == Op::Fft4096).then(|| root_of_unity(curve, BATCH)).transpose()?;
    let subject = |form: &Multiplier| {
        let task = match op {
            Op::MulBase if method != Method::default() => {
                Task::Kept(Box::new(kept_table(curve, form)?))
            }
            Op::MulBase => Task::MulBase(*form),
            Op::MulDouble => Task::MulDouble(*form),
            Op::MulBatch => Task::MulBatch(*form, BATCH),
            Op::MulEach => Task::MulEach(*form, BATCH),
            Op::Msm1024 => Task::Msm(*form, 1024),
            Op::Msm65536 => Task::Msm(*form, 65536),
            Op::MsmFixed4096 => Task::MsmFixed(*form, BATCH),
            Op::Fft4096 => Task::Fft(*form, BATCH, Box::new(root.clone()?)),
            Op::Mul | Op::Decode | Op::DecodeBatch | Op::HashBatch => Task::Mul(*form),
        };
        let (method, constant_time) = (form.method(), form.is_constant_time());
        Some(Subject { op, method, window, constant_time, sharing: None, task })
    };
    let subjects: Vec<_> = forms.iter().filter_map(subject).collect();
    if subjects.is_empty() { Err(no_table(curve, forms[0].method())) } else { Ok(subjects) }
}

/// Returns a scalar of that `order`, which is a power of two above 1.
fn root_of_unity(curve: Curve, order: usize) -> std::result::Result<Scalar, String> {
    let r = BigUint::from_bytes_be(&curve.order_be_bytes());
    let units = &r - 1u8;
    if &units % order != BigUint::ZERO {
        return Err(format!("a transform of {order} points needs {order} to divide r - 1"));
    }
    let nonsquare = (2u32..).map(BigUint::from).find(|g| g.modpow(&(&units >> 1), &r) == units);
    let root = nonsquare.expect("half of all numbers are").modpow(&(&units / order), &r);
    Scalar::from_be_bytes(&root.to_bytes_be()).map_err(|error| error.to_string())
}

fn kept_table(curve: Curve, multiplier: &Multiplier) -> Option<FixedBase> {
    multiplier.fixed_base(&curve.generator()).ok().filter(FixedBase::has_table)
}

fn no_table(curve: Curve, method: &str) -> String {
    let keeps_table = |name: &&str| {
        let form = Multiplier::new_vartime(curve, Method::named(name));
        form.is_ok_and(|form| kept_table(curve, &form).is_some())
    };
    let others = curve.methods().filter(keeps_table).collect::<Vec<_>>().join(" or ");
    let advice = if others.is_empty() { others } else { format!("; pass --method {others}") };
    format!("mul_base needs a table that is kept between calls, and {method} keeps none{advice}")
}
