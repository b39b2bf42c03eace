//! A private folder in which output is prepared, and the removal of those that killed processes left.
//!
//! A process holds a lock on its staging folder for as long as it uses it. The system releases the lock when the
//! process dies, so a staging folder that can be locked is abandoned.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use super::folder::open_unfollowed;
use super::{STAGING_PREFIX, UNLISTED, change_mode, is_absent};
use crate::Error;

/// A folder that only its owner can enter. It is removed when dropped, or by the next run if the process is killed.
#[doc(hidden)]
#[derive(Debug)]
pub struct Staging {
    folder: PathBuf,
    /// `None` if the system cannot lock a folder. In that case no other process can mistake it for abandoned either.
    _lock: Option<File>,
}

impl Staging {
    /// Creates a staging folder inside `parent`, after removing the abandoned ones there.
    pub fn new(parent: &Path) -> Result<Self, Error> {
        remove_abandoned(parent);
        Self::create(parent).map_err(Error::io("write", parent))
    }

    pub(super) fn create(parent: &Path) -> io::Result<Self> {
        let mut builder = tempfile::Builder::new();
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
        loop {
            // tempfile's own message would name the staging folder, which means nothing to the caller.
            let folder = builder.prefix(STAGING_PREFIX).tempdir_in(parent).map_err(|error| error.kind())?.keep();
            let lock = File::open(&folder).ok().filter(|handle| handle.lock().is_ok());
            // Before the lock was taken, another process may have mistaken the folder for abandoned and removed it.
            if !is_absent(&folder) {
                let staging = Self { folder, _lock: lock };
                return fs::create_dir(staging.path()).map(|()| staging);
            }
        }
    }

    /// The folder to write into.
    pub fn path(&self) -> PathBuf {
        self.folder.join(UNLISTED)
    }

    /// Moves the folder into `parent`. Success also proves that one rename can bring its content back.
    pub(super) fn move_to(&mut self, parent: &Path) -> io::Result<()> {
        let moved = parent.join(self.folder.file_name().unwrap_or_default());
        fs::rename(&self.folder, &moved)?;
        self.folder = moved;
        Ok(())
    }
}

impl Drop for Staging {
    fn drop(&mut self) {
        remove_tree(&self.folder);
    }
}

/// Removes each staging folder in `parent` that no running process is using. A failure here must not stop new work.
pub(super) fn remove_abandoned(parent: &Path) {
    for entry in fs::read_dir(parent).into_iter().flatten().flatten() {
        let is_staging = entry.file_name().to_string_lossy().starts_with(STAGING_PREFIX)
            && entry.file_type().is_ok_and(|kind| kind.is_dir());
        if is_staging
            && let Ok(handle) = File::open(entry.path())
            && handle.try_lock().is_ok()
        {
            remove_tree(&entry.path());
        }
    }
}

/// Removes a tree without following links. A restore's replica may have read-only folders, which must be made writable
/// first.
fn remove_tree(root: &Path) {
    if fs::remove_dir_all(root).is_ok() {
        return;
    }
    let mut pending = vec![root.to_owned()];
    while let Some(folder) = pending.pop() {
        let _ = open_unfollowed(&folder).and_then(|handle| change_mode(&handle, |mode| mode | 0o700));
        let entries = fs::read_dir(&folder).into_iter().flatten().flatten();
        pending.extend(
            entries.filter(|entry| entry.file_type().is_ok_and(|kind| kind.is_dir())).map(|entry| entry.path()),
        );
    }
    let _ = fs::remove_dir_all(root);
}
