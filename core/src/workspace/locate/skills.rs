//! Finding the skills in a folder, as the framework that loads them would.

use std::collections::{HashSet, VecDeque};
use std::path::{Path, PathBuf};

use serde::Serialize;

use super::{file_name, lossy};
use crate::skill::INSTRUCTIONS;
use crate::{Error, fs};

/// How many folders one search looks into.
const MAX_FOLDERS: usize = 200_000;

/// Folders that Hermes never looks into.
#[rustfmt::skip]
const HERMES_SKIPS: &[&str] = &[
    ".archive", ".git", ".github", ".hub", ".mypy_cache", ".nox", ".pytest_cache", ".ruff_cache", ".tox", ".venv",
    "__pycache__", "node_modules", "site-packages", "venv",
];
/// Folders of a skill that Hermes takes for its supporting files, and not for further skills.
const HERMES_SUPPORT: &[&str] = &["assets", "references", "scripts", "templates"];

/// A folder that skills are loaded from.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[serde(transparent)]
pub struct SkillFolder {
    #[serde(serialize_with = "lossy")]
    path: PathBuf,
    #[serde(skip)]
    search: Search,
}

/// The rules for where a skill can be below a folder.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) enum Search {
    /// Nowhere below it: the folder itself is one skill.
    Itself,
    /// At any depth, but not within another skill.
    Everywhere,
    /// At any depth, and within another skill too.
    Hermes,
    OpenClaw(OpenClawSearch),
}

/// OpenClaw skips hidden folders and `node_modules`, and does not look within a skill.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) struct OpenClawSearch {
    /// How deep a skill may lie, unless it is below a subfolder called `skills`.
    pub(super) max_depth: usize,
    /// If given, a link is followed only if it leads into the folder that is searched or into one of these real paths.
    pub(super) link_targets: Option<Vec<PathBuf>>,
    /// Whether a `SKILL.md` at the top makes the whole folder one skill.
    pub(super) may_be_a_skill: bool,
}

impl OpenClawSearch {
    pub(super) const MAX_DEPTH: usize = 6;
}

/// A folder that could not be searched, and so may hold any skill.
#[derive(Debug)]
#[non_exhaustive]
pub struct UnreadFolder {
    /// The folder's path.
    pub path: PathBuf,
    /// Why it could not be searched.
    pub error: Error,
}

impl SkillFolder {
    /// A folder of no particular framework. Skills are looked for at any depth, and links are followed.
    pub fn new(path: impl Into<PathBuf>) -> Self {
        Self::searched(path, Search::Everywhere)
    }

    pub(super) fn searched(path: impl Into<PathBuf>, search: Search) -> Self {
        Self { path: path.into(), search }
    }

    /// The folder's path. It need not exist.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The folder of each skill in it, in order, and each folder that could not be searched.
    pub fn skills(&self) -> Vec<Result<PathBuf, UnreadFolder>> {
        let mut walk = Walk { root: self, real_root: None, visited: HashSet::new(), skills: Vec::new() };
        let (mut queue, mut unread) = (VecDeque::from([self.path.clone()]), Vec::new());
        // Breadth first, so that a folder that several links lead to is searched at its smallest depth.
        while let Some(path) = queue.pop_front() {
            if walk.visited.len() >= MAX_FOLDERS {
                let message = format!("it is past the limit of {MAX_FOLDERS} folders for one search");
                let error = Error::invalid(message, "Keep skills in a folder of their own.").in_file(&self.path);
                unread.push(UnreadFolder { path: self.path.clone(), error });
                break;
            }
            match walk.visit(&path) {
                Ok(subfolders) => queue.extend(subfolders),
                Err(error) => unread.push(UnreadFolder { path, error }),
            }
        }
        walk.skills.sort();
        walk.skills.into_iter().map(Ok).chain(unread.into_iter().map(Err)).collect()
    }
}

struct Walk<'a> {
    root: &'a SkillFolder,
    real_root: Option<PathBuf>,
    /// Real paths, so that a cycle of links ends.
    visited: HashSet<PathBuf>,
    skills: Vec<PathBuf>,
}

impl Walk<'_> {
    /// Notes the folder if it is a skill, and returns the subfolders to visit next.
    fn visit(&mut self, folder: &Path) -> Result<Vec<PathBuf>, Error> {
        let Some(real) = fs::real_path(folder)? else { return Ok(Vec::new()) };
        let real_root = self.real_root.get_or_insert_with(|| real.clone());
        let mut may_be_a_skill = true;
        if let Search::OpenClaw(search) = &self.root.search {
            let allows = |targets: &Vec<PathBuf>| targets.iter().chain([&*real_root]).any(|to| real.starts_with(to));
            if !search.link_targets.as_ref().is_none_or(allows) {
                return Ok(Vec::new());
            }
            may_be_a_skill = search.may_be_a_skill || folder != self.root.path;
        }

        let mut subfolders = fs::subfolders(folder)?;
        let is_skill = may_be_a_skill && has_instructions(folder);
        if is_skill {
            self.skills.push(folder.to_owned());
        }
        let is_first_visit = self.visited.insert(real);
        subfolders.retain(|subfolder| is_first_visit && self.enters(subfolder, is_skill));
        Ok(subfolders)
    }

    fn enters(&self, folder: &Path, is_in_skill: bool) -> bool {
        let name = folder.file_name().unwrap_or_default().to_string_lossy();
        match &self.root.search {
            Search::Itself => false,
            Search::Everywhere => !is_in_skill && name != ".git" && !fs::is_staging_or_backup(folder),
            Search::Hermes => !(HERMES_SKIPS.contains(&&*name) || is_in_skill && HERMES_SUPPORT.contains(&&*name)),
            Search::OpenClaw(search) => {
                let within = folder.strip_prefix(&self.root.path).unwrap_or(folder);
                // OpenClaw starts counting afresh in a subfolder called `skills`, as a cloned repository has.
                let depth = within.iter().skip_while(|part| *part == "skills").count();
                let is_grouped = within.starts_with("skills") || file_name(&self.root.path) == "skills";
                let max_depth = if is_grouped { OpenClawSearch::MAX_DEPTH } else { search.max_depth };
                !is_in_skill && !name.starts_with('.') && name != "node_modules" && depth <= max_depth
            }
        }
    }
}

/// The name in lower case counts too, since Hermes can load any Markdown file and some file systems ignore case.
fn has_instructions(folder: &Path) -> bool {
    [INSTRUCTIONS, "skill.md"].iter().any(|name| !fs::is_absent(&folder.join(name)))
}
