//! Bundle operations, and the floors under them.

use std::fs::{self, File};
use std::io::Read;
use std::path::Path;

use clawmark::bundle::{Packer, Trust, Verifier};
use clawmark::fs::IfExists;
use clawmark::{Digest, KeyList, PrivateKey};
use zip::{CompressionMethod, ZipArchive};
use zlib_rs::{Deflate, DeflateError, DeflateFlush, Inflate, InflateError, InflateFlush};

use crate::{Result, Timer};

pub(crate) fn verify(timer: &Timer, bundle: &str, owners: &str) -> Result<f64> {
    let trust = Trust::new(KeyList::load(owners)?, []);
    timer.median(|| Ok(Verifier::new(&trust).verify(Path::new(bundle))?.into_result()?))
}

pub(crate) fn unpack(timer: &Timer, bundle: &str, owners: &str, out: &str) -> Result<f64> {
    let trust = Trust::new(KeyList::load(owners)?, []);
    let unpack = || Ok(Verifier::new(&trust).unpack(Path::new(bundle), out, IfExists::Fail)?.into_result()?);
    timer.median_tidying(unpack, || fs::remove_dir_all(out))
}

pub(crate) fn pack(timer: &Timer, folder: &str, key: &str, out: &str) -> Result<f64> {
    let key = PrivateKey::from_pem(&fs::read(key)?, None)?;
    let packer = Packer::new(&key, "2026-12-01T00:00:00Z".parse()?);
    timer.median_tidying(|| Ok(packer.pack(folder, out)?.into_result()?), || fs::remove_file(out))
}

/// Inflating every entry from memory, on one thread.
pub(crate) fn inflate_only(timer: &Timer, bundle: &str) -> Result<f64> {
    let mut archive = ZipArchive::new(File::open(bundle)?)?;
    let (mut streams, mut largest) = (Vec::new(), 0);
    for index in 0..archive.len() {
        let mut entry = archive.by_index_raw(index)?;
        if entry.compression() == CompressionMethod::Deflated {
            largest = entry.size().max(largest);
            streams.push(read_all(&mut entry)?);
        }
    }
    let (mut decoder, mut out) = (Inflate::new(false, 15), vec![1; usize::try_from(largest)?]);
    timer.median(|| {
        for stream in &streams {
            decoder.reset(false);
            decoder.decompress(stream, &mut out, InflateFlush::Finish).map_err(InflateError::as_str)?;
        }
        Ok(())
    })
}

/// Deflating again what a bundle of ours has deflated, from memory and with one encoder, at the packer's level.
pub(crate) fn deflate_only(timer: &Timer, bundle: &str) -> Result<f64> {
    let (mut archive, mut files) = (ZipArchive::new(File::open(bundle)?)?, Vec::new());
    for index in 0..archive.len() {
        let mut entry = archive.by_index(index)?;
        if entry.compression() == CompressionMethod::Deflated {
            files.push(read_all(&mut entry)?);
        }
    }
    let largest = files.iter().map(Vec::len).max().unwrap_or_default();
    let (mut encoder, mut out) = (Deflate::new(2, false, 15), vec![1; 2 * largest]);
    timer.median(|| {
        for file in &files {
            encoder.reset();
            encoder.compress(file, &mut out, DeflateFlush::Finish).map_err(DeflateError::as_str)?;
        }
        Ok(())
    })
}

/// Hashing the content from memory, on one thread. The format has nearly every byte hashed twice.
pub(crate) fn hash_only(timer: &Timer, bundle: &str) -> Result<f64> {
    let mut archive = ZipArchive::new(File::open(bundle)?)?;
    let mut content = Vec::new();
    for index in 0..archive.len() {
        archive.by_index(index)?.read_to_end(&mut content)?;
    }
    timer.median(|| Ok([(); 2].map(|()| Digest::of(std::hint::black_box(&content)))))
}

fn read_all(reader: &mut impl Read) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    reader.read_to_end(&mut bytes)?;
    Ok(bytes)
}
