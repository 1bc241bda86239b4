//! Where each encoding puts a point's coordinates and flags. `docs/encodings.md` defines them.

use endomul_arith::limbs;
use endomul_data::{CurveData, Encoding as Own, Model};
use zeroize::Zeroize;

use super::scheme::Scheme;
use super::sign::Rule;
use crate::coordinates::Layout;
use crate::error::{Cause, Error};
use crate::{Bytes, Curve, Format};

/// What bytes or text say of a point, besides the coordinates that they hold.
#[derive(Clone, Copy, Default)]
pub(super) struct Reading {
    /// The words of those coordinates: none for the identity.
    pub len: usize,
    /// Whether they are only the coordinate that compressed forms keep.
    pub half: bool,
    /// The sign that the point must have.
    pub sign: Option<(Rule, bool)>,
    /// Whether the form spells the identity in another way than by its coordinates.
    pub finite: bool,
    /// Whether this is not the canonical spelling, if it is a point at all.
    pub misspelled: bool,
}

/// How a form writes the identity.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Identity {
    /// A zero tag, and nothing else.
    Tag,
    /// Zeros, with these flags.
    Zeros(u8),
    /// As the point (0, 1) that it is on an Edwards curve.
    Ordinary,
    Missing,
}

/// One format of one scheme on one curve.
#[derive(Clone, Copy)]
pub(crate) struct Form {
    layout: Layout,
    /// The base-field elements that are stored: the first one's number, and how many.
    stored: (usize, usize),
    /// The bytes of one element.
    width: usize,
    big_endian: bool,
    /// 1 if c1 comes before c0, else 0.
    swap: usize,
    /// Whether the flags take a byte of their own, rather than the top of the outermost number.
    /// Either way they are first in a big-endian form and last in a little-endian one.
    flag_byte: bool,
    /// The bits that hold flags; those set on every finite point; the sign's.
    flags: [u8; 3],
    /// Present when the form leaves out a coordinate or has a sign flag. In crrl's, one element that is
    /// no coordinate stands for the whole point.
    rule: Option<Rule>,
    half: bool,
    identity: Identity,
}

impl Form {
    pub fn usual(data: &CurveData, format: Format) -> Self {
        Self::new(data, Scheme::usual(data), format)
    }

    #[inline]
    pub(super) fn new(data: &CurveData, scheme: Scheme, format: Format) -> Self {
        use Identity::{Missing, Ordinary, Tag, Zeros};

        let (layout, edwards) = (Layout::of(data), matches!(data.model, Model::Edwards { .. }));
        let half = match scheme {
            Scheme::Own(Own::Tagged) | Scheme::Eip2537 | Scheme::Raw => false,
            Scheme::Bip340 | Scheme::Own(Own::Rfc8032) => true,
            _ => format == Format::Compressed,
        };
        let top_bit = if half { [0x80, 0, 0x80] } else { [0; 3] };
        let (flags, identity, rule) = match scheme {
            Scheme::Own(Own::Sec1) if half => ([0xff, 0x02, 0x01], Tag, Rule::Odd),
            Scheme::Own(Own::Sec1 | Own::Tagged) => ([0xff, 0x04, 0], Tag, Rule::Odd),
            Scheme::Own(Own::Zcash) | Scheme::WideGnark if half => {
                ([0xe0, 0x80, 0x20], Zeros(0xc0), Rule::Large)
            }
            Scheme::Own(Own::Zcash) | Scheme::WideGnark => ([0xe0, 0, 0], Zeros(0x40), Rule::Large),
            Scheme::Own(Own::Gnark) if half => ([0xc0, 0x80, 0x40], Zeros(0x40), Rule::Large),
            Scheme::Own(Own::Gnark) => ([0xc0, 0, 0], Zeros(0), Rule::Large),
            Scheme::Own(Own::Pasta) => (top_bit, Zeros(0), Rule::Odd),
            Scheme::Own(Own::Arkworks) if edwards => (top_bit, Ordinary, Rule::Large),
            Scheme::Own(Own::Arkworks) => ([0xc0, 0, 0x80], Zeros(0x40), Rule::Large),
            Scheme::Own(Own::FourQ) => (top_bit, Ordinary, Rule::LargeC0First),
            Scheme::Own(Own::Rfc8032) => (top_bit, Ordinary, Rule::Odd),
            // crrl refuses the byte 0, which is SEC 1's identity.
            Scheme::Own(Own::Crrl) if !half => ([0xff, 0x04, 0], Zeros(0), Rule::Odd),
            Scheme::Halo2curves if half => ([0xc0, 0, 0x80], Zeros(0x40), Rule::Odd),
            Scheme::Halo2curves | Scheme::Eip2537 | Scheme::Raw | Scheme::Own(Own::Crrl) => {
                ([0; 3], Zeros(0), Rule::Large)
            }
            Scheme::Bip340 => ([0; 3], Missing, Rule::Odd),
        };
        let big_endian = match scheme {
            Scheme::Own(Own::Pasta | Own::Arkworks | Own::FourQ | Own::Rfc8032)
            | Scheme::Halo2curves => false,
            Scheme::Own(Own::Crrl) => !half,
            _ => true,
        };
        let c0_first = matches!(scheme, Scheme::Own(Own::Tagged) | Scheme::Eip2537) || !big_endian;
        let spare_bits = || 8 * layout.bytes - limbs::bit_length_vartime(layout.p);
        let flag_byte = flags[0] == 0xff
            || scheme == Scheme::Own(Own::Arkworks)
                && spare_bits() < u8::leading_ones(flags[0]) as usize;
        Self {
            layout,
            stored: match (half, edwards) {
                (true, true) => (layout.degree, layout.degree),
                (true, false) => (0, layout.degree),
                (false, _) => (0, layout.count),
            },
            width: if scheme == Scheme::Eip2537 { 64 } else { layout.bytes },
            big_endian,
            swap: if c0_first { 0 } else { layout.degree - 1 },
            flag_byte,
            flags: [if flag_byte { 0xff } else { flags[0] }, flags[1], flags[2]],
            rule: (half && scheme != Scheme::Own(Own::Crrl) || flags[2] != 0).then_some(rule),
            half,
            identity,
        }
    }

