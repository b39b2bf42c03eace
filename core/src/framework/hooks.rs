//! The guard as command hooks, which Claude Code and Codex write in the same form.

use serde_json::{Value, json};

use super::guard_site::{add_item, shrink};
use crate::Error;

/// After this time the framework gives up on the guard, and blocks what it asked about.
const TIMEOUT_SECONDS: u64 = 60;

/// One hook of ours in a settings file.
pub(super) struct Hook<'v> {
    /// The number of its group among the event's, and its number within that.
    pub(super) position: (usize, usize),
    pub(super) handler: &'v Value,
}

/// Our hook for an event, if it is asked about everything, waited for, and fails closed.
pub(super) fn find<'v>(settings: &'v Value, event: &str) -> Option<Hook<'v>> {
    let groups = settings["hooks"][event].as_array()?.iter().enumerate();
    groups.filter(|(_, group)| group["matcher"].is_null()).find_map(|(number, group)| {
        let (within, handler) = group["hooks"].as_array()?.iter().enumerate().find(|(_, each)| is_ours(each))?;
        let is_strict = handler["onFailure"] == "block" && handler["async"] != true && handler["if"].is_null();
        is_strict.then_some(Hook { position: (number, within), handler })
    })
}

/// The guard's command, if each of the events has a hook that runs it.
pub(super) fn command(settings: &Value, events: &[&str]) -> Option<Vec<String>> {
    let hooks: Vec<_> = events.iter().map(|event| find(settings, event)).collect::<Option<_>>()?;
    let first = hooks.first()?.handler;
    words(first).filter(|_| hooks.iter().all(|hook| hook.handler["command"] == first["command"]))
}

pub(super) fn add(settings: &mut Value, events: &[&str], command: &[String]) -> Result<(), Error> {
    let line = shlex::try_join(command.iter().map(String::as_str))
        .map_err(|cause| Error::invalid(cause.to_string(), "Install clawmark in another folder."))?;
    let handler = json!({ "type": "command", "command": line, "timeout": TIMEOUT_SECONDS, "onFailure": "block" });
    for event in events {
        // A hook stays in its place, since Codex's consent to it and to all that follow goes by position.
        if let Some((group, within)) = find(settings, event).map(|hook| hook.position) {
            settings["hooks"][event][group]["hooks"][within]["command"] = line.clone().into();
        } else {
            remove(settings, &[event], true);
            add_item(settings, &["hooks", event], json!({ "hooks": [handler] }))?;
        }
    }
    Ok(())
}

/// With `keeps_positions`, a group that is left empty stays if another follows it.
pub(super) fn remove(settings: &mut Value, events: &[&str], keeps_positions: bool) {
    let remove_from = |groups: &mut Vec<Value>| {
        for position in (0..groups.len()).rev() {
            let Some(handlers) = groups[position].get_mut("hooks").and_then(Value::as_array_mut) else { continue };
            let had_ours = handlers.iter().any(is_ours);
            handlers.retain(|handler| !is_ours(handler));
            if had_ours && handlers.is_empty() && !(keeps_positions && position + 1 < groups.len()) {
                groups.remove(position);
            }
        }
    };
    for event in events {
        shrink(settings, &["hooks", event], |groups| groups.as_array_mut().into_iter().for_each(remove_from));
    }
}

fn words(handler: &Value) -> Option<Vec<String>> {
    shlex::split(handler["command"].as_str()?)
}

fn is_ours(handler: &Value) -> bool {
    words(handler).is_some_and(|words| {
        matches!(&words[..], [.., guard, framework, _, settings, _]
            if guard == "guard" && framework == "--framework" && settings == "--settings")
    })
}
