//! The `clawmark` program.

use std::process::ExitCode;

fn main() -> ExitCode {
    clawmark_cli::main(std::env::args_os()).into()
}
