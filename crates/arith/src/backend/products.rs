//! Double-length products, one row at a time.

use super::Chains;
#[cfg(not(umaal))]
use super::Portable;
use crate::{Mask, limbs};

/// An integer of 2N limbs: the low half, then the high half.
pub type Wide<const N: usize> = [[u64; N]; 2];

/// The longest row that stays in registers. WebAssembly has as many as it likes.
pub(crate) const ROW_LIMBS: usize =
    if crate::words::IS_NATIVE || cfg!(target_family = "wasm") { 8 } else { 1 };

/// Multiplication of `N` limbs.
pub trait Products: Chains {
    /// Returns `a b`: its low N limbs and its top one.
    #[inline(always)]
    fn mul_row<const N: usize>(self, a: &[u64; N], b: u64) -> ([u64; N], u64) {
        self.mac_row([0; N], a, b)
    }

    /// Returns `t + a b`: its low N limbs and its top one.
    #[inline(always)]
    fn mac_row<const N: usize>(self, mut t: [u64; N], a: &[u64; N], b: u64) -> ([u64; N], u64) {
        let top = self.mac_in_place(&mut t, a, b);
        (t, top)
    }

    /// `mac_row` for an `a` that lives in memory, such as a modulus.
    #[inline(always)]
    fn mac_row_stored<const N: usize>(self, t: [u64; N], a: &[u64; N], b: u64) -> ([u64; N], u64) {
        self.mac_row(t, a, b)
    }

    /// Adds `a b` to `t` where it lies, and returns the limb that is carried out.
    #[inline(always)]
    fn mac_in_place<const N: usize>(self, t: &mut [u64; N], a: &[u64; N], b: u64) -> u64 {
        limbs::add_product(t, a, b)
    }

    /// Returns `a^2`, for more limbs than the registers hold.
    #[inline(always)]
    fn long_square<const N: usize>(self, a: &[u64; N]) -> Wide<N> {
        self.mul_wide(a, a)
    }

    /// Returns `2 cross` plus the square of each limb of `a` at its place. The lowest and the
    /// highest limb of `cross` are zero.
    #[inline(always)]
    fn add_squares<const N: usize>(self, cross: Wide<N>, a: &[u64; N]) -> Wide<N> {
        let mut squares = [[0; N]; 2];
        unrolled!(i < N, {
            let pair = &mut squares.as_flattened_mut()[2 * i..];
            (pair[0], pair[1]) = limbs::mac(a[i], a[i], 0, 0);
        });
        self.add_wide::<N, false>(self.add_wide::<N, false>(cross, &cross).0, &squares).0
    }

    /// Returns `a b`.
    #[inline(always)]
    fn mul_wide<const N: usize>(self, a: &[u64; N], b: &[u64; N]) -> Wide<N> {
        product_by_rows(self, a, b)
    }

    /// Returns `a^2`, from N (N + 1)/2 word products.
    #[inline(always)]
    fn sqr_wide<const N: usize>(self, a: &[u64; N]) -> Wide<N> {
        if const { N > 6 || N > ROW_LIMBS } {
            return self.long_square(a);
        }
        let mut cross = [[0; N]; 2];
        cross_row::<Self, N, 5>(self, &mut cross, a);
        cross_row::<Self, N, 4>(self, &mut cross, a);
        cross_row::<Self, N, 3>(self, &mut cross, a);
        cross_row::<Self, N, 2>(self, &mut cross, a);
        cross_row::<Self, N, 1>(self, &mut cross, a);
        self.add_squares(cross, a)
    }

    /// Returns `a + b` modulo R^2, and with `OUT` the carry.
    #[inline(always)]
    fn add_wide<const N: usize, const OUT: bool>(self, a: Wide<N>, b: &Wide<N>) -> (Wide<N>, Mask) {
        if const { N == 2 } {
            let (sum, carry) = self.add::<4, false, OUT>(joined(&a), &joined(b), Mask::NO);
            return (halves(sum), carry);
        }
        let (low, carry) = self.add::<N, false, true>(a[0], &b[0], Mask::NO);
        let (high, carry) = self.add::<N, true, OUT>(a[1], &b[1], carry);
        ([low, high], carry)
    }

