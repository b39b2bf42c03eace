//! Finding every agent and every skill folder, by the rules of the framework that loads them.
//!
//! Auditing, installing, exporting and restoring all ask here. Settings that cannot be resolved with certainty are an
//! error, because a guess would let an audit pass without looking or an export save the wrong memory.

mod hermes;
mod library;
mod openclaw;
mod recognise;
mod skills;
mod variables;

use std::ffi::OsString;
use std::fmt;
use std::path::{Path, PathBuf};

use schemars::JsonSchema;
use serde::Serialize;

pub use library::SkillLibrary;
pub(super) use recognise::recognise;
use skills::Search;
pub use skills::{SkillFolder, UnreadFolder};
use variables::Variables;

use super::Framework;
use crate::text::{excerpt, printable_path};
use crate::vocabulary::choices;
use crate::{Error, fs};

/// The largest settings file of a framework that is read.
const MAX_SETTINGS_BYTES: usize = 4 << 20;
/// The profile name that both frameworks use when none is chosen.
const DEFAULT_PROFILE: &str = "default";

/// A folder in which a framework keeps an agent.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Workspace {
    /// The framework that uses the folder.
    pub framework: Framework,
    /// The folder's path.
    #[serde(serialize_with = "lossy")]
    pub folder: PathBuf,
}

/// An OpenClaw agent or a Hermes profile, as the framework's settings describe it. Its folders need not exist yet.
#[derive(Debug, Clone, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct InstalledAgent {
    /// The framework that runs the agent.
    pub framework: Framework,
    /// OpenClaw's agent id or Hermes's profile name. An agent in another OpenClaw profile is `PROFILE/ID`.
    pub name: String,
    /// Whether the framework uses this agent when none is named.
    pub is_default: bool,
    /// The folder with the agent's persona and memory.
    #[serde(serialize_with = "lossy")]
    pub workspace: PathBuf,
    /// Every folder that the agent loads skills from, except those that ship inside the framework.
    #[schemars(with = "Vec<String>")]
    pub skill_folders: Vec<SkillFolder>,
    /// Whether it has a workspace or settings on this machine.
    #[serde(skip)]
    pub(crate) is_present: bool,
    #[serde(skip)]
    pub(crate) guard: Guard,
    /// The folder of settings that the guard is told to use, if it is told.
    #[serde(skip)]
    pub(crate) guard_settings: Option<PathBuf>,
}

choices! {
    /// When a framework asks Clawmark about a skill, going by its settings.
    #[schemars(rename = "SkillGuard")]
    pub enum Guard {
        /// Never.
        Absent = "none",
        /// Before it installs one.
        Install = "install",
        /// Before its agent reads one.
        Load = "load",
    }
}

impl InstalledAgent {
    /// Its folders of skills, and any other folder from which its framework gives the model instructions about them.
    pub fn searched_folders(&self) -> Vec<SkillFolder> {
        let bundles = || SkillFolder::searched(self.workspace.join("skill-bundles"), Search::HermesBundles);
        self.skill_folders.iter().cloned().chain((self.framework == Framework::Hermes).then(bundles)).collect()
    }

    /// The folder that a new skill for this agent goes into.
    pub fn install_folder(&self) -> PathBuf {
        self.workspace.join("skills")
    }
}

impl From<InstalledAgent> for Workspace {
    fn from(agent: InstalledAgent) -> Self {
        Self { framework: agent.framework, folder: agent.workspace }
    }
}

fn lossy<S: serde::Serializer>(path: &Path, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(&path.display())
}

/// The home folder and the environment variables, by which frameworks choose their folders.
#[derive(Clone)]
pub struct Environment {
    home: PathBuf,
    variables: Variables,
}

impl Environment {
    /// Usually `std::env::home_dir()` and `std::env::vars_os()`.
    pub fn new(home: impl Into<PathBuf>, variables: impl IntoIterator<Item = (OsString, OsString)>) -> Self {
        let (home, mut variables) = (home.into(), Variables(variables.into_iter().collect()));
        variables.set_default("HOME", &home);
        Self { home, variables }
    }

    /// Every agent in every profile, of one framework or of all.
    pub fn agents(&self, framework: Option<Framework>) -> Result<Vec<InstalledAgent>, Error> {
        let mut agents = Vec::new();
        for framework in framework.as_ref().map_or(Framework::ALL, std::slice::from_ref) {
            agents.extend(match framework {
                Framework::OpenClaw => openclaw::all_agents(self)?,
                Framework::Hermes => hermes::all_agents(self)?,
            });
        }
        Ok(agents)
    }

