//! The files that another version of a skill has left in a folder that a restore fills.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use ignore::gitignore::Gitignore;

use super::classify::{Class, Classifier, Role};
use super::plan::Wanted;
use crate::bundle::Selector;
use crate::fs::{self, DirEntry, Folder, Kind};
use crate::{Error, secrets, skill};

/// What the workspace has in the folders of the `wanted` skills, and the bundle does not.
///
/// What no export would take is not among it, such as credentials, installed packages and what `.clawignore` names.
pub(super) fn find(workspace: &Path, wanted: &[Wanted], classifier: &Classifier) -> Result<Vec<String>, Error> {
    if fs::is_absent(workspace) {
        return Ok(Vec::new());
    }
    let folder = Folder::open(workspace)?;
    let ignore = Selector::new(&folder)?.read_ignore_with(&[]).unwrap_or_else(|_| Gitignore::empty());
    let would_travel = |skill: &str, DirEntry { path, kind, .. }: &DirEntry| {
        // What a skill is called says nothing about its files.
        let is_credential = classifier.suggests_credentials(&path[skill.len() + 1..]);
        let stays_behind = is_credential || secrets::is_exceptions_folder(path) || fs::holds_backups(path);
        classifier.classify(path) == Class::Take(Role::Skill)
            && !stays_behind
            && !ignore.matched(path, !matches!(kind, Kind::File(_))).is_ignore()
    };
    let paths: BTreeSet<&Path> = wanted.iter().flat_map(|file| Path::new(&file.path).ancestors()).collect();
    // Where the file system folds case, a wanted file may be listed under another spelling.
    let by_lower_case: BTreeMap<_, _> =
        paths.iter().map(|path| (path.to_string_lossy().to_lowercase(), path)).collect();
    let is_wanted = |path: &str| {
        paths.contains(Path::new(path))
            || by_lower_case
                .get(&path.to_lowercase())
                .is_some_and(|wanted| fs::is_same_file(&folder.path_of(wanted), &folder.path_of(path)))
    };

    let skills = wanted.iter().filter_map(skill_folder).filter(|skill| fs::is_folder(&folder.path_of(skill)));
    let mut pending: Vec<_> = skills.map(|skill| (skill, skill.to_owned())).collect();
    let mut leftovers = Vec::new();
    while let Some((skill, next)) = pending.pop() {
        for found in folder.list(&next)?.into_iter().filter(|found| would_travel(skill, found)) {
            if found.kind == Kind::Folder {
                pending.push((skill, found.path));
            } else if !is_wanted(&found.path) {
                leftovers.push(found.path);
            }
        }
    }
    // A skill may lie inside another.
    leftovers.sort_unstable();
    leftovers.dedup();
    Ok(leftovers)
}

/// The skill whose instructions `file` is. A stray `skills/SKILL.md` does not make one of all the skills beside it.
fn skill_folder(file: &Wanted) -> Option<&str> {
    let (folder, name) = file.path.rsplit_once('/')?;
    let is_a_skill = file.role == Some(Role::Skill) && name.eq_ignore_ascii_case(skill::INSTRUCTIONS);
    (is_a_skill && !Path::new(folder).ends_with("skills")).then_some(folder)
}
