//! What a skill's folder holds.

use std::collections::BTreeMap;

use super::Change;
use crate::fs::{Folder, Found, Kind, Stamp};
use crate::report::Findings;
use crate::text::excerpt;
use crate::{Code, Digest, Error, Reason, change};

const MAX_ENTRIES: usize = 20_000;
pub(super) const MAX_BYTES: u64 = 1 << 30;
pub(super) const SKILL_CARD: &str = "skill-card.md";
/// What installers add to a skill.
pub(super) const TOLERATED: [&str; 4] =
    [".clawhub/origin.json", ".openclaw/source-origin.json", "_meta.json", SKILL_CARD];

/// By path, with `/` between its parts.
pub(super) type Digests = BTreeMap<String, Digest>;

#[derive(Default)]
pub(super) struct Listing {
    pub(super) files: BTreeMap<String, Stamp>,
    /// A folder that is left out stands for all that is in it.
    pub(super) left_out: Vec<String>,
    /// What no signature or approval can cover.
    pub(super) faults: Findings,
}

pub(super) fn file_fault(code: Code, path: &str, fault: &str) -> Reason {
    Reason::new(code, format!("\"{}\" {fault}.", excerpt(path))).in_file(path)
}

pub(super) fn too_large() -> Reason {
    Reason::new(Code::SkillTooLarge, "The skill is past the limit of 20,000 files and folders, or of 1 GiB.")
}

pub(super) fn is_plain_path(path: &str) -> bool {
    let is_a_drive = matches!(path.as_bytes(), [letter, b':', b'/', ..] if letter.is_ascii_alphabetic());
    !is_a_drive
        && !path.contains(|c: char| c == '\\' || c.is_control())
        && path.split('/').all(|part| !["", ".", ".."].contains(&part))
}

impl Listing {
    /// `top` is the folder's own entries. No link is followed, and nothing that `leaves_out` picks is looked into.
    pub(super) fn of(folder: &Folder, top: Vec<Found>, leaves_out: impl Fn(&str) -> bool) -> Result<Self, Error> {
        let (mut listing, mut waiting, mut entries, mut bytes) = (Self::default(), top, 0, 0_u64);
        waiting.reverse();
        while let Some(Found { path, is_unicode, kind }) = waiting.pop() {
            entries += 1;
            match kind {
                _ if !is_unicode || !is_plain_path(&path) => {
                    listing.faults.push(file_fault(Code::SkillUnsafePath, &path, "is not a plain name"));
                }
                Kind::Link => listing.faults.push(file_fault(Code::SkillLink, &path, "is a symbolic link")),
                Kind::Special => listing.faults.push(file_fault(Code::SkillLink, &path, "is not a plain file")),
                _ if leaves_out(&path) => listing.left_out.push(path),
                Kind::Folder => waiting.extend(folder.list(&path)?.into_iter().rev()),
                Kind::File(stamp) => {
                    bytes = bytes.saturating_add(stamp.size);
                    listing.files.insert(path, stamp);
                }
            }
            if entries > MAX_ENTRIES || bytes > MAX_BYTES {
                return Ok(Self { faults: too_large().into(), ..Self::default() });
            }
        }
        Ok(listing)
    }
}

/// What an approval pins. Unlike the format's own digest it covers the names too.
pub(super) fn digest_of(files: &Digests) -> Digest {
    Digest::labelled("clawmark.skill.v1", files)
}

/// By path.
pub(super) fn changes(before: &Digests, now: &Digests) -> Vec<Change> {
    change::changes(before, now).into_iter().map(|(path, change)| Change { path: path.to_owned(), change }).collect()
}

/// Whether a small file would have the digest `signed` with other line ends.
pub(super) fn differs_in_line_ends(folder: &Folder, path: &str, stamp: Stamp, signed: Digest) -> bool {
    const LARGEST: usize = 1 << 20;
    let bytes = folder.read_past(path, stamp, LARGEST).unwrap_or_default();
    let lines =
        bytes.split(|byte| *byte == b'\n').map(|line| line.strip_suffix(b"\r").unwrap_or(line)).collect::<Vec<_>>();
    bytes.len() <= LARGEST && [&b"\n"[..], b"\r\n"].iter().any(|end| Digest::of(lines.join(*end)) == signed)
}
