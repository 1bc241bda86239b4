//! F_p and F_p^2.

use endomul_arith::Mask;
use endomul_arith::backend::{Adx, Portable};
use endomul_arith::field::{
    FoldedWord, FriendlyWord, FromData, Mersenne61, Mersenne127, Montgomery, OddField,
    PseudoMersenne, Quadratic,
};
use endomul_data::{Factor, FieldData};
use num_bigint::BigUint;
use num_integer::Integer;
use num_traits::One;

use crate::modulus::{Form, Modulus, Value};
use crate::{Check, Input, big};

/// The internal forms of the results of every operation, and the exported form of the first operand.
fn run<F: OddField<Mask = Mask> + FromData>(
    backend: F::Backend,
    data: &'static FieldData,
    operands: &[Vec<u64>; 4],
    invert: bool,
) -> (Vec<Vec<u64>>, Vec<u64>) {
    let f = F::from_data(data, backend).expect("the modulus has this shape");
    let [a, b, c, d] = &operands.each_ref().map(|words| f.constant(words));
    let mut plain = vec![0; F::WORDS];
    f.export(a, &mut plain);
    let results = [
        f.add(a, b),
        f.sub(a, b),
        f.neg(a),
        f.half(a),
        f.mul(a, b),
        f.sqr(c),
        f.mul_add(a, b, c, d),
        f.mul_add_sqr(a, b, c),
        f.select(f.equal(a, b), c, d),
        f.select(Mask::YES, &f.import(&plain), b),
        if invert { f.invert(a) } else { f.zero() },
    ];
    let all = results.into_iter().chain(f.hadamard([a, b, c, d]));
    (all.map(|result| bytemuck::cast_slice(&[result]).to_vec()).collect(), plain)
}

