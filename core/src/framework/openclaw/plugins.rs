//! The skills that OpenClaw's plugins bring.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde::Deserialize;
use serde_json::Value;

use super::config::read_json5;
use super::normalize;
use crate::framework::{GuardSite, file_name, one_or_many};
use crate::{Error, fs};

const MANIFEST: &str = "openclaw.plugin.json";
/// OpenClaw also loads plugins that were made for other programs, and calls them bundles.
const BUNDLE_MANIFESTS: [&str; 4] =
    [".codex-plugin/plugin.json", ".cursor-plugin/plugin.json", ".claude-plugin/plugin.json", "plugin.json"];
/// Where a bundle has skills without declaring them. A folder with one of these needs no manifest.
const BUNDLE_FOLDERS: [&str; 5] = ["skills", "commands", "agents", "output-styles", ".cursor/commands"];
/// The keys by which a manifest declares folders of skills.
const MANIFEST_KEYS: [&str; 4] = ["skills", "commands", "agents", "outputStyles"];

/// The `plugins` section of OpenClaw's settings.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct PluginSettings {
    pub(super) load: PluginSources,
    enabled: Option<bool>,
    allow: Vec<String>,
    deny: Vec<String>,
    entries: BTreeMap<String, PluginEntry>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct PluginSources {
    pub(super) paths: Vec<String>,
}

#[derive(Deserialize)]
struct PluginEntry {
    enabled: Option<bool>,
    #[serde(default)]
    hooks: Value,
}

impl PluginSettings {
    /// How the guard's plugin stands, given the settings file and the folder of plugins.
    pub(super) fn guard_site(&self, settings_file: PathBuf, extensions: &Path) -> GuardSite {
        let is_ours = |name: &String| name == GuardSite::PLUGIN;
        let is_enabled = self
            .entries
            .get(GuardSite::PLUGIN)
            .is_some_and(|entry| entry.enabled == Some(true) && entry.hooks["allowConversationAccess"] == true);
        let is_allowed = self.allow.is_empty() || self.allow.iter().any(is_ours);
        let site = GuardSite::of_plugin(settings_file, extensions, is_enabled && is_allowed)
            .blocked_if(self.enabled == Some(false), || "openclaw config set plugins.enabled true".into())
            .blocked_if(self.deny.iter().any(is_ours), || {
                format!("take {} out of OpenClaw's plugins.deny", GuardSite::PLUGIN)
            });
        GuardSite { has_allow_list: !self.allow.iter().all(is_ours), ..site }
    }

    /// The skill folders of the plugins in `places`, each of which is a plugin, a file of one, or a folder of them.
    ///
    /// Plugins that OpenClaw installed from npm or git are found through the links that it keeps in `index`.
    pub(super) fn skill_folders(&self, places: &[PathBuf], index: &Path) -> Result<Vec<PathBuf>, Error> {
        let mut folders = Vec::new();
        if self.enabled == Some(false) {
            return Ok(folders);
        }
        for place in places {
            for plugin in plugins_in(place)? {
                folders.extend(self.declared_by(&plugin)?);
            }
        }
        let declared: Vec<PathBuf> = folders.iter().filter_map(|folder| fs::real_path(folder).ok()?).collect();
        for link in fs::subfolders(index)? {
            let is_new = |skill: &PathBuf| !declared.iter().any(|folder| skill.starts_with(folder));
            folders.extend(fs::real_path(&link)?.filter(|skill| is_new(skill) && !ships_with_openclaw(skill)));
        }
        Ok(folders)
    }

    fn declared_by(&self, plugin: &Path) -> Result<Vec<PathBuf>, Error> {
        let (manifest, id, usual) = if fs::is_file(&plugin.join(MANIFEST)) {
            let manifest = read_json5(&plugin.join(MANIFEST))?;
            let id = manifest["id"].as_str().unwrap_or_default().to_owned();
            (manifest, id, &[][..])
        } else {
            let file = BUNDLE_MANIFESTS.iter().map(|name| plugin.join(name)).find(|file| fs::is_file(file));
            let manifest = file.map(|file| read_json5(&file)).transpose()?.unwrap_or_default();
            let id = slug(manifest["name"].as_str().unwrap_or(file_name(plugin)));
            (manifest, id, &BUNDLE_FOLDERS[..])
        };
        if !self.is_enabled(&id) {
            return Ok(Vec::new());
        }
        let declared = MANIFEST_KEYS.iter().flat_map(|key| one_or_many(&manifest[key])).filter_map(Value::as_str);
        let folders = usual.iter().copied().chain(declared).map(|folder| normalize(&plugin.join(folder.trim())));
        Ok(folders.filter(|folder| !fs::is_absent(folder)).collect())
    }

    fn is_enabled(&self, id: &str) -> bool {
        let is_in = |list: &[String]| list.iter().any(|listed| listed.trim().eq_ignore_ascii_case(id));
        let is_switched_off = self.entries.get(id).is_some_and(|entry| entry.enabled == Some(false));
        !is_switched_off && !is_in(&self.deny) && (self.allow.is_empty() || is_in(&self.allow))
    }
}

fn plugins_in(place: &Path) -> Result<Vec<PathBuf>, Error> {
    let is_plugin = |folder: &Path| {
        let mut signs = [MANIFEST].into_iter().chain(BUNDLE_MANIFESTS).chain(BUNDLE_FOLDERS);
        signs.any(|name| !fs::is_absent(&folder.join(name)))
    };
    let mut plugins = fs::subfolders(place)?;
    plugins.retain(|folder| !file_name(folder).starts_with('.') && is_plugin(folder));
    let own = place.parent().filter(|_| fs::is_file(place)).unwrap_or(place);
    if fs::is_file(&own.join(MANIFEST)) {
        plugins.clear();
    }
    plugins.extend(is_plugin(own).then(|| own.to_owned()));
    Ok(plugins)
}

/// The id that OpenClaw makes of a bundle's name.
fn slug(name: &str) -> String {
    let words = name.split(|character: char| !character.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    words.collect::<Vec<_>>().join("-").to_ascii_lowercase()
}

/// Whether a skill is in one of the plugins inside OpenClaw's own package.
fn ships_with_openclaw(skill: &Path) -> bool {
    skill.ancestors().any(|package| {
        let is_bundled = ["dist/extensions", "dist-runtime/extensions", "extensions"]
            .iter()
            .any(|plugins| skill.starts_with(package.join(plugins)));
        is_bundled && fs::is_file(&package.join("openclaw.mjs"))
    })
}
