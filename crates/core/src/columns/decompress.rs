//! The square roots of many compressed points.

use endomul_arith::Wiped;
use endomul_data::{Model, Roots};

use super::{Column, Field, root};
use crate::Engine;
use crate::engine::List;

/// The points that share their inversions.
const CHUNK: usize = 256;

impl Engine<'_> {
    /// [`Engine::decompress_vartime`] on a curve in odd characteristic. `failed` gets single points.
    pub(crate) fn decompress_columns_vartime(
        &self,
        roots: &Roots,
        list: &mut List<'_>,
        chosen: &[usize],
        failed: &mut dyn FnMut(&[usize]),
    ) {
        let (lanes, n) = (self.model.lanes(), self.limbs());
        let base = self.model.prime_field().expect("a curve with roots is in odd characteristic");
        let f = &Field::new(base, lanes, &self.data.field);
        let half = f.degree() * n;
        for chunk in chosen.chunks(CHUNK) {
            let parts = (0..half).step_by(n).map(|at| {
                let mut integers = Wiped::zeros(chunk.len().next_multiple_of(lanes) * n);
                for (integer, &index) in integers.chunks_mut(n).zip(chunk) {
                    integer.copy_from_slice(&list.padded(index).0[at..][..n]);
                }
                f.import(&integers)
            });
            let kept = parts.reduce(Column::join).expect("there is a c0");
            let (square, poles, place) = match self.data.model {
                Model::Weierstrass { a, b } => {
                    ((kept.square() + &f.factor(a)) * &kept + &f.constant(b), None, half)
                }
                Model::Edwards { a, d } => {
                    let minus_yy = -kept.square();
                    let inverse = (&minus_yy * &f.constant(d) + &f.factor(a)).inverse();
                    ((minus_yy + &f.one()) * &inverse, Some(inverse.is_zero()), 0)
                }
                _ => unreachable!("only those two models have roots"),
            };
            let (other, is_square) = root(roots, &square);
            let is_missing = poles.iter().fold(!is_square, super::Choice::or);
            let parts = alloc::vec::Vec::from_iter(other.export());
            for (i, &index) in chunk.iter().enumerate() {
                if is_missing.get(i / lanes).lane(i % lanes).to_bool_vartime() {
                    failed(&[index]);
                    continue;
                }
                let point = list.padded_mut(index);
                point.copy_within(..half, half - place);
                for (integer, part) in point[place..].chunks_mut(n).zip(&parts) {
                    integer.copy_from_slice(&part[i * n..][..n]);
                }
                list.set_len(index, 2 * half);
            }
        }
    }
}
