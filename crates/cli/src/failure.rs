//! How a command fails, and what it says on standard error.

use std::fmt::Display;
use std::io::{self, Write};

/// What messages call standard output.
pub const STDOUT: &str = "standard output";

/// The result of a command, or of one of its steps.
pub type Result<T = ()> = std::result::Result<T, Failure>;

/// Why a command stopped. No message holds a scalar.
#[derive(Debug)]
pub enum Failure {
    /// The data is bad, or cannot be read or written.
    Input(String),
    /// The options are bad.
    Usage(String),
    /// Clap has a usage error, the help or the version to print.
    Clap(clap::Error),
    /// Whoever read the results has all they want, as `head` does.
    ClosedPipe,
}

impl Failure {
    /// What a reader of files says, for a caller that prints nothing.
    pub fn into_message(self) -> String {
        match self {
            Self::Input(message) => message,
            other => format!("{other:?}"),
        }
    }

    /// Prints the message, and returns the exit status.
    pub fn report(self) -> u8 {
        let (message, status) = match self {
            Self::Input(message) => (message, 1),
            Self::Usage(message) => (message, 2),
            Self::ClosedPipe => return 0,
            Self::Clap(error) => {
                return match error.print().and_then(|()| io::stdout().flush()) {
                    _ if error.use_stderr() => 2,
                    Ok(()) => 0,
                    Err(error) => cannot_write(STDOUT, &error).report(),
                };
            }
        };
        say("error", message);
        status
    }
}

impl From<endomul::Error> for Failure {
    fn from(error: endomul::Error) -> Self {
        Self::Input(error.to_string())
    }
}

/// Prints a line on standard error. Unlike `eprintln!`, it does not panic if that is closed.
pub fn say(label: &str, message: impl Display) {
    say_all(label, [message]);
}

/// Prints a line for each message, in one write.
pub fn say_all(label: &str, messages: impl IntoIterator<Item: Display>) {
    let text: String = messages.into_iter().map(|text| format!("{label}: {text}\n")).collect();
    // A name from a file must not steer the terminal.
    let text = text.replace(|c: char| c.is_control() && c != '\n', "\u{fffd}");
    let _ = io::stderr().write_all(text.as_bytes());
}

pub fn cannot_read(name: &str, error: &io::Error) -> Failure {
    Failure::Input(format!("cannot read {name}: {error}"))
}

pub fn cannot_write(name: &str, error: &io::Error) -> Failure {
    match error.kind() {
        io::ErrorKind::BrokenPipe => Failure::ClosedPipe,
        _ => Failure::Input(format!("cannot write {name}: {error}")),
    }
}
