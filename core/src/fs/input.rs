//! Files as the input to a verdict.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

use crate::input::Source;
use crate::{Error, Input};

/// A file up to this size is read at once, which is faster than a system call for each record.
const READ_WHOLE_BYTES: usize = 256 << 10;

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

impl<'a> Source<'a> {
    pub(crate) fn open_file(path: &'a Path, limit: u64) -> Result<Self, Error> {
        let file = File::open(path).map_err(Error::io("read", path))?;
        let metadata = file.metadata().map_err(Error::io("read", path))?;
        match usize::try_from(metadata.len()) {
            Ok(len @ ..=READ_WHOLE_BYTES) => Ok(Self::Memory(super::drain(&file, path, limit, len)?.into())),
            _ => Ok(Self::File(OpenFile { file, len: metadata.len(), path })),
        }
    }
}

/// A large file, which is read in pieces.
pub(crate) struct OpenFile<'a> {
    file: File,
    len: u64,
    path: &'a Path,
}

impl OpenFile<'_> {
    pub(crate) fn len(&self) -> u64 {
        self.len
    }

    pub(crate) fn read<'b>(&self, offset: u64, len: usize, buffer: &'b mut Vec<u8>) -> Result<&'b [u8], Error> {
        if buffer.len() < len {
            buffer.resize(len, 0);
        }
        read_exact_at(&self.file, self.path, offset, &mut buffer[..len])?;
        Ok(&buffer[..len])
    }
}

pub(crate) fn size(path: &Path) -> Result<u64, Error> {
    Ok(path.metadata().map_err(Error::io("read", path))?.len())
}

/// Fills `buffer` from a file. The caller has checked its length, so an early end means that the file changed.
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
