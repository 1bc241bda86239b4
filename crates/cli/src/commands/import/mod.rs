//! `endomul import`.

mod der;
mod json;

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use clap::Args;
use endomul::Curve;
use endomul_params::import::Parameters;
use num_bigint::BigUint;

use crate::failure::{Failure, cannot_read};
use crate::input::keys::{KeyFault, PEM_BEGIN, PEM_END, der_in};
use crate::wiped::Wiped;
use crate::{failure, output, redact};

const EXAMPLES: &str = "\
Examples:
  endomul import parameters.pem > mine.toml
  endomul import curves.json --name P-384 > p384.toml
  openssl ecparam -name sect233r1 -param_enc explicit | endomul import - --name sect233r1";

/// Several times the whole of std-curves.
const MAX_BYTES: usize = 8 << 20;

/// The curves that are not shipped, but that parameters may name.
const NAMED: [(&str, &str); 8] = {
    macro_rules! files {
        ($($name:literal),+) => { [$(($name, include_str!(concat!("named/", $name, ".toml")))),+] };
    }
    files!(
        "secp192r1", "secp224r1", "secp384r1", "secp521r1", "brainpoolP256r1", "brainpoolP384r1",
        "brainpoolP512r1", "SM2"
    )
};

/// Print a curve file, from parameters in PEM or DER or from the JSON of std-curves
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Import {
    /// The parameters, or a key that has them; `-` is standard input
    file: PathBuf,
    /// In JSON, the curve to take. Otherwise, the name for explicit parameters [default: that of FILE]
    #[arg(long, value_name = "N")]
    name: Option<String>,
}

/// The error is a cause, without the file's name.
type Result<T> = std::result::Result<T, String>;

/// What a file says.
enum Found {
    Explicit(Box<Parameters>),
    /// The names of a curve.
    Named(Vec<&'static str>),
}

impl Import {
    pub fn run(self) -> failure::Result {
        let is_piped = self.file == Path::new("-");
        let shown = if is_piped { "standard input".into() } else { redact::name_of(&self.file) };
        // A private key may follow the parameters.
        let mut bytes = Wiped(Vec::with_capacity(MAX_BYTES + 1));
        let mut read =
            |source: &mut dyn Read| source.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes);
        let outcome = match is_piped {
            true => read(&mut std::io::stdin()),
            false => File::open(&self.file).and_then(|mut file| read(&mut file)),
        };
        outcome.map_err(|error| cannot_read(&shown, &error))?;
        let stem =
            self.file.file_stem().and_then(|stem| stem.to_str()).filter(|_| self.file.is_file());
        let file = curve_file(&bytes, self.name.as_deref(), stem.unwrap_or("imported"));
        let file = file.map_err(|cause| Failure::Input(format!("{shown}: {cause}")))?;
        if let Some(name) = shipped_twin(&file) {
            let note = format!(
                "{name} has the same order; if it is this curve, use it by that name, which has its standard hashes"
            );
            failure::say("note", note);
        }
        output::print(&file)
    }
}

/// The shipped curve that `file` may be, unless it is that curve's own file.
fn shipped_twin(file: &str) -> Option<Curve> {
    let has_order = |curve: &Curve| {
        let order = BigUint::from_bytes_be(&curve.order_be_bytes());
        file.contains(&format!("\norder = \"{order:#x}\""))
    };
    Curve::all().filter(has_order).find(|curve| curve.source() != file)
}

/// Converts `bytes`. Parameters that have no name get `name`, or else `fallback`.
pub fn curve_file(bytes: &[u8], name: Option<&str>, fallback: &str) -> Result<String> {
    if bytes.len() > MAX_BYTES {
        return Err(format!("parameters may have at most {} MiB", MAX_BYTES >> 20));
    }
    let text = Wiped(encoding_rs::UTF_8.decode(bytes).0.into_owned());
    let found = if text.trim_start().starts_with(['{', '[']) {
        Found::Explicit(json::read(&text, name)?.into())
    } else if text.contains(PEM_BEGIN) {
        der::read(&der_of(block(&text)?)?, name.unwrap_or(fallback))?
    } else if matches!(bytes, [0x06 | 0x30, ..]) {
        der::read(bytes, name.unwrap_or(fallback))?
    } else if text.trim().is_empty() {
        return Err("the file is empty".into());
    } else if text.lines().any(|line| line.starts_with('{')) {
        return Err(
            "there is text before the JSON, such as a comment or a code fence; remove it".into()
        );
    } else {
        return Err(
            "this is not PEM, DER or JSON. A curve file needs no import: give its path to --curve"
                .into(),
        );
    };
    match found {
        Found::Explicit(parameters) => parameters.to_file().map_err(|error| error.to_string()),
        Found::Named(names) => {
            let shipped =
                names.iter().find_map(|name| Curve::named(name).ok()).map(|curve| curve.source());
            let known = shipped.or_else(|| {
                NAMED.iter().find(|entry| names.contains(&entry.0)).map(|entry| entry.1)
            });
            known.map(String::from).ok_or_else(|| {
                match *names.first().unwrap_or(&"NAME") {
                    name @ ("X25519" | "X448" | "Ed448") => {
                        format!("the key only names {name}; import its curve from the JSON of std-curves")
                    }
                    name => format!(
                        "the file only names a curve or an algorithm, whose parameters endomul lacks; write them out with \
                         `openssl ecparam -name {name} -param_enc explicit`"
                    ),
                }
            })
        }
    }
}

fn der_of(block: &str) -> Result<Wiped<Vec<u8>>> {
    const ENCRYPTED: &str =
        "the key is encrypted; pipe `openssl pkey -pubout -in FILE` into import -";
    let label = block.lines().next().unwrap_or("");
    match der_in(block) {
        Err(KeyFault::Encrypted) => Err(ENCRYPTED.into()),
        _ if label.contains("ENCRYPTED") => Err(ENCRYPTED.into()),
        _ if label.contains("CERTIFICATE") => {
            Err("this is a certificate; pipe `openssl x509 -pubkey -noout -in FILE` into import -"
                .into())
        }
        der => der.map_err(|fault| fault.to_string()),
    }
}

/// The block of parameters, or else the only block.
fn block(text: &str) -> Result<&str> {
    let blocks = text.match_indices(PEM_BEGIN).map(|(start, _)| &text[start..]);
    let is_parameters = |rest: &&str| {
        [" EC PARAMETERS", " SM2 PARAMETERS"]
            .iter()
            .any(|label| rest[PEM_BEGIN.len()..].starts_with(label))
    };
    let (parameters, others): (Vec<_>, Vec<_>) = blocks.partition(is_parameters);
    let (([rest], _) | ([], [rest])) = (&parameters[..], &others[..]) else {
        return Err(
            "the file has several blocks of PEM that may be on different curves; keep one".into()
        );
    };
    let end = rest
        .find(PEM_END)
        .map_or(rest.len(), |end| end + rest[end..].find(['\r', '\n']).unwrap_or(rest.len() - end));
    Ok(&rest[..end])
}
