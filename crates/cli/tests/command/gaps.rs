//! An empty cell never stands for the generator, and never drops a row.

use crate::support::*;

const EMPTY_POINTS: [&str; 7] = ["6,,", "6,", "6,\"\"", "6;", "6\t", "6 \"\"", "6, # none"];

#[test]
fn an_empty_point_is_bad_once_the_header_or_a_line_has_one() {
    for line in EMPTY_POINTS {
        for before in [&format!("3,{G2}"), "k,point", "one name,another"] {
            for command in ["mul", "msm"] {
                let command = endomul(&format!("{command} --curve k256 --input -"));
                let run = Run::of(command, format!("{before}\n{line}\n"));
                run.fails(1, &["line 2", "cell is empty"]);
            }
        }
    }
    assert_eq!(mul_file("", format!("k,x,y\n3,{G2},\n16\n2\t# G")).lines(), [G6, G16, G2]);
}

#[test]
fn a_later_point_shows_that_one_was_missing() {
    for line in EMPTY_POINTS {
        assert_eq!(mul_file("", format!("{line}\n2\n")).lines(), [G6, G2]);
        let run = mul_file("--threads 3", format!("1\n{line}\n{}3 {G2}\n", "2\n".repeat(200)));
        run.fails(1, &["line 203", "empty cell of line 2"]);
    }
}

#[test]
fn an_x_without_its_y_is_no_encoding() {
    let x = run("mul --curve pallas --format compressed 5").lines()[0].to_owned();
    for before in ["k,x,y", "1,-0,0"] {
        let command = endomul("mul --curve pallas --keep-going --input -");
        Run::of(command, format!("{before}\n2,0x{x},\n")).fails(1, &["line 2: a field is empty"]);
    }
    assert_eq!(mul_file("", format!("k,x,y\n3,{},\n3,inf,", compressed(G2))).lines(), [G6, "inf"]);
}

#[test]
fn an_empty_row_of_one_column_is_bad() {
    for (text, place) in
        [("1\n\"\"\n2", "line 2"), ("k\n1\n\n2", "line 3"), ("n\r1\r \r2", "line 3")]
    {
        let run = mul_file("--keep-going", text);
        run.fails(1, &[place, "row is empty", "1 bad line"]);
        assert_eq!(run.out, format!("{G1}\nerror\n{G2}\n"));
    }
    let run = mul_file("--keep-going", format!("k\n1\n{}2", "\n".repeat(300)));
    assert_eq!(run.out, format!("{G1}\n{}{G2}\n", "error\n".repeat(300)));
    with_key("3", "", format!("pubkey\n\"{G2}\"\n\n\"{G2}\"")).fails(1, &["line 3", "empty"]);
    mul_file("--scalar-column k", "k\n1\n\n2").fails(1, &["line 3", "empty"]);
}

#[test]
fn other_blank_lines_are_skipped() {
    for text in [
        "1\n\n2\n",
        "k\n\n1\n2\n\n\n",
        "k\n1\n,,\n2",
        "k\n1\n\n# more\n2",
        "k,point\n1\n\n\"\",\"\"\n2",
        "My two numbers\n\n1\n\n2",
    ] {
        assert_eq!(mul_file("", text).lines(), [G1, G2], "{text:?}");
    }
}

#[test]
fn python_gets_the_same_rows() {
    let path = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&path, format!("pubkey\n{0}\n\n\"\"\n({G2})\n\n", compressed(G2))).unwrap();
    let codec = endomul::Codec::new(endomul::curves::SECP256K1);
    let batches = endomul_cli::shared::point_lines_for(codec, "a".into(), path.reopen().unwrap());
    let empty = || Err("the row is empty; fill it or remove it".to_owned());
    assert_eq!(
        Vec::from_iter(batches.flat_map(Result::unwrap)),
        [(2, Ok(compressed(G2))), (3, empty()), (4, empty()), (5, Ok(G2.into()))]
    );
}
