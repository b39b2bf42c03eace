//! Database migrations that are compiled into the program.
//!
//! `sqlx::migrate!` does the same, but needs a second build of the database drivers, SQLite and TLS.

use sqlx::SqlSafeStr;
use sqlx::migrate::{Migration, MigrationType};

/// Embeds the named files of the calling crate's `migrations` folder, as an array of migrations.
#[macro_export]
macro_rules! migrations {
    ($($path:literal),+ $(,)?) => {
        [$($crate::migration::new($path, include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/migrations/", $path)))),+]
    };
}

/// Describes a migration exactly as `sqlx::migrate!` would.
///
/// # Panics
///
/// If the file's name is not `VERSION_description.sql`.
pub fn new(path: &str, sql: &'static str) -> Migration {
    let parse = || {
        let (version, description) = path.rsplit('/').next()?.strip_suffix(".sql")?.split_once('_')?;
        Some((version.parse().ok()?, description.replace('_', " ")))
    };
    let (version, description) = parse().expect("a migration is named VERSION_description.sql");
    Migration::new(version, description.into(), MigrationType::Simple, sql.into_sql_str(), false)
}
