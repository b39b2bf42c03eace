//! Storing approvals.

use std::path::{Path, PathBuf};

use crate::fs::{self, Folder, IfExists};
use crate::size::check_size;
use crate::skill::{Lock, Policy, VerifiedSkill};
use crate::{Digest, Error, Input, Timestamp};

/// Where approvals are stored: a lock file and, in a settings folder, copies of the approved files for later diffs.
#[derive(Debug, Clone)]
pub struct Approvals {
    lock: PathBuf,
    copies: Option<PathBuf>,
}

impl Approvals {
    /// The largest file of which a copy is kept.
    #[doc(hidden)]
    pub const MAX_COPY_BYTES: usize = 256 << 10;

    /// Stores approvals in a settings folder.
    pub fn in_settings(folder: impl AsRef<Path>) -> Self {
        Self { lock: folder.as_ref().join(Policy::LOCK_FILE), copies: Some(folder.as_ref().join("approved")) }
    }

    /// Stores approvals in a lock file, and keeps no copies.
    pub fn in_lock(file: impl Into<PathBuf>) -> Self {
        Self { lock: file.into(), copies: None }
    }

    /// Uses a different lock file, and keeps the copies in the same place.
    #[must_use]
    pub fn with_lock(self, file: impl Into<PathBuf>) -> Self {
        Self { lock: file.into(), ..self }
    }

    /// Where the lock file is.
    pub fn lock_file(&self) -> &Path {
        &self.lock
    }

    /// The content that has this digest, if it was approved on this machine.
    pub fn copy_of(&self, digest: Digest) -> Option<Vec<u8>> {
        content_if(&self.copy_path(digest)?, digest)
    }

    pub(super) fn record(
        &self,
        name: &str,
        folder: &Folder,
        skill: &VerifiedSkill,
        now: Timestamp,
    ) -> Result<(), Error> {
        let guard = self.copies.as_deref().and_then(fs::lock);
        for (path, &digest) in skill.files() {
            let copy = self.copy_path(digest).filter(|copy| content_if(copy, digest).is_none());
            if let Some((copy, content)) =
                copy.and_then(|copy| Some((copy, content_if(&folder.path_of(path), digest)?)))
            {
                fs::write(copy, content, IfExists::Replace)?;
            }
        }
        drop(guard);

        // Concurrent approvals run one after another, so that none is lost.
        let _guard = fs::lock(&self.lock);
        let mut lock = Lock::load(&self.lock)?;
        if lock.pin(name, skill, now) {
            let text = lock.to_json();
            check_size(text.len(), Lock::MAX_FILE_BYTES, "a lock file")?;
            fs::write(&self.lock, text, IfExists::Replace)?;
        }
        Ok(())
    }

    fn copy_path(&self, digest: Digest) -> Option<PathBuf> {
        Some(self.copies.as_ref()?.join(digest.to_string().replace(':', "-")))
    }
}

impl Lock {
    /// Reads a lock file. A missing file has no approvals.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, Error> {
        fs::load_or_default(path.as_ref(), Self::MAX_FILE_BYTES, Self::parse)
    }
}

fn content_if(file: &Path, digest: Digest) -> Option<Vec<u8>> {
    let content = Input::File(file).read(Approvals::MAX_COPY_BYTES).ok()?;
    (Digest::of(&content) == digest).then(|| content.into_owned())
}
