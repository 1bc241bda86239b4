//! The slides of Bos, Costello, Hisil and Lauter, on eight-dimensional GLV/GLS in genus 2.

mod arm;

use endomul::Curve;
use endomul::curves::{BK61, BK63, BK64, BK128, KUMMER61, KUMMER127, LS_ET3};
use endomul_core::papers::subsets::Strategy;
use endomul_params::algebra::integer::from_limbs;

use super::about::About;
use crate::commands::reproduce::claim::{Claim, Kind, Section};
use crate::commands::reproduce::lab::{Lab, Product};
use crate::commands::reproduce::measuring::times::{self, Ratio};
use crate::commands::reproduce::measuring::{fault, group_operations};
use crate::failure::Result;

pub const ABOUT: About = About {
    authors: "Bos, Costello, Hisil and Lauter",
    subject: "eight-dimensional GLV/GLS in genus 2",
    causes: &[
        (
            Kind::Count,
            "the slides estimate their tables and we count ours; on ARM it is the reverse",
        ),
        (
            Kind::Ratio,
            "our loops are not the slides', and some of their ratios are from ARM boards",
        ),
    ],
    left_out: "The ratios to Curve25519 need another library: `peers/run` measures them. The \
        slides do not name the twisted Edwards curve of their ARM table.",
    measure,
};

const OPERATIONS: [&str; 4] =
    ["doublings", "additions for the tables", "additions in the loop", "maps"];

/// Each strategy with those operations. The slides count maps only for the last two.
const STRATEGIES: [(&str, Strategy, &[f64]); 4] = [
    ("one table", Strategy::One, &[32.0, 256.0, 32.0]),
    ("two tables", Strategy::Two, &[32.0, 2.0 * 16.0, 2.0 * 32.0]),
    ("fixed tables", Strategy::Fixed, &[32.0, 22.0, 2.0 * 32.0, 7.0]),
    ("mapped tables", Strategy::Mapped, &[32.0, 13.0, 2.0 * 32.0, 16.0]),
];

const FREE_ENTRIES: &str = "The slides estimate an addition for each entry, but a table's identity \
    and its first term need none.";
const CHAINED_MAPS: &str = "We store only some powers of the map, and apply two or more in turn \
    for the others.";

/// The bits of h and of r, then the security against rho and against index calculus.
const SECURITY: [(Curve, [f64; 4]); 3] = [
    (BK61, [32.0, 213.0, 105.0, 109.0]),
    (BK63, [31.0, 222.0, 109.0, 112.0]),
    (BK64, [33.0, 224.0, 111.0, 113.0]),
];

/// A row of the tables of performance.
#[derive(Clone, Copy)]
struct Rival {
    label: &'static str,
    product: Product,
    security: f64,
    /// Kilocycles on x86, and on ARM if it was timed there.
    x86: f64,
    arm: Option<f64>,
    /// How our setting differs.
    setting: &'static str,
}

/// The slides' "constant time" and "non-constant time" tables, with their kilocycles on x86 and
/// on ARM. They print the second in brackets, without saying what those mean.
const FIXED: (Product, f64, f64) = (Product::new(BK61, "glv8-fixed-tables"), 100.0, 617.0);
const MAPPED: (Product, f64, f64) = (Product::new(BK61, "glv8-mapped-tables"), 88.0, 576.0);

const ELLIPTIC_ON_ARM: f64 = 417.0;

const SURFACE: Rival = Rival {
    label: "kummer61",
    product: Product::new(KUMMER61, "ladder"),
    security: 103.0,
    x86: 108.0,
    arm: Some(767.0),
    setting: "Our formulas and field code are not the authors'. The Jacobian's are Hisil and \
        Costello's of 2014.",
};

fn rivals() -> Result<[Rival; 5]> {
    let p224 = Curve::from_toml(include_str!("p224.toml")).map_err(fault)?;
    Ok([
        Rival {
            label: "P-224",
            product: Product::new(p224, "window").constant_time(),
            security: 112.0,
            x86: 302.0,
            arm: Some(7805.0),
            setting: "The slides' P-224 is another program. Ours is a curve file, and gets general \
                Montgomery arithmetic.",
        },
        Rival {
            label: "ls-et3",
            product: Product::new(LS_ET3, "glv4-columns").constant_time(),
            security: 125.0,
            x86: 92.0,
            arm: Some(ELLIPTIC_ON_ARM),
            setting: "The slides quote another program for their elliptic 4-GLV/GLS, for which \
                ls-et3 stands in. With AVX2 it works on a point's four coordinates at once.",
        },
        Rival {
            label: "kummer127",
            product: Product::new(KUMMER127, "ladder"),
            security: 125.0,
            x86: 117.0,
            arm: None,
            setting: "With AVX2 our ladder works on its four coordinates at once, while a single \
                product on bk61 has no vector arithmetic.",
        },
        Rival {
            label: "bk128",
            product: Product::new(BK128, "glv4"),
            security: 125.0,
            x86: 156.0,
            arm: None,
            setting: "bk128 stands in for the slides' genus 2 4-GLV, and runs our fastest loop, \
                while bk61 runs the slides' tables.",
        },
        SURFACE,
    ])
}

const MAPS: &str = "Mapped tables trade additions for maps, and must first find where they can.";
const FASTEST_LOOP: &str = "Only our fastest loop has both reductions, and it takes fewer \
    operations than the slides' tables. kummer61 always folds.";
