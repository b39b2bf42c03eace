//! Where an agent's guard is installed, and whether its framework would run it.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde::Deserialize;
use serde_json::{Map, Value};

use super::{MAX_SETTINGS_BYTES, read_json};
use crate::text::printable_path;
use crate::vocabulary::choices;
use crate::{Digest, Error, fs};

choices! {
    /// When a framework asks Clawmark about a skill, going by its settings.
    #[derive(Default)]
    #[schemars(rename = "SkillGuardStage")]
    pub enum GuardStage {
        /// Never.
        #[default]
        Absent = "none",
        /// Before it installs one.
        Install = "install",
        /// Before its model is given one.
        Load = "load",
    }
}

/// The place of an agent's guard, and what was found there.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct GuardSite {
    /// The framework's settings file in which the guard is switched on.
    pub settings_file: PathBuf,
    /// The folder of the guard's plugin, in a framework whose hooks cannot run a command themselves.
    pub plugin_folder: Option<PathBuf>,
    /// The command that the installed guard runs.
    pub command: Option<Vec<String>>,
    /// What keeps the framework from running a guard that is installed, as a step for the user to take.
    pub obstacle: Option<String>,
    /// Whether the only obstacle is the user's consent to the hooks, which nobody else may give.
    pub awaits_consent: bool,
    /// Whether Hermes runs the guard of our Python package.
    pub(super) is_in_package: bool,
    /// The command of OpenClaw's install policy, if that is ours.
    pub(super) install_policy: Option<Vec<String>>,
    /// Whether OpenClaw loads only the plugins on a list.
    pub(super) has_allow_list: bool,
}

#[derive(Deserialize)]
struct PluginSettings {
    command: Vec<String>,
    files: BTreeMap<String, Digest>,
}

impl GuardSite {
    /// The name of the guard's plugin, and of its folder.
    pub const PLUGIN: &str = "clawmark-guard";
    /// The file in the plugin's folder that has its `command`, and the digests of its `files`.
    pub const PLUGIN_SETTINGS: &str = "guard.json";

    pub(super) fn new(settings_file: PathBuf) -> Self {
        Self { settings_file, ..Self::default() }
    }

    /// The site of a plugin in the folder `plugins`. It is installed if it is enabled, and its files are as they were
    /// written. A framework carries on without a plugin that fails to load.
    pub(super) fn of_plugin(settings_file: PathBuf, plugins: &Path, is_enabled: bool) -> Self {
        let folder = plugins.join(Self::PLUGIN);
        let read_command = || {
            let settings = read_json(&folder.join(Self::PLUGIN_SETTINGS), MAX_SETTINGS_BYTES).ok()?;
            let PluginSettings { command, files } = PluginSettings::deserialize(settings).ok()?;
            let is_intact = |(name, digest): (&String, &Digest)| {
                fs::read(folder.join(name), MAX_SETTINGS_BYTES).is_ok_and(|bytes| Digest::of(bytes) == *digest)
            };
            files.iter().all(is_intact).then_some(command)
        };
        let command = is_enabled.then(read_command).flatten();
        Self { plugin_folder: Some(folder), ..Self::new(settings_file).running(command) }
    }

    pub(super) fn running(self, command: Option<Vec<String>>) -> Self {
        let program = command.iter().flatten().take_while(|word| *word != "guard").map(Path::new);
        let missing = program.filter(|path| path.is_absolute()).find(|path| !fs::is_file(path));
        let obstacle = missing.map(|path| format!("clawmark protect, since {} is gone", printable_path(path)));
        Self { command, obstacle, ..self }
    }

    /// Notes the first obstacle that applies.
    pub(super) fn blocked_if(mut self, applies: bool, step: impl FnOnce() -> String) -> Self {
        if applies && self.obstacle.is_none() {
            self.obstacle = Some(step());
        }
        self
    }

    /// When the framework asks Clawmark.
    pub fn stage(&self) -> GuardStage {
        match self {
            Self { command: Some(_), obstacle: None, .. } | Self { is_in_package: true, obstacle: None, .. } => {
                GuardStage::Load
            }
            Self { install_policy: Some(_), .. } => GuardStage::Install,
            _ => GuardStage::Absent,
        }
    }

    /// The folder of settings that the guard is told to use.
    pub fn skill_settings(&self) -> Option<&Path> {
        let command = self.command.as_ref().or(self.install_policy.as_ref())?;
        command.iter().skip_while(|word| *word != "--settings").nth(1).map(Path::new)
    }
}

/// The value at `path`, with each object on the way made if it is missing.
pub(super) fn value_at<'v>(settings: &'v mut Value, path: &[&str]) -> Result<&'v mut Value, Error> {
    path.iter().try_fold(settings, |value, key| {
        if value.is_null() {
            *value = Map::new().into();
        }
        Ok(value.as_object_mut().ok_or_else(|| misshapen(path))?.entry(*key).or_insert(Value::Null))
    })
}

/// Adds an item to the list at `path`, unless it is there.
pub(super) fn add_item(settings: &mut Value, path: &[&str], item: Value) -> Result<(), Error> {
    match value_at(settings, path)? {
        Value::Array(items) if items.contains(&item) => {}
        Value::Array(items) => items.push(item),
        absent @ Value::Null => *absent = vec![item].into(),
        _ => return Err(misshapen(path)),
    }
    Ok(())
}

/// Changes the value at `path`, if there is one. What the change leaves empty is removed, up to the top.
pub(super) fn shrink(settings: &mut Value, path: &[&str], change: impl FnOnce(&mut Value)) {
    let Some((key, rest)) = path.split_first() else { return change(settings) };
    let Some(object) = settings.as_object_mut() else { return };
    let Some(value) = object.get_mut(*key).filter(|value| !is_empty(value)) else { return };
    shrink(value, rest, change);
    if is_empty(value) {
        object.remove(*key);
    }
}

/// Takes the plugin's name out of the list at `path`.
pub(super) fn unlist_plugin(settings: &mut Value, path: &[&str]) {
    shrink(settings, path, |list| {
        list.as_array_mut().into_iter().for_each(|names| names.retain(|name| name != GuardSite::PLUGIN));
    });
}

fn is_empty(value: &Value) -> bool {
    value.is_null() || value.as_array().is_some_and(Vec::is_empty) || value.as_object().is_some_and(Map::is_empty)
}

fn misshapen(path: &[&str]) -> Error {
    Error::invalid(format!("`{}` does not have the form that the framework reads", path.join(".")), "Fix it.")
}
