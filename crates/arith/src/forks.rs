//! Tells a forked child from its parent, without a system call.

/// Returns a number that is another one in every child that is forked after this call.
#[cfg(unix)]
#[inline]
pub fn fork_count() -> usize {
    use core::sync::atomic::{AtomicUsize, Ordering::Relaxed};

    /// Zero until the handler is in place.
    static COUNT: AtomicUsize = AtomicUsize::new(0);
    type Handler = Option<extern "C" fn()>;
    extern "C" fn count() {
        COUNT.fetch_add(1, Relaxed);
    }
    unsafe extern "C" {
        safe fn pthread_atfork(
            before: Handler,
            parent: Handler,
            child: Handler,
        ) -> core::ffi::c_int;
    }
    // A lock could stay taken in a child. Threads that race add a handler each, which does no harm.
    if COUNT.load(Relaxed) == 0 {
        assert_eq!(pthread_atfork(None, None, Some(count)), 0, "there is memory for a handler");
        count();
    }
    COUNT.load(Relaxed)
}

/// Returns zero, since this system cannot fork.
#[cfg(not(unix))]
pub fn fork_count() -> usize {
    0
}
