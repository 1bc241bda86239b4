//! Points as bytes. `docs/encodings.md` defines each form.

use core::fmt;
use core::ops::Deref;

use arrayvec::ArrayVec;
use endomul_arith::{Mask, limbs};
use endomul_data::{CurveData, Encoding, Model};

use crate::coordinates::{Coordinates, Layout};
use crate::error::{Cause, Error};
use crate::{Curve, Point, text};

/// A tag and eight coordinates of 1024 bits.
pub(crate) const MAX_BYTES: usize = 1 + 8 * 128;

/// The two lengths of an encoding. A curve with no standard compressed form has one form for both.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// One coordinate and a sign.
    Compressed,
    /// Every coordinate.
    Uncompressed,
}

/// A short string of bytes that needs no heap. It derefs to `[u8]`, and `Display` gives bare hex.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Bytes(ArrayVec<u8, MAX_BYTES>);

impl Bytes {
    pub(crate) fn big_endian(words: &[u64], len: usize) -> Self {
        Self(low_bytes_first(words, len).rev().collect())
    }
}

fn low_bytes_first(words: &[u64], len: usize) -> impl DoubleEndedIterator<Item = u8> {
    (0..len).map(|i| (words[i / 8] >> (8 * (i % 8))) as u8)
}

impl Deref for Bytes {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        &self.0
    }
}

impl AsRef<[u8]> for Bytes {
    fn as_ref(&self) -> &[u8] {
        self
    }
}

impl fmt::Display for Bytes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.chunks(8).try_for_each(|chunk| {
            let word = chunk.iter().fold(0, |word, &byte| word << 8 | u64::from(byte));
            text::write_digits(f, &text::hex_digits(word)[16 - 2 * chunk.len()..])
        })
    }
}

impl fmt::Debug for Bytes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Bytes({self})")
    }
}

/// Where one format of one encoding puts things.
struct Form {
    layout: Layout,
    /// The base-field elements that are stored: the first one's number, and how many.
    stored: (usize, usize),
    /// Elements that are written as one number: c1 comes first in a big-endian pair.
    run: usize,
    big_endian: bool,
    /// Whether the flags take a byte of their own in front, or the top of the first number.
    tagged: bool,
    /// The bits that hold flags; those set on every finite point; the sign's; the identity's.
    flags: [u8; 4],
}

impl Form {
    fn of(data: &CurveData, format: Format) -> Self {
        let layout = Layout::of(data);
        let compressed = format == Format::Compressed && data.encoding != Encoding::Tagged;
        let flags = match (data.encoding, compressed) {
            (Encoding::Sec1, true) => [0xff, 0x02, 0x01, 0],
            (Encoding::Sec1 | Encoding::Tagged, _) => [0xff, 0x04, 0, 0],
            (Encoding::Zcash, true) => [0xe0, 0x80, 0x20, 0xc0],
            (Encoding::Zcash, false) => [0xe0, 0, 0, 0x40],
            (Encoding::Gnark, true) => [0xc0, 0x80, 0x40, 0x40],
            (Encoding::Gnark, false) => [0xc0, 0, 0, 0],
            (Encoding::Pasta | Encoding::Arkworks | Encoding::FourQ, true) => [0x80, 0, 0x80, 0],
            (Encoding::Pasta | Encoding::Arkworks | Encoding::FourQ, false) => [0; 4],
        };
        Self {
            layout,
            stored: if compressed {
                (if is_edwards(data) { layout.degree } else { 0 }, layout.degree)
            } else {
                (0, layout.count)
            },
            run: if data.encoding == Encoding::Tagged { 1 } else { layout.degree },
            big_endian: !matches!(
                data.encoding,
                Encoding::Pasta | Encoding::Arkworks | Encoding::FourQ
            ),
            tagged: matches!(data.encoding, Encoding::Sec1 | Encoding::Tagged),
            flags,
        }
    }

    /// The form of a divisor of degree 1, on a Jacobian.
    fn short(&self) -> Option<Self> {
        Some(Self { stored: (0, self.layout.short_count?), flags: [0xff, 0x03, 0, 0], ..*self })
    }

    fn len(&self) -> usize {
        usize::from(self.tagged) + self.stored.1 * self.layout.bytes
    }

    fn flag_byte(&self) -> usize {
        if self.big_endian { 0 } else { self.len() - 1 }
    }

    /// Turns little-endian elements into the stored order, or back.
    fn reorder(&self, bytes: &mut [u8]) {
        if self.big_endian {
            bytes[usize::from(self.tagged)..]
                .chunks_mut(self.run * self.layout.bytes)
                .for_each(<[u8]>::reverse);
        }
    }

    fn write(&self, words: &[u64], flags: u8) -> Bytes {
        let mut bytes: ArrayVec<u8, MAX_BYTES> = self.tagged.then_some(0).into_iter().collect();
        for element in words.chunks(self.layout.limbs).skip(self.stored.0).take(self.stored.1) {
            bytes.extend(low_bytes_first(element, self.layout.bytes));
        }
        self.reorder(&mut bytes);
        bytes[self.flag_byte()] |= flags;
        Bytes(bytes)
    }

