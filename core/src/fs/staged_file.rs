//! Writing a file atomically: it appears complete or not at all.

use std::fs::{File, Metadata, OpenOptions};
use std::io::{self, Write};
use std::path::Path;

use tempfile::NamedTempFile;

use super::target::Target;
use super::{IfExists, STAGING_PREFIX, read_past};
use crate::Error;

/// Writes a whole file in one step and flushes it to disk, creating folders as needed.
pub fn write(path: impl AsRef<Path>, content: impl AsRef<[u8]>, if_exists: IfExists) -> Result<(), Error> {
    StagedFile::new(path.as_ref(), if_exists)?.fill(content.as_ref())
}

/// Like [`write()`], but on Unix only the file's owner may read it.
pub fn write_private(path: impl AsRef<Path>, content: impl AsRef<[u8]>, if_exists: IfExists) -> Result<(), Error> {
    StagedFile::with_privacy(path.as_ref(), if_exists, true)?.fill(content.as_ref())
}

/// Like [`write_private`], for a file that can be made again. It does not wait for the disk.
pub(crate) fn write_expendable(path: &Path, content: &[u8]) -> Result<(), Error> {
    let staged = StagedFile::with_privacy(path, IfExists::Replace, true)?;
    staged.file().write_all(content).map_err(|error| staged.failed(error))?;
    match staged.place() {
        // Another process has just written it.
        Err(Error::Exists(_)) => Ok(()),
        placed => placed,
    }
}

/// A file that is being written. It is removed when dropped, unless it was committed.
pub(crate) struct StagedFile {
    staged: NamedTempFile,
    target: Target,
}

impl StagedFile {
    pub(crate) fn new(path: &Path, if_exists: IfExists) -> Result<Self, Error> {
        Self::with_privacy(path, if_exists, false)
    }

    /// Replaces only an empty file or a zip, so that a mistyped name cannot overwrite someone's key.
    pub(crate) fn for_zip(path: &Path, if_exists: IfExists) -> Result<Self, Error> {
        let target = Target::locate(path)?;
        let is_file = target.existing.as_ref().is_some_and(Metadata::is_file);
        if is_file && !b"PK".starts_with(&read_past(path, 1)?) {
            return Err(target.irreplaceable("an earlier bundle"));
        }
        Self::new(path, if_exists)
    }

    fn with_privacy(path: &Path, if_exists: IfExists, private: bool) -> Result<Self, Error> {
        if path.to_string_lossy().ends_with(std::path::is_separator) {
            return Err(Error::invalid("that is the name of a folder", "Name a file.").in_file(path));
        }
        let target = Target::locate(path)?;
        match &target.existing {
            Some(existing) if !existing.is_file() => {
                return Err(Error::invalid("it already exists, and is not a file", "Name a file.").in_file(path));
            }
            Some(_) if if_exists == IfExists::Fail => return Err(target.exists()),
            _ => {}
        }
        let mut options = OpenOptions::new();
        options.write(true).create_new(true);
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, if private { 0o600 } else { 0o666 });
        let staged = tempfile::Builder::new().prefix(STAGING_PREFIX).make_in(&target.beside, |path| options.open(path));
        let staged = staged.map_err(|error| target.failed(error))?;
        if let Some(existing) = target.existing.as_ref().filter(|_| !private) {
            staged.as_file().set_permissions(existing.permissions()).map_err(|error| target.failed(error))?;
        }
        Ok(Self { staged, target })
    }

    pub(crate) fn file(&self) -> &File {
        self.staged.as_file()
    }

    /// Where the file will be: absolute and free of links.
    pub(crate) fn destination(&self) -> &Path {
        &self.target.resolved
    }

    /// Where the file is until it is committed.
    pub(crate) fn staging(&self) -> &Path {
        self.staged.path()
    }

    /// Lets only its owner read the file, on systems that have modes. Call it before the first byte is written.
    pub(crate) fn make_private(&self) -> Result<(), Error> {
        super::unless_modeless(super::change_mode(self.file(), |_| 0o600)).map_err(|error| self.failed(error))
    }

    pub(crate) fn failed(&self, error: io::Error) -> Error {
        self.target.failed(error)
    }

    /// Puts the file in place. One that replaces another is flushed, since a power cut must not cost both.
    pub(crate) fn commit(self) -> Result<(), Error> {
        if self.target.existing.is_some() { self.commit_to_disk() } else { self.place() }
    }

    /// Puts the file in place, and waits until its content and its name are on the disk.
    pub(crate) fn commit_to_disk(self) -> Result<(), Error> {
        self.file().sync_data().map_err(|error| self.failed(error))?;
        let (path, existing) = (self.target.resolved.clone(), self.target.beside.clone());
        self.place()?;
        for folder in path.ancestors().skip(1).take_while(|folder| folder.starts_with(&existing)) {
            // Not every system can open or flush a folder, and the file is in place by now.
            let _ = File::open(folder).and_then(|folder| folder.sync_all());
        }
        Ok(())
    }

    fn place(self) -> Result<(), Error> {
        let Self { staged, target } = self;
        target.create_parents()?;
        let placed = if target.existing.is_some() {
            staged.persist(&target.resolved)
        } else {
            staged.persist_noclobber(&target.resolved)
        };
        placed.map(drop).map_err(|error| target.failed(error.error))
    }

    fn fill(self, content: &[u8]) -> Result<(), Error> {
        self.file().write_all(content).map_err(|error| self.failed(error))?;
        self.commit_to_disk()
    }
}
