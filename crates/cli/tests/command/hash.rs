//! `endomul hash`.

use endomul::{Format, Hasher, Scalar, curves::SECP256K1};

use crate::support::*;

const HASH: &str = "hash --curve k256 --dst tag --format compressed";

fn point(message: &str) -> String {
    Hasher::new(SECP256K1, "tag").unwrap().hash(message).encode(Format::Compressed).to_string()
}

fn file(options: &str, text: impl AsRef<[u8]>) -> Run {
    Run::of(endomul(&format!("{HASH} --input - {options}")), text)
}

#[test]
fn a_line_is_a_message_as_it_is() {
    let messages = ["a", "", " a ", "# a", "\"a\"", "```", "é\t", "{", "-----BEGIN", ""];
    let text = messages.map(|message| format!("{message}\n")).concat();
    let utf16 = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let saved = [text.replace('\n', "\r\n"), format!("\u{feff}{text}"), text];
    for bytes in saved.map(String::into_bytes).into_iter().chain([utf16]) {
        assert_eq!(file("", bytes).lines(), messages.map(point));
    }
    assert_eq!(file("--hex", "61\n\n0x6A\n6a").lines(), ["a", "", "j", "j"].map(point));
    assert!(file("", "").lines().is_empty());
}

#[test]
fn an_argument_is_a_message_as_it_is() {
    for (typed, message) in [("abc", "abc"), ("-5", "-5"), ("-- -abc", "-abc"), ("--hex 61", "a")] {
        assert_eq!(run(&format!("{HASH} {typed}")).lines(), [point(message)]);
    }
    let extra = run(&format!("{HASH} ann smith"));
    extra.fails(2, &["<message>"]);
    assert!(!extra.err.contains("smith"));
}

#[test]
fn bytes_that_are_not_the_text_are_refused() {
    let tail = SECRET.as_bytes();
    for (line, cause) in
        [(&b"\xe9"[..], "not UTF-8"), (b"a\0b", "zero byte"), (b"\xef\xbb\xbf", "byte-order mark")]
    {
        file("", [b"a\n", line, tail].concat()).fails(1, &["line 2", cause]);
    }
    file("", vec![b'a'; 2 << 20]).fails(1, &["1 MiB"]);
    let run = file("--hex --keep-going", format!("{SECRET}x\n61\n"));
    run.fails(1, &["line 1", "hex digits"]);
    assert_eq!(run.out, format!("error\n{}\n", point("a")));
}

#[test]
fn a_column_holds_the_messages() {
    let table = "Export\nid;Email;note\n1; a@b ;=1\n\n2;\"x;\ny\";\n3;;z\n#4;#;\n";
    let messages = [" a@b ", "x;\ny", "", "#"];
    assert_eq!(file("--message-column email", table).lines(), messages.map(point));
    let kept = file("--message-column email --keep-columns", table);
    assert_eq!(
        kept.lines()[..2],
        ["id,Email,note,result".into(), format!("1, a@b ,'=1,{}", point(" a@b "))]
    );
    let alone = file("--message-column name", "name\nSmith, Ann\n\n\"\"\n");
    assert_eq!(alone.lines(), ["Smith, Ann", "", ""].map(point));

    file("--message-column email", "id,mail\n1,a\n")
        .fails(1, &["no header has a column named `email`"]);
    file("--message-column b", "a,b\n1\n").fails(1, &["line 2", "do not match"]);
    file("--message-column a", "a,b\n1,2,3\n").fails(1, &["line 2", "do not match"]);
    file("--message-column a", "a,b\n\"1,2\n").fails(1, &["line 2", "quoted cell"]);
    file("--keep-columns", "a\n").fails(2, &["--message-column"]);
}

#[test]
fn a_table_that_may_be_misread_is_refused() {
    let table = |text| file("--message-column b", text);
    // The quote before Ann would swallow the rows up to the next one.
    table("b,name\n1,\"Ann\n2,Bo\n3,\"Cy\"\n4,Dee\n").fails(1, &["line 2", "starts with a quote"]);
    table("a,b\n1,\"q\"r\n").fails(1, &["line 2", "starts with a quote"]);
    assert_eq!(table("a,b\n\"Big\" Jo,\"q\"\"\"\n").lines(), [point("q\"")]);
    let sum = endomul("sum --curve k256 --point-column key --input -");
    Run::of(sum, format!("key,name\n{0},\"Ann\n{0},Bo\n{0},\"Cy\"\n", point("a")))
        .fails(1, &["line 2", "starts with a quote"]);

    table("a, b\n1, x\n").fails(1, &["line 2", "padded"]);
    assert_eq!(table("a, b\n1,x\n2, \"y\"\n").lines(), ["x", "y"].map(point));
    assert_eq!(table("b,c\n \"x\" ,1\n\"y \"  \n").lines(), ["x", "y "].map(point));
    table("a,b\n,\n").fails(1, &["line 2", "row is empty"]);
}

#[test]
fn a_secret_multiplies_each_point() {
    let folder = tempfile::tempdir().unwrap();
    let with = |key: &str, options: &str| {
        let path = folder.path().join("key");
        std::fs::write(&path, key).unwrap();
        file(&format!("--scalar-file {} {options}", path.display()), "61\n")
    };
    let product = |message| {
        let point = Hasher::new(SECP256K1, "tag").unwrap().hash(message) * Scalar::from(10);
        [point.encode(Format::Compressed).to_string()]
    };
    assert_eq!(with("10", "").lines(), product("61"));
    assert_eq!(with("10", "--hex").lines(), product("a"));
    assert_eq!(with("0a00", "--little-endian").lines(), product("61"));
    with("ff", "--hex").fails(1, &["write 0x before it, or --little-endian"]);
    with("0", "").fails(1, &["--allow-identity"]);
    assert_eq!(with("0", "--allow-identity").lines(), ["00"]);
}

#[test]
fn a_suite_is_named_or_refused() {
    let named = run(&format!("{HASH} --suite secp256k1_XMD:SHA-256_SSWU_NU_ a"));
    assert_eq!(named.lines(), run(&format!("{HASH} --nonuniform a")).lines());
    assert_ne!(named.lines(), [point("a")]);
    run(&format!("{HASH} --suite secp256k1_XMD:SHA-256_SVDW_RO_ a"))
        .fails(2, &["--suite", "SSWU_RO_"]);
    run(&format!("{HASH} --suite secp256k1_XMD:SHA-256_SSWU_RO_ --nonuniform a"))
        .fails(2, &["contradicts"]);
    run(&format!("{HASH} --ann@example.org")).fails(2, &["'<message>'"]);
    run("hash --curve bk61 --dst tag a").fails(2, &["no hash-to-curve suite"]);
    run("hash --curve k256 --dst= a").fails(2, &["--dst", "empty"]);
}
