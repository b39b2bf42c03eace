//! How much state fits in a bundle beside an agent's other files. No agent is given more disk than that.

use std::collections::BTreeSet;
use std::path::Path;

use clawmark::PrivateKey;
use clawmark::bundle::limits::{ARCHIVE_BYTES, CONTENT_BYTES, DIRECTORY_BYTES, ENTRIES};
use clawmark::bundle::{FileEntry, Packer, STATE, VerifiedTree};

use crate::error::Error;
use crate::limits::MIB;
use crate::system::now;

/// The most of a bundle that is set aside for the names and headers of the files in `state/`.
const HEADERS_BYTES: u64 = 14 * MIB;
/// Space reserved for the manifest and the history, which the host may create or extend.
const HOST_BYTES: u64 = 64 << 10;
const HOST_FILES: u64 = 2;
/// A zip entry's record in the central directory, without its name.
const DIRECTORY_RECORD_BYTES: u64 = 46;
/// The overhead of one zip entry without its name, including the least that deflate adds.
const ENTRY_BYTES: u64 = 100;
/// A file in a tmpfs takes whole pages.
const PAGE_BYTES: u64 = 4 << 10;
/// Up to this size an agent's other files are counted as if they did not compress, which saves packing them.
const UNMEASURED_BYTES: u64 = 8 * MIB;

/// What is left of each limit on an agent's state.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Capacity {
    /// The bytes of content, as limited by the agent's manifest.
    pub(crate) content_bytes: u64,
    /// The size of the archive, if nothing compresses.
    pub(crate) archive_bytes: u64,
    /// The size of the archive's central directory.
    pub(crate) directory_bytes: u64,
    /// Files and folders.
    pub(crate) entries: u64,
}

/// The disk that an agent gets, and what can be kept of it afterwards.
pub(crate) struct DiskGrant {
    pub(crate) disk_bytes: u64,
    pub(crate) capacity: Capacity,
    /// Set if `capacity` counts on the state compressing as it did on arrival. This much can be kept even if it does not.
    pub(crate) guaranteed: Option<Capacity>,
}

impl DiskGrant {
    /// The grant for an agent that asks for `asked` bytes. `None` if even its present files cannot be packed again.
    ///
    /// A large agent is packed once in `scratch`, to learn how well it compresses.
    pub(crate) fn for_agent(tree: &VerifiedTree, asked: u64, scratch: &Path) -> Result<Option<Self>, Error> {
        let is_state = |file: &&FileEntry| Path::new(&file.path).starts_with(STATE);
        let (state, others): (Vec<_>, Vec<_>) = tree.bundle().files().iter().partition(is_state);
        let received: u64 = state.iter().map(|file| file.size.next_multiple_of(PAGE_BYTES)).sum();
        let others_packed: u64 = others.iter().map(|file| packed_size(file.path.len(), file.size)).sum();
        let state_packed: u64 = state.iter().map(|file| packed_size(file.path.len(), file.size)).sum();
        let (mut archive_bytes, mut sure_bytes) = (archive_beside(others_packed), None);

        if disk_within(archive_bytes) < asked && (others_packed > UNMEASURED_BYTES || state_packed > archive_bytes) {
            let Some(all_packed) = measure(tree.path(), scratch)? else { return Ok(None) };
            archive_bytes = archive_beside(others_packed.min(all_packed));
            // State that arrived this large fits only because it compresses. It may grow by what the archive has left.
            if state_packed > archive_bytes {
                sure_bytes = Some(archive_bytes);
                archive_bytes = state_packed + archive_beside(all_packed);
            }
        }

        let content_left = CONTENT_BYTES.saturating_sub(others.iter().map(|file| file.size).sum::<u64>() + HOST_BYTES);
        let directory: u64 = others.iter().map(|file| DIRECTORY_RECORD_BYTES + file.path.len() as u64).sum();
        let folders: BTreeSet<_> = others.iter().flat_map(|file| Path::new(&file.path).ancestors().skip(1)).collect();
        let capacity = Capacity {
            content_bytes: asked.min(content_left),
            archive_bytes,
            directory_bytes: DIRECTORY_BYTES.saturating_sub(directory + HOST_BYTES),
            entries: ENTRIES.saturating_sub(others.len().max(folders.len()) as u64 + HOST_FILES),
        };
        let disk_bytes = disk_within(archive_bytes).max(received).min(capacity.content_bytes);
        let guaranteed = sure_bytes.map(|archive_bytes| Capacity { archive_bytes, ..capacity });
        Ok((disk_bytes > 0).then_some(Self { disk_bytes, capacity, guaranteed }))
    }
}

impl Capacity {
    /// For state that came out of a bundle, and so is already within a bundle's limits.
    pub(crate) const UNLIMITED: Self =
        Self { content_bytes: u64::MAX, archive_bytes: u64::MAX, directory_bytes: u64::MAX, entries: u64::MAX };

    /// What is left after a file at `path` within `state/`, if that fits.
    pub(crate) fn after_file(self, path: &str, size: u64) -> Option<Self> {
        let name_len = STATE.len() + 1 + path.len();
        Some(Self {
            content_bytes: self.content_bytes.checked_sub(size)?,
            archive_bytes: self.archive_bytes.checked_sub(packed_size(name_len, size))?,
            directory_bytes: self.directory_bytes.checked_sub(DIRECTORY_RECORD_BYTES + name_len as u64)?,
            entries: self.entries.checked_sub(1)?,
        })
    }

    /// What is left after a folder, if that fits.
    pub(crate) fn after_folder(self) -> Option<Self> {
        Some(Self { entries: self.entries.checked_sub(1)?, ..self })
    }

    /// Whether this many bytes can be added to the history.
    pub(crate) fn holds_history(self, appended: u64) -> bool {
        appended <= self.content_bytes && packed_size(0, appended) <= self.archive_bytes
    }
}

/// The most that a file can add to an archive. Its name is written twice, and deflate slightly expands random data.
fn packed_size(name_len: usize, size: u64) -> u64 {
    size.saturating_add(size / 1024 + ENTRY_BYTES + 2 * name_len as u64)
}

/// What is left of an archive once `taken` bytes are in use.
fn archive_beside(taken: u64) -> u64 {
    ARCHIVE_BYTES.saturating_sub(taken + HOST_BYTES)
}

/// The largest disk whose files, with their names and headers, fit in `archive_bytes`.
fn disk_within(archive_bytes: u64) -> u64 {
    (archive_bytes - HEADERS_BYTES.min(archive_bytes / 8)) / PAGE_BYTES * PAGE_BYTES
}

/// Whether `folder` packs to a bundle with room to spare for what the host still adds. It is tried in `scratch`.
pub(crate) fn fits_in_a_bundle(folder: &Path, scratch: &Path) -> Result<bool, Error> {
    Ok(measure(folder, scratch)?.is_some_and(|size| archive_beside(size) > 0))
}

/// The size of the bundle that `folder` packs to, unless it is past a limit.
fn measure(folder: &Path, scratch: &Path) -> Result<Option<u64>, Error> {
    let scratch = tempfile::tempdir_in(scratch).map_err(|cause| Error::io("measure the agent", &cause))?;
    // The bundle is deleted at once, so any key will do.
    let key = PrivateKey::generate(&[0; 32]);
    let report = Packer::new(&key, now()?).allow_secrets(true).pack(folder, scratch.path().join("measured.claw"))?;
    Ok(report.proof().map(clawmark::bundle::Packed::size))
}
