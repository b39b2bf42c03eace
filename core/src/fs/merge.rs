//! Bringing files into a folder that holds others, in one step.
//!
//! No system call changes several entries of a folder at once, but one swaps two folders. So the
//! changes are made to a replica, which then takes the folder's place.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use tempfile::TempDir;

use super::replica::{IsCopied, Replica};
use super::target::Target;
use super::{IfExists, StagedFolder, change_mode, exchange, executable, is_absent};
use crate::Error;

/// Stands in the folder for as long as a merge in place is under way.
const UNFINISHED: &str = ".clawmark-unfinished";

/// Leaves the folder as it was when dropped, unless it was committed.
pub(crate) struct Merge {
    target: Target,
    private: TempDir,
    in_place: bool,
}

/// Paths are within the folder, but for the `from` of a placement.
#[derive(Default)]
pub(crate) struct Changes {
    /// What moves out of the way first, and where to.
    pub(crate) displaced: Vec<(String, String)>,
    pub(crate) placed: Vec<Placement>,
}

pub(crate) struct Placement {
    /// Among the arrivals.
    pub(crate) from: String,
    pub(crate) to: String,
    pub(crate) is_executable: bool,
    pub(crate) is_private: bool,
}

impl Merge {
    /// `in_place` gives up the one step, for a folder that cannot be swapped.
    pub(crate) fn new(path: &Path, in_place: bool) -> Result<Self, Error> {
        let (target, in_place) = Self::locate(path, in_place)?;
        let private = match target.private_folder(if in_place { &target.resolved } else { &target.beside }) {
            Err(Error::Io { cause, .. }) if !in_place && target.occupant.is_some() => {
                Err(not_swappable(&target, cause))
            }
            other => other,
        }?;
        Ok(Self { target, private, in_place })
    }

    /// Refuses as [`Self::new`] would, as far as that can be told without writing.
    pub(crate) fn check(path: &Path, in_place: bool) -> Result<(), Error> {
        Self::locate(path, in_place).map(drop)
    }

    fn locate(path: &Path, in_place: bool) -> Result<(Target, bool), Error> {
        let target = Target::locate(path)?;
        let in_place = in_place && target.occupant.is_some();
        if !in_place && std::env::current_dir().is_ok_and(|current| current.starts_with(&target.resolved)) {
            let hint = "Run this from outside it, or restore in place (--in-place).";
            return Err(
                Error::invalid("it would be swapped for a new folder, and you are inside it", hint).in_file(path)
            );
        }
        Ok((target, in_place))
    }

    /// Whether a merge in place was cut short there.
    pub(crate) fn is_unfinished(folder: &Path) -> bool {
        !is_absent(&folder.join(UNFINISHED))
    }

    /// Where the new files wait. Commit it first.
    pub(crate) fn arrivals(&self) -> Result<StagedFolder, Error> {
        StagedFolder::new(&self.private.path().join("arrivals"), IfExists::Fail, |_| false)
    }

    /// Some programs refuse a file that has a second name, which a killed merge would leave it with. Those are `is_copied`.
    pub(crate) fn commit(mut self, changes: &Changes, is_copied: IsCopied<'_>) -> Result<(), Error> {
        let folder = self.target.resolved.clone();
        if changes.placed.is_empty() && !Self::is_unfinished(&folder) {
            return Ok(());
        }
        if self.in_place {
            let marker = folder.join(UNFINISHED);
            let is_new = File::create_new(&marker).is_ok();
            return self.apply(changes, &folder).inspect_err(|_| drop(is_new.then(|| fs::remove_file(&marker))));
        }
        let tree = self.private.path().join("tree");
        fs::create_dir(&tree).map_err(|error| self.target.failed(error))?;
        if is_absent(&folder) {
            self.apply(changes, &tree)?;
            self.target.create_parents()?;
            let placed = File::open(&tree).map_or(Ok(()), |tree| change_mode(&tree, private));
            return placed.and_then(|()| fs::rename(&tree, &folder)).map_err(|error| self.target.failed(error));
        }

        let replica = Replica::make(&folder, &tree, is_copied).map_err(|cause| not_swappable(&self.target, cause))?;
        let swapped = self.apply(changes, &tree).and_then(|()| {
            flush(&tree).map_err(|error| self.target.failed(error))?;
            replica.stale_folder(&folder, is_copied).map_or(Ok(()), |stale| Err(Error::Changed(stale)))?;
            exchange(&tree, &folder).map_err(|cause| not_swappable(&self.target, cause))
        });
        if let Some(stale) = swapped.as_ref().ok().and_then(|()| replica.stale_folder(&tree, is_copied)) {
            self.private.disable_cleanup(true);
            let problem = "the restore is complete, but something wrote to this old folder at that very moment";
            return Err(Error::invalid(problem, "Take from it what you need, then delete it.").in_file(&stale));
        }
        replica.unlock(&tree);
        swapped
    }

