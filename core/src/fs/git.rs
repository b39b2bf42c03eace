//! What git would leave out of a folder when it is published.

use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};

use ignore::gitignore::{Gitignore, GitignoreBuilder};

use super::Folder;

const MAX_INDEX_BYTES: usize = 256 << 20;

/// The `.gitignore` files in and above a folder, its repository's `info/exclude`, and the user's own list.
pub(crate) struct GitIgnore {
    folder: PathBuf,
    /// The top of the repository, or the folder itself if it is in none.
    top: PathBuf,
    /// The rules that apply where no `.gitignore` has one, in order of rank.
    general: Vec<Gitignore>,
    by_folder: HashMap<PathBuf, Gitignore>,
    tracked: BTreeSet<Vec<u8>>,
}

impl GitIgnore {
    /// A repository that ignores the file `essential` is not how the folder is published, so its rules do not count.
    pub(crate) fn of(folder: &Folder, essential: &str) -> Self {
        let folder: PathBuf = folder.path_of("").components().collect();
        let alone = || Self {
            folder: folder.clone(),
            top: folder.clone(),
            general: Vec::new(),
            by_folder: HashMap::new(),
            tracked: BTreeSet::new(),
        };
        let Some(top) = folder.ancestors().find(|above| above.join(".git").exists()) else { return alone() };
        let git = git_folder(top);
        let index = super::read(git.join("index"), MAX_INDEX_BYTES).unwrap_or_default();
        let mut excludes = GitignoreBuilder::new(top);
        excludes.add(git.join("info/exclude"));
        let mut rules = Self {
            top: top.to_owned(),
            general: excludes.build().into_iter().chain([GitignoreBuilder::new(top).build_global().0]).collect(),
            tracked: parse_index(&index, 20).or_else(|| parse_index(&index, 32)).unwrap_or_default(),
            ..alone()
        };
        if rules.ignores(essential, false) { alone() } else { rules }
    }

    /// Whether git ignores the entry at `relative`. It never ignores what it already tracks.
    pub(crate) fn ignores(&mut self, relative: &str, is_folder: bool) -> bool {
        let path = self.folder.join(relative);
        let levels: Vec<_> = path.ancestors().take_while(|level| *level != self.top).collect();
        levels.into_iter().any(|level| self.matches(level, is_folder || level != path))
            && !self.is_tracked(&path, is_folder)
    }

    /// The nearest rule that matches decides.
    fn matches(&mut self, path: &Path, is_folder: bool) -> bool {
        let ruling = |rules: &Gitignore| {
            Some(rules.matched(path, is_folder)).filter(|found| !found.is_none()).map(|found| found.is_ignore())
        };
        let mut folders = path.ancestors().skip(1).take_while(|folder| folder.starts_with(&self.top));
        let nearest = folders.find_map(|folder| {
            ruling(
                self.by_folder.entry(folder.to_owned()).or_insert_with(|| Gitignore::new(folder.join(".gitignore")).0),
            )
        });
        nearest.or_else(|| self.general.iter().find_map(ruling)).unwrap_or(false)
    }

    fn is_tracked(&self, path: &Path, is_folder: bool) -> bool {
        let name =
            path.strip_prefix(&self.top).unwrap_or(path).to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/");
        let inside = format!("{name}/").into_bytes();
        match is_folder {
            true => self.tracked.range(inside.clone()..).next().is_some_and(|next| next.starts_with(&inside)),
            false => self.tracked.contains(name.as_bytes()),
        }
    }
}

/// The paths in git's index, of version 2, 3 or 4. `hash_bytes` depends on whether the repository uses SHA-1 or SHA-256.
/// See <https://git-scm.com/docs/index-format>.
fn parse_index(index: &[u8], hash_bytes: usize) -> Option<BTreeSet<Vec<u8>>> {
    const STAT_BYTES: usize = 40;
    let number = |at: usize| index.get(at..)?.first_chunk().copied().map(u32::from_be_bytes);
    let (is_compressed, mut paths, mut path, mut start) = (number(4)? == 4, BTreeSet::new(), Vec::new(), 12);
    for _ in 0..number(8)? {
        let flags = u16::from_be_bytes(*index.get(start + STAT_BYTES + hash_bytes..)?.first_chunk()?);
        let mut at = start + STAT_BYTES + hash_bytes + if flags & 0x4000 == 0 { 2 } else { 4 };
        // Version 4 says how many bytes to drop from the previous path, in seven bits to a byte.
        let mut dropped = path.len();
        if is_compressed {
            let digits = index.get(at..)?.split_inclusive(|byte| *byte < 0x80).next()?;
            dropped = digits
                .iter()
                .try_fold(0_usize, |sum, byte| sum.checked_mul(128)?.checked_add(usize::from(byte & 0x7F) + 1))?
                - 1;
            at += digits.len();
        }
        let end = at + memchr::memchr(0, index.get(at..)?)?;
        path.truncate(path.len().checked_sub(dropped)?);
        path.extend(&index[at..end]);
        (usize::from(flags & 0xFFF) == path.len().min(0xFFF)).then_some(())?;
        paths.insert(path.clone());
        start = if is_compressed { end + 1 } else { start + (end + 1 - start).next_multiple_of(8) };
    }
    Some(paths)
}

/// In a worktree or a submodule, `.git` is a file that names the real folder.
fn git_folder(top: &Path) -> PathBuf {
    let pointer = super::read(top.join(".git"), 4 << 10).unwrap_or_default();
    top.join(String::from_utf8_lossy(&pointer).strip_prefix("gitdir:").map_or(".git", str::trim))
}
