//! How each language writes strings, numbers and lists.

use num_bigint::BigInt;
use num_traits::Signed;

use crate::algebra::integer::words;
use crate::analysis::Constant;

/// A language that a split can be written in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Language {
    /// A module that needs only `core`.
    Rust,
    /// C99.
    C,
    /// Python 3, on its own integers and so in variable time.
    Python,
    /// A package that needs only `math/bits`.
    Go,
}

use Language::{C, Go, Python, Rust};

/// A list that is longer than this takes a line for each item.
const LONGEST_LIST: usize = 84;

impl Language {
    pub(super) fn template(self) -> &'static str {
        match self {
            Rust => include_str!("templates/rust.in"),
            C => include_str!("templates/c.in"),
            Python => include_str!("templates/python.in"),
            Go => include_str!("templates/go.in"),
        }
    }

    pub(super) fn comment(self) -> &'static str {
        if self == Python { "#" } else { "//" }
    }

    /// A literal in which nothing but letters, digits and a few harmless signs stand as themselves.
    pub(super) fn string(self, text: &str) -> String {
        let escaped = |c: char| match self {
            _ if c.is_ascii_alphanumeric() || " -_.,+()".contains(c) => c.to_string(),
            Rust => c.escape_unicode().to_string(),
            // An octal escape ends after three digits; a hex one would swallow what follows.
            C => c.to_string().bytes().map(|byte| format!("\\{byte:03o}")).collect(),
            Python | Go => format!("\\U{:08x}", u32::from(c)),
        };
        format!("\"{}\"", text.chars().map(escaped).collect::<String>())
    }

    /// `n` in two's complement in so many limbs, or in Python as itself.
    pub(super) fn number(self, n: &BigInt, limbs: usize) -> String {
        match self {
            Python => format!("{n:#x}"),
            _ => self.list(words(n, limbs).iter().map(|word| format!("{word:#018x}"))),
        }
    }

    pub(super) fn list(self, items: impl Iterator<Item = String>) -> String {
        self.enclose(if matches!(self, Rust | Python) { ["[", "]"] } else { ["{", "}"] }, items)
    }

    pub(super) fn part(self, part: &BigInt, limbs: usize) -> String {
        let (negative, magnitude) = (part.is_negative(), self.number(&part.abs(), limbs));
        match self {
            Rust => format!("Part {{ negative: {negative}, magnitude: {magnitude} }}"),
            C | Go => {
                let shape = if self == Go { "Magnitude" } else { "" };
                format!("{{{}, {shape}{magnitude}}}", u8::from(negative))
            }
            Python => self.number(part, limbs),
        }
    }

    pub(super) fn vector(self, scalar: String, parts: String) -> String {
        let parts = if self == Go { format!("[Dimension]Part{parts}") } else { parts };
        let scalar = if self == Go { format!("Scalar{scalar}") } else { scalar };
        let brackets = if matches!(self, Rust | Python) { ["(", ")"] } else { ["{", "}"] };
        self.enclose(brackets, [scalar, parts].into_iter())
    }

    /// Declares a constant of a map, whose coordinates take so many limbs each.
    pub(super) fn declare(self, constant: &Constant, limbs: usize) -> String {
        let Constant { name, coordinates } = constant;
        let mut numbers = coordinates.iter().map(|c| self.number(c, limbs));
        let (value, sizes) = match coordinates.len() {
            1 => (numbers.next().unwrap_or_default(), vec![limbs]),
            count => (self.list(numbers), vec![count, limbs]),
        };
        let shape: String = sizes.iter().map(|size| format!("[{size}]")).collect();
        let upper = name.to_uppercase();
        let about =
            format!("{name} in the formulas above, as plain integers: not in Montgomery form.");
        match self {
            Rust => {
                let shape =
                    sizes.iter().rfold("u64".into(), |of: String, n| format!("[{of}; {n}]"));
                format!("/// {about}\npub const {upper}: {shape} = {value};\n")
            }
            C => format!("// {about}\nconst uint64_t split_{name}{shape} = {value};\n"),
            Python => format!("{upper} = {value}\n"),
            Go => {
                let exported = format!("{}{}", &upper[..1], &name[1..]).replace('_', "");
                format!("\n// {exported} is {about}\nvar {exported} = {shape}uint64{value}\n")
            }
        }
    }

    fn enclose(self, [open, close]: [&str; 2], items: impl Iterator<Item = String>) -> String {
        let items = Vec::from_iter(items);
        let line = format!("{open}{}{close}", items.join(", "));
        if line.len() <= LONGEST_LIST && !line.contains('\n') {
            return line;
        }
        let break_line = if self == Go { "\n\t" } else { "\n    " };
        let indented = |item: &String| format!("{break_line}{},", item.replace('\n', break_line));
        format!("{open}{}\n{close}", items.iter().map(indented).collect::<String>())
    }
}
