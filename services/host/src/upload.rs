//! A large request body, on disk and never in memory.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use axum::body::{Body, BodyDataStream, Bytes, HttpBody};
use futures_util::StreamExt;
use tempfile::{NamedTempFile, TempPath};
use tokio::io::{AsyncWriteExt, BufWriter};
use tokio::sync::{OwnedSemaphorePermit, Semaphore};
use tokio::time::{Instant, timeout_at};

use crate::Error;

const MIB: u64 = 1 << 20;
/// All of a service's uploads together.
const CAPACITY_MIB: usize = 1 << 10;
/// How far a sender may fall behind the slowest rate.
const TIMEOUT: Duration = Duration::from_secs(30);
const SLOWEST_BYTES_PER_SECOND: u32 = 16 << 10;

/// How long so many bytes take at the slowest rate that is allowed.
pub fn time_for(bytes: u64) -> Duration {
    Duration::from_secs(bytes) / SLOWEST_BYTES_PER_SECOND
}

/// Why a body was not taken.
#[derive(Debug)]
pub enum UploadError {
    /// It is past the limit.
    TooLarge,
    /// It broke off, or came too slowly. The sentence says which.
    Incomplete(&'static str),
    /// Too much is being uploaded at once.
    Busy,
    /// The host failed.
    Host(Error),
}

impl From<Error> for UploadError {
    fn from(error: Error) -> Self {
        Self::Host(error)
    }
}

/// A body's pieces, for as long as they stay within a size and keep up a pace.
pub struct LimitedBody {
    chunks: BodyDataStream,
    room: u64,
    deadline: Instant,
}

impl LimitedBody {
    /// Refuses at once a body that says that it has more than `limit` bytes.
    pub fn new(body: Body, limit: u64) -> Result<Self, UploadError> {
        if body.size_hint().lower() > limit {
            return Err(UploadError::TooLarge);
        }
        Ok(Self { chunks: body.into_data_stream(), room: limit, deadline: Instant::now() + TIMEOUT })
    }

    /// `None` at the end.
    pub async fn next(&mut self) -> Result<Option<Bytes>, UploadError> {
        let chunk = timeout_at(self.deadline, self.chunks.next())
            .await
            .map_err(|_| UploadError::Incomplete("The upload was too slow."))?;
        let Some(chunk) = chunk.transpose().map_err(|_| UploadError::Incomplete("The upload broke off."))? else {
            return Ok(None);
        };
        self.room = self.room.checked_sub(chunk.len() as u64).ok_or(UploadError::TooLarge)?;
        // Speed earns time, but no more than the patience, so none can be saved up.
        let earned = time_for(chunk.len() as u64);
        self.deadline = (self.deadline + earned).min(Instant::now() + TIMEOUT);
        Ok(Some(chunk))
    }
}

/// Where uploads wait.
pub struct Spool {
    folder: PathBuf,
    room: Arc<Semaphore>,
}

/// Deleted when dropped, unless it was moved away.
pub struct Upload {
    path: TempPath,
    size: u64,
    /// One for each MiB that has begun.
    room: Vec<OwnedSemaphorePermit>,
}

impl Spool {
    /// In a folder that exists.
    pub fn new(folder: PathBuf) -> Self {
        Self { folder, room: Arc::new(Semaphore::new(CAPACITY_MIB)) }
    }

    /// Writes a body of at most `limit` bytes to a file.
    pub async fn take(&self, body: Body, limit: u64) -> Result<Upload, UploadError> {
        let mut body = LimitedBody::new(body, limit)?;
        let unwritable = |cause: io::Error| Error::io("write an upload", &cause);
        let (file, path) = NamedTempFile::new_in(&self.folder).map_err(unwritable)?.into_parts();
        let mut file = BufWriter::with_capacity(128 << 10, tokio::fs::File::from_std(file));
        let mut upload = Upload { path, size: 0, room: Vec::new() };
        while let Some(chunk) = body.next().await? {
            upload.size += chunk.len() as u64;
            while (upload.room.len() as u64) * MIB < upload.size {
                upload.room.push(Arc::clone(&self.room).try_acquire_owned().map_err(|_| UploadError::Busy)?);
            }
            file.write_all(&chunk).await.map_err(unwritable)?;
        }
        file.flush().await.map_err(unwritable)?;
        Ok(upload)
    }
}

impl Upload {
    /// Its file.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// In bytes.
    pub fn size(&self) -> u64 {
        self.size
    }
}
