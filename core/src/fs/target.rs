//! The destination of a write, and where to stage it so that one rename puts it there.

use std::fs::{self, Metadata};
use std::io;
use std::path::{Path, PathBuf};

use super::Staging;
use crate::Error;

pub(super) struct Target {
    /// As the caller wrote it, for messages.
    pub(super) given: PathBuf,
    /// Absolute and free of links.
    pub(super) resolved: PathBuf,
    /// The nearest folder above it that exists.
    pub(super) beside: PathBuf,
    /// The metadata of whatever is at the path now.
    pub(super) existing: Option<Metadata>,
}

impl Target {
    pub(super) fn locate(given: &Path) -> Result<Self, Error> {
        let failed = |error| Error::io("write", given)(error);
        let absolute = std::path::absolute(given).map_err(failed)?;
        for ancestor in absolute.ancestors() {
            let existing = match ancestor.canonicalize() {
                Err(error) if error.kind() == io::ErrorKind::NotFound => continue,
                other => other.map_err(failed)?,
            };
            let missing = absolute.strip_prefix(ancestor).unwrap_or(&absolute);
            let resolved: PathBuf = existing.iter().chain(missing).collect();
            let beside =
                if resolved == existing { existing.parent().unwrap_or(&existing).to_owned() } else { existing };
            return Ok(Self { given: given.to_owned(), existing: resolved.symlink_metadata().ok(), resolved, beside });
        }
        Err(failed(io::ErrorKind::NotFound.into()))
    }

    /// Like [`Self::locate`], but a link at `given` is itself the target, and is not followed.
    pub(super) fn locate_unfollowed(given: &Path) -> Result<Self, Error> {
        let absolute = std::path::absolute(given).map_err(Error::io("write", given))?;
        match absolute.parent().zip(absolute.file_name()) {
            Some((parent, name)) if parent.join(name).is_symlink() => {
                let beside = parent.canonicalize().map_err(Error::io("write", given))?;
                let resolved = beside.join(name);
                Ok(Self { given: given.to_owned(), existing: resolved.symlink_metadata().ok(), resolved, beside })
            }
            _ => Self::locate(given),
        }
    }

    /// Call this just before the rename, so that a rejection leaves no empty folders behind.
    pub(super) fn create_parents(&self) -> Result<(), Error> {
        match self.resolved.parent() {
            Some(parent) if parent != self.beside => fs::create_dir_all(parent).map_err(Error::io("create", parent)),
            _ => Ok(()),
        }
    }

    pub(super) fn staging_in(&self, parent: &Path) -> Result<Staging, Error> {
        Staging::create(parent).map_err(|error| self.failed(error))
    }

    pub(super) fn exists(&self) -> Error {
        Error::Exists(self.given.clone())
    }

    /// The error for an existing entry that this kind of write never replaces, even when asked to.
    pub(super) fn irreplaceable(&self, replaceable: &str) -> Error {
        let hint = format!("Choose another name. Only {replaceable} is ever replaced.");
        Error::invalid("it already exists", hint).in_file(&self.given)
    }

    pub(super) fn failed(&self, error: io::Error) -> Error {
        match error.kind() {
            io::ErrorKind::AlreadyExists | io::ErrorKind::DirectoryNotEmpty => self.exists(),
            _ => Error::io("write", &self.given)(error),
        }
    }
}
