//! The least that a microcontroller does: it reads a secret of 32 bytes, and multiplies a point of
//! secp256k1 by it. It writes the words of the product, and then the bytes of stack that this took, with the operands and the result.
#![no_std]
#![no_main]

use core::arch::asm;
use core::hash::{Hash, Hasher};
use core::hint::black_box;

use endomul::curves::SECP256K1;
use endomul::{Point, Scalar};
use endomul_bare::{exit, read, trace_mark, write};

/// The words below the caller's frame that are watched, and what they start as.
const WATCHED: usize = 16 << 10;
const PAINT: u32 = 0xa5c3_5a3c;

/// Shows a point with no code for encodings.
struct Output;

impl Hasher for Output {
    fn write(&mut self, bytes: &[u8]) {
        write(bytes);
    }

    fn finish(&self) -> u64 {
        0
    }
}

#[inline(never)]
fn multiply(point: &Point, secret: &Scalar) -> Point {
    trace_mark();
    let product = black_box(black_box(point) * secret);
    trace_mark();
    product
}

#[unsafe(no_mangle)]
extern "C" fn _start() -> ! {
    let room = &mut [0; 32];
    let (point, secret) = (&SECP256K1.generator(), &Scalar::from_be_bytes(read(room)).unwrap());
    let top: *mut u32;
    // SAFETY: qemu maps megabytes of stack, and nothing lives below the stack pointer.
    let (product, used) = unsafe {
        asm!("mov {}, sp", out(reg) top);
        for depth in 1..=WATCHED {
            top.sub(depth).write_volatile(PAINT);
        }
        let product = multiply(point, secret);
        let mut depth = WATCHED;
        while top.sub(depth).read_volatile() == PAINT {
            depth -= 1;
        }
        (product, 4 * depth + 2 * size_of::<Point>() + size_of::<Scalar>())
    };
    product.hash(&mut Output);
    write(&used.to_be_bytes());
    exit(0)
}
