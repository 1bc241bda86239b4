//! Park, Oh, Lee, Lim and Sung's Frobenius expansions on subfield curves.

use endomul::curves::{SECT163K1, SECT163R1, SECT193R1, SECT283R1, SUB_Q8_N71, SUB_Q8_N101};

use super::about::About;
use crate::commands::reproduce::claim::{Claim, Kind, Section};
use crate::commands::reproduce::lab::{Lab, Product};
use crate::commands::reproduce::measuring::expansions::Expansions;
use crate::commands::reproduce::measuring::times::{self, Ratio};
use crate::failure::Result;

pub const ABOUT: About = About {
    authors: "Park, Oh, Lee, Lim and Sung",
    subject: "Frobenius expansions on subfield curves",
    causes: &[
        (
            Kind::Length,
            "some printed values are not the least, or do not match the paper's own rows",
        ),
        (
            Kind::Ratio,
            "the paper names neither its field code nor the method that it compares with",
        ),
    ],
    left_out: "",
    measure,
};

/// Tables 1 and 2: q, the bound on s_p, the bound on mu, and the average of mu.
const BY_SUBFIELD: [(u32, f64, f64, f64); 5] = [
    (2, 1.0, 1.06, 0.25),
    (4, 2.0, 1.56, 0.40),
    (8, 3.0, 2.56, 0.69),
    (16, 5.0, 4.56, 1.21),
    (32, 7.0, 8.56, 2.29),
];

/// q, n, t, the cofactor, s_p, mu, and the lengths with no reduction, modulo Phi^n - 1 and modulo
/// alpha.
type Row = (u32, u32, i64, u32, u32, f64, [u32; 3]);

const TABLE_3: [Row; 24] = [
    (2, 277, 1, 15514, 1, 0.25, [523, 274, 260]),
    (2, 307, -1, 351212, 1, 0.25, [575, 304, 286]),
    (4, 97, 1, 58204, 1, 0.42, [176, 96, 88]),
    (4, 139, 1, 6676, 1, 0.42, [264, 138, 131]),
    (4, 163, 3, 1306, 1, 0.25, [315, 162, 157]),
    (4, 181, 1, 13036, 1, 0.42, [347, 180, 173]),
    (4, 191, -1, 880134, 1, 0.42, [361, 190, 180]),
    (4, 239, -1, 20082, 2, 0.42, [462, 238, 231]),
    (4, 251, -1, 1518054, 1, 0.42, [480, 250, 239]),
    (4, 271, 1, 1645516, 1, 0.42, [519, 270, 259]),
    (8, 71, -3, 30684, 2, 0.58, [131, 70, 66]),
    (8, 71, -1, 12790, 2, 0.75, [131, 70, 66]),
    (8, 89, 3, 1074, 2, 0.58, [170, 88, 85]),
    (8, 101, -1, 62630, 1, 0.75, [190, 100, 95]),
    (8, 107, 1, 6856, 1, 0.74, [204, 106, 102]),
    (16, 47, -1, 5042178, 9, 1.42, [82, 46, 42]),
    (16, 97, 3, 2118494, 3, 1.25, [183, 96, 91]),
    (32, 37, -5, 7491206, 4, 2.25, [64, 37, 33]),
    (32, 41, 3, 8297610, 5, 2.60, [72, 40, 37]),
    (32, 41, 9, 1992, 1, 1.08, [77, 41, 38]),
    (32, 47, -1, 57562, 4, 2.75, [87, 46, 44]),
    (32, 73, -3, 120924, 6, 2.60, [138, 72, 70]),
    (32, 101, -7, 32360, 2, 1.76, [195, 101, 98]),
    (32, 101, 1, 19424, 2, 2.72, [195, 100, 98]),
];

/// Table 5: sect163r1 and sect163k1, in milliseconds.
const TABLE_5: [(&str, f64, f64, &str); 2] = [
    ("Pentium II, here on this processor", 5.02, 1.32, UNNAMED),
    (
        "ARM7, here on this processor",
        1820.0,
        480.0,
        "The published ratio is from a telephone's ARM7, and this one is from the processor at hand.",
    ),
];

const UNNAMED: &str = "The paper names neither its method without the Frobenius map nor its field \
    arithmetic. Ours are a window NAF and, where the processor has them, carry-less products, which \
    change the cost of a square against a product.";

const MEANS: &str = "The paper calls these values upper bounds of mu. Single scalars exceed them: they \
    are means, and we compare them as such.";

const LEAST: &str = "Reducing the lattice under the norm finds the shortest alpha, so the printed \
    s_p is not the least.";

const DIVISORS: &str = "Both divisors run the same loop, and differ only by a few digits.";

