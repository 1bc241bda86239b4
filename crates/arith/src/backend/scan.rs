//! Table look-ups that read every entry.

use bytemuck::Pod;

#[cfg(not(umaal))]
use super::Portable;
use crate::Mask;

/// Look-ups by a secret index.
pub trait Scan: Copy {
    /// Returns `table[index]`, or zeros past the end. An entry is made of `u64`s.
    #[inline]
    fn scan<T: Pod>(self, table: &[T], index: u32) -> T {
        let mut found = [T::zeroed()];
        let words: &mut [u64] = bytemuck::cast_slice_mut(&mut found);
        for (i, entry) in table.iter().enumerate() {
            let here = Mask::zero(i as u64 ^ u64::from(index)).word();
            let entry: &[u64] = bytemuck::cast_slice(core::slice::from_ref(entry));
            for (word, limb) in words.iter_mut().zip(entry) {
                *word |= limb & here;
            }
        }
        found[0]
    }
}

#[cfg(not(umaal))]
impl Scan for Portable {}

#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
impl Scan for super::Adx {
    #[inline(always)]
    fn scan<T: Pod>(self, table: &[T], index: u32) -> T {
        if const { size_of::<T>() >= 32 && size_of::<T>() <= 32 * avx2::MAX_CHUNKS } {
            // SAFETY: `self` proves AVX2, and the size is in range.
            unsafe { avx2::scan(table, index) }
        } else {
            Portable.scan(table, index)
        }
    }
}

#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
mod avx2 {
    use core::arch::x86_64::*;

    pub const MAX_CHUNKS: usize = 16;

    /// # Safety
    /// The CPU has AVX2, and `T` takes from 1 to `MAX_CHUNKS` chunks of 32 bytes.
    #[target_feature(enable = "avx2")]
    pub unsafe fn scan<T: bytemuck::Pod>(table: &[T], index: u32) -> T {
        let chunks = size_of::<T>().div_ceil(32);
        // The last chunk may overlap the one before it.
        let offset = |chunk: usize| (32 * chunk).min(size_of::<T>() - 32);
        let mut countdown = _mm256_set1_epi32(index as i32);
        // SAFETY: the template is a comment. It hides that the lanes are equal, which would let
        // the compiler compare one of them and branch.
        unsafe {
            core::arch::asm!("/* {0} */", inout(ymm_reg) countdown, options(pure, nomem, nostack, preserves_flags))
        };
        let mut sums = [_mm256_setzero_si256(); MAX_CHUNKS];
        for entry in table {
            let here = _mm256_cmpeq_epi32(countdown, _mm256_setzero_si256());
            countdown = _mm256_sub_epi32(countdown, _mm256_set1_epi32(1));
            for (chunk, sum) in sums[..chunks].iter_mut().enumerate() {
                // SAFETY: the 32 bytes at this offset lie inside the entry, which has no padding.
                let bytes = unsafe {
                    _mm256_loadu_si256(core::ptr::from_ref(entry).byte_add(offset(chunk)).cast())
                };
                *sum = _mm256_or_si256(*sum, _mm256_and_si256(bytes, here));
            }
        }
        let mut found = T::zeroed();
        for (chunk, sum) in sums[..chunks].iter().enumerate() {
            // SAFETY: the 32 bytes at this offset lie inside `found`, and any bytes are a `T`.
            unsafe {
                _mm256_storeu_si256(
                    core::ptr::from_mut(&mut found).byte_add(offset(chunk)).cast(),
                    *sum,
                )
            };
        }
        found
    }
}
