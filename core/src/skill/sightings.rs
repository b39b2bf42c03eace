//! What guards have learnt from running frameworks, which no settings file tells.
//!
//! It is a cache. If the file is lost or damaged, the guards fill it again.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::inventory::is_skill;
use crate::workspace::{Framework, InstalledAgent};
use crate::{Digest, Error, fs};

const FILE: &str = "guard.cache";
const MAX_FILE_BYTES: usize = 16 << 20;
const MAX_SESSIONS: usize = 200;

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Sightings {
    /// The skills that a guard has rejected.
    pub(super) rejected: BTreeSet<Sighting>,
    /// The recent sessions, oldest first.
    sessions: Vec<SessionMemory>,
}

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct SessionMemory {
    id: String,
    pub(super) projects: BTreeSet<PathBuf>,
    /// Each version of a skill that was there while it was rejected.
    pub(super) rejected: BTreeSet<(PathBuf, Option<Digest>)>,
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(super) struct Sighting {
    pub(super) framework: Option<Framework>,
    pub(super) agent: Option<String>,
    pub(super) path: PathBuf,
}

impl Sighting {
    /// Whether the agent may be the one that was about to load the skill.
    pub(super) fn may_be_of(&self, agent: &InstalledAgent) -> bool {
        self.framework == Some(agent.framework) && self.agent.as_ref().is_none_or(|name| *name == agent.name)
    }
}

impl Sightings {
    pub(super) fn load(settings: &Path) -> Self {
        let bytes = fs::read(settings.join(FILE), MAX_FILE_BYTES).unwrap_or_default();
        serde_json::from_slice(&bytes).unwrap_or_default()
    }

    /// Applies `change`. Most change nothing, and then take no lock and write no file.
    pub(super) fn update<T>(settings: &Path, change: impl Fn(&mut Self) -> T) -> Result<T, Error> {
        let (file, before) = (settings.join(FILE), Self::load(settings));
        let mut after = before.clone();
        let result = change(&mut after);
        if after == before {
            return Ok(result);
        }
        let _lock = fs::lock(&file);
        let mut sightings = Self::load(settings);
        let result = change(&mut sightings);
        let json = serde_json::to_vec(&sightings)
            .map_err(|_| Error::invalid("a folder's name is not Unicode", "Rename the folder."))?;
        fs::write_expendable(&file, &json).map(|()| result)
    }

    pub(super) fn add_rejected(&mut self, rejected: impl Iterator<Item = Sighting>) {
        self.rejected.extend(rejected);
        self.rejected.retain(|sighting| is_skill(&sighting.path));
    }

    pub(super) fn session(&mut self, id: &str) -> &mut SessionMemory {
        let position = self.sessions.iter().position(|known| known.id == id).unwrap_or_else(|| {
            self.sessions.drain(..self.sessions.len().saturating_sub(MAX_SESSIONS - 1));
            self.sessions.push(SessionMemory { id: id.to_owned(), ..SessionMemory::default() });
            self.sessions.len() - 1
        });
        &mut self.sessions[position]
    }
}
