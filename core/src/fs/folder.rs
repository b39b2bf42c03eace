//! Reading a folder that someone else may be changing. Links are reported and never followed.

use std::fs::{self, File, Metadata};
use std::io;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use super::input::read_exact_at;
use crate::digest::Hasher;
use crate::{Digest, Error};

const PIECE_BYTES: u64 = 1 << 20;

pub(crate) struct Folder {
    /// Absolute and free of links.
    root: PathBuf,
}

/// One entry of a folder.
pub(crate) struct DirEntry {
    /// The path from the root, with `/` between parts. The conversion was lossy unless `is_unicode` is true.
    pub(crate) path: String,
    pub(crate) is_unicode: bool,
    pub(crate) kind: Kind,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Kind {
    File(FileStamp),
    Folder,
    Link,
    Special,
}

/// A file's metadata at the time it was listed, which shows whether it has changed since.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct FileStamp {
    pub(crate) size: u64,
    pub(crate) is_executable: bool,
    modified: Option<SystemTime>,
    #[cfg(unix)]
    inode: u64,
}

impl Kind {
    pub(super) fn of(metadata: &Metadata) -> Self {
        match metadata.file_type() {
            kind if kind.is_file() => Self::File(FileStamp::of(metadata)),
            kind if kind.is_dir() => Self::Folder,
            kind if kind.is_symlink() => Self::Link,
            _ => Self::Special,
        }
    }
}

impl FileStamp {
    fn of(metadata: &Metadata) -> Self {
        Self {
            size: metadata.len(),
            #[cfg(unix)]
            is_executable: std::os::unix::fs::MetadataExt::mode(metadata) & 0o100 != 0,
            #[cfg(not(unix))]
            is_executable: false,
            modified: metadata.modified().ok(),
            #[cfg(unix)]
            inode: std::os::unix::fs::MetadataExt::ino(metadata),
        }
    }
}

impl Folder {
    pub(crate) fn open(path: &Path) -> Result<Self, Error> {
        Ok(Self { root: path.canonicalize().map_err(Error::io("read", path))? })
    }

    pub(crate) fn name(&self) -> String {
        self.root.file_name().unwrap_or_default().to_string_lossy().into_owned()
    }

    pub(crate) fn path_of(&self, relative: impl AsRef<Path>) -> PathBuf {
        self.root.join(relative)
    }

    /// Converts an absolute path without links to a path relative to this folder, if it lies inside.
    pub(crate) fn name_of(&self, path: &Path) -> Option<String> {
        let parts = path.strip_prefix(&self.root).ok()?.iter().map(|part| part.to_str());
        Some(parts.collect::<Option<Vec<_>>>()?.join("/"))
    }

    /// The kind of entry at `relative`, if there is one. A link is not followed.
    pub(crate) fn kind_of(&self, relative: impl AsRef<Path>) -> Result<Option<Kind>, Error> {
        let path = self.path_of(relative);
        match path.symlink_metadata() {
            Ok(metadata) => Ok(Some(Kind::of(&metadata))),
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
            Err(error) => Err(Error::io("read", &path)(error)),
        }
    }

    /// The entries of the folder at `relative`, by name. The root is the empty path.
    pub(crate) fn list(&self, relative: &str) -> Result<Vec<DirEntry>, Error> {
        let folder = self.path_of(relative);
        let mut found = Vec::new();
        for entry in fs::read_dir(&folder).map_err(Error::io("list", &folder))? {
            let entry = entry.map_err(Error::io("list", &folder))?;
            // Windows keeps stale sizes in the listing itself.
            let metadata = if cfg!(windows) { entry.path().symlink_metadata() } else { entry.metadata() };
            let metadata = match metadata {
                // The entry was just removed, as happens when two guards clear one skill's bytecode at once.
                Err(error) if error.kind() == io::ErrorKind::NotFound => continue,
                other => other.map_err(|error| Error::io("read", &entry.path())(error))?,
            };
            let name = entry.file_name();
            let separator = if relative.is_empty() { "" } else { "/" };
            let path = [relative, separator, &name.to_string_lossy()].concat();
            found.push(DirEntry { path, is_unicode: name.to_str().is_some(), kind: Kind::of(&metadata) });
        }
        found.sort_unstable_by(|a, b| a.path.cmp(&b.path));
        Ok(found)
    }

    /// Resolves the link at `relative`, and returns its target and kind. The other methods also accept that target as a
    /// path.
    pub(crate) fn follow(&self, relative: impl AsRef<Path>) -> io::Result<(PathBuf, Kind)> {
        let target = self.path_of(relative).canonicalize()?;
        let kind = Kind::of(&target.symlink_metadata()?);
        Ok((target, kind))
    }

    /// The target of the link at `relative` as it is written, if that is Unicode.
    pub(crate) fn read_link(&self, relative: &str) -> Result<Option<String>, Error> {
        let path = self.path_of(relative);
        Ok(path.read_link().map_err(Error::io("read", &path))?.into_os_string().into_string().ok())
    }

