//! The hooks of Claude Code and Codex: one event on standard input, and a decision only if there is an objection.
//!
//! Nothing is printed for a call that may go ahead, because an explicit `allow` would skip the user's own permission prompt.

use std::path::{Path, PathBuf};

use clawmark::skill::{Action, Ruling, Session};
use clawmark::workspace::Framework;
use serde_json::{Value, json};

use super::process::Process;
use super::{Question, tools};
use crate::error::{Error, Result};
use crate::{system, ui};

const PROMPT: &str = "UserPromptSubmit";
const TOOL: &str = "PreToolUse";

pub(super) fn answer(
    framework: Framework,
    event: &str,
    request: &Value,
    ask: impl FnOnce(Session, Question) -> Result<Ruling>,
) -> Result<()> {
    let question = match event {
        TOOL => tools::question(request),
        _ => Question::Turn { prompt: request["prompt"].as_str().unwrap_or_default().to_owned() },
    };
    let process = Process::of(framework);
    let ruling = ask(session(framework, event, request, process.as_ref())?, question)?;
    let Some(decision) = decision(event, &ruling) else { return Ok(()) };
    // Without a screen, Claude Code shows only why a prompt was blocked, and Codex not even that.
    let is_shown = framework == Framework::ClaudeCode && event == PROMPT && ruling.action == Action::Block;
    if let Some(process) = process.filter(|process| !is_shown && process.is_headless(framework)) {
        process.tell(&ruling.notice);
    }
    ui::print_json(&decision)
}

fn session(framework: Framework, event: &str, request: &Value, process: Option<&Process>) -> Result<Session> {
    let path = |key: &str| request[key].as_str().map(PathBuf::from);
    let session = Session {
        framework: Some(framework),
        agent: Some("default".into()),
        cwd: path("cwd"),
        id: request["session_id"].as_str().map(str::to_owned),
        program: process.and_then(|process| process.program.clone()),
        overrides_settings: process.is_some_and(|process| process.overrides_settings(framework)),
        ..Session::default()
    };
    if framework != Framework::ClaudeCode {
        // For a tool, Codex gives the folder that the command runs in, which need not be the session's.
        return Ok(Session { projects: path("cwd").filter(|_| event == PROMPT).into_iter().collect(), ..session });
    }

    let project = system::variable("CLAUDE_PROJECT_DIR").map(PathBuf::from).or_else(|| path("cwd"));
    let given = |option: &str| -> Vec<PathBuf> {
        let values = process.iter().flat_map(|process| process.values_of(option));
        values.map(|value| project.as_deref().unwrap_or(Path::new("")).join(value)).collect()
    };
    let plugins = given("--plugin-dir");
    if plugins.iter().any(|plugin| plugin.extension().is_some_and(|end| end == "zip"))
        || !given("--plugin-url").is_empty()
    {
        return Err(Error::new(
            "a plugin was given as an archive or a URL",
            "Unpack it, and pass its folder to --plugin-dir.",
        ));
    }
    Ok(Session {
        projects: project.clone().into_iter().chain(given("--add-dir")).chain(path("directory")).collect(),
        plugins,
        // The folders that a session has added last as long as its process, whereas `/clear` changes its id.
        id: process.map(Process::identity).or(session.id.clone()),
        ..session
    })
}

fn decision(event: &str, Ruling { action, message, notice, .. }: &Ruling) -> Option<Value> {
    let deny = || json!({ "hookEventName": event, "permissionDecision": "deny", "permissionDecisionReason": message });
    Some(match (action, event) {
        (Action::Warn, PROMPT | TOOL) => json!({ "systemMessage": notice }),
        // The other events follow one of those two, which has given the warning. The last two cannot block, and only let
        // the guard note what the session has loaded.
        (Action::Allow | Action::Warn, _) | (_, "SessionStart" | "DirectoryAdded") => return None,
        (_, TOOL | "PreSkillShellCommand") => json!({ "systemMessage": notice, "hookSpecificOutput": deny() }),
        // An editor that hosts Claude Code is not given the reason for a stop.
        (_, "PostToolBatch") => json!({ "continue": false, "stopReason": notice, "systemMessage": notice }),
        _ => json!({ "decision": "block", "reason": notice }),
    })
}
