//! A second tree with the same files, which can be changed in private and then take the first one's place.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::fs::{self, Metadata};
use std::io;
use std::path::{Path, PathBuf};

use super::Kind;
use super::access::mirror;

const MAX_ENTRIES: usize = 2_000_000;

/// What each folder of the original held, parents first.
pub(super) struct Replica(Vec<(PathBuf, BTreeMap<OsString, Entry>)>);

/// An entry's identity. While it stays the same, the replica's entry is up to date with the original's.
#[derive(PartialEq, Eq)]
enum Entry {
    Folder,
    /// One file under two names, so whatever is written to it is in both trees.
    Linked {
        inode: u64,
    },
    Copied(Kind),
}

/// Whether the file at this path within the tree gets a copy in place of a hard link.
pub(crate) type IsCopied<'a> = &'a dyn Fn(&Path) -> bool;

impl Replica {
    /// Fills the empty folder `replica`.
    pub(super) fn make(original: &Path, replica: &Path, is_copied: IsCopied<'_>) -> io::Result<Self> {
        let device = numbers(&original.metadata()?)?.device;
        let (mut folders, mut pending, mut count) = (Vec::new(), vec![PathBuf::new()], 0);
        while let Some(folder) = pending.pop() {
            if numbers(&original.join(&folder).metadata()?)?.device != device {
                return Err(io::ErrorKind::CrossesDevices.into());
            }
            let entries = list(original, &folder, is_copied)?;
            for (name, entry) in &entries {
                let path = folder.join(name);
                let (from, to) = (original.join(&path), replica.join(&path));
                match entry {
                    Entry::Folder => fs::create_dir(to).map(|()| pending.push(path))?,
                    Entry::Linked { .. } => fs::hard_link(from, to)?,
                    Entry::Copied(_) => fs::copy(&from, &to).and_then(|_| mirror(&from, &to))?,
                }
            }
            count += entries.len();
            if count > MAX_ENTRIES {
                return Err(io::Error::other("it is past the limit of 2,000,000 files and folders"));
            }
            folders.push((folder, entries));
        }
        folders.iter().rev().try_for_each(|(folder, _)| mirror(&original.join(folder), &replica.join(folder)))?;
        Ok(Self(folders))
    }

    /// Finds a folder of the original that has changed since the replica was made.
    pub(super) fn stale_folder(&self, original: &Path, is_copied: IsCopied<'_>) -> Option<PathBuf> {
        let is_stale =
            |(folder, entries): &&(PathBuf, _)| list(original, folder, is_copied).ok().as_ref() != Some(entries);
        self.0.iter().find(is_stale).map(|(folder, _)| original.join(folder))
    }
}

fn list(root: &Path, folder: &Path, is_copied: IsCopied<'_>) -> io::Result<BTreeMap<OsString, Entry>> {
    let describe = |entry: io::Result<fs::DirEntry>| {
        let entry = entry?;
        let (name, metadata) = (entry.file_name(), entry.metadata()?);
        let described = match Kind::of(&metadata) {
            Kind::Folder => Entry::Folder,
            file @ Kind::File(_) if is_copied(&folder.join(&name)) => Entry::Copied(file),
            _ => Entry::Linked { inode: numbers(&metadata)?.inode },
        };
        Ok((name, described))
    };
    fs::read_dir(root.join(folder))?.map(describe).collect()
}

struct Numbers {
    device: u64,
    inode: u64,
}

#[cfg_attr(unix, expect(clippy::unnecessary_wraps, reason = "it fails on other systems"))]
fn numbers(metadata: &Metadata) -> io::Result<Numbers> {
    cfg_select! {
        unix => {
            use std::os::unix::fs::MetadataExt;
            Ok(Numbers { device: metadata.dev(), inode: metadata.ino() })
        }
        _ => {
            let _ = metadata;
            Err(io::ErrorKind::Unsupported.into())
        }
    }
}
