//! The only module that touches files. Every read has a size limit, and every write is atomic.
#![allow(clippy::disallowed_methods, clippy::disallowed_types)]

mod access;
mod backup;
mod download;
mod folder;
mod folder_writer;
mod git;
mod incoming;
mod input;
mod locks;
mod lookup;
mod merge;
mod replica;
mod seek_buffer;
mod spool;
mod staged_file;
mod staged_folder;
mod staging;
mod target;
mod windows_names;

use std::fs::File;
use std::io::Read;
use std::path::Path;

pub use download::Download;
pub(crate) use folder::{DirEntry, FileStamp, Folder, Kind};
pub(crate) use folder_writer::FolderWriter;
pub(crate) use git::GitIgnore;
pub(crate) use incoming::{Access, Incoming};
pub(crate) use input::{OpenFile, size};
pub use locks::lock;
#[cfg(feature = "workspace")]
pub(crate) use locks::lock_for_job;
pub(crate) use locks::{FileLock, lock_all};
#[cfg(feature = "workspace")]
pub(crate) use lookup::resolved;
pub(crate) use lookup::{exists, files_in, has_entry, is_folder, is_same_file, real_path, spellings, subfolders};
pub(crate) use merge::{Changes, Merge};
pub(crate) use seek_buffer::SeekBuffer;
pub(crate) use spool::Spool;
pub(crate) use staged_file::{StagedFile, write_expendable};
pub use staged_file::{write, write_private};
#[cfg(feature = "workspace")]
pub(crate) use staged_folder::retire_skill;
pub(crate) use staged_folder::{Placed, StagedFolder};
pub use staging::Staging;
pub use windows_names::check as check_name_for_this_system;

use crate::Error;
pub use crate::Input;
use crate::size::check_size;

/// The prefix of the names of staging files and folders.
pub(crate) const STAGING_PREFIX: &str = ".clawmark-staging-";
/// The folder in which Clawmark keeps what it has replaced.
pub(crate) const OWN_FOLDER: &str = ".clawmark";
/// Staged and replaced files lie below a folder of this name, where neither framework looks for skills. A leading dot
/// is enough for OpenClaw, but Hermes skips only a few fixed names, of which this is one.
pub(crate) const UNLISTED: &str = ".archive";
/// Where a restore keeps the other machine's version of a file that both have changed.
pub(crate) const RESTORE_CONFLICTS: &str = ".clawmark/conflicts";
/// Where a restore keeps the files that it replaces, from the top of the workspace.
pub(crate) const RESTORE_BACKUPS: &str = ".clawmark/backups";
/// The name and content of a file that makes git ignore the folder that holds it.
pub(crate) const GIT_IGNORE_ALL: (&str, &str) = (".gitignore", "*\n");

/// What to do when the target of a write already exists.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum IfExists {
    /// Fail with [`Error::Exists`].
    #[default]
    Fail,
    /// Replace it atomically. A folder that is replaced is kept as a backup, and the report says where.
    Replace,
}

/// Whether this folder holds our staged files or backups, which no framework searches for skills.
fn is_staging_or_backup(folder: &Path) -> bool {
    let parent = folder.parent().and_then(Path::file_name).unwrap_or_default().to_string_lossy();
    folder.ends_with(UNLISTED) && (parent == OWN_FOLDER || parent.starts_with(STAGING_PREFIX))
}

/// Whether this folder holds backups or staged files. They never travel, since the patterns of `.clawignore` that kept
/// some of them private do not match them there.
pub(crate) fn holds_backups(folder: impl AsRef<Path>) -> bool {
    is_staging_or_backup(folder.as_ref()) || folder.as_ref().ends_with(RESTORE_BACKUPS)
}

/// Reads a whole file or pipe, and fails if it has more than `limit` bytes.
pub fn read(path: impl AsRef<Path>, limit: usize) -> Result<Vec<u8>, Error> {
    let path = path.as_ref();
    let bytes = read_past(path, limit)?;
    check_size(bytes.len(), limit, "a file of this kind").map_err(|error| error.in_file(path))?;
    Ok(bytes)
}

/// Reads at most one byte more than `limit`, so that a reader can tell that there was too much.
pub(crate) fn read_past(path: &Path, limit: usize) -> Result<Vec<u8>, Error> {
    let file = File::open(path).map_err(|cause| match dangling_link(path) {
        Some(link) => {
            Error::invalid("it is a link to something that is not there", "Fix the link, or remove it.").in_file(link)
        }
        None => Error::io("read", path)(cause),
    })?;
    drain(&file, path, limit as u64, 1024)
}

