//! Claude Code keeps a project's memory in `projects/NAME/memory`, where `NAME` is made from the project's absolute path.
//!
//! That name differs on a machine with another home folder. So a bundle has a *portable* name in its place: `~`, and then
//! the project's path from the home folder. The path is percent-encoded where it is known. Otherwise only its flattened
//! form is, which leads to the same name unless that is too long.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use percent_encoding::{NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

use super::known_projects;
use crate::framework::Environment;
use crate::fs;

const FOLDER: &str = "projects/";
/// A longer name is cut to this length, and gets a hash.
const MAX_NAME_CHARS: usize = 200;
/// How many of a project's chats are looked at for its path, and how much of each.
const MAX_CHATS: usize = 8;
const CHAT_HEAD_BYTES: usize = 256 << 10;

/// The projects of one machine.
pub(crate) struct Projects {
    /// With its links resolved, as Claude Code sees it.
    home: String,
    /// The absolute paths of the projects, and of the folders above them, any of which may be the top of a repository.
    /// Each is under its name.
    known: BTreeMap<String, String>,
    /// The projects that [`Self::local`] was asked about, and that are not on this machine as far as we can tell.
    pub(crate) absent: BTreeSet<String>,
}

impl Projects {
    /// `folder` is Claude Code's own.
    pub(crate) fn of(environment: &Environment, folder: &Path) -> Self {
        // A project that was used only with `--print` is not listed, but its chats say where they were held.
        let chats = fs::subfolders(&folder.join(FOLDER)).unwrap_or_default();
        let mut projects = known_projects(environment);
        projects.extend(chats.iter().filter_map(|chats| {
            fs::files_in(chats).ok()?.iter().take(MAX_CHATS).find_map(|chat| working_folder(chat))
        }));
        let text = |path: &Path| path.to_string_lossy().into_owned();
        Self {
            home: text(&fs::resolved(&environment.home)),
            absent: BTreeSet::new(),
            known: projects
                .iter()
                .flat_map(|project| project.ancestors().map(text))
                .map(|path| (name_of(&path), path))
                .collect(),
        }
    }

    /// The path that a bundle has for a path in Claude Code's folder.
    pub(crate) fn portable(&self, path: &str) -> String {
        rename(path, |name| match self.known.get(name) {
            Some(project) => {
                let below = project.strip_prefix(&self.home).filter(|_| Path::new(project).starts_with(&self.home))?;
                Some(format!("~{}", utf8_percent_encode(below, NON_ALPHANUMERIC)))
            }
            None if name.len() > MAX_NAME_CHARS => None,
            None => {
                let below = name.strip_prefix(&flatten(&self.home))?;
                (below.is_empty() || below.starts_with('-')).then(|| format!("~{below}"))
            }
        })
    }

    /// The path in Claude Code's folder for a path that a bundle has.
    pub(crate) fn local(&mut self, path: &str) -> String {
        rename(path, |name| {
            let Some(below) = name.strip_prefix('~') else {
                self.absent.extend((name.len() > MAX_NAME_CHARS).then(|| name.to_owned()));
                return None;
            };
            let project = format!("{}{}", self.home, percent_decode_str(below).decode_utf8_lossy());
            let local = name_of(&project);
            if below.starts_with('%') {
                self.absent.extend((!fs::is_folder(project.as_ref())).then(|| project.clone()));
                self.known.insert(local.clone(), project);
            } else if local.len() > MAX_NAME_CHARS {
                self.absent.insert(local.clone());
            }
            Some(local)
        })
    }

    /// A spelling of a path that is the same on every machine, whether or not the project is known there.
    pub(crate) fn key(&self, path: &str) -> String {
        let flattened = |name: &str| {
            Some(format!("~{}", flatten(&percent_decode_str(name.strip_prefix('~')?).decode_utf8_lossy())))
        };
        rename(&self.portable(path), flattened)
    }
}

/// The folder that a chat was held in. Nothing else of the chat is used.
fn working_folder(chat: &Path) -> Option<PathBuf> {
    let head = fs::read_past(chat, CHAT_HEAD_BYTES).ok()?;
    let mut records =
        serde_json::Deserializer::from_slice(&head).into_iter::<serde_json::Value>().map_while(Result::ok);
    records.find_map(|record| record["cwd"].as_str().map(PathBuf::from))
}

/// Changes the project's name in a path, if there is one and `change` has another.
fn rename(path: &str, change: impl FnOnce(&str) -> Option<String>) -> String {
    let split = path.strip_prefix(FOLDER).and_then(|rest| rest.split_once('/'));
    split.and_then(|(name, rest)| Some(format!("{FOLDER}{}/{rest}", change(name)?))).unwrap_or_else(|| path.to_owned())
}

/// Claude Code works on UTF-16, so an emoji becomes two dashes.
fn flatten(path: &str) -> String {
    let plain = |unit| u8::try_from(unit).ok().filter(u8::is_ascii_alphanumeric).map_or('-', char::from);
    path.encode_utf16().map(plain).collect()
}

fn name_of(project: &str) -> String {
    let name = flatten(project);
    if name.len() <= MAX_NAME_CHARS {
        return name;
    }
    // The hash is Java's `String.hashCode`, written in base 36.
    let hash = project.encode_utf16().fold(0_i32, |hash, unit| hash.wrapping_mul(31).wrapping_add(unit.into()));
    let rests = std::iter::successors(Some(hash.unsigned_abs()), |rest| Some(rest / 36).filter(|rest| *rest > 0));
    let digits: Vec<char> = rests.filter_map(|rest| char::from_digit(rest % 36, 36)).collect();
    format!("{}-{}", &name[..MAX_NAME_CHARS], digits.iter().rev().collect::<String>())
}
