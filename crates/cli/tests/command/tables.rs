//! Headers, and the options that pick and keep columns.

use crate::support::*;

const NAMED: &str = "--scalar-column k --point-column point";

fn records(text: &str) -> Vec<Vec<String>> {
    let reader = csv::ReaderBuilder::new().has_headers(false).from_reader(text.as_bytes());
    reader.into_deserialize().map(Result::unwrap).collect()
}

#[test]
fn a_header_that_contradicts_the_positions_is_refused() {
    for header in [
        ",x,y",
        "\"\",\"x\",\"y\"",
        "\tx\ty",
        "#,x,y",
        "Unnamed: 0,x,y",
        "id,pubkey",
        "User ID;Public key",
        "id,secret",
        "accountId,privateKeyHex",
        "customerId,userPublicKeyHex",
        "seq,pubkey",
        "name,private_key",
        "point,k",
        "x y",
        "pubkey",
        "k,y,x",
        "id,pubkey\n(number),(hex)",
    ] {
        let run = mul_file("--keep-going", format!("Export\n{header}\n3,{G2}\n"));
        run.fails(1, &["line 2: the header", "--scalar-column", "--point-column"]);
        assert_eq!(run.out, "", "{header}");
    }
    for header in ["index,pubkey", "k,point", "secret"] {
        with_key("3", "", format!("{header}\n{G2}")).fails(1, &["line 1", "--point-column"]);
    }
}

#[test]
fn an_index_between_spaces_is_no_scalar() {
    for header in ["id key", "idx  address", "      key"] {
        let text = format!("{header}\n0  {}\n", compressed(G2));
        mul_file("", text).fails(1, &["line 1: the header has an index column"]);
    }
}

#[test]
fn a_title_above_short_scalars_is_no_header() {
    for title in ["Export ID,77\n", "Public test keys"] {
        assert_eq!(mul_file("", format!("{title}\n2\n6\n")).lines(), [G2, G6], "{title}");
    }
}

#[test]
fn an_error_cell_in_any_language_is_a_bad_row() {
    for cell in ["#N/B", "#Н/Д", "#ЗНАЧ!", "########"] {
        for options in ["", NAMED] {
            let text = format!("k,point\n1,inf\n{cell},inf\n");
            mul_file(options, text).fails(1, &["line 3: ", "error value"]);
        }
    }
}

#[test]
fn a_second_result_gets_a_name_of_its_own() {
    let run = mul_file("--scalar-column k --keep-columns", "k,Result\n2,old\n");
    assert_eq!(run.lines()[0], "k,Result,result2");
}

#[test]
fn other_names_count_by_position() {
    for header in ["left,middle,right", "k,x,y", "secret key,public key", "Public keys", "k x y"] {
        assert_eq!(mul_file("", format!("{header}\n3,{G2}\n")).lines(), [G6], "{header}");
    }
    assert_eq!(mul_file("", "index\n2\n").lines(), [G2]);
    assert_eq!(mul_file("", format!("\tk\tx\ty\n\t3\t{G2}\n")).lines(), [G6]);
    assert_eq!(with_key("3", "", format!("shared_secret\n{G2}")).lines(), [G6]);
}

#[test]
fn named_columns_are_found_under_every_separator() {
    let table = format!(
        "2024 export of k and point\n\nmemo|POINT |K\n\"a,;\t \"\"b\"\"\n\n1.5E+9\"|\"{G2}\"|3\n# note\n||\n\
         #7|{}|=\"8\"\n",
        compressed(G2)
    );
    for separator in [",", ";", "\t", ", ", "   "] {
        let text = table
            .replace('|', separator)
            .replace("#7", if separator == "   " { "7" } else { "#7" });
        assert_eq!(mul_file(NAMED, &text).lines(), [G6, G16], "{separator:?}");
        let marked = format!("\u{feff}{}", text.replace('\n', "\r\n"));
        let utf16 = Vec::from_iter(marked.encode_utf16().flat_map(u16::to_le_bytes));
        assert_eq!(mul_file(NAMED, utf16).lines(), [G6, G16], "{separator:?}");
    }
    assert_eq!(mul_file("--scalar-column d", b"caf\xe9,d\n\xe9\0,2\n").lines(), [G2]);
    assert_eq!(mul_file("--scalar-column 1", "0,1\n16,2\n").lines(), [G2]);
    let sum = endomul("msm --curve k256 --input - --scalar-column k --point-column x,y");
    let (x, y) = G2.split_once(',').unwrap();
    assert_eq!(Run::of(sum, format!("y,k,x\n{y},3,{x}\n,5,inf\n")).lines(), [G6]);
}

