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
    open(std::path::absolute(path).ok()?.parent()?).filter(|handle| handle.lock().is_ok())
}

/// Takes the [`lock`] of each path that exists, in an order that every process shares.
pub(crate) fn lock_all<'p>(paths: impl IntoIterator<Item = &'p Path>) -> Vec<File> {
    let mut paths: Vec<_> = paths.into_iter().filter_map(|path| path.canonicalize().ok()).collect();
    paths.sort_by(|one, other| one.parent().cmp(&other.parent()));
    // Two paths in one folder have one lock, and to take it twice would wait forever.
    paths.dedup_by(|one, other| one.parent() == other.parent());
    paths.iter().filter_map(|path| lock(path)).collect()
}

/// Takes a lock that is held for a long job, on a folder that serves no other purpose.
///
/// While another process holds it, `on_wait` is called many times a second, and can give up by failing. Returns `None` if
/// the system cannot lock the folder.
#[cfg(feature = "workspace")]
pub(crate) fn lock_for_job<E>(
    folder: &Path,
    mut on_wait: impl FnMut() -> Result<(), E>,
) -> Result<Option<FileLock>, E> {
    let Some(handle) = open(folder) else { return Ok(None) };
    loop {
        match handle.try_lock() {
            Err(std::fs::TryLockError::WouldBlock) => on_wait()?,
            result => return Ok(result.is_ok().then_some(handle)),
        }
        std::thread::sleep(std::time::Duration::from_millis(20));
    }
}

fn open(folder: &Path) -> Option<File> {
    std::fs::create_dir_all(folder).and_then(|()| File::open(folder)).ok()
}
