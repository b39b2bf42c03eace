//! What a restore would do to a folder, file by file.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use schemars::JsonSchema;
use serde::Serialize;

use super::{Role, database};
use crate::bundle::layout::folders_above;
use crate::fs::{self, Folder, Kind};
use crate::report::Findings;
use crate::vocabulary::choices;
use crate::{Code, Digest, Error, Reason};

choices! {
    /// What a restore does when an existing file differs from the bundle's.
    #[derive(Default)]
    pub enum IfDifferent {
        /// Restore nothing, and report each such file.
        #[default]
        Refuse = "refuse",
        /// Move the existing file to a backup, and write the bundle's file.
        Replace = "replace",
        /// Keep the existing file, and restore the rest.
        Keep = "keep",
    }
}

choices! {
    /// What a restore does with one file.
    #[schemars(rename = "RestoreOutcome")]
    pub enum Outcome {
        /// The file did not exist, and is added.
        Added = "added",
        /// The file already exists, with the same content.
        Same = "same",
        /// A different file exists, which stops the restore.
        Conflict = "conflict",
        /// A different file existed, and is moved to the backup.
        Replaced = "replaced",
        /// A different file exists, and is kept.
        Kept = "kept",
    }
}

/// A file of the agent, and what the restore does with it.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct RestoredFile {
    /// The path relative to the workspace.
    pub path: String,
    /// The part of the agent that the file belongs to. Absent for the file that stores the agent's id.
    pub role: Option<Role>,
    /// What the restore does with the file.
    pub outcome: Outcome,
}

/// A file as the workspace should have it.
pub(super) struct Wanted {
    /// The file's name in the merge's incoming folder.
    pub(super) name: String,
    pub(super) path: String,
    pub(super) role: Option<Role>,
    pub(super) digest: Digest,
    pub(super) size: u64,
    pub(super) is_executable: bool,
}

#[derive(Default)]
pub(super) struct Plan<'a> {
    /// The wanted files and the leftovers of their skills.
    pub(super) files: Vec<RestoredFile>,
    /// The files to add or replace.
    pub(super) written: Vec<&'a Wanted>,
    /// What has to go to the backup first.
    pub(super) displaced: Vec<&'a str>,
    pub(super) findings: Findings,
}

impl<'a> Plan<'a> {
    pub(super) fn new(
        workspace: &Path,
        wanted: &'a [Wanted],
        leftovers: &'a [String],
        if_different: IfDifferent,
    ) -> Result<Self, Error> {
        let mut plan = Self::default();
        if fs::is_absent(workspace) {
            for file in wanted {
                plan.add(file, Outcome::Added);
            }
            return Ok(plan);
        }
        let folder = Folder::open(workspace)?;
        let mut obstacles: BTreeMap<&str, (Kind, Vec<&Wanted>)> = BTreeMap::new();
        for file in wanted {
            match existing_entry(&folder, &file.path)? {
                Some((path, kind)) => obstacles.entry(path).or_insert((kind, Vec::new())).1.push(file),
                None => plan.add(file, Outcome::Added),
            }
        }
        let mut with_leftovers = BTreeSet::new();
        for leftover in leftovers {
            // Inside a folder that is itself in the way, a leftover gets that folder's outcome.
            let is_in_an_obstacle = folders_above(leftover)
                .any(|above| obstacles.get(above).is_some_and(|(kind, _)| *kind == Kind::Folder));
            if let Some((path, kind)) = existing_entry(&folder, leftover)?.filter(|_| !is_in_an_obstacle) {
                obstacles.entry(path).or_insert((kind, Vec::new()));
                with_leftovers.insert(path);
            }
        }
        for (path, (kind, files)) in obstacles {
            let surplus = with_leftovers.contains(path).then_some(match files.is_empty() {
                true => "is part of a skill here, and not of the bundle's copy of that skill",
                false => "is a symbolic link to more files than the bundle has",
            });
            let outcome = match (conflict_of(&folder, kind, &files)?.or(surplus), if_different) {
                (None, _) => Outcome::Same,
                (Some(_), IfDifferent::Keep) => Outcome::Kept,
                (Some(_), IfDifferent::Replace) => {
                    plan.displaced.push(path);
                    Outcome::Replaced
                }
                (Some(description), IfDifferent::Refuse) => {
                    let hint = "Say whether to replace what is there, with a backup, or to keep it.";
                    plan.findings.push(Reason::about_file(Code::RestoreConflict, path, description).hint(hint));
                    Outcome::Conflict
                }
            };
            if files.is_empty() {
                plan.files.push(RestoredFile { path: path.to_owned(), role: Some(Role::Skill), outcome });
            }
            for file in files {
                plan.add(file, outcome);
            }
        }

        // SQLite would replay the old database's log into the restored one.
        for file in &plan.written {
            if existing_entry(&folder, &file.path)?.is_none_or(|(path, _)| path == file.path) {
                plan.findings.extend(database::check_closed(&folder, Path::new(&file.path), &file.path)?);
            }
        }
        Ok(plan)
    }

    fn add(&mut self, file: &'a Wanted, outcome: Outcome) {
        self.files.push(RestoredFile { path: file.path.clone(), role: file.role, outcome });
        self.written.extend(matches!(outcome, Outcome::Added | Outcome::Replaced).then_some(file));
    }
}

/// The existing entry at `path`, or a non-folder in place of one of its parents. Nothing is ever written through a
/// link.
fn existing_entry<'p>(folder: &Folder, path: &'p str) -> Result<Option<(&'p str, Kind)>, Error> {
    for above in folders_above(path) {
        match folder.kind_of(above)? {
            Some(Kind::Folder) => {}
            other => return Ok(other.map(|kind| (above, kind))),
        }
    }
    Ok(folder.kind_of(path)?.map(|kind| (path, kind)))
}

/// Describes how an existing entry conflicts with `files`. Returns `None` if they all exist with the wanted content.
fn conflict_of(folder: &Folder, existing: Kind, files: &[&Wanted]) -> Result<Option<&'static str>, Error> {
    for file in files {
        let description = match folder.follow(&file.path) {
            Ok((source, Kind::File(stamp))) => {
                if stamp.size != file.size || folder.digest(&source, stamp, |_, _| Ok(()))? != file.digest {
                    match file.role {
                        Some(_) => "is there already, with other content",
                        None => "says that the folder holds another agent, or another version of it",
                    }
                } else if cfg!(unix) && file.is_executable && !stamp.is_executable {
                    "is there already, and is not executable"
                } else {
                    continue;
                }
            }
            _ if existing == Kind::Folder => "is a folder, where the bundle has a file",
            _ => "is there already, and is not what the bundle has under that name",
        };
        return Ok(Some(if existing == Kind::Link {
            "is a symbolic link to something other than the bundle has"
        } else {
            description
        }));
    }
    Ok(None)
}
