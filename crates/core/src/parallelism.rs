//! Runs the pieces of a job on the calling thread, or on rayon's pool.

use alloc::vec::Vec;

use endomul_arith::FixedTiming;
#[cfg(feature = "rayon")]
use rayon::prelude::*;

/// No call of the library goes deeper into the stack than this.
const STACK_BYTES: usize = 48 << 10;

/// Runs secret `work` in the CPU's mode for fixed timing, and then wipes the registers and the stack.
/// A secret in the result must be on the heap.
pub fn wiped<T>(work: impl FnOnce() -> T) -> T {
    #[inline(never)]
    fn below<T>(work: impl FnOnce() -> T) -> T {
        let _timing = FixedTiming::enter();
        work()
    }
    let result = below(work);
    endomul_arith::clear_registers();
    zeroize::zeroize_stack::<STACK_BYTES>();
    result
}

/// Which threads run a job.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Parallelism {
    /// The calling one.
    Here,
    /// Those of the pool that the call is made in, or else of the global one.
    #[cfg(feature = "rayon")]
    Pool,
}

impl Parallelism {
    /// Their number.
    pub fn threads(self) -> usize {
        match self {
            Self::Here => 1,
            #[cfg(feature = "rayon")]
            Self::Pool => rayon::current_num_threads(),
        }
    }

    /// The length of equal pieces of `len` items: at most `most`, and as many for each thread.
    pub fn piece(self, len: usize, most: usize) -> usize {
        len.div_ceil(len.div_ceil(most).next_multiple_of(self.threads()).max(1)).max(1)
    }

    /// Returns what `work` gives for each piece, in order. It leaves nothing on a pool's stacks.
    pub fn map<P: Send, T: Send>(
        self,
        pieces: impl Iterator<Item = P>,
        work: &(dyn Fn(P) -> T + Sync),
    ) -> Vec<T> {
        match self {
            Self::Here => pieces.map(work).collect(),
            #[cfg(feature = "rayon")]
            Self::Pool => {
                let pieces = pieces.collect::<Vec<_>>().into_par_iter().with_max_len(1);
                pieces.map(|piece| wiped(|| work(piece))).collect()
            }
        }
    }
}
