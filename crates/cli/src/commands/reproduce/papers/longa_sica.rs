//! Longa and Sica's four-dimensional GLV-GLS method.

use endomul::Curve;
use endomul::curves::{CM7_FP2, CM11_FP2, CM12_FP2, LS_E1, LS_E2, LS_E3, LS_E4, LS_ET3};

use super::about::About;
use crate::commands::reproduce::claim::{Claim, Kind, Section};
use crate::commands::reproduce::lab::{Lab, Product};
use crate::commands::reproduce::measuring::field_operations::{Formulas, Row};
use crate::commands::reproduce::measuring::splits::Lattices;
use crate::commands::reproduce::measuring::times::{self, Ratio};
use crate::failure::Result;

pub const ABOUT: About = About {
    authors: "Longa and Sica",
    subject: "four-dimensional GLV-GLS",
    causes: &[
        (Kind::Count, "our point formulas and tables differ from the paper's"),
        (Kind::Ratio, "our field code, processor and threads differ from the paper's"),
    ],
    left_out: "The ratio to Curve25519 needs another library: `peers/run` measures it. The total \
        costs in constant time include table look-ups, which we do not count.",
    measure,
};

/// Each curve with 1 + |r| + s, for the relation X^2 + rX + s of its map (Appendix A).
const RELATIONS: [(Curve, f64); 5] =
    [(LS_E1, 3.0), (LS_E3, 3.0), (CM7_FP2, 4.0), (CM11_FP2, 5.0), (CM12_FP2, 4.0)];
/// Algorithm 2 and Theorem 3.
const BOUND_ON_ENTRIES: f64 = 51.5;
const BOUND_ON_PARTS: f64 = 103.0;

// Section 7.
const J0: Formulas = Formulas {
    doubling: [3, 4, 7],
    addition: [8, 3, 7],
    difference: "The formulas are the same but for their signs and small multiples.",
};
const J0_PRIME: Formulas = Formulas {
    addition: [12, 4, 7],
    difference: "With one inversion the paper's table is not affine, while ours shares one Z and \
        so takes mixed additions.",
    ..J0
};
const ANY_A: Formulas = Formulas {
    doubling: [3, 6, 12],
    difference: "Our doublings carry aZ^4 along, which trades two squares for a product.",
    ..J0
};
const ANY_A_PRIME: Formulas = Formulas { addition: J0_PRIME.addition, ..ANY_A };
const EDWARDS: Formulas = Formulas {
    doubling: [4, 3, 5],
    addition: [8, 0, 7],
    difference: "Our doubling trades a product for a square and an addition. The counts also hold \
        the maps and the tables, each of whose entries takes us 2M + 4A more to store.",
};

/// A row of Tables 1 to 3.
#[derive(Clone, Copy)]
struct Line {
    row: Row,
    /// In products of F_p^2, by `weights`. In constant time it is not from field operations alone.
    total: Option<f64>,
    weights: [f64; 4],
    kilocycles: f64,
}

/// What a product, a square, an addition and an inversion cost in products of F_p^2 (Table 1).
const QUADRATIC: [f64; 4] = [1.0, 0.76, 0.18, 66.0];
const PRIME: [f64; 4] = [0.91, 0.85 * 0.91, 0.18 * 0.91, 290.0 * 0.91];

const fn line(
    label: &'static str,
    (product, formulas, weights): (Product, Formulas, [f64; 4]),
    published: [f64; 4],
    total: Option<f64>,
    kilocycles: f64,
) -> Line {
    Line { row: Row { label, product, published, formulas }, total, weights, kilocycles }
}

/// The windows give the paper's numbers of points.
const fn interleaved(curve: Curve, window: u32) -> Product {
    Product::new(curve, "glv4-interleaved").window(window)
}

const fn two_parts(curve: Curve) -> Product {
    Product::new(curve, "glv2-interleaved").window(5)
}

