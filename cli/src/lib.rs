//! The `clawmark` command. It gathers facts, calls the core, and shows the answer.
#![expect(clippy::doc_markdown, reason = "doc comments here are help text, where backticks would show")]

mod commands;
mod data_folder;
mod error;
mod flags;
mod frameworks;
mod hub_link;
mod keys;
mod launcher;
mod options;
#[cfg(all(test, feature = "servers", target_os = "linux"))]
mod reference;
mod secrets;
#[cfg(feature = "servers")]
mod service;
mod system;
mod ui;
mod versions;

use std::ffi::OsString;
use std::num::NonZeroUsize;
use std::path::PathBuf;

use clap::{Args, Parser};
use commands::Command;
use data_folder::DataOption;
use error::Error;
pub use launcher::Launcher;
use serde_json::json;
use ui::Ui;

/// The exit status of a Rust program that has panicked.
const PANICKED: u8 = 101;

const AFTER_HELP: &str = "\
Start here:
  clawmark protect              Have your agents load only the skills that you trust
  clawmark status               See whether your agents' skills are safe
  clawmark review               Read and approve those that are new or changed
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

/// Sign, verify, approve, audit and install the skills of this Hermes profile
#[derive(Parser)]
#[command(name = "clawmark", bin_name = "hermes clawmark", version, max_term_width = 100)]
struct HermesCli {
    #[command(subcommand)]
    command: commands::Skill,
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
    launcher: Launcher,
    ui: Ui,
    data: DataOption,
    threads: Option<NonZeroUsize>,
}

/// A command's exit status.
#[derive(Clone, Copy)]
enum Status {
    Success = 0,
    Rejected = 1,
    /// The command could not do its job, or a part of it.
    Failed = 2,
}

impl Status {
    fn success_if(passed: bool) -> Self {
        if passed { Self::Success } else { Self::Rejected }
    }
}

/// Runs the command, and returns its exit status. As in `std::env::args_os`, the program's name comes first in `args`.
///
/// It never exits the process, and never unwinds into its caller. After a Ctrl-C or SIGTERM, it cleans up and then
/// raises that signal again, so a runtime that calls it must first remove its own handlers for both.
pub fn main(launcher: Launcher, args: impl IntoIterator<Item = OsString>) -> u8 {
    let args: Vec<_> = args.into_iter().collect();
    #[cfg(all(feature = "servers", target_os = "linux"))]
    if let Some(status) = clawmark_sandbox::gate::enter_if_called(&args) {
        return status;
    }
    std::panic::catch_unwind(|| run(launcher, &args) as u8).unwrap_or(PANICKED)
}

fn run(launcher: Launcher, args: &[OsString]) -> Status {
    let parsed = match launcher {
        Launcher::Hermes { .. } => HermesCli::try_parse_from(args)
            .map(|HermesCli { command, common }| Cli { command: Command::Skill(command), common }),
        _ => Cli::try_parse_from(args),
    };
    let Cli { command, common } = match parsed {
        Ok(cli) => cli,
        // clap also reports `--help` and `--version` as errors, which it prints to standard output.
        Err(error) => {
            let _ = error.print();
            if error.use_stderr() && args.iter().take_while(|arg| *arg != "--").any(|arg| arg == "--json") {
                let message = error.to_string();
                let problem = message.trim_start_matches("error: ").split("\n\n").next().unwrap_or_default();
                let _ = ui::print_json(&json!({ "error": Error::new(problem, "Pass --help to see the usage.") }));
            }
            return if error.use_stderr() { Status::Failed } else { Status::Success };
        }
    };
    let context =
        Context { launcher, ui: Ui::new(common.json), data: DataOption::new(common.data), threads: common.threads };
    command.run(&context).unwrap_or_else(|error| {
        context.ui.fail(&error);
        system::die_if_interrupted();
        Status::Failed
    })
}
