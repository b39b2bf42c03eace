//! Looking for folders as other programs do, following symbolic links.

use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use super::target::Target;
use crate::Error;

/// Whether `path` leads to anything.
pub(crate) fn exists(path: &Path) -> bool {
    path.exists()
}

/// Whether there is an entry at `path`, even if that is a link that leads nowhere.
pub(crate) fn has_entry(path: &Path) -> bool {
    path.symlink_metadata().is_ok()
}

/// Whether `path` leads to a folder.
pub(crate) fn is_folder(path: &Path) -> bool {
    path.is_dir()
}

/// Whether both paths exist and lead to the same file or folder, however each is spelled.
pub(crate) fn is_same_file(one: &Path, other: &Path) -> bool {
    let identity = |path: &Path| {
        cfg_select! {
            unix => {
                use std::os::unix::fs::MetadataExt;
                path.metadata().map(|metadata| (metadata.dev(), metadata.ino()))
            }
            _ => path.canonicalize(),
        }
    };
    matches!((identity(one), identity(other)), (Ok(one), Ok(other)) if one == other)
}

/// The absolute path with every link resolved, or `None` if nothing is there.
pub(crate) fn real_path(path: &Path) -> Result<Option<PathBuf>, Error> {
    unless_missing(path.canonicalize()).map_err(Error::io("look inside", path))
}

/// The absolute path as it is written, and then with its links resolved. It need not exist.
pub(crate) fn spellings(path: &Path) -> Vec<PathBuf> {
    let mut written: PathBuf = std::path::absolute(path).unwrap_or_else(|_| path.to_owned()).components().collect();
    let resolve = |path: &Path| Target::locate(path).map_or_else(|_| path.to_owned(), |target| target.resolved);
    // Only the file system knows where `..` leads, so the path is resolved up to the last one.
    if let Some(start) = written.ancestors().find(|start| start.ends_with("..")) {
        written = resolve(start).iter().chain(written.strip_prefix(start).unwrap_or(start)).collect();
    }
    let mut both = vec![written.clone(), resolve(&written)];
    both.dedup();
    both
}

/// The last of a path's [`spellings`], in which its links are resolved. Unlike for [`real_path`], it need not exist.
#[cfg(feature = "workspace")]
pub(crate) fn resolved(path: &Path) -> PathBuf {
    spellings(path).pop().unwrap_or_default()
}

/// The files in `folder` and the links to files, in order of their names. A missing folder has none.
pub(crate) fn files_in(folder: &Path) -> Result<Vec<PathBuf>, Error> {
    entries_of(folder, |entry| Ok(!entry.file_type()?.is_dir() && entry.path().is_file()))
}

/// The folders in `folder` and the links to folders, in order of their names. A missing folder has none.
///
/// An entry that we may not examine is listed too, so that the caller gets the error and cannot overlook it.
pub(crate) fn subfolders(folder: &Path) -> Result<Vec<PathBuf>, Error> {
    let may_be_folder = |path: &Path| match path.metadata() {
        Ok(target) => target.is_dir(),
        Err(error) => error.kind() == ErrorKind::PermissionDenied,
    };
    entries_of(folder, |entry| Ok(!entry.file_type()?.is_file() && may_be_folder(&entry.path())))
}

fn entries_of(
    folder: &Path,
    is_wanted: impl Fn(&std::fs::DirEntry) -> io::Result<bool>,
) -> Result<Vec<PathBuf>, Error> {
    let list = || {
        let mut found = Vec::new();
        for entry in unless_missing(folder.read_dir())?.into_iter().flatten() {
            let entry = entry?;
            if is_wanted(&entry)? {
                found.push(entry.path());
            }
        }
        found.sort();
        Ok(found)
    };
    list().map_err(Error::io("look inside", folder))
}

fn unless_missing<T>(result: io::Result<T>) -> io::Result<Option<T>> {
    match result {
        Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => Ok(None),
        other => other.map(Some),
    }
}
