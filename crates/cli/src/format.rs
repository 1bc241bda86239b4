//! How a point is printed.

use std::fmt::Write;

use clap::ValueEnum;
use endomul::{Codec, Point};

use crate::input::Fault;
use crate::wiped::Wiped;

/// More than any point's line: eight coordinates of 1024 bits take 2072 bytes.
const LINE_BYTES: usize = 4096;

#[derive(Clone, Copy, ValueEnum)]
pub enum Format {
    /// The coordinates in 0x hex, joined by commas, or `inf`
    Coords,
    /// The compressed encoding, in bare hex
    Compressed,
    /// The uncompressed encoding, in bare hex
    Uncompressed,
    /// The first half of the coordinates, or `inf`
    X,
}

#[derive(Clone, Copy)]
pub struct Printer {
    pub codec: Codec,
    pub format: Format,
}

/// Lines of results. It is wiped, since a product may be a shared secret.
#[derive(Default)]
pub struct Text(Wiped<String>);

impl Text {
    pub fn as_str(&self) -> &str {
        &self.0
    }

    pub fn push_line(&mut self, line: &str) {
        self.0.room(line.len() + 1).extend([line, "\n"]);
    }

    /// Fails, and adds nothing, if the encoding has no bytes for the point.
    pub fn push_point(&mut self, point: &Point, printer: &Printer) -> Result<(), Fault> {
        let (text, format) = (self.0.room(LINE_BYTES), printer.format);
        let start = text.len();
        let encode = |format| printer.codec.encode(point, format).map_err(Fault::Result);
        match format {
            Format::Coords | Format::X => write!(text, "{point}"),
            Format::Compressed => write!(text, "{}", encode(endomul::Format::Compressed)?),
            Format::Uncompressed => write!(text, "{}", encode(endomul::Format::Uncompressed)?),
        }
        .expect("a string takes any text");
        if matches!(format, Format::X) {
            // An even number of coordinates has a middle comma, and `inf` has none.
            let commas = || text[start..].match_indices(',');
            if let Some((middle, _)) = commas().nth(commas().count() / 2) {
                text.truncate(start + middle);
            }
        }
        text.push('\n');
        Ok(())
    }
}
