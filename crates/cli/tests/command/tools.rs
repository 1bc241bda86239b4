//! Files that other tools wrote, with results that other tools computed.

use serde::Deserialize;

use crate::support::*;

#[derive(Deserialize)]
struct Index {
    case: Vec<Case>,
}

#[derive(Deserialize)]
struct Case {
    kind: String,
    args: Vec<String>,
    expected: Option<Vec<String>>,
    refuse: Option<String>,
}

#[test]
fn each_gives_its_result_or_names_the_cause() {
    let Index { case: cases } =
        toml::from_str(&std::fs::read_to_string(format!("{TOOLS}/index.toml")).unwrap()).unwrap();
    assert!(cases.len() > 30);
    for Case { kind, args, expected, refuse } in cases {
        let mut command = endomul("");
        command.args(&args).current_dir(TOOLS);
        let run = Run::of(command, "");
        if let Some(expected) = expected {
            assert_eq!(run.lines(), expected, "{kind}");
            continue;
        }
        let files = args.iter().filter(|argument| argument.contains('.'));
        let message = files.fold(run.err.clone(), |message, file| message.replace(file, ""));
        assert!(message.contains(&refuse.unwrap()), "{kind}: {run:?}");
        assert_eq!((run.status, &run.out[..]), (Some(1), ""), "{kind}");
    }
}
