//! The conformance cases as a Cargo test, so that cargo-mutants can put its mutants to them.

use std::process::Command;

#[test]
#[ignore = "scripts/test runs the cases on every adapter at once"]
fn every_case_passes() -> std::io::Result<()> {
    let adapter = concat!("rust=", env!("CARGO_BIN_EXE_clawmark-adapter"));
    assert!(Command::new("python3").args(["../../run.py", adapter]).status()?.success());
    Ok(())
}
