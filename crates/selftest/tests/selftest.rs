//! The self-test passes on this machine too.

use std::process::Command;

fn passes(arguments: &[&str], backends: &str) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_endomul-selftest"));
    let output = command.args(arguments).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let report = String::from_utf8(output.stdout).unwrap();
    assert!(report.starts_with(&format!("backends: {backends}\npassed: ")), "{report}");
}

#[test]
fn passes_on_each_backend() {
    passes(&[], &endomul::backends().collect::<Vec<_>>().join(" "));
}

#[test]
fn passes_on_the_twin_of_ifma() {
    passes(&["ifma-twin"], "ifma-twin");
}
