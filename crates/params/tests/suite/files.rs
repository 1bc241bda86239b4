//! Bad curve files.

use endomul_params::derive;

use crate::text;

/// The file of `name`, with `key` set to `value`, or left out if that is empty.
pub fn edited(name: &str, key: &str, value: &str) -> String {
    let text = text(name);
    let kept = text.lines().filter(|line| !line.starts_with(&format!("{key} =")));
    let added = (!value.is_empty()).then(|| format!("{key} = {value}"));
    kept.chain(added.as_deref()).collect::<Vec<_>>().join("\n")
}

#[test]
fn errors_name_the_key_and_the_cause() {
    let (huge, endless) = (format!("'0x{}'", "f".repeat(300)), format!("'{}'", "9".repeat(5000)));
    let cases = [
        ("secp256k1", "name", "", "missing"),
        ("secp256k1", "name", "''", "empty"),
        ("secp256k1", "model", "'hessian'", "weierstrass"),
        ("secp256k1", "lambda", "'1'", "unknown key"),
        ("secp256k1", "d", "'1'", "unknown key"),
        ("secp256k1", "status", "'fine'", "not one of standard, study"),
        ("secp256k1", "encoding", "'fourq'", "not one of"),
        ("secp256k1", "aliases", "'k256'", "must be a list"),
        ("secp256k1", "p", "'15'", "not prime"),
        ("secp256k1", "p", "'-7'", "at least 5"),
        ("secp256k1", "p", &huge, "the limit is"),
        ("secp256k1", "p", &endless, "longer than"),
        ("secp256k1", "b", "true", "found a TOML boolean"),
        ("secp256k1", "b", "'0x'", "not a decimal or 0x integer"),
        ("secp256k1", "b", "'--7'", "out of place"),
        ("secp256k1", "b", &huge, "between -p and p"),
        ("secp256k1", "b", "'0'", "singular"),
        ("secp256k1", "generator", "['1', '2']", "not on the curve"),
        ("secp256k1", "generator", "['1']", "needs 2 entries"),
        ("secp256k1", "order", "'1000'", "not prime"),
        ("bls12-381-g1", "generator", "[\n  1\n  2\n]", "not valid TOML"),
        ("ls-e3", "b", "'14 - 14*i'", "[c0, c1]"),
        ("sect163k1", "modulus", "'x^163 + 1'", "write exponents"),
        ("secp256k1", "order", "'1009'", "not the order of the generator"),
        ("secp256k1", "order", "'0'", "above 64"),
        ("secp256k1", "cofactor", "'0'", "positive"),
        ("secp256k1", "cofactor", "'2'", "Hasse"),
        ("sect163k1", "modulus", "[]", "each exponent once"),
        ("sect163k1", "modulus", "[163, -7, 0]", "each exponent once"),
        ("sect163k1", "modulus", "[4000000000, 1, 0]", "degree from 2 to 1024"),
        ("sect163k1", "modulus", "[163, 7, 6, 3]", "not irreducible"),
        ("sect163k1", "subfield_bits", "2", "must divide the degree"),
        ("sect163k1", "a", "'2'", "not in the subfield"),
        ("sect163k1", "a", "'-1'", "between 0 and"),
        ("sect163k1", "b", &huge, "between 0 and"),
        ("sect163k1", "b", "'0'", "singular"),
        ("sect163k1", "generator", "['1', '2']", "not on the curve"),
        ("sect163k1", "order", "'1009'", "not the order of the generator"),
        ("sect163k1", "cofactor", "'4'", "Hasse"),
        ("fourq", "nonresidue", "'4'", "is a square"),
        ("fourq", "a", "['-1']", "needs 2 entries"),
        ("fourq", "d", "['-1', '0']", "singular"),
        ("fourq", "generator", "['0', '0', '-1', '0']", "order 1 or 2"),
        ("fourq", "generator", "['1', '0', '1', '0']", "not on the curve"),
        (
            "bn254-g2",
            "cofactor",
            "'0x30644e72e131a029b85045b68181585e06ceecda572a2489345f2299c0f9fa8c'",
            "not the number of points",
        ),
    ];
    for (name, key, value, cause) in cases {
        let message = derive(&edited(name, key, value)).unwrap_err().to_string();
        assert!(message.starts_with(&format!("`{key}`: ")) && message.contains(cause), "{message}");
    }
}

#[test]
fn a_syntax_error_gives_its_line() {
    let error = derive("name = 'x'\nmodel = ").unwrap_err();
    assert!(error.key.as_deref() == Some("model") && error.cause.contains("line 2"), "{error}");
}

#[test]
fn deep_files_are_refused_on_a_small_stack() {
    let nested = |depth: usize, open: &str, close: &str| {
        format!("name = 'x'\nb = {}1{}", open.repeat(depth), close.repeat(depth))
    };
    let dotted = |dots: usize| format!("{{{}a=", "a.".repeat(dots));
    let cases = [
        (nested(79, &dotted(79), "}"), "line 2 has more than 4"),
        (nested(79, &dotted(0), "}"), "line 2 has more than 4"),
        (nested(9000, "[", "]"), "line 2 has more than 4"),
        (nested(9000, "[", ""), "line 2 has more than 4"),
        // Brackets that close nothing must not hide those that stay open.
        (nested(79, "[}", ""), "line 2"),
        (nested(79, "{a=]", ""), "line 2"),
        (format!("[{}a]", "a.".repeat(79)), "line 1 has more than 4"),
        (nested(4, &dotted(4), "}"), "`model`: missing"),
        (edited("secp256k1", "b", &format!("'{}7'", "(".repeat(1000))), "nested more than"),
    ];
    let thread = std::thread::Builder::new().stack_size(64 << 10).spawn(|| {
        for (text, cause) in cases {
            let message = derive(&text).unwrap_err().to_string();
            assert!(message.contains(cause), "{message}");
        }
    });
    thread.unwrap().join().unwrap();
    let commented =
        format!("# {}\n{}", "[{.".repeat(99), edited("secp256k1", "name", "'[[[[[.....'"));
    assert_eq!(derive(&commented).unwrap().data.name, "[[[[[.....");
}
