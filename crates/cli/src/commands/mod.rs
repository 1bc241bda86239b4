//! The subcommands. Each module holds its options, its help and what it runs.

pub mod analyze;
mod bench;
mod completions;
mod curves;
mod edwards;
mod hash;
pub mod import;
mod man;
mod msm;
mod mul;
mod points;
mod random;
mod reproduce;
mod scalar;
mod search;
mod split;
mod sum;

use clap::Subcommand;

use crate::failure::Result;

#[derive(Subcommand)]
pub enum Command {
    Curves(curves::Curves),
    Mul(mul::Mul),
    Msm(msm::Msm),
    Hash(hash::Hash),
    Add(points::Add),
    Sum(sum::Sum),
    Convert(points::Convert),
    Scalar(scalar::Scalar),
    Split(split::Split),
    Analyze(analyze::Analyze),
    Random(random::Random),
    Import(import::Import),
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
            Self::Hash(command) => command.run(),
            Self::Add(command) => command.run(),
            Self::Sum(command) => command.run(),
            Self::Convert(command) => command.run(),
            Self::Scalar(command) => command.run(),
            Self::Split(command) => command.run(),
            Self::Analyze(command) => command.run(),
            Self::Random(command) => command.run(),
            Self::Import(command) => command.run(),
            Self::Search(command) => command.run(),
            Self::Edwards(command) => command.run(),
            Self::Bench(command) => command.run(),
            Self::Reproduce(command) => command.run(),
            Self::Completions(command) => command.run(definition()),
            Self::Man(command) => command.run(definition()),
        }
    }
}
