//! Runs every claim with a very short measuring time, so no test checks a timing.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use clap::ValueEnum;
use serde_json::Value;

use super::claim::{Claim, Kind, UNEXPLAINED, figure};
use super::lab::Lab;
use super::papers::{Findings, Paper};
use super::print;
use super::report::Report;
use crate::measure::workload::COUNTED;

/// As on a machine with two cores, where some products are timed and others only counted.
static ALL: LazyLock<Vec<Findings>> = LazyLock::new(|| {
    let measure = |&paper: &Paper| {
        // The other papers count field operations only for the reasons of their ratios.
        let inputs = if matches!(paper, Paper::LongaSica | Paper::HuLongaXu) { COUNTED } else { 2 };
        Findings { paper, sections: paper.measure(&mut Lab::hasty(inputs, 2)).unwrap() }
    };
    Paper::value_variants().iter().map(measure).collect()
});

fn objects() -> Vec<Value> {
    let lines = String::from_iter(ALL.iter().map(print::json_lines));
    lines.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn name(object: &Value) -> String {
    format!("{}: {}", object["paper"].as_str().unwrap(), object["claim"].as_str().unwrap())
}

#[test]
fn the_rule_is_five_percent_twenty_percent_or_not_exceeded() {
    for (kind, agreeing, disagreeing) in [
        (Kind::Count, [95.0, 105.0], [94.9, 105.1]),
        (Kind::Length, [95.0, 105.0], [94.9, 105.1]),
        (Kind::Ratio, [80.0, 120.0], [79.9, 120.1]),
        (Kind::Bound, [0.0, 100.0], [100.001, f64::NAN]),
    ] {
        let claim = |measured| Claim::new(kind, "", 100.0, measured);
        assert!(agreeing.map(claim).iter().all(|claim| claim.agrees() && claim.reason().is_none()));
        assert!(
            disagreeing.map(claim).iter().all(|claim| !claim.agrees() && claim.reason().is_some())
        );
    }
}

#[test]
fn a_reason_holds_only_the_causes_of_its_direction() {
    let reason = |measured| {
        let claim = Claim::new(Kind::Count, "", 2.0, measured).because("Either.");
        claim.if_lower("Down.").if_higher("Up.").reason().unwrap()
    };
    assert_eq!(reason(1.0), "Lower than published. Either. Down.");
    assert_eq!(reason(3.0), "Higher than published. Either. Up.");
    assert_eq!([2.0, 0.4074, 1.526, 643.92].map(figure), ["2", "0.407", "1.53", "643.9"]);
}

#[test]
fn every_claim_has_its_keys_and_every_disagreement_its_reason() {
    let objects = objects();
    let distinct = |key| BTreeSet::from_iter(objects.iter().map(|o| o[key].as_str().unwrap()));
    assert!(objects.len() >= 30);
    assert_eq!(BTreeSet::from_iter(objects.iter().map(name)).len(), objects.len());
    assert_eq!(distinct("paper").len(), 5);
    assert_eq!(distinct("kind"), ["bound", "count", "length", "ratio"].into());
    for object in &objects {
        assert!(["published", "measured"].iter().all(|key| object[key].as_f64().unwrap() > 0.0));
        assert_eq!(object["agrees"].as_bool().unwrap(), object.get("reason").is_none(), "{object}");
        assert!(!object["reason"].to_string().contains(UNEXPLAINED), "{object}");
    }
}

#[test]
fn what_needs_no_clock_keeps_agreeing() {
    let known = BTreeSet::from_iter(include_str!("disagreements.txt").lines());
    let objects = objects().into_iter();
    let untimed = objects.filter(|object| object["kind"] != "ratio");
    let disagreeing = untimed.filter(|object| object["agrees"] == false);
    let new = Vec::from_iter(disagreeing.map(|o| name(&o)).filter(|name| !known.contains(&**name)));
    assert!(
        new.is_empty(),
        "check their reasons, then add to disagreements.txt:\n{}",
        new.join("\n")
    );
}

#[test]
fn only_products_that_have_their_cores_are_timed() {
    let counted = objects().into_iter().map(|o| name(&o)).filter(|name| name.contains("not timed"));
    assert_eq!(Vec::from_iter(counted.map(|name| name.contains("1 core / 4"))), [true; 4]);
}

#[test]
fn the_text_has_a_row_for_each_claim() {
    let text = String::from_iter(ALL.iter().map(print::text));
    let (agreeing, claims) = print::tally(&*ALL);
    assert_eq!(text.lines().filter(|line| line.ends_with("  yes")).count(), agreeing);
    assert_eq!(text.matches("  NO (").count(), claims - agreeing);
    assert!(text.lines().all(|line| line.chars().count() <= 100));
}

#[test]
fn the_summary_accounts_for_every_disagreement() {
    let (summary, (agreeing, claims)) = (print::summary(&ALL), print::tally(&*ALL));
    assert!(summary.starts_with(&format!("{agreeing} of {claims} claims agree")));
    assert_eq!(summary.matches(" agree.\n").count(), 5);
    let counts = ALL
        .iter()
        .flat_map(print::causes)
        .map(|line| line.split(' ').next().unwrap().parse::<usize>().unwrap());
    assert_eq!(counts.sum::<usize>(), claims - agreeing);
    assert!(!summary.contains("see its table"), "{summary}");
}

#[test]
fn the_report_shows_a_well_formed_chart_for_each_paper() {
    let folder = tempfile::tempdir().unwrap();
    let report = Report::open(folder.path(), Paper::value_variants()).unwrap();
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
    report.write(&ALL).unwrap();
    let read = |name: &str| std::fs::read_to_string(folder.path().join(name)).unwrap();
    let markdown = read("report.md");
    assert!(markdown.contains(&format!("backend {}", endomul::curves::SECP256K1.backend())));
    for Findings { paper, sections } in &*ALL {
        let file = format!("{}.svg", paper.name());
        assert!(markdown.contains(&format!("]({file})")));
        assert!(sections.iter().all(|section| markdown.contains(&section.heading())));
        let text = read(&file);
        let chart = roxmltree::Document::parse(&text).unwrap();
        assert!(chart.root_element().has_tag_name(("http://www.w3.org/2000/svg", "svg")));
        let bars = chart.descendants().filter(|node| node.has_tag_name("rect"));
        let widths = Vec::from_iter(bars.map(|bar| bar.attribute("width").unwrap().parse::<f64>()));
        assert!(widths.len() > 20 && widths.into_iter().all(|width| width.unwrap() >= 0.0));
    }
}