    /// Removes a file, unless it is gone already. Fails if a folder on the way has become a link since it was listed.
    pub(crate) fn remove_file(&self, relative: &str) -> io::Result<()> {
        match unlink_unfollowed(&self.root, relative) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(()),
            other => other,
        }
    }

    /// Fills `buffer` from a file, and fails unless it is still the file that was listed.
    pub(crate) fn read_at(
        &self,
        relative: impl AsRef<Path>,
        stamp: FileStamp,
        offset: u64,
        buffer: &mut [u8],
    ) -> Result<(), Error> {
        let path = self.path_of(relative);
        let file = open_unfollowed(&path).map_err(|error| match error.kind() {
            io::ErrorKind::NotFound => Error::Changed(path.clone()),
            _ => Error::io("read", &path)(error),
        })?;
        read_exact_at(&file, &path, offset, buffer)?;
        let metadata = file.metadata().map_err(Error::io("read", &path))?;
        if FileStamp::of(&metadata) == stamp { Ok(()) } else { Err(Error::Changed(path)) }
    }

    /// Reads a file in pieces, and passes each with its offset to `on_piece`. An empty file has one piece.
    pub(crate) fn read_pieces(
        &self,
        relative: impl AsRef<Path>,
        stamp: FileStamp,
        mut on_piece: impl FnMut(u64, &[u8]) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let (mut piece, mut offset) = (Vec::new(), 0);
        loop {
            piece.resize(usize::try_from((stamp.size - offset).min(PIECE_BYTES)).unwrap_or_default(), 0);
            self.read_at(&relative, stamp, offset, &mut piece)?;
            on_piece(offset, &piece)?;
            offset += piece.len() as u64;
            if offset == stamp.size {
                return Ok(());
            }
        }
    }

    /// Like [`Self::read_pieces`], and returns the file's digest.
    pub(crate) fn digest(
        &self,
        relative: impl AsRef<Path>,
        stamp: FileStamp,
        mut on_piece: impl FnMut(u64, &[u8]) -> Result<(), Error>,
    ) -> Result<Digest, Error> {
        let mut hasher = Hasher::default();
        self.read_pieces(relative, stamp, |offset, piece| {
            hasher.update(piece);
            on_piece(offset, piece)
        })?;
        Ok(hasher.finish())
    }

    /// Reads a listed file, up to one byte past `limit`.
    pub(crate) fn read_past(
        &self,
        relative: impl AsRef<Path>,
        stamp: FileStamp,
        limit: usize,
    ) -> Result<Vec<u8>, Error> {
        let mut bytes = vec![0; usize::try_from(stamp.size).unwrap_or(usize::MAX).min(limit + 1)];
        self.read_at(relative, stamp, 0, &mut bytes)?;
        Ok(bytes)
    }
}

/// Opens a file without following a link or blocking. It may have become a link or a pipe since it was listed.
#[cfg(unix)]
pub(super) fn open_unfollowed(path: &Path) -> io::Result<File> {
    use rustix::fs::{Mode, OFlags};
    let flags = OFlags::RDONLY | OFlags::CLOEXEC | OFlags::NOFOLLOW | OFlags::NONBLOCK;
    Ok(rustix::fs::open(path, flags, Mode::empty())?.into())
}

#[cfg(not(unix))]
pub(super) fn open_unfollowed(path: &Path) -> io::Result<File> {
    File::open(path)
}

#[cfg(unix)]
fn unlink_unfollowed(root: &Path, relative: &str) -> io::Result<()> {
    use rustix::fs::{AtFlags, Mode, OFlags};
    let flags = OFlags::RDONLY | OFlags::CLOEXEC | OFlags::NOFOLLOW | OFlags::DIRECTORY;
    let (mut parent, mut parts) = (rustix::fs::open(root, flags, Mode::empty())?, relative.split('/'));
    let name = parts.next_back().unwrap_or_default();
    for part in parts {
        parent = rustix::fs::openat(&parent, part, flags, Mode::empty())?;
    }
    Ok(rustix::fs::unlinkat(&parent, name, AtFlags::empty())?)
}

#[cfg(not(unix))]
fn unlink_unfollowed(root: &Path, relative: &str) -> io::Result<()> {
    fs::remove_file(relative.split('/').fold(root.to_owned(), |path, part| path.join(part)))
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn what_has_become_a_link_is_not_opened_and_a_pipe_does_not_block() -> io::Result<()> {
        let folder = tempfile::tempdir()?;
        let [file, link, pipe] = ["file", "link", "pipe"].map(|name| folder.path().join(name));
        fs::write(&file, "")?;
        std::os::unix::fs::symlink(&file, &link)?;
        assert!(open_unfollowed(&file).is_ok() && open_unfollowed(&link).is_err());
        assert!(std::process::Command::new("mkfifo").arg(&pipe).status()?.success());
        assert!(!open_unfollowed(&pipe)?.metadata()?.is_file());
        Ok(())
    }

    #[test]
    fn nothing_is_removed_through_a_folder_that_has_become_a_link() -> Result<(), Box<dyn std::error::Error>> {
        let root = tempfile::tempdir()?;
        fs::create_dir(root.path().join("real"))?;
        fs::write(root.path().join("real/file"), "")?;
        std::os::unix::fs::symlink("real", root.path().join("link"))?;
        let folder = Folder::open(root.path())?;
        assert!(folder.remove_file("link/file").is_err() && root.path().join("real/file").exists());
        assert!(folder.remove_file("real/file").is_ok() && !root.path().join("real/file").exists());
        Ok(())
    }

    #[test]
    fn what_cannot_be_looked_at_is_not_taken_for_absent() -> Result<(), Error> {
        let folder = Folder::open(Path::new("."))?;
        assert!(folder.kind_of("absent")?.is_none());
        assert!(folder.kind_of("n".repeat(5000)).is_err());
        Ok(())
    }
}
