//! The numbers of a curve file, against a shunting-yard evaluator on exact fractions.
#![no_main]

#[path = "../../crates/params/src/expression.rs"]
mod expression;

use libfuzzer_sys::fuzz_target;
use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::{ToPrimitive, Zero};

const P: u32 = 1009;

/// The operands, and the operators that wait for theirs. `n` and `u` are the signs - and +.
#[derive(Default)]
struct Yard {
    values: Vec<BigRational>,
    operators: Vec<char>,
}

fn precedence(operator: char) -> u8 {
    match operator {
        '(' => 0,
        '+' | '-' => 1,
        '*' | '/' => 2,
        'n' | 'u' => 3,
        _ => 4,
    }
}

impl Yard {
    /// Applies the waiting operators whose precedence is at least `least`.
    fn apply(&mut self, least: u8) -> Option<()> {
        while let Some(operator) = self.operators.pop_if(|top| precedence(*top) >= least) {
            let b = self.values.pop()?;
            let value = match operator {
                'n' => -b,
                'u' => b,
                '+' => self.values.pop()? + b,
                '-' => self.values.pop()? - b,
                '*' => self.values.pop()? * b,
                '/' if !b.is_zero() => self.values.pop()? / b,
                '^' if b.is_integer() => self.values.pop()?.pow(b.to_integer().to_u16()?.into()),
                _ => return None,
            };
            self.values.push(value);
        }
        Some(())
    }
}

fn literal(word: &str) -> Option<BigInt> {
    if word == "p" {
        return Some(P.into());
    }
    let word = word.replace('_', "").to_lowercase();
    match word.strip_prefix("0x") {
        Some(digits) => BigInt::parse_bytes(digits.as_bytes(), 16),
        None => BigInt::parse_bytes(word.as_bytes(), 10),
    }
}

fn reference(text: &str) -> Option<BigRational> {
    let text = text.replace("**", "^").replace(['−', '–'], "-").replace(['·', '×'], "*");
    let mut chars = text.chars().filter(|c| !c.is_whitespace()).peekable();
    let (mut yard, mut wants_operand) = (Yard::default(), true);
    let in_word = |c: &char| c.is_ascii_alphanumeric() || *c == '_';
    while let Some(c) = chars.next() {
        let is_signed = matches!(yard.operators.last(), Some('n' | 'u'));
        match (c, wants_operand) {
            ('(', true) => yard.operators.push(c),
            ('-', true) if !is_signed => yard.operators.push('n'),
            ('+', true) if !is_signed => yard.operators.push('u'),
            (_, true) if in_word(&c) => {
                let rest = std::iter::from_fn(|| chars.next_if(in_word));
                yard.values.push(literal(&String::from_iter([c].into_iter().chain(rest)))?.into());
                wants_operand = false;
            }
            (')', false) => yard.apply(1).and(yard.operators.pop()).map(drop)?,
            ('+' | '-' | '*' | '/' | '^', false) => {
                // A power groups from the right.
                yard.apply(precedence(c) + u8::from(c == '^'))?;
                yard.operators.push(c);
                wants_operand = true;
            }
            _ => return None,
        }
    }
    (!wants_operand && yard.apply(1).is_some() && yard.operators.is_empty()).then_some(())?;
    yard.values.pop()
}

fuzz_target!(|text: &str| {
    match expression::evaluate(text, Some(&P.into())) {
        Ok(ratio) => {
            let expected = reference(text).expect("only an expression has a value");
            assert_eq!(&ratio.num * expected.denom(), &ratio.den * expected.numer());
            assert_eq!(ratio.whole(), expected.is_integer().then(|| expected.to_integer()));
        }
        // The reference has no limits.
        Err(cause) if ["too large", "nested", "longer"].iter().any(|word| cause.contains(word)) => {
        }
        Err(cause) => assert_eq!(reference(text), None, "{cause}"),
    }
});
