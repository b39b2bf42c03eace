//! SQLite or PostgreSQL, behind the same queries. A commit has reached the disk when it returns.

use std::time::Duration;

use clawmark::text::printable_path;
use clawmark::{Id, Timestamp};
use clawmark_host::{Attempt, Fault};
use sqlx::any::AnyPoolOptions;
use sqlx::migrate::Migrator;
use sqlx::{Any, AnyPool};
use url::Url;

use super::Location;

const PATIENCE: Duration = Duration::from_secs(10);
const SQLITE_FILE: &str = "hub.sqlite";
const SQLITE_READERS: u32 = 4;
const POSTGRES_CONNECTIONS: u32 = 16;
/// Mapping saves a system call and a copy for each page that is not in a connection's own small cache.
const SQLITE_SETTINGS: &str =
    "PRAGMA busy_timeout = 10000; PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA mmap_size = 2147418112;";

pub(crate) type Transaction = sqlx::Transaction<'static, Any>;

pub(crate) struct Database {
    /// For SQLite one connection, so that writers queue here and never meet a busy database.
    writers: AnyPool,
    readers: AnyPool,
    is_postgres: bool,
}

impl Database {
    pub(crate) async fn open(location: &Location) -> Result<Self, Fault> {
        let database = Self::connect(location).await?;
        database.migrate(None).await.map(|()| database)
    }

    /// Fails where no hub has run, since a new and empty one would mislead.
    pub(crate) async fn open_existing(location: &Location) -> Result<Self, Fault> {
        if location.database.is_none() && !location.folder.join(SQLITE_FILE).exists() {
            let message = format!("there is no hub in {}", printable_path(&location.folder));
            return Err(Fault::new(message, "Name its folder with --data."));
        }
        let database = Self::connect(location).await?;
        if !database.tables().await?.iter().any(|table| table == "settings") {
            return Err(Fault::new("there is no hub in that database", "Check its URL."));
        }
        database.migrate(None).await.map(|()| database)
    }

    /// Leaves the tables as they are, or absent.
    pub(super) async fn connect(location: &Location) -> Result<Self, Fault> {
        sqlx::any::install_default_drivers();
        let pool = |size| AnyPoolOptions::new().max_connections(size).acquire_timeout(PATIENCE);
        let Some(url) = &location.database else {
            let file = location.private("")?.canonicalize().or_cannot("find the data folder")?.join(SQLITE_FILE);
            let file = Url::from_file_path(file).map_err(|()| Fault::plain("the data folder's path is not usable"))?;
            let url = format!("sqlite://{}?mode=rwc", file.path().trim_start_matches(|c| cfg!(windows) && c == '/'));
            let sqlite = |size| {
                pool(size).test_before_acquire(false).after_connect(|connection, _| {
                    Box::pin(async move { sqlx::raw_sql(SQLITE_SETTINGS).execute(connection).await.map(drop) })
                })
            };
            let writers = sqlite(1).connect(&url).await?;
            return Ok(Self { writers, readers: sqlite(SQLITE_READERS).connect(&url).await?, is_postgres: false });
        };
        if !url.starts_with("postgres://") && !url.starts_with("postgresql://") {
            return Err(Fault::new("the database's URL does not begin with postgres://", "For SQLite, give none."));
        }
        let shared = pool(POSTGRES_CONNECTIONS).connect(url).await.map_err(|cause| {
            Fault::new(
                format!("cannot connect to PostgreSQL: {cause}"),
                "Check that it runs, and that the database exists.",
            )
        })?;
        Ok(Self { writers: shared.clone(), readers: shared, is_postgres: true })
    }

    /// Up to the version `target`, or all the way. Hubs that start together take turns.
    pub(super) async fn migrate(&self, target: Option<i64>) -> Result<(), Fault> {
        let migrated = self.migrator().run_to(target.unwrap_or(i64::MAX), &self.writers).await;
        migrated.map_err(|cause| {
            Fault::new(
                format!("cannot bring the database up to date: {cause}"),
                "If a newer Clawmark has used it, use that one.",
            )
        })
    }

    /// The version of the tables that this program makes.
    pub(super) fn latest_version(&self) -> i64 {
        self.migrator().iter().map(|migration| migration.version).max().unwrap_or_default()
    }

    fn migrator(&self) -> Migrator {
        let own =
            if self.is_postgres { sqlx::migrate!("migrations/postgres") } else { sqlx::migrate!("migrations/sqlite") };
        Migrator::with_migrations(sqlx::migrate!("migrations/common").iter().chain(own.iter()).cloned().collect())
    }

    pub(crate) fn kind(&self) -> &'static str {
        if self.is_postgres { "postgresql" } else { "sqlite" }
    }

    pub(crate) fn read(&self) -> &AnyPool {
        &self.readers
    }

    /// Do not call [`Self::read`] while holding this: with PostgreSQL both wait on one pool.
    pub(crate) async fn begin(&self) -> Result<Transaction, Fault> {
        Ok(self.writers.begin().await?)
    }

    /// Sees one moment of the database, however long it is held.
    pub(super) async fn snapshot(&self) -> Result<Transaction, Fault> {
        let mut snapshot = self.readers.begin().await?;
        if self.is_postgres {
            sqlx::query("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY").execute(&mut *snapshot).await?;
        }
        Ok(snapshot)
    }

    /// The names of the tables that hold a hub's data.
    pub(super) async fn tables(&self) -> Result<Vec<String>, Fault> {
        let query = sqlx::query_scalar(match self.is_postgres {
            true => "SELECT tablename::text FROM pg_tables WHERE schemaname = current_schema()",
            false => "SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT LIKE 'sqlite%'",
        });
        let mut names: Vec<String> = query.fetch_all(&self.readers).await?;
        names.retain(|name| name != "_sqlx_migrations");
        Ok(names)
    }

    pub(crate) async fn close(&self) {
        self.readers.close().await;
        self.writers.close().await;
    }
}

/// Of all the changes that call this, on any hub, one goes on at a time.
pub(crate) async fn take_turns(change: &mut Transaction) -> Result<(), Fault> {
    sqlx::query("UPDATE settings SET value = value WHERE name = 'name'").execute(&mut **change).await?;
    Ok(())
}

/// `prefix`, `_` and 32 hex digits. Later ids sort later.
pub(crate) fn new_id(prefix: &str) -> Id {
    format!("{prefix}_{}", uuid::Uuid::now_v7().simple()).parse().expect("a word and hex digits are an id")
}

/// For the routes that must give a UUID. Later ones sort later.
pub(crate) fn new_uuid() -> Id {
    uuid::Uuid::now_v7().to_string().parse().expect("a UUID is an id")
}

/// Now, to the second.
pub(crate) fn stamp() -> Result<Timestamp, Fault> {
    let now = clawmark_host::now()?;
    Ok(Timestamp::from_unix_seconds(now.unix_seconds()).unwrap_or(now))
}
