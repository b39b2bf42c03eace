//! What a restore would do to a folder, file by file.

use std::collections::BTreeMap;
use std::path::Path;

use schemars::JsonSchema;
use serde::Serialize;

use super::{Role, database};
use crate::fs::{self, Folder, Kind};
use crate::report::Findings;
use crate::vocabulary::choices;
use crate::{Code, Digest, Error, Reason};

choices! {
    /// What a restore does where the folder has something other than the bundle's file.
    #[derive(Default)]
    pub enum IfDifferent {
        /// Change nothing at all, and name each such file.
        #[default]
        Refuse = "refuse",
        /// Move it to a backup, and put the bundle's in its place.
        Replace = "replace",
        /// Leave it, and restore the rest.
        Keep = "keep",
    }
}

choices! {
    /// What a restore does with one file.
    #[schemars(rename = "RestoreOutcome")]
    pub enum Outcome {
        /// It was not there.
        Added = "added",
        /// It is there already.
        Same = "same",
        /// Something else is there, and stops the restore.
        Conflict = "conflict",
        /// Something else was there, and is now in the backup.
        Replaced = "replaced",
        /// Something else is there, and stays.
        Kept = "kept",
    }
}

/// A file of the agent, and what the restore does with it.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct RestoredFile {
    /// From the top of the workspace.
    pub path: String,
    /// The part of the agent that it belongs to. Absent for the file that keeps its id.
    pub role: Option<Role>,
    /// What is done.
    pub outcome: Outcome,
}

/// A file as the workspace should have it.
pub(super) struct Wanted {
    /// Its name among the arrivals.
    pub(super) name: String,
    pub(super) path: String,
    pub(super) role: Option<Role>,
    pub(super) digest: Digest,
    pub(super) size: u64,
    pub(super) is_executable: bool,
}

pub(super) struct Plan<'a> {
    pub(super) files: Vec<(&'a Wanted, Outcome)>,
    /// What has to go to the backup first.
    pub(super) displaced: Vec<&'a str>,
    pub(super) faults: Findings,
}

impl<'a> Plan<'a> {
    pub(super) fn new(workspace: &Path, wanted: &'a [Wanted], if_different: IfDifferent) -> Result<Self, Error> {
        let mut plan = Self { files: Vec::new(), displaced: Vec::new(), faults: Findings::default() };
        if fs::is_absent(workspace) {
            plan.files.extend(wanted.iter().map(|file| (file, Outcome::Added)));
            return Ok(plan);
        }
        let folder = Folder::open(workspace)?;
        let mut obstacles: BTreeMap<&str, (Kind, Vec<&Wanted>)> = BTreeMap::new();
        for file in wanted {
            match occupant(&folder, &file.path)? {
                Some((path, kind)) => obstacles.entry(path).or_insert((kind, Vec::new())).1.push(file),
                None => plan.files.push((file, Outcome::Added)),
            }
        }
        for (path, (kind, files)) in obstacles {
            let outcome = match (fault_of(&folder, kind, &files)?, if_different) {
                (None, _) => Outcome::Same,
                (Some(_), IfDifferent::Keep) => Outcome::Kept,
                (Some(_), IfDifferent::Replace) => {
                    plan.displaced.push(path);
                    Outcome::Replaced
                }
                (Some(fault), IfDifferent::Refuse) => {
                    let hint = "Say whether to replace what is there, with a backup, or to keep it.";
                    plan.faults.push(Reason::about_file(Code::RestoreConflict, path, fault).hint(hint));
                    Outcome::Conflict
                }
            };
            plan.files.extend(files.into_iter().map(|file| (file, outcome)));
        }

        // A log that outlived its database would be played into the new one.
        for file in plan.written().collect::<Vec<_>>() {
            if occupant(&folder, &file.path)?.is_none_or(|(path, _)| path == file.path) {
                plan.faults.extend(database::check_closed(&folder, Path::new(&file.path), &file.path)?);
            }
        }
        Ok(plan)
    }

    pub(super) fn written(&self) -> impl Iterator<Item = &'a Wanted> {
        self.files
            .iter()
            .filter(|(_, outcome)| matches!(outcome, Outcome::Added | Outcome::Replaced))
            .map(|(file, _)| *file)
    }

    pub(super) fn to_files(&self) -> Vec<RestoredFile> {
        let describe =
            |&(file, outcome): &(&Wanted, _)| RestoredFile { path: file.path.clone(), role: file.role, outcome };
        let mut files: Vec<_> = self.files.iter().map(describe).collect();
        files.sort_unstable_by(|one, other| one.path.cmp(&other.path));
        files
    }
}

/// What stands at `path`, or where one of its folders should be. Nothing is ever written through a link.
fn occupant<'p>(folder: &Folder, path: &'p str) -> Result<Option<(&'p str, Kind)>, Error> {
    for (end, _) in path.match_indices('/') {
        match folder.kind_of(&path[..end])? {
            Some(Kind::Folder) => {}
            other => return Ok(other.map(|kind| (&path[..end], kind))),
        }
    }
    Ok(folder.kind_of(path)?.map(|kind| (path, kind)))
}

/// Why an occupant is in the way of `files`. It is not, if they are all found through it as they should be.
fn fault_of(folder: &Folder, occupant: Kind, files: &[&Wanted]) -> Result<Option<&'static str>, Error> {
    for file in files {
        let fault = match folder.follow(&file.path) {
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
            _ if occupant == Kind::Folder => "is a folder, where the bundle has a file",
            _ => "is there already, and is not what the bundle has under that name",
        };
        return Ok(Some(if occupant == Kind::Link {
            "is a symbolic link to something other than the bundle has"
        } else {
            fault
        }));
    }
    Ok(None)
}
