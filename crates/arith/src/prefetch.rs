//! A hint to the cache.

/// Starts to load `value`, on a CPU that has such a hint. Its address must be public.
#[inline(always)]
pub fn prefetch<T>(value: &T) {
    #[cfg(target_arch = "x86_64")]
    for offset in
        (0..size_of::<T>().div_ceil(64)).map(|line| 64 * line).chain(size_of::<T>().checked_sub(1))
    {
        use core::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        let byte = core::ptr::from_ref(value).cast::<i8>().wrapping_add(offset);
        // SAFETY: SSE is part of x86-64, and a prefetch never faults.
        unsafe { _mm_prefetch::<_MM_HINT_T0>(byte) };
    }
    let _ = value;
}
