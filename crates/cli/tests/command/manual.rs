//! The manual page and the shell completions.

use crate::guide::{assert_parses, calls};
use crate::support::*;

/// Each subcommand, with the long options in its help.
fn subcommands() -> Vec<(String, Vec<String>)> {
    let help = run("--help").out;
    let rows = help.lines().skip_while(|line| *line != "Commands:").skip(1);
    let names = rows.map_while(|row| row.split_whitespace().next()).filter(|name| *name != "help");
    let options = |name| {
        let help = run(&format!("{name} -h")).out;
        let rows = help.lines().filter_map(|row| row.trim().strip_prefix("--")?.split(' ').next());
        rows.map(String::from).collect()
    };
    let all = Vec::from_iter(names.map(|name| (name.to_owned(), options(name))));
    assert!(all.len() > 8);
    all
}

#[test]
fn the_manual_has_every_option_and_example() {
    let page = run("man").lines().join("\n").replace("\\-", "-");
    assert!(page.contains("\n.TH endomul 1"));
    for (name, options) in subcommands() {
        let title = format!("{}\n", name.to_uppercase());
        let section = page.split("\n.SH ").find(|section| section.starts_with(&title)).unwrap();
        assert!(section.contains(&format!("Examples:\n  endomul {name}")), "{name}");
        assert!(options.iter().all(|option| section.contains(&format!(".TP\n\\fB--{option}"))));
    }
}

#[test]
fn the_examples_in_the_help_parse() {
    for name in subcommands().into_iter().map(|(name, _)| name).chain([String::new()]) {
        let help = run(&format!("{name} --help")).out;
        let examples = help.lines().skip_while(|line| *line != "Examples:");
        // Two spaces set off a remark.
        let lines = examples.filter_map(|line| line.strip_prefix("  ")?.split("  ").next());
        let calls = Vec::from_iter(lines.flat_map(calls));
        assert!(!calls.is_empty(), "{name}");
        calls.iter().for_each(|arguments| assert_parses(arguments));
    }
}

#[test]
fn every_shell_knows_every_option() {
    let subcommands = subcommands();
    for shell in ["bash", "zsh", "fish", "elvish", "powershell"] {
        let script = run(&format!("completions {shell}")).lines().join("\n");
        for (name, options) in &subcommands {
            assert!(
                options.iter().chain([name]).all(|word| script.contains(word)),
                "{shell} {name}"
            );
        }
    }
    run("completions sea").fails(2, &["bash"]);
}

#[cfg(target_os = "linux")]
#[test]
fn bash_completes_words() {
    let script = run("completions bash").out;
    for (words, expected) in [
        ("endomul ms", "msm"),
        ("endomul mul --scal", "--scalar-file --scalar-column"),
        ("endomul msm --curve secp25", "secp256k1"),
        ("endomul mul --encoding b", "bip340"),
        ("endomul repr", "reproduce"),
        ("endomul reproduce mas", "masson"),
    ] {
        let ask = format!(
            "COMP_WORDS=({words}); COMP_CWORD=$((${{#COMP_WORDS[@]}} - 1))
             _endomul endomul ${{COMP_WORDS[-1]}} ${{COMP_WORDS[-2]}}; echo ${{COMPREPLY[@]}}"
        );
        let run = Run::of(std::process::Command::new("bash"), format!("{script}\n{ask}"));
        assert_eq!(run.lines(), [expected]);
    }
}
