//! The `clawmark` program.

use std::process::ExitCode;

fn main() -> ExitCode {
    clawmark_cli::main(clawmark_cli::Launcher::Program, std::env::args_os()).into()
}
