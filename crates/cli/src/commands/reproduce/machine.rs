//! Describes the machine on which the times were measured.

use std::process::Command;

use endomul::curves::SECP256K1;

use crate::options;

/// The processor, its cores and the backend.
pub fn description() -> String {
    let cpu = cpu_name().unwrap_or_else(|| std::env::consts::ARCH.into());
    let cores = match options::cores() {
        1 => "1 core".into(),
        count => format!("{count} cores"),
    };
    format!("{}, {cores}, backend {}", cpu.trim(), SECP256K1.backend())
}

fn cpu_name() -> Option<String> {
    if cfg!(target_os = "macos") {
        let answer =
            Command::new("/usr/sbin/sysctl").args(["-n", "machdep.cpu.brand_string"]).output();
        String::from_utf8(answer.ok()?.stdout).ok().filter(|name| !name.is_empty())
    } else if cfg!(windows) {
        std::env::var("PROCESSOR_IDENTIFIER").ok()
    } else {
        let facts = std::fs::read_to_string("/proc/cpuinfo").ok()?;
        let line = facts.lines().find(|line| line.starts_with("model name"))?;
        line.split_once(':').map(|(_, name)| name.into())
    }
}
