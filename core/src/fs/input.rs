//! Bytes to judge, in memory or in a file, read by position from any thread.

use std::borrow::Cow;
use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

use crate::Error;

/// Up to this size one read beats a system call for each record.
const READ_WHOLE_BYTES: usize = 256 << 10;

/// Something to judge: its original bytes, or the file that holds them.
#[derive(Debug, Clone, Copy)]
#[non_exhaustive]
pub enum Input<'a> {
    /// Bytes in memory.
    Bytes(&'a [u8]),
    /// A file, which is streamed. A pipe is read into memory first, up to the reader's limit.
    File(&'a Path),
}

impl<'a> Input<'a> {
    /// The bytes of a small document. A file is read to one byte past `limit`, which is enough for
    /// the document's reader to refuse it.
    pub fn read(self, limit: usize) -> Result<Cow<'a, [u8]>, Error> {
        match self {
            Self::Bytes(bytes) => Ok(bytes.into()),
            Self::File(path) => super::read_past(path, limit).map(Cow::Owned),
        }
    }

    /// As far as it can be told without reading: a pipe has none.
    pub(crate) fn size(self) -> Result<u64, Error> {
        match self {
            Self::Bytes(bytes) => Ok(bytes.len() as u64),
            Self::File(path) => Ok(path.metadata().map_err(Error::io("read", path))?.len()),
        }
    }
}

impl<'a> From<&'a [u8]> for Input<'a> {
    fn from(bytes: &'a [u8]) -> Self {
        Self::Bytes(bytes)
    }
}

impl<'a> From<&'a Vec<u8>> for Input<'a> {
    fn from(bytes: &'a Vec<u8>) -> Self {
        Self::Bytes(bytes)
    }
}

impl<'a> From<&'a Path> for Input<'a> {
    fn from(path: &'a Path) -> Self {
        Self::File(path)
    }
}

impl<'a> From<&'a PathBuf> for Input<'a> {
    fn from(path: &'a PathBuf) -> Self {
        Self::File(path)
    }
}

pub(crate) enum Source<'a> {
    Memory(Cow<'a, [u8]>),
    File { file: File, len: u64, path: &'a Path },
}

impl<'a> Source<'a> {
    /// A pipe is read to one byte past `limit`; the caller compares [`Self::len`] with it.
    pub(crate) fn open(input: Input<'a>, limit: u64) -> Result<Self, Error> {
        let path = match input {
            Input::Bytes(bytes) => return Ok(Self::Memory(bytes.into())),
            Input::File(path) => path,
        };
        let file = File::open(path).map_err(Error::io("read", path))?;
        let metadata = file.metadata().map_err(Error::io("read", path))?;
        match usize::try_from(metadata.len()) {
            Ok(len @ ..=READ_WHOLE_BYTES) => Ok(Self::Memory(super::drain(&file, path, limit, len)?.into())),
            _ => Ok(Self::File { file, len: metadata.len(), path }),
        }
    }

    pub(crate) fn len(&self) -> u64 {
        match self {
            Self::Memory(bytes) => bytes.len() as u64,
            Self::File { len, .. } => *len,
        }
    }

    /// Up to `len` bytes at `offset`: fewer only where the source ends. Memory is not copied.
    pub(crate) fn read<'b>(&'b self, offset: u64, len: usize, buffer: &'b mut Vec<u8>) -> Result<&'b [u8], Error> {
        let offset = offset.min(self.len());
        let len = usize::try_from(self.len() - offset).map_or(len, |left| left.min(len));
        match self {
            Self::Memory(bytes) => Ok(&bytes[usize::try_from(offset).unwrap_or(bytes.len())..][..len]),
            Self::File { file, path, .. } => {
                if buffer.len() < len {
                    buffer.resize(len, 0);
                }
                read_exact_at(file, path, offset, &mut buffer[..len])?;
                Ok(&buffer[..len])
            }
        }
    }
}

/// Fills `buffer` from a file whose length was seen to be enough.
pub(super) fn read_exact_at(file: &File, path: &Path, mut offset: u64, mut buffer: &mut [u8]) -> Result<(), Error> {
    while !buffer.is_empty() {
        #[cfg(unix)]
        let result = std::os::unix::fs::FileExt::read_at(file, buffer, offset);
        #[cfg(windows)]
        let result = std::os::windows::fs::FileExt::seek_read(file, buffer, offset);
        match result {
            Ok(0) => return Err(Error::Changed(path.to_owned())),
            Ok(count) => {
                buffer = &mut buffer[count..];
                offset += count as u64;
            }
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            Err(error) => return Err(Error::io("read", path)(error)),
        }
    }
    Ok(())
}