    /// Returns `a - b` modulo R^2, and with `OUT` the borrow.
    #[inline(always)]
    fn sub_wide<const N: usize, const OUT: bool>(self, a: Wide<N>, b: &Wide<N>) -> (Wide<N>, Mask) {
        if const { N == 2 } {
            let (difference, borrow) = self.sub::<4, false, OUT>(joined(&a), &joined(b), Mask::NO);
            return (halves(difference), borrow);
        }
        let (low, borrow) = self.sub::<N, false, true>(a[0], &b[0], Mask::NO);
        let (high, borrow) = self.sub::<N, true, OUT>(a[1], &b[1], borrow);
        ([low, high], borrow)
    }
}

/// A `Wide<2>` as four limbs, which one carry chain can take.
#[inline(always)]
fn joined<const N: usize>([low, high]: &Wide<N>) -> [u64; 4] {
    [low[0], low[N - 1], high[0], high[N - 1]]
}

/// The inverse of `joined`.
#[inline(always)]
fn halves<const N: usize>(limbs: [u64; 4]) -> Wide<N> {
    let [mut low, mut high] = [[0; N]; 2];
    [low[0], low[N - 1], high[0], high[N - 1]] = limbs;
    [low, high]
}

/// Regroups the N + 1 limbs of a row as the lowest one and the rest.
#[inline(always)]
pub(crate) fn shift_out<const N: usize>((row, top): ([u64; N], u64)) -> (u64, [u64; N]) {
    let mut rest = [top; N];
    unrolled!(i < N, {
        if i > 0 {
            rest[i - 1] = row[i];
        }
    });
    (row[0], rest)
}

/// The N limbs of `wide` from number `first` on. Rows of more than [`ROW_LIMBS`] stay in memory.
#[inline(always)]
pub(crate) fn window<const N: usize>(wide: &mut Wide<N>, first: usize) -> &mut [u64; N] {
    wide.as_flattened_mut()[first..].first_chunk_mut().expect("a row starts in the low half")
}

#[inline(always)]
fn product_by_rows<B: Products, const N: usize>(backend: B, a: &[u64; N], b: &[u64; N]) -> Wide<N> {
    if const { N > ROW_LIMBS } {
        let mut wide = [[0; N]; 2];
        for (i, &limb) in b.iter().enumerate() {
            wide[1][i] = backend.mac_in_place(window(&mut wide, i), a, limb);
        }
        return wide;
    }
    let mut low = [0; N];
    let mut high;
    (low[0], high) = shift_out(backend.mul_row(a, b[0]));
    unrolled!(i < N, {
        if i > 0 {
            (low[i], high) = shift_out(backend.mac_row(high, a, b[i]));
        }
    });
    [low, high]
}

/// Adds the top `M` limbs of `a`, times the limb below them, to `cross`.
#[inline(always)]
fn cross_row<B: Products, const N: usize, const M: usize>(
    backend: B,
    cross: &mut Wide<N>,
    a: &[u64; N],
) {
    if const { M < N } {
        let i = N - 1 - M;
        let (mut upper, mut sum) = ([0; M], [0; M]);
        unrolled!(j < M, {
            upper[j] = a[i + 1 + j];
            sum[j] = cross[(2 * i + 1 + j) / N][(2 * i + 1 + j) % N];
        });
        (sum, cross[1][i]) = if const { M + 1 == N } {
            backend.mul_row(&upper, a[i])
        } else {
            backend.mac_row(sum, &upper, a[i])
        };
        unrolled!(j < M, { cross[(2 * i + 1 + j) / N][(2 * i + 1 + j) % N] = sum[j] });
    }
}

#[cfg(not(umaal))]
impl Products for Portable {}

/// `t += a b`: low words ride the overflow flag and high words the carry flag.
#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
macro_rules! mac_row {
    ($mode:ident $sum:ident $high:ident $a:ident $b:ident [$($i:tt $t:ident)+]) => {
        asm_with!($mode $a [$($i)+],
            [
                "xor {zero:e}, {zero:e}",
                $(
                    at!($i: "", op!("adcx", r!($t), "{hi}")),
                    op!("mulx", "{hi}", "{lo}", source!($mode $i)),
                    op!("adox", r!($t), "{lo}"),
                )+
                "adcx {hi}, {zero}", "adox {hi}, {zero}",
            ],
            $($t = inout(reg) $sum[$i],)+ hi = out(reg) $high, lo = out(reg) _, zero = out(reg) _, in("rdx") $b)
    };
}