    /// After an error, whatever had moved is put back.
    fn apply(&self, changes: &Changes, root: &Path) -> Result<(), Error> {
        let arrivals = self.private.path().join("arrivals");
        let failed = |path: &str, error| Error::io("write", &self.target.given.join(path))(error);
        let mut moves = Moves::default();
        let mut run = || {
            for (from, to) in &changes.displaced {
                moves.make(root.join(from), root.join(to)).map_err(|error| failed(from, error))?;
            }
            changes.placed.iter().try_for_each(|file| {
                let from = arrivals.join(&file.from);
                let placed = file.set_mode(&from).and_then(|()| moves.make(from, root.join(&file.to)));
                placed.map_err(|error| failed(&file.to, error))
            })
        };
        run().inspect_err(|_| moves.undo())?;
        let _ = fs::remove_file(root.join(UNFINISHED));
        Ok(())
    }
}

impl Placement {
    fn set_mode(&self, path: &Path) -> io::Result<()> {
        let change_if =
            |is_wanted: bool, change| if is_wanted { change_mode(&File::open(path)?, change) } else { Ok(()) };
        change_if(self.is_executable, executable as fn(u32) -> u32)?;
        change_if(self.is_private, private)
    }
}

#[derive(Default)]
struct Moves(Vec<Step>);

enum Step {
    MadeFolder(PathBuf),
    Moved { from: PathBuf, to: PathBuf },
}

impl Moves {
    fn make(&mut self, from: PathBuf, to: PathBuf) -> io::Result<()> {
        if !is_absent(&to) {
            return Err(io::ErrorKind::AlreadyExists.into());
        }
        let missing: Vec<&Path> = to.ancestors().skip(1).take_while(|folder| is_absent(folder)).collect();
        for folder in missing.into_iter().rev() {
            fs::create_dir(folder)?;
            self.0.push(Step::MadeFolder(folder.to_owned()));
        }
        fs::rename(&from, &to)?;
        self.0.push(Step::Moved { from, to });
        Ok(())
    }

    fn undo(&mut self) {
        // What cannot be put back stays where it was moved to, which is never the staging.
        for step in self.0.drain(..).rev() {
            let _ = match step {
                Step::MadeFolder(folder) => fs::remove_dir(folder),
                Step::Moved { from, to } => fs::rename(to, from),
            };
        }
    }
}

fn private(mode: u32) -> u32 {
    mode & !0o077
}

/// The originals of the copies are about to go, and a power cut must not cost both.
fn flush(tree: &Path) -> io::Result<()> {
    cfg_select! {
        target_os = "linux" => Ok(rustix::fs::syncfs(File::open(tree)?)?),
        unix => {
            rustix::fs::sync();
            File::open(tree)?.sync_all()
        }
        _ => tree.metadata().map(drop),
    }
}

fn not_swappable(target: &Target, cause: io::Error) -> Error {
    match cause.kind() {
        io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded => target.failed(cause),
        io::ErrorKind::NotFound => Error::Changed(target.given.clone()),
        _ => Error::invalid(
            format!("it cannot be changed in one step: {cause}"),
            "It may be or hold a mount point, or someone else's files. Restore in place (--in-place), file by file.",
        )
        .in_file(&target.given),
    }
}
