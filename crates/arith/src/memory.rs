//! Memory for values whose size is known only at run time. It is aligned for any vector, starts as
//! zeros, and is wiped after use.

#[cfg(feature = "alloc")]
use alloc::vec::Vec;
use core::mem::MaybeUninit;

/// The words of a cache line.
const LINE: usize = 8;

#[derive(Clone, Copy)]
#[repr(C, align(64))]
struct Line([u64; LINE]);

#[cfg(feature = "alloc")]
const ZEROS: Line = Line([0; LINE]);

#[inline]
fn words_mut(lines: &mut [Line]) -> &mut [u64] {
    // SAFETY: a line is `LINE` words, with no padding.
    unsafe { core::slice::from_raw_parts_mut(lines.as_mut_ptr().cast(), LINE * lines.len()) }
}

#[inline]
fn wipe(lines: &mut [Line]) {
    words_mut(lines).fill(0);
    // The compiler must now take the zeros to be read.
    core::hint::black_box(lines);
}

/// Lends `job` a buffer of each of up to three `lengths`, in words.
///
/// Up to 4 KiB in all are on the stack, and more are on the heap. Without a heap the stack takes
/// up to 64 KiB, which is more than any shipped curve asks for.
#[inline(always)]
pub fn scratch<const N: usize, T>(
    lengths: [usize; N],
    job: impl FnOnce([&mut [u64]; N]) -> T,
) -> T {
    let (mut job, mut result, mut all) = (Some(job), None, [0; BUFFERS]);
    all[..N].copy_from_slice(&lengths);
    lend(all, &mut |buffers| {
        let own = core::array::from_fn(|i| core::mem::take(&mut buffers[i]));
        result = job.take().map(|job| job(own));
    });
    result.expect("the job runs once")
}

/// The most buffers that are lent together.
const BUFFERS: usize = 3;

#[inline(never)]
fn lend(lengths: [usize; BUFFERS], job: &mut dyn FnMut(&mut [&mut [u64]; BUFFERS])) {
    let [a, b, c] = lengths.map(|len| len.next_multiple_of(LINE));
    let mut split = |words: &mut [u64]| {
        let (first, rest) = words.split_at_mut(a);
        let (second, third) = rest.split_at_mut(b);
        job(&mut [&mut first[..lengths[0]], &mut second[..lengths[1]], &mut third[..lengths[2]]]);
    };
    match (a + b + c) / LINE {
        lines @ ..=8 => on_stack::<8>(lines, split),
        lines @ 9..=24 => on_stack::<24>(lines, split),
        lines @ 25..=32 => on_stack::<32>(lines, split),
        lines @ 33..=48 => on_stack::<48>(lines, split),
        lines @ 49..=64 => on_stack::<64>(lines, split),
        #[cfg(feature = "alloc")]
        _ => split(&mut Wiped::zeros(a + b + c)),
        #[cfg(not(feature = "alloc"))]
        lines @ 65..=256 => on_stack::<256>(lines, split),
        #[cfg(not(feature = "alloc"))]
        lines => on_stack::<1024>(lines, &mut split),
    }
}

#[inline(never)]
fn on_stack<const N: usize>(lines: usize, job: impl FnOnce(&mut [u64])) {
    let mut room = [const { MaybeUninit::<Line>::uninit() }; N];
    let used = &mut room[..lines];
    used.fill_with(MaybeUninit::zeroed);
    // SAFETY: these lines have just been written.
    let used = unsafe { &mut *(core::ptr::from_mut(used) as *mut [Line]) };
    job(words_mut(used));
    wipe(used);
}

/// Words on the heap. They are wiped when they are dropped, and when they move to a larger block.
#[cfg(feature = "alloc")]
#[derive(Clone, Default)]
pub struct Wiped {
    lines: Vec<Line>,
    len: usize,
}

#[cfg(feature = "alloc")]
impl Wiped {
    /// Returns `len` zeros.
    pub fn zeros(len: usize) -> Self {
        Self { lines: alloc::vec![ZEROS; len.div_ceil(LINE)], len }
    }

    /// Returns no words, with room for `capacity`.
    pub fn with_capacity(capacity: usize) -> Self {
        Self { lines: Vec::with_capacity(capacity.div_ceil(LINE)), len: 0 }
    }

    /// Returns a copy of `words`.
    pub fn from_words(words: &[u64]) -> Self {
        let mut copy = Self::zeros(words.len());
        copy.copy_from_slice(words);
        copy
    }

    /// Appends `count` zeros, and returns them.
    pub fn grow(&mut self, count: usize) -> &mut [u64] {
        let (start, lines) = (self.len, (self.len + count).div_ceil(LINE));
        if lines > self.lines.capacity() {
            let mut larger = Vec::with_capacity(lines.max(2 * self.lines.len()));
            larger.extend_from_slice(&self.lines);
            wipe(&mut self.lines);
            self.lines = larger;
        }
        self.lines.resize(lines, ZEROS);
        self.len += count;
        &mut self[start..]
    }

    /// Grows or truncates to `len` words.
    pub fn resize(&mut self, len: usize) {
        match len.checked_sub(self.len) {
            Some(more) => _ = self.grow(more),
            None => self.truncate(len),
        }
    }

    /// Wipes and removes the words from `len` on, but keeps the block.
    pub fn truncate(&mut self, len: usize) {
        wipe(&mut self.lines[len.div_ceil(LINE)..]);
        self.lines.truncate(len.div_ceil(LINE));
        words_mut(&mut self.lines)[len..].fill(0);
        self.len = len;
    }
}

#[cfg(feature = "alloc")]
impl core::ops::Deref for Wiped {
    type Target = [u64];

    #[inline]
    fn deref(&self) -> &[u64] {
        // SAFETY: the lines hold at least `len` words.
        unsafe { core::slice::from_raw_parts(self.lines.as_ptr().cast(), self.len) }
    }
}

#[cfg(feature = "alloc")]
impl core::ops::DerefMut for Wiped {
    #[inline]
    fn deref_mut(&mut self) -> &mut [u64] {
        &mut words_mut(&mut self.lines)[..self.len]
    }
}

#[cfg(feature = "alloc")]
impl Drop for Wiped {
    fn drop(&mut self) {
        wipe(&mut self.lines);
    }
}

/// Starts to load `items`, on a CPU that has such a hint. Their address must be public.
#[inline(always)]
pub fn prefetch<T>(items: &[T]) {
    #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
    {
        use core::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        let (start, last) =
            (items.as_ptr().cast::<i8>(), size_of_val(items).saturating_sub(size_of::<T>()));
        for at in (0..last).step_by(size_of::<Line>()).chain([last]) {
            // SAFETY: the target has SSE, and a prefetch never faults.
            unsafe { _mm_prefetch::<_MM_HINT_T0>(start.wrapping_add(at)) };
        }
    }
    let _ = items;
}
