//! `endomul split`.

use num_bigint::BigInt;
use serde_json::{Value, json};

use crate::support::*;

fn integers(list: &Value) -> Vec<BigInt> {
    list.as_array().unwrap().iter().map(|text| integer(text.as_str().unwrap())).collect()
}

#[test]
fn the_parts_add_up_to_the_scalar() {
    let k = -BigInt::from(7).pow(300);
    for curve in all_curves() {
        let name = curve["name"].as_str().unwrap();
        let split = &run(&format!("split --curve {name} {k} --json")).json()[0];
        let (parts, eigenvalues) = (integers(&split["parts"]), integers(&split["eigenvalues"]));
        assert_eq!((parts.len(), &eigenvalues[0]), (eigenvalues.len(), &BigInt::from(1)), "{name}");
        let sum: BigInt = parts.iter().zip(&eigenvalues).map(|(part, value)| part * value).sum();
        assert_eq!((sum - &k) % integer(curve["order"].as_str().unwrap()), BigInt::ZERO, "{name}");
    }
}

#[test]
fn the_method_sets_the_dimension() {
    let parts = |options| run(&format!("split --curve k256 --json --hex 1f {options}")).json();
    assert_eq!(parts("")[0]["parts"], json!(["0x1f", "0x0"]));
    assert_eq!(parts("--method window")[0]["parts"], json!(["0x1f"]));
}

#[test]
fn the_table_has_a_row_for_each_part() {
    let table = run("split --curve k256 -31");
    let words: Vec<_> = table.out.split_whitespace().collect();
    assert_eq!(words[..5], ["part", "eigenvalue", "-0x1f", "0x1", "0x0"]);
}
