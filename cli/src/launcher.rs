//! How the command was started.

use std::path::PathBuf;

use clawmark::workspace::InstalledAgent;

/// What started the command, with the facts that only it has.
#[derive(Debug)]
pub enum Launcher {
    /// The `clawmark` program, or the Python package's script.
    Program,
    /// The npm package's script.
    Npm {
        /// The package's folder, which is also OpenClaw's plugin.
        package: PathBuf,
    },
    /// `hermes clawmark`, which is `clawmark skill` for the profile that Hermes is running.
    Hermes {
        /// The folders that Hermes searches for skills, with the profile's own first.
        skill_folders: Vec<PathBuf>,
        /// The skills that Hermes's plugins have registered: each one's `plugin:skill` name, and its folder.
        plugin_skills: Vec<(String, PathBuf)>,
    },
}

impl Launcher {
    /// What the user types before `verify`, `approve` and the other commands for skills.
    pub(crate) fn skill_command(&self) -> &'static str {
        if matches!(self, Self::Hermes { .. }) { "hermes clawmark" } else { "clawmark skill" }
    }

    /// The Hermes profile that started the command, if one did.
    pub(crate) fn agent(&self) -> Option<InstalledAgent> {
        let Self::Hermes { skill_folders, plugin_skills } = self else { return None };
        InstalledAgent::running_hermes(skill_folders, plugin_skills.iter().map(|(_, folder)| folder))
    }

    /// The folder of the skill that a Hermes plugin has registered under `name`.
    pub(crate) fn plugin_skill(&self, name: &str) -> Option<&PathBuf> {
        let Self::Hermes { plugin_skills, .. } = self else { return None };
        plugin_skills.iter().find(|(registered, _)| registered == name).map(|(_, folder)| folder)
    }
}
