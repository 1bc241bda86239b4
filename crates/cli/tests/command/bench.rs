//! `endomul bench`: its rows and its counts, but never its times.

use serde_json::{Value, json};

use crate::support::*;

fn bench(options: &str) -> Run {
    run(&format!("bench --seconds 0.001 --curve secp160k1 {options}"))
}

fn labels(rows: &[Value]) -> Value {
    rows.iter().map(|row| json!([row["op"], row["method"], row["window"], row["ct"]])).collect()
}

fn products(row: &Value) -> f64 {
    row["counts"]["mul"].as_f64().unwrap() + row["counts"]["sqr"].as_f64().unwrap()
}

#[test]
fn the_default_is_both_forms_of_the_fastest_method() {
    let rows = bench("--json").json();
    assert_eq!(labels(&rows), json!([["mul", "glv2", null, true], ["mul", "glv2", null, false]]));
    for row in rows {
        assert_eq!((&row["curve"], &row["counts"]["inv"]), (&json!("secp160k1"), &json!(1.0)));
        assert!(row["ns"].is_number());
    }
}

#[test]
fn a_method_has_a_row_for_each_form() {
    let rows = bench("--json --method double-and-add --method window --method glv2").json();
    let forms: Vec<_> = rows.iter().map(|row| row["ct"].as_bool().unwrap()).collect();
    assert_eq!(forms, [false, true, false, true, false]);
    assert!(products(&rows[0]) > products(&rows[2]) && products(&rows[2]) > products(&rows[4]));
}

#[test]
fn a_kept_table_is_not_counted() {
    let rows =
        bench("--json --method glv2-joint --window 2 --window 3 --op mul --op mul_base").json();
    let row = |op, window| json!([op, "glv2-joint", window, false]);
    let expected = json!([row("mul", 2), row("mul", 3), row("mul_base", 2), row("mul_base", 3)]);
    assert_eq!(labels(&rows), expected);
    assert!(products(&rows[3]) < products(&rows[2]) && products(&rows[2]) < products(&rows[0]));
}

#[test]
fn every_bulk_operation_has_both_forms() {
    for op in ["mul_base", "mul_double", "mul_batch", "mul_each", "msm1024"] {
        let rows = run(&format!("bench --seconds 0.001 --json --curve k256 --op {op}")).json();
        assert_eq!(labels(&rows), json!([[op, "glv2", null, true], [op, "glv2", null, false]]));
        assert!(rows.iter().all(|row| row["ns"].as_f64().unwrap() > 0.0));
    }
}

#[test]
fn a_batch_of_decodings_is_timed_per_point() {
    let rows = bench("--json --op decode_batch").json();
    assert_eq!(labels(&rows), json!([["decode_batch", "compressed", null, false]]));
}

#[test]
fn vartime_leaves_out_the_other_form() {
    let rows = bench("--json --vartime --op msm65536").json();
    assert_eq!(labels(&rows), json!([["msm65536", "glv2", null, false]]));
}

#[test]
fn prepared_sums_and_transforms_are_timed_whole() {
    let rows = run(
        "bench --seconds 0.001 --json --vartime --curve pallas --op msm_fixed4096 --op fft4096",
    );
    let expected = ["msm_fixed4096", "fft4096"].map(|op| json!([op, "glv2", null, false]));
    assert_eq!(labels(&rows.json()), json!(expected));
    run("bench --curve k256 --op fft4096").fails(2, &["4096 to divide r - 1"]);
}

#[test]
fn the_table_has_a_row_for_each_line() {
    let table = bench("--op decode --op mul");
    let ops: Vec<_> = table.lines().iter().flat_map(|row| row.split_whitespace().nth(1)).collect();
    assert_eq!(ops, ["op", "decode", "mul", "mul"]);
}

#[test]
fn what_no_curve_can_run_is_refused() {
    bench("--curve pallas --method glv3").fails(2, &["no method", "glv2"]);
    bench("--method window --op mul_base").fails(2, &["window keeps none", "glv2-joint"]);
    bench("--window 30").fails(2, &["--window"]);
    run("bench --seconds nan").fails(2, &["positive"]);
}

#[test]
fn workers_shorten_the_critical_path() {
    let rows = run("bench --seconds 0.001 --json --curve ls-et3 --workers 2 --workers 4").json();
    let path = |workers: u64| {
        let split = |row: &&Value| row["workers"] == workers && row["schedule"] != "pipelined";
        products(rows.iter().filter(split).find(|row| row["ct"] == true).unwrap())
    };
    assert_eq!(rows.len(), 10);
    assert!(path(4) < path(2) && path(2) < path(1));
}

#[test]
fn what_only_some_curves_have_is_skipped_on_the_others() {
    for (options, count) in [("--method glv4", 2), ("--workers 4", 8)] {
        let rows = bench(&format!("--json --curve ls-e1 {options}"));
        assert!(rows.err.contains("skipped") && rows.err.contains("secp160k1"));
        assert_eq!(rows.json().len(), count);
    }
}