#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
impl Products for super::Adx {
    #[inline(always)]
    fn mul_row<const N: usize>(self, a: &[u64; N], b: u64) -> ([u64; N], u64) {
        let mut row = [0; 9];
        macro_rules! kernel {
            ($mode:ident [$($i:tt $t:ident $u:ident),+] $top:ident) => {
                asm_with!($mode a [$($i)+],
                    [
                        $(
                            op!("mulx", r!($u), at!($i: "{t0}", "{lo}"), source!($mode $i)),
                            at!($i: "", op!("add", r!($t), "{lo}"), op!("adc", r!($t), "{lo}")),
                        )+
                        ".if {n} > 1 /* {lo} */", op!("adc", r!($top), "0"), ".endif",
                    ],
                    t0 = out(reg) row[0], $($u = out(reg) row[$i + 1],)+ lo = out(reg) _, n = const N, in("rdx") b)
            };
        }
        by_width!(N <= 8, kernel, return self.mac_row_stored([0; N], a, b));
        let mut low = [0; N];
        unrolled!(i < N, { low[i] = row[i] });
        (low, row[N])
    }

    #[inline(always)]
    fn mac_row<const N: usize>(self, mut t: [u64; N], a: &[u64; N], b: u64) -> ([u64; N], u64) {
        let high;
        macro_rules! kernel {
            ($mode:ident [$($i:tt $t:ident $u:ident),+] $top:ident) => { mac_row!($mode t high a b [$($i $t)+]) };
        }
        by_width!(N <= 8, kernel, return self.mac_row_stored(t, a, b));
        (t, high)
    }

    #[inline(always)]
    fn mac_row_stored<const N: usize>(
        self,
        mut t: [u64; N],
        a: &[u64; N],
        b: u64,
    ) -> ([u64; N], u64) {
        let high;
        macro_rules! kernel {
            ($mode:ident [$($i:tt $t:ident $u:ident),+] $top:ident) => { mac_row!(mem t high a b [$($i $t)+]) };
        }
        by_width!(N <= 8, kernel, high = self.mac_in_place(&mut t, a, b));
        (t, high)
    }

    #[inline(always)]
    fn mac_in_place<const N: usize>(self, t: &mut [u64; N], a: &[u64; N], b: u64) -> u64 {
        let high;
        in_memory!(t, a,
            ["xor {hi:e}, {hi:e}"],
            ["mulx {next}, {lo}, [{s} + .Lat]", "adcx {lo}, {hi}", "adox {lo}, [{t} + .Lat]", "mov [{t} + .Lat], {lo}", "mov {hi}, {next}"],
            ["mov {lo:e}, 0", "adcx {hi}, {lo}", "adox {hi}, {lo}"],
            hi = out(reg) high, lo = out(reg) _, next = out(reg) _, in("rdx") b);
        high
    }

    /// The products of different limbs, row by row. Then the carry flag doubles their sum, while the
    /// overflow flag adds the squares.
    #[inline(never)]
    #[rustfmt::skip]
    fn long_square<const N: usize>(self, a: &[u64; N]) -> Wide<N> {
        let mut wide = [[0; N]; 2];
        // SAFETY: `self` proves that the CPU has the instructions. Besides its declared registers and
        // the flags, the block writes the 2N limbs of `wide` and reads the N of `a`.
        unsafe {
            core::arch::asm!(
                ".set .Lrow, 0", ".rept {n} - 1",
                    "mov rdx, [{s} + .Lrow]", "xor {hi:e}, {hi:e}",
                    ".set .Lat, .Lrow + 8", ".set .Lto, .Lrow + .Lat", ".rept {n} - .Lat / 8",
                        "mulx {next}, {lo}, [{s} + .Lat]", "adcx {lo}, {hi}", "adox {lo}, [{t} + .Lto]",
                        "mov [{t} + .Lto], {lo}", "mov {hi}, {next}",
                    ".set .Lat, .Lat + 8", ".set .Lto, .Lto + 8", ".endr",
                    "mov {lo:e}, 0", "adcx {hi}, {lo}", "adox {hi}, {lo}", "mov [{t} + .Lto], {hi}",
                ".set .Lrow, .Lrow + 8", ".endr",
                "xor {lo:e}, {lo:e}", ".set .Lat, 0", ".set .Lto, 0", ".rept {n}",
                    "mov rdx, [{s} + .Lat]", "mulx {hi}, {lo}, rdx",
                    ".rept 2",
                        "mov {next}, [{t} + .Lto]", "adcx {next}, {next}", "adox {next}, {lo}",
                        "mov [{t} + .Lto], {next}", "mov {lo}, {hi}",
                    ".set .Lto, .Lto + 8", ".endr",
                ".set .Lat, .Lat + 8", ".endr",
                t = in(reg) wide.as_mut_ptr(), s = in(reg) a.as_ptr(), n = const N,
                hi = out(reg) _, lo = out(reg) _, next = out(reg) _, out("rdx") _, options(nostack),
            );
        }
        wide
    }

