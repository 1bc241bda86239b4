//! Cuts a stream into lines at LF, CRLF or CR, in a fixed buffer that is wiped.

use std::io::{self, Read};
use std::ops::Range;

use super::source::READ_BYTES;
use crate::wiped::Wiped;

pub const MAX_LINE_BYTES: usize = 1 << 20;

/// The caller does the reading, with [`Lines::fill`], so it knows when it may have to wait.
pub struct Lines<R> {
    reader: R,
    buffer: Wiped<Vec<u8>>,
    unread: Range<usize>,
    /// How many of the unread bytes are known to hold no line end.
    searched: usize,
    /// The number of the line that the unread bytes start in.
    number: u64,
    /// Where the line that was returned last starts, and its number.
    last: (usize, u64),
    after_cr: bool,
    /// Whether the unread bytes continue a line that was too long.
    discarding: bool,
    ended: bool,
    /// How many bytes the last read gave.
    pub last_read: usize,
}

impl<R: Read> Lines<R> {
    pub fn new(reader: R) -> Self {
        Self {
            reader,
            buffer: Wiped(vec![0; MAX_LINE_BYTES + READ_BYTES]),
            unread: 0..0,
            searched: 0,
            number: 1,
            last: (0, 1),
            after_cr: false,
            discarding: false,
            ended: false,
            last_read: 0,
        }
    }

    /// Returns the next line that is already in the buffer, with its number. A line over
    /// [`MAX_LINE_BYTES`] comes as soon as it is known to be one, cut short but still over the limit.
    pub fn next_buffered(&mut self) -> Option<(u64, &[u8])> {
        while !self.unread.is_empty() {
            let Range { start, end } = self.unread;
            if std::mem::take(&mut self.after_cr) && self.buffer[start] == b'\n' {
                self.unread.start += 1;
                continue;
            }
            let from = start + self.searched;
            let found = memchr::memchr2(b'\n', b'\r', &self.buffer[from..end]).map(|i| from + i);
            if found.is_none() && !self.ended && end - start <= MAX_LINE_BYTES {
                self.searched = end - start;
                break;
            }
            self.searched = 0;
            self.after_cr = found.is_some_and(|at| self.buffer[at] == b'\r');
            self.unread.start = found.map_or(end, |at| at + 1);
            self.last = (start, self.number);
            self.number += u64::from(found.is_some());
            if !std::mem::replace(&mut self.discarding, found.is_none()) {
                return Some((self.last.1, &self.buffer[start..found.unwrap_or(end)]));
            }
        }
        None
    }

    /// Makes the line that was just returned unread again.
    pub fn put_back(&mut self) {
        (self.unread.start, self.number) = self.last;
        (self.after_cr, self.discarding) = (false, false);
    }

    /// What is in the buffer, for a form that does not go by lines, and the line that it starts in.
    pub fn unread(&self) -> (u64, &[u8]) {
        (self.number, &self.buffer[self.unread.clone()])
    }

    /// Passes over the first `count` unread bytes.
    pub fn skip(&mut self, count: usize) {
        for &byte in &self.buffer[self.unread.start..][..count] {
            self.number += u64::from((byte == b'\r') | (byte == b'\n') & !self.after_cr);
            self.after_cr = byte == b'\r';
        }
        self.unread.start += count;
    }

    /// Whether more bytes can come and there is room for them.
    pub fn can_grow(&self) -> bool {
        !self.ended && self.unread.len() <= MAX_LINE_BYTES
    }

    /// Reads once, when the buffer holds no whole line or value. Returns whether any may follow.
    pub fn fill(&mut self) -> io::Result<bool> {
        if self.ended {
            return Ok(false);
        }
        let kept = self.unread.len();
        self.buffer.copy_within(self.unread.clone(), 0);
        self.unread = 0..kept;
        match self.reader.read(&mut self.buffer[kept..kept + READ_BYTES]) {
            Ok(0) => self.ended = true,
            Ok(count) => (self.unread.end, self.last_read) = (kept + count, count),
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            Err(error) => return Err(error),
        }
        Ok(true)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn all(reader: impl Read) -> Vec<Vec<u8>> {
        let (mut lines, mut all) = (Lines::new(reader), Vec::new());
        while lines.fill().unwrap() {
            while let Some((number, line)) = lines.next_buffered() {
                all.push(line.to_vec());
                assert_eq!(number, all.len() as u64);
            }
        }
        all
    }

    #[test]
    fn a_read_may_end_anywhere() {
        let text = b"1\r\n22\r\r\n333\n\n4";
        for cut in 0..=text.len() {
            let lines = all(text[..cut].chain(&text[cut..]));
            assert_eq!(lines, ["1", "22", "", "333", "", "4"].map(str::as_bytes), "cut at {cut}");
        }
    }

    #[test]
    fn a_long_line_counts_once() {
        for length in [MAX_LINE_BYTES, MAX_LINE_BYTES + 1, 3 * MAX_LINE_BYTES] {
            let lines = all(io::repeat(b'7').take(length as u64).chain(&b"\r\n5\n"[..]));
            assert_eq!(lines[0].len() > MAX_LINE_BYTES, length > MAX_LINE_BYTES);
            assert_eq!(lines[1..], [b"5"]);
        }
    }
}
