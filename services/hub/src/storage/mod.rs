//! Where a hub keeps things: a database, and a store of files named by their hashes.

mod allowance;
pub mod backup;
mod database;
mod files;
mod row;

use std::fs;
use std::path::PathBuf;
use std::time::Duration;

use clawmark::text::printable_path;
use clawmark_host::{Attempt, Fault};

pub(crate) use allowance::Allowance;
pub(crate) use database::{Database, Transaction, new_id, new_uuid, stamp, take_turns};
pub(crate) use files::{Files, Pieces};
pub(crate) use row::{Columns, json};

/// An upload that has not grown for this long belongs to a hub that was killed.
const STALE_UPLOAD: Duration = Duration::from_hours(1);

/// A hub's stores.
#[derive(Clone)]
pub struct Location {
    /// Holds uploads on their way in, and whichever of the two stores is not elsewhere.
    pub folder: PathBuf,
    /// `postgres://…`. Without one, SQLite in the folder.
    pub database: Option<String>,
    /// `s3://bucket/prefix`, or another folder. Without one, in the folder.
    pub files: Option<String>,
}

impl Location {
    /// The folder, or one inside it, which only this user can enter.
    fn private(&self, name: &str) -> Result<PathBuf, Fault> {
        create_private(self.folder.join(name))
    }

    pub(crate) fn spool(&self) -> Result<PathBuf, Fault> {
        let folder = self.private("uploads")?;
        for entry in fs::read_dir(&folder).or_cannot("list the uploads")?.flatten() {
            let age = entry.metadata().and_then(|file| file.modified()).ok().and_then(|time| time.elapsed().ok());
            if age.is_some_and(|age| age > STALE_UPLOAD) {
                let _ = fs::remove_file(entry.path());
            }
        }
        Ok(folder)
    }
}

fn create_private(folder: PathBuf) -> Result<PathBuf, Fault> {
    let mut builder = fs::DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(&folder).or_cannot(&format!("make {}", printable_path(&folder)))?;
    Ok(folder)
}
