//! The pieces that zip records share.

use crate::{Code, Reason};

pub(super) const ENCRYPTED_FLAGS: u16 = 1 | 1 << 6 | 1 << 13;
pub(super) const DESCRIPTOR_FLAG: u16 = 1 << 3;
pub(super) const PATCH_FLAG: u16 = 1 << 5;
pub(super) const UTF8_FLAG: u16 = 1 << 11;
pub(super) const DEFLATED: u16 = 8;
pub(super) const STORED: u16 = 0;

const ZIP64_FIELD: u16 = 0x0001;
const UNICODE_PATH_FIELD: u16 = 0x7075;
const ASI_UNIX_FIELD: u16 = 0x756E;
const LIBARCHIVE_FIELD: u16 = 0x6C78;

/// Reads little-endian fields off the front of a slice. `None` means that it ran out.
pub(super) struct Cursor<'a>(pub(super) &'a [u8]);

impl<'a> Cursor<'a> {
    pub(super) fn take(&mut self, len: impl Into<usize>) -> Option<&'a [u8]> {
        self.0.split_off(..len.into())
    }

    pub(super) fn expect(&mut self, signature: &[u8]) -> Option<()> {
        (self.take(signature.len())? == signature).then_some(())
    }

    pub(super) fn u16(&mut self) -> Option<u16> {
        self.array().map(u16::from_le_bytes)
    }

    pub(super) fn u32(&mut self) -> Option<u32> {
        self.array().map(u32::from_le_bytes)
    }

    pub(super) fn u64(&mut self) -> Option<u64> {
        self.array().map(u64::from_le_bytes)
    }

    fn array<const N: usize>(&mut self) -> Option<[u8; N]> {
        self.take(N)?.try_into().ok()
    }
}

/// The run of fields that local and central headers both have (4.3.7, 4.3.12).
pub(super) struct Header {
    pub(super) flags: u16,
    pub(super) method: u16,
    pub(super) crc: u32,
    pub(super) compressed_size: u64,
    pub(super) size: u64,
    pub(super) name_len: u16,
    pub(super) extra_len: u16,
}

impl Header {
    pub(super) fn read(cursor: &mut Cursor<'_>) -> Option<Self> {
        let (_version_needed, flags, method, _time) = (cursor.u16()?, cursor.u16()?, cursor.u16()?, cursor.u32()?);
        let (crc, compressed_size, size) = (cursor.u32()?, cursor.u32()?.into(), cursor.u32()?.into());
        Some(Self { flags, method, crc, compressed_size, size, name_len: cursor.u16()?, extra_len: cursor.u16()? })
    }
}

/// Whether the Unix mode in the upper half of these attributes is that of a symbolic link.
///
/// Some readers test only the two bits that a link has set, so any mode with both bits counts as a link.
pub(super) fn is_link(attributes: u32) -> bool {
    (attributes >> 28) & 0o12 == 0o12
}

pub(super) fn link(name: &str) -> Reason {
    Reason::about_file(Code::ArchiveLink, name, "is a symbolic link")
}

/// Checks a header's extra fields (4.5), and replaces each of `widened` that is all ones with its
/// value from the zip64 field.
pub(super) fn apply_extra(extra: &[u8], name: &str, widened: &mut [&mut u64]) -> Result<(), Reason> {
    let damaged = || Reason::about_file(Code::ArchiveUnreadable, name, "has a damaged extra field");
    let mut fields = Cursor(extra);
    let mut zip64 = None;
    // Up to three bytes may be left over: tools that align entries pad with them.
    while let (Some(id), Some(len)) = (fields.u16(), fields.u16()) {
        let field = fields.take(len).ok_or_else(damaged)?;
        match id {
            ZIP64_FIELD if zip64.replace(field).is_some() => {
                return Err(Reason::about_file(Code::ArchiveAmbiguous, name, "has two zip64 fields"));
            }
            UNICODE_PATH_FIELD if field.get(5..).is_some_and(|other| !other.is_empty() && other != name.as_bytes()) => {
                return Err(Reason::about_file(
                    Code::ArchiveAmbiguous,
                    name,
                    "has a second name in a Unicode path field",
                ));
            }
            _ if hidden_attributes(id, field).is_some_and(is_link) => return Err(link(name)),
            _ => {}
        }
    }
    let mut zip64 = Cursor(zip64.unwrap_or_default());
    for value in widened.iter_mut().filter(|value| ***value == u64::from(u32::MAX)) {
        **value = zip64.u64().ok_or_else(damaged)?;
    }
    Ok(())
}

/// File attributes that some readers take from an extra field in place of the header's.
fn hidden_attributes(id: u16, field: &[u8]) -> Option<u32> {
    let mut field = Cursor(field);
    match id {
        ASI_UNIX_FIELD => field.u32().and(field.u16()).map(|mode| u32::from(mode) << 16),
        LIBARCHIVE_FIELD => {
            // A bitmap, continued while its top bit is set, says which of three values follow.
            let present = *field.0.first()?;
            let bitmap_len = field.0.iter().position(|byte| byte & 0x80 == 0)? + 1;
            field.take(bitmap_len + 2 * (present & 0b11).count_ones() as usize)?;
            field.u32().filter(|_| present & 0b100 != 0)
        }
        _ => None,
    }
}
