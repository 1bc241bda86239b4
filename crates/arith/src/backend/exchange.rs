//! Table updates that rewrite every entry.

use bytemuck::Pod;

use super::Portable;
use crate::Mask;

/// Writes by a secret index.
pub trait Exchange: Copy {
    /// Stores `value` in `table[put]`, then loads it from `table[get]`, in one pass. An entry is
    /// made of `u64`s.
    #[inline]
    fn exchange<T: Pod>(self, table: &mut [T], value: &mut T, put: u32, get: u32) {
        let stored = [core::mem::replace(value, T::zeroed())];
        let stored: &[u64] = bytemuck::cast_slice(&stored);
        let found: &mut [u64] = bytemuck::cast_slice_mut(core::slice::from_mut(value));
        for (i, entry) in table.iter_mut().enumerate() {
            let [put, get] = [put, get].map(|index| Mask::zero(i as u64 ^ u64::from(index)));
            let entry: &mut [u64] = bytemuck::cast_slice_mut(core::slice::from_mut(entry));
            for ((word, stored), found) in entry.iter_mut().zip(stored).zip(&mut *found) {
                *word = put.select(*stored, *word);
                *found |= *word & get.word();
            }
        }
    }
}

impl Exchange for Portable {}

#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
impl Exchange for super::Adx {
    #[inline(always)]
    fn exchange<T: Pod>(self, table: &mut [T], value: &mut T, put: u32, get: u32) {
        if const { size_of::<T>().is_multiple_of(16) && size_of::<T>() <= 32 * avx2::MAX_CHUNKS } {
            // SAFETY: `self` proves AVX2, and the size fits.
            unsafe { avx2::exchange(table, value, put, get) }
        } else {
            Portable.exchange(table, value, put, get)
        }
    }
}

#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
mod avx2 {
    use core::arch::x86_64::*;

    pub const MAX_CHUNKS: usize = 8;

    /// # Safety
    /// The CPU has AVX2, and `T` takes up to `MAX_CHUNKS` chunks of 32 bytes, the last maybe half.
    #[target_feature(enable = "avx2")]
    pub unsafe fn exchange<T: bytemuck::Pod>(table: &mut [T], value: &mut T, put: u32, get: u32) {
        let chunks = size_of::<T>().div_ceil(32);
        let is_half = |chunk: usize| 32 * chunk + 16 == size_of::<T>();
        // SAFETY: for `chunk < chunks` the bytes lie inside the entry, which has no padding.
        let load = |entry: &T, chunk: usize| unsafe {
            let at = core::ptr::from_ref(entry).byte_add(32 * chunk);
            if is_half(chunk) {
                _mm256_zextsi128_si256(_mm_loadu_si128(at.cast()))
            } else {
                _mm256_loadu_si256(at.cast())
            }
        };
        // SAFETY: as above, and any bytes are a `T`.
        let store = |entry: &mut T, chunk: usize, bytes: __m256i| unsafe {
            let at = core::ptr::from_mut(entry).byte_add(32 * chunk);
            if is_half(chunk) {
                _mm_storeu_si128(at.cast(), _mm256_castsi256_si128(bytes));
            } else {
                _mm256_storeu_si256(at.cast(), bytes);
            }
        };
        let (put, get) = (_mm256_set1_epi32(put as i32), _mm256_set1_epi32(get as i32));
        let mut index = _mm256_setzero_si256();
        let mut found = [index; MAX_CHUNKS];
        for entry in table {
            let (mut put, mut get) =
                (_mm256_cmpeq_epi32(index, put), _mm256_cmpeq_epi32(index, get));
            // SAFETY: the template is a comment. It hides that these are masks, which would let
            // the compiler branch or skip a store.
            unsafe {
                core::arch::asm!(
                    "/* {0} {1} */", inout(ymm_reg) put, inout(ymm_reg) get,
                    options(pure, nomem, nostack, preserves_flags),
                );
            }
            index = _mm256_add_epi32(index, _mm256_set1_epi32(1));
            for (chunk, sum) in found[..chunks].iter_mut().enumerate() {
                let bytes = _mm256_blendv_epi8(load(entry, chunk), load(value, chunk), put);
                store(entry, chunk, bytes);
                *sum = _mm256_or_si256(*sum, _mm256_and_si256(bytes, get));
            }
        }
        for (chunk, sum) in found[..chunks].iter().enumerate() {
            store(value, chunk, *sum);
        }
    }
}
