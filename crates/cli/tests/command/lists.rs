//! Points in brackets, and JSON's lists.

use serde_json::json;

use crate::support::*;

#[test]
fn brackets_and_a_z_of_one_add_nothing() {
    let (x, y) = G2.split_once(',').unwrap();
    let digits = compressed(G2).into_bytes();
    let colons = Vec::from_iter(digits.chunks(2).map(String::from_utf8_lossy)).join(":");
    for point in [
        format!("({x}, {y})"),
        format!("\"[{x},\t\t{y}]\""),
        format!("['{x}', '{y}', '0x01']"),
        format!("({x}:{y}:1)"),
        colons,
    ] {
        assert_eq!(with_key("3", "", format!("{point}\n{point}")).lines(), [G6; 2], "{point}");
        assert_eq!(mul_file("", format!("3, {point}")).lines(), [G6], "{point}");
    }
    assert_eq!(
        mul_file("", format!("(3, ({G2}))\n[3, {G2}]\n5 (0 : 1 : 0)")).lines(),
        [G6, G6, "inf"]
    );
    assert_eq!(mul_file("", "[section]\n00:00:00:10").lines(), [G16]);
}

#[test]
fn what_brackets_leave_in_doubt_is_refused() {
    for (line, cause) in [
        (format!("({G2})"), "--scalar-file"),
        (format!("({SECRET}) {G2}"), "brackets"),
        (format!("{SECRET} []"), "empty"),
        (format!("{SECRET} ({G2}"), "no partner"),
        (format!("{SECRET} ({G2}, 2)"), "projective"),
        (format!("{SECRET} ({G2}, 0)"), "projective"),
        (format!("{SECRET} {G2}, 1"), "3 coordinates"),
    ] {
        mul_file("", format!("1\n{line}")).fails(1, &["line 2", cause]);
    }
}

#[test]
fn a_list_reads_the_same_however_it_is_laid_out() {
    let (pair, encoded) = (Vec::from_iter(G2.split(',')), compressed(G2));
    let triple = [pair[0], pair[1], "1"];
    for item in [json!(encoded), json!(format!("0x{encoded}")), json!(pair), json!(triple)] {
        for count in [0, 1, 2, 3, 300] {
            let list = json!(vec![&item; count]);
            for text in [format!("{list}"), format!("{list:#}\n").replace('\n', "\r\n")] {
                assert_eq!(with_key("3", "", &text).lines(), vec![G6; count], "{text}");
            }
        }
    }
    assert_eq!(with_key("3", "", format!("{0:#}\n{0:#}", json!(triple))).lines(), [G6; 2]);
    assert_eq!(mul_file("", format!("{:#}", json!([2, "16", [3, pair]]))).lines(), [G2, G16, G6]);
}

#[test]
fn a_list_on_one_line_may_be_longer_than_a_line() {
    let item = format!("\"{}\"{:40000}", compressed(G2), "");
    assert_eq!(with_key("3", "", format!("[{}]", vec![item; 40].join(","))).lines(), [G6; 40]);
}

#[test]
fn a_bad_item_is_one_bad_line() {
    let text = format!("[\r\n\"{0}\",\r\nnull,\r\n\"\",\r\n,\r\n\"{0}\"\r\n]", compressed(G2));
    let run = with_key("3", "--keep-going", text);
    run.fails(1, &["line 3: a field holds a mark", "line 4: the row", "line 5: the row"]);
    assert_eq!(run.out, format!("{G6}\nerror\nerror\nerror\n{G6}\n"));
    with_key("3", "", format!("[\n\"{}\",\n", compressed(G2))).fails(1, &["line 1", "is open"]);
    let cut = with_key("3", "--keep-going", format!("[{G2}]\n[{G2}\n[{G2}]"));
    assert_eq!(cut.out, format!("{G6}\nerror\n{G6}\n"));
}
