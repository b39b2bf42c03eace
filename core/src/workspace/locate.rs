//! Finding a workspace, as its framework would.

use std::collections::HashMap;
use std::ffi::OsString;
use std::fmt;
use std::path::{Path, PathBuf};

use schemars::JsonSchema;
use serde::Serialize;
use serde_json::Value;

use super::Framework;
use super::framework::{Base, Clue};
use super::identity::Identity;
use crate::text::{self, excerpt, printable_path};
use crate::{Error, fs};

const MAX_SETTINGS_BYTES: usize = 4 << 20;
/// What both frameworks call the absence of a profile.
const NO_PROFILE: &str = "default";

/// A folder in which a framework keeps an agent.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Workspace {
    /// Whose it is.
    pub framework: Framework,
    /// Where it is.
    #[serde(serialize_with = "lossy")]
    pub folder: PathBuf,
}

fn lossy<S: serde::Serializer>(path: &Path, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(&path.display())
}

/// What frameworks choose their folders by.
#[derive(Clone)]
pub struct Environment {
    home: PathBuf,
    variables: HashMap<OsString, OsString>,
}

impl Environment {
    /// Usually `std::env::home_dir()` and `std::env::vars_os()`.
    pub fn new(home: impl Into<PathBuf>, variables: impl IntoIterator<Item = (OsString, OsString)>) -> Self {
        Self { home: home.into(), variables: variables.into_iter().filter(|(_, value)| !value.is_empty()).collect() }
    }

    /// Where a framework keeps its agent, whether or not that folder exists.
    pub fn workspace_of(&self, framework: Framework) -> Result<Workspace, Error> {
        Ok(Workspace { framework, folder: self.folder(framework, &Base::Workspace)? })
    }

    /// The workspace of the one framework that has one here.
    pub fn only_workspace(&self) -> Result<Workspace, Error> {
        let usual: Vec<_> =
            Framework::ALL.iter().map(|framework| self.workspace_of(*framework)).collect::<Result<_, _>>()?;
        let present: Vec<&Workspace> = usual.iter().filter(|workspace| workspace.folder.is_dir()).collect();
        let list = |workspaces: &[&Workspace], joint| {
            workspaces.iter().map(|workspace| printable_path(&workspace.folder)).collect::<Vec<_>>().join(joint)
        };
        match present[..] {
            [only] => Ok(only.clone()),
            [] => {
                let problem = format!("there is no agent in {}", list(&usual.iter().collect::<Vec<_>>(), " or "));
                Err(Error::invalid(problem, "Name the agent's folder."))
            }
            _ => Err(Error::invalid(
                format!("there are agents in {}", list(&present, " and ")),
                "Name the framework or the folder.",
            )),
        }
    }

    /// The folders that a framework loads skills from. A new skill goes into the first.
    pub fn skill_folders(&self, framework: Framework) -> Result<Vec<PathBuf>, Error> {
        framework.layout().skills.iter().map(|(base, path)| Ok(self.folder(framework, base)?.join(path))).collect()
    }

    fn folder(&self, framework: Framework, base: &Base) -> Result<PathBuf, Error> {
        let layout = framework.layout();
        let chosen = layout.home_variable.and_then(|name| self.variable(name));
        let home = chosen.map_or_else(|| self.home.clone(), |path| expand(path, &self.home));
        let follow = |clues: &[Clue], within: &Path| {
            let found = clues.iter().find_map(|clue| self.follow(clue, within, &home).transpose());
            found.unwrap_or_else(|| Ok(within.to_owned()))
        };
        match base {
            Base::Home => Ok(self.home.clone()),
            Base::State => follow(layout.state, &home),
            Base::Workspace => follow(layout.workspace, &follow(layout.state, &home)?),
        }
    }

