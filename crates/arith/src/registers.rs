//! Clears the registers that a function may leave changed. A signal, or the first call of a
//! dynamically linked function, would otherwise copy what they hold to the stack.

/// Zeroes every register that the C calling convention does not restore.
#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
pub fn clear_registers() {
    use core::arch::asm;
    cpufeatures::new!(avx, "avx");
    cpufeatures::new!(avx512, "avx512f", "avx512vl");
    // SAFETY: each block has the instructions that it needs, and declares what it overwrites.
    unsafe {
        if avx512::get() {
            asm!(
                ".irp n, 16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31",
                r"vpxord xmm\n, xmm\n, xmm\n",
                ".endr",
                ".irp n, 0,1,2,3,4,5,6,7",
                r"kxorw k\n, k\n, k\n",
                ".endr",
                clobber_abi("sysv64"),
            );
        }
        if avx::get() {
            asm!("vzeroall", clobber_abi("sysv64"));
        }
        asm!(
            ".irp n, 0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15",
            r"pxor xmm\n, xmm\n",
            ".endr",
            ".irp r, eax,ecx,edx,esi,edi,r8d,r9d,r10d,r11d",
            r"xor \r, \r",
            ".endr",
            clobber_abi("sysv64"),
        );
    }
}

/// Zeroes every register that the C calling convention does not restore.
#[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
pub fn clear_registers() {
    // SAFETY: it declares what it overwrites.
    unsafe {
        core::arch::asm!(
            ".irp n, 0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31",
            r"movi v\n\().16b, #0",
            ".endr",
            ".irp n, 0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17",
            r"mov x\n, xzr",
            ".endr",
            clobber_abi("C"),
        );
    }
}

/// Does nothing on this processor.
#[cfg(not(any(
    all(target_arch = "x86_64", target_feature = "sse2"),
    all(target_arch = "aarch64", target_feature = "neon")
)))]
pub fn clear_registers() {}

#[cfg(all(test, target_arch = "x86_64", target_feature = "sse2"))]
#[test]
fn a_vector_and_a_word_are_cleared() {
    extern "sysv64" fn clear() {
        clear_registers();
    }
    let left: u64;
    // SAFETY: it calls a function by that function's convention.
    unsafe {
        core::arch::asm!(
            "movq xmm13, r11", "call {}", "movq rax, xmm13", "or rax, r11",
            sym clear, in("r11") u64::MAX, lateout("rax") left, clobber_abi("sysv64"),
        );
    }
    assert_eq!(left, 0);
}
