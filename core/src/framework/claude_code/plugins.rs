//! The skills and commands of Claude Code's plugins.

use std::path::{Path, PathBuf};

use serde_json::Value;

use super::Layers;
use crate::framework::search::Search;
use crate::framework::{Environment, MAX_SETTINGS_BYTES, SkillFolder, one_or_many, plugin_manifest, read_json};
use crate::{Error, fs};

pub(super) struct Plugin {
    folder: PathBuf,
    /// What its marketplace's entry declares for it, beside its own manifest.
    entry: Value,
}

/// The plugins that are installed and not disabled, and those that the session was started with.
pub(super) fn installed(
    home: &Path,
    projects: &[PathBuf],
    layers: &Layers,
    environment: &Environment,
) -> Result<Vec<Plugin>, Error> {
    let store = environment.variables.literal_path("CLAUDE_CODE_PLUGIN_CACHE_DIR")?;
    let store = store.unwrap_or_else(|| home.join("plugins"));
    let read = |name| read_json(&store.join(name), MAX_SETTINGS_BYTES);
    let (installed, marketplaces) = (read("installed_plugins.json")?, read("known_marketplaces.json")?);

    let mut plugins = Vec::new();
    for (id, copies) in installed["plugins"].as_object().into_iter().flatten() {
        let marketplace = &marketplaces[id.rsplit_once('@').map_or("", |(_, marketplace)| marketplace)];
        let is_loaded = |copy: &&Value| {
            let is_here = |own: &str| projects.iter().any(|project| project.starts_with(own));
            let is_enabled = |value: bool| layers.agree_on("enabledPlugins", id, &value.into());
            is_enabled(true) || !is_enabled(false) && copy["projectPath"].as_str().is_none_or(is_here)
        };
        plugins.extend(one_or_many(copies).iter().filter(is_loaded).filter_map(|copy| Plugin::of(copy, marketplace)));
    }

    let listed = environment.variables.get("CLAUDE_CODE_PLUGIN_DIRS").into_iter().flat_map(std::env::split_paths);
    for folder in environment.plugins.iter().cloned().chain(listed) {
        // A folder that is not a plugin itself may hold several.
        let is_plugin = |folder: &PathBuf| fs::is_file(&folder.join(plugin_manifest::CLAUDE_CODE));
        let within = if is_plugin(&folder) { Vec::new() } else { fs::subfolders(&folder)? };
        plugins.extend(within.into_iter().filter(is_plugin).chain([folder]).map(Plugin::at));
    }
    Ok(plugins)
}

impl Plugin {
    pub(super) fn at(folder: PathBuf) -> Self {
        Self { folder, entry: Value::Null }
    }

    /// A plugin of a marketplace on this machine is loaded from there, and any other from its installed copy.
    fn of(copy: &Value, marketplace: &Value) -> Option<Self> {
        let entry = copy["entryDeclarations"].clone();
        let in_place = || {
            let local =
                marketplace["installLocation"].as_str().filter(|_| marketplace["source"]["source"] == "directory");
            plugin_manifest::paths(Path::new(local?), &entry["relativeSource"]).pop()
        };
        Some(Self { folder: in_place().or_else(|| copy["installPath"].as_str().map(PathBuf::from))?, entry })
    }

    pub(super) fn skill_folders(&self) -> Vec<SkillFolder> {
        let Self { folder, entry } = self;
        let manifest = plugin_manifest::read(folder, plugin_manifest::CLAUDE_CODE);
        let declared = |key: &str| [&manifest, entry].map(|each| plugin_manifest::paths(folder, &each[key])).concat();
        let (mut skills, mut commands) = (declared("skills"), declared("commands"));
        // Plugins that share the top of their marketplace each have only the skills that their entry lists.
        if entry["relativeSource"] != "./" || entry["skills"].is_null() {
            skills.push(folder.join("skills"));
        }
        commands.push(folder.join("commands"));
        // A manifest can also hold a command's whole text.
        let mut inline = manifest["commands"].as_object().into_iter().flatten();
        commands.extend(
            inline.any(|(_, command)| !command["content"].is_null()).then(|| folder.join(plugin_manifest::CLAUDE_CODE)),
        );

        let skills =
            skills.into_iter().map(|path| SkillFolder::searched(path, Search::Children { may_be_a_skill: true }));
        let commands = commands.into_iter().map(|path| SkillFolder::searched(path, Search::Commands));
        let itself = fs::is_file(&folder.join(crate::skill::INSTRUCTIONS))
            .then(|| SkillFolder::searched(folder, Search::Itself));
        skills.chain(commands).chain(itself).collect()
    }
}