type Run<B> = fn(B, &'static FieldData, &[Vec<u64>; 4], bool) -> (Vec<Vec<u64>>, Vec<u64>);

fn check(
    (adx, assembly): (Adx, Run<Adx>),
    portable: Run<Portable>,
    form: Form,
    nonresidue: Option<Factor>,
    input: &mut Input<'_>,
) {
    let (invert, m) = (input.byte() % 8 == 1, Modulus::read(form, input));
    let degree = 1 + usize::from(nonresidue.is_some());
    let operands = [(); 4].map(|()| (0..degree).flat_map(|_| m.raw(input)).collect::<Vec<_>>());
    let [a, b, c, d] = &operands.each_ref().map(|raw| m.residues(raw));

    let p = &m.p;
    let i_squared = if let Some(Factor::Plus(n)) = nonresidue { n.into() } else { p - 1u8 };
    let sum = |a: &Value, b: &Value| [0, 1].map(|i| (&a[i] + &b[i]) % p);
    let minus = |a: &Value| [0, 1].map(|i| (p - &a[i]) % p);
    let times = |[a0, a1]: &Value, [b0, b1]: &Value| {
        [(a0 * b0 + a1 * b1 * &i_squared) % p, (a0 * b1 + a1 * b0) % p]
    };
    let one = &[m.one.clone(), BigUint::ZERO];
    let norm = &times(a, &[a[0].clone(), p - &a[1]])[0];

    m.with_data(nonresidue, |data| {
        let (twin, plain) = portable(Portable, data, &operands, invert);
        let (results, exported) = assembly(adx, data, &operands, invert);
        let residues = |all: &[Vec<u64>]| Vec::from_iter(all.iter().map(|raw| m.residues(raw)));
        let found = residues(&results);
        assert_eq!((&found, &exported), (&residues(&twin), &plain), "modulo {p}");

        let (ab, cc) = (times(a, b), times(c, c));
        let (low, high) = (sum(a, &minus(b)), sum(c, &minus(d)));
        let expected = [
            (found[0].clone(), sum(a, b)),
            (found[1].clone(), low.clone()),
            (found[2].clone(), minus(a)),
            (sum(&found[3], &found[3]), a.clone()),
            (times(&found[4], one), ab.clone()),
            (times(&found[5], one), cc.clone()),
            (times(&found[6], one), sum(&ab, &times(c, d))),
            (times(&found[7], one), sum(&ab, &cc)),
            (found[8].clone(), if a == b { c } else { d }.clone()),
            (found[9].clone(), a.clone()),
            (found[11].clone(), sum(&sum(a, b), &sum(c, d))),
            (found[12].clone(), sum(&low, &high)),
            (found[13].clone(), sum(&sum(a, b), &minus(&sum(c, d)))),
            (found[14].clone(), sum(&low, &minus(&high))),
        ];
        for (i, (found, expected)) in expected.iter().enumerate() {
            assert_eq!(found, expected, "operation {i} modulo {p}");
        }
        for (words, residue) in plain.chunks(m.limbs).zip(a) {
            assert!(big(words) < *p && big(words) * &m.one % p == *residue, "export modulo {p}");
        }
        if invert && norm.gcd(p).is_one() {
            assert_eq!(times(&found[10], a), times(one, one), "inverse modulo {p}");
        }
    });
}

/// The check of `$field`, a type in the backend `B`.
macro_rules! field {
    ($field:ty, $form:expr, $nonresidue:expr) => {{
        type Of<B> = $field;
        |adx, input| check((adx, run::<Of<Adx>>), run::<Of<Portable>>, $form, $nonresidue, input)
    }};
}

/// Each field, and after it the values of `COMPLEX` for which its extension is checked.
macro_rules! fields {
    ($($field:ty, $form:expr $(, $complex:literal)*;)+) => {&[$(
        field!($field, $form, None),
        $(field!(
            Quadratic<$field, $complex>,
            $form,
            Some(if $complex { Factor::Minus(1) } else { Factor::Plus(5) })
        ),)*
    )+]};
}

const fn spare(limbs: usize) -> Form {
    Form::Montgomery { limbs, full: false }
}

const fn full(limbs: usize) -> Form {
    Form::Montgomery { limbs, full: true }
}

pub const CHECKS: &[Check] = fields! {
    Mersenne61<B>, Form::Mersenne61, true;
    Mersenne127<B>, Form::Mersenne127, true, false;
    FriendlyWord<B>, Form::Friendly, true;
    FoldedWord<B>, Form::Folded { limbs: 1 }, true;
    PseudoMersenne<B, 2>, Form::Folded { limbs: 2 }, true, false;
    PseudoMersenne<B, 3>, Form::Folded { limbs: 3 };
    PseudoMersenne<B, 4>, Form::Folded { limbs: 4 }, true;
    PseudoMersenne<B, 5>, Form::Folded { limbs: 5 };
    PseudoMersenne<B, 6>, Form::Folded { limbs: 6 };
    PseudoMersenne<B, 7>, Form::Folded { limbs: 7 };
    PseudoMersenne<B, 8>, Form::Folded { limbs: 8 };
    PseudoMersenne<B, 9>, Form::Folded { limbs: 9 };
    PseudoMersenne<B, 10>, Form::Folded { limbs: 10 };
    PseudoMersenne<B, 11>, Form::Folded { limbs: 11 };
    PseudoMersenne<B, 12>, Form::Folded { limbs: 12 };
    Montgomery<B, 1>, spare(1), true;
    Montgomery<B, 2>, spare(2), true;
    Montgomery<B, 3>, spare(3);
    Montgomery<B, 4>, spare(4), true;
    Montgomery<B, 6>, spare(6), true;
    Montgomery<B, 8>, spare(8);
    Montgomery<B, 12>, spare(12);
    Montgomery<B, 16>, spare(16);
    Montgomery<B, 1, true>, full(1);
    Montgomery<B, 2, true>, full(2), true;
    Montgomery<B, 3, true>, full(3);
    Montgomery<B, 4, true>, full(4), true;
    Montgomery<B, 5, true>, full(5);
    Montgomery<B, 6, true>, full(6);
    Montgomery<B, 8, true>, full(8);
    Montgomery<B, 10, true>, full(10);
    Montgomery<B, 12, true>, full(12);
    Montgomery<B, 16, true>, full(16);
};
