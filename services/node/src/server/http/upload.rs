//! A request's body, on disk and never in memory.

use std::io::{self, Read};
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use axum::body::{Body, HttpBody};
use clawmark::bundle::limits::ARCHIVE_BYTES;
use clawmark::{Code, Digest, Reason};
use futures_util::StreamExt;
use sha2::{Digest as _, Sha256};
use tempfile::{NamedTempFile, TempPath};
use tokio::io::{AsyncWriteExt, BufWriter};
use tokio::sync::OwnedSemaphorePermit;
use tokio::time::{Instant, timeout_at};

use super::Refusal;
use crate::server::error::{Attempt, Error};
use crate::server::{Node, off_thread};

const MIB: u64 = 1 << 20;
/// A sender may pause for this long, and must otherwise keep up the slowest rate.
const PATIENCE: Duration = Duration::from_secs(30);
const SLOWEST_BYTES_PER_SECOND: u64 = 16 << 10;

/// Deleted when dropped, unless it was moved away.
pub(in crate::server) struct Upload {
    path: TempPath,
    len: u64,
    /// One for each MiB that has begun.
    room: Vec<OwnedSemaphorePermit>,
}

impl Upload {
    pub(super) async fn spool(node: &Node, body: Body) -> Result<Self, Refusal> {
        check_len(body.size_hint().lower())?;
        let (file, path) =
            NamedTempFile::new_in(node.shelf.work()).or_cannot("make a file for an upload")?.into_parts();
        let mut file = BufWriter::with_capacity(128 << 10, tokio::fs::File::from_std(file));
        let mut upload = Self { path, len: 0, room: Vec::new() };
        let (mut pieces, started) = (body.into_data_stream(), Instant::now());
        loop {
            let earned = Duration::from_secs(upload.len / SLOWEST_BYTES_PER_SECOND);
            let piece = match timeout_at((started + earned).min(Instant::now()) + PATIENCE, pieces.next()).await {
                Ok(None) => break,
                Ok(Some(Ok(piece))) => piece,
                Ok(Some(Err(_))) => return Err(Refusal::cut_short("The upload broke off.")),
                Err(_) => return Err(Refusal::cut_short("The upload was too slow.")),
            };
            upload.len += piece.len() as u64;
            check_len(upload.len)?;
            while (upload.room.len() as u64) * MIB < upload.len {
                let room = Arc::clone(&node.intake.upload_room).try_acquire_owned();
                upload.room.push(room.map_err(|_| Refusal::busy("Too much is being uploaded at once."))?);
            }
            file.write_all(&piece).await.or_cannot("write an upload")?;
        }
        file.flush().await.or_cannot("write an upload")?;
        Ok(upload)
    }

    pub(in crate::server) fn path(&self) -> &Path {
        &self.path
    }

    pub(in crate::server) fn len(&self) -> u64 {
        self.len
    }

    /// Gets a long wait for the disk over with, before others have to wait behind it.
    pub(in crate::server) async fn flushed_if_large(self) -> Result<Self, Error> {
        if self.len < MIB {
            return Ok(self);
        }
        off_thread(|| {
            std::fs::File::open(&self.path)
                .and_then(|file| file.sync_data())
                .or_cannot("flush an upload")
                .map(|()| self)
        })
        .await
    }

    pub(in crate::server) fn digest(&self) -> io::Result<Digest> {
        let (mut file, mut hasher, mut buffer) = (std::fs::File::open(&self.path)?, Sha256::new(), vec![0; 64 << 10]);
        while let len @ 1.. = file.read(&mut buffer)? {
            hasher.update(&buffer[..len]);
        }
        Ok(<[u8; 32]>::from(hasher.finalize()).into())
    }
}

fn check_len(len: u64) -> Result<(), Refusal> {
    if len <= ARCHIVE_BYTES {
        return Ok(());
    }
    let message = format!("The archive is past the limit of {} MiB.", ARCHIVE_BYTES / MIB);
    Err(Refusal::bundle(vec![Reason::new(Code::ArchiveTooLarge, message)]))
}
