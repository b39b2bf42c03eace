//! Collects the digests and small contents of a bundle's files as they are streamed.

use std::collections::BTreeMap;

use super::{Encryption, MemoryKey, credentials, memory};
use crate::bundle::limits::ARCHIVE_BYTES;
use crate::bundle::{FileEntry, MANIFEST, Sink};
use crate::digest::Hasher;
use crate::fs::StagedFolder;
use crate::report::EarlyExit;
use crate::{Digest, Error, Work};

const MAX_TEXT_BYTES: u64 = 1 << 20;
const MAX_TEXTS_BYTES: u64 = 64 << 20;

#[derive(Default)]
pub(super) struct Contents {
    /// The files by their names in the bundle, except the manifest, the credentials note and the encrypted memory.
    pub(super) files: BTreeMap<String, Content>,
    pub(super) note: Option<Vec<u8>>,
    pub(super) sealed_memory: Option<Vec<u8>>,
    /// A folder to also write the files to.
    pub(super) staging: Option<StagedFolder>,
    /// How many more bytes of small files may be kept.
    room: u64,
    current: Option<CurrentFile>,
}

pub(super) struct Content {
    pub(super) digest: Digest,
    pub(super) size: u64,
    pub(super) bytes: Option<Vec<u8>>,
}

struct CurrentFile {
    file: FileEntry,
    left: u64,
    hasher: Hasher,
    bytes: Option<Vec<u8>>,
}

impl Contents {
    pub(super) fn staged_in(staging: Option<StagedFolder>) -> Self {
        Self { staging, ..Self::default() }
    }

    pub(super) fn keeping_small_files() -> Self {
        Self { room: MAX_TEXTS_BYTES, ..Self::default() }
    }

    pub(super) fn encryption(&self) -> Option<Encryption> {
        self.sealed_memory.as_deref().and_then(memory::encryption_of)
    }

    /// Adds the files inside the encrypted memory, if there is any.
    pub(super) fn open_memory(&mut self, key: Option<&MemoryKey>, work: Work<'_>) -> Result<(), EarlyExit> {
        self.sealed_memory.take().map_or(Ok(()), |sealed| memory::open(&sealed, key, work, self))
    }

    fn has_room_for(&mut self, file: &FileEntry) -> bool {
        match file.path.as_str() {
            memory::FILE => file.size <= ARCHIVE_BYTES,
            credentials::NOTE => file.size <= credentials::MAX_NOTE_BYTES as u64,
            _ if file.size > self.room.min(MAX_TEXT_BYTES) => false,
            _ => {
                self.room -= file.size;
                true
            }
        }
    }

    fn staging_for(&mut self, name: &str) -> Option<&mut StagedFolder> {
        self.staging.as_mut().filter(|_| ![MANIFEST, memory::FILE, credentials::NOTE].contains(&name))
    }
}

impl Sink for Contents {
    fn start(&mut self, file: &FileEntry) -> Result<(), Error> {
        let bytes = self.has_room_for(file).then(Vec::new);
        self.current = Some(CurrentFile { file: file.clone(), left: file.size, hasher: Hasher::default(), bytes });
        self.staging_for(&file.path).map_or(Ok(()), |staging| staging.create(&file.path))
    }

    fn append(&mut self, bytes: &[u8]) -> Result<(), Error> {
        let mut current = self.current.take().expect("a file was started first");
        self.staging_for(&current.file.path).map_or(Ok(()), |staging| staging.append(bytes))?;
        current.hasher.update(bytes);
        current.left -= bytes.len() as u64;
        if let Some(kept) = &mut current.bytes {
            kept.extend(bytes);
        }
        if current.left > 0 {
            self.current = Some(current);
            return Ok(());
        }
        let CurrentFile { file, hasher, bytes, .. } = current;
        match file.path.as_str() {
            MANIFEST => {}
            memory::FILE => self.sealed_memory = Some(bytes.unwrap_or_default()),
            credentials::NOTE => self.note = bytes,
            _ => drop(self.files.insert(file.path, Content { digest: hasher.finish(), size: file.size, bytes })),
        }
        Ok(())
    }
}
