//! Runs the program of a rational map.

use arrayvec::ArrayVec;
use endomul_arith::field::OddField;
use endomul_data::{MAX_REGISTERS, Op};

/// Returns the numerator and the denominator of u, then those of v, from the same four before.
pub(super) fn run<F: OddField>(
    f: &F,
    ops: &[Op],
    results: &[u8],
    inputs: [F::Elem; 4],
) -> [F::Elem; 4] {
    let mut registers = ArrayVec::<F::Elem, MAX_REGISTERS>::new();
    registers.extend(inputs);
    for op in ops {
        let at = |register: &u8| &registers[usize::from(*register)];
        let value = match op {
            Op::Product(a, b) => f.mul_inline(at(a), at(b)),
            Op::Square(a) => f.sqr(at(a)),
            Op::Sum(a, b) => f.add(at(a), at(b)),
            Op::Difference(a, b) => f.sub(at(a), at(b)),
            Op::Scaled(a, factor) => f.scale(at(a), factor),
            Op::Conjugated(a) => f.conjugate(at(a)),
        };
        registers.push(value);
    }
    core::array::from_fn(|i| registers[usize::from(results[i])])
}
