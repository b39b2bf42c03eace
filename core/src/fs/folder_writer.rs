//! Filling a new folder, one file after another.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::change_mode;
use crate::Error;
use crate::bundle::layout::folders_above;

/// Nothing here is atomic, so the folder must lie in a private place, such as a [`Staging`](super::Staging).
pub(crate) struct FolderWriter {
    root: PathBuf,
    /// What messages call the folder.
    shown: PathBuf,
    folders: BTreeSet<String>,
    current: Option<(File, String)>,
}

impl FolderWriter {
    /// Creates the folder `root`, and names it `shown` in messages.
    pub(crate) fn new(root: PathBuf, shown: &Path) -> Result<Self, Error> {
        fs::create_dir(&root).map_err(Error::io("write", shown))?;
        Ok(Self { root, shown: shown.to_owned(), folders: BTreeSet::new(), current: None })
    }

    pub(crate) fn path(&self) -> &Path {
        &self.root
    }

    /// Starts a file. `name` must be a checked relative path.
    ///
    /// Each file and folder is created exactly once and must be new. So this fails if the file system treats two names
    /// as the same, and `Code/x` can never land in `code/`.
    pub(crate) fn create(&mut self, name: &str) -> Result<(), Error> {
        self.create_folders_above(name)?;
        let file = File::create_new(self.inside(name)).map_err(|error| self.failed(name, error))?;
        self.current = Some((file, name.to_owned()));
        Ok(())
    }

    /// Creates a symbolic link. Like a file, it must be new.
    pub(crate) fn link(&mut self, name: &str, target: &str) -> Result<(), Error> {
        self.create_folders_above(name)?;
        let linked = cfg_select! {
            unix => std::os::unix::fs::symlink(target, self.inside(name)),
            _ => Err(io::Error::new(io::ErrorKind::Unsupported, format!("it is a link to {target}"))),
        };
        linked.map_err(|error| self.failed(name, error))
    }

    fn create_folders_above(&mut self, name: &str) -> Result<(), Error> {
        super::windows_names::check(name)?;
        for folder in folders_above(name) {
            if !self.folders.contains(folder) {
                fs::create_dir(self.inside(folder)).map_err(|error| self.failed(folder, error))?;
                self.folders.insert(folder.to_owned());
            }
        }
        Ok(())
    }

    /// Appends to the file that was created last.
    pub(crate) fn append(&mut self, bytes: &[u8]) -> Result<(), Error> {
        let (file, name) = self.current.as_ref().expect("a file was created first");
        (&*file).write_all(bytes).map_err(|error| self.failed(name, error))
    }

    /// Makes the file that was created last executable, for everyone who may read it.
    pub(crate) fn make_executable(&self) -> Result<(), Error> {
        let (file, name) = self.current.as_ref().expect("a file was created first");
        change_mode(file, super::executable).map_err(|error| self.failed(name, error))
    }

    pub(crate) fn make_executable_at(&self, name: &str) -> Result<(), Error> {
        let file = File::options().write(true).open(self.inside(name));
        file.and_then(|file| change_mode(&file, super::executable)).map_err(|error| self.failed(name, error))
    }

    /// Windows cannot move a folder in which a file is open.
    pub(super) fn close_file(&mut self) {
        self.current = None;
    }

    pub(crate) fn add(&mut self, name: &str, content: &[u8]) -> Result<(), Error> {
        self.create(name)?;
        self.append(content)
    }

    pub(crate) fn rename(&mut self, name: &str, new_name: &str) -> Result<(), Error> {
        self.close_file();
        fs::rename(self.inside(name), self.inside(new_name)).map_err(|error| self.failed(new_name, error))
    }

    /// Fails if the file system finds a folder under `name` although none was created by that name.
    pub(crate) fn check_unaliased(&self, name: &str) -> Result<(), Error> {
        let aliased = !self.folders.contains(name) && self.inside(name).is_dir();
        if aliased { Err(Error::NameClash(name.into())) } else { Ok(()) }
    }

    fn inside(&self, name: &str) -> PathBuf {
        self.root.iter().chain(name.split('/').map(AsRef::as_ref)).collect()
    }

    fn failed(&self, name: &str, error: io::Error) -> Error {
        match error.kind() {
            io::ErrorKind::AlreadyExists => Error::NameClash(name.into()),
            _ => Error::io("write", &self.shown.join(name))(error),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A case-insensitive file system reports "exists" for a name that we never created. The test simulates that.
    #[test]
    fn a_name_that_the_file_system_already_knows_is_a_clash() {
        let parent = tempfile::tempdir().unwrap();
        let mut writer = FolderWriter::new(parent.path().join("new"), Path::new("out")).unwrap();
        fs::write(writer.inside("readme"), "first").unwrap();
        fs::create_dir(writer.inside("code")).unwrap();

        assert!(matches!(writer.add("readme", b"second"), Err(Error::NameClash(_))));
        assert!(matches!(writer.add("code/x", b""), Err(Error::NameClash(_))));
        assert!(matches!(writer.check_unaliased("code"), Err(Error::NameClash(_))));
        assert_eq!(fs::read(writer.inside("readme")).unwrap(), b"first");
    }
}
