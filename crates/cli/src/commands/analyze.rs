//! `endomul analyze`.

use std::fmt::Display;

use clap::{Args, ValueEnum};
use endomul::Scalar;
use endomul_params::analysis::{self, Analysis, Endomorphism, Language, Library, Refusal};
use endomul_params::lattice::{Basis, Candidate, Guarantee};
use num_bigint::BigInt;
use serde_json::{Map, Value, json};

use crate::failure::{self, Failure, Result};
use crate::{lookup, output};

const EXAMPLES: &str = "\
Examples:
  endomul analyze secp256k1
  endomul analyze my-curve.toml --json
  endomul analyze bls12-381-g1 --eigenvalue 0xac45a4010001a40200000000ffffffff --emit rust
  endomul analyze bn254-g1 --emit arkworks

The maps that are printed always go with the eigenvalues that are printed.";

/// Explain a curve's endomorphisms, prove the bound on its split, or export the split as code
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Analyze {
    /// A name or alias from `endomul curves`, or the path of a curve file
    #[arg(value_name = "C")]
    curve: String,
    /// Use the map with this eigenvalue, decimal or 0x hex, as the second term
    #[arg(long, value_name = "L")]
    eigenvalue: Option<String>,
    /// Print a self-contained split function, with its constants and test vectors; or the GLV
    /// constants for a library
    #[arg(long, value_name = "LANGUAGE", ignore_case = true, conflicts_with = "json")]
    emit: Option<Emit>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum Emit {
    Rust,
    C,
    Python,
    Go,
    Arkworks,
    Gnark,
}

impl Analyze {
    pub fn run(self) -> Result {
        let eigenvalue = self.eigenvalue.as_deref().map(eigenvalue).transpose()?;
        let explained = analysis::analyze(&self.source()?, eigenvalue.as_ref());
        let analysis = explained.map_err(|refusal| match refusal {
            Refusal::File(_) => self.blame(refusal),
            Refusal::Eigenvalue { .. } => Failure::Input(format!("--eigenvalue: {refusal}")),
        })?;
        let Some(emit) = self.emit else {
            let text =
                if self.json { format!("{}\n", object(&analysis)) } else { analysis.to_string() };
            return output::print(&text);
        };
        let code = self.code(&analysis, emit)?;
        // The code mostly goes to a file, where its comments may stay unread.
        analysis.security.warnings.iter().for_each(|warning| failure::say("warning", warning));
        if analysis.split.reason.is_some() {
            failure::say("note", "the curve has no usable endomorphism, so the split has one part");
        }
        output::print(&code)
    }

    fn code(&self, analysis: &Analysis, emit: Emit) -> Result<String> {
        let constants = |library| {
            analysis.emit_for(library, self.eigenvalue.is_some()).ok_or_else(|| {
                self.blame(
                    "these constants are for the map (beta x, y) of a Weierstrass curve with j = 0, whose \
                     eigenvalue is a cube root of 1; --emit rust and --emit go take any map",
                )
            })
        };
        Ok(match emit {
            Emit::Rust => analysis.emit(Language::Rust),
            Emit::C => analysis.emit(Language::C),
            Emit::Python => analysis.emit(Language::Python),
            Emit::Go => analysis.emit(Language::Go),
            Emit::Arkworks => constants(Library::Arkworks)?,
            Emit::Gnark => constants(Library::Gnark)?,
        })
    }

    /// The text of the curve's file. The engine is not needed, so a path is not loaded into it.
    fn source(&self) -> Result<String> {
        if lookup::is_path(&self.curve) {
            return lookup::curve_file(&self.curve);
        }
        Ok(lookup::curve(&self.curve)?.source().to_owned())
    }

    fn blame(&self, cause: impl Display) -> Failure {
        Failure::Input(format!("{}: {cause}", self.curve))
    }
}

/// Takes what a scalar may be written as.
pub fn eigenvalue(text: &str) -> Result<BigInt> {
    let text = text.trim();
    let malformed = |cause: &dyn Display| {
        Failure::Input(format!("--eigenvalue: {cause}; write it in decimal, or in hex after 0x"))
    };
    text.parse::<Scalar>().map_err(|error| malformed(&error))?;
    let text = text.to_lowercase();
    let radix = if text.contains("0x") { 16 } else { 10 };
    BigInt::parse_bytes(text.replace("0x", "").as_bytes(), radix)
        .ok_or_else(|| malformed(&"not a number"))
}

fn hex(n: &BigInt) -> Value {
    format!("{n:#x}").into()
}

fn list(numbers: &[BigInt]) -> Value {
    numbers.iter().map(hex).collect()
}

fn rows(basis: &Basis) -> Value {
    basis.rows.iter().map(|row| list(row)).collect()
}

pub fn object(analysis: &Analysis) -> Value {
    let Analysis { group, split, security, evidence, .. } = analysis;
    let (choice, rounding) = (&split.choice, &split.choice.rounding);
    let attacks = security.attacks.iter().map(|a| json!({ "name": a.name, "bits": a.bits }));
    json!({
        "name": analysis.name,
        "family": group.family,
        "p": hex(&group.field.characteristic),
        "field": group.field.text,
        "order": hex(&analysis.order),
        "cofactor": hex(&analysis.cofactor),
        "cofactor_check": evidence.cofactor.to_string(),
        "generator": list(&analysis.generator),
        "derived_keys": evidence.derived_keys,
        "maps": Value::from_iter(split.maps.iter().map(map)),
        "reason": split.reason,
        "dimension": split.terms.len(),
        "terms": split.terms,
        "eigenvalues": list(&choice.eigenvalues),
        "constructions": Value::from_iter(choice.candidates.iter().map(construction)),
        "basis": rows(rounding.basis()),
        "rounding": list(rounding.multipliers()),
        "fraction_bits": rounding.fraction_bits(),
        "bound": hex(rounding.bound()),
        "bits": rounding.bits(),
        "inequality": analysis.inequality(),
        "subgroup_test": split.subgroup_test,
        "security_bits": security.bits(),
        "attacks": Value::from_iter(attacks),
        "embedding_degree": security.embedding_degree,
        "remarks": group.remarks,
        "warnings": security.warnings,
    })
}

fn map(map: &Endomorphism) -> Value {
    let constants = map.constants.iter().map(|c| (c.name.clone(), list(&c.coordinates)));
    json!({
        "name": map.name,
        "steps": map.steps,
        "constants": Map::from_iter(constants),
        "relation": map.relation,
        "eigenvalue": hex(&map.eigenvalue),
    })
}

fn construction(candidate: &Candidate) -> Value {
    let published = candidate.guarantee.as_ref().map(|guarantee| {
        let (on, bound) = match guarantee {
            Guarantee::Entries(bound) => ("entries", bound),
            Guarantee::Parts(bound) => ("parts", bound),
        };
        json!({ "on": on, "bound": hex(bound), "met": candidate.meets_guarantee() })
    });
    json!({
        "name": candidate.name,
        "eigenvalues": list(&candidate.eigenvalues),
        "basis": rows(&candidate.basis),
        "bound": hex(&candidate.basis.babai_bound()),
        "published": published,
    })
}
