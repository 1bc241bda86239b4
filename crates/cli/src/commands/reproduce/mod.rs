//! `endomul reproduce`.
//!
//! `papers` holds what was published, and `measuring` finds our side of it. The result is sections
//! of claims, which `print`, `report` and `chart` only present.

mod chart;
mod claim;
mod lab;
mod machine;
mod measuring;
mod papers;
mod print;
mod report;
#[cfg(test)]
mod tests;

use std::path::PathBuf;

use clap::{Args, ValueEnum};

use self::lab::Lab;
use self::papers::{Findings, Paper};
use self::report::Report;
use crate::failure::{self, Failure, Result};
use crate::output;

const EXAMPLES: &str = "\
Examples:
  endomul reproduce
  endomul reproduce longa-sica --json
  endomul reproduce --out report

A count or a length agrees within 5%, a ratio of times within 20%, and a bound if it is not
exceeded. A claim that disagrees is shown with its reason, and the exit status is still 0.
All five papers take about a minute.";

/// Measure the claims of the five papers, and print them beside the published values
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Reproduce {
    /// One paper, by its authors, its first author or its initials [default: all]
    #[arg(value_enum, ignore_case = true)]
    paper: Option<Paper>,
    /// Print a JSON object a line
    #[arg(long)]
    json: bool,
    /// Also write report.md and an SVG chart for each paper in DIR, which is created
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
}

impl Reproduce {
    pub fn run(self) -> Result {
        let papers = self.paper.as_ref().map_or(Paper::value_variants(), std::slice::from_ref);
        let report = self.out.map(|folder| Report::open(&folder, papers)).transpose()?;
        // A reader who has seen enough may still want the report.
        let print = |text: String| match output::print(&text) {
            Err(Failure::ClosedPipe) if report.is_some() => Ok(()),
            outcome => outcome,
        };
        let mut all = Vec::new();
        for (number, &paper) in (1..).zip(papers) {
            let authors = paper.about().authors;
            failure::say("measuring", format!("{authors} ({number} of {})", papers.len()));
            let findings = Findings { paper, sections: paper.measure(&mut Lab::thorough())? };
            if self.json {
                print(print::json_lines(&findings))?;
            }
            all.push(findings);
        }
        if !self.json {
            print(print::summary(&all) + &String::from_iter(all.iter().map(print::text)))?;
        }
        report.map_or(Ok(()), |report| report.write(&all))
    }
}
