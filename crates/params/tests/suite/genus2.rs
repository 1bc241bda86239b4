//! Jacobians and Kummer surfaces.

use endomul_params::derive;

use crate::files::edited;
use crate::text;

#[test]
fn the_parts_are_as_short_as_an_independent_derivation_gives() {
    for (name, dimensions, bits) in [
        ("bk61", &[1, 2, 4, 8][..], 28),
        ("bk63", &[1, 2, 4, 8], 29),
        ("bk64", &[1, 2, 4, 8], 29),
        ("bk128", &[1, 4], 65),
    ] {
        let splits = derive(&text(name)).unwrap().data.decompositions;
        assert_eq!(Vec::from_iter(splits.iter().map(|split| split.eigenvalues.len())), dimensions);
        assert_eq!(splits[splits.len() - 1].lattice.bits, bits, "{name}");
    }
}

#[test]
fn errors_name_the_key_and_the_cause() {
    let quintic = |a: &str, linear: &str| format!("['{a}', '{linear}', '0', '0', '0', '1']");
    let wide = format!("'0x1{}129'", "0".repeat(253));
    for (name, key, value, blamed, cause) in [
        ("bk128", "f", "['1', '0']", "f", "needs 6 entries"),
        ("bk128", "f", &quintic("2187", "1"), "f", "x^5 + a"),
        ("bk128", "f", &quintic("0", "0"), "f", "other than zero"),
        ("bk128", "f", &quintic("1", "0"), "order", "does not divide the number"),
        ("bk128", "p", "'0xffffffffffffffffffffffffffffff61'", "p", "1 modulo 5"),
        ("bk128", "p", &wide, "p", "the limit is 1024"),
        ("bk128", "generator", "['1', '2', '3', '4']", "generator", "not on the Jacobian"),
        ("bk61", "f", "'1'", "f", "must be a list"),
        ("bk61", "cofactor", "'1'", "cofactor", "which is 4196633321"),
        ("kummer127", "theta", "['1', '1', '1', '1']", "theta", "degenerate"),
        ("kummer127", "theta", "['0', '2', '3', '7']", "theta", "degenerate"),
        ("kummer127", "generator", "['1', '2', '3', '4']", "generator", "not on the surface"),
        ("kummer127", "generator", "['11', '-22', '-19', '-3']", "generator", "given order"),
    ] {
        let error = derive(&edited(name, key, value)).unwrap_err();
        assert_eq!(error.key.as_deref(), Some(blamed), "{error}");
        assert!(error.cause.contains(cause), "{error}");
    }
}

#[test]
fn a_generator_outside_the_subgroup_is_refused() {
    for name in ["bk61", "kummer127"] {
        let path =
            format!("{}/../endomul/tests/vectors/{name}.reject.txt", env!("CARGO_MANIFEST_DIR"));
        let rejects = std::fs::read_to_string(path).unwrap();
        let mut points = rejects.lines().filter_map(|line| line.strip_suffix(" outside-subgroup"));
        let point =
            points.find(|point| point.split(',').count() == if name == "bk61" { 8 } else { 4 });
        let list = format!("['{}']", point.unwrap().replace(',', "', '"));
        let error = derive(&edited(name, "generator", &list)).unwrap_err();
        assert!(error.cause.contains("given order"), "{error}");
    }
}

#[test]
fn a_surface_whose_twist_has_the_same_size_is_refused() {
    let file = "name = 'k'\nmodel = 'kummer'\np = 103\ntheta = [99, 74, 46, 23]\n\
                order = 673\ncofactor = 16\ngenerator = [1, 64, 102, 89]";
    let message = endomul_params::derive(file).unwrap_err().to_string();
    assert!(message.contains("order") && message.contains("twist"), "{message}");
}
