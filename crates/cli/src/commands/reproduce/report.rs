//! The Markdown report and its charts, as files.

use std::path::Path;

use super::claim::Section;
use super::papers::{Findings, Paper};
use super::{chart, machine, print};
use crate::failure::{self, Result};
use crate::output::Output;
use crate::redact;
use crate::table::{self, Column::Left, Column::Right};

/// The files to come. They are opened first, so that no run is lost to a folder that refuses them.
pub struct Report {
    text: Output,
    /// In the order of the papers.
    charts: Vec<Output>,
}

fn chart_name(paper: Paper) -> String {
    format!("{}.svg", paper.name())
}

impl Report {
    pub fn open(folder: &Path, papers: &[Paper]) -> Result<Self> {
        std::fs::create_dir_all(folder)
            .map_err(|error| failure::cannot_write(&redact::name_of(folder), &error))?;
        let open = |name: String| Output::open(Some(&folder.join(name)), &[]);
        let text = open("report.md".into())?;
        let charts = papers.iter().map(|&paper| open(chart_name(paper))).collect::<Result<_>>()?;
        Ok(Self { text, charts })
    }

    /// The text appears last, when all that it shows is there.
    pub fn write(self, all: &[Findings]) -> Result {
        let machine = machine::description();
        let charts = all.iter().map(|findings| chart::draw(findings, &machine));
        let mut files = Vec::from_iter(self.charts.into_iter().zip(charts));
        files.push((self.text, markdown(all)));
        files.iter_mut().try_for_each(|(file, content)| file.write(content))?;
        files.into_iter().try_for_each(|(file, _)| file.finish())
    }
}

fn markdown(all: &[Findings]) -> String {
    let overview = all.iter().map(|findings| {
        let (agreeing, claims) = print::tally([findings]);
        [
            findings.paper.about().authors.into(),
            claims.to_string(),
            agreeing.to_string(),
            print::causes(findings).join(" "),
        ]
    });
    let mut blocks = vec![
        "# The papers' claims, measured".into(),
        print::total(all),
        table::markdown(
            [Left("paper"), Right("claims"), Right("agree"), Left("the rest")],
            overview,
        ),
        format!(
            "Written by `endomul reproduce`, version {}. A count or a length agrees within 5%, a \
             ratio of times within 20%, and a bound if it is not exceeded. M, S and A are a \
             product, a square and an addition in the field of the coordinates.",
            env!("CARGO_PKG_VERSION"),
        ),
    ];
    for Findings { paper, sections } in all {
        let about = paper.about();
        blocks.push(format!("## {}: {}", about.authors, about.subject));
        blocks.push(format!("![Published and measured values]({})", chart_name(*paper)));
        blocks.extend(sections.iter().flat_map(section));
        if !about.left_out.is_empty() {
            blocks.push(format!("### Not measured\n\n{}", about.left_out));
        }
    }
    blocks.retain(|block| !block.is_empty());
    Vec::from_iter(blocks.iter().map(|block| block.trim_end())).join("\n\n") + "\n"
}

fn section(section: &Section) -> [String; 4] {
    let (rows, causes) = print::rows_and_causes(section);
    [
        format!("### {}", section.heading()),
        section.note.into(),
        table::markdown(print::COLUMNS, rows),
        (1..).zip(causes).map(|(number, cause)| format!("{number}. {cause}\n")).collect(),
    ]
}
