//! `endomul curves`.

use serde_json::json;

use crate::support::*;

#[test]
fn the_table_and_the_json_describe_secp256k1() {
    let (table, curves) = (run("curves"), all_curves());
    assert_eq!(table.lines().len(), 1 + curves.len());
    let row = table.lines().into_iter().find(|row| row.starts_with("secp256k1")).unwrap();
    let cells: Vec<_> = row.split_whitespace().collect();
    assert_eq!(cells, ["secp256k1", "k256", "weierstrass", "2", "standard", "127.0", "bits"]);

    let curve = curves.iter().find(|curve| curve["name"] == "secp256k1").unwrap();
    assert_eq!((&curve["model"], &curve["dimension"]), (&json!("weierstrass"), &json!(2)));
    assert_eq!(curve["security_bits"].as_f64().unwrap().round(), 127.0);
    assert!(curve["methods"].as_array().unwrap().contains(&json!("glv2")));
}
