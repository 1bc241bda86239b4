//! Every shape on every scalar of small groups, where exceptions would be common.

use alloc::boxed::Box;

use endomul_data::Order;

use super::*;
use crate::papers::logarithms::Logarithms;

#[test]
fn no_shape_meets_an_exception_on_any_scalar() {
    let primes = (3..300u64).chain(2030..2070).filter(|r| (2..*r).all(|d| r % d != 0));
    for r in primes {
        let order = Order { r: alloc::vec![r].leak(), bits: r.ilog2() + 1, reciprocal: &[] };
        for shape in Shape::all(Box::leak(Box::new(order)), r % 4 == 1) {
            let g = &Logarithms::new(r, None);
            let comb = Comb::new_vartime(g, shape, &[1]).unwrap();
            assert_eq!(comb.bytes(), 8 * shape.entries());
            for k in 0..r {
                let mut sum = [0];
                comb.sum(g, &[&[k]], &mut sum, false);
                assert_eq!(sum, [k]);
            }
            assert_eq!(g.take().missed, 0, "{shape:?}");
        }
    }
}