    /// Returns the stored elements, and the flags.
    fn read(&self, bytes: &[u8]) -> (Coordinates, u8) {
        let mut bytes: ArrayVec<u8, MAX_BYTES> = bytes.iter().copied().collect();
        let flags = bytes[self.flag_byte()] & self.flags[0];
        bytes[self.flag_byte()] ^= flags;
        self.reorder(&mut bytes);
        let mut stored = Coordinates::zeros(self.stored.1 * self.layout.limbs);
        let elements = bytes[usize::from(self.tagged)..].chunks(self.layout.bytes);
        for (element, words) in elements.zip(stored.words_mut().chunks_mut(self.layout.limbs)) {
            text::pack_bytes(element.iter(), words);
        }
        (stored, flags)
    }
}

fn is_edwards(data: &CurveData) -> bool {
    matches!(data.model, Model::Edwards { .. })
}

/// The sign of the coordinate that a compressed point leaves out.
fn sign(curve: Curve, layout: &Layout, point: &Coordinates) -> Mask {
    if let Some(sign) = curve.engine().sign(curve.context(), point) {
        return sign;
    }
    let data = curve.data();
    let (x, y) = point.words().split_at(layout.degree * layout.limbs);
    let left_out = if is_edwards(data) { x } else { y };
    let (c0, c1) = (&left_out[..layout.limbs], &left_out[left_out.len() - layout.limbs..]);
    let large = |element: &[u64]| {
        let mut negated = Coordinates::from_words(layout.p);
        limbs::sub(negated.words_mut(), element, 0);
        limbs::less(negated.words(), element)
    };
    // The second element decides when the first is zero, which has no sign.
    let either = |rule: &dyn Fn(&[u64]) -> Mask, first: &[u64], second: &[u64]| {
        rule(first) | limbs::is_zero(first) & rule(second)
    };
    match data.encoding {
        Encoding::Sec1 | Encoding::Tagged | Encoding::Pasta => {
            either(&|element| Mask::odd(element[0]), c0, c1)
        }
        Encoding::Zcash | Encoding::Gnark | Encoding::Arkworks => either(&large, c1, c0),
        // Modulo 2^127 - 1, an element is large exactly when its bit 126 is set.
        Encoding::FourQ => either(&large, c0, c1),
    }
}

pub(crate) fn encode(curve: Curve, point: &Coordinates, format: Format) -> Bytes {
    let data = curve.data();
    let form = Form::of(data, format);
    let is_short = |short: &Form| point.words().len() == short.stored.1 * short.layout.limbs;
    let form = form.short().filter(is_short).unwrap_or(form);
    let [_, finite, sign_flag, identity] = form.flags;
    if !point.is_identity() {
        let sign = if sign_flag == 0 {
            0
        } else {
            sign(curve, &form.layout, point).word() as u8 & sign_flag
        };
        return form.write(point.words(), finite | sign);
    } else if form.tagged {
        return Bytes::big_endian(&[0], 1);
    }
    let mut own = Coordinates::zeros(data.generator.len());
    own.words_mut()[form.layout.degree * form.layout.limbs] = is_edwards(data).into();
    form.write(own.words(), identity)
}

pub(crate) fn wrong_length(data: &CurveData, found: usize) -> Error {
    let [compressed, uncompressed] =
        [Format::Compressed, Format::Uncompressed].map(|format| Form::of(data, format).len());
    Cause::Length { found, compressed, uncompressed }.into()
}

pub(crate) fn decode(curve: Curve, bytes: &[u8]) -> Result<Point, Error> {
    let data = curve.data();
    let format = if bytes.len() == Form::of(data, Format::Compressed).len() {
        Format::Compressed
    } else {
        Format::Uncompressed
    };
    let form = Form::of(data, format);
    let form = form.short().filter(|short| short.len() == bytes.len()).unwrap_or(form);
    if *encode(curve, &Coordinates::IDENTITY, format) == *bytes {
        return Ok(curve.identity());
    } else if bytes.len() != form.len() {
        return Err(wrong_length(data, bytes.len()));
    }
    let ([_, finite, sign_flag, _], (mut point, flags)) = (form.flags, form.read(bytes));
    if flags & !sign_flag != finite {
        return Err(Cause::Flags.into());
    }
    if sign_flag != 0 {
        form.layout.check_range(point.words(), form.stored.0)?;
        point = curve
            .engine()
            .decompress_vartime(curve.context(), point.words())
            .ok_or(Cause::NoSuchPoint)?;
        if sign(curve, &form.layout, &point).to_bool_vartime() != (flags & sign_flag != 0) {
            point = curve.engine().neg(curve.context(), &point);
        }
    }
    let point = Point::checked(curve, point)?;
    if *point.encode(format) == *bytes { Ok(point) } else { Err(Cause::SecondSpelling.into()) }
}
