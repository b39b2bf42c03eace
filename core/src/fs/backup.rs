//! Backups of the folders that are replaced.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::access::Owner;
use super::{GIT_IGNORE_ALL, OWN_FOLDER, UNLISTED, change_mode, private};

/// Makes a new, empty folder `.clawmark/.archive/N` inside `home`, which only the owner of `home` can enter.
///
/// `N` is higher than every existing number, so the latest backup has the highest.
pub(super) fn reserve(home: &Path) -> io::Result<PathBuf> {
    let (owner, archive) = (Owner::of(home)?, home.join(OWN_FOLDER).join(UNLISTED));
    for folder in [&home.join(OWN_FOLDER), &archive] {
        if !create(folder, owner)? && !folder.symlink_metadata()?.is_dir() {
            return Err(io::Error::other("the backup folder's name is taken by a link or a file"));
        }
    }
    let (name, patterns) = GIT_IGNORE_ALL;
    match File::create_new(archive.join(name)) {
        Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {}
        file => file?.write_all(patterns.as_bytes()).and_then(|()| owner.receive(&archive.join(name)))?,
    }
    let numbers = fs::read_dir(&archive)?.filter_map(|entry| entry.ok()?.file_name().to_str()?.parse::<u32>().ok());
    let mut number = u64::from(numbers.max().unwrap_or(0));
    loop {
        number += 1;
        let slot = archive.join(number.to_string());
        if create(&slot, owner)? {
            // The old files may have been private only because of the folder that they were in.
            return File::open(&slot).map_or(Ok(()), |handle| change_mode(&handle, private)).map(|()| slot);
        }
    }
}

/// Returns false if the name is taken.
fn create(folder: &Path, owner: Owner) -> io::Result<bool> {
    match fs::create_dir(folder) {
        Err(error) if error.kind() == io::ErrorKind::AlreadyExists => Ok(false),
        created => created.and_then(|()| owner.receive(folder)).map(|()| true),
    }
}
