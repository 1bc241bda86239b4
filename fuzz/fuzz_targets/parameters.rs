//! The readers of `import`. Whatever they print must load.
#![no_main]

use libfuzzer_sys::fuzz_target;

fuzz_target!(|bytes: &[u8]| {
    if let Ok(text) = endomul_cli::fuzzing::import(bytes) {
        endomul_params::derive(&text).unwrap();
    }
});
