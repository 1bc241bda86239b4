//! The slides' table for the Cortex-A8, beside what our products execute on ARMv7.

use crate::commands::reproduce::claim::{Claim, Kind, Section};
use crate::commands::reproduce::measuring::fault;
use crate::failure::Result;

/// Counted under qemu, which a user of the command need not have.
const COUNTS: &str = include_str!("armv7.txt");

/// A label, the start of its line in [`COUNTS`], and the slides' kilocycles.
const ROWS: [(&str, &str, f64); 6] = [
    ("bk61, fixed tables", "bk61 glv8-fixed-tables ", super::FIXED.2),
    ("bk61, mapped tables", "bk61 glv8-mapped-tables ", super::MAPPED.2),
    ("bk61, our fastest loop", "bk61 glv8 ", super::MAPPED.2),
    ("the same, Montgomery-friendly", "bk61 glv8-montgomery ", super::MAPPED.2),
    ("kummer61", "kummer61 ladder ", super::SURFACE.arm.expect("the slide has this row")),
    ("ls-et3", "ls-et3 glv4-columns ", super::ELLIPTIC_ON_ARM),
];

/// One claim for each row, with `cost` of its instructions and of the long products among them.
fn claims(cost: fn(f64, f64) -> f64) -> Result<Vec<Claim>> {
    let claim = |(label, start, published): (&str, &str, f64)| {
        let line = COUNTS.lines().find_map(|line| line.strip_prefix(start)?.split_once(' '));
        let (all, long) = line.ok_or_else(|| fault(start))?;
        let thousands = cost(all.parse().map_err(fault)?, long.parse().map_err(fault)?) / 1000.0;
        Ok(Claim::new(Kind::Count, label, published, thousands.round()).because(
            "The slides time their own programs on a board, and this is an estimate for ours.",
        ))
    };
    ROWS.into_iter().map(claim).collect()
}

pub fn instructions() -> Result<Section> {
    let title = "their kilocycles, and our thousands of instructions";
    Ok(Section::new("Slide on ARM", title, claims(|all, _| all)?).note(
        "Not timed, and not run here: `peers/run --target armv7` has counted one product of each \
         kind under qemu. As in the slides, bk61 runs in variable time. Their elliptic curve, for \
         which ls-et3 stands in, is on a Cortex-A9.",
    ))
}

pub fn cycles() -> Result<Section> {
    let title = "kilocycles on a Cortex-A8, estimated";
    Ok(Section::new("Slide on ARM", title, claims(|all, long| all + 2.0 * long)?).note(
        "A rough estimate from those counts: three cycles for a long product, and one for any \
         other instruction. It knows of no dual issue, stalls or caches.",
    ))
}
