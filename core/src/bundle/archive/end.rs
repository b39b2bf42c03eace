//! The records at the end of a zip, which say where its directory is (4.3.14 to 4.3.16).

use super::record::Cursor;
use super::{ambiguous, unreadable};
use crate::Reason;
use crate::bundle::limits::Limit;
use crate::input::Source;
use crate::report::EarlyExit;

const END: &[u8; 4] = b"PK\x05\x06";
const END_LEN: usize = 22;
const ZIP64_END: &[u8; 4] = b"PK\x06\x06";
const ZIP64_END_LEN: usize = 56;
const ZIP64_LOCATOR: &[u8; 4] = b"PK\x06\x07";
const ZIP64_LOCATOR_LEN: usize = 20;
const TAIL_LEN: usize = ZIP64_END_LEN + ZIP64_LOCATOR_LEN + END_LEN + u16::MAX as usize;

/// The central directory, which is known to end where the end records begin.
pub(super) struct Directory {
    pub(super) start: u64,
    pub(super) len: u64,
    pub(super) entries: u64,
}

/// What an end record claims.
struct Claim {
    disk: u64,
    directory_disk: u64,
    entries_on_disk: u64,
    directory: Directory,
}

impl Directory {
    pub(super) fn find(source: &Source<'_>) -> Result<Self, EarlyExit> {
        let mut buffer = Vec::new();
        let tail_start = source.len().saturating_sub(TAIL_LEN as u64);
        let tail = source.read(tail_start, TAIL_LEN, &mut buffer)?;
        // Other readers take the last signature too, even when it lies inside a comment.
        let searched = &tail[..tail.len().saturating_sub(END_LEN - END.len())];
        let Some(position) = memchr::memmem::rfind(searched, END) else {
            return Err(no_end(source.read(0, 2, &mut Vec::new())?).into());
        };
        let (before, end) = tail.split_at(position);
        let mut claim = read_end(end)?;
        let mut records_start = tail_start + position as u64;

        if before.last_chunk::<ZIP64_LOCATOR_LEN>().is_some_and(|locator| locator.starts_with(ZIP64_LOCATOR)) {
            records_start = records_start.saturating_sub((ZIP64_END_LEN + ZIP64_LOCATOR_LEN) as u64);
            let wide = read_zip64_end(before, records_start).filter(|wide| claim.defers_to(wide));
            claim = wide.ok_or_else(|| ambiguous("The archive's zip64 end records are misplaced or disagree."))?;
        }
        Ok(claim.check(records_start)?)
    }
}

impl Claim {
    /// Whether each field of this end record is either all ones or equal to that of the zip64 record `wide`.
    fn defers_to(&self, wide: &Self) -> bool {
        let fits = |narrow, wide, ones: u32| narrow == wide || narrow == u64::from(ones);
        fits(self.disk, wide.disk, 0xFFFF)
            && fits(self.directory_disk, wide.directory_disk, 0xFFFF)
            && fits(self.entries_on_disk, wide.entries_on_disk, 0xFFFF)
            && fits(self.directory.entries, wide.directory.entries, 0xFFFF)
            && fits(self.directory.len, wide.directory.len, u32::MAX)
            && fits(self.directory.start, wide.directory.start, u32::MAX)
    }

    fn check(self, records_start: u64) -> Result<Directory, Reason> {
        let Self { disk, directory_disk, entries_on_disk, directory } = self;
        if disk != 0 || directory_disk != 0 {
            return Err(unreadable("The archive is one part of a split zip."));
        }
        Limit::Entries.check(directory.entries)?;
        Limit::Directory.check(directory.len)?;
        if entries_on_disk != directory.entries {
            return Err(ambiguous("The archive states two different numbers of entries."));
        }
        match directory.start.saturating_add(directory.len) {
            end if end > records_start => {
                Err(unreadable("The archive is shorter than its directory says: bytes are missing."))
            }
            end if end < records_start => {
                Err(ambiguous("The archive has bytes outside any record, before its start or after its directory."))
            }
            _ => Ok(directory),
        }
    }
}

fn read_end(record: &[u8]) -> Result<Claim, Reason> {
    let mut cursor = Cursor(record);
    let mut read = || {
        cursor.expect(END)?;
        let (disk, directory_disk, entries_on_disk) =
            (cursor.u16()?.into(), cursor.u16()?.into(), cursor.u16()?.into());
        let (entries, len, start) = (cursor.u16()?.into(), cursor.u32()?.into(), cursor.u32()?.into());
        let comment_len = cursor.u16()?;
        cursor.take(comment_len)?;
        Some(Claim { disk, directory_disk, entries_on_disk, directory: Directory { start, len, entries } })
    };
    let claim = read().ok_or_else(cut_short)?;
    let trailing = ambiguous("The archive has bytes outside any record, after its end.");
    match cursor.0 {
        [] => Ok(claim),
        padding if padding.iter().all(|&byte| byte == 0) => {
            Err(trailing.hint("They are zeros, as bsdtar adds when it writes to a pipe. Have it write to a file."))
        }
        _ => Err(trailing),
    }
}

/// Reads the zip64 end record and its locator, which must be the last bytes of `before`.
fn read_zip64_end(before: &[u8], records_start: u64) -> Option<Claim> {
    let mut cursor = Cursor(before.last_chunk::<{ ZIP64_END_LEN + ZIP64_LOCATOR_LEN }>()?);
    cursor.expect(ZIP64_END)?;
    let (rest_len, _versions) = (cursor.u64()?, cursor.u32()?);
    let (disk, directory_disk, entries_on_disk) = (cursor.u32()?.into(), cursor.u32()?.into(), cursor.u64()?);
    let (entries, len, start) = (cursor.u64()?, cursor.u64()?, cursor.u64()?);
    cursor.expect(ZIP64_LOCATOR)?;
    let (pointer_disk, pointer, disks) = (cursor.u32()?, cursor.u64()?, cursor.u32()?);
    (rest_len == ZIP64_END_LEN as u64 - 12 && pointer_disk == 0 && pointer == records_start && disks <= 1)
        .then_some(Claim { disk, directory_disk, entries_on_disk, directory: Directory { start, len, entries } })
}

fn no_end(first_bytes: &[u8]) -> Reason {
    match first_bytes {
        b"PK" => cut_short(),
        [] => unreadable("The file is empty, so it is not a zip archive.").hint("Fetch it again."),
        _ => unreadable("The file is not a zip archive.").hint("A bundle is the .claw file that packing writes."),
    }
}

fn cut_short() -> Reason {
    unreadable("The zip archive is cut short: its end is missing.")
        .hint("The download may have broken off. Fetch it again.")
}
