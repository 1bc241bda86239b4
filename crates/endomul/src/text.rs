//! Integers and points as text. Digits steer no branch and no address, since scalars pass here.

use core::fmt;

use endomul_arith::{Mask, limbs, taint};

use crate::coordinates::{Coordinates, Layout};
use crate::error::{Cause, Error};

/// Returns the value of a hex digit, and whether it is one below `radix`.
#[inline(always)]
fn digit(byte: u8, radix: u64) -> (u64, Mask) {
    let (number, letter) =
        (u64::from(byte.wrapping_sub(b'0')), u64::from((byte | 0x20).wrapping_sub(b'a')));
    let value = Mask::negative(number.wrapping_sub(10)).select(number, letter.wrapping_add(10));
    (value & 15, Mask::negative(value.wrapping_sub(radix)))
}

/// Returns the value of up to a word's worth of digits, and whether all are valid.
#[inline(always)]
fn chunk_value(chunk: &[u8], radix: u64) -> (u64, Mask) {
    chunk.iter().fold((0, Mask::YES), |(sum, valid), &byte| {
        let (value, ok) = digit(byte, radix);
        (sum.wrapping_mul(radix).wrapping_add(value), valid & ok)
    })
}

/// Reveals a fact about the form of a number, which an error would tell anyway.
fn reveal(mut mask: Mask) -> bool {
    taint::declassify(&mut mask);
    mask.to_bool_vartime()
}

/// Removes `prefix` in any letter case, and says whether it was there.
fn strip(text: &mut &[u8], prefix: &[u8]) -> bool {
    let Some((head, rest)) = text.split_at_checked(prefix.len()) else { return false };
    // Bit 5 tells the cases of a letter apart.
    let differs = head
        .iter()
        .zip(prefix)
        .fold(0, |any, (a, b)| any | (a ^ b) & !(u8::from(b.is_ascii_alphabetic()) << 5));
    let found = reveal(Mask::zero(differs.into()));
    *text = if found { rest } else { text };
    found
}

/// Parses an integer into `words`, which are zero. Returns how many it may occupy, and its sign.
pub(crate) fn parse_integer(
    text: &str,
    bare_is_hex: bool,
    words: &mut [u64],
) -> Result<(usize, bool), Error> {
    let mut digits = text.as_bytes();
    let negative = !strip(&mut digits, b"+") && strip(&mut digits, b"-");
    let hex = strip(&mut digits, b"0x") || bare_is_hex;
    let (mut valid, mut overflow) = (Mask::odd((!digits.is_empty()).into()), 0);
    // Decimal digits hold under 10/3 bits each.
    let len =
        if hex { digits.len().div_ceil(16) } else { (digits.len() / 3 * 10 + 7).div_ceil(64) }
            .min(words.len());
    if hex {
        for (i, chunk) in digits.rchunks(16).enumerate() {
            let (value, ok) = chunk_value(chunk, 16);
            *words.get_mut(i).unwrap_or(&mut overflow) |= value;
            valid = valid & ok;
        }
    } else {
        for chunk in digits.rchunks(19).rev() {
            let (mut carry, ok) = chunk_value(chunk, 10);
            for word in &mut words[..len] {
                (*word, carry) = limbs::mac(*word, 10u64.pow(19), carry, 0);
            }
            (overflow, valid) = (overflow | carry, valid & ok);
        }
    }
    if !reveal(valid) {
        Err(diagnose_vartime(digits).into())
    } else if !hex && digits.len() > 1 && strip(&mut digits, b"0") {
        Err(Cause::LeadingZeros.into())
    } else if !reveal(Mask::zero(overflow)) {
        Err(Cause::TooLong.into())
    } else {
        Ok((len, negative))
    }
}

/// Says what is wrong with digits that did not parse.
fn diagnose_vartime(digits: &[u8]) -> Cause {
    let made_of = |part: &[u8], extra: &[u8]| {
        part.iter().any(u8::is_ascii_digit)
            && part.iter().all(|c| c.is_ascii_digit() || extra.contains(c))
    };
    match digits.iter().position(|c| c.eq_ignore_ascii_case(&b'e')) {
        _ if !digits.is_empty() && digits.iter().all(u8::is_ascii_hexdigit) => Cause::HexLetters,
        Some(e) if made_of(&digits[..e], b".,") && made_of(&digits[e + 1..], b"+") => {
            Cause::Rounded
        }
        _ => Cause::NotANumber,
    }
}

/// Packs bytes, the least significant first, into words that are zero.
pub(crate) fn pack_bytes<'a>(bytes: impl Iterator<Item = &'a u8>, words: &mut [u64]) {
    for (i, &byte) in bytes.enumerate() {
        words[i / 8] |= u64::from(byte) << (8 * (i % 8));
    }
}

