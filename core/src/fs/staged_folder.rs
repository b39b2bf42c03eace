//! Writing a folder atomically: it is filled in a private place, then renamed into position.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use super::staging::remove_abandoned;
use super::target::Target;
use super::{FolderWriter, IfExists, Staging, backup, change_mode, exchange, unless_modeless};
use crate::Error;

const GROUP: u32 = 0o070;
const OTHERS: u32 = 0o007;

/// Whether the folder at a path is an earlier copy of the one that is being written, and so may be replaced.
type IsCopy = fn(&Path) -> bool;

/// A folder that is being written. It is removed when dropped, unless it was committed.
pub(crate) struct StagedFolder {
    /// It comes first, so that its open file is closed before the staging is removed.
    pub(crate) tree: FolderWriter,
    /// Only its owner can enter it. The tree inside has ordinary permissions.
    _staging: Staging,
    /// The folder that holds the staging, and the backup of what is replaced.
    home: PathBuf,
    target: Target,
    replacing: bool,
    /// The mode bits that the folder itself must not have.
    denied: u32,
}

/// Where a folder ended up. Both paths are absolute.
pub(crate) struct Placed {
    pub(crate) path: PathBuf,
    /// Where the folder or link that it replaced is now.
    pub(crate) backup: Option<PathBuf>,
}

impl StagedFolder {
    /// Starts a folder for `path`. An empty folder there counts as absent. One with content is replaced only if
    /// `is_copy` accepts it, so that a mistyped path cannot move someone's documents away. A link is itself
    /// replaced, and never written through.
    pub(crate) fn new(path: &Path, if_exists: IfExists, is_copy: IsCopy) -> Result<Self, Error> {
        Self::staged_in(None, path, if_exists, is_copy, "an earlier folder of the same kind")
    }

    /// Like [`Self::new`], but keeps the staging folder and the backup outside `skills`, where a framework would load
    /// them.
    pub(crate) fn for_skill(path: &Path, if_exists: IfExists, is_copy: IsCopy) -> Result<Self, Error> {
        Self::staged_in(above_skills(path), path, if_exists, is_copy, "a skill, and not a category of skills,")
    }

    fn staged_in(
        home: Option<PathBuf>,
        path: &Path,
        if_exists: IfExists,
        is_copy: IsCopy,
        replaceable: &str,
    ) -> Result<Self, Error> {
        let target = Target::locate_unfollowed(path)?;
        home.iter().chain([&target.beside]).for_each(|home| remove_abandoned(home));

        let is_empty = || fs::read_dir(&target.resolved).is_ok_and(|mut entries| entries.next().is_none());
        let replacing = target.existing.as_ref().is_some_and(|existing| !(existing.is_dir() && is_empty()));
        if replacing && !target.resolved.is_symlink() && !is_copy(&target.resolved) {
            return Err(target.irreplaceable(replaceable));
        }
        if replacing && if_exists == IfExists::Fail {
            return Err(target.exists());
        }

        // The staging folder is created beside the target, so that it inherits the same group and default access list.
        // It stays there if `home` is read-only or on another mount.
        let mut staging = target.staging_in(&target.beside)?;
        let home = home.filter(|home| staging.move_to(home).is_ok()).unwrap_or_else(|| target.beside.clone());
        let tree = FolderWriter::new(staging.path().join("new"), path)?;
        Ok(Self { tree, _staging: staging, home, target, replacing, denied: 0 })
    }

    /// Whether committing would move the file at `path` to a backup.
    pub(crate) fn would_displace(&self, path: &Path) -> bool {
        self.replacing && path.canonicalize().is_ok_and(|path| path.starts_with(&self.target.resolved))
    }

    /// Lets only its owner enter the folder.
    pub(crate) fn keep_private(&mut self) {
        self.denied = GROUP | OTHERS;
    }

    /// Closes the folder to the group and to others, if they may not read the plain file at `source`.
    pub(crate) fn keep_as_private_as(&mut self, source: &Path) {
        #[cfg(unix)]
        if let Some(metadata) = source.metadata().ok().filter(fs::Metadata::is_file) {
            let readers = std::os::unix::fs::MetadataExt::mode(&metadata) & 0o444;
            self.denied = [GROUP, OTHERS].into_iter().filter(|class| readers & class == 0).sum();
        }
        #[cfg(not(unix))]
        let _ = (self, source);
    }

    /// Puts the tree in place.
    pub(crate) fn commit(mut self) -> Result<Placed, Error> {
        self.tree.close_file();
        self.set_mode().map_err(|error| self.target.failed(error))?;
        self.target.create_parents()?;
        let backup = if self.replacing {
            let slot = backup::reserve(&self.home).map_err(Error::io("write", &self.home.join(super::OWN_FOLDER)))?;
            let backup = slot.join(self.target.resolved.file_name().unwrap_or_default());
            self.swap(&backup).inspect_err(|_| drop(fs::remove_dir(&slot))).map(|()| Some(backup))
        } else {
            self.rename_into_place().map(|()| None)
        };
        Ok(Placed { backup: backup.map_err(|error| self.target.failed(error))?, path: self.target.resolved })
    }

    /// The tree takes the permissions of an empty folder whose place it takes, less those that are denied.
    fn set_mode(&self) -> io::Result<()> {
        if let Some(empty) = self.target.existing.as_ref().filter(|_| !self.replacing) {
            fs::set_permissions(self.tree.path(), empty.permissions())?;
        }
        if cfg!(unix) && self.denied != 0 {
            return unless_modeless(change_mode(&File::open(self.tree.path())?, |mode| mode & !self.denied));
        }
        Ok(())
    }

    /// Renaming a folder fails if anything but an empty folder has appeared at the target.
    fn rename_into_place(&self) -> io::Result<()> {
        if cfg!(windows) && self.target.existing.is_some() {
            fs::remove_dir(&self.target.resolved)?;
        }
        fs::rename(self.tree.path(), &self.target.resolved)
    }

    /// Moves the old tree to `backup`. It never passes through the staging, which is removed after a kill.
    fn swap(&self, backup: &Path) -> io::Result<()> {
        let target = &self.target.resolved;
        fs::rename(self.tree.path(), backup)?;
        if exchange(backup, target).is_ok() {
            return Ok(());
        }
        fs::rename(backup, self.tree.path())?;
        fs::rename(target, backup)?;
        fs::rename(self.tree.path(), target).inspect_err(|_| drop(fs::rename(backup, target)))
    }
}

/// Moves the skill or link at `path` to a backup, as replacing it would, and returns where that is.
#[cfg(feature = "workspace")]
pub(crate) fn retire_skill(path: &Path) -> Result<PathBuf, Error> {
    let target = Target::locate_unfollowed(path)?;
    let move_to = |home: &Path| {
        let slot = backup::reserve(home)?;
        let backup = slot.join(target.resolved.file_name().unwrap_or_default());
        fs::rename(&target.resolved, &backup).inspect_err(|_| drop(fs::remove_dir(&slot))).map(|()| backup)
    };
    let above = above_skills(path).and_then(|home| move_to(&home).ok());
    above.map_or_else(|| move_to(&target.beside), Ok).map_err(Error::io("remove", path))
}

/// The folder above `skills`, for a path of the form `skills/NAME` or `skills/CATEGORY/NAME`.
fn above_skills(path: &Path) -> Option<PathBuf> {
    let absolute = std::path::absolute(path).ok()?;
    let skills = absolute.ancestors().skip(1).take(2).filter(|folder| folder.ends_with("skills")).last()?;
    skills.parent()?.canonicalize().ok()
}
