//! Help, and bad options.

use crate::support::*;

#[test]
fn every_help_has_examples() {
    for command in ["", "curves", "mul", "msm", "split", "random", "bench", "reproduce"] {
        let help = run(&format!("{command} --help")).lines().join("\n");
        assert!(help.contains(&format!("Examples:\n  endomul {command}")), "{help}");
    }
}

#[test]
fn bad_options_say_what_to_type() {
    for (arguments, advice) in [
        ("--curve scep256k1 5", "did you mean secp256k1?"),
        ("--curve P-384 5", "curve file"),
        ("--curve secp384r1 5", "curve file"),
        ("--curve Palas 5", "did you mean pallas?"),
        ("--curve bls12 5", "did you mean bls12-381"),
        ("--curve k256 --method glv3 5", "double-and-add, window, glv2"),
        ("--curve k256 --method double-and-add 5", "--vartime"),
        ("--curve k256 --method window --window 9 5", "from 2 to 7"),
        ("--curve k256 --vartim 5", "'--vartime'"),
        ("--curve k256 --threads 0 5", "from 1 to"),
        ("--curve k256", "--input"),
    ] {
        run(&format!("mul {arguments}")).fails(2, &[advice]);
    }
}

#[test]
fn a_misplaced_scalar_is_not_repeated() {
    for (before, status) in [
        ("", 2),
        ("curves ", 2),
        ("mul 5 --curve ", 2),
        ("mul --curve k256 --", 2),
        ("mul --curve k256 --scalar=", 2),
        ("mul --curve k256 5 --hex=", 2),
        ("mul --curve k256 5 --format ", 2),
        ("mul --curve k256 5 --method ", 2),
        ("mul --curve k256 5 --window ", 2),
        ("mul --curve k256 5 --threads ", 2),
        ("mul --curve k256 --input - ", 2),
        ("mul --curve k256 --input 0x", 1),
        ("mul --curve k256 5 ", 1),
        ("split --curve k256 5 -0x", 2),
    ] {
        run(&format!("{before}{SECRET}")).fails(status, &["error"]);
    }
}

#[test]
fn the_backend_variable_is_obeyed_or_refused() {
    let with = |backend, arguments| {
        let mut command = endomul(arguments);
        command.env("ENDOMUL_BACKEND", backend);
        Run::of(command, "")
    };
    assert_eq!(with("portable", "mul --curve k256 6").lines(), [G6]);
    let rows = with("portable", "bench --curve wtls9 --seconds 0.001 --json").json();
    assert_eq!(rows[0]["backend"], "portable");
    for arguments in ["curves", "mul --curve k256 6", "bench"] {
        with("abacus", arguments).fails(2, &["ENDOMUL_BACKEND", "portable"]);
    }
}
