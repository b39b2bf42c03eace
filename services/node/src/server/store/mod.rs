//! Runs, in SQLite. A write has reached the disk when it returns.

mod record;

use std::path::Path;
use std::time::Duration;

use clawmark::request::VerifiedRequest;
use clawmark::{Digest, Timestamp};
use clawmark_host::Fault;
use clawmark_sandbox::{Excerpt, Output};
pub(super) use record::{Ending, Record};
use sqlx::sqlite::{SqliteConnectOptions, SqliteJournalMode, SqlitePoolOptions, SqliteSynchronous};
use sqlx::{SqliteConnection, SqliteExecutor, SqlitePool};

use crate::wire::Phase;

const READERS: u32 = 4;
/// A used request is remembered this long past its end, in case the clock is set back.
const REQUEST_MEMORY_SECONDS: i64 = 24 * 60 * 60;

pub(super) struct Store {
    /// One connection, so that writers queue here and never meet a busy database.
    writer: SqlitePool,
    readers: SqlitePool,
}

impl Store {
    pub(super) async fn open(file: &Path) -> Result<Self, Fault> {
        let options = SqliteConnectOptions::new()
            .filename(file)
            .create_if_missing(true)
            .journal_mode(SqliteJournalMode::Wal)
            .synchronous(SqliteSynchronous::Full)
            .busy_timeout(Duration::from_secs(10));
        let pool = |size| SqlitePoolOptions::new().max_connections(size).test_before_acquire(false);
        let writer = pool(1).connect_with(options.clone()).await?;
        sqlx::migrate!().run(&writer).await.map_err(|cause| {
            let hint = "If a newer Clawmark has used this data folder, use that one.";
            Fault::new(format!("cannot bring the database of runs up to date: {cause}"), hint)
        })?;
        Ok(Self { writer, readers: pool(READERS).connect_with(options.read_only(true)).await? })
    }

    pub(super) async fn close(&self) {
        self.readers.close().await;
        self.writer.close().await;
    }

    pub(super) async fn run(&self, run_id: &str) -> Result<Option<Record>, Fault> {
        Ok(sqlx::query_as("SELECT * FROM runs WHERE run_id = ?").bind(run_id).fetch_optional(&self.readers).await?)
    }

    /// The run that a bundle got when it first came.
    pub(super) async fn first_run(&self, bundle_hash: Digest) -> Result<Option<Record>, Fault> {
        let query = sqlx::query_as("SELECT * FROM runs WHERE bundle_hash = ? AND NOT is_repeat");
        Ok(query.bind(bundle_hash.to_string()).fetch_optional(&self.readers).await?)
    }

    /// Newest first.
    pub(super) async fn page(&self, before: i64, agent_id: Option<&str>, limit: u32) -> Result<Vec<Record>, Fault> {
        let query = match agent_id {
            None => sqlx::query_as("SELECT * FROM runs WHERE seq < ? ORDER BY seq DESC LIMIT ?"),
            Some(id) => {
                sqlx::query_as("SELECT * FROM runs WHERE agent_id = ? AND seq < ? ORDER BY seq DESC LIMIT ?").bind(id)
            }
        };
        Ok(query.bind(before).bind(limit).fetch_all(&self.readers).await?)
    }

    /// Oldest first.
    pub(super) async fn unfinished(&self) -> Result<Vec<Record>, Fault> {
        let query = sqlx::query_as("SELECT * FROM runs WHERE phase IN ('queued', 'delivering') ORDER BY seq");
        Ok(query.fetch_all(&self.readers).await?)
    }

    pub(super) async fn output(&self, run_id: &str) -> Result<Output, Fault> {
        let query = sqlx::query_as("SELECT stdout_start, stdout, stderr_start, stderr FROM outputs WHERE run_id = ?");
        let row = query.bind(run_id).fetch_optional(&self.readers).await?;
        let (stdout_start, stdout, stderr_start, stderr) = row.unwrap_or_default();
        let stream = |start, bytes| Excerpt { start, bytes }.into();
        Ok(Output { stdout: stream(stdout_start, stdout), stderr: stream(stderr_start, stderr) })
    }

