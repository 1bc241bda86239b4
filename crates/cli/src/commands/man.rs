//! `endomul man`.

use std::io::{self, Write};

use clap::{Args, Command};
use clap_mangen::Man as Page;
use clap_mangen::roff::{Roff, roman};

use crate::failure::Result;
use crate::output;

const EXAMPLES: &str = "\
Examples:
  endomul man | man -l -
  endomul man > ~/.local/share/man/man1/endomul.1";

/// Print the manual page, in roff
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Man {}

impl Man {
    pub fn run(self, command: clap::Command) -> Result {
        let mut command = command.disable_help_subcommand(true);
        command.build();
        let page = Page::new(command.clone());
        let mut text = rendered(|out| {
            page.render_title(out)?;
            page.render_name_section(out)?;
            page.render_synopsis_section(out)?;
            page.render_options_section(out)?;
            write_notes(&command, out)
        });
        // Clap's way is a page for each subcommand, but one page is easier to install and search.
        for command in command.get_subcommands() {
            let (page, title) = (Page::new(command.clone()), command.get_name().to_uppercase());
            let about = command.get_about().map(ToString::to_string).unwrap_or_default();
            text += &Roff::new().control("SH", [title.as_str()]).text([roman(about)]).to_roff();
            let sections = rendered(|out| {
                page.render_synopsis_section(out)?;
                page.render_options_section(out)?;
                write_notes(command, out)
            });
            text += &sections.replace("\n.SH ", "\n.SS ");
        }
        output::print(&text)
    }
}

fn rendered(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> String {
    let mut bytes = Vec::new();
    write(&mut bytes).expect("a vector takes any bytes");
    String::from_utf8_lossy(&bytes).into_owned()
}

/// Writes the end of the help with its line breaks, which its examples need.
fn write_notes(command: &Command, out: &mut dyn Write) -> io::Result<()> {
    let mut roff = Roff::new();
    roff.control("SH", ["NOTES"]).control("nf", []);
    for line in command.get_after_help().map(ToString::to_string).unwrap_or_default().lines() {
        roff.text([roman(line)]);
    }
    roff.control("fi", []).to_writer(out)
}