#[test]
fn a_bad_table_names_the_line_and_the_cause() {
    for (row, cause) in [
        (format!("a,{SECRET},"), "empty"),
        (format!("a,,\"{G2}\""), "empty"),
        (format!("a,{SECRET}"), "empty"),
        (format!("a,b,{SECRET},inf"), "do not match"),
        ("a,\"5,00\",inf".into(), "decimal mark"),
        ("a,(5),inf".into(), "brackets"),
        (format!("a,{SECRET},#N/A"), "error value"),
        (format!("1E+5,{SECRET},\"1,1\""), "not on the curve"),
        (format!("\"a,{SECRET},inf\nb,1,inf"), "quoted cell"),
    ] {
        let text = format!("memo,k,point\n\"two\nlines\",1,inf\n{row}\n");
        mul_file(NAMED, text).fails(1, &["line 4: ", cause]);
    }
    mul_file(NAMED, "title\nk,pubkey\n1,inf\n").fails(1, &["line 2", "column named `point`"]);
    mul_file(NAMED, "k,point,K\n1,inf,2\n").fails(1, &["two columns are named `k`"]);
    mul_file(&format!("--scalar-column {SECRET}"), "k\n1\n").fails(1, &["<number>"]);
    mul_file("--keep-columns", "1\n").fails(1, &["needs a header"]);
}

#[test]
fn column_options_must_fit_the_job() {
    mul_file("--point-column x", "").fails(2, &["--scalar-column"]);
    with_key("3", "--scalar-column k", "").fails(2, &["--scalar-file"]);
    for option in ["--keep-columns", "--scalar-column k"] {
        run(&format!("mul --curve k256 5 {option}")).fails(2, &["cannot be used"]);
    }
}

#[test]
fn kept_cells_stay_beside_their_results() {
    let rows = (0..300).map(|i| format!("{};\"a \"\"{i}\"\",\nb\"\n", ["2", "x", "16"][i % 3]));
    let text = format!("k;memo\n{}6\n", String::from_iter(rows));
    let run = mul_file("--scalar-column k --keep-columns --keep-going --threads 3", text);
    run.fails(1, &["line 4:", "100 bad lines"]);
    let found = records(&run.out);
    assert_eq!(found[0], ["k", "memo", "result"]);
    for (i, row) in found[1..301].iter().enumerate() {
        let (k, result) = [("2", G2), ("x", "error"), ("16", G16)][i % 3];
        assert_eq!(row, &[k, &format!("a \"{i}\",\nb"), result]);
    }
    assert_eq!(found[301..], [["6", "", G6]]);
}

#[test]
fn columns_are_kept_by_position_too() {
    let run = mul_file("--keep-columns", format!("k\tpoint\n3\t{G2}\n"));
    assert_eq!(records(&run.out), [["k", "point", "result"], ["3", G2, G6]]);
    let wider = format!("k,x,y,z\n3,{G2},1\n");
    mul_file("--keep-columns", &wider).fails(1, &["line 2", "further columns"]);
    assert_eq!(mul_file("--scalar-column k --point-column x,y,z", &wider).lines(), [G6]);
    assert_eq!(mul_file("--keep-columns --scalar-column k", "k,m\n").lines(), ["k,m,result"]);
}

#[test]
fn a_kept_formula_stays_text() {
    let text = "k,=name\n-3,=1+1\n-0x3,@SUM(A1)\n+2,\" +A1\"\n2,\"-2+3,4\"\n2,a;=1\n";
    let run = mul_file("--scalar-column k --keep-columns", text);
    let expected = [
        ["k", "'=name", "result"],
        ["-3", "'=1+1", MINUS_G3],
        ["'-0x3", "'@SUM(A1)", MINUS_G3],
        ["+2", "' +A1", G2],
        ["2", "'-2+3,4", G2],
        ["2", "a;=1", G2],
    ];
    assert_eq!(records(&run.out), expected);
    assert!(run.out.contains("\"a;=1\""));
    assert_eq!(mul_file("--scalar-column k", run.out).lines(), [MINUS_G3, MINUS_G3, G2, G2, G2]);
}