fn table_6() -> Vec<Ratio> {
    // Milliseconds modulo alpha, modulo Phi^n - 1, and on the curve without the map.
    let columns =
        [(SUB_Q8_N71, 9.01, 9.62, SECT193R1, 20.4), (SUB_Q8_N101, 25.29, 26.71, SECT283R1, 53.32)];
    let ratios = columns.map(|(curve, alpha, full, rival, plain)| {
        let alpha = (Product::new(curve, "frobenius-alpha"), alpha);
        let full = (Product::new(curve, "frobenius-full"), full);
        let plain = (Product::new(rival, "window"), plain);
        [
            Ratio::new(format!("{curve}: modulo Phi^n - 1 / alpha"), full, alpha).because(DIVISORS),
            Ratio::new(format!("{rival} / {curve} modulo alpha"), plain, alpha).because(UNNAMED),
        ]
    });
    ratios.concat()
}

fn table_5() -> Vec<Ratio> {
    let ratio = |(label, random, koblitz, setting)| {
        let random = (Product::new(SECT163R1, "window"), random);
        Ratio::new(label, random, (Product::new(SECT163K1, "frobenius"), koblitz)).because(setting)
    };
    TABLE_5.map(ratio).into()
}

/// The claims of Table 1, and of each row of Table 2.
fn by_subfield(found: &[(Row, Expansions)]) -> [Vec<Claim>; 3] {
    let [mut s_p, mut bounds, mut averages] = [const { Vec::new() }; 3];
    for (q, most_s_p, most_mu, average) in BY_SUBFIELD {
        let (label, rows) = (format!("q = {q}"), found.iter().filter(|(row, _)| row.0 == q));
        let largest =
            |of: fn(&Expansions) -> f64| rows.clone().map(|(_, ours)| of(ours)).fold(0.0, f64::max);
        let mean = |of: fn(&(Row, Expansions)) -> f64| {
            rows.clone().map(of).sum::<f64>() / rows.clone().count() as f64
        };
        s_p.push(Claim::new(Kind::Bound, &label, most_s_p, largest(|ours| ours.s_p)));
        bounds.push(Claim::new(Kind::Bound, &label, most_mu, largest(|ours| ours.largest_mu)));
        let claim = Claim::new(Kind::Length, label, average, mean(|(_, ours)| ours.mean_mu));
        averages.push(claim.because(format!(
            "The paper averages the rows of its Table 3, but for this q those average {:.3}.",
            mean(|(row, _)| row.5),
        )));
    }
    [s_p, bounds, averages]
}

/// The claims of each column of Table 3: s_p, mu, and the three lengths.
fn by_curve(found: &[(Row, Expansions)]) -> [Vec<Claim>; 5] {
    let mut columns = [const { Vec::new() }; 5];
    for &((q, n, t, _, s_p, mu, lengths), ref ours) in found {
        let claim = |published, measured| {
            Claim::new(Kind::Length, format!("q = {q}, n = {n}, t = {t}"), published, measured)
        };
        columns[0].push(claim(s_p.into(), ours.s_p).if_lower(LEAST));
        columns[1].push(claim(mu, ours.mean_mu));
        for (i, length) in lengths.into_iter().enumerate() {
            columns[2 + i].push(claim(length.into(), ours.lengths[i]));
        }
    }
    columns
}

fn measure(lab: &mut Lab) -> Result<Vec<Section>> {
    let expand = |row @ (q, n, t, h, ..): Row| Ok((row, Expansions::new(q, n, t, h)?));
    let found = TABLE_3.into_iter().map(expand).collect::<Result<Vec<_>>>()?;
    let [most_s_p, most_mu, average_mu] = by_subfield(&found);
    let [s_p, mu, unreduced, full, alpha] = by_curve(&found);
    let [table_5, table_6] = times::claims(lab, [table_5(), table_6()])?;
    Ok(vec![
        Section::new("Table 1", "largest s_p of the curves of Table 3", most_s_p)
            .note("s_p is the norm of the divisor alpha, divided by r.")
            .charted(),
        Section::new("Table 2", "largest mu", most_mu)
            .note("mu is the norm of a scalar's remainder, divided by that of alpha."),
        Section::new("Table 2", "average mu", average_mu).note(MEANS).charted(),
        Section::new("Table 3", "s_p", s_p),
        Section::new("Table 3", "mean mu", mu).note(MEANS),
        Section::new("Table 3", "mean length with no reduction", unreduced).note(
            "We count digits. The paper's lengths are about one less, as the index of the top \
             digit is.",
        ),
        Section::new("Table 3", "mean length modulo Phi^n - 1", full),
        Section::new("Table 3", "mean length modulo alpha", alpha).charted(),
        Section::new("Table 5", "time on sect163r1 / on sect163k1", table_5)
            .note("Each curve runs its fastest variable-time method.")
            .charted(),
        Section::new("Table 6", "ratios of times", table_6).charted(),
    ])
}
