//! The skills that one agent has, and which of them a person means.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::{InstalledAgent, UnreadFolder};
use crate::skill::{INSTRUCTIONS, declared_name};
use crate::text::{excerpt, printable_path};
use crate::{Error, fs};

/// How much of a `SKILL.md` is searched for its front matter.
const MAX_INSTRUCTIONS_BYTES: usize = 1 << 20;

/// The skills that an agent had when its folders were searched.
#[derive(Debug)]
#[non_exhaustive]
pub struct SkillLibrary {
    /// The agent that loads them.
    pub agent: InstalledAgent,
    /// The folder of each skill.
    pub skills: BTreeSet<PathBuf>,
    /// The files outside any skill that the framework also gives its model.
    pub loose_files: BTreeSet<PathBuf>,
    /// The folders that could not be searched.
    pub unread: Vec<UnreadFolder>,
}

impl SkillLibrary {
    /// Searches the agent's folders.
    pub fn of(agent: InstalledAgent) -> Self {
        let mut library = Self { agent, skills: BTreeSet::new(), loose_files: BTreeSet::new(), unread: Vec::new() };
        for folder in library.agent.searched_folders() {
            let found = folder.search();
            library.skills.extend(found.skills);
            library.loose_files.extend(found.loose_files);
            library.unread.extend(found.unread);
        }
        library
    }

    /// The agent's own path to `folder`, if it loads a skill or a loose file from there.
    pub fn locate(&self, folder: &Path) -> Option<&Path> {
        let by_identity = || self.skills.iter().chain(&self.loose_files).find(|skill| fs::is_same_file(skill, folder));
        self.skills.get(folder).or_else(by_identity).map(PathBuf::as_path)
    }

    /// The skill that a person means by its folder's name, by `category/name`, or by the name in its front matter.
    pub fn find(&self, name: &str) -> Result<Option<&Path>, Error> {
        let as_path = name.replacen(':', "/", 1);
        let is_meant = |skill: &&PathBuf| {
            names(&self.agent, skill).iter().any(|own| own == name || *own == as_path)
                || fs::read(skill.join(INSTRUCTIONS), MAX_INSTRUCTIONS_BYTES)
                    .is_ok_and(|bytes| declared_name(&bytes).as_deref() == Some(name))
        };
        match self.skills.iter().chain(&self.loose_files).filter(is_meant).collect::<Vec<_>>()[..] {
            [] => Ok(None),
            [skill] => Ok(Some(skill)),
            [one, other, ..] => {
                let [one, other] = [one, other].map(|skill| printable_path(skill));
                let problem = format!("both {one} and {other} are called {}", excerpt(name));
                Err(Error::invalid(problem, "Give it as category/name, or name its folder."))
            }
        }
    }
}

/// The folder's own name, and its path below the folder of skills that holds it.
fn names(agent: &InstalledAgent, folder: &Path) -> [String; 2] {
    let mut below = agent.skill_folders.iter().filter_map(|root| folder.strip_prefix(root.path()).ok());
    let relative = below.find(|path| path.file_name().is_some()).unwrap_or(folder);
    let own = folder.file_name().unwrap_or_default().to_string_lossy().into_owned();
    [own, relative.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")]
}
