//! Montgomery's trick.

use super::Field;

/// Inverts each of `items`, for one inversion and 3M each. A zero stays zero, and spoils no other.
/// `scratch` is at least as long, and is left holding products of the items.
pub fn invert_all<F: Field>(f: &F, items: &mut [F::Elem], scratch: &mut [F::Elem]) {
    if let [item] = items {
        return *item = f.invert(item);
    }
    let (scratch, mut product) = (&mut scratch[..items.len()], f.one());
    for (item, before) in items.iter_mut().zip(&mut *scratch) {
        let zero = f.is_zero(item);
        (*item, *before) = (f.select(zero, &f.one(), item), f.select(zero, &f.zero(), &product));
        product = f.mul(&product, item);
    }
    let mut inverse = f.invert(&product);
    for (item, before) in items.iter_mut().zip(&*scratch).rev() {
        (*item, inverse) = (f.mul(&inverse, before), f.mul(&inverse, item));
    }
}
