//! Files as editors and spreadsheets save them.

use std::path::Path;

use crate::support::*;

#[test]
fn saved_files_give_the_same_products() {
    for (file, skipped) in [
        ("semicolons.csv", "lines 1 to 4"),
        ("quoted.csv", "line 1"),
        ("utf16.txt", "line 1"),
        ("latin1-cr.txt", "line 1"),
    ] {
        let mut command = endomul(&format!("mul --curve secp256k1 --input {file}"));
        command.current_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures"));
        let run = Run::of(command, "");
        assert_eq!(run.lines(), [G6, G6, G16], "{file}");
        assert_eq!(run.err, format!("note: {file}, {skipped}: skipped as a title or header\n"));
    }
}

#[test]
fn a_byte_order_mark_alone_is_an_empty_file() {
    for mark in [&b"\xff\xfe"[..], b"\xfe\xff", b"\xef\xbb\xbf"] {
        let run = mul_file("", mark);
        assert_eq!((run.status, run.lines().len()), (Some(0), 0), "{mark:?}");
    }
}

#[test]
fn the_fuzzers_read_as_the_command_does() {
    use endomul::curves::SECP256K1;
    use endomul_cli::fuzzing::{read_lines, read_scalar};

    let lines = read_lines(SECP256K1, false, false, format!("k,point\n6\n\nx\n3 {G2}").as_bytes());
    let show = |(number, line): endomul_cli::fuzzing::Line| match line {
        Ok((k, point)) => {
            format!("{number} {}", point.unwrap_or(SECP256K1.generator()) * k.unwrap())
        }
        Err(_) => format!("{number} bad"),
    };
    assert!(lines.unwrap().into_iter().map(show).eq([
        &*format!("2 {G6}"),
        "4 bad",
        &format!("5 {G6}")
    ]));
    assert_eq!(
        (SECP256K1.generator() * read_scalar(SECP256K1, true, b"10\n").unwrap()).to_string(),
        G16
    );
}

#[test]
fn utf16_needs_its_mark() {
    for order in [u16::to_le_bytes, u16::to_be_bytes] {
        let run = |text: &str| mul_file("", Vec::from_iter(text.encode_utf16().flat_map(order)));
        assert_eq!(run("\u{feff}2\r\n16").lines(), [G2, G16]);
        run("2\r\n16\r\n").fails(1, &["line 1", "UTF-16 without a byte-order mark"]);
    }
}

#[test]
fn fences_and_colours_change_nothing() {
    let text = format!("```csv\n\x1b[1;32m2\x1b[0m\n`3` \x1b[01;31m\x1b[K{G2}\x1b[m\n```\n");
    assert_eq!(mul_file("", text).lines(), [G2, G6]);
    mul_file("", "1\n\x1b[2D5\n").fails(1, &["line 2", "escape"]);
}

#[test]
fn typography_changes_nothing() {
    let text = format!("\u{2212}3\n\u{feff}3\u{a0}{G2}\n\u{201c}16\u{201d}\n'2\n\"3 {G2}\"\n");
    assert_eq!(mul_file("", text).lines(), [MINUS_G3, G6, G16, G2, G6]);
}

#[test]
fn a_damaged_first_line_is_not_a_title() {
    for line in [
        "12x4",
        "-",
        "ff",
        "five inf",
        &format!("O{SECRET}"),
        "NaN",
        "#VALUE!",
        "\u{ff15}",
        "<1,2>",
        "Point(1, 2)",
        "(5)",
        "\"\"",
    ] {
        let run = mul_file("", format!("scalar\n{line}\n2\n"));
        run.fails(1, &["error: standard input, line 2"]);
        assert_eq!(run.out, "", "{line}");
    }
}

