//! How the command was started.

use std::ffi::OsString;
use std::path::PathBuf;

use clawmark::workspace::InstalledAgent;

use crate::error::{Error, Result};
use crate::system;

/// What started the command, with the facts that only it has.
#[derive(Debug)]
pub enum Launcher {
    /// The `clawmark` program.
    Program,
    /// The Python package's script.
    Python {
        /// The words that start it again, from any folder.
        command: Vec<OsString>,
    },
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

    /// The words by which a framework can start this command in the months to come.
    pub(crate) fn lasting_command(&self) -> Result<Vec<OsString>> {
        let running = std::env::current_exe().map_err(|cause| Error::because("cannot find this program", cause))?;
        // A link on the `PATH` outlasts an upgrade, whereas the place that it leads to may have a version in its name.
        let on_path =
            |name| system::find_program(name).filter(|found| found.canonicalize().is_ok_and(|real| real == running));
        match self {
            Self::Python { command } => Ok(command.clone()),
            Self::Npm { package } if package.iter().any(|part| part == "_npx") => {
                Err(Error::new("this copy is in npx's cache, which does not last", "Install clawmark, and run that."))
            }
            Self::Npm { package } => {
                Ok(vec![on_path("node").unwrap_or(running.clone()).into(), package.join("dist/cli.js").into()])
            }
            _ => Ok(vec![on_path("clawmark").unwrap_or(running.clone()).into()]),
        }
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
