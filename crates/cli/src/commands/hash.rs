//! `endomul hash`.

use std::path::PathBuf;

use clap::{ArgGroup, Args};
use endomul::{Curve, Hasher, Points, Scalar};
use zeroize::Zeroizing;

use crate::failure::{Failure, Result};
use crate::format::Text;
use crate::input::{MessageLines, Messages, Notation};
use crate::options::CurveOption;
use crate::results::{LineOptions, Results, print_all};
use crate::secret::SecretFile;
use crate::setup::{ByteOrder, PrintOptions, refused};

const USAGE: &str = "\
endomul hash --curve <C> --dst <TAG> [OPTIONS] <MESSAGE>
       endomul hash --curve <C> --dst <TAG> [OPTIONS] --input <FILE>";

const EXAMPLES: &str = "\
Examples:
  endomul hash --curve secp256k1 --dst my-app-v1 hello
  endomul hash --curve bls12-381-g2 --dst my-app-v1 --hex --input digests.txt
  endomul hash --curve p256 --dst my-app-v1 --scalar-file key.txt --input users.csv --message-column email

A message is never trimmed, and a blank line is the empty message.
Other users of the machine can see a command's arguments: give secret messages in a file.";

const HEX_ADVICE: &str = "pass --hex if numbers without 0x are hexadecimal";

/// Hash a message to the curve by RFC 9380, or do so for each line of a file
#[derive(Args)]
#[command(override_usage = USAGE, after_help = EXAMPLES, allow_negative_numbers = true)]
#[command(group(ArgGroup::new("work").required(true).args(["message", "input"])))]
#[command(mut_arg("keep_columns", |arg| arg.requires("message_column").conflicts_with("message")))]
pub struct Hash {
    #[command(flatten)]
    curve: CurveOption,
    /// The domain separation tag, which names your protocol
    #[arg(long, value_name = "TAG")]
    dst: String,
    /// The text to hash. Write `--` before one that starts with a hyphen
    message: Option<String>,
    /// Read a message from each line of FILE; `-` is standard input
    #[arg(long, value_name = "FILE")]
    input: Option<PathBuf>,
    /// Take the message from this column of a table with a header
    #[arg(long, value_name = "NAME", conflicts_with = "message")]
    message_column: Option<String>,
    /// Messages are bytes in hex
    #[arg(long)]
    hex: bool,
    /// A suite by its ID [default: the curve's that ends in _RO_]
    #[arg(long, value_name = "ID")]
    suite: Option<String>,
    /// Run encode_to_curve, which is faster but cannot stand for a random oracle
    #[arg(long)]
    nonuniform: bool,
    /// Multiply each point by the secret in FILE, a number or a private key
    #[arg(long, value_name = "FILE")]
    scalar_file: Option<PathBuf>,
    /// Take a secret that is zero modulo the order
    #[arg(long, requires = "scalar_file")]
    allow_identity: bool,
    #[command(flatten)]
    order: ByteOrder,
    #[command(flatten)]
    lines: LineOptions,
    #[command(flatten)]
    print: PrintOptions,
}

impl Hash {
    pub fn run(mut self) -> Result {
        let argument = Zeroizing::new(self.message.take().unwrap_or_default());
        let (curve, hex) = (self.curve.get()?, self.hex);
        let (hasher, printer) = (self.hasher(curve)?, self.print.printer(curve)?);
        let (path, input) = (self.scalar_file.as_deref(), self.input.as_deref());
        let mut output = self.print.output(&[
            ("--scalar-file", path),
            ("--input", input),
            ("--curve", self.curve.path()),
        ])?;
        let notation = Notation { hex: false, little_endian: self.order.little_endian };
        let secret = SecretFile { path, curve, notation, allow_identity: self.allow_identity };
        // Here --hex is about the messages.
        let (scalar, source) = secret.read_beside(input).map_err(|failure| match failure {
            Failure::Input(why) => Failure::Input(why.replace(HEX_ADVICE, "write 0x before it")),
            other => other,
        })?;
        let hash = move |messages: &Messages| points(&hasher, messages, scalar.as_ref());
        let Some(source) = source else {
            let mut text = Text::default();
            for point in hash(&Messages::of_argument(&argument, hex)?).iter() {
                text.push_point(&point, &printer)?;
            }
            output.write(text.as_bytes())?;
            return output.finish();
        };
        let threads = self.print.threads.get();
        let results = Results { options: self.lines, curve, printer, threads, output };
        results.run(source, MessageLines::new(self.message_column), move |batch, print| {
            let messages = Messages::of(batch, hex);
            let points = hash(&messages);
            print_all(&messages.lines, |index| points.get(index), print);
        })
    }

    fn hasher(&self, curve: Curve) -> Result<Hasher> {
        let option = if curve.suite().is_some() { "--dst" } else { "--curve" };
        let mut hasher = Hasher::new(curve, &self.dst).map_err(refused(option))?;
        if let Some(id) = &self.suite {
            hasher = hasher.with_suite(id).map_err(refused("--suite"))?;
        }
        match self.nonuniform {
            true if self.suite.is_some() && hasher.suite().ends_with("_RO_") => {
                Err(Failure::Usage("--nonuniform contradicts a --suite that ends in _RO_".into()))
            }
            true => Ok(hasher.nonuniform()),
            false => Ok(hasher),
        }
    }
}

fn points(hasher: &Hasher, messages: &Messages, scalar: Option<&Scalar>) -> Points {
    match scalar {
        Some(scalar) => hasher.hash_and_mul_batch(messages.iter(), scalar),
        None => hasher.hash_batch(messages.iter()),
    }
}
