//! Without an argument, prints `LIBRARY CURVE OP PRODUCTS X` for each job, where X is the end of a result.
//! With the number of a job, runs it between two marks. In WebAssembly, `time.cjs` calls `run`.

mod jobs;

use std::cell::RefCell;
use std::hint::black_box;

thread_local! {
    static JOBS: RefCell<Vec<jobs::Job>> = RefCell::new(jobs::all());
}

#[cfg(not(target_family = "wasm"))]
fn say(line: &str) {
    println!("{line}");
}

#[cfg(target_family = "wasm")]
fn say(line: &str) {
    #[link(wasm_import_module = "host")]
    unsafe extern "C" {
        safe fn print(bytes: *const u8, len: usize);
    }
    print(line.as_ptr(), line.len());
}

#[unsafe(no_mangle)]
#[inline(never)]
extern "C" fn trace_mark() {
    black_box(trace_mark as extern "C" fn());
}

#[unsafe(no_mangle)]
extern "C" fn run(job: usize, times: usize) {
    JOBS.with_borrow_mut(|jobs| {
        trace_mark();
        (0..times).for_each(|_| (jobs[job].run)());
        trace_mark();
    });
}

fn main() {
    match std::env::args().nth(1) {
        Some(job) => run(job.parse().expect("the number of a job"), 1),
        None => JOBS.with_borrow(|jobs| jobs.iter().for_each(|job| say(&(job.describe)()))),
    }
}