const E1: Line = line(
    "ls-e1",
    (interleaved(LS_E1, 5), J0, QUADRATIC),
    [617.0, 404.0, 847.0, 2.0],
    Some(1209.0),
    99.0,
);
const E1_SAFE: Line = line(
    "ls-e1, constant time",
    (interleaved(LS_E1, 4).constant_time(), J0, QUADRATIC),
    [849.0, 489.0, 1001.0, 2.0],
    None,
    145.0,
);
const E1_CORES: Line = line(
    "ls-e1, 4 cores",
    (E1.row.product.on_cores(4), J0, QUADRATIC),
    [371.0, 316.0, 593.0, 2.0],
    Some(850.0),
    70.0,
);
const E1_SAFE_CORES: Line = line(
    "ls-e1, constant time, 4 cores",
    (E1_SAFE.row.product.on_cores(4), J0, QUADRATIC),
    [425.0, 335.0, 637.0, 2.0],
    None,
    89.0,
);
const E1_PLAIN: Line = line(
    "ls-e1, no endomorphism",
    (Product::new(LS_E1, "window").window(5), J0, QUADRATIC),
    [1169.0, 1169.0, 2141.0, 2.0],
    Some(2575.0),
    201.0,
);
const E2: Line = line(
    "ls-e2",
    (two_parts(LS_E2), J0_PRIME, PRIME),
    [904.0, 690.0, 1240.0, 1.0],
    Some(1824.0),
    151.0,
);
const E2_CORES: Line = line(
    "ls-e2, 2 cores",
    (E2.row.product.on_cores(2), J0_PRIME, PRIME),
    [681.0, 615.0, 1103.0, 1.0],
    Some(1540.0),
    127.0,
);
const E3: Line = line(
    "ls-e3",
    (interleaved(LS_E3, 4), ANY_A, QUADRATIC),
    [678.0, 581.0, 1200.0, 2.0],
    Some(1468.0),
    121.0,
);
const E4: Line = line(
    "ls-e4",
    (two_parts(LS_E4), ANY_A_PRIME, PRIME),
    [950.0, 970.0, 1953.0, 1.0],
    Some(2199.0),
    184.0,
);
const ET3: Line = line(
    "ls-et3",
    (interleaved(LS_ET3, 4), EDWARDS, QUADRATIC),
    [742.0, 225.0, 767.0, 1.0],
    Some(1117.0),
    91.0,
);
const ET3_SAFE: Line = line(
    "ls-et3, constant time",
    (ET3.row.product.constant_time(), EDWARDS, QUADRATIC),
    [1014.0, 217.0, 997.0, 1.0],
    None,
    137.0,
);
const ET3_CORES: Line = line(
    "ls-et3, 4 cores",
    (ET3.row.product.on_cores(4), EDWARDS, QUADRATIC),
    [420.0, 198.0, 484.0, 1.0],
    Some(724.0),
    61.0,
);
const ET3_SAFE_CORES: Line = line(
    "ls-et3, constant time, 4 cores",
    (ET3_SAFE.row.product.on_cores(4), EDWARDS, QUADRATIC),
    [503.0, 196.0, 532.0, 1.0],
    None,
    78.0,
);

const TABLE_1: [Line; 5] = [E1, E2, ET3, E3, E4];
/// Without the rows that it repeats.
const TABLE_2: [Line; 8] =
    [ET3_SAFE, ET3_CORES, ET3_SAFE_CORES, E1_SAFE, E1_CORES, E1_SAFE_CORES, E1_PLAIN, E2_CORES];

const FIELDS: &str = "The ratio follows the cost of a product in F_p against one in F_p^2, which \
    the paper measures as 0.91 with its own field code on Sandy Bridge.";
const VECTORS: &str = "Our formulas and field code are not the paper's. With AVX2, ls-et3 works on \
    a point's four coordinates at once, and the other curve does not.";
const FIXED_COSTS: &str = "The split and the inversions take another share of our time.";
const PROTECTION: &str = "The paper's protected field arithmetic is 11% slower than its \
    unprotected one, while both our forms share one field.";
const THREADS: &str = "Handing a product to another thread and waiting for it takes a time that \
    depends on the machine and its load, and that a faster field does not shorten.";

