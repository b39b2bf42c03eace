//! Finding a workspace, as its framework would.

use std::collections::HashMap;
use std::ffi::OsString;
use std::fmt;
use std::path::{Path, PathBuf};

use schemars::JsonSchema;
use serde::Serialize;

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
                let setting =
                    read_settings(bytes)?.pointer(pointer).and_then(|value| Some(value.as_str()?.trim().to_owned()));
                Ok(setting.filter(|path| !path.is_empty()).map(|path| expand(Path::new(&path), home)))
            })?,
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

fn read_settings(bytes: &[u8]) -> Result<serde_json::Value, Error> {
    fs::check_size(bytes.len(), MAX_SETTINGS_BYTES, "a framework's settings")?;
    json5::from_str(&text::decode(bytes)?)
        .map_err(|error| Error::invalid(excerpt(&error.to_string()), "Mend it, or name the agent's folder."))
}

fn profile(name: &str) -> Option<&str> {
    Some(name.trim()).filter(|name| !name.is_empty() && !name.eq_ignore_ascii_case(NO_PROFILE))
}

fn expand(path: &Path, home: &Path) -> PathBuf {
    path.strip_prefix("~").map_or_else(|_| path.to_owned(), |rest| home.join(rest))
}

/// Whose a folder is, by an earlier export or restore, or else by its names.
pub(super) fn recognise(folder: &Path, identity: Option<&Identity>) -> Result<Framework, Error> {
    if let Some(identity) = identity {
        return Ok(identity.framework);
    }
    let has_signs =
        |framework: &&Framework| framework.layout().signs.iter().any(|name| !fs::is_absent(&folder.join(name)));
    let [only] = Framework::ALL.iter().filter(has_signs).collect::<Vec<_>>()[..] else {
        let hint = "Name the framework. An OpenClaw agent is in `workspace`, not in the folder around that.";
        return Err(Error::invalid("its files do not say which framework's it is", hint).in_file(folder));
    };
    Ok(*only)
}
