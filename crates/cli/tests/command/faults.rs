//! What the system may do to a run: close its pipe, fill its disk, interrupt it, refuse a file.
#![cfg(target_os = "linux")]

use std::fs::{self, File};
use std::io::{self, Write};
use std::os::unix::process::ExitStatusExt;
use std::path::Path;
use std::process::Stdio;

use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;

use crate::support::*;

const PRINTING: [&str; 15] = [
    "--help",
    "--version",
    "curves",
    "mul --curve k256 5",
    "mul --curve k256 --input ../../examples/secp256k1.txt",
    "msm --curve k256 --input ../../examples/secp256k1.txt",
    "split --curve k256 5",
    "analyze secp256k1",
    "random --curve k256 --count 18446744073709551615",
    "search --family j0 --bits 32",
    "edwards ../../examples/bls12-377-g1.toml",
    "bench --curve k256 --seconds 0.001",
    "completions bash",
    "man",
    "mul --curve k256 --output /dev/stdout 5",
];

/// Every place that takes the name of a file to read.
const READING: [&str; 11] = [
    "mul --curve k256 --input {}",
    "mul --curve k256 --input /dev/null --scalar-file {}",
    "msm --curve k256 --input {}",
    "msm --curve k256 --keep-going --input {}",
    "mul 5 --curve {}",
    "msm --input /dev/null --curve {}",
    "split 5 --curve {}",
    "random --curve {}",
    "bench --curve {}",
    "analyze {}",
    "edwards {}",
];

fn printing_into(arguments: &str, sink: impl Into<Stdio>) -> Run {
    let output = endomul(arguments).stdout(sink).output().unwrap();
    let err = String::from_utf8(output.stderr).unwrap();
    Run { status: output.status.code(), out: arguments.into(), err }
}

fn closed_pipe() -> io::PipeWriter {
    let (_, writer) = io::pipe().unwrap();
    writer
}

/// A folder with one file, `out.txt`.
fn folder_with_old_output() -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("out.txt"), "old").unwrap();
    folder
}

#[track_caller]
fn assert_untouched(folder: &Path) {
    assert_eq!(fs::read_to_string(folder.join("out.txt")).unwrap(), "old");
    assert_eq!(fs::read_dir(folder).unwrap().count(), 1);
}

#[test]
fn a_closed_pipe_ends_the_run_quietly() {
    for arguments in PRINTING {
        let run = printing_into(arguments, closed_pipe());
        assert_eq!((run.status, &run.err[..]), (Some(0), ""), "{arguments}");
    }
}

#[test]
fn a_closed_pipe_does_not_hide_bad_lines() {
    let mut command = in_shell("echo 1,1,1 |", "mul --curve k256 --keep-going --input -");
    let output = command.stdout(closed_pipe()).output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(String::from_utf8(output.stderr).unwrap().contains("line 1"));
}

#[test]
fn a_full_disk_is_an_error() {
    let full = || File::options().write(true).open("/dev/full").unwrap();
    for arguments in PRINTING {
        printing_into(arguments, full()).fails(1, &["cannot write", "No space left"]);
    }
    for command in ["mul", "msm"] {
        let arguments = format!("{command} --curve k256 --input - --output /dev/full");
        Run::of(endomul(&arguments), "5").fails(1, &["cannot write /dev/full", "No space left"]);
    }
    assert_eq!(endomul("mul --curve k256 x").stderr(full()).status().unwrap().code(), Some(1));
}

#[test]
fn a_file_that_cannot_grow_leaves_the_old_one() {
    for (command, blocks) in [("mul", 8), ("msm", 0)] {
        let folder = folder_with_old_output();
        let arguments = format!("{command} --curve k256 --input - --output out.txt");
        let mut command = in_shell(&format!("trap '' XFSZ; ulimit -f {blocks};"), &arguments);
        command.current_dir(&folder);
        Run::of(command, "5\n".repeat(500)).fails(1, &["cannot write out.txt", "too large"]);
        assert_untouched(folder.path());
    }
}

#[test]
fn a_signal_leaves_the_old_file() {
    // More than a pipe holds, so the run is under way once it is written.
    let text = format!("5 #{:1000}\n", "").repeat(400);
    for signal in [Signal::SIGINT, Signal::SIGTERM, Signal::SIGKILL] {
        for name in ["mul", "msm"] {
            let folder = folder_with_old_output();
            let mut command = endomul(&format!("{name} --curve k256 --input - --output out.txt"));
            let mut child = command.current_dir(&folder).stdin(Stdio::piped()).spawn().unwrap();
            let mut stdin = child.stdin.take().unwrap();
            stdin.write_all(text.as_bytes()).unwrap();
            let (main, tasks) = (child.id().to_string(), format!("/proc/{}/task", child.id()));
            let has = |task: &str, set| {
                let bits = process_status(&format!("{tasks}/{task}"), set);
                u64::from_str_radix(&bits, 16).unwrap() >> (signal as u32 - 1) & 1 == 1
            };
            // Only the thread that writes the file may take a signal, or it could not put one off.
            for task in fs::read_dir(&tasks).unwrap() {
                let task = task.unwrap().file_name().into_string().unwrap();
                assert!(task == main || signal == Signal::SIGKILL || has(&task, "SigBlk"));
            }
            // A shell starts its background jobs, and so maybe these tests, with Ctrl-C ignored.
            let signal = if has(&main, "SigIgn") { Signal::SIGTERM } else { signal };
            kill(Pid::from_raw(child.id() as i32), signal).unwrap();
            assert_eq!(child.wait().unwrap().signal(), Some(signal as i32));
            assert_untouched(folder.path());
        }
    }
}

#[test]
fn an_unreadable_or_binary_file_is_named() {
    let inputs = tempfile::tempdir().unwrap();
    fs::write(inputs.path().join("book.xlsx"), b"PK\x03\x04\x14\0\x06\0\xff\xfe\n5\n").unwrap();
    fs::write(inputs.path().join("lines.gz"), b"\x1f\x8b\x08\0\0\0\0\0\0\x03\x33\xe5\x02\0")
        .unwrap();
    for (file, cause) in [
        ("absent", "No such file"),
        (".", "Is a directory"),
        // It opens, and then fails to read. Permissions would not stop a test that runs as root.
        ("/proc/self/mem", "Input/output error"),
        ("book.xlsx", "binary"),
        ("lines.gz", "binary"),
        (env!("CARGO_BIN_EXE_endomul"), ""),
    ] {
        let path = inputs.path().join(file).display().to_string();
        for arguments in READING {
            let folder = folder_with_old_output();
            let mut command = endomul("");
            command.args(arguments.split(' ').map(|word| word.replace("{}", &path)));
            if arguments.starts_with('m') {
                command.args(["--output", "out.txt"]);
            }
            command.current_dir(&folder);
            Run::of(command, "").fails(1, &[&path, cause]);
            assert_untouched(folder.path());
        }
    }
}
