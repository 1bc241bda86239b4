//! Delays Ctrl-C and other fatal signals. There is no handler, so they then end the process as
//! usual.

/// Runs `work` with those signals blocked on this thread, and for good on the threads that it
/// starts. Since all other threads start so, no signal can end the process inside `work`.
#[cfg(unix)]
pub fn deferred<T>(work: impl FnOnce() -> T) -> T {
    use nix::sys::signal::{SigSet, SigmaskHow, Signal};

    let fatal = [Signal::SIGINT, Signal::SIGTERM, Signal::SIGHUP, Signal::SIGQUIT];
    let before = SigSet::from_iter(fatal).thread_swap_mask(SigmaskHow::SIG_BLOCK);
    let outcome = work();
    // Neither call can fail on a valid set.
    let _ = before.and_then(|mask| mask.thread_set_mask());
    outcome
}

#[cfg(not(unix))]
pub fn deferred<T>(work: impl FnOnce() -> T) -> T {
    work()
}
