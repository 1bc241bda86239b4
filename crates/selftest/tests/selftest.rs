//! The self-test passes on this machine too.

use std::process::Command;

#[test]
fn passes_on_each_backend() {
    let output = Command::new(env!("CARGO_BIN_EXE_endomul-selftest")).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let backends = endomul::backends().collect::<Vec<_>>().join(" ");
    let report = String::from_utf8(output.stdout).unwrap();
    assert!(report.starts_with(&format!("backends: {backends}\npassed: ")), "{report}");
}
