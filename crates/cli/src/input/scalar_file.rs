//! Reads a file that holds one scalar, as a number or as a private key.

use endomul::{Codec, Curve, Scalar};

use super::batch::{Form, Layout, Record, Size};
use super::batches::Batches;
use super::columns::{Columns, Names};
use super::fault::Fault;
use super::keys::{Key, KeyFault};
use super::notation::Notation;
use super::source::Source;
use super::syntax::Syntax;
use crate::failure::{Failure, Result};

/// How many other lines may stand beside a key.
const MOST_OTHERS: usize = 1000;

/// Titles, comments and blank lines may surround it, as in any other input. Beside a private key
/// there may be any text, and public keys and certificates.
pub fn read_scalar(source: Source, curve: Curve, notation: Notation) -> Result<Scalar> {
    let syntax = Syntax::new(Codec::new(curve), notation, Columns::Scalar);
    let name = source.name.clone();
    let refuse = |(number, fault): (u64, Fault)| Failure::Input(fault.at(&name, number));
    let (mut found, mut has_key, mut others) = (None, false, Vec::new());
    for batch in Batches::new(source, Size::SMALL, syntax, Names::default()) {
        for record in batch?.records() {
            match read(&syntax, record) {
                Ok(None) => {}
                Ok(Some(_)) if found.is_some() => {
                    return Err(refuse((record.number, Fault::NotAlone)));
                }
                Ok(scalar) => (found, has_key) = (scalar, record.form != Form::Text),
                Err(fault) if may_be_beside_key(fault) && others.len() < MOST_OTHERS => {
                    others.push((record.number, fault));
                }
                Err(fault) => return Err(refuse((record.number, fault))),
            }
        }
    }
    match others.first() {
        Some(&first) if !has_key => Err(refuse(first)),
        _ => found.ok_or_else(|| Failure::Input(format!("{name}: the file holds no scalar"))),
    }
}

fn read(syntax: &Syntax, record: Record<'_>) -> std::result::Result<Option<Scalar>, Fault> {
    let number = || match syntax.line(record.number, record.text, &Layout::default())? {
        Some(fields) if fields.count > 1 => Err(Fault::NotAlone),
        fields => fields.map(|fields| syntax.notation.scalar(fields.as_str())).transpose(),
    };
    match record.form {
        Form::Bad(_) => Err(Fault::NotAlone),
        Form::Text => number().map_err(|fault| syntax.diagnose(record.text, fault)),
        _ => match syntax.key(record)? {
            Key { private: None, public: Some(_) } => Err(KeyFault::Public.into()),
            key => Ok(key.private),
        },
    }
}

fn may_be_beside_key(fault: Fault) -> bool {
    match fault {
        Fault::Key(fault) => matches!(fault, KeyFault::Public | KeyFault::Certificate),
        Fault::TooLong | Fault::Binary => false,
        _ => true,
    }
}
