//! `endomul msm`.

use std::fs;

use crate::support::*;

fn msm(options: &str, text: impl AsRef<[u8]>) -> Run {
    Run::of(endomul(&format!("msm --curve secp256k1 --input - {options}")), text)
}

#[test]
fn the_lines_are_summed() {
    for options in ["", "--vartime", "--method window --window 3", "--trusted-points"] {
        let text = format!("k,x,y\n3 {G2}\n# note\n1\n\n-3;{MINUS_G3}\n9 inf\n0 {G6}\n");
        assert_eq!(msm(options, text).lines(), [G16], "{options}");
    }
    assert_eq!(msm("", format!("3 {G1}\n1 {MINUS_G3}\n")).lines(), ["inf"]);
    assert_eq!(msm("", "").lines(), ["inf"]);
    assert_eq!(msm("--hex --format x", "a\n6\n").lines(), [G16.split_once(',').unwrap().0]);
}

#[test]
fn a_sum_of_several_pieces_pairs_each_scalar_with_its_point() {
    let term = |k: u64| [(String::new(), k), (G2.into(), 2 * k), (G6.into(), 6 * k)];
    let terms = (1..=9000).map(|k| (k, term(k)[(k * k % 7 % 3) as usize].clone()));
    let text: String = terms.clone().map(|(k, (point, _))| format!("{k} {point}\n")).collect();
    let total: u64 = terms.map(|(_, (_, logarithm))| logarithm).sum();
    let expected = run(&format!("mul --curve secp256k1 {total}"));
    for options in ["--threads 1", "--threads 2", "--vartime"] {
        assert_eq!(msm(options, &text).lines(), expected.lines(), "{options}");
    }
}

#[test]
fn a_sum_that_lacks_a_line_is_never_printed() {
    let text = format!("1\n{SECRET} 1,1\n{}x\n", "2\n".repeat(300));
    let stopped = msm("", &text);
    stopped.fails(1, &["line 2", "not on the curve"]);
    assert!(stopped.out.is_empty() && !stopped.err.contains("line 303"));
    let finished = msm("--keep-going", &text);
    finished.fails(1, &["line 2", "line 303", "2 bad lines"]);
    assert_eq!(finished.out, "error\n");

    let file = tempfile::NamedTempFile::new().unwrap();
    let options = format!("--keep-going --output {}", file.path().display());
    assert!(msm(&options, "6\n").lines().is_empty());
    msm(&options, &text).fails(1, &["2 bad lines"]);
    assert_eq!(fs::read_to_string(&file).unwrap(), format!("{G6}\n"));
}

#[test]
fn every_curve_sums_or_says_that_it_cannot() {
    for curve in all_curves() {
        let name = curve["name"].as_str().unwrap();
        let five = run(&format!("mul --curve {name} 5")).out;
        let sum = Run::of(endomul(&format!("msm --curve {name} --input -")), format!("7 {five}2"));
        if curve["model"] == "kummer" {
            sum.fails(2, &["Kummer surface"]);
            run(&format!("bench --curve {name} --op msm1024")).fails(2, &["Kummer surface"]);
        } else {
            assert_eq!(sum.lines(), run(&format!("mul --curve {name} 37")).lines(), "{name}");
        }
    }
}