/// The 16 hex digits of a word.
pub(crate) fn hex_digits(word: u64) -> [u8; 16] {
    let halves = [word >> 32, word & 0xffff_ffff].map(|half| {
        // Spreads the 8 nibbles over 8 bytes; those above 9 then carry into bit 4 when 6 is added.
        let x = (half << 16 | half) & 0x0000_ffff_0000_ffff;
        let x = (x << 8 | x) & 0x00ff_00ff_00ff_00ff;
        let x = (x << 4 | x) & 0x0f0f_0f0f_0f0f_0f0f;
        let letters = (x + 0x0606_0606_0606_0606) >> 4 & 0x0101_0101_0101_0101;
        x + 0x3030_3030_3030_3030 + letters * u64::from(b'a' - b'9' - 1)
    });
    (u128::from(halves[0]) << 64 | u128::from(halves[1])).to_be_bytes()
}

/// Writes ASCII digits.
pub(crate) fn write_digits(f: &mut dyn fmt::Write, digits: &[u8]) -> fmt::Result {
    f.write_str(core::str::from_utf8(digits).or(Err(fmt::Error))?)
}

/// Writes `0x` and the digits without leading zeros, whose number shows in the length anyway.
pub(crate) fn write_integer(f: &mut dyn fmt::Write, words: &[u64]) -> fmt::Result {
    write_padded(f, words, limbs::bit_length_vartime(words).div_ceil(4).max(1))
}

/// Writes `0x` and the lowest `count` digits.
fn write_padded(f: &mut dyn fmt::Write, words: &[u64], count: usize) -> fmt::Result {
    f.write_str("0x")?;
    (0..count.div_ceil(16)).rev().try_for_each(|i| {
        write_digits(f, &hex_digits(limbs::word(words, i))[(16 * i + 16).saturating_sub(count)..])
    })
}

pub(crate) fn write_point(
    f: &mut dyn fmt::Write,
    layout: &Layout,
    point: &Coordinates,
) -> fmt::Result {
    write_elements(f, layout, point, write_integer)
}

pub(crate) fn write_padded_point(
    f: &mut dyn fmt::Write,
    layout: &Layout,
    point: &Coordinates,
) -> fmt::Result {
    write_elements(f, layout, point, |f, element| write_padded(f, element, 2 * layout.bytes))
}

fn write_elements(
    f: &mut dyn fmt::Write,
    layout: &Layout,
    point: &Coordinates,
    write: impl Fn(&mut dyn fmt::Write, &[u64]) -> fmt::Result,
) -> fmt::Result {
    if point.is_identity() {
        return f.write_str("inf");
    }
    point.words().chunks(layout.limbs).enumerate().try_for_each(|(i, element)| {
        f.write_str(if i > 0 { "," } else { "" })?;
        write(f, element)
    })
}

/// Reads coordinates joined by commas into `words`, which are zero. Returns how many they take.
pub(crate) fn parse_coordinates(
    layout: &Layout,
    text: &str,
    bare_is_hex: bool,
    words: &mut [u64],
) -> Result<usize, Error> {
    let found = text.split(',').count();
    if found != layout.count && Some(found) != layout.short_count {
        return Err(Cause::CoordinateCount { found, expected: layout.count }.into());
    }
    for (i, (field, element)) in text.split(',').zip(words.chunks_mut(layout.limbs)).enumerate() {
        match parse_integer(field.trim(), bare_is_hex, element) {
            Ok((_, negative)) if !negative || limbs::is_zero(element).to_bool_vartime() => {}
            Ok(_) | Err(Error(Cause::TooLong, _)) => {
                return Err(Cause::OutOfRange { coordinate: i + 1 }.into());
            }
            Err(error) => return Err(error),
        }
    }
    layout.check_range(&words[..found * layout.limbs], 0)?;
    Ok(found * layout.limbs)
}

/// Reads the bytes that hex digits spell, after an optional `0x`, into `buffer`. Returns their
/// number, even if they do not fit.
pub(crate) fn hex_bytes(text: &str, buffer: &mut [u8]) -> Result<usize, Error> {
    let mut digits = text.as_bytes();
    strip(&mut digits, b"0x");
    let most = 2 * buffer.len().max(1);
    let is_hex = |piece: &[u8]| base16ct::mixed::decode(piece, buffer).is_ok();
    if digits.is_empty() || !digits.chunks(most).all(is_hex) {
        let rounded = diagnose_vartime(digits) == Cause::Rounded;
        return Err(if rounded { Cause::Rounded } else { Cause::NotHexBytes }.into());
    }
    Ok(digits.len() / 2)
}