    /// The form of a divisor of degree 1, on a Jacobian.
    fn short(&self) -> Option<Self> {
        Some(Self { stored: (0, self.layout.short_count?), flags: [0xff, 0x03, 0], ..*self })
    }

    pub(super) fn len(&self) -> usize {
        usize::from(self.flag_byte) + self.stored.1 * self.width
    }

    pub(super) fn holds_identity(&self) -> bool {
        self.identity != Identity::Missing
    }

    /// Writes the point that has these coordinates, which steer no branch.
    pub fn write(&self, curve: Curve, point: &[u64]) -> Bytes {
        let limbs = self.layout.limbs;
        let short = self.short().filter(|short| point.len() == short.stored.1 * limbs);
        let form = short.as_ref().unwrap_or(self);
        let ([_, finite, sign_flag], mut element) = (form.flags, [0; 4]);
        let point = if form.half && form.rule.is_none() && !point.is_empty() {
            curve.context().with(|engine| engine.model.compress(point, &mut element));
            &element
        } else {
            point
        };
        let flags = match (point.is_empty(), form.identity, form.rule) {
            (true, Identity::Tag, _) => return Bytes::big_endian(&[0], 1),
            (true, Identity::Zeros(flags), _) => flags,
            (false, _, Some(rule)) => {
                finite | rule.sign(curve, &form.layout, point).word() as u8 & sign_flag
            }
            _ => finite,
        };
        let mut bytes = Bytes::new();
        if form.flag_byte && form.big_endian {
            bytes.0.push(0);
        }
        for i in (0..form.stored.1).map(|slot| form.stored.0 + (slot ^ form.swap)) {
            let is_one = form.identity == Identity::Ordinary && i == form.layout.degree;
            let of_identity = [is_one.into()];
            let element = point.get(i * limbs..(i + 1) * limbs).unwrap_or(&of_identity);
            bytes.push_number(element, form.width, form.big_endian);
        }
        if form.flag_byte && !form.big_endian {
            bytes.0.push(0);
        }
        bytes.0[if form.big_endian { 0 } else { form.len() - 1 }] |= flags;
        element.zeroize();
        bytes
    }

    /// Reads bytes as long as this form into the start of `words`, which are zero.
    fn read(&self, data: &CurveData, bytes: &[u8], words: &mut [u64]) -> Result<Reading, Error> {
        let (Layout { limbs, degree, .. }, (first, count)) = (self.layout, self.stored);
        let [mask, finite, sign_flag] = self.flags;
        let flags = bytes[if self.big_endian { 0 } else { bytes.len() - 1 }] & mask;
        let numbers = &bytes[usize::from(self.flag_byte && self.big_endian)..];
        let words = &mut words[..count * limbs];
        for slot in 0..count {
            let (number, i) = (&numbers[slot * self.width..][..self.width], slot ^ self.swap);
            if !read_number(number, self.big_endian, &mut words[i * limbs..][..limbs]) {
                return Err(Cause::OutOfRange { coordinate: first + i + 1 }.into());
            }
        }
        if !self.flag_byte && mask != 0 {
            let (i, top) = (if self.big_endian { self.swap } else { count - 1 }, self.width - 1);
            words[i * limbs + top / 8] ^= u64::from(flags) << (8 * (top % 8));
        }
        if self.identity == Identity::Zeros(flags) && limbs::is_zero(words).to_bool_vartime() {
            return Ok(Reading::default());
        } else if flags & !sign_flag != finite {
            return Err(Cause::Flags.into());
        }
        self.layout.check_range(words, first)?;
        let is_unscaled = || {
            let lead = words.chunks(degree * limbs).find(|c| !limbs::is_zero(c).to_bool_vartime());
            lead.is_some_and(|c| limbs::bit_length_vartime(c) != 1)
        };
        Ok(Reading {
            len: words.len(),
            half: self.half,
            sign: self.rule.map(|rule| (rule, flags & sign_flag != 0)),
            finite: self.identity != Identity::Ordinary,
            misspelled: matches!(data.model, Model::Kummer(_)) && is_unscaled(),
        })
    }
}

