//! Shows that the toys reach the rare cases, which a shipped curve meets once in 2^64 products or
//! less. The library's own split, recodings and loops run on logarithms, where each case can be seen.

use std::collections::BTreeMap;

use endomul::{Method, Multiplier};
use endomul_arith::Mask;
use endomul_core::mul::{frobenius, sparse};
use endomul_core::papers::logarithms::{Census, Logarithms};
use endomul_core::recode::{frobenius::Expansion, naf, regular};
use endomul_core::scalar::{Parts, Residue, Rounding};
use endomul_data::{CurveData, Decomposition, FieldData, Frobenius, Model, Prime};

use super::field::Element;
use super::toy::Toy;
use super::{budget, files};

#[derive(Default)]
struct Tally(BTreeMap<&'static str, u64>);

impl Tally {
    /// An event that is noted must happen at least once.
    fn note(&mut self, event: &'static str, count: impl Into<u64>) {
        *self.0.entry(event).or_default() += count.into();
    }
}

/// Returns the multiple of the logarithm 1 that `multiply` makes.
fn product(multiply: impl FnOnce(&mut [u64])) -> [u64; 1] {
    let mut p = [1];
    multiply(&mut p);
    p
}

/// How often a complete addition has met each exception. No incomplete one may have.
fn exceptions(g: &Logarithms<'_>) -> [u64; 3] {
    let Census { exceptions, missed, .. } = g.take();
    assert_eq!(missed, 0, "an incomplete operation met an exception");
    exceptions
}

fn count_windows(toy: &Toy, split: &Decomposition, scalars: &[Residue], tally: &mut Tally) {
    let (Decomposition { terms, lattice, eigenvalues, .. }, g) =
        (split, &Logarithms::new(toy.r, Some(split)));
    let dimension = eigenvalues.len();
    let is_offered = |layout: &regular::Layout| {
        let name = match (dimension, layout.joint) {
            (1, _) => "window".into(),
            (_, 1) => format!("glv{dimension}-interleaved"),
            _ => format!("glv{dimension}-columns"),
        };
        Multiplier::new(toy.curve, Method::named(&name).window(layout.window as u32)).is_ok()
    };
    let joints = [1, dimension.min(4)].into_iter().take(dimension);
    let layouts =
        joints.flat_map(|joint| (1..8).map(move |window| regular::Layout { joint, window }));
    let (layouts, mut longer, mut carried) =
        (Vec::from_iter(layouts.filter(is_offered)), 0u64, 0u64);
    for k in scalars {
        let [odd, nearest] =
            [Rounding::Odd, Rounding::Nearest].map(|way| Parts::new(lattice, k, way));
        longer += odd.magnitudes().part(0)[0] >> lattice.bits;
        carried += u64::from(naf::recode_vartime(&nearest, 1).positions() > nearest.bits());
        for &layout in &layouts {
            let mut digits =
                vec![0; dimension / layout.joint * regular::columns(&odd, layout.window)];
            regular::recode(&odd, layout, 1, &mut digits);
            let regular = product(|p| {
                _ = endomul_core::mul::regular::multiply(g, terms, p, layout, &digits, None)
            });
            assert_eq!(regular, **k);
            if layout.joint == 1 {
                let entries = 1 << (layout.window - 2);
                let digits = &naf::recode_vartime(&nearest, entries);
                assert_eq!(
                    product(|p| sparse::interleaved_vartime(g, terms, p, digits, entries)),
                    **k
                );
            }
        }
    }
    let [equal, opposite, identity] = exceptions(g);
    tally.note("an odd part needs the bit above the bound", longer);
    tally.note("a NAF carries out of the bound's top bit", carried);
    tally.note("the last column adds equal points", equal);
    tally.note("the last column adds opposite points", opposite);
    tally.note("the last column adds to the identity", identity);
}

fn count_buckets(
    r: u64,
    ring: &Frobenius,
    split: &Decomposition,
    scalars: &[Residue],
    tally: &mut Tally,
) {
    let g = &Logarithms::new(r, Some(split));
    for (recoding, k) in ring.regular.iter().flat_map(|set| scalars.iter().map(move |k| (set, k))) {
        let parts = Parts::new(&split.lattice, k, Rounding::Odd);
        let mut expansion = Expansion::empty(ring, recoding);
        expansion.fill_regular([parts.part(0), parts.part(1)]);
        assert_eq!(product(|p| frobenius::multiply(g, p, &expansion, true)), **k);
    }
    let [equal, opposite, _] = exceptions(g);
    tally.note("a Frobenius bucket adds equal points", equal);
    tally.note("a Frobenius bucket adds opposite points", opposite);
}

/// The rare cases that show in a point's coordinates.
fn count_points(toy: &mut Toy, data: &CurveData, tally: &mut Tally) {
    for n in 1..toy.r.min(300) {
        let point = toy.affine(n);
        match (data.model, data.field) {
            (Model::Genus2 { .. }, _) => tally.note("a divisor has degree 1", point.len() == 2),
            (Model::Kummer(_), _) => {
                tally.note("a Kummer point has a zero", point.iter().any(Element::is_zero));
            }
            (_, FieldData::PrimeField(Prime { p: &[p], bits: 64, .. })) => {
                // The check of the equation squares y, and folds the high word in twice.
                let y = u128::from(u64::try_from(&point[1].coordinates()[0]).unwrap());
                let fold =
                    |n: u128| (n >> 64) * u128::from(p.wrapping_neg()) + u128::from(n as u64);
                tally.note("the second fold of a square carries", fold(fold(y * y)) >> 64 > 0);
            }
            _ => {}
        }
    }
}

#[test]
fn rare_cases_occur() {
    let (mut tally, mut count) = (Tally::default(), 0);
    for file in files("") {
        let (toy, data) = (&mut Toy::load(&file), &endomul_params::derive(&file).unwrap().data);
        let scalars = toy.residues(if toy.r < 1 << 15 { toy.r } else { budget(1 << 11, 1 << 17) });
        let scalars: Vec<_> =
            scalars.iter().map(|&k| Residue::new(&data.order, &[k], Mask::NO)).collect();
        let ring =
            if let Model::Binary { frobenius, .. } = &data.model { frobenius } else { &None };
        for split in data.decompositions {
            match ring {
                Some(ring) if !split.terms.is_empty() => {
                    count_buckets(toy.r, ring, split, &scalars, &mut tally)
                }
                _ => count_windows(toy, split, &scalars, &mut tally),
            }
            count += scalars.len();
        }
        count_points(toy, data, &mut tally);
    }
    println!("{count} splits: {:#?}", tally.0);
    assert!(tally.0.len() == 10 && tally.0.values().all(|&count| count > 0), "{:#?}", tally.0);
}