/// The slower line, the faster one, and how our setting differs.
type Gain = (Line, Line, &'static str);

const GAINS_1: [Gain; 4] =
    [(E2, E1, FIELDS), (E4, ET3, VECTORS), (E4, E3, FIELDS), (E3, ET3, VECTORS)];
const GAINS_3: [Gain; 4] = [
    (E1_PLAIN, E1, FIXED_COSTS),
    (E1, ET3, VECTORS),
    (E1_SAFE, E1, PROTECTION),
    (ET3_SAFE, ET3, PROTECTION),
];
const GAINS_OF_CORES: [Gain; 5] = [
    (ET3, ET3_CORES, THREADS),
    (ET3_SAFE, ET3_SAFE_CORES, THREADS),
    (E1, E1_CORES, THREADS),
    (E1_SAFE, E1_SAFE_CORES, THREADS),
    (E2, E2_CORES, THREADS),
];

fn label((slow, fast, _): &Gain) -> String {
    match fast.row.product.cores {
        1 => format!("{} / {}", slow.row.label, fast.row.label),
        cores => format!("{}: 1 core / {cores}", slow.row.label),
    }
}

fn ratios(gains: &[Gain]) -> Vec<Ratio> {
    let side = |line: &Line| (line.row.product, line.kilocycles);
    let ratio = |gain: &Gain| Ratio::new(label(gain), side(&gain.0), side(&gain.1)).because(gain.2);
    gains.iter().map(ratio).collect()
}

impl Line {
    /// The claim of the total cost, if the paper gives one.
    fn total_claim(&self, lab: &mut Lab) -> Result<Option<Claim>> {
        let Some(published) = self.total else { return Ok(None) };
        let counts = self.row.measured(lab)?;
        let measured = counts.iter().zip(self.weights).map(|(count, cost)| count * cost).sum();
        let (ours, theirs) = (counts[3], self.row.published[3]);
        let inversions =
            format!("Inversions, at {:.0} each, are {ours} against {theirs}.", self.weights[3]);
        let claim = Claim::new(Kind::Count, self.row.label, published, measured);
        let claim = claim.because(self.row.formulas_compared()?);
        Ok(Some(if ours == theirs { claim } else { claim.because(inversions) }))
    }
}

fn counts(lab: &mut Lab, lines: &[Line]) -> Result<Vec<Claim>> {
    let claims = lines.iter().map(|line| line.row.claims(lab)).collect::<Result<Vec<_>>>()?;
    Ok(claims.into_iter().flatten().collect())
}

fn totals(lab: &mut Lab) -> Result<Vec<Claim>> {
    TABLE_1.iter().chain(&TABLE_2).filter_map(|line| line.total_claim(lab).transpose()).collect()
}

fn estimated_gains(lab: &mut Lab) -> Result<Vec<Claim>> {
    let mut claims = Vec::new();
    for gain in GAINS_1.iter().chain(&GAINS_3).chain(&GAINS_OF_CORES) {
        if let (Some(slow), Some(fast)) = (gain.0.total_claim(lab)?, gain.1.total_claim(lab)?) {
            let cause = format!(
                "By the paper's weights our counts total {:.0} and {:.0}, against its {} and {}.",
                slow.measured, fast.measured, slow.published, fast.published,
            );
            let (published, measured) =
                (slow.published / fast.published, slow.measured / fast.measured);
            let claim = Claim::new(Kind::Count, label(gain), published, measured).because(cause);
            let [slow, fast] = [gain.0.row.formulas_compared()?, gain.1.row.formulas_compared()?];
            claims.push(if slow == fast {
                claim.because(slow)
            } else {
                claim.because(slow).because(fast)
            });
        }
    }
    Ok(claims)
}

fn bounds() -> Result<[Vec<Claim>; 2]> {
    let (mut entries, mut parts) = (Vec::new(), Vec::new());
    for (curve, c) in RELATIONS {
        let lattices = Lattices::of(curve)?;
        let basis = lattices.basis("twofold Cornacchia")?;
        let claim = |bound, size| {
            Claim::new(
                Kind::Bound,
                curve.name(),
                bound,
                lattices.over_root_of_r(&size, 4) / c.sqrt(),
            )
        };
        entries.push(claim(BOUND_ON_ENTRIES, basis.largest_entry()));
        parts.push(claim(BOUND_ON_PARTS, basis.babai_bound()));
    }
    Ok([entries, parts])
}

fn measure(lab: &mut Lab) -> Result<Vec<Section>> {
    let [entries, parts] = bounds()?;
    let [table_1, table_3, cores] =
        times::claims(lab, [&GAINS_1[..], &GAINS_3, &GAINS_OF_CORES].map(ratios))?;
    Ok(vec![
        Section::new("Algorithm 2", "largest entry of the basis / sqrt(C) r^(1/4)", entries).note(
            "C is 1 + |r| + s in the paper's relation X^2 + rX + s, and our r is its n. The cm \
             curves are our instances of its Examples 3, 5 and 6.",
        ),
        Section::new("Theorem 3", "largest part of any scalar / sqrt(C) r^(1/4)", parts),
        Section::new("Table 1", "field operations", counts(lab, &TABLE_1)?).note(
            "Interleaved NAFs with the paper's numbers of points, in variable time. ls-e2 and \
             ls-e4 have two parts and lie over F_p; the others have four, over F_p^2.",
        ),
        Section::new("Table 2", "field operations", counts(lab, &TABLE_2)?)
            .note("On several cores, these are the operations of the critical path."),
        Section::new("Tables 1 and 2", "total cost, in products of F_p^2", totals(lab)?)
            .note("Our counts under the paper's weights.")
            .charted(),
        Section::new("Tables 1 and 2", "ratios of total costs", estimated_gains(lab)?),
        Section::new("Table 1", "ratios of times", table_1).charted(),
        Section::new("Table 3", "ratios of times on one core", table_3).charted(),
        Section::new("Table 3", "ratios of times on several cores", cores)
            .note("Without enough cores, the products and squares of the critical path stand in.")
            .charted(),
    ])
}
