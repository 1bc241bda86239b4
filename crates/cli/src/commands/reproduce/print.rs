//! The claims on standard output.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use super::claim::{Claim, Kind, Section, figure};
use super::machine;
use super::papers::Findings;
use crate::table::{self, Column, Column::Left, Column::Right};

const WIDTH: usize = 100;

pub const COLUMNS: [Column; 5] =
    [Left("claim"), Left("kind"), Right("published"), Right("measured"), Left("agrees")];

pub fn json_lines(Findings { paper, sections }: &Findings) -> String {
    let mut lines = String::new();
    for section in sections {
        for claim in &section.claims {
            let mut object = json!({
                "paper": paper.name(),
                "claim": format!("{}: {}", section.heading(), claim.label),
                "kind": claim.kind.name(),
                "published": claim.published,
                "measured": claim.measured,
                "agrees": claim.agrees(),
            });
            if let Some(reason) = claim.reason() {
                object["reason"] = Value::from(reason);
            }
            if !section.note.is_empty() {
                object["note"] = Value::from(section.note);
            }
            lines += &format!("{object}\n");
        }
    }
    lines
}

/// The rows under [`COLUMNS`], and the causes that they cite by number, from 1.
pub fn rows_and_causes(section: &Section) -> (Vec<[String; 5]>, Vec<&str>) {
    let (mut rows, mut causes) = (Vec::new(), Vec::new());
    for claim @ Claim { label, kind, published, measured, .. } in &section.claims {
        let numbers = BTreeSet::from_iter(claim.causes().into_iter().map(|cause| {
            let known = causes.iter().position(|known| *known == cause);
            causes.extend(known.is_none().then_some(cause));
            known.map_or(causes.len(), |index| index + 1)
        }));
        let numbers = Vec::from_iter(numbers.iter().map(usize::to_string));
        let verdict =
            if claim.agrees() { "yes".into() } else { format!("NO ({})", numbers.join(", ")) };
        rows.push([
            label.clone(),
            kind.name().into(),
            figure(*published),
            figure(*measured),
            verdict,
        ]);
    }
    (rows, causes)
}

/// A paragraph, or nothing for no text. The lines after the first are indented as far as `lead`.
fn paragraph(lead: &str, text: &str) -> String {
    let indent = " ".repeat(lead.len());
    let options = textwrap::Options::new(WIDTH).initial_indent(lead).subsequent_indent(&indent);
    let options = options.word_splitter(textwrap::WordSplitter::NoHyphenation);
    if text.is_empty() { String::new() } else { textwrap::fill(text, options) + "\n" }
}

pub fn text(Findings { paper, sections }: &Findings) -> String {
    let about = paper.about();
    let title = format!("{}: {}", about.authors, about.subject);
    let mut text = format!("{title}\n{}\n\n", "=".repeat(title.len()));
    for section in sections {
        let (rows, causes) = rows_and_causes(section);
        text += &format!("{}\n{}", section.heading(), paragraph("", section.note));
        text += &textwrap::indent(&table::render(COLUMNS, rows), "  ");
        for (number, cause) in (1..).zip(causes) {
            text += &paragraph(&format!("  ({number}) "), cause);
        }
        text += "\n";
    }
    if !about.left_out.is_empty() {
        text += &(paragraph("Not measured: ", about.left_out) + "\n");
    }
    text
}

/// How many claims agree, and how many there are.
pub fn tally<'a>(all: impl IntoIterator<Item = &'a Findings>) -> (usize, usize) {
    let sections = all.into_iter().flat_map(|findings| &findings.sections);
    let claims = sections.flat_map(|section| &section.claims);
    claims.fold((0, 0), |(agreeing, all), claim| (agreeing + usize::from(claim.agrees()), all + 1))
}

/// The summary line.
pub fn total(all: &[Findings]) -> String {
    let (agreeing, claims) = tally(all);
    format!("{agreeing} of {claims} claims agree, on {}.\n", machine::description())
}

/// For each kind of claim that has disagreements, their number and their main cause.
pub fn causes(Findings { paper, sections }: &Findings) -> Vec<String> {
    let claims = sections.iter().flat_map(|section| &section.claims);
    let line = |kind: Kind| {
        let count = claims.clone().filter(|claim| claim.kind == kind && !claim.agrees()).count();
        let cause = paper
            .about()
            .causes
            .iter()
            .find(|cause| cause.0 == kind)
            .map_or("see its table", |cause| cause.1);
        let verb = if count == 1 { " differs" } else { "s differ" };
        (count > 0).then(|| format!("{count} {}{verb}: {cause}.", kind.name()))
    };
    [Kind::Bound, Kind::Length, Kind::Count, Kind::Ratio].into_iter().filter_map(line).collect()
}

/// What the text opens with.
pub fn summary(all: &[Findings]) -> String {
    let mut text = paragraph("", total(all).trim_end()) + "\n";
    for findings in all {
        let (agreeing, claims) = tally([findings]);
        text += &format!("{}: {agreeing} of {claims} agree.\n", findings.paper.about().authors);
        text.extend(causes(findings).iter().map(|cause| paragraph("  ", cause)));
    }
    text + "\n"
}
