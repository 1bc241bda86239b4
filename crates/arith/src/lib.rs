//! Masks, limbs and finite fields, with assembly chosen at run time.
//!
//! All of endomul's `unsafe` code is here, but for the C boundary. Every function takes the same
//! path whatever its operands, unless its name holds `vartime`; moduli and lengths are public.
//!
//! This crate is internal to `endomul` and has no stable interface.
#![no_std]

#[cfg(feature = "alloc")]
extern crate alloc;

/// Runs `$body` for `$i` in `0..$n`, spelled out up to 8 limbs. The compiler does not unroll a
/// loop of assembly blocks, and a rolled loop keeps its limbs in memory.
macro_rules! unrolled {
    ($i:ident < $n:ident, $body:block) => {
        unrolled!($i < $n, $body, 0 1 2 3 4 5 6 7);
        if const { $n > 8 } {
            #[allow(clippy::needless_range_loop, clippy::manual_memcpy)]
            for $i in 8..$n $body
        }
    };
    ($i:ident < $n:ident, $body:block, $($index:literal)+) => {$(
        if const { $index < $n } {
            let $i: usize = $index;
            $body
        }
    )+};
}

/// Runs `$body` in [`field::Field::enter`] of `$f`.
#[macro_export]
macro_rules! entered {
    ($f:ident, $body:expr) => {
        $f.enter(
            #[inline(always)]
            || $body,
        )
    };
}

/// Declares a struct of field elements, and arrays of them, that can be cast to and from words.
#[macro_export]
macro_rules! elements {
    ($(#[$doc:meta])* $visibility:vis struct $name:ident<E> { $($field:ident: $type:ty),+ }) => {
        $(#[$doc])*
        #[derive(Clone, Copy)]
        #[repr(C)]
        $visibility struct $name<E> {
            $(pub(crate) $field: $type),+
        }

        const _: () = assert!(size_of::<$name<u8>>() * 16 == size_of::<$name<[u64; 2]>>());

        // SAFETY: by that assertion every field is an `E` or an array of them, so there is no padding.
        unsafe impl<E: bytemuck::Pod> bytemuck::Zeroable for $name<E> {}
        // SAFETY: as above.
        unsafe impl<E: bytemuck::Pod> bytemuck::Pod for $name<E> {}
    };

}

pub mod backend;
pub mod field;
mod forks;
pub mod lanes;
pub mod limbs;
mod mask;
mod memory;
pub mod packed;
mod registers;
pub mod taint;
mod timing;
pub mod words;

pub use forks::fork_count;
pub use mask::{LaneMask, Mask, Masks, opaque};
#[cfg(feature = "alloc")]
pub use memory::Wiped;
pub use memory::{only_with_heap, prefetch, scratch};
pub use registers::clear_registers;
pub use timing::FixedTiming;
