//! Walking a skill's folder, within its limits.

use std::collections::BTreeMap;

use crate::fs::{DirEntry, FileStamp, Folder, Kind};
use crate::report::Findings;
use crate::skill::files::is_plain_path;
use crate::{Code, Error, Reason};

const MAX_ENTRIES: usize = 20_000;
pub(super) const MAX_BYTES: u64 = 1 << 30;

#[derive(Default)]
pub(super) struct Listing {
    pub(super) files: BTreeMap<String, FileStamp>,
    /// The paths that were left out. A folder stands for everything in it.
    pub(super) left_out: Vec<String>,
    /// Reasons for entries that no signature or approval can cover, such as links.
    pub(super) findings: Findings,
}

impl Listing {
    /// Walks the folder, starting from its own entries `top`. It follows no link, and skips whatever `leaves_out`
    /// selects.
    pub(super) fn of(folder: &Folder, top: Vec<DirEntry>, leaves_out: impl Fn(&str) -> bool) -> Result<Self, Error> {
        let (mut listing, mut waiting, mut entries, mut bytes) = (Self::default(), top, 0, 0_u64);
        waiting.reverse();
        while let Some(DirEntry { path, is_unicode, kind }) = waiting.pop() {
            entries += 1;
            match kind {
                _ if !is_unicode || !is_plain_path(&path) => {
                    listing.findings.push(Reason::about_file(Code::SkillUnsafePath, &path, "is not a plain name"));
                }
                Kind::Link => listing.findings.push(Reason::about_file(Code::SkillLink, &path, "is a symbolic link")),
                Kind::Special => {
                    listing.findings.push(Reason::about_file(Code::SkillLink, &path, "is not a plain file"));
                }
                _ if leaves_out(&path) => listing.left_out.push(path),
                Kind::Folder => waiting.extend(folder.list(&path)?.into_iter().rev()),
                Kind::File(stamp) => {
                    bytes = bytes.saturating_add(stamp.size);
                    listing.files.insert(path, stamp);
                }
            }
            if entries > MAX_ENTRIES || bytes > MAX_BYTES {
                return Ok(Self { findings: too_large().into(), ..Self::default() });
            }
        }
        Ok(listing)
    }
}

pub(super) fn too_large() -> Reason {
    Reason::new(Code::SkillTooLarge, "The skill is past the limit of 20,000 files and folders, or of 1 GiB.")
}
