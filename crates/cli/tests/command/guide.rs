//! Runs the sessions in `docs/your-own-curve.md`.
#![cfg(unix)]

use std::fs;
use std::path::Path;
use std::process::Command;

use crate::support::Run;

const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");

fn blocks<'a>(guide: &'a str, kind: &'a str) -> impl Iterator<Item = &'a str> {
    guide.split("```").skip(1).step_by(2).filter_map(move |block| block.strip_prefix(kind))
}

/// Whether `shown` is `output`, where a line `...` stands for any lines.
fn shows(shown: &[&str], output: &[&str]) -> bool {
    match shown.split_first() {
        None => output.is_empty(),
        Some((&"...", rest)) => (0..=output.len()).any(|skip| shows(rest, &output[skip..])),
        Some((line, rest)) => output.first() == Some(line) && shows(rest, &output[1..]),
    }
}

#[test]
fn the_guide_shows_what_its_commands_print() {
    let guide = fs::read_to_string(format!("{ROOT}/docs/your-own-curve.md")).unwrap();
    let file = fs::read_to_string(format!("{ROOT}/examples/bls12-377-g1.toml")).unwrap();
    assert_eq!(Vec::from_iter(blocks(&guide, "toml\n")), [file]);

    let folder = tempfile::tempdir().unwrap();
    std::os::unix::fs::symlink(format!("{ROOT}/examples"), folder.path().join("examples")).unwrap();
    let built = Path::new(env!("CARGO_BIN_EXE_endomul")).parent().unwrap();
    let path = format!("{}:{}", built.display(), std::env::var("PATH").unwrap());
    let sessions = Vec::from_iter(blocks(&guide, "console").flat_map(|b| b.split("\n$ ").skip(1)));
    assert_eq!(sessions.len(), guide.matches("\n$ ").count());
    for session in sessions {
        let lines = Vec::from_iter(session.lines());
        let mut shell = Command::new("sh");
        shell.args(["-c", &format!("exec 2>&1; {}", lines[0])]);
        shell.current_dir(folder.path()).env("PATH", &path);
        let run = Run::of(shell, "");
        assert!(shows(&lines[1..], &Vec::from_iter(run.out.lines())), "{}\n{}", lines[0], run.out);
        assert_eq!(run.status == Some(0), !session.contains("\nerror: "), "{}", lines[0]);
    }
}