    #[inline(always)]
    fn mul_wide<const N: usize>(self, a: &[u64; N], b: &[u64; N]) -> Wide<N> {
        if const { N != 2 } {
            return product_by_rows(self, a, b);
        }
        // Two limbs fit in one block, with six additions for the rows' seven.
        let [mut low, mut high] = [[0; N]; 2];
        asm_with!(reg a [0 1],
            [
                "mulx {t1}, {t0}, {0}", "mulx {t2}, {lo}, {1}",
                "mov rdx, {t3}", "mulx {t3}, {hi}, {1}",
                "add {t1}, {lo}", "adc {t2}, {hi}", "adc {t3}, 0",
                "mulx {hi}, {lo}, {0}",
                "add {t1}, {lo}", "adc {t2}, {hi}", "adc {t3}, 0",
            ],
            t0 = out(reg) low[0], t1 = out(reg) low[1], t2 = out(reg) high[0], t3 = inout(reg) b[1] => high[1],
            lo = out(reg) _, hi = out(reg) _, inout("rdx") b[0] => _);
        [low, high]
    }

    #[inline(always)]
    fn add_squares<const N: usize>(self, mut cross: Wide<N>, a: &[u64; N]) -> Wide<N> {
        // The carry flag doubles `cross`, and the overflow flag adds the squares. A limb's own
        // register takes the low word of its square, and rdx the high word.
        macro_rules! squares {
            ($before:expr, [$($i:tt $a:ident $low:ident $high:ident),+], $after:expr, $($operands:tt)+) => {
                // SAFETY: `self` proves that the CPU has the instructions, and the block touches
                // only its declared registers and the flags.
                unsafe {
                    core::arch::asm!(
                        $before,
                        $(
                            op!("mov", "rdx", r!($a)), op!("mulx", "rdx", r!($a), "rdx"),
                            op!("adcx", r!($low), r!($low)), op!("adox", r!($low), r!($a)),
                            op!("adcx", r!($high), r!($high)), op!("adox", r!($high), "rdx"),
                        )+
                        $after,
                        $(
                            $a = inout(reg) a[$i] => _,
                            $low = inout(reg) cross[(2 * $i) / N][(2 * $i) % N],
                            $high = inout(reg) cross[(2 * $i + 1) / N][(2 * $i + 1) % N],
                        )+
                        $($operands)+, options(nomem, nostack),
                    )
                }
            };
        }
        // Limb 0 of `cross` is zero, so the first square needs no addition there.
        macro_rules! from_start {
            ([$($limbs:tt)+], $after:expr $(, $($operands:tt)+)?) => {
                squares!(
                    "xor {w0:e}, {w0:e}\n mulx rdx, {w0}, rdx\n adcx {w1}, {w1}\n adox {w1}, rdx",
                    [$($limbs)+], $after,
                    w0 = out(reg) cross[0][0], w1 = inout(reg) cross[0][1], $($($operands)+,)? inout("rdx") a[0] => _
                )
            };
        }
        match N {
            1 => return self.mul_wide(a, a),
            2 => from_start!([1 a1 w2 w3], ""),
            3 => from_start!([1 a1 w2 w3, 2 a2 w4 w5], ""),
            4 => from_start!([1 a1 w2 w3, 2 a2 w4 w5, 3 a3 w6 w7], ""),
            5 | 6 => {
                // These take two blocks. Adding -1 to the saved bits sets the flags again.
                let (carry, overflow): (u8, u8);
                from_start!([1 a1 w2 w3, 2 a2 w4 w5], "setc {c}\n seto {o}", c = lateout(reg_byte) carry, o = lateout(reg_byte) overflow);
                macro_rules! rest {
                    ($limbs:tt) => {
                        squares!(
                            "xor edx, edx\n dec rdx\n adcx {c}, rdx\n adox {o}, rdx", $limbs, "",
                            c = inout(reg) u64::from(carry) => _, o = inout(reg) u64::from(overflow) => _, out("rdx") _
                        )
                    };
                }
                if N == 5 {
                    rest!([3 a3 w6 w7, 4 a4 w8 w9])
                } else {
                    rest!([3 a3 w6 w7, 4 a4 w8 w9, 5 a5 w10 w11])
                }
            }
            _ => return Portable.add_squares(cross, a),
        }
        cross
    }
}
