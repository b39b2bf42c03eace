//! The input is a zip. It is judged as it is, and again once its entries have been zipped and signed afresh.

use std::num::NonZeroUsize;

use clawmark::Work;
use clawmark::bundle::{BundleReport, Verifier};
use zlib_rs::{Inflate, InflateFlush};

use super::second::bundle::{self, AGENT_MANIFEST, MANIFEST, TRUST};
use super::{codes, on_disk};
use crate::support::Files;
use crate::support::raw_zip::{Entry, RawZip};

/// Enough for a file that is read in slices.
const MAX_CONTENT_BYTES: usize = 5 << 20;

pub(crate) fn run(input: &[u8]) -> bool {
    let as_it_is = judge(input);
    let report = judge(&rebuilt(input));
    let is_the_zips_fault = |code: &&str| code.starts_with("archive.");
    assert!(codes(&report).iter().all(is_the_zips_fault), "it is signed: {:#?}", report.reasons());
    as_it_is.is_accepted() || report.is_accepted()
}

fn judge(zip: &[u8]) -> BundleReport {
    let report = Verifier::new(&TRUST).verify(zip).unwrap();
    let on_threads = Verifier::new(&TRUST).work(Work::on_threads(NonZeroUsize::new(3).unwrap()));
    let from_disk = on_threads.verify(on_disk(zip).path()).unwrap();
    assert_eq!((report.reasons(), report.details()), (from_disk.reasons(), from_disk.details()));

    if codes(&report).is_empty() {
        // It gives up on a damaged extra field, where we pass over those that cannot change what is read.
        let mut files = bundle::unzip(zip).or_else(|_| bundle::unzip(&without_extra_fields(zip))).unwrap();
        let manifest = bundle::read_manifest(&files.remove(MANIFEST).unwrap()).unwrap();
        assert!(bundle::is_signed(&manifest, &files));
        let listed = report.proof().unwrap().files().iter().map(|file| (&file.path, file.size));
        assert!(listed.eq(files.iter().map(|(path, content)| (path, content.len() as u64))));
    }
    report
}

/// Makes the directory's extra fields part of its comments, but for those of ZIP64. Nothing else moves.
fn without_extra_fields(zip: &[u8]) -> Vec<u8> {
    let number = |at: usize, len: usize| zip[at..][..len].iter().rev().fold(0, |n, &byte| n << 8 | usize::from(byte));
    let end = memchr::memmem::rfind(zip, b"PK\x05\x06").unwrap();
    let is_zip64 = zip[end - 20..].starts_with(b"PK\x06\x07");
    let mut header = if is_zip64 { number(number(end - 12, 8) + 48, 8) } else { number(end + 16, 4) };
    let mut plain = zip.to_vec();
    while zip[header..].starts_with(b"PK\x01\x02") {
        let [name_len, extra_len, comment_len] = [28, 30, 32].map(|at| number(header + at, 2));
        let (extra, field_len) = (header + 46 + name_len, |field| 4 + number(field + 2, 2));
        let within = |field| (field + 4 <= extra + extra_len).then_some(field);
        let mut fields = std::iter::successors(within(extra), |&field| within(field + field_len(field)));
        let zip64 = fields.find(|&field| number(field, 2) == 1);
        let kept = zip64.map_or(&[][..], |field| &zip[field..][..field_len(field)]);
        plain[extra..][..kept.len()].copy_from_slice(kept);
        for (at, len) in [(30, kept.len()), (32, comment_len + extra_len - kept.len())] {
            plain[header + at..][..2].copy_from_slice(&u16::try_from(len).unwrap().to_le_bytes());
        }
        header = extra + extra_len + comment_len;
    }
    plain
}

/// Whatever follows each local signature, with lengths, checksums and a manifest that fit it.
fn rebuilt(input: &[u8]) -> Vec<u8> {
    let body = &input[..memchr::memmem::find(input, b"PK\x01\x02").unwrap_or(input.len())];
    let starts: Vec<_> = memchr::memmem::find_iter(body, b"PK\x03\x04").chain([body.len()]).collect();
    let (mut zip, mut files, mut room) = (RawZip::default(), Files::new(), MAX_CONTENT_BYTES);
    for (entry, content) in starts.windows(2).filter_map(|pair| entry(&body[pair[0]..pair[1]], &mut room)) {
        let name = String::from_utf8_lossy(&entry.local.name).into_owned();
        if bundle::path_of(&name) != MANIFEST {
            files.extend((!name.ends_with('/')).then(|| (bundle::path_of(&name).to_owned(), content)));
            zip.entries.push(entry);
        }
    }
    files.entry("code/main.sh".to_owned()).or_insert_with_key(|path| {
        zip.entries.push(Entry::stored(path, b""));
        Vec::new()
    });
    zip.entries.push(Entry::stored(MANIFEST, &bundle::sign(&AGENT_MANIFEST, &files).bytes()));
    zip.zip64 = input.len() % 2 == 1;
    zip.build()
}

/// Its time, which readers ignore, picks the form of its descriptor.
fn entry(record: &[u8], room: &mut usize) -> Option<(Entry, Vec<u8>)> {
    let (fixed, rest) = record.split_first_chunk::<30>()?;
    let [flags, method, time, name_len, extra_len] =
        [6, 8, 10, 26, 28].map(|at| u16::from_le_bytes([fixed[at], fixed[at + 1]]));
    let (name, rest) = rest.split_at_checked(name_len.into())?;
    let (extra, data) = rest.split_at_checked(extra_len.into())?;

    let (content, used) = if method == 8 { inflate(data, *room) } else { (data.to_vec(), data.len()) };
    *room = room.saturating_sub(content.len());
    let mut entry = Entry::stored(name, &content);
    entry.set_deflated(data[..used].to_vec());
    entry.both(|header| (header.flags, header.method, header.extra) = (flags, method, extra.to_vec()));
    if flags & 8 != 0 {
        entry.use_descriptor(time & 1 == 0, time & 2 != 0);
    }
    Some((entry, content))
}

/// As much as can be inflated, and how many bytes that took.
fn inflate(data: &[u8], room: usize) -> (Vec<u8>, usize) {
    let (mut decoder, mut content, mut buffer) = (Inflate::new(false, 15), Vec::new(), [0; 8 << 10]);
    loop {
        let used = usize::try_from(decoder.total_in()).unwrap();
        let status = decoder.decompress(&data[used..], &mut buffer, InflateFlush::NoFlush);
        let made = usize::try_from(decoder.total_out()).unwrap().saturating_sub(content.len());
        content.extend_from_slice(&buffer[..made]);
        if status.is_err() || made < buffer.len() || content.len() > room {
            return (content, usize::try_from(decoder.total_in()).unwrap());
        }
    }
}
