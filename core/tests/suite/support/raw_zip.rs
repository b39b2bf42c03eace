//! A zip writer that does exactly as it is told, however wrong.

use zlib_rs::{Deflate, DeflateFlush, Status};

use super::Files;

#[derive(Clone, Default)]
pub(crate) struct Header {
    pub(crate) name: Vec<u8>,
    pub(crate) flags: u16,
    pub(crate) method: u16,
    pub(crate) crc: u32,
    pub(crate) compressed_size: u32,
    pub(crate) size: u32,
    pub(crate) extra: Vec<u8>,
}

#[derive(Clone, Default)]
pub(crate) struct Entry {
    pub(crate) local: Header,
    pub(crate) central: Header,
    pub(crate) attributes: u32,
    pub(crate) data: Vec<u8>,
    pub(crate) after_data: Vec<u8>,
    pub(crate) offset: Option<u32>,
    pub(crate) unlisted: bool,
}

#[derive(Clone, Default)]
pub(crate) struct RawZip {
    pub(crate) prefix: Vec<u8>,
    pub(crate) entries: Vec<Entry>,
    pub(crate) stated_entries: Option<u64>,
    pub(crate) zip64: bool,
    pub(crate) comment: Vec<u8>,
}

macro_rules! bytes {
    ($($field:expr),*) => { [$(&$field.to_le_bytes()[..]),*].concat() };
}

fn narrow<T: TryFrom<usize, Error: std::fmt::Debug>>(len: usize) -> T {
    len.try_into().unwrap()
}

pub(crate) fn deflate(content: &[u8], flush: DeflateFlush) -> Vec<u8> {
    let (mut encoder, mut out) = (Deflate::new(6, false, 15), vec![0; content.len() + 1024]);
    assert_ne!(encoder.compress(content, &mut out, flush).unwrap(), Status::BufError);
    out.truncate(encoder.total_out().try_into().unwrap());
    out
}

pub(crate) fn extra_field(id: u16, content: &[u8]) -> Vec<u8> {
    [&bytes![id, narrow::<u16>(content.len())], content].concat()
}

impl Header {
    fn fields(&self) -> Vec<u8> {
        let (name_len, extra_len) = (narrow::<u16>(self.name.len()), narrow::<u16>(self.extra.len()));
        bytes![20u16, self.flags, self.method, 0u32, self.crc, self.compressed_size, self.size, name_len, extra_len]
    }
}

impl Entry {
    pub(crate) fn stored(name: impl AsRef<[u8]>, content: &[u8]) -> Self {
        let size = narrow(content.len());
        let header = Header {
            name: name.as_ref().to_vec(),
            crc: crc32fast::hash(content),
            compressed_size: size,
            size,
            ..Header::default()
        };
        Self { local: header.clone(), central: header, data: content.to_vec(), ..Self::default() }
    }

    pub(crate) fn deflated(name: impl AsRef<[u8]>, content: &[u8]) -> Self {
        let mut entry = Self::stored(name, content);
        entry.set_deflated(deflate(content, DeflateFlush::Finish));
        entry
    }

    pub(crate) fn set_deflated(&mut self, data: Vec<u8>) {
        self.both(|header| (header.method, header.compressed_size) = (8, narrow(data.len())));
        self.data = data;
    }

    pub(crate) fn both(&mut self, change: impl Fn(&mut Header)) {
        change(&mut self.local);
        change(&mut self.central);
    }

    pub(crate) fn use_descriptor(&mut self, signed: bool, wide: bool) {
        let Header { crc, compressed_size, size, .. } = self.central;
        let sizes =
            if wide { bytes![u64::from(compressed_size), u64::from(size)] } else { bytes![compressed_size, size] };
        self.after_data = [if signed { &b"PK\x07\x08"[..] } else { &[] }, &bytes![crc], &sizes].concat();
        self.both(|header| header.flags |= 8);
        (self.local.crc, self.local.compressed_size, self.local.size) = (0, 0, 0);
    }
}

impl RawZip {
    pub(crate) fn of(files: &Files) -> Self {
        Self {
            entries: files.iter().map(|(name, content)| Entry::deflated(name, content)).collect(),
            ..Self::default()
        }
    }

    pub(crate) fn entry(&mut self, name: &str) -> &mut Entry {
        self.entries.iter_mut().find(|entry| entry.central.name == name.as_bytes()).unwrap()
    }

    pub(crate) fn build(&self) -> Vec<u8> {
        let (mut body, mut directory, mut count) = (self.prefix.clone(), Vec::new(), 0);
        for Entry { local, central, attributes, data, after_data, offset, unlisted } in &self.entries {
            if !unlisted {
                let rest = bytes![0u16, 0u16, 0u16, attributes, offset.unwrap_or(narrow(body.len()))];
                directory.extend(
                    [&b"PK\x01\x02\x14\x03"[..], &central.fields(), &rest, &central.name, &central.extra].concat(),
                );
                count += 1;
            }
            body.extend([&b"PK\x03\x04"[..], &local.fields(), &local.name, &local.extra, data, after_data].concat());
        }
        let (count, start, len) = (self.stated_entries.unwrap_or(count), body.len(), directory.len());
        body.extend(directory);
        if self.zip64 {
            let record = bytes![44u64, 45u16, 45u16, 0u64, count, count, len as u64, start as u64];
            let locator = bytes![0u32, body.len() as u64, 1u32];
            body.extend([&b"PK\x06\x06"[..], &record, b"PK\x06\x07", &locator].concat());
        }
        let count = u16::try_from(count).unwrap_or(u16::MAX);
        let end =
            bytes![0u32, count, count, narrow::<u32>(len), narrow::<u32>(start), narrow::<u16>(self.comment.len())];
        [&body, &b"PK\x05\x06"[..], &end, &self.comment].concat()
    }
}
