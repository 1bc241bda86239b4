//! The modes in which a CPU promises that an instruction's time does not depend on its operands.

use core::marker::PhantomData;

/// Keeps this thread in that mode, where the CPU has one, and restores the former mode on drop.
///
/// On aarch64 it is the DIT bit. On an Intel CPU that does not report `MCDT_NO`, a vector product
/// may take a cycle more on some data unless MXCSR holds 0x1FBF, so that value is loaded.
pub struct FixedTiming {
    before: Option<u64>,
    /// The mode belongs to one thread.
    thread: PhantomData<*const ()>,
}

impl FixedTiming {
    /// Enters the mode.
    #[inline]
    #[must_use]
    pub fn enter() -> Self {
        Self { before: mode::is_needed().then(|| mode::swap(mode::FIXED)), thread: PhantomData }
    }
}

impl Drop for FixedTiming {
    #[inline]
    fn drop(&mut self) {
        self.before.map(mode::swap);
    }
}

#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
mod mode {
    use core::arch::x86_64::__cpuid_count;
    use core::sync::atomic::{AtomicU8, Ordering::Relaxed};

    /// The default controls, with every exception flag set.
    pub const FIXED: u64 = 0x1fbf;

    #[inline]
    pub fn is_needed() -> bool {
        static ANSWER: AtomicU8 = AtomicU8::new(u8::MAX);
        if ANSWER.load(Relaxed) == u8::MAX {
            ANSWER.store(ask().into(), Relaxed);
        }
        ANSWER.load(Relaxed) == 1
    }

    #[cold]
    #[allow(unused_unsafe, reason = "older compilers call cpuid unsafe")]
    fn ask() -> bool {
        // SAFETY: every x86-64 CPU has this instruction.
        let leaf = |leaf, subleaf| unsafe { __cpuid_count(leaf, subleaf) };
        let is_intel = leaf(0, 0).ebx.to_le_bytes() == *b"Genu";
        let mcdt_no = || leaf(0, 0).eax >= 7 && leaf(7, 0).eax >= 2 && leaf(7, 2).edx >> 5 & 1 == 1;
        is_intel && !mcdt_no()
    }

    pub fn swap(value: u64) -> u64 {
        let mut before = 0u32;
        // SAFETY: the value is `FIXED`, whose controls are those that Rust assumes, or else the
        // one that the thread had.
        unsafe {
            core::arch::asm!(
                "stmxcsr [{}]", "ldmxcsr [{}]",
                in(reg) &mut before, in(reg) &(value as u32),
                options(nostack),
            );
        }
        before.into()
    }
}

#[cfg(target_arch = "aarch64")]
mod mode {
    pub const FIXED: u64 = 1 << 24;

    #[inline]
    pub fn is_needed() -> bool {
        cpufeatures::new!(features, "dit");
        features::get()
    }

    pub fn swap(value: u64) -> u64 {
        let before;
        // SAFETY: the CPU has DIT, which this names by its number. The bit changes only timing,
        // and the barrier keeps later instructions from starting under the former one.
        unsafe {
            core::arch::asm!(
                "mrs {}, S3_3_C4_C2_5", "msr S3_3_C4_C2_5, {}", "isb",
                out(reg) before, in(reg) value,
                options(nostack, preserves_flags),
            );
        }
        before
    }
}

#[cfg(not(any(all(target_arch = "x86_64", target_feature = "sse2"), target_arch = "aarch64")))]
mod mode {
    pub const FIXED: u64 = 0;

    pub fn is_needed() -> bool {
        false
    }

    pub fn swap(value: u64) -> u64 {
        value
    }
}

#[cfg(test)]
mod tests {
    use super::{FixedTiming, PhantomData, mode};

    #[test]
    fn the_mode_is_set_and_then_restored() {
        let read = || {
            let value = mode::swap(mode::FIXED);
            mode::swap(value);
            value
        };
        // Any x86-64 CPU can take the mode, though few need it.
        if mode::is_needed() || cfg!(all(target_arch = "x86_64", target_feature = "sse2")) {
            let before = read();
            let guard = FixedTiming { before: Some(mode::swap(mode::FIXED)), thread: PhantomData };
            assert_eq!(read(), mode::FIXED);
            drop(guard);
            assert_eq!(read(), before);
            assert_ne!(before, mode::FIXED);
        }
    }
}
