//! Known points, and a way to run the command.

use std::process::Command;

use num_bigint::BigInt;
use serde_json::Value;

// Multiples of secp256k1's generator, from affine double-and-add on big integers.
pub const G1: &str = "0x79be667ef9dcbbac55a06295ce870b07029bfcdb2dce28d959f2815b16f81798,\
                      0x483ada7726a3c4655da4fbfc0e1108a8fd17b448a68554199c47d08ffb10d4b8";
pub const G2: &str = "0xc6047f9441ed7d6d3045406e95c07cd85c778e4b8cef3ca7abac09b95c709ee5,\
                      0x1ae168fea63dc339a3c58419466ceaeef7f632653266d0e1236431a950cfe52a";
pub const G6: &str = "0xfff97bd5755eeea420453a14355235d382f6472f8568a18b2f057a1460297556,\
                      0xae12777aacfbb620f3be96017f45c560de80f0f6518fe4a03c870c36b075f297";
pub const G16: &str = "0xe60fce93b59e9ec53011aabc21c23e97b2a31369b87a5ae9c44ee89e2a6dec0a,\
                       0xf7e3507399e595929db99f34f57937101296891e44d23f0be1f32cce69616821";
pub const MINUS_G3: &str = "0xf9308a019258c31049344f85f89d5229b531c845836f99b08601f113bce036f9,\
                            0xc77084f09cd217ebf01cc819d5c80ca99aff5666cb3ddce4934602897b4715bd";

/// A scalar that no message may repeat.
pub const SECRET: &str = "7355608123456789";

/// The command, with `arguments` cut at spaces.
pub fn endomul(arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_endomul"));
    command.args(arguments.split_whitespace()).env_remove("CLICOLOR_FORCE");
    command
}

/// The same, started by a shell after `before`, which ends in `;` or `|`.
#[cfg(target_os = "linux")]
pub fn in_shell(before: &str, arguments: &str) -> Command {
    let mut shell = Command::new("sh");
    shell.args(["-c", &format!("{before} \"$0\" \"$@\""), env!("CARGO_BIN_EXE_endomul")]);
    shell.args(arguments.split_whitespace()).env_remove("CLICOLOR_FORCE");
    shell
}

/// The first word of a line of the kernel's status file in `folder`.
#[cfg(target_os = "linux")]
pub fn process_status(folder: &str, key: &str) -> String {
    let status = std::fs::read_to_string(format!("{folder}/status")).unwrap();
    status.split_once(&format!("\n{key}:")).unwrap().1.split_whitespace().next().unwrap().into()
}

/// A finished run.
#[derive(Debug)]
pub struct Run {
    pub status: Option<i32>,
    pub out: String,
    pub err: String,
}

impl Run {
    pub fn of(command: Command, stdin: impl AsRef<[u8]>) -> Self {
        let output =
            assert_cmd::Command::from_std(command).write_stdin(stdin.as_ref()).output().unwrap();
        let [out, err] =
            [output.stdout, output.stderr].map(|text| String::from_utf8(text).unwrap());
        Self { status: output.status.code(), out, err }
    }

    #[track_caller]
    pub fn lines(&self) -> Vec<&str> {
        assert_eq!(self.status, Some(0), "{self:?}");
        self.out.lines().collect()
    }

    #[track_caller]
    pub fn json(&self) -> Vec<Value> {
        assert_eq!(self.status, Some(0), "{self:?}");
        serde_json::Deserializer::from_str(&self.out).into_iter().map(Result::unwrap).collect()
    }

    #[track_caller]
    pub fn fails(&self, status: i32, phrases: &[&str]) {
        assert_eq!(self.status, Some(status), "{self:?}");
        assert!(phrases.iter().all(|phrase| self.err.contains(phrase)), "{phrases:?}: {self:?}");
        assert!(!self.err.contains(SECRET), "{self:?}");
    }
}

pub fn run(arguments: &str) -> Run {
    Run::of(endomul(arguments), "")
}

/// Runs `mul` on secp256k1, with `text` as its file.
pub fn mul_file(options: &str, text: impl AsRef<[u8]>) -> Run {
    Run::of(endomul(&format!("mul --curve secp256k1 --input - {options}")), text)
}

/// Runs `mul` on secp256k1, with the files `key.txt` and `text`.
pub fn with_key(key: impl AsRef<[u8]>, options: &str, text: impl AsRef<[u8]>) -> Run {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("key.txt"), key).unwrap();
    let mut command =
        endomul(&format!("mul --curve k256 --scalar-file key.txt --input - {options}"));
    command.current_dir(&folder);
    Run::of(command, text)
}

/// Where the files that other tools wrote are.
pub const TOOLS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/tools");

/// A point of secp256k1 whose y is even, in SEC 1's compressed form.
pub fn compressed(point: &str) -> String {
    format!("02{}", &point[2..66])
}

pub fn all_curves() -> Vec<Value> {
    let curves = run("curves --json").json()[0].as_array().unwrap().clone();
    assert!(!curves.is_empty());
    curves
}

pub fn integer(text: &str) -> BigInt {
    BigInt::parse_bytes(text.replace("0x", "").as_bytes(), 16).unwrap()
}
