//! `endomul completions`.

use clap::{Arg, Args};
use clap_complete::Shell;
use endomul::Curve;

use crate::failure::Result;
use crate::output;

const EXAMPLES: &str = "\
Examples:
  endomul completions bash > ~/.local/share/bash-completion/completions/endomul
  endomul completions zsh > ~/.zfunc/_endomul
  endomul completions fish > ~/.config/fish/completions/endomul.fish";

/// Print a script that completes subcommands, options and curve names in a shell
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Completions {
    /// The shell
    #[arg(value_enum, ignore_case = true)]
    shell: Shell,
}

impl Completions {
    pub fn run(self, command: clap::Command) -> Result {
        let mut command = command.mut_subcommands(|command| command.mut_args(offer_curves));
        // The generator would panic if it could not write.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut command, "endomul", &mut script);
        output::print(&String::from_utf8_lossy(&script))
    }
}

/// The real parser cannot list the names, since it takes paths too.
fn offer_curves(argument: Arg) -> Arg {
    match argument.get_value_names() {
        Some([name]) if name == "C" => {
            argument.value_parser(Vec::from_iter(Curve::all().map(|curve| curve.name())))
        }
        _ => argument,
    }
}
