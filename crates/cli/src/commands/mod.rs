//! The subcommands. Each module holds its options, its help and what it runs.

pub mod analyze;
mod bench;
mod completions;
mod curves;
mod edwards;
mod man;
mod msm;
mod mul;
mod random;
mod reproduce;
mod search;
mod split;

use clap::Subcommand;

use crate::failure::Result;

#[derive(Subcommand)]
pub enum Command {
    Curves(curves::Curves),
    Mul(mul::Mul),
    Msm(msm::Msm),
    Split(split::Split),
    Analyze(analyze::Analyze),
    Random(random::Random),
    Search(search::Search),
    Edwards(edwards::Edwards),
    Bench(bench::Bench),
    Reproduce(reproduce::Reproduce),
    Completions(completions::Completions),
    Man(man::Man),
}

impl Command {
    /// `definition` builds the whole command line, for those that describe it.
    pub fn run(self, definition: fn() -> clap::Command) -> Result {
        match self {
            Self::Curves(command) => command.run(),
            Self::Mul(command) => command.run(),
            Self::Msm(command) => command.run(),
            Self::Split(command) => command.run(),
            Self::Analyze(command) => command.run(),
            Self::Random(command) => command.run(),
            Self::Search(command) => command.run(),
            Self::Edwards(command) => command.run(),
            Self::Bench(command) => command.run(),
            Self::Reproduce(command) => command.run(),
            Self::Completions(command) => command.run(definition()),
            Self::Man(command) => command.run(definition()),
        }
    }
}
