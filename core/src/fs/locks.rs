//! Advisory locks, by which processes take turns at the same files.

use std::fs::File;
use std::path::Path;

/// What [`lock`] returns.
pub(crate) type FileLock = File;

/// Takes an exclusive lock for changing the file at `path`. Dropping the result releases it.
///
/// The lock is on the file's folder, because the file itself gets replaced. Returns `None` if the system cannot lock
/// it.
#[doc(hidden)]
pub fn lock(path: &Path) -> Option<File> {
    let folder = std::path::absolute(path).ok()?.parent()?.to_owned();
    std::fs::create_dir_all(&folder).and_then(|()| File::open(folder)).ok().filter(|handle| handle.lock().is_ok())
}

/// Takes the [`lock`] of each path that exists, in an order that every process shares.
pub(crate) fn lock_all<'p>(paths: impl IntoIterator<Item = &'p Path>) -> Vec<File> {
    let mut paths: Vec<_> = paths.into_iter().filter_map(|path| path.canonicalize().ok()).collect();
    paths.sort_by(|one, other| one.parent().cmp(&other.parent()));
    // Two paths in one folder have one lock, and to take it twice would wait forever.
    paths.dedup_by(|one, other| one.parent() == other.parent());
    paths.iter().filter_map(|path| lock(path)).collect()
}

/// Waits until no other process holds this lock on the file itself, which is independent of the [`lock`] on its folder.
///
/// It may be held for a long job, so `work` can cancel the wait. Returns `None` if the file is missing or cannot be locked.
#[cfg(feature = "workspace")]
pub(crate) fn lock_for_job(path: &Path, work: crate::Work<'_>) -> Result<Option<FileLock>, crate::Error> {
    // On Windows, a lock would keep everyone from reading the file.
    let Some(file) = cfg!(unix).then(|| File::open(path).ok()).flatten() else { return Ok(None) };
    loop {
        match file.try_lock() {
            Err(std::fs::TryLockError::WouldBlock) => work.report(0, 1)?,
            result => return Ok(result.is_ok().then_some(file)),
        }
        std::thread::sleep(std::time::Duration::from_millis(20));
    }
}