    fn follow(&self, clue: &Clue, within: &Path, home: &Path) -> Result<Option<PathBuf>, Error> {
        Ok(match *clue {
            Clue::Variable(name) => self.variable(name).map(|path| expand(path, home)),
            Clue::OnWindows { variable, folder } => {
                self.variable(variable).filter(|_| cfg!(windows)).map(|path| path.join(folder))
            }
            Clue::Profile { variable, prefix } => {
                let name = self.variable(variable).and_then(Path::to_str).and_then(profile);
                name.map(|name| within.join([prefix, name].concat()))
            }
            Clue::ProfileFile { file, within: profiles } => {
                fs::load_or_default(&within.join(file), 1 << 10, |bytes| {
                    Ok(profile(&text::decode(bytes)?).map(|name| within.join(profiles).join(name)))
                })?
            }
            Clue::Setting { file, pointer } => fs::load_or_default(&within.join(file), MAX_SETTINGS_BYTES, |bytes| {
                Ok(read_settings(bytes)?.pointer(pointer).and_then(|setting| folder_in(setting, home)))
            })?,
            Clue::Roster { file, pointer, usual, key } => {
                fs::load_or_default(&within.join(file), MAX_SETTINGS_BYTES, |bytes| {
                    let settings = read_settings(bytes)?;
                    let agent = default_agent(settings.pointer(pointer).unwrap_or(&Value::Null), usual)?;
                    Ok(agent.and_then(|agent| folder_in(&agent[key], home)))
                })?
            }
            Clue::Default("") => Some(within.to_owned()),
            Clue::Default(folder) => Some(within.join(folder)),
        })
    }

    fn variable(&self, name: &str) -> Option<&Path> {
        self.variables.get(std::ffi::OsStr::new(name)).map(Path::new)
    }
}

/// The variables are left out, since some are secrets.
impl fmt::Debug for Environment {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Environment").field("home", &self.home).finish_non_exhaustive()
    }
}

fn read_settings(bytes: &[u8]) -> Result<Value, Error> {
    fs::check_size(bytes.len(), MAX_SETTINGS_BYTES, "a framework's settings")?;
    json5::from_str(&text::decode(bytes)?)
        .map_err(|error| Error::invalid(excerpt(&error.to_string()), "Mend it, or name the agent's folder."))
}

fn folder_in(setting: &Value, home: &Path) -> Option<PathBuf> {
    Some(setting.as_str()?.trim()).filter(|path| !path.is_empty()).map(|path| expand(Path::new(path), home))
}

fn default_agent<'a>(roster: &'a Value, usual: &str) -> Result<Option<&'a Value>, Error> {
    let Some(agents) = roster.as_object().filter(|agents| !agents.is_empty()) else { return Ok(None) };
    let chosen = agents.values().find(|agent| agents.len() == 1 || agent["default"] == true).or(agents.get(usual));
    chosen.map(Some).ok_or_else(|| {
        let names = agents.keys().map(String::as_str).collect::<Vec<_>>().join(", ");
        Error::invalid(format!("it has several agents: {}", excerpt(&names)), "Name the agent's folder.")
    })
}

fn profile(name: &str) -> Option<&str> {
    Some(name.trim()).filter(|name| !name.is_empty() && !name.eq_ignore_ascii_case(NO_PROFILE))
}

fn expand(path: &Path, home: &Path) -> PathBuf {
    path.strip_prefix("~").map_or_else(|_| path.to_owned(), |rest| home.join(rest))
}

/// Whose a folder is: as the caller says, or by an earlier export or restore, or else by its names.
pub(super) fn recognise(folder: &Path, said: Option<Framework>, known: Option<&Identity>) -> Result<Framework, Error> {
    if let Some(identity) = known {
        return Ok(said.unwrap_or(identity.framework));
    }
    let signs = |framework: Framework| {
        framework.layout().signs.iter().filter(|name| !fs::is_absent(&folder.join(name))).count()
    };
    let likely: Vec<Framework> = Framework::ALL.iter().copied().filter(|framework| signs(*framework) > 0).collect();
    match (said, &likely[..]) {
        (Some(said), &[only]) if said != only && signs(only) > 1 => {
            let problem = format!("its files are {}'s, not {}'s", only.title(), said.title());
            Err(Error::invalid(problem, "Name that framework, or another folder.").in_file(folder))
        }
        (Some(framework), _) | (None, &[framework]) => Ok(framework),
        (None, _) => {
            let hint = "Name the framework. An OpenClaw agent is in `workspace`, not in the folder around that.";
            Err(Error::invalid("its files do not say which framework's it is", hint).in_file(folder))
        }
    }
}
