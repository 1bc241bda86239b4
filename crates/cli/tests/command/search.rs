//! `endomul search` and `endomul edwards`.

use crate::support::{Run, endomul, run};

/// Runs the command with the path of a file that holds `text` as its last argument.
fn run_on(arguments: &str, text: &str) -> Run {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, text).unwrap();
    let mut command = endomul(arguments);
    command.arg(file.path());
    Run::of(command, "")
}

#[test]
fn the_file_holds_the_command_that_repeats_it() {
    let found = run("search --edwards --seed 3 --family glv-gls --base cm8 --bits 31");
    let command = found.lines()[0].split('`').nth(1).unwrap().strip_prefix("endomul").unwrap();
    assert_eq!((run(command).out, found.err.as_str()), (found.out.clone(), ""));
    assert!(run_on("split 12345 --json --curve", &found.out).json()[0]["parts"][3].is_string());
}

#[test]
fn a_search_that_fails_says_why() {
    run("search --family cm7 --bits 4").fails(1, &["no usable cm7 curve", "prime of 4 bits"]);
    run("search --family j0 --bits 5000").fails(2, &["--bits is from 3 to"]);
    run("search --family gsl --bits 64").fails(2, &["glv-gls", "buhler-koblitz"]);
}

#[test]
fn a_name_or_a_file_moves_to_edwards_form() {
    assert!(run("edwards ls-e3").lines().contains(&r#"a = ["-1", "0"]"#));
    let moved = run_on("edwards", &run("search --family cm12 --bits 40").out);
    assert!(moved.lines().contains(&r#"model = "edwards""#));
    assert_eq!(run_on("mul 0 --curve", &moved.out).lines(), ["inf"]);
    run("edwards secp256k1").fails(1, &["no twisted Edwards form", "multiple of 4"]);
}
