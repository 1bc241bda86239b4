//! Order, pipes and output files.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Child, Stdio};

use endomul::{Scalar, curves::SECP256K1};

use crate::support::*;

fn spawn(arguments: &str) -> Child {
    let mut command = endomul(arguments);
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

fn mul_into(path: &Path, options: &str, text: &str) -> Run {
    let mut command = endomul(&format!("mul --curve k256 --input - {options} --output"));
    command.arg(path);
    Run::of(command, text)
}

#[test]
fn threads_keep_the_order_and_the_line_numbers() {
    // The comments make the file longer than one read.
    let text: String = (1..=1000).map(|k| format!("{k} #{:100}\n", "")).collect();
    let product = |k| format!("{}\n", SECP256K1.generator() * Scalar::from(k));
    let expected: String = (1..=1000).map(product).collect();
    for threads in [1, 5] {
        let run = mul_file(&format!("--threads {threads}"), format!("{text}x\n{text}"));
        run.fails(1, &["line 1001:"]);
        assert_eq!(run.out, expected);
    }
}

#[test]
fn an_open_pipe_gets_each_answer_before_the_next_line() {
    let mut child = spawn("mul --curve k256 --input -");
    let mut stdin = child.stdin.take().unwrap();
    let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
    for (line, expected) in [("2\n", G2), ("16\r\n", G16)] {
        stdin.write_all(line.as_bytes()).unwrap();
        assert_eq!(answers.next().unwrap().unwrap(), expected);
    }
    stdin.write_all(b"x\n").unwrap();
    assert_eq!(child.wait().unwrap().code(), Some(1));
}

#[test]
fn a_block_that_ends_inside_a_line_is_answered() {
    let mut child = spawn("mul --curve k256 --input -");
    let mut stdin = child.stdin.take().unwrap();
    let mut answers = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
    stdin.write_all(format!("{}1", format!("2 #{:1020}\n", "").repeat(65)).as_bytes()).unwrap();
    assert!(answers.by_ref().take(65).eq([G2; 65]));
    stdin.write_all(b"6").unwrap();
    drop(stdin);
    assert!(answers.eq([G16]) && child.wait().unwrap().success());
}

#[test]
fn a_file_appears_whole_or_not_at_all() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("products.txt");
    mul_into(&path, "", "1\nx\n").fails(1, &["line 2"]);
    assert!(!path.exists());

    assert!(mul_into(&path, "", "1\n2\n").lines().is_empty());
    mul_into(&path, "", "6\nx\n").fails(1, &["line 2"]);
    assert_eq!(fs::read_to_string(&path).unwrap(), format!("{G1}\n{G2}\n"));

    mul_into(&path, "--keep-going", "6\nx\n").fails(1, &["line 2"]);
    assert_eq!(fs::read_to_string(&path).unwrap(), format!("{G6}\nerror\n"));
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);

    mul_into(&folder.path().join("absent/products.txt"), "", "1\n").fails(1, &["cannot write"]);
}

#[cfg(unix)]
#[test]
fn a_replaced_file_keeps_its_link_and_its_permissions() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let folder = tempfile::tempdir().unwrap();
    let [file, link] = ["secrets.txt", "link.txt"].map(|name| folder.path().join(name));
    fs::write(&file, "old").unwrap();
    fs::set_permissions(&file, fs::Permissions::from_mode(0o600)).unwrap();
    symlink(&file, &link).unwrap();
    assert!(mul_into(&link, "", "2\n").lines().is_empty());
    assert_eq!(fs::read_to_string(&file).unwrap(), format!("{G2}\n"));
    assert_eq!(fs::metadata(&file).unwrap().permissions().mode() & 0o777, 0o600);
}

#[cfg(target_os = "linux")]
#[test]
fn naming_standard_output_keeps_the_file_that_it_appends_to() {
    let log = tempfile::NamedTempFile::new().unwrap();
    fs::write(&log, "keep\n").unwrap();
    let appending = fs::File::options().append(true).open(&log).unwrap();
    let mut command = endomul("mul --curve k256 --output /dev/stdout 1");
    assert!(command.stdout(appending).status().unwrap().success());
    assert_eq!(fs::read_to_string(&log).unwrap(), format!("keep\n{G1}\n"));
}

#[test]
fn a_line_given_as_a_path_is_not_repeated() {
    run(&format!("mul --curve k256 --input {SECRET},inf")).fails(1, &["<number>"]);
}
