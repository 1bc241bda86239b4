//! How a point is printed.

use std::io::Write;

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
    /// The first half of the coordinates, in 0x hex at the field's full width, or `inf`
    X,
}

#[derive(Clone, Copy)]
pub struct Printer {
    pub codec: Codec,
    pub format: Format,
}

/// Lines of results. It is wiped, since a product may be a shared secret.
#[derive(Default)]
pub struct Text(Wiped<Vec<u8>>);

impl Text {
    pub fn as_bytes(&self) -> &[u8] {
        &self.0
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }

    pub fn push(&mut self, bytes: &[u8]) {
        self.0.append(bytes);
    }

    /// Adds a line. Fails, and adds nothing, if the encoding has no bytes for the point.
    pub fn push_point(&mut self, point: &Point, printer: &Printer) -> Result<(), Fault> {
        let (text, format) = (self.0.room(LINE_BYTES), printer.format);
        let start = text.len();
        let encode = |format| printer.codec.encode(point, format).map_err(Fault::Result);
        match format {
            Format::Coords => write!(text, "{point}"),
            Format::X => write!(text, "{point:x}"),
            Format::Compressed => write!(text, "{}", encode(endomul::Format::Compressed)?),
            Format::Uncompressed => write!(text, "{}", encode(endomul::Format::Uncompressed)?),
        }
        .expect("a vector takes any bytes");
        if matches!(format, Format::X) && !point.is_identity() {
            // The coordinates are equally wide, so the comma between the halves is the middle byte.
            text.truncate(start + (text.len() - start) / 2);
        }
        text.push(b'\n');
        Ok(())
    }
}
