//! Numbers as a curve file writes them: `0xFF`, `2^255 - 19`, `-121665/121666`.

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{One, Zero};

/// The limits keep each step short, so the time is bounded by the length of the file.
const MAX_LENGTH: usize = 2000;
const MAX_BITS: u64 = 8192;
const MAX_DEPTH: usize = 32;

/// A fraction, not reduced, whose denominator is not zero.
pub(crate) struct Ratio {
    pub num: BigInt,
    pub den: BigInt,
}

impl Ratio {
    fn new(num: BigInt, den: BigInt) -> Result<Self, String> {
        if den.is_zero() {
            Err("divides by zero".into())
        } else if num.bits().max(den.bits()) > MAX_BITS {
            Err(too_large())
        } else {
            Ok(Self { num, den })
        }
    }

    pub fn whole(&self) -> Option<BigInt> {
        self.num.is_multiple_of(&self.den).then(|| &self.num / &self.den)
    }

    fn pow(&self, exponent: &Self) -> Result<Self, String> {
        let exponent = exponent.whole().and_then(|n| n.to_biguint());
        let exponent = exponent.ok_or("has an exponent that is negative or not whole")?;
        // A base of b bits is at least 2^(b - 1).
        let growth = (self.num.bits().max(self.den.bits()) - 1).max(1);
        let exponent = u32::try_from(exponent).ok().filter(|&n| growth * u64::from(n) <= MAX_BITS);
        let exponent = exponent.ok_or_else(too_large)?;
        Self::new(self.num.pow(exponent), self.den.pow(exponent))
    }
}

fn too_large() -> String {
    format!("is too large: the limit for any step is {MAX_BITS} bits")
}

/// The value of `text`, or what is wrong with it. The name `p` has a value if `p` is given.
pub(crate) fn evaluate(text: &str, p: Option<&BigInt>) -> Result<Ratio, String> {
    if text.len() > MAX_LENGTH {
        return Err(format!("is longer than {MAX_LENGTH} characters"));
    }
    // Papers have their own signs for these.
    let plain = text.replace("**", "^").replace(['−', '–'], "-").replace(['·', '×'], "*");
    let mut parser = Parser { rest: plain.trim_start(), p, depth: 0, values: Vec::new() };
    parser.sum()?;
    if parser.rest.is_empty() { Ok(parser.pop()) } else { Err(parser.unexpected()) }
}

/// Recursive descent. `rest` never starts with white space.
struct Parser<'a> {
    rest: &'a str,
    p: Option<&'a BigInt>,
    depth: usize,
    /// Kept on the heap, so that the deepest expression fits a small stack.
    values: Vec<Ratio>,
}