    pub(super) async fn has_seen(&self, request: &VerifiedRequest) -> Result<bool, Fault> {
        let query = sqlx::query_scalar("SELECT EXISTS (SELECT 1 FROM used_requests WHERE nonce = ?)");
        Ok(query.bind(request.nonce().as_str()).fetch_one(&self.readers).await?)
    }

    /// False if it was used before.
    pub(super) async fn spend(&self, request: &VerifiedRequest, now: Timestamp) -> Result<bool, Fault> {
        let mut transaction = self.writer.begin().await?;
        let is_fresh = spend(&mut transaction, request, now).await?;
        transaction.commit().await?;
        Ok(is_fresh)
    }

    /// Adds a run, and uses up the request that asked for it, or does neither.
    pub(super) async fn add(
        &self,
        run: &Record,
        request: Option<&VerifiedRequest>,
        now: Timestamp,
    ) -> Result<(), Fault> {
        let mut transaction = self.writer.begin().await?;
        if let Some(request) = request {
            spend(&mut transaction, request, now).await?;
        }
        sqlx::query(
            "INSERT INTO runs (run_id, bundle_hash, is_repeat, owner, agent_id, agent_name, hop, started_at)
             VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
        )
        .bind(&run.run_id)
        .bind(&run.bundle_hash)
        .bind(run.is_repeat)
        .bind(&run.owner)
        .bind(&run.agent_id)
        .bind(&run.agent_name)
        .bind(run.hop)
        .bind(&run.started_at)
        .execute(&mut *transaction)
        .await?;
        Ok(transaction.commit().await?)
    }

    /// Records how the agent ended, together with what it printed.
    pub(super) async fn end(&self, run: &Record, output: &Output) -> Result<(), Fault> {
        let mut transaction = self.writer.begin().await?;
        let mut query = sqlx::query("INSERT OR REPLACE INTO outputs VALUES (?, ?, ?, ?, ?)").bind(&run.run_id);
        for Excerpt { start, bytes } in [output.stdout.after(0), output.stderr.after(0)] {
            query = query.bind(start.cast_signed()).bind(bytes);
        }
        query.execute(&mut *transaction).await?;
        advance(&mut *transaction, run, Phase::Queued).await?;
        Ok(transaction.commit().await?)
    }

    /// Saves a run's progress. False, and nothing changes, unless it was still in the phase `from`.
    pub(super) async fn advance(&self, run: &Record, from: Phase) -> Result<bool, Fault> {
        advance(&self.writer, run, from).await
    }

    /// False, and nothing changes, unless the run has ended for good. Its row stays, so its bundle is still known.
    pub(super) async fn discard(&self, run_id: &str) -> Result<bool, Fault> {
        let mut transaction = self.writer.begin().await?;
        let mark = "UPDATE runs SET is_discarded = 1 WHERE run_id = ? AND phase NOT IN ('queued', 'delivering')";
        if sqlx::query(mark).bind(run_id).execute(&mut *transaction).await?.rows_affected() == 0 {
            return Ok(false);
        }
        sqlx::query("DELETE FROM outputs WHERE run_id = ?").bind(run_id).execute(&mut *transaction).await?;
        transaction.commit().await?;
        Ok(true)
    }
}

async fn advance(database: impl SqliteExecutor<'_>, run: &Record, from: Phase) -> Result<bool, Fault> {
    let update =
        "UPDATE runs SET phase = ?, ending = ?, delivery = ? WHERE run_id = ? AND phase = ? AND NOT is_discarded";
    let query = sqlx::query(update).bind(run.phase).bind(&run.ending).bind(&run.delivery).bind(&run.run_id).bind(from);
    Ok(query.execute(database).await?.rows_affected() == 1)
}

async fn spend(database: &mut SqliteConnection, request: &VerifiedRequest, now: Timestamp) -> Result<bool, Fault> {
    let forget = sqlx::query("DELETE FROM used_requests WHERE expires_at < ?");
    forget.bind(now.unix_seconds() - REQUEST_MEMORY_SECONDS).execute(&mut *database).await?;
    let remember = sqlx::query("INSERT OR IGNORE INTO used_requests VALUES (?, ?)");
    let remember = remember.bind(request.nonce().as_str()).bind(request.expires_at().unix_seconds());
    Ok(remember.execute(database).await?.rows_affected() == 1)
}
