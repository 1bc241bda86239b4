//! Each stated limit, under a cap of 1 GiB and ten CPU seconds.
#![cfg(target_os = "linux")]

use std::fs;
use std::io::Write;
use std::process::Stdio;

use crate::support::*;

const CAP: &str = "ulimit -v 1048576; ulimit -t 10;";

fn capped(arguments: &str, text: impl AsRef<[u8]>) -> Run {
    Run::of(in_shell(CAP, arguments), text)
}

#[test]
fn an_endless_line_is_refused() {
    for reader in ["mul --input -", "msm --input -", "mul --input /dev/null --scalar-file -"] {
        for (byte, cause) in [("7", "1 MiB"), ("#", "1 MiB"), (" ", "1 MiB"), ("\\0", "binary")] {
            let endless = format!("{CAP} tr '\\0' '{byte}' < /dev/zero |");
            let command = in_shell(&endless, &format!("{reader} --curve k256 --threads 2"));
            Run::of(command, "").fails(1, &["line 1", cause]);
        }
    }
}

#[test]
fn a_line_at_the_limit_is_read_whatever_pads_it() {
    let padded = |padding: &str| padding.repeat(((1 << 20) - 4) / padding.len());
    let paddings =
        ["\t", " ", ",", "\"", "\t\"", "\u{a0}", " #"].map(|pad| format!("6{}", padded(pad)));
    let text = format!("0x{}6\n{}", padded("0"), paddings.join("\n"));
    assert_eq!(capped("mul --curve k256 --threads 2 --input -", text).lines(), [G6; 8]);
    capped("mul --curve k256 --threads 2 --input -", padded("1\t")).fails(1, &["coordinates"]);
}

#[test]
fn more_input_than_100_mib_passes_through_less() {
    for (name, length) in [("mul", 1_000_000), ("mul", 60_000), ("msm", 1_000_000)] {
        let mut command = endomul(&format!("{name} --curve k256 --threads 1024 --input -"));
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::null()).spawn().unwrap();
        let (mut stdin, line) =
            (child.stdin.take().unwrap(), format!("5 #{}\n", "c".repeat(length)));
        (0..(120 << 20) / length).for_each(|_| stdin.write_all(line.as_bytes()).unwrap());
        let peak_kib: u32 =
            process_status(&format!("/proc/{}", child.id()), "VmHWM").parse().unwrap();
        drop(stdin);
        assert!(child.wait().unwrap().success() && peak_kib < 100 << 10, "{peak_kib} KiB");
    }
}

#[test]
fn a_scalar_has_at_most_4096_bits() {
    let (most, over) = (format!("0x{}", "f".repeat(1024)), format!("0x1{}", "0".repeat(1024)));
    for command in ["mul", "split"] {
        assert!(!capped(&format!("{command} --curve k256 {most}"), "").lines().is_empty());
        capped(&format!("{command} --curve k256 {over}"), "").fails(1, &["4096 bits"]);
    }
    for reader in ["mul --input -", "msm --input -", "mul --input /dev/null --scalar-file -"] {
        for number in [&over, &"9".repeat(1 << 20)] {
            capped(&format!("{reader} --curve k256 --threads 2"), number).fails(1, &["4096 bits"]);
        }
    }
    let eigenvalue = format!("analyze secp256k1 --eigenvalue {}", "9".repeat(100_000));
    capped(&eigenvalue, "").fails(1, &["--eigenvalue", "4096 bits"]);
}

#[test]
fn a_huge_point_is_refused() {
    let digits = "9".repeat(500_000);
    for (point, cause) in [(format!("{digits},{digits}"), "range"), (digits, "250000 bytes")] {
        capped("mul --curve k256 --threads 2 --input -", format!("5 {point}")).fails(1, &[cause]);
    }
}

#[test]
fn a_curve_file_is_refused_before_the_work() {
    let file = |name| fs::read_to_string(format!("../../curves/{name}.toml")).unwrap();
    let with = |name, key: &str, value: &str| {
        let kept = file(name).replace(&format!("\n{key} ="), "\n# ");
        format!("{key} = {value}\n{kept}")
    };
    let prime = |value: &str| with("wtls9", "p", &format!("\"{value}\""));
    for (text, cause) in [
        (file("wtls9") + &"#".repeat(1 << 16), "64 KiB"),
        (prime(&"9".repeat(2001)), "2000"),
        (prime(&format!("{}7{}", "(".repeat(900), ")".repeat(900))), "32"),
        (prime("9^9^9^9"), "8192 bits"),
        (prime("2^8000 * 2^8000"), "8192 bits"),
        (prime("2^4423 - 1"), "limit is 1024"),
        (prime("3"), "`p`"),
        (with("wtls9", "order", "\"2^8000 + 1\""), "`order`"),
        (with("wtls9", "order", "\"61\""), "`order`"),
        (with("wtls9", "generator", &"[".repeat(30_000)), "line 1"),
        (with("sect163k1", "modulus", "[4000000000, 1, 0]"), "`modulus`"),
        (with("sect163k1", "modulus", "[1025, 294, 0]"), "1024"),
    ] {
        for command in ["mul 5 --curve", "analyze", "edwards"] {
            capped(&format!("{command} /dev/stdin"), &text).fails(1, &[cause]);
        }
    }
    capped("analyze /dev/zero", "").fails(1, &["64 KiB"]);
}

#[test]
fn a_number_out_of_an_options_range_is_bad_usage() {
    for (arguments, advice) in [
        ("mul --curve k256 --input - --threads 1025", "from 1 to 1024"),
        ("msm --curve k256 --input - --threads 99999999999999999999", "from 1 to 1024"),
        ("random --curve k256 --threads 0", "from 1 to 1024"),
        ("random --curve k256 --count 18446744073709551616", "--count"),
        ("random --curve k256 --count -1", "--count"),
        ("random --curve k256 --seed 18446744073709551616", "--seed"),
        ("mul --curve k256 --window 4294967295 5", "--window"),
        ("msm --curve k256 --input - --method window --window 64", "--window"),
        ("bench --curve k256 --window 4294967296", "--window"),
        ("bench --curve k256 --workers 1000000", "2 or 4"),
        ("bench --curve k256 --seconds 1e400", "--seconds"),
        ("search --family j0 --bits 1025", "--bits"),
        ("search --family glv-gls --bits 4294967295", "--bits"),
        ("search --family buhler-koblitz --bits 0", "--bits"),
        ("search --family subfield --bits 4294967295", "--bits"),
        ("search --family subfield --bits 100 --subfield-bits 4294967295", "--subfield-bits"),
        ("search --family j0 --bits 64 --max-cofactor 1048577", "--max-cofactor"),
    ] {
        capped(arguments, "").fails(2, &[advice]);
    }
}
