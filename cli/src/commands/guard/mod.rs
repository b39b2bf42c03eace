//! `clawmark guard`, which a framework runs before each turn and each tool call.

mod hook;
mod process;
mod tools;

use std::path::{Path, PathBuf};

use clap::Args;
use clawmark::DataFolder;
use clawmark::skill::{Ruling, Session, ToolCall};
use clawmark::workspace::Framework;
use clawmark_operations::guard::{GuardCall, GuardOptions, GuardTurn};
use clawmark_operations::{Clock, Threads};
use serde::Deserialize;
use serde_json::Value;

use super::run;
use crate::error::{Error, Result};
use crate::{Context, Status, frameworks, system, ui};

/// A hook is sent whole files that a tool is about to write, and whatever a batch of tools has printed.
const MAX_REQUEST_BYTES: usize = 256 << 20;

#[derive(Args)]
pub(crate) struct Guard {
    /// The framework that asks, if it is one of these
    #[arg(long, value_parser = frameworks::parser(), ignore_case = true)]
    framework: Option<Framework>,
    /// The folder of settings [default: skills in the data folder]
    #[arg(long, value_name = "DIR")]
    settings: Option<PathBuf>,
}

/// What a plugin asks. The fields are those of `guard_turn` and `guard_call`.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Request {
    event: Event,
    agent: Option<String>,
    cwd: Option<PathBuf>,
    #[serde(default)]
    skill_folders: Vec<PathBuf>,
    #[serde(default)]
    skills: Vec<PathBuf>,
    #[serde(default)]
    reads: Vec<PathBuf>,
    #[serde(default)]
    writes: Vec<PathBuf>,
    command: Option<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Event {
    Turn,
    Call,
}

enum Question {
    Turn { prompt: String },
    Call(ToolCall),
}

impl Guard {
    /// Any error ends it with status 2, which a hook takes for a refusal, and a plugin for no ruling.
    pub(super) fn run(self, context: &Context) -> Result<Status> {
        self.answer(context).map(|()| Status::Success).map_err(|Error { message, hint }| {
            let steps = "Run `clawmark status` to see what is wrong, or `clawmark unprotect` to remove the guard.";
            let hint = hint.map_or_else(|| steps.to_owned(), |hint| format!("{hint} {steps}"));
            Error::new(format!("Clawmark could not check this agent's skills: {message}"), hint)
        })
    }

    fn answer(&self, context: &Context) -> Result<()> {
        let settings = context.data.path_or(self.settings.as_deref(), DataFolder::skill_settings)?;
        let ask = |session, question| {
            let threads = Threads { threads: context.threads.or_else(|| std::thread::available_parallelism().ok()) };
            ask(GuardOptions { settings: &settings, session, threads, clock: Clock::default() }, question)
        };
        let misread = |cause| Error::because("the request cannot be read", cause);
        let request: Value = system::with_input(Path::new("-"), MAX_REQUEST_BYTES as u64, |input| {
            serde_json::from_slice(&input.read(MAX_REQUEST_BYTES)?).map_err(misread)
        })?;
        if let (Some(framework), Some(event)) = (self.framework, request["hook_event_name"].as_str()) {
            return hook::answer(framework, event, &request, ask);
        }

        let Request { event, agent, cwd, skill_folders, skills, reads, writes, command } =
            serde_json::from_value(request).map_err(misread)?;
        let session = Session { framework: self.framework, agent, skill_folders, skills, cwd, ..Session::default() };
        let question = match event {
            Event::Turn => Question::Turn { prompt: String::new() },
            Event::Call => Question::Call(ToolCall { reads, writes, command, removes_guard: false }),
        };
        ui::print_json(&ask(session, question)?)
    }
}

fn ask(options: GuardOptions<'_>, question: Question) -> Result<Ruling> {
    match question {
        Question::Turn { prompt } => run(GuardTurn { options, prompt: Some(&prompt) }),
        Question::Call(call) => run(GuardCall { options, call }),
    }
}
