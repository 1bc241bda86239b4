//! `endomul search`.

use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use endomul_params::search::{Request, SearchError, SearchFamily};

use crate::failure::{Failure, Result};
use crate::{output, progress};

const EXAMPLES: &str = "\
Examples:
  endomul search --family j0 --bits 256 --seed 1 > mine.toml
  endomul search --family glv-gls --base cm8 --bits 127 --edwards
  endomul search --family subfield --bits 283 --subfield-bits 1
  endomul search --family binary-gls --bits 127";

/// Find a new curve of a family, and print its curve file
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Search {
    /// The first six are over F_p, the next three over F_p^2, and the last two over binary fields
    #[arg(long, value_name = "F", value_parser = family(&SearchFamily::ALL))]
    family: SearchFamily,
    /// The size of p, or about m
    #[arg(long, value_name = "N")]
    bits: u32,
    /// A number below 2^64. The same seed gives the same file, on every machine
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,
    /// For glv-gls: the family to twist [default: j0]
    #[arg(long, value_name = "F", value_parser = family(&SearchFamily::BASES))]
    base: Option<SearchFamily>,
    /// For subfield: define the curve over F_2^S [default: any S from 1 to 5]
    #[arg(long, value_name = "S")]
    subfield_bits: Option<u32>,
    /// Accept a cofactor up to H [default: about the least that the family has]
    #[arg(long, value_name = "H")]
    max_cofactor: Option<u32>,
    /// Find a curve that has a twisted Edwards form, and print that form
    #[arg(long)]
    edwards: bool,
}

fn family(choices: &'static [SearchFamily]) -> impl TypedValueParser<Value = SearchFamily> {
    PossibleValuesParser::new(choices.iter().map(|family| family.name())).try_map(|name| {
        choices.iter().copied().find(|family| family.name() == name).ok_or("no such family")
    })
}

impl Search {
    pub fn run(self) -> Result {
        let Self { family, bits, seed, base, subfield_bits, max_cofactor, edwards } = self;
        let request = Request { family, bits, seed, base, subfield_bits, max_cofactor, edwards };
        let counter = progress::counter(match family {
            SearchFamily::Subfield | SearchFamily::BinaryGls => "curves tried",
            _ => "primes tried",
        });
        let found = request.search(&mut || counter.inc(1));
        drop(counter);
        output::print(&found.map_err(|error| match error {
            SearchError::Request(cause) => Failure::Usage(cause),
            SearchError::NotFound(cause) => Failure::Input(cause),
        })?)
    }
}