    /// Finds one agent by its framework and name.
    ///
    /// Without a `name`, it is the framework's default agent. Without a `framework`, exactly one framework must have a
    /// match.
    pub fn agent(&self, framework: Option<Framework>, name: Option<&str>) -> Result<InstalledAgent, Error> {
        match (framework, name) {
            (_, Some(name)) => self.named_agent(framework, name),
            (Some(framework), None) => self.default_agent(framework),
            (None, None) => self.only_default_agent(),
        }
    }

    /// Where a framework keeps its default agent, whether or not that folder exists.
    pub fn workspace_of(&self, framework: Framework) -> Result<Workspace, Error> {
        self.default_agent(framework).map(Workspace::from)
    }

    /// The default agent's workspace, if exactly one framework has one on this machine.
    pub fn only_workspace(&self) -> Result<Workspace, Error> {
        self.only_default_agent().map(Workspace::from)
    }

    /// The folders that a framework's default agent loads skills from. A new skill goes into the first.
    pub fn skill_folders(&self, framework: Framework) -> Result<Vec<PathBuf>, Error> {
        Ok(self.default_agent(framework)?.skill_folders.iter().map(|folder| folder.path().to_owned()).collect())
    }

    /// Reads only the active profile, so that an error in another profile does not matter.
    fn default_agent(&self, framework: Framework) -> Result<InstalledAgent, Error> {
        match framework {
            Framework::Hermes => hermes::active_agent(self),
            Framework::OpenClaw => {
                let agents = openclaw::active_agents(self)?;
                agents.iter().find(|agent| agent.is_default).cloned().ok_or_else(|| {
                    let message = format!("OpenClaw has several agents and no default one: {}", names(&agents));
                    Error::invalid(message, "Name the agent, as with --agent, or name the folder.")
                })
            }
        }
    }

    fn only_default_agent(&self) -> Result<InstalledAgent, Error> {
        let agents = Framework::ALL.iter().map(|framework| self.default_agent(*framework));
        let (mut present, absent): (Vec<_>, Vec<_>) =
            agents.collect::<Result<Vec<_>, _>>()?.into_iter().partition(|agent| fs::is_folder(&agent.workspace));
        match present.len() {
            1 => Ok(present.remove(0)),
            0 => {
                let message = format!("there is no agent in {}", workspaces(&absent, " or "));
                Err(Error::invalid(message, "Name the agent's folder."))
            }
            _ => {
                let message = format!("there are agents in {}", workspaces(&present, " and "));
                Err(Error::invalid(message, "Name the framework or the folder."))
            }
        }
    }

    fn named_agent(&self, framework: Option<Framework>, name: &str) -> Result<InstalledAgent, Error> {
        let (mut named, others): (Vec<_>, Vec<_>) =
            self.agents(framework)?.into_iter().partition(|agent| agent.name.eq_ignore_ascii_case(name));
        match named.len() {
            1 => Ok(named.remove(0)),
            0 => {
                let message = format!("there is no agent called {}", excerpt(name));
                Err(Error::invalid(message, format!("Name one of these: {}.", names(&others))))
            }
            _ => {
                let message = format!("agents called {} are in {}", excerpt(name), workspaces(&named, " and "));
                Err(Error::invalid(message, "Name the framework too, or name the folder."))
            }
        }
    }
}

/// The variables are left out, since some are secrets.
impl fmt::Debug for Environment {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Environment").field("home", &self.home).finish_non_exhaustive()
    }
}

fn names(agents: &[InstalledAgent]) -> String {
    excerpt(&agents.iter().map(|agent| agent.name.as_str()).collect::<Vec<_>>().join(", "))
}

fn workspaces(agents: &[InstalledAgent], separator: &str) -> String {
    agents.iter().map(|agent| printable_path(&agent.workspace)).collect::<Vec<_>>().join(separator)
}

/// The last part of a path, or nothing if that is not Unicode.
fn file_name(path: &Path) -> &str {
    path.file_name().and_then(|name| name.to_str()).unwrap_or_default()
}

/// Both frameworks name profiles with letters, digits, `-` and `_`.
fn is_profile_name(name: &str) -> bool {
    name.len() <= 64
        && name.starts_with(|first: char| first.is_ascii_alphanumeric())
        && name.chars().all(|character| character.is_ascii_alphanumeric() || matches!(character, '-' | '_'))
}
