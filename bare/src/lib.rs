//! Input, output and exit by Linux's system calls, which qemu serves for any of these processors.
#![no_std]

use core::arch::asm;
use core::fmt::{self, Write};

/// The numbers of `read`, `write` and `exit`.
const CALLS: [usize; 3] = if cfg!(target_arch = "arm") { [3, 4, 1] } else { [63, 64, 93] };

/// # Safety
/// The arguments suit the call.
unsafe fn system(number: usize, [mut first, second, third]: [usize; 3]) -> usize {
    // SAFETY: that is the caller's promise. Rust reserves r7, so the block restores it.
    unsafe {
        #[cfg(target_arch = "arm")]
        asm!(
            "mov r12, r7", "mov r7, r3", "svc #0", "mov r7, r12",
            inout("r0") first, in("r1") second, in("r2") third, in("r3") number, out("r12") _,
        );
        #[cfg(target_arch = "aarch64")]
        asm!("svc #0", inout("x0") first, in("x1") second, in("x2") third, in("x8") number);
        #[cfg(target_arch = "riscv32")]
        asm!("ecall", inout("a0") first, in("a1") second, in("a2") third, in("a7") number);
    }
    first
}

/// Returns the start of standard input.
pub fn read(room: &mut [u8]) -> &[u8] {
    // SAFETY: the call writes no more than `room`.
    let len = unsafe { system(CALLS[0], [0, room.as_mut_ptr().expose_provenance(), room.len()]) };
    &room[..len]
}

/// Writes to standard output.
pub fn write(bytes: &[u8]) {
    // SAFETY: the call only reads `bytes`.
    unsafe { system(CALLS[1], [1, bytes.as_ptr().expose_provenance(), bytes.len()]) };
}

/// Writes a value as text.
pub fn print(value: impl fmt::Display) {
    struct Output;
    impl Write for Output {
        fn write_str(&mut self, text: &str) -> fmt::Result {
            write(text.as_bytes());
            Ok(())
        }
    }
    _ = writeln!(Output, "{value}");
}

/// Ends the program.
pub fn exit(status: usize) -> ! {
    loop {
        // SAFETY: the call takes any number.
        unsafe { system(CALLS[2], [status, 0, 0]) };
    }
}

/// Starts the part of the path that `tracing.py` keeps, or ends it.
#[unsafe(no_mangle)]
#[inline(never)]
pub extern "C" fn trace_mark() {
    // SAFETY: the template is empty.
    unsafe { asm!("") };
}

#[panic_handler]
fn panic(_: &core::panic::PanicInfo<'_>) -> ! {
    exit(101)
}
