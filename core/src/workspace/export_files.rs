//! The files of an export, as the packer reads them.

use super::credentials;
use super::survey::Chosen;
use crate::Error;
use crate::bundle::{FileEntry, FileSource, layout};
use crate::fs::Folder;
use crate::secrets::Search;

/// What goes into a zip, sorted by name. `origins` runs parallel to `files`.
pub(super) struct ExportFiles<'a> {
    folder: &'a Folder,
    pub(super) files: Vec<FileEntry>,
    origins: Vec<Origin<'a>>,
}

enum Origin<'a> {
    Workspace(&'a Chosen),
    Made(Vec<u8>),
}

impl<'a> ExportFiles<'a> {
    pub(super) fn new(folder: &'a Folder, chosen: &'a [Chosen], note: Option<Vec<u8>>) -> Self {
        let entry = |file: &Chosen| FileEntry { path: file.role.name_in_bundle(&file.path), size: file.stamp.size };
        let mut entries: Vec<_> = chosen.iter().map(|file| (entry(file), Origin::Workspace(file))).collect();
        entries.extend(note.map(|note| made(credentials::NOTE, note)));
        entries.sort_unstable_by(|(one, _), (other, _)| one.path.cmp(&other.path));
        let (files, origins) = entries.into_iter().unzip();
        Self { folder, files, origins }
    }

    /// Removes the memory files and returns them. They are at the end, because `state/` sorts last.
    pub(super) fn split_off_memory(&mut self) -> Self {
        let start = self.files.partition_point(|file| layout::is_in_core(&file.path));
        Self { folder: self.folder, files: self.files.split_off(start), origins: self.origins.split_off(start) }
    }

    pub(super) fn push(&mut self, name: &str, bytes: Vec<u8>) {
        let (file, origin) = made(name, bytes);
        self.files.push(file);
        self.origins.push(origin);
    }

    pub(super) fn show(&self, search: &mut Search, index: usize, offset: u64, bytes: &[u8]) {
        if let Origin::Workspace(file) = self.origins[index] {
            search.update(&file.path, offset, file.stamp.size, bytes);
        }
    }
}

fn made<'a>(name: &str, bytes: Vec<u8>) -> (FileEntry, Origin<'a>) {
    (FileEntry { path: name.to_owned(), size: bytes.len() as u64 }, Origin::Made(bytes))
}

impl FileSource for ExportFiles<'_> {
    fn files(&self) -> &[FileEntry] {
        &self.files
    }

    fn read_at(&self, index: usize, offset: u64, slot: &mut [u8]) -> Result<(), Error> {
        match &self.origins[index] {
            Origin::Workspace(file) => self.folder.read_at(&file.source, file.stamp, offset, slot),
            Origin::Made(bytes) => {
                slot.copy_from_slice(&bytes[usize::try_from(offset).unwrap_or_default()..][..slot.len()]);
                Ok(())
            }
        }
    }
}
