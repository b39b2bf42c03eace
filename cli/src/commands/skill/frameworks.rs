//! Where each framework keeps its skills.

use std::path::{Path, PathBuf};

use clap::ValueEnum;

use crate::failure::{Failure, Result};
use crate::system;

#[derive(Clone, Copy, ValueEnum)]
pub(crate) enum Framework {
    Openclaw,
    Hermes,
}

impl Framework {
    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Openclaw => "openclaw",
            Self::Hermes => "hermes",
        }
    }

    /// Where a new skill goes.
    pub(crate) fn skills_folder(self) -> Result<PathBuf> {
        Ok(self.skills_folders()?.swap_remove(0))
    }

    pub(super) fn skills_folders(self) -> Result<Vec<PathBuf>> {
        let unknown = || Failure::new("there is no home folder to look for skills in", "Name the folder.");
        let user = std::env::home_dir().ok_or_else(unknown)?;
        let homes = match self {
            Self::Hermes => vec![chosen("HERMES_HOME", &user).unwrap_or_else(|| user.join(".hermes"))],
            Self::Openclaw => {
                let home = chosen("OPENCLAW_HOME", &user).unwrap_or_else(|| user.clone());
                let profile = system::setting::<String>("OPENCLAW_PROFILE", "text")?;
                let profile = profile.filter(|name| !name.eq_ignore_ascii_case("default"));
                let suffix = profile.map(|name| format!("-{name}")).unwrap_or_default();
                let state =
                    chosen("OPENCLAW_STATE_DIR", &home).unwrap_or_else(|| home.join(format!(".openclaw{suffix}")));
                let workspace = chosen("OPENCLAW_WORKSPACE_DIR", &home).unwrap_or_else(|| state.join("workspace"));
                vec![workspace.clone(), workspace.join(".agents"), user.join(".agents"), state]
            }
        };
        Ok(homes.iter().map(|home| home.join("skills")).collect())
    }
}

fn chosen(variable: &str, home: &Path) -> Option<PathBuf> {
    let path = PathBuf::from(system::variable(variable)?);
    Some(path.strip_prefix("~").map_or_else(|_| path.clone(), |rest| home.join(rest)))
}
