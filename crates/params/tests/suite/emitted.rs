//! Compiles the emitted code, and runs it at every corner of the rounding cell.
//!
//! A driver prints the name in hex, then 1 if the self-test passes. For each line of limbs that it
//! reads, it then prints each part as a sign and hex digits.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use endomul_params::analysis::{Analysis, Language, analyze};
use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{One, Signed};
use rand_chacha::ChaCha8Rng;
use rand_core::SeedableRng;

use crate::analysis::{example, renamed};
use crate::{below, text};

/// Ends every kind of literal and comment, and holds the templates' own marks.
const HOSTILE: &str = "\"'''\"\"\"`*/ /* //\n#error\r\n\\\n??/??) \\u0041 %s {0} $x @NAME@ \0 7\t\
                       \u{1b}[2J \u{e9}a \u{2028}\u{202e}\u{feff} \u{1f600}\\";

/// Each with its dimension. They have parts that fill their limbs, an order with 31 spare bits,
/// one of nine limbs, and maps of every form.
static CASES: LazyLock<Vec<Analysis>> = LazyLock::new(|| {
    let cases = [
        (example("p256"), 1),
        (renamed(&text("secp256k1"), HOSTILE), 2),
        (text("wtls9"), 2),
        (text("sect571k1"), 2),
        (text("bn254-g2"), 4),
        (text("ls-et3"), 4),
        (text("bk128"), 4),
        (text("bk61"), 8),
    ];
    let analysis = |(text, dimension): (String, usize)| {
        let analysis = analyze(&text, None).unwrap();
        assert_eq!(analysis.split.terms.len(), dimension);
        analysis
    };
    cases.map(analysis).into()
});

fn limbs(case: &Analysis) -> u64 {
    case.order.bits().div_ceil(64)
}

/// Each corner, from just inside, on it and from just outside; then scalars of any size.
fn scalars(case: &Analysis) -> Vec<BigInt> {
    let (r, choice) = (&case.order, &case.split.choice);
    let (basis, top) = (choice.rounding.basis(), BigInt::one() << (64 * limbs(case)));
    let mut scalars = vec![BigInt::ZERO, BigInt::one(), r - 1, r.clone(), r + 1, &top - 1];
    for signs in 0..1 << basis.dimension() {
        let signs = (0..basis.dimension()).map(|i| BigInt::from(1 - 2 * (signs >> i & 1)));
        let twice = basis.combine(&Vec::from_iter(signs));
        for weight in [0xffff, 0x10000, 0x10001] {
            let entries = twice.iter().map(|entry| (entry * weight) >> 17u8);
            let k: BigInt = entries.zip(&choice.eigenvalues).map(|(x, l): (BigInt, _)| x * l).sum();
            scalars.push(k.mod_floor(r));
        }
    }
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    scalars.extend((0..100).map(|_| below(&mut rng, &top)));
    scalars
}

fn run(command: &mut Command) -> String {
    let output = command.output().unwrap_or_else(|error| panic!("{command:?}: {error}"));
    let errors = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success() && errors.is_empty(), "{command:?}: {errors}");
    String::from_utf8(output.stdout).unwrap()
}

/// Writes each case to `file` in a folder of its own, and checks the driver that `build` returns.
fn check(language: Language, file: &str, build: impl Fn(&Path) -> Command) {
    for (index, case) in CASES.iter().enumerate() {
        let folder = PathBuf::from(format!("{}/{language:?}{index}", env!("CARGO_TARGET_TMPDIR")));
        fs::create_dir_all(folder.join(file).parent().unwrap()).unwrap();
        let code = case.emit(language);
        assert!(code.chars().all(|c| c.is_ascii_graphic() || " \t\n".contains(c)));
        fs::write(folder.join(file), code).unwrap();

        let scalars = scalars(case);
        let line = |k: &BigInt| {
            let limb = |i| format!("{:x}", (k >> (64 * i)) & BigInt::from(u64::MAX));
            Vec::from_iter((0..limbs(case)).map(limb)).join(" ") + "\n"
        };
        fs::write(folder.join("input"), scalars.iter().map(line).collect::<String>()).unwrap();
        let output = run(build(&folder).stdin(File::open(folder.join("input")).unwrap()));
        check_output(case, &scalars, &Vec::from_iter(output.lines()));
    }
}

fn check_output(case: &Analysis, scalars: &[BigInt], lines: &[&str]) {
    let (r, choice) = (&case.order, &case.split.choice);
    let name: String = case.name.bytes().map(|byte| format!("{byte:02x}")).collect();
    assert_eq!((&lines[..2], lines.len()), (&[&name, "1"][..], 2 + scalars.len()));
    let mut largest = BigInt::ZERO;
    for (k, line) in scalars.iter().zip(&lines[2..]) {
        let parts = line.split_whitespace().map(|part| BigInt::parse_bytes(part.as_bytes(), 16));
        let parts: Vec<_> = parts.map(Option::unwrap).collect();
        let sum: BigInt = parts.iter().zip(&choice.eigenvalues).map(|(part, l)| part * l).sum();
        assert!((sum - k).is_multiple_of(r), "{:?}: {k:#x}", case.name);
        assert_eq!(parts, choice.rounding.split_vartime(&(k % r)), "{:?}: {k:#x}", case.name);
        largest = parts.iter().map(Signed::abs).fold(largest, Ord::max);
    }
    // The bound holds, and the corners do come close to it.
    let bound = choice.rounding.bound();
    assert!(largest <= *bound && largest >= bound - (bound >> 12), "{:?}", case.name);
}

fn with_driver(folder: &Path, name: &str, text: &str, program: &str) -> Command {
    fs::write(folder.join(name), text).unwrap();
    let mut command = Command::new(program);
    command.current_dir(folder);
    command
}

#[test]
fn the_hostile_name_is_read_whole() {
    assert_eq!(CASES[1].name, HOSTILE);
    let report = CASES[1].to_string();
    assert!(report.chars().all(|c| c == '\n' || !c.is_control()));
    assert_eq!(report.lines().nth(1), Some(""));
}

#[test]
fn rust() {
    check(Language::Rust, "split.rs", |folder| {
        let mut rustc = with_driver(folder, "main.rs", include_str!("drivers/main.rs"), "rustc");
        run(rustc.args(["--edition=2021", "-Dwarnings", "-Coverflow-checks", "main.rs"]));
        Command::new(folder.join("main"))
    });
}

#[test]
fn c() {
    check(Language::C, "split.c", |folder| {
        let mut cc = with_driver(folder, "main.c", include_str!("drivers/main.c"), "cc");
        // Strict C99 has trigraphs.
        cc.args(["-std=c99", "-pedantic", "-Wall", "-Wextra", "-Wconversion", "-Werror", "-O2"]);
        run(cc.args(["main.c", "-o", "main"]));
        Command::new(folder.join("main"))
    });
}

#[test]
#[ignore = "needs python3"]
fn python() {
    check(Language::Python, "split.py", |folder| {
        let mut python = with_driver(folder, "main.py", include_str!("drivers/main.py"), "python3");
        python.args(["-B", "-Werror", "main.py"]);
        python
    });
}

#[test]
#[ignore = "needs go"]
fn go() {
    check(Language::Go, "split/split.go", |folder| {
        fs::write(folder.join("go.mod"), "module driver\n\ngo 1.18\n").unwrap();
        let mut go = with_driver(folder, "main.go", include_str!("drivers/main.go"), "go");
        run(go.args(["build", "-buildvcs=false", "-o", "main"]));
        assert_eq!(run(Command::new("gofmt").arg("-d").arg(folder)), "");
        Command::new(folder.join("main"))
    });
}
