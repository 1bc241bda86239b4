//! The instructions of the backend `ifma` on plain arrays, for tests on any CPU. They check their
//! operands, and can be counted.

use core::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

use super::{Madd52, Plain, Vectors};
use crate::{Mask, taint};

type Vector = [u64; 8];

const LOW: u64 = (1 << 52) - 1;

static COUNTING: AtomicBool = AtomicBool::new(false);
static COUNTS: [AtomicUsize; 2] = [const { AtomicUsize::new(0) }; 2];

/// Numbers of vector instructions. Loads, stores and broadcasts are left out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Instructions {
    /// Those that multiply.
    pub products: usize,
    /// All others.
    pub others: usize,
}

/// The twin of [`Ifma`](super::Ifma).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct IfmaTwin;

impl IfmaTwin {
    /// Counts the instructions of `work`. No other thread may use the twin meanwhile.
    pub fn count(work: impl FnOnce()) -> Instructions {
        COUNTS.iter().for_each(|count| count.store(0, Relaxed));
        COUNTING.store(true, Relaxed);
        work();
        COUNTING.store(false, Relaxed);
        Instructions { products: COUNTS[0].load(Relaxed), others: COUNTS[1].load(Relaxed) }
    }

    /// Notes `count` instructions, which are `products` or not.
    #[inline(always)]
    pub(crate) fn note(products: bool, count: usize) {
        if COUNTING.load(Relaxed) {
            let counter = &COUNTS[usize::from(!products)];
            counter.store(counter.load(Relaxed) + count, Relaxed);
        }
    }

    #[inline(always)]
    fn madd(sum: Vector, a: Vector, b: Vector, shift: u32) -> Vector {
        Self::note(true, 1);
        // The real instructions drop higher bits silently. Under the taint test these are secrets.
        if !taint::active() {
            let excess = (0..8).fold(0, |all, i| all | (a[i] | b[i]) >> 52 | sum[i] >> 62);
            assert!(excess == 0, "a factor has over 52 bits, or a column nears 2^64");
        }
        let product = |i: usize| u128::from(a[i]).wrapping_mul(b[i].into());
        core::array::from_fn(|i| sum[i].wrapping_add((product(i) >> shift) as u64 & LOW))
    }
}

macro_rules! counted {
    ($($name:ident($($operand:ident),+) $count:literal;)+) => {$(
        #[inline(never)]
        fn $name(self, $($operand: Vector),+) -> Vector {
            Self::note(false, $count);
            Plain::<8>.$name($($operand),+)
        }
    )+};
}

impl Vectors for IfmaTwin {
    type Vector = Vector;

    fn detect() -> Option<Self> {
        Some(Self)
    }

    #[inline(never)]
    fn enter<T>(self, body: impl FnOnce() -> T) -> T {
        body()
    }

    fn splat(self, word: u64) -> Vector {
        [word; 8]
    }

    counted! {
        add(a, b) 1;
        sub(a, b) 1;
        mul(a, b) 1;
        and(a, b) 1;
        xor(a, b) 1;
        shr(a, counts) 1;
        shl(a, counts) 1;
        opaque(a) 0;
        where_zero(a) 2;
        xor_and(sum, a, b) 1;
        blend(mask, yes, no) 1;
    }
}

impl Madd52 for IfmaTwin {
    #[inline(never)]
    fn madd_low(self, sum: Vector, a: Vector, b: Vector) -> Vector {
        Self::madd(sum, a, b, 0)
    }

    #[inline(never)]
    fn madd_high(self, sum: Vector, a: Vector, b: Vector) -> Vector {
        Self::madd(sum, a, b, 52)
    }

    #[inline(never)]
    fn low_52(self, a: Vector) -> Vector {
        a.map(|word| word & LOW)
    }

    #[inline(never)]
    fn sar(self, a: Vector, counts: Vector) -> Vector {
        Self::note(false, 1);
        core::array::from_fn(|i| (a[i] as i64 >> counts[i]) as u64)
    }

    #[inline(never)]
    fn permute_two(self, a: Vector, b: Vector, order: Vector) -> Vector {
        Self::note(false, 1);
        order.map(|index| [a, b][index as usize / 8][index as usize % 8])
    }

    /// It reads every lane, since the taint test would take an index for an address.
    #[inline(never)]
    fn permute(self, table: Vector, indices: Vector) -> Vector {
        Self::note(false, 1);
        indices.map(|index| {
            let pick = |bit: u32, yes, no| Mask::odd(index >> bit).select(yes, no);
            let half = |at: usize| {
                pick(1, pick(0, table[at + 3], table[at + 2]), pick(0, table[at + 1], table[at]))
            };
            pick(2, half(4), half(0))
        })
    }
}