const ARM: &str = "The published ratio is from 32-bit ARM boards, and this one is from the \
    processor at hand.";

fn strategies() -> Result<Vec<Claim>> {
    let data = endomul_params::derive(BK61.source()).map_err(fault)?.data;
    let bits = data.decompositions.last().map_or(0, |split| split.lattice.bits);
    let columns = format!("The slides reckon with 32 columns, but no part exceeds {bits} bits.");
    let mut claims = Vec::new();
    for (label, strategy, published) in STRATEGIES {
        let measured = group_operations::of_strategy(&data, strategy);
        for (i, &published) in published.iter().enumerate() {
            let label = format!("{label}: {}", OPERATIONS[i]);
            let claim = Claim::new(Kind::Count, label, published, measured[i]);
            claims.push(match i {
                0 => claim.if_lower(&columns),
                1 => claim.if_lower(FREE_ENTRIES),
                2 => claim.if_lower(&columns).if_lower("A column of zeros adds nothing."),
                _ => claim.if_higher(CHAINED_MAPS),
            });
        }
    }
    Ok(claims)
}

fn security() -> Result<Vec<Claim>> {
    let mut claims = Vec::new();
    for (curve, published) in SECURITY {
        let data = endomul_params::derive(curve.source()).map_err(fault)?.data;
        let measured = [
            ("bits of h", from_limbs(data.cofactor).bits() as f64),
            ("bits of r", data.order.bits.into()),
            ("rho", curve.rho_bits()),
            ("index calculus", curve.index_calculus_bits().ok_or_else(|| fault(curve))?),
        ];
        claims.extend(measured.into_iter().zip(published).map(|((name, measured), published)| {
            Claim::new(Kind::Length, format!("{curve}: {name}"), published, measured)
        }));
    }
    Ok(claims)
}

fn on_x86(rivals: &[Rival]) -> Vec<Ratio> {
    let (fixed, mapped) = ((FIXED.0, FIXED.1), (MAPPED.0, MAPPED.1));
    let against = |rival: &Rival, name, ours| {
        let label = format!("{} / bk61, {name} tables", rival.label);
        Ratio::new(label, (rival.product, rival.x86), ours).because(rival.setting)
    };
    let bracketed = [
        against(&SURFACE, "mapped", mapped),
        Ratio::new("bk61, fixed tables / mapped tables", fixed, mapped).because(MAPS),
    ];
    rivals.iter().map(|rival| against(rival, "fixed", fixed)).chain(bracketed).collect()
}

fn reductions() -> Vec<Ratio> {
    let ratio = |name, method, [surface, jacobian]: [f64; 2]| {
        Ratio::new(name, (SURFACE.product, surface), (Product::new(BK61, method), jacobian))
    };
    let on_arm = [SURFACE.arm.expect("the slide on ARM has this row"), FIXED.2];
    vec![
        ratio("folding, against x86", "glv8", [SURFACE.x86, FIXED.1]).because(FASTEST_LOOP),
        ratio("Montgomery-friendly, against ARM", "glv8-montgomery", on_arm).because(ARM),
    ]
}

fn on_arm(rivals: &[Rival]) -> Vec<Ratio> {
    let (fixed, mapped) = ((FIXED.0, FIXED.2), (MAPPED.0, MAPPED.2));
    let against = |rival: &Rival| {
        let label = format!("{} / bk61, fixed tables", rival.label);
        Some(Ratio::new(label, (rival.product, rival.arm?), fixed))
    };
    let bracketed = Ratio::new("bk61, fixed tables / mapped tables", fixed, mapped);
    rivals.iter().filter_map(against).chain([bracketed]).map(|ratio| ratio.because(ARM)).collect()
}

fn measure(lab: &mut Lab) -> Result<Vec<Section>> {
    let rivals = rivals()?;
    let levels = rivals.map(|Rival { label, product, security, .. }| {
        Claim::new(Kind::Length, label, security, product.curve.security_bits())
    });
    let [x86, reductions, here] =
        times::claims(lab, [on_x86(&rivals), reductions(), on_arm(&rivals)])?;
    Ok(vec![
        Section::new("Slide on 8-GLV/GLS", "group operations on bk61", strategies()?)
            .note("The slides call fixed tables constant time, and mapped ones non-constant time.")
            .charted(),
        Section::new("Slide on security", "sizes and attacks, in bits", security()?),
        Section::new("Slide on x86", "security, in bits", levels.into())
            .note("ls-et3 and bk128 stand in for the elliptic and genus 2 curves with four parts."),
        Section::new("Slide on x86", "ratios of times", x86)
            .note(
                "We take the slides' time in brackets to be that of mapped tables. Every rival is \
                 our own code: P-224 is a curve file with no reduction of its own, and ls-et3 and \
                 bk128 are stand-ins that run our fastest loops.",
            )
            .charted(),
        Section::new("Both slides", "time of kummer61 / bk61 under each reduction", reductions)
            .note(
                "Not like for like: only our fastest loop has both reductions modulo 2^61 - 1, and \
                 it takes fewer operations than the slides' tables. The slides use the \
                 Montgomery-friendly one on ARM, and do not say which on x86.",
            )
            .charted(),
        arm::instructions()?,
        arm::cycles()?,
        Section::new("Slide on ARM", "ratios of times, here on this processor", here).note(
            "The slides use the Montgomery-friendly reduction there; our tables use folding.",
        ),
    ])
}
