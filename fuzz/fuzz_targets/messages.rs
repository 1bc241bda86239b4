//! The readers of `hash`. A message must arrive as it was written, and no line may be lost.
#![no_main]

use endomul_cli::fuzzing::read_messages;
use libfuzzer_sys::fuzz_target;

fn messages(column: Option<&str>, hex: bool, text: &str) -> Vec<Option<Vec<u8>>> {
    let lines = read_messages(column, hex, text.as_bytes()).unwrap();
    lines.into_iter().map(|(_, message)| message.ok()).collect()
}

fuzz_target!(|bytes: &[u8]| {
    // Whatever the bytes are, they end in messages or in a refusal.
    for (column, hex) in [(None, false), (None, true), (Some("a"), false)] {
        _ = read_messages(column, hex, bytes);
    }
    let hex: String = bytes.iter().map(|byte| format!("{byte:02x}")).collect();
    assert_eq!(messages(None, true, &format!("{hex}\n")), [Some(bytes.to_vec())]);

    let text = String::from_utf8_lossy(bytes).replace(['\r', '\0', '\u{feff}'], "");
    let lines = Vec::from_iter(text.lines().map(|line| Some(line.as_bytes().to_vec())));
    assert_eq!(messages(None, false, &text), lines);
    assert_eq!(messages(None, false, &text.replace('\n', "\r\n")), lines);

    let cells = Vec::from_iter(text.split('|'));
    let rows = cells.iter().map(|cell| format!("1,\"{}\",z\n", cell.replace('"', "\"\"")));
    let found = messages(Some("a"), false, &format!("id,a,b\n{}", String::from_iter(rows)));
    assert!(found.into_iter().eq(cells.iter().map(|cell| Some(cell.as_bytes().to_vec()))));
});
