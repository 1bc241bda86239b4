//! Writes a curve file in the strict form: every key is there, and every integer is a string.

use std::fmt::Display;

use num_bigint::BigInt;

use crate::algebra::{Element, Field, integer::nearest_zero};
use crate::subgroup::Subgroup;

/// A curve file, written key by key.
#[derive(Clone)]
pub(crate) struct Draft(String);

impl Draft {
    /// Starts a file with lines of comment. A new curve is no standard.
    pub fn new(comments: &[&str], name: &str, model: &str) -> Self {
        Self(comments.iter().map(|line| format!("# {line}\n")).collect())
            .key("name", quoted(name))
            .key("model", quoted(model))
            .key("status", quoted("study"))
    }

    /// Adds a key whose `value` is TOML already.
    pub fn key(self, key: &str, value: impl Display) -> Self {
        Self(format!("{}{key} = {value}\n", self.0))
    }

    /// Adds `p`, and `nonresidue` for F_p^2.
    pub fn field(self, field: &Field) -> Self {
        let draft = self.key("p", hex(field.p()));
        match field.nonresidue() {
            Some(square) => draft.key("nonresidue", short(&square.coordinates()[0], field.p())),
            None => draft,
        }
    }

    /// Adds `order` and `cofactor`.
    pub fn subgroup(self, subgroup: &Subgroup) -> Self {
        self.key("order", hex(&subgroup.r)).key("cofactor", quoted(&subgroup.h.to_string()))
    }

    pub fn generator(self, coordinates: impl IntoIterator<Item = BigInt>) -> Self {
        self.key("generator", list(coordinates.into_iter().map(|c| hex(&c))))
    }

    pub fn text(&self) -> String {
        self.0.clone()
    }
}

/// A coefficient: one integer over F_p, a pair over F_p^2.
pub(crate) fn element(x: &Element) -> String {
    match x.coordinates() {
        [c] => short(c, x.field().p()),
        pair => list(pair.iter().map(|c| short(c, x.field().p()))),
    }
}

pub(crate) fn list(items: impl IntoIterator<Item = String>) -> String {
    format!("[{}]", items.into_iter().collect::<Vec<_>>().join(", "))
}

pub(crate) fn hex(n: &BigInt) -> String {
    format!("\"{n:#x}\"")
}

/// In decimal if `c` or `c - p` is small.
fn short(c: &BigInt, p: &BigInt) -> String {
    let nearest = nearest_zero(c, p);
    if nearest.bits() <= 32 { quoted(&nearest.to_string()) } else { hex(c) }
}

/// A TOML string, whatever `text` holds.
pub(crate) fn quoted(text: &str) -> String {
    let escape = |c: char| match c {
        '"' | '\\' => format!("\\{c}"),
        _ if c.is_control() => format!("\\u{:04x}", u32::from(c)),
        _ => c.to_string(),
    };
    format!("\"{}\"", text.chars().map(escape).collect::<String>())
}
