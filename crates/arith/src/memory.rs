//! Memory for values whose size is known only at run time. It is aligned for any vector, starts as
//! zeros, and is wiped after use.

#[cfg(feature = "alloc")]
use alloc::vec::Vec;
use core::mem::MaybeUninit;

/// Starts an operation that only lists of points use, and they need a heap. A table of functions would
/// keep its code in every program, but without a heap this leaves none.
#[inline(always)]
pub fn only_with_heap() {
    if const { !cfg!(feature = "alloc") } {
        unreachable!()
    }
}

/// The words of a cache line.
const LINE: usize = 8;

#[derive(Clone, Copy)]
#[repr(C)]
// 32-bit ARM has no lanes, and often little stack.
#[cfg_attr(not(target_arch = "arm"), repr(align(64)))]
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
    lend(&all, &mut |buffers| {
        let own = core::array::from_fn(|i| core::mem::take(&mut buffers[i]));
        result = job.take().map(|job| job(own));
    });
    result.expect("the job runs once")
}

/// The most buffers that are lent together.
const BUFFERS: usize = 3;

type Job<'a> = &'a mut dyn FnMut(&mut [&mut [u64]; BUFFERS]);

#[inline(never)]
#[allow(clippy::match_overlapping_arm, reason = "the first size that fits is taken")]
fn lend(lengths: &[usize; BUFFERS], job: Job<'_>) {
    match lengths.iter().map(|len| len.div_ceil(LINE)).sum() {
        lines @ ..=8 => on_stack::<8>(lines, lengths, job),
        lines @ ..=24 => on_stack::<24>(lines, lengths, job),
        lines @ ..=32 => on_stack::<32>(lines, lengths, job),
        lines @ ..=48 => on_stack::<48>(lines, lengths, job),
        lines @ ..=64 => on_stack::<64>(lines, lengths, job),
        #[cfg(feature = "alloc")]
        lines => share_out(&mut Wiped::zeros(lines * LINE), lengths, job),
        #[cfg(not(feature = "alloc"))]
        lines @ ..=256 => on_stack::<256>(lines, lengths, job),
        #[cfg(not(feature = "alloc"))]
        lines => on_stack::<1024>(lines, lengths, job),
    }
}

#[inline(always)]
fn share_out(words: &mut [u64], &[a, b, c]: &[usize; BUFFERS], job: Job<'_>) {
    let (first, rest) = words.split_at_mut(a.next_multiple_of(LINE));
    let (second, third) = rest.split_at_mut(b.next_multiple_of(LINE));
    job(&mut [&mut first[..a], &mut second[..b], &mut third[..c]]);
}

#[inline(never)]
fn on_stack<const N: usize>(lines: usize, lengths: &[usize; BUFFERS], job: Job<'_>) {
    in_room(&mut [const { MaybeUninit::uninit() }; N][..lines], lengths, job);
}

#[inline(never)]
fn in_room(room: &mut [MaybeUninit<Line>], lengths: &[usize; BUFFERS], job: Job<'_>) {
    room.fill_with(MaybeUninit::zeroed);
    // SAFETY: these lines have just been written.
    let room = unsafe { &mut *(core::ptr::from_mut(room) as *mut [Line]) };
    share_out(words_mut(room), lengths, job);
    wipe(room);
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
