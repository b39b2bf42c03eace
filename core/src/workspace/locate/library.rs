//! The skills that one agent has, and the name that each is approved under.

use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};

use serde::Deserialize;

use super::{InstalledAgent, SkillFolder, UnreadFolder};
use crate::skill::INSTRUCTIONS;
use crate::text::{self, excerpt, printable_path};
use crate::workspace::Framework;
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
    /// The folders that could not be searched.
    pub unread: Vec<UnreadFolder>,
    /// For each name, how many of the skills could go by it.
    claims: HashMap<String, usize>,
}

impl SkillLibrary {
    /// Searches the agent's folders.
    pub fn of(agent: InstalledAgent) -> Self {
        let (mut skills, mut unread, mut claims) = (BTreeSet::new(), Vec::new(), HashMap::new());
        for found in agent.skill_folders.iter().flat_map(SkillFolder::skills) {
            match found {
                Ok(skill) => drop(skills.insert(skill)),
                Err(folder) => unread.push(folder),
            }
        }
        for name in skills.iter().flat_map(|skill| BTreeSet::from(names(&agent, skill))) {
            *claims.entry(name).or_default() += 1;
        }
        Self { agent, skills, unread, claims }
    }

    /// The name in the lock file of the skill that is in `folder`, or is about to be installed there.
    ///
    /// That is the folder's own name. Hermes can have several skills of one name, whose approvals would replace each
    /// other, so those go by `category/name`, or by their whole path if that is shared too.
    pub fn approval_name(&self, folder: &Path) -> String {
        let own_claims = usize::from(self.skills.contains(folder));
        let is_free = |name: &String| {
            self.agent.framework != Framework::Hermes || self.claims.get(name).is_none_or(|all| *all <= own_claims)
        };
        names(&self.agent, folder).into_iter().find(is_free).unwrap_or_else(|| folder.to_string_lossy().into_owned())
    }

    /// The agent's own path to `folder`, if it loads a skill from there.
    pub fn locate(&self, folder: &Path) -> Option<&Path> {
        let by_identity = || self.skills.iter().find(|skill| fs::is_same_file(skill, folder));
        self.skills.get(folder).or_else(by_identity).map(PathBuf::as_path)
    }

    /// The skill that a person means by its folder's name, by `category/name`, or by the name in its front matter.
    pub fn find(&self, name: &str) -> Result<Option<&Path>, Error> {
        let as_path = name.replacen(':', "/", 1);
        let is_meant = |skill: &&PathBuf| {
            names(&self.agent, skill).iter().any(|own| own == name || *own == as_path)
                || declared_name(skill).is_some_and(|declared| declared == name)
        };
        match self.skills.iter().filter(is_meant).collect::<Vec<_>>()[..] {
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

/// The `name` in a skill's front matter, if it has one that can be read.
fn declared_name(folder: &Path) -> Option<String> {
    #[derive(Deserialize)]
    struct FrontMatter {
        name: String,
    }
    let bytes = fs::read(folder.join(INSTRUCTIONS), MAX_INSTRUCTIONS_BYTES).ok()?;
    let instructions = text::decode(&bytes).ok()?;
    let (yaml, _) = instructions.strip_prefix("---")?.split_once("\n---")?;
    serde_saphyr::from_str::<FrontMatter>(yaml).ok().map(|front_matter| front_matter.name)
}
