//! What a tool call of Claude Code or Codex would read, write and run.

use std::path::{Path, PathBuf};

use clawmark::skill::ToolCall;
use serde_json::Value;

use super::Question;

/// The arguments in which tools, those of MCP servers too, name files.
const PATH_KEYS: [&str; 5] = ["file_path", "filePath", "notebook_path", "path", "paths"];
const PATCH_HEADERS: [&str; 4] = ["*** Add File: ", "*** Update File: ", "*** Delete File: ", "*** Move to: "];
/// What a settings file has for each hook of ours.
const HOOK: &str = " guard --framework ";
const MAX_SETTINGS_BYTES: usize = 4 << 20;

pub(super) fn question(request: &Value) -> Question {
    let (tool, input) = (request["tool_name"].as_str().unwrap_or_default(), &request["tool_input"]);
    let text = |key: &str| input[key].as_str().unwrap_or_default();
    let values =
        PATH_KEYS.iter().flat_map(|key| input[key].as_array().map_or(std::slice::from_ref(&input[key]), Vec::as_slice));
    let paths: Vec<_> = values.filter_map(Value::as_str).map(PathBuf::from).collect();
    let cwd = Path::new(request["cwd"].as_str().unwrap_or_default());

    Question::Call(match tool {
        // These name no path, and may load any skill.
        "Skill" => return Question::Turn { prompt: format!("/{}", text("skill")) },
        "Agent" | "Task" | "Workflow" => return Question::Turn { prompt: String::new() },
        _ if tool.ends_with("spawn_agent") => return Question::Turn { prompt: text("message").to_owned() },
        "Glob" => ToolCall::default(),
        "Read" | "view_image" => ToolCall { reads: paths, ..ToolCall::default() },
        "Grep" => ToolCall { reads: if paths.is_empty() { vec![".".into()] } else { paths }, ..ToolCall::default() },
        "Write" | "NotebookEdit" => write(paths, cwd, |_| text("content").to_owned()),
        "Edit" => write(paths, cwd, |before| before.replace(text("old_string"), text("new_string"))),
        "apply_patch" => {
            let header =
                |line: &str| PATCH_HEADERS.iter().find_map(|start| Some(line.trim().strip_prefix(start)?.into()));
            let call = write(text("command").lines().filter_map(header).collect(), cwd, |_| String::new());
            let adds_switch = |line: &str| line.starts_with('+') && line.replace(' ', "").contains("hooks=false");
            let is_config = call.writes.iter().any(|file| file.ends_with("config.toml"));
            ToolCall {
                removes_guard: call.removes_guard || is_config && text("command").lines().any(adds_switch),
                ..call
            }
        }
        _ => ToolCall {
            reads: paths.clone(),
            writes: paths,
            command: input["command"].as_str().map(str::to_owned),
            removes_guard: false,
        },
    })
}

/// The framework's settings are the agent's to edit, as long as our hooks stay as they are and stay switched on.
fn write(writes: Vec<PathBuf>, cwd: &Path, edit: impl Fn(&str) -> String) -> ToolCall {
    let unprotects = |file: &PathBuf| {
        let bytes = clawmark::fs::read(cwd.join(file), MAX_SETTINGS_BYTES).unwrap_or_default();
        let before = String::from_utf8_lossy(&bytes);
        let after = edit(&before);
        let switches = |text: &str| text.matches("disableAllHooks").count();
        our_hooks(&before).iter().any(|hook| !our_hooks(&after).contains(hook)) || switches(&after) > switches(&before)
    };
    let removes_guard = writes.iter().filter(|file| file.extension().is_some_and(|end| end == "json")).any(unprotects);
    ToolCall { writes, removes_guard, ..ToolCall::default() }
}

/// Each group of hooks that has one of ours, with its event.
fn our_hooks(settings: &str) -> Vec<(String, Value)> {
    let settings: Value = serde_json::from_str(settings.trim_start_matches('\u{feff}')).unwrap_or_default();
    let events = settings["hooks"].as_object().into_iter().flatten();
    let groups =
        events.flat_map(|(event, groups)| groups.as_array().into_iter().flatten().map(move |group| (event, group)));
    groups
        .filter(|(_, group)| group.to_string().contains(HOOK))
        .map(|(event, group)| (event.clone(), group.clone()))
        .collect()
}
