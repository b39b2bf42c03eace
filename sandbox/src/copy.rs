//! Copying `state/`, into the sandbox and out of it, as if every entry were a trap.

use std::fs::File;
use std::io::{self, Read};
use std::os::fd::{AsFd, BorrowedFd};
use std::path::Path;

use clawmark::bundle::{self, STATE, limits};
use clawmark::text::excerpt;
use clawmark::{Code, Reason};
use rustix::fs::{AtFlags, Dir, FileType, Mode, OFlags, Stat};
use rustix::io::Errno;

/// With the host's own folders in front, a longer name could not be opened.
const NAME_BYTES: usize = 3 << 10;
const REASONS_PER_CODE: usize = 8;

#[derive(Debug, Default)]
pub(crate) struct Copied {
    pub(crate) bytes: u64,
    /// What was passed over, and why.
    pub(crate) skipped: Vec<Reason>,
    entries: u64,
}

#[derive(Debug)]
pub(crate) enum CopyError {
    /// There is more than the budget, or than a bundle holds.
    TooMuch,
    Io(io::Error),
}

impl<E: Into<io::Error>> From<E> for CopyError {
    fn from(error: E) -> Self {
        Self::Io(error.into())
    }
}

/// Copies plain files and folders from `source` into the empty folder `target`, and follows nothing.
///
/// Nobody may be writing to `source`. Holes and hard links cost their full size.
pub(crate) fn copy_state(source: BorrowedFd<'_>, target: &Path, budget: u64) -> Result<Copied, CopyError> {
    let mut copied = Copied::default();
    // Only the source's owner can have locked it, and that is then who copies.
    let _ = rustix::fs::fchmod(source, Mode::RWXU);
    let mut pending = vec![".".to_owned()];
    while let Some(folder) = pending.pop() {
        for entry in Dir::new(open(source, &folder, OFlags::DIRECTORY)?)? {
            let entry = entry?;
            if [c".", c".."].contains(&entry.file_name()) {
                continue;
            }
            copied.entries += 1;
            if copied.entries > limits::ENTRIES {
                return Err(CopyError::TooMuch);
            }
            let name = entry.file_name().to_string_lossy();
            let path = if folder == "." { name.into_owned() } else { format!("{folder}/{name}") };
            if entry.file_name().to_str().is_err() || path.len() > NAME_BYTES || !bundle::is_valid_name(&path) {
                copied.skip(Code::RunBadName, &path, "has a name that a bundle cannot hold");
                continue;
            }
            let stat = rustix::fs::statat(source, &path, AtFlags::SYMLINK_NOFOLLOW)?;
            match FileType::from_raw_mode(stat.st_mode) {
                FileType::Directory => {
                    unlock(source, &path, &stat, Mode::RUSR | Mode::XUSR)?;
                    std::fs::create_dir(target.join(&path))?;
                    pending.push(path);
                }
                FileType::RegularFile => {
                    let size = stat.st_size.unsigned_abs();
                    copied.bytes = copied.bytes.saturating_add(size);
                    if copied.bytes > budget {
                        return Err(CopyError::TooMuch);
                    }
                    unlock(source, &path, &stat, Mode::RUSR)?;
                    let file = open(source, &path, OFlags::NONBLOCK)?;
                    io::copy(&mut file.take(size), &mut File::create_new(target.join(&path))?)?;
                }
                _ => copied.skip(Code::RunSpecialFile, &path, "is a link, a pipe, a socket or a device"),
            }
        }
    }
    Ok(copied)
}

impl Copied {
    fn skip(&mut self, code: Code, path: &str, fault: &str) {
        if self.skipped.iter().filter(|reason| reason.code == code).count() < REASONS_PER_CODE {
            let name = excerpt(&format!("{STATE}/{path}"));
            self.skipped.push(Reason::new(code, format!("\"{name}\" {fault}, and was not kept.")).in_file(name));
        }
    }
}

fn open(root: impl AsFd, path: &str, flags: OFlags) -> Result<File, Errno> {
    let flags = flags | OFlags::RDONLY | OFlags::NOFOLLOW | OFlags::CLOEXEC;
    rustix::fs::openat(root, path, flags, Mode::empty()).map(File::from)
}

/// An agent may leave its own files unreadable, which must not cost it its memory.
fn unlock(root: impl AsFd, path: &str, stat: &Stat, needed: Mode) -> Result<(), Errno> {
    match Mode::from_raw_mode(stat.st_mode).contains(needed) {
        true => Ok(()),
        false => rustix::fs::chmodat(root, path, needed, AtFlags::empty()),
    }
}

#[cfg(test)]
mod tests {
    use std::fs;
    use std::os::unix::fs::symlink;

    use super::*;

    fn copy(budget: u64, fill: impl FnOnce(&Path)) -> (Result<Copied, CopyError>, tempfile::TempDir) {
        let (source, target) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
        fill(source.path());
        (copy_state(File::open(&source).unwrap().as_fd(), target.path(), budget), target)
    }

    #[test]
    fn only_files_and_folders_with_sound_names_are_kept() {
        let (copied, target) = copy(100, |source| {
            fs::create_dir(source.join("notes")).unwrap();
            fs::write(source.join("notes/a"), "kept").unwrap();
            fs::write(source.join("10:30.log"), "").unwrap();
            symlink("notes", source.join("link")).unwrap();
            rustix::fs::mkfifoat(rustix::fs::CWD, source.join("pipe"), Mode::RWXU).unwrap();
        });
        let mut codes: Vec<_> = copied.unwrap().skipped.iter().map(|reason| reason.code.to_string()).collect();
        codes.sort();
        assert_eq!(codes, ["run.bad_name", "run.special_file", "run.special_file"]);
        assert_eq!(fs::read_dir(&target).unwrap().count(), 1);
        assert_eq!(fs::read(target.path().join("notes/a")).unwrap(), b"kept");
    }

    #[test]
    fn holes_and_hard_links_cost_their_full_size() {
        let sparse = copy(100, |source| File::create(source.join("a")).unwrap().set_len(101).unwrap());
        let linked = copy(100, |source| {
            fs::write(source.join("a"), [0; 60]).unwrap();
            fs::hard_link(source.join("a"), source.join("b")).unwrap();
        });
        assert!(matches!((sparse.0, linked.0), (Err(CopyError::TooMuch), Err(CopyError::TooMuch))));
    }
}
