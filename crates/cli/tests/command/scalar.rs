//! `endomul scalar`.

use crate::support::*;

#[test]
fn a_secret_and_its_inverse_cancel() {
    for order in ["", "--little-endian"] {
        let secret = run(&format!("scalar random --curve k256 {order}"));
        assert_eq!(secret.lines()[0].len(), if order.is_empty() { 66 } else { 64 });
        assert_ne!(secret.out, run(&format!("scalar random --curve k256 {order}")).out);
        let invert = endomul(&format!("scalar invert --curve k256 --scalar-file - {order}"));
        let inverse = Run::of(invert, &secret.out).out;
        assert_eq!(with_key(inverse, order, with_key(&secret.out, order, G6).out).lines(), [G6]);
    }
    let invert = endomul("scalar invert --curve k256 --scalar-file -");
    Run::of(invert, "0").fails(1, &["no inverse"]);
}

#[cfg(unix)]
#[test]
fn a_file_of_a_secret_is_private_and_is_never_drawn_over() {
    use std::os::unix::fs::PermissionsExt;
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("key");
    std::fs::write(&path, "").unwrap();
    std::fs::set_permissions(&path, PermissionsExt::from_mode(0o644)).unwrap();
    let draw = format!("scalar random --curve bk61 --output {}", path.display());
    assert!(run(&draw).lines().is_empty());
    assert_eq!(path.metadata().unwrap().permissions().mode() & 0o777, 0o600);
    let secret = std::fs::read(&path).unwrap();
    run(&draw).fails(2, &["exists"]);
    let name = path.display();
    run(&format!("scalar invert --curve bk61 --scalar-file {name} --output {name}"))
        .fails(2, &["same file"]);
    let invert = endomul(&format!("scalar invert --curve bk61 --scalar-file - --output {name}"));
    Run::of(invert, "5").fails(2, &["exists"]);
    assert_eq!(std::fs::read(&path).unwrap(), secret);
}
