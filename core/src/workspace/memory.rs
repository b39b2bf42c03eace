//! Encrypted memory: a zip of `state/` inside one age file, so that names are hidden too. The plain zip never touches a disk.

use std::io::{Read, Write};

use age::DecryptError;
use zip::ZipWriter;

use super::classify::is_memory;
use super::{Encryption, MemoryKey, MemoryLock};
use crate::bundle::limits::Limit;
use crate::bundle::{Archive, FileSource, Sink, zip_options};
use crate::report::{EarlyExit, Findings};
use crate::{Code, Input, Reason, Work};

pub(super) const FILE: &str = "state/memory.age";
const PIECE_BYTES: usize = 1 << 20;

/// Zips and encrypts the memory. `on_piece` gets each piece, with its file's index and its offset.
pub(super) fn seal(
    memory: &impl FileSource,
    lock: &MemoryLock,
    work: Work<'_>,
    mut on_piece: impl FnMut(usize, u64, &[u8]),
) -> Result<Vec<u8>, EarlyExit> {
    const IN_MEMORY: &str = "a write to memory does not fail";
    let (mut done, total) = (0, crate::bundle::layout::total_size(memory.files()));
    let sealed = SharedBuffer::default();
    let mut zip = ZipWriter::new_stream(lock.encryptor()?.wrap_output(&sealed).expect(IN_MEMORY));
    let mut piece = Vec::new();
    for (index, file) in memory.files().iter().enumerate() {
        zip.start_file(&file.path, zip_options()).expect(IN_MEMORY);
        for offset in (0..file.size).step_by(PIECE_BYTES) {
            piece.resize(usize::try_from(file.size - offset).map_or(PIECE_BYTES, |left| left.min(PIECE_BYTES)), 0);
            memory.read_at(index, offset, &mut piece)?;
            on_piece(index, offset, &piece);
            zip.write_all(&piece).expect(IN_MEMORY);
            done += piece.len() as u64;
            work.report(done, total)?;
            Limit::Archive.check(sealed.0.borrow().len())?;
        }
    }
    zip.finish().expect(IN_MEMORY).into_inner().finish().expect(IN_MEMORY);
    Ok(sealed.0.take())
}

/// A buffer whose length can be read while a writer holds it.
#[derive(Default)]
struct SharedBuffer(std::cell::RefCell<Vec<u8>>);

impl Write for &SharedBuffer {
    fn write(&mut self, bytes: &[u8]) -> std::io::Result<usize> {
        self.0.borrow_mut().write(bytes)
    }

    fn flush(&mut self) -> std::io::Result<()> {
        Ok(())
    }
}

pub(super) fn encryption_of(sealed: &[u8]) -> Option<Encryption> {
    let is_scrypt = age::Decryptor::new_buffered(sealed).ok()?.is_scrypt();
    Some(if is_scrypt { Encryption::Passphrase } else { Encryption::Recipients })
}

/// Decrypts the memory and passes its files to `sink`. All of them must be in `state/`.
pub(super) fn open(
    sealed: &[u8],
    key: Option<&MemoryKey>,
    work: Work<'_>,
    sink: &mut dyn Sink,
) -> Result<(), EarlyExit> {
    let zip = zeroize::Zeroizing::new(decrypt(sealed, key)?);
    let blame = |exit: EarlyExit| exit.map_reasons(|reason| damaged(&reason.message));
    let archive = Archive::open(Input::Bytes(&zip)).map_err(blame)?;
    let strays = archive.files().iter().filter(|file| file.path == FILE || !is_memory(&file.path));
    let misplaced = |name| Reason::about_file(Code::RestoreMisplacedFile, name, "is inside the encrypted memory");
    Findings::reject_any(strays.map(|file| misplaced(&file.path)))?;
    archive.extract(work, sink).map_err(blame)
}

fn decrypt(sealed: &[u8], key: Option<&MemoryKey>) -> Result<Vec<u8>, Reason> {
    let locked = |message| Reason::new(Code::MemoryLocked, message).in_file(FILE);
    let decryptor = age::Decryptor::new_buffered(sealed).map_err(|_| damaged("It is not an age file."))?;
    let (absent, wrong) = match decryptor.is_scrypt() {
        true => (
            "The memory is encrypted with a passphrase, and none was given.",
            "That passphrase does not open the memory.",
        ),
        false => ("The memory is encrypted to a key, and none was given.", "The memory is not encrypted to that key."),
    };
    let fitting = key.filter(|key| key.recipient().is_none() == decryptor.is_scrypt());
    let mut reader =
        decryptor.decrypt(fitting.ok_or_else(|| locked(absent))?.identities()).map_err(|error| match error {
            DecryptError::NoMatchingKeys | DecryptError::DecryptionFailed => locked(wrong),
            DecryptError::ExcessiveWork { .. } => damaged("Opening it would pass the limit of 1 GiB of scrypt."),
            _ => damaged("Its header has been changed."),
        })?;
    let mut zip = Vec::with_capacity(sealed.len());
    reader.read_to_end(&mut zip).map_err(|_| damaged("It has been changed, or cut short."))?;
    Ok(zip)
}

fn damaged(why: &str) -> Reason {
    Reason::new(Code::MemoryDamaged, format!("The encrypted memory cannot be read. {why}")).in_file(FILE)
}
