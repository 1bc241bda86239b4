//! Says whether the target has `umaal`, which stable Rust has no `cfg` for.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rustc-check-cfg=cfg(umaal)");
    // ARMv6 brought it. Of the microcontrollers, only those with the DSP extension have it.
    let having = ["arm-", "armv6", "armv7", "armv8", "thumbv7em", "thumbv7neon", "thumbv7a"];
    let target = std::env::var("TARGET").unwrap_or_default();
    // This one is ARMv5.
    let lacks = target == "arm-linux-androideabi";
    if having.iter().any(|prefix| target.starts_with(prefix)) && !lacks {
        println!("cargo::rustc-cfg=umaal");
    }
}
