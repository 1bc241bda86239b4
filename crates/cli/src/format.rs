//! How a point is printed.

use std::fmt::Write;

use clap::ValueEnum;
use endomul::Point;
use zeroize::Zeroizing;

/// More than any point's line: eight coordinates of 571 bits take 1168 bytes.
const LINE_BYTES: usize = 2048;

#[derive(Clone, Copy, ValueEnum)]
pub enum Format {
    /// The coordinates in 0x hex, joined by commas, or `inf`
    Coords,
    /// The curve's usual compressed encoding, in bare hex
    Compressed,
    /// The curve's usual uncompressed encoding, in bare hex
    Uncompressed,
    /// The first half of the coordinates, or `inf`
    X,
}

/// Lines of results. It is wiped, since a product may be a shared secret.
#[derive(Default)]
pub struct Text(Zeroizing<String>);

impl Text {
    pub fn as_str(&self) -> &str {
        &self.0
    }

    pub fn push_line(&mut self, line: &str) {
        self.room().extend([line, "\n"]);
    }

    pub fn push_point(&mut self, point: &Point, format: Format) {
        let text = self.room();
        let start = text.len();
        match format {
            Format::Coords | Format::X => write!(text, "{point}"),
            Format::Compressed => write!(text, "{}", point.encode(endomul::Format::Compressed)),
            Format::Uncompressed => write!(text, "{}", point.encode(endomul::Format::Uncompressed)),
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
    }

    /// Makes room for a line by hand, since a string that grows leaves an unwiped copy.
    fn room(&mut self) -> &mut String {
        if self.0.capacity() - self.0.len() < LINE_BYTES {
            let mut larger = String::with_capacity(2 * self.0.len() + 10 * LINE_BYTES);
            larger.push_str(&self.0);
            self.0 = Zeroizing::new(larger);
        }
        &mut self.0
    }
}
