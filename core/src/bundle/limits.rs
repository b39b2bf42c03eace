//! The size limits of a bundle. Exceeding any of them gives the code `archive.too_large`.

use std::fmt;

use crate::size::Size;
use crate::{Code, Reason};

/// The size of the `.claw` file.
pub const ARCHIVE_BYTES: u64 = 256 << 20;
/// The total uncompressed size of its files.
pub const CONTENT_BYTES: u64 = 1 << 30;
/// The number of its entries, and separately of the folders that their names imply.
pub const ENTRIES: u64 = 100_000;
/// The size of its central directory, which is held in memory.
pub const DIRECTORY_BYTES: u64 = 32 << 20;
/// The length of one entry's name.
pub const NAME_BYTES: u64 = 4 << 10;
/// The size of `manifest.json`.
pub const MANIFEST_BYTES: u64 = 1 << 20;

#[derive(Clone, Copy)]
pub(crate) enum Limit {
    Archive,
    Content,
    Entries,
    Folders,
    Directory,
    Name,
    Manifest,
}

impl Limit {
    pub(crate) fn check(self, amount: impl TryInto<u64>) -> Result<(), Reason> {
        let amount = amount.try_into().unwrap_or(u64::MAX);
        let bytes = |what, limit| exceeds(amount, limit, format_args!("{what} is past the limit of {}.", Size(limit)));
        let count = |what| exceeds(amount, ENTRIES, format_args!("There are more {what} than the limit of 100,000."));
        match self {
            Self::Archive => bytes("The archive", ARCHIVE_BYTES),
            Self::Content => bytes("The inflated content", CONTENT_BYTES),
            Self::Directory => bytes("The archive's directory", DIRECTORY_BYTES),
            Self::Name => bytes("A file's name", NAME_BYTES),
            Self::Manifest => bytes("The manifest", MANIFEST_BYTES),
            Self::Entries => count("entries"),
            Self::Folders => count("folders"),
        }
    }
}

fn exceeds(amount: u64, limit: u64, message: fmt::Arguments<'_>) -> Result<(), Reason> {
    if amount <= limit {
        return Ok(());
    }
    Err(Reason::new(Code::ArchiveTooLarge, message.to_string()).expected(format_args!("at most {limit}")))
}