/// Reads a number into `words`, and says whether it fits them.
#[inline]
fn read_number(bytes: &[u8], big_endian: bool, words: &mut [u64]) -> bool {
    let mut excess = 0;
    let mut put = |i: usize, word: u64| *words.get_mut(i).unwrap_or(&mut excess) |= word;
    let join = |word: u64, byte: &u8| word << 8 | u64::from(*byte);
    if big_endian {
        let (top, whole) = bytes.as_rchunks();
        whole.iter().rev().enumerate().for_each(|(i, &word)| put(i, u64::from_be_bytes(word)));
        put(whole.len(), top.iter().fold(0, join));
    } else {
        let (whole, top) = bytes.as_chunks();
        whole.iter().enumerate().for_each(|(i, &word)| put(i, u64::from_le_bytes(word)));
        put(whole.len(), top.iter().rfold(0, join));
    }
    excess == 0
}

/// Whether `bytes` have a meaning under gnark's two flags and none under its three.
fn has_two_flags(bytes: &[u8], compressed: bool) -> bool {
    let is_blank = || bytes[0] & 0x1f == 0 && bytes[1..].iter().all(|&byte| byte == 0);
    match (bytes[0] & 0xe0, compressed) {
        (0xc0, true) => !is_blank(),
        (0x40, true) | (0, false) => is_blank(),
        _ => false,
    }
}

/// Both formats of a scheme. The length of the bytes tells which they are in.
pub(super) struct Forms {
    data: &'static CurveData,
    compressed: Form,
    uncompressed: Form,
    /// Whether gnark's two flags are read too.
    two_flags: bool,
}

impl Forms {
    pub fn new(data: &'static CurveData, scheme: Scheme) -> Self {
        Self {
            data,
            compressed: Form::new(data, scheme, Format::Compressed),
            uncompressed: Form::new(data, scheme, Format::Uncompressed),
            two_flags: scheme == Scheme::WideGnark,
        }
    }

    pub fn layout(&self) -> &Layout {
        &self.compressed.layout
    }

    pub fn wrong_length(&self, found: usize) -> Error {
        let (compressed, uncompressed) = (self.compressed.len(), self.uncompressed.len());
        Cause::Length { found, compressed, uncompressed }.into()
    }

    /// The length of the shorter encoding that the tag of `row` names, if `row` has a full length.
    pub fn short_len(&self, row: &[u8]) -> Option<usize> {
        let is_tagged = |form: &&Form| form.len() == row.len() && form.identity == Identity::Tag;
        if ![&self.compressed, &self.uncompressed].iter().any(is_tagged) {
            None
        } else if row[0] == 0 {
            Some(1)
        } else {
            self.uncompressed.short().filter(|short| short.flags[1] == row[0]).map(|s| s.len())
        }
    }

    /// Reads the coordinates that `bytes` hold into the start of `words`, which are zero.
    pub fn read(&self, bytes: &[u8], words: &mut [u64]) -> Result<Reading, Error> {
        let fits = |form: &Form| form.len() == bytes.len();
        if let Some(form) = [&self.compressed, &self.uncompressed].into_iter().find(|f| fits(f)) {
            if self.two_flags && has_two_flags(bytes, form.half) {
                let format = if form.half { Format::Compressed } else { Format::Uncompressed };
                let stored = Form::new(self.data, Scheme::Own(Own::Gnark), format);
                return stored.read(self.data, bytes, words);
            }
            form.read(self.data, bytes, words)
        } else if let Some(short) = self.uncompressed.short().filter(fits) {
            short.read(self.data, bytes, words)
        } else if self.uncompressed.identity == Identity::Tag && bytes == [0] {
            Ok(Reading::default())
        } else {
            Err(self.wrong_length(bytes.len()))
        }
    }
}
