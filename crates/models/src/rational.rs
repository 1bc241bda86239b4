//! Runs the program of a rational map.

use endomul_arith::field::OddField;
use endomul_arith::scratch;
use endomul_data::Op;

/// Returns the numerator and the denominator of u, then those of v, from the same four before.
pub(super) fn run<F: OddField>(
    f: &F,
    ops: &[Op],
    results: &[u8],
    inputs: [F::Elem; 4],
) -> [F::Elem; 4] {
    scratch([(4 + ops.len()) * F::WORDS], |[registers]| {
        let registers: &mut [F::Elem] = bytemuck::cast_slice_mut(registers);
        registers[..4].copy_from_slice(&inputs);
        for (next, op) in (4..).zip(ops) {
            let at = |register: &u8| &registers[usize::from(*register)];
            registers[next] = match op {
                Op::Product(a, b) => f.mul_inline(at(a), at(b)),
                Op::Square(a) => f.sqr(at(a)),
                Op::Sum(a, b) => f.add(at(a), at(b)),
                Op::Difference(a, b) => f.sub(at(a), at(b)),
                Op::Scaled(a, factor) => f.scale(at(a), factor),
                Op::Conjugated(a) => f.conjugate(at(a)),
            };
        }
        core::array::from_fn(|i| registers[usize::from(results[i])])
    })
}
