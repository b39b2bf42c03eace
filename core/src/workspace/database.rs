//! SQLite databases that are in use. SQLite keeps unfinished changes in a log beside the database, so a copy of the
//! database alone could be stale or corrupt.

use std::io;
use std::ops::Range;
use std::path::{Path, PathBuf};

use crate::digest::Hasher;
use crate::secrets::sqlite::{FILE_HEADER_BYTES, MAGIC};
use crate::{Code, Reason, fs};

const LOGS: [&str; 2] = ["-wal", "-journal"];
const INDEX: &str = "-shm";
/// The fields of the header in which two copies of the same pages may differ: the journal's mode, the count of changes,
/// the schema's cookie, and the version that wrote last.
const VOLATILE: [Range<usize>; 4] = [18..20, 24..28, 40..44, 92..100];

/// SQLite itself, which the core does not link.
pub trait Sqlite: Sync {
    /// Writes a consistent copy of `database` to the new file `copy`, page for page, while others go on using it.
    fn back_up(&self, database: &Path, copy: &Path) -> io::Result<()>;

    /// The first column of each row, which is text. The database is not changed.
    fn query(&self, database: &Path, sql: &str) -> io::Result<Vec<String>>;

    /// Runs one statement. Fails with [`io::ErrorKind::ResourceBusy`] if anyone else has the database open.
    fn execute_alone(&self, database: &Path, sql: &str, parameters: &[&str]) -> io::Result<()>;
}

/// The database that a file of this name would belong to.
pub(super) fn owner_of(path: &str) -> Option<&str> {
    LOGS.iter().chain([&INDEX]).find_map(|suffix| path.strip_suffix(suffix))
}

/// Whether some process may hold the file open as a database.
pub(super) fn may_be_one(file: &Path) -> bool {
    is_named_as_one(file) || LOGS.iter().any(|log| fs::has_entry(&beside(file, log)))
}

pub(super) fn is_named_as_one(file: &Path) -> bool {
    let is_named_so = |ending: &str| file.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(ending));
    ["db", "sqlite", "sqlite3"].into_iter().any(is_named_so)
}

pub(super) fn has_header(head: &[u8]) -> bool {
    head.len() >= FILE_HEADER_BYTES && head.starts_with(MAGIC)
}

/// Whether a file has changes in a log beside it. A log that cannot be read may have some.
pub(super) fn has_active_log(file: &Path) -> bool {
    // An inactive log is empty, or has its header zeroed.
    let is_active =
        |log: &PathBuf| fs::read_past(log, 0).map_or(true, |head| head.first().is_some_and(|byte| *byte != 0));
    LOGS.map(|log| beside(file, log)).iter().any(|log| fs::is_file(log) && is_active(log))
}

pub(super) fn in_use(name: &str) -> Reason {
    Reason::about_file(
        Code::WorkspaceOpenDatabase,
        name,
        "is a database that is open for writing, or whose writer crashed",
    )
}

/// Hashes the first piece of a memory file. A database gets the digest that a captured copy of it has.
pub(super) fn hash_first_piece(hasher: &mut Hasher, piece: &[u8]) {
    let (header, rest) = piece.split_at(if has_header(piece) { FILE_HEADER_BYTES } else { 0 });
    let stable =
        |(offset, byte): (usize, &u8)| if VOLATILE.iter().any(|field| field.contains(&offset)) { 0 } else { *byte };
    hasher.update(header.iter().enumerate().map(stable).collect::<Vec<_>>());
    hasher.update(rest);
}

fn beside(file: &Path, suffix: &str) -> PathBuf {
    let mut name = file.as_os_str().to_owned();
    name.push(suffix);
    name.into()
}
