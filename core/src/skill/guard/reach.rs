//! The files that a tool call can get at, and whether a skill has any of them.

use std::path::{Path, PathBuf};

use globset::{Glob, GlobMatcher};

use crate::fs;

#[derive(Debug, Clone)]
pub(super) enum Reach {
    /// One file or folder, in each of its spellings.
    Path(Vec<PathBuf>),
    /// The same, and all that is below it.
    Tree(Vec<PathBuf>),
    /// What a shell's pattern matches: the spellings of its fixed start, and a matcher for each further part.
    Pattern(Vec<PathBuf>, Vec<GlobMatcher>),
    /// The end of a path whose start is a variable that we do not know.
    Ending(PathBuf),
}

impl Reach {
    pub(super) fn path(path: &Path) -> Self {
        Self::Path(fs::spellings(path))
    }

    pub(super) fn tree(path: &Path) -> Self {
        Self::Tree(fs::spellings(path))
    }

    /// `path` as a pattern, if it has a wildcard. One that can cross folders reaches the whole tree below its start.
    pub(super) fn pattern(path: &Path, is_recursive: bool) -> Option<Self> {
        let fixed = path.iter().position(|part| part.to_string_lossy().contains(['*', '?', '[', '{']))?;
        let start: PathBuf = path.iter().take(fixed).collect();
        let parts: Vec<_> = path.iter().skip(fixed).map(|part| part.to_string_lossy()).collect();
        let crosses_folders = parts.len() > 1 && parts.iter().any(|part| part == "**");
        if is_recursive || crosses_folders {
            return Some(Self::tree(&start));
        }
        let matchers = parts.iter().map(|part| Some(Glob::new(part).ok()?.compile_matcher())).collect::<Option<_>>()?;
        Some(Self::Pattern(fs::spellings(&start), matchers))
    }

    pub(super) fn after_variable(word: &str) -> Option<Self> {
        let (_, ending) = word.rsplit('$').next()?.split_once('/')?;
        Some(Self::Ending(ending.into()))
    }

    fn starts(&self) -> &[PathBuf] {
        match self {
            Self::Path(starts) | Self::Tree(starts) | Self::Pattern(starts, _) => starts,
            Self::Ending(_) => &[],
        }
    }

    /// Whether it lies in the folder that has these spellings.
    pub(super) fn is_within(&self, folder: &[PathBuf]) -> bool {
        self.starts().iter().any(|start| folder.iter().any(|folder| start.starts_with(folder)))
    }

    pub(super) fn has_part(&self, name: &str) -> bool {
        self.starts().iter().any(|start| start.iter().any(|part| part == name))
    }

    /// Whether it gets at anything in the skill that has these spellings.
    pub(super) fn touches(&self, skill: &[PathBuf]) -> bool {
        let mut below =
            self.starts().iter().flat_map(|start| skill.iter().filter_map(move |skill| skill.strip_prefix(start).ok()));
        self.is_within(skill)
            || match self {
                Self::Path(_) => false,
                Self::Ending(ending) => {
                    let mut folders = ending.ancestors().filter(|folder| folder.file_name().is_some());
                    folders.any(|folder| skill.iter().any(|skill| skill.ends_with(folder)))
                }
                Self::Tree(_) => below.next().is_some(),
                Self::Pattern(_, parts) => below.any(|rest| {
                    rest.iter().count() <= parts.len() && rest.iter().zip(parts).all(|(name, part)| part.is_match(name))
                }),
            }
    }
}

/// The path that a tool means, which may be relative or begin with `~`.
pub(super) fn resolve(path: &Path, cwd: &Path, home: &Path) -> PathBuf {
    let whole = path.strip_prefix("~").map_or_else(|_| cwd.join(path), |rest| home.join(rest));
    std::path::absolute(&whole).unwrap_or(whole).components().collect()
}