/// Whether `path` leads to a plain file, which can be read without waiting.
pub(crate) fn is_file(path: &Path) -> bool {
    path.is_file()
}

/// Fails unless `path` is a folder that we may list.
#[doc(hidden)]
pub fn require_folder(path: &Path) -> Result<(), Error> {
    std::fs::read_dir(path).map(drop).map_err(Error::io("read", path))
}

fn drain(file: &File, path: &Path, limit: u64, expected_len: usize) -> Result<Vec<u8>, Error> {
    let mut bytes = Vec::with_capacity(expected_len + 1);
    file.take(limit.saturating_add(1)).read_to_end(&mut bytes).map_err(Error::io("read", path))?;
    Ok(bytes)
}

/// Passes a file's bytes to a parser that enforces `limit`, and adds the file's name to any error.
pub(crate) fn load<T>(path: &Path, limit: usize, parse: impl FnOnce(&[u8]) -> Result<T, Error>) -> Result<T, Error> {
    parse(&read_past(path, limit)?).map_err(|error| error.in_file(path))
}

/// Whether `path` certainly does not exist. An unreadable file, or one behind a dangling link, must not be treated as
/// empty.
#[doc(hidden)]
pub fn is_absent(path: &Path) -> bool {
    is_not_found(path.symlink_metadata()) && dangling_link(path).is_none()
}

/// The dangling link at `path` or among its ancestors, if there is one.
fn dangling_link(path: &Path) -> Option<&Path> {
    let nearest = path.ancestors().find(|ancestor| ancestor.symlink_metadata().is_ok())?;
    is_not_found(nearest.metadata()).then_some(nearest)
}

fn is_not_found<T>(outcome: std::io::Result<T>) -> bool {
    outcome.is_err_and(|error| error.kind() == std::io::ErrorKind::NotFound)
}

/// Like [`load`], but returns the default value if the file [`is_absent`].
pub(crate) fn load_or_default<T: Default>(
    path: &Path,
    limit: usize,
    parse: impl FnOnce(&[u8]) -> Result<T, Error>,
) -> Result<T, Error> {
    if is_absent(path) { Ok(T::default()) } else { load(path, limit, parse) }
}

/// Removes a file.
pub(crate) fn remove(path: &Path) -> Result<(), Error> {
    std::fs::remove_file(path).map_err(Error::io("remove", path))
}

/// Removes a file, a link, or a folder with all that it holds.
#[cfg(feature = "workspace")]
pub(crate) fn remove_all(path: &Path) -> Result<(), Error> {
    if path.symlink_metadata().is_ok_and(|found| found.is_dir()) {
        return std::fs::remove_dir_all(path).map_err(Error::io("remove", path));
    }
    remove(path)
}

/// Swaps two entries atomically, on systems that support it.
fn exchange(one: &Path, other: &Path) -> std::io::Result<()> {
    cfg_select! {
        any(target_os = "linux", target_vendor = "apple") => {
            use rustix::fs::{CWD, RenameFlags, renameat_with};
            Ok(renameat_with(CWD, one, CWD, other, RenameFlags::EXCHANGE)?)
        }
        _ => {
            let _ = (one, other);
            Err(std::io::ErrorKind::Unsupported.into())
        }
    }
}

/// Changes a file's Unix mode. Does nothing on other systems.
#[cfg_attr(not(unix), expect(clippy::unnecessary_wraps, reason = "only Unix has modes"))]
fn change_mode(file: &File, change: impl FnOnce(u32) -> u32) -> std::io::Result<()> {
    cfg_select! {
        unix => {
            use std::os::unix::fs::PermissionsExt;
            file.set_permissions(PermissionsExt::from_mode(change(file.metadata()?.permissions().mode())))
        }
        _ => {
            let _ = (file, change);
            Ok(())
        }
    }
}

/// Passes over the refusal to set a mode on FAT and some network shares, which have none.
fn unless_modeless(result: std::io::Result<()>) -> std::io::Result<()> {
    use std::io::ErrorKind::{PermissionDenied, Unsupported};
    result.or_else(|error| if matches!(error.kind(), PermissionDenied | Unsupported) { Ok(()) } else { Err(error) })
}

/// Adds the execute bit for everyone who has the read bit.
fn executable(mode: u32) -> u32 {
    mode | (mode & 0o444) >> 2
}

/// Clears the permissions of the group and of others.
fn private(mode: u32) -> u32 {
    mode & !0o077
}
