//! Macros that spell one assembly template out for each limb count.
//!
//! A kernel is one short `asm!` block on registers, so the compiler allocates and spills between
//! blocks and no operand makes a needless trip through memory. The blocks are not `pure`:
//! that keeps them in source order, where the compiler's own order spills most results.

/// Expands `$kernel!(mode [0 t0 t1, 1 t1 t2, ...] top)` for the `$n` limbs at hand: per limb its
/// index, its register and the next one. Up to 4 limbs the second operand fits in registers
/// (`reg`); above, it is read through a pointer (`mem`). Past `$max` limbs, `$portable` runs.
macro_rules! by_width {
    ($n:ident <= $max:tt, $kernel:ident, $portable:expr) => {
        match $n {
            1 => $kernel!(reg [0 t0 t1] t1),
            2 => $kernel!(reg [0 t0 t1, 1 t1 t2] t2),
            3 => $kernel!(reg [0 t0 t1, 1 t1 t2, 2 t2 t3] t3),
            4 => $kernel!(reg [0 t0 t1, 1 t1 t2, 2 t2 t3, 3 t3 t4] t4),
            5 => up_to!(6 $max $kernel!(mem [0 t0 t1, 1 t1 t2, 2 t2 t3, 3 t3 t4, 4 t4 t5] t5), $portable),
            6 => up_to!(6 $max $kernel!(mem [0 t0 t1, 1 t1 t2, 2 t2 t3, 3 t3 t4, 4 t4 t5, 5 t5 t6] t6), $portable),
            7 => up_to!(8 $max $kernel!(mem [0 t0 t1, 1 t1 t2, 2 t2 t3, 3 t3 t4, 4 t4 t5, 5 t5 t6, 6 t6 t7] t7), $portable),
            8 => up_to!(8 $max $kernel!(mem [0 t0 t1, 1 t1 t2, 2 t2 t3, 3 t3 t4, 4 t4 t5, 5 t5 t6, 6 t6 t7, 7 t7 t8] t8), $portable),
            _ => $portable,
        }
    };
}

/// Drops an arm of `by_width!` that would need more than the 13 free registers.
macro_rules! up_to {
    ($width:tt 4 $kernel:expr, $portable:expr) => {
        $portable
    };
    (8 6 $kernel:expr, $portable:expr) => {
        $portable
    };
    ($width:tt $max:tt $kernel:expr, $portable:expr) => {
        $kernel
    };
}

/// `asm!` with the limbs of `$source` as its positional operands, for `source!` to name.
macro_rules! asm_with {
    (reg $source:ident [$($i:tt)+], [$($line:expr),+ $(,)?], $($operands:tt)+) => {
        // SAFETY: `self` proves that the CPU has the instructions, and the block touches only its
        // declared registers and the flags.
        unsafe {
            core::arch::asm!($($line,)+ $(in(reg) $source[$i],)+ $($operands)+, options(nomem, nostack))
        }
    };
    (mem $source:ident [$($i:tt)+], [$($line:expr),+ $(,)?], $($operands:tt)+) => {
        // SAFETY: as above; it also reads the listed limbs of `$source`, which has that many.
        unsafe {
            core::arch::asm!($($line,)+ in(reg) $source.as_ptr(), $($operands)+, options(readonly, nostack))
        }
    };
}

/// Limb `$i` of the source operand.
macro_rules! source {
    (reg $i:tt) => {
        concat!("{", $i, "}")
    };
    (mem $i:tt) => {
        concat!("qword ptr [{0} + 8 * ", $i, "]")
    };
}

/// A named register.
macro_rules! r {
    ($name:ident) => {
        concat!("{", stringify!($name), "}")
    };
}

/// One instruction.
macro_rules! op {
    ($mnemonic:expr, $first:expr $(, $more:expr)*) => {
        concat!($mnemonic, " ", $first, $(", ", $more,)* "\n")
    };
}

/// The text for limb `$i`, from a list for limbs 0, 1, ...; the last one serves all the rest.
macro_rules! at {
    ($i:tt: $rest:expr) => {
        $rest
    };
    (0: $first:expr, $($more:expr),+) => {
        $first
    };
    (1: $first:expr, $second:expr $(, $more:expr)?) => {
        $second
    };
    ($i:tt: $first:expr, $($more:expr),+) => {
        at!($i: $($more),+)
    };
}

/// Its arguments, last first.
macro_rules! reversed {
    ($first:expr $(, $more:expr)+) => {
        concat!(reversed!($($more),+), $first)
    };
    ($only:expr) => {
        $only
    };
}

/// Runs the lines for each limb of an operand that is too long for registers. They name the limb
/// of the destination as `[{t} + .Lat]`, and that of the source as `[{s} + .Lat]`.
macro_rules! in_memory {
    ($target:ident, $source:ident, [$($before:expr),*], [$($line:expr),+], [$($after:expr),*], $($operands:tt)+) => {
        // SAFETY: `self` proves that the CPU has the instructions. Besides its declared registers
        // and the flags, the block writes the N limbs of `$target` and reads those of `$source`.
        unsafe {
            core::arch::asm!(
                $($before,)* ".set .Lat, 0", ".rept {n}", $($line,)+ ".set .Lat, .Lat + 8", ".endr", $($after,)*
                t = in(reg) $target.as_mut_ptr(), s = in(reg) $source.as_ptr(), n = const N, $($operands)+,
                options(nostack),
            )
        }
    };
}
