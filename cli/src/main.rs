//! The `clawmark` command. It gathers facts, calls the core, and shows the answer.
#![expect(clippy::doc_markdown, reason = "doc comments here are help text, where backticks would show")]

mod builder;
mod commands;
mod data_folder;
mod failure;
mod frameworks;
mod hub_link;
mod keys;
mod options;
#[cfg(all(test, target_os = "linux"))]
mod reference;
mod secrets;
mod service;
mod system;
mod ui;

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Args, Parser};
use commands::Command;
use data_folder::DataFolder;
use ui::Ui;

const AFTER_HELP: &str = "\
Start here:
  clawmark demo                 See it work, with no set-up
  clawmark key new              Make your key
  clawmark init tally           Make an agent
  clawmark pack tally           Sign it into tally.claw
  clawmark verify tally.claw    Judge it
  clawmark run tally            Try it in the sandbox
  clawmark export               Pack your OpenClaw or Hermes agent, without its secrets

Exit status: 0 accepted or done, 1 rejected, 2 the command could not do its job.";

/// Check what AI agents pass each other: signed bundles, avatars, listings and admissions
#[derive(Parser)]
#[command(name = "clawmark", version, after_help = AFTER_HELP, max_term_width = 100)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    common: Common,
}

#[derive(Args)]
#[command(next_help_heading = "Common options")]
struct Common {
    /// Print one JSON object
    #[arg(long, global = true)]
    json: bool,
    /// The folder with your key and trust lists [default: CLAWP2P_DATA_DIR, else ~/.clawp2p]
    #[arg(long, global = true, value_name = "DIR")]
    data: Option<PathBuf>,
    /// How many threads to use [default: one for each core]
    #[arg(long, global = true, value_name = "N")]
    threads: Option<NonZeroUsize>,
}

/// What every command is given.
struct Context {
    ui: Ui,
    data: DataFolder,
    threads: Option<NonZeroUsize>,
}

/// How a command that did its job came out.
#[derive(Clone, Copy)]
enum Status {
    Success = 0,
    Rejected = 1,
}

impl Status {
    fn success_if(passed: bool) -> Self {
        if passed { Self::Success } else { Self::Rejected }
    }
}

fn main() -> ExitCode {
    #[cfg(target_os = "linux")]
    if let Some(status) = clawmark_sandbox::gate::enter_if_called() {
        return status;
    }
    let Cli { command, common } = Cli::parse();
    let context = Context { ui: Ui::new(common.json), data: DataFolder::new(common.data), threads: common.threads };
    match command.run(&context) {
        Ok(status) => ExitCode::from(status as u8),
        Err(failure) => {
            context.ui.fail(&failure);
            system::die_if_interrupted();
            ExitCode::from(2)
        }
    }
}
