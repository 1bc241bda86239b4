//! Runs the pieces of a job on the calling thread, or on rayon's pool.

use alloc::vec::Vec;

#[cfg(feature = "rayon")]
use rayon::prelude::*;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Spread {
    Here,
    /// The pool that the call is made in, or else the global one.
    #[cfg(feature = "rayon")]
    Pool,
}

impl Spread {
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

    /// Returns what `work` gives for each piece, in order.
    pub fn map<P: Send, T: Send>(
        self,
        pieces: impl Iterator<Item = P>,
        work: &(dyn Fn(P) -> T + Sync),
    ) -> Vec<T> {
        match self {
            Self::Here => pieces.map(work).collect(),
            #[cfg(feature = "rayon")]
            Self::Pool => {
                pieces.collect::<Vec<_>>().into_par_iter().with_max_len(1).map(work).collect()
            }
        }
    }
}
