//! Detects SQLite databases that are in use. SQLite keeps unfinished changes in a log beside the database, so a copy of
//! the database alone could be stale or corrupt.

use std::path::{Path, PathBuf};

use crate::fs::{self, Folder, Kind};
use crate::{Code, Error, Reason};

const LOGS: [&str; 2] = ["-wal", "-journal"];
const INDEX: &str = "-shm";

/// The database that a file of this name would belong to.
pub(super) fn owner_of(path: &str) -> Option<&str> {
    LOGS.iter().chain([&INDEX]).find_map(|suffix| path.strip_suffix(suffix))
}

/// Whether some process may hold the file open as a database.
pub(super) fn may_be_one(file: &Path) -> bool {
    let is_named_so = |ending: &str| file.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(ending));
    ["db", "sqlite", "sqlite3"].into_iter().any(is_named_so)
        || LOGS.iter().any(|log| !fs::is_absent(&beside(file, log)))
}

/// Rejects the file at `source` if it has an active log. `name` is the name to report.
pub(super) fn check_closed(folder: &Folder, source: &Path, name: &str) -> Result<Option<Reason>, Error> {
    for log in LOGS.map(|log| beside(source, log)) {
        let Some(Kind::File(_)) = folder.kind_of(&log)? else { continue };
        // An inactive log is empty, or has its header zeroed.
        if fs::read_past(&folder.path_of(&log), 0)?.first().is_some_and(|&byte| byte != 0) {
            let description = "is a database that is open for writing, or whose writer crashed";
            return Ok(Some(Reason::about_file(Code::WorkspaceOpenDatabase, name, description)));
        }
    }
    Ok(None)
}

fn beside(file: &Path, suffix: &str) -> PathBuf {
    let mut name = file.as_os_str().to_owned();
    name.push(suffix);
    name.into()
}
