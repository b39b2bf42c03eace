//! Making sure that OpenClaw's settings lead each agent to the folder that it has on this machine.

use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use super::config::Config;
use super::roster::normalize_id;
use super::{Environment, Paths, Profile};
use crate::framework::guard_site::value_at;
use crate::{Error, fs};

/// Changes a profile's `settings` as little as it can, so that each of its `agents` is listed and lives in the folder
/// given. The active profile has an empty name. If the settings lack a default agent, the first becomes that.
pub(crate) fn place_agents(
    environment: &Environment,
    (profile, state): (&str, &Path),
    settings: &mut Value,
    agents: &[(&str, &Path)],
) -> Result<(), Error> {
    let paths =
        || if profile.is_empty() { Paths::new(environment) } else { Paths::of_profile(environment, profile, state) };
    let named = agents.iter().map(|(name, folder)| (name.split_once('/').unwrap_or(("", name)), *folder));
    let wanted: Vec<_> = named.filter(|((own, _), _)| *own == profile).map(|((_, id), folder)| (id, folder)).collect();

    let entries = settings["agents"]["entries"].as_object().into_iter().flatten();
    if let Some((first, _)) =
        wanted.first().filter(|_| entries.filter(|(_, entry)| entry["default"] == true).count() > 1)
    {
        keep_one_default(&mut settings["agents"], first);
    }
    // Listing one more agent can move another, which had relied on being the only one. So each change is checked.
    for _ in 0..=wanted.len() {
        let content = if settings.is_null() { json!({}) } else { settings.clone() };
        let found = Profile::load_with(paths(), |file| Config::of(content, file))?.workspaces();
        let is_placed = |(id, folder): &&(&str, &Path)| {
            // An agent that either machine has renamed is in its folder under the other name.
            let is_alias =
                |other: &str| found.iter().all(|(each, _)| each != id) && wanted.iter().all(|(each, _)| *each != other);
            found.iter().any(|(other, at)| (other == id || is_alias(other)) && fs::resolved(at) == fs::resolved(folder))
        };
        let Some((id, folder)) = wanted.iter().find(|agent| !is_placed(agent)) else { break };
        entry_of(settings, id)?["workspace"] = folder.to_string_lossy().into();
        if found.iter().all(|(other, _)| other != id) {
            keep_one_default(&mut settings["agents"], wanted[0].0);
        }
    }
    Ok(())
}

impl Profile {
    /// The workspace of each agent, without those that the settings leave in doubt.
    fn workspaces(&self) -> Vec<(String, PathBuf)> {
        let members = self.config.agents.members(|text| self.expand(text)).unwrap_or_default();
        members.iter().filter_map(|member| Some((member.entry.id.clone(), self.workspace(member).ok()?))).collect()
    }
}

/// An agent's own settings, in whichever form the roster has. They are added if they are missing.
fn entry_of<'v>(settings: &'v mut Value, id: &str) -> Result<&'v mut Value, Error> {
    let is_meant = |name: &str| normalize_id(name) == id;
    let roster = value_at(settings, &["agents"])?;
    let listed = roster["list"].as_array().filter(|_| roster["entries"].is_null());
    let Some(position) = listed.map(|list| list.iter().position(|entry| entry["id"].as_str().is_some_and(is_meant)))
    else {
        let key = roster["entries"].as_object().and_then(|entries| entries.keys().find(|key| is_meant(key)).cloned());
        let key = key.as_deref().unwrap_or(id);
        value_at(roster, &["entries", key, "workspace"])?;
        return Ok(&mut roster["entries"][key]);
    };
    let list = roster["list"].as_array_mut().expect("it was found to be a list");
    let position = position.unwrap_or_else(|| {
        list.push(json!({ "id": id }));
        list.len() - 1
    });
    Ok(&mut list[position])
}

/// OpenClaw does not start with several agents unless it knows which one is the default. `preferred` settles a doubt.
fn keep_one_default(roster: &mut Value, preferred: &str) {
    let is_explicit = roster["ownership"] == "explicit";
    let Some(entries) = roster.get_mut("entries").and_then(Value::as_object_mut) else { return };
    let marked = entries.values().filter(|entry| entry["default"] == true).count();
    if entries.len() == 1 || marked == usize::from(!is_explicit) {
        return;
    }
    for (id, entry) in entries.iter_mut().filter_map(|(id, entry)| Some((id, entry.as_object_mut()?))) {
        entry.remove("default");
        entry.extend((!is_explicit && normalize_id(id) == preferred).then(|| ("default".to_owned(), true.into())));
    }
}
