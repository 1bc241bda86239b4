//! Hu, Longa and Xu's four-dimensional GLV method on GLS curves with j = 0.

use std::f64::consts::SQRT_2;

use endomul::curves::{CM4_FP2, HLX_E1, HLX_E2, HLX_E3, LS_E1, SECP256K1};

use super::about::About;
use crate::commands::reproduce::claim::{Claim, Kind, Section};
use crate::commands::reproduce::lab::{Lab, Product};
use crate::commands::reproduce::measuring::field_operations::{Formulas, Row};
use crate::commands::reproduce::measuring::splits::Lattices;
use crate::commands::reproduce::measuring::times::{self, Ratio};
use crate::failure::Result;

pub const ABOUT: About = About {
    authors: "Hu, Longa and Xu",
    subject: "four-dimensional GLV on GLS curves with j = 0",
    causes: &[
        (Kind::Count, "our point formulas and tables differ from the paper's"),
        (Kind::Ratio, "our field code differs, and two of the curves are stand-ins"),
    ],
    left_out: "The ratio to Curve25519 needs another library: `peers/run` measures it.",
    measure,
};

const THEOREM_3: f64 = 2.0 * SQRT_2;
const REMARK_1: f64 = 2.0;
const THEOREM_4: f64 = 2.0 / 3.0;

/// Section 6.2, with Longa and Sica's doubling for j = 0.
const J0: Formulas = Formulas {
    doubling: [3, 4, 7],
    addition: [8, 3, 7],
    difference: "The paper's doubling is assumed to be Longa and Sica's.",
};

/// Table 1.
const FOUR_PARTS: Row = Row {
    label: "hlx-e1, 4-GLV",
    product: Product::new(HLX_E1, "glv4-interleaved").window(5),
    published: [648.0, 407.5, 829.5, 2.0],
    formulas: J0,
};
const TWO_PARTS: Row = Row {
    label: "hlx-e1, 2-GLV",
    product: Product::new(HLX_E1, "glv2-interleaved").window(5),
    published: [812.0, 663.5, 1263.5, 2.0],
    formulas: J0,
};
const EDWARDS: Row = Row {
    label: "hlx-e2 (stand-in), 2-GLV",
    product: Product::new(HLX_E2, "glv2-interleaved").window(5),
    published: [994.5, 393.0, 1360.8, 1.0],
    formulas: Formulas {
        doubling: [4, 3, 7],
        addition: [9, 0, 9],
        difference: "We count each product by the curve's a, which the paper counts as two \
            additions.",
    },
};
const PRIME: Row = Row {
    label: "hlx-e3 (stand-in), 2-GLV",
    product: Product::new(HLX_E3, "glv2-interleaved").window(5),
    published: [892.8, 666.1, 1250.9, 1.0],
    formulas: Formulas {
        difference: "Its doubling is assumed to be Longa and Sica's. Here it leaves the table in \
            Jacobian coordinates, so it adds at more than that cost; our table shares one Z.",
        ..J0
    },
};

/// Table 2: kilocycles on the Core i7, and how our setting differs.
const FOUR_PARTS_TIME: f64 = 122.0;
const RIVALS: [(Row, f64, &str); 3] = [
    (TWO_PARTS, 157.0, "The split and the inversions take another share of our time."),
    (
        EDWARDS,
        166.0,
        "hlx-e2 is an unconfirmed stand-in, and its prime 2^127 - 1 has other field code than \
         hlx-e1's, so the ratio follows what each costs on this processor.",
    ),
    (
        PRIME,
        156.0,
        "hlx-e3 is an unconfirmed stand-in, and the ratio follows the cost of a product in F_p^2 \
         against one in F_p.",
    ),
];

const STAND_INS: &str = "hlx-e2 and hlx-e3 stand in for the paper's E'2 and E3, and were not \
    checked against its definitions. Our tables have 8 points, where the paper's have 7 on hlx-e1.";

fn four_part_bounds() -> Result<Vec<Claim>> {
    let cases = [
        (HLX_E1, "Hu-Longa-Xu, j = 0", THEOREM_3),
        (LS_E1, "Hu-Longa-Xu, j = 0", THEOREM_3),
        (CM4_FP2, "Hu-Longa-Xu, j = 1728", REMARK_1),
    ];
    let claim = |(curve, construction, bound)| {
        let lattices = Lattices::of(curve)?;
        let measured = lattices.over_root_of_p(&lattices.basis(construction)?.babai_bound());
        Ok(Claim::new(Kind::Bound, curve.name(), bound, measured))
    };
    cases.into_iter().map(claim).collect()
}

fn two_part_bounds() -> Result<Vec<Claim>> {
    let mut claims = Vec::new();
    for (curve, name) in [(HLX_E3, "hlx-e3 (stand-in)"), (SECP256K1, "secp256k1")] {
        let lattices = Lattices::of(curve)?;
        let sizes = [
            ("the paper's rounding, on seeded scalars", &lattices.largest_eisenstein_part()),
            ("our rounding, on any scalar", lattices.engine_bound()),
        ];
        claims.extend(sizes.map(|(how, size)| {
            let measured = lattices.over_root_of_r(size, 2);
            Claim::new(Kind::Bound, format!("{name}, {how}"), THEOREM_4, measured)
        }));
    }
    Ok(claims)
}

fn measure(lab: &mut Lab) -> Result<Vec<Section>> {
    let (mut counts, mut inversions) = (Vec::new(), Vec::new());
    for row in [FOUR_PARTS, TWO_PARTS, EDWARDS, PRIME] {
        let [others @ .., inverted] = row.claims(lab)?;
        counts.extend(others);
        inversions.push(inverted);
    }
    let ratios = RIVALS.map(|(rival, time, setting)| {
        let ours = (FOUR_PARTS.product, FOUR_PARTS_TIME);
        Ratio::new(rival.label, ours, (rival.product, time)).because(setting)
    });
    let [ratios] = times::claims(lab, [ratios.into()])?;
    Ok(vec![
        Section::new(
            "Theorem 3, Remark 1",
            "largest part of any scalar / sqrt(p)",
            four_part_bounds()?,
        )
        .note("In the paper's bases. cm4-fp2 is our instance of its remark on j = 1728.")
        .charted(),
        Section::new("Theorem 4", "largest of two parts / sqrt(r)", two_part_bounds()?).charted(),
        Section::new("Table 1", "field operations", counts).note(STAND_INS).charted(),
        Section::new("Table 1", "inversions", inversions),
        Section::new("Table 2", "time of 4-GLV on hlx-e1 / time of another", ratios)
            .note("Against the paper's Core i7. hlx-e2 and hlx-e3 are unconfirmed stand-ins.")
            .charted(),
    ])
}