impl Parser<'_> {
    /// Takes the next character if it is one of `signs`.
    fn take(&mut self, signs: &str) -> Option<char> {
        let sign = self.rest.chars().next().filter(|&c| signs.contains(c))?;
        self.rest = self.rest[sign.len_utf8()..].trim_start();
        Some(sign)
    }

    fn unexpected(&self) -> String {
        match self.rest.chars().next() {
            Some(c) => format!("is not a number or an expression: {c:?} is out of place"),
            None => "is not a number or an expression: it ends too early".into(),
        }
    }

    fn sum(&mut self) -> Result<(), String> {
        self.product()?;
        while let Some(sign) = self.take("+-") {
            self.product()?;
            self.apply(sign)?;
        }
        Ok(())
    }

    fn product(&mut self) -> Result<(), String> {
        self.signed_power()?;
        while let Some(sign) = self.take("*/") {
            self.signed_power()?;
            self.apply(sign)?;
        }
        Ok(())
    }

    /// Every cycle of calls passes through here, so this is where depth is counted.
    fn signed_power(&mut self) -> Result<(), String> {
        self.depth += 1;
        if self.depth > MAX_DEPTH {
            return Err(format!("is nested more than {MAX_DEPTH} deep"));
        }
        let sign = self.take("+-");
        self.atom()?;
        if self.take("^").is_some() {
            self.signed_power()?;
            self.apply('^')?;
        }
        if let (Some('-'), Some(value)) = (sign, self.values.last_mut()) {
            value.num = -std::mem::take(&mut value.num);
        }
        self.depth -= 1;
        Ok(())
    }

    fn atom(&mut self) -> Result<(), String> {
        if self.take("(").is_none() {
            return self.number().map(|value| self.values.push(value));
        }
        self.sum()?;
        self.take(")").map(|_| ()).ok_or_else(|| self.unexpected())
    }

    fn pop(&mut self) -> Ratio {
        self.values.pop().expect("each rule leaves one value")
    }

    /// Joins the last two values.
    #[inline(never)]
    fn apply(&mut self, sign: char) -> Result<(), String> {
        let (b, a) = (self.pop(), self.pop());
        self.values.push(match sign {
            '+' => Ratio::new(a.num * &b.den + b.num * &a.den, a.den * b.den),
            '-' => Ratio::new(a.num * &b.den - b.num * &a.den, a.den * b.den),
            '*' => Ratio::new(a.num * b.num, a.den * b.den),
            '/' => Ratio::new(a.num * b.den, a.den * b.num),
            _ => a.pow(&b),
        }?);
        Ok(())
    }

    #[inline(never)]
    fn number(&mut self) -> Result<Ratio, String> {
        if self.take("p").is_some() {
            return Ratio::new(self.p.ok_or("cannot use `p` here")?.clone(), BigInt::one());
        }
        // Standards print long numbers in groups of digits.
        let is_gap = |c: char| c == '_' || c.is_whitespace();
        let end = self.rest.find(|c: char| !c.is_ascii_alphanumeric() && !is_gap(c));
        let (word, rest) = self.rest.split_at(end.unwrap_or(self.rest.len()));
        let word = word.replace(is_gap, "").to_ascii_lowercase();
        if word.is_empty() {
            return Err(self.unexpected());
        }
        self.rest = rest;
        let (radix, digits) = word.strip_prefix("0x").map_or((10, &*word), |digits| (16, digits));
        match BigInt::parse_bytes(digits.as_bytes(), radix) {
            Some(n) => Ratio::new(n, BigInt::one()),
            None if word.chars().all(|c| c.is_ascii_hexdigit()) => {
                Err("has hexadecimal digits, but no `0x` in front".into())
            }
            None if word.ends_with('i') => {
                Err("is not a decimal or 0x integer; write c0 + c1 i as [c0, c1]".into())
            }
            None => Err("is not a decimal or 0x integer".into()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn values_follow_the_usual_precedence() {
        let cases = [
            ("2^7 - 19", 109),
            ("2**7 − 2·3 × 4", 104),
            ("-2^2", -4),
            ("(-2)^2", 4),
            ("2^3^2", 512),
            ("10 - 3 - 2", 5),
            ("36 / 6 / 2", 3),
            ("1/2 + 1/3 + 1/6", 1),
            ("2 * -3 - -1", -5),
            (" +0XaF_fF 00\n01 ", 0xafff_0001i64),
            ("0x1e+2", 32),
            ("(p + 1)/4", 3),
            ("2^8191 / 2^8190", 2),
        ];
        for (text, value) in cases {
            let found = evaluate(text, Some(&11.into())).map(|ratio| ratio.whole());
            assert_eq!(found, Ok(Some(value.into())), "{text}");
        }
    }

    #[test]
    fn faults_are_named() {
        let (brackets, tower) = ("(".repeat(1000), "1^".repeat(900));
        let cases = [
            ("", "ends too early"),
            ("(1", "ends too early"),
            ("1)", "')' is out of place"),
            ("1.5e3", "'.' is out of place"),
            ("2²", "'²' is out of place"),
            ("2(3)", "'(' is out of place"),
            ("fffe", "no `0x`"),
            ("0xfg", "not a decimal"),
            ("p - 1", "cannot use `p`"),
            ("1/(2 - 2)", "divides by zero"),
            ("2^-1", "exponent"),
            ("4^(1/2)", "exponent"),
            ("9^9^9^9", "too large"),
            ("2^8000 * 2^8000", "too large"),
            ("1^2^4000", "too large"),
            (&brackets, "nested"),
            (&tower, "nested"),
        ];
        for (text, cause) in cases {
            let message = evaluate(text, None).err().unwrap();
            assert!(message.contains(cause), "{text}: {message}");
        }
    }
}
