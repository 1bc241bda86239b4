//! Tells valgrind's memcheck which bytes are secret, so that it reports each branch and address
//! that depends on them. Without the `taint` feature these functions do nothing.

const MAKE_UNDEFINED: u64 = 0x4d43_0001;
const MAKE_DEFINED: u64 = 0x4d43_0002;
const RUNNING_ON_VALGRIND: u64 = 0x1001;

/// Marks `value` as secret.
#[inline(always)]
pub fn classify<T: ?Sized>(value: &mut T) {
    request(MAKE_UNDEFINED, value);
}

/// Marks `value` as public. Each caller says why it may leak.
#[inline(always)]
pub fn declassify<T: ?Sized>(value: &mut T) {
    request(MAKE_DEFINED, value);
}

/// Whether this is a taint build that runs under valgrind.
#[inline(always)]
pub fn active() -> bool {
    request(RUNNING_ON_VALGRIND, &mut ()) != 0
}

#[cfg(all(feature = "taint", target_arch = "x86_64"))]
fn request<T: ?Sized>(code: u64, value: &mut T) -> u64 {
    let length = size_of_val(value) as u64;
    let arguments = [code, core::ptr::from_mut(value).expose_provenance() as u64, length, 0, 0, 0];
    let mut answer = 0;
    // SAFETY: on a CPU the rotations add up to 128 bits and the exchange does nothing. Valgrind
    // takes them as a request, reads `arguments` and writes only rdx.
    unsafe {
        core::arch::asm!(
            "rol rdi, 3", "rol rdi, 13", "rol rdi, 61", "rol rdi, 51", "xchg rbx, rbx",
            in("rax") arguments.as_ptr(), inout("rdx") answer, options(nostack),
        );
    }
    answer
}

#[cfg(not(all(feature = "taint", target_arch = "x86_64")))]
#[inline(always)]
fn request<T: ?Sized>(_code: u64, _value: &mut T) -> u64 {
    0
}
