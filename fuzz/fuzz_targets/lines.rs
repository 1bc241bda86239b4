//! The command's reader of files. It must never invent a value, lose a line or repeat a scalar, and
//! the way that an editor saved the text must change nothing.
#![no_main]

use endomul::{Codec, Curve, Method, Multiplier, Point, Scalar, curves::SECP256K1};
use endomul_cli::fuzzing::{read_lines, read_scalar};
use libfuzzer_sys::fuzz_target;

const CURVE: Curve = SECP256K1;

/// What starts a key, a list or a decoration. The model of a line below knows none of them.
const OTHER_FORMS: [&str; 8] = ["(", "[", "{", ":", "`", "~~~", "\x1b", "-----BEGIN"];

/// The causes for which a plain line that the library reads is refused.
const AMBIGUOUS: [&str; 2] = ["the tag of an encoded point", "so the empty cell of line"];

/// A scalar modulo the order, and a point.
type Term = (Option<String>, Option<Point>);

/// A line's number, and its term or its message.
type Line = (u64, Result<Term, String>);

#[derive(Clone, Copy)]
struct Options {
    hex: bool,
    only_points: bool,
}

fn residue(scalar: &Scalar) -> String {
    let whole = Multiplier::new(CURVE, Method::named("window")).unwrap();
    whole.split_vartime(scalar)[0].value().into()
}

/// What is left of a line without its comment, its separators and its quotes.
fn words(line: &str) -> Vec<String> {
    let data = line.split('#').next().unwrap_or("").replace('\u{2212}', "-");
    let data = data.replace(['\u{feff}', '\u{200b}', '\u{200e}', '\u{200f}'], "");
    let is_quote = |c| matches!(c, '"' | '\'' | '=' | '\u{2018}'..='\u{201f}');
    let words = data.split(|c: char| c.is_whitespace() || c == ',' || c == ';');
    words.map(|word| word.trim_matches(is_quote).to_owned()).filter(|w| !w.is_empty()).collect()
}

impl Options {
    /// What the library makes of the words.
    fn term(self, words: &[String]) -> Option<Term> {
        let scalar = |text: &str| if self.hex { Scalar::from_hex(text) } else { text.parse() };
        let point = |text: String| match self.hex {
            true => Codec::new(CURVE).hex().parse(&text).ok(),
            false => CURVE.parse_point(&text).ok(),
        };
        Some(match words {
            _ if self.only_points => (None, Some(point(words.join(","))?)),
            [] => return None,
            [k] => (Some(residue(&scalar(k).ok()?)), None),
            [k, rest @ ..] => (Some(residue(&scalar(k).ok()?)), Some(point(rest.join(","))?)),
        })
    }

    fn read(self, bytes: &[u8]) -> Result<Vec<Line>, String> {
        let lines = read_lines(CURVE, self.hex, self.only_points, bytes)?.into_iter();
        let term = |(k, point): (Option<Scalar>, _)| (k.as_ref().map(residue), point);
        Ok(lines.map(|(number, line)| (number, line.map(term))).collect())
    }
}

fn check_lines(options: Options, text: &str) {
    let unified = text.replace("\r\n", "\n").replace('\r', "\n");
    let found = match options.read(text.as_bytes()) {
        Ok(found) => found,
        // Only binary data is refused whole, a header that does not fit, or text without data.
        Err(message) => {
            let is_control = |c: char| c.is_ascii_control() && !c.is_ascii_whitespace();
            let has_data = unified.lines().any(|line| options.term(&words(line)).is_some());
            return assert!(text.contains(is_control) || message.contains("header") || !has_data);
        }
    };
    let (mut found, mut in_data) = (found.into_iter().peekable(), false);
    for (number, line) in (1..).zip(unified.lines()) {
        let words = words(line);
        let expected = options.term(&words);
        let outcome = found.next_if(|line| line.0 == number).map(|line| line.1);
        in_data |= outcome.is_some();
        match outcome {
            Some(Ok(term)) => assert_eq!(Some(term), expected),
            Some(Err(message)) => {
                let is_plain = words.join(" ") == line || words.join(";") == line;
                let is_ambiguous = AMBIGUOUS.iter().any(|cause| message.contains(cause));
                assert!(expected.is_none() || !is_plain || is_ambiguous);
                let is_secret =
                    |word: &&String| word.bytes().filter(u8::is_ascii_digit).count() > 9;
                assert!(!words.iter().filter(is_secret).any(|word| message.contains(word)));
            }
            None => {
                assert!(words.is_empty() || !in_data && expected.is_none(), "lost line {number}")
            }
        }
    }
    assert!(found.next().is_none());
}

/// `text` as an editor may save it.
fn saved(text: &str, style: u8) -> Vec<u8> {
    let marked = format!("\u{feff}{text}");
    match style {
        0 => marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        1 => marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        2 => marked.into_bytes(),
        _ => text.replace("\r\n", "\n").replace(['\r', '\n'], "\r\n").into_bytes(),
    }
}

fuzz_target!(|input: &[u8]| {
    let [flags, bytes @ ..] = input else { return };
    let options = Options { hex: flags & 1 == 1, only_points: flags & 2 == 2 };
    // DER is no text, so its line ends must stay as they are.
    let text = str::from_utf8(bytes).ok().filter(|text| !text.contains(['\x02', '\x06']));
    match (text, flags >> 2 & 7) {
        (Some(text), style @ 0..4) => {
            assert_eq!(options.read(&saved(text, style)), options.read(bytes))
        }
        (Some(text), _) if OTHER_FORMS.iter().any(|form| text.contains(form)) => {
            drop((options.read(bytes), read_scalar(CURVE, options.hex, bytes)))
        }
        (Some(text), 4) => {
            let Ok(scalar) = read_scalar(CURVE, options.hex, bytes) else { return };
            let options = Options { only_points: false, ..options };
            let terms = text.split(['\r', '\n']).filter_map(|line| options.term(&words(line)));
            assert_eq!(Vec::from_iter(terms), [(Some(residue(&scalar)), None)]);
        }
        (Some(text), _) => check_lines(options, text),
        (None, _) => drop(options.read(bytes)),
    }
});
