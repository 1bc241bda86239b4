//! Masson's report on the GLV method.

use endomul::curves::WTLS9;

use super::about::About;
use crate::commands::reproduce::claim::{Kind, Section};
use crate::commands::reproduce::lab::{Lab, Product};
use crate::commands::reproduce::measuring::times::{self, Ratio};
use crate::failure::Result;

pub const ABOUT: About = About {
    authors: "Masson",
    subject: "the GLV method on wtls9",
    causes: &[(
        Kind::Ratio,
        "Masson times GMP's integers, and beside our faster field the tables and the inversion weigh more",
    )],
    left_out: "",
    measure,
};

/// A window, and the seconds of 1000 products by double-and-add and by GLV.
type Row = (u32, f64, f64);

/// Section 3, "with precomputation".
const TABLE_KEPT: [Row; 6] = [
    (2, 0.600952, 0.329202),
    (3, 0.597540, 0.292368),
    (4, 0.603717, 0.270426),
    (5, 0.593262, 0.253423),
    (6, 0.591852, 0.243728),
    (7, 0.591472, 0.240665),
];

/// Section 3, "without precomputation".
const TABLE_BUILT: [Row; 3] =
    [(2, 0.604084, 0.452246), (3, 0.601965, 0.771484), (4, 0.593465, 2.162002)];

const METHODS: [(&str, &str); 2] =
    [("glv2-joint-signed", "signed digits"), ("glv2-joint", "binary digits (not his timing)")];

const DIGITS: &str = "Masson describes the table for both kinds of digits, but times only the signed \
    ones. Each of his figures stands beside both of our methods.";

const KEPT: &str = "Masson times GMP's integers. Beside our far faster field, other costs weigh \
    more: the split, the recoding, the final inversion, and reading a large table from memory.";
const BUILT: &str = "We build one of Masson's four tables for binary digits, and two for signed \
    ones. Each of a table's 4^w points costs us a general addition and a change of Z, while our \
    double-and-add takes the cheaper mixed additions.";

fn sweep(rows: &[Row], table_kept: bool) -> Vec<Ratio> {
    let ratio = |(method, digits), &(window, baseline, glv): &Row| {
        let product = Product::new(WTLS9, method).window(window);
        let (product, setting) =
            if table_kept { (product.table_kept(), KEPT) } else { (product, BUILT) };
        let baseline = (Product::new(WTLS9, "double-and-add"), baseline);
        Ratio::new(format!("w = {window}, {digits}"), (product, glv), baseline).because(setting)
    };
    METHODS.into_iter().flat_map(|method| rows.iter().map(move |row| ratio(method, row))).collect()
}

fn measure(lab: &mut Lab) -> Result<Vec<Section>> {
    let [kept, built] = times::claims(lab, [sweep(&TABLE_KEPT, true), sweep(&TABLE_BUILT, false)])?;
    Ok(vec![
        Section::new("Section 3", "time of GLV / double-and-add, table built beforehand", kept)
            .note(DIGITS)
            .charted(),
        Section::new("Section 3", "time of GLV / double-and-add, table included", built)
            .note(DIGITS)
            .charted(),
    ])
}