#[test]
fn a_damaged_first_row_is_not_a_title() {
    for text in ["k\nsome words", "k,x,y\nabout 5,1,2", "# note\nNaN,1", "# note\nfive,1,2"] {
        mul_file("", format!("{text}\n2\n")).fails(1, &["error: standard input, line 2"]);
    }
    for head in
        ["Export\n\"\"\nk", "k,point\n(decimal),(hex)", "Export ID,77\nby Ann", "Scalars\n======="]
    {
        assert_eq!(mul_file("", format!("{head}\n2\n")).lines(), [G2], "{head}");
    }
}

#[test]
fn errors_name_the_line_and_the_cause() {
    let y = G2.split_once(',').unwrap().1;
    for (line, cause) in [
        (format!("{SECRET}ab"), "--hex"),
        (format!("00{SECRET}"), "--hex"),
        (format!("{SECRET} {}", G2.replace("0x", "")), "--hex"),
        ("1.23457E+76".into(), "spreadsheet has rounded"),
        (format!("1,23457E+76;{G2}"), "spreadsheet has rounded"),
        (format!("{SECRET};5,5E+76;3,2E+76"), "spreadsheet has rounded"),
        (format!("\"1,234,567\",{G2}"), "thousands separators"),
        ("\"5,00\"".into(), "decimal mark"),
        ("5,00".into(), "decimal mark"),
        ("\u{ff15}".into(), "full-width"),
        (format!("{SECRET},NaN"), "missing value"),
        (format!("| {SECRET} |"), "Markdown"),
        ("\u{feff}\u{2212}6.0".into(), "decimal mark"),
        ("1\u{2019}234\u{2019}567".into(), "thousands separators"),
        (format!(",{G2}"), "empty"),
        (format!("{SECRET},,{y}"), "empty"),
        (format!("\t{}", G2.replace(',', "\t")), "empty cell"),
        (format!("{SECRET}\t\t{y}"), "empty cell"),
        (format!("{SECRET}\t\t\u{201c}{y}\u{201d}"), "empty cell"),
        (format!("{SECRET},#N/A"), "error value"),
        (format!("{SECRET},#n/a"), "error value"),
        (format!("{SECRET};#WERT!;1"), "error value"),
        (format!("{SECRET},########"), "error value"),
        (format!("#CALC!,{G2}"), "error value"),
        (format!("{SECRET} {G2},{y}"), "3 coordinates"),
        (format!("{SECRET},{},memo", compressed(G2)), "--point-column"),
        (format!("{SECRET}\0"), "binary"),
        (SECRET.repeat(100), "4096 bits"),
        ("scalar,x,y".into(), "bad scalar"),
    ] {
        mul_file("", format!("1\r\n{line}\r\n")).fails(1, &["line 2:", cause]);
    }
}

#[test]
fn padding_and_loud_comments_are_no_missing_values() {
    let text = format!("########\n#Note!\n\t1\t\t{G2}\t#### two\n\t6 ####\n");
    assert_eq!(mul_file("", text).lines(), [G2, G6]);
}

#[test]
fn a_quoted_identity_is_not_a_decimal_comma() {
    assert_eq!(mul_file("", "\"5\",\"00\"\n5 00\n5,inf\n0x5,00").lines(), ["inf"; 4]);
}

#[test]
fn a_line_over_a_mebibyte_is_one_bad_line() {
    let run = mul_file("--keep-going", format!("1\n{}\n2\n", "7".repeat(3 << 20)));
    run.fails(1, &["line 2", "1 MiB", "1 bad line"]);
    assert_eq!(run.out, format!("{G1}\nerror\n{G2}\n"));
}

#[test]
fn files_without_data_are_told_apart() {
    assert!(mul_file("", "").lines().is_empty());
    assert!(mul_file("", "# nothing yet\n\n").lines().is_empty());
    mul_file("", "some\nprose\n").fails(1, &["lines 1 to 2", "no data"]);
    mul_file("--keep-going", b"PK\x03\x04\x14\0\xff\n5\n").fails(1, &["binary"]);
    run("mul --curve k256 --input absent.txt").fails(1, &["cannot read absent.txt"]);
    run("mul --curve k256 --input .").fails(1, &["cannot read ."]);
}
