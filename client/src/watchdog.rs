//! Idle timeouts. A slow transfer may take as long as it needs, but one that has stalled is ended.

use std::io;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use bytes::Bytes;
use futures_util::{Stream, StreamExt, stream};
use tokio::time::{Instant, timeout, timeout_at};

/// How much of a request can wait in socket buffers, where its progress is hidden from us. It is Linux's default limit.
const BUFFERED_BYTES: u64 = 4 << 20;
/// The slowest rate at which those buffers are expected to empty.
const DRAIN_BYTES_PER_SECOND: u32 = 32 << 10;
/// Progress is recorded once for each chunk, so chunks are kept small.
const CHUNK_BYTES: usize = 64 << 10;

/// Nothing was sent or received for too long.
#[derive(Debug, thiserror::Error)]
#[error("it stopped answering")]
pub struct Stalled;

impl From<Stalled> for io::Error {
    fn from(stalled: Stalled) -> Self {
        Self::new(io::ErrorKind::TimedOut, stalled)
    }
}

/// Gives up on work that has shown no progress for a set time. Clones share one timer.
#[derive(Clone)]
pub struct Watchdog {
    limit: Duration,
    /// When progress was last made. This is in the future while sent bytes may still be in transit.
    idle_since: Arc<Mutex<Instant>>,
}

impl Watchdog {
    /// Starts a timer that expires after `limit` without progress.
    pub fn new(limit: Duration) -> Self {
        Self { limit, idle_since: Arc::new(Mutex::new(Instant::now())) }
    }

    /// Records progress, which restarts the timer.
    pub fn reset(&self) {
        self.reset_after(Duration::ZERO);
    }

    /// Records progress, and restarts the timer only after `delay`, which the other side needs for its work.
    pub fn reset_after(&self, delay: Duration) {
        let mut since = self.idle_since();
        *since = (*since).max(Instant::now() + delay);
    }

    /// Records that the operating system has accepted `bytes` to send.
    ///
    /// It accepts megabytes at once and sends them at the network's speed, so they are given time to arrive. A peer
    /// that stops reading is still noticed in 30 s on Linux, where reqwest sets `TCP_USER_TIMEOUT`.
    pub fn note_sent(&self, bytes: usize) {
        let time_to_drain = |bytes: u64| Duration::from_secs(bytes) / DRAIN_BYTES_PER_SECOND;
        let backlog = self.idle_since().saturating_duration_since(Instant::now());
        self.reset_after((backlog + time_to_drain(bytes as u64)).min(time_to_drain(BUFFERED_BYTES)));
    }

    /// Makes a request body of `chunks`. Sending each one counts as progress.
    pub fn request_body(&self, chunks: impl Stream<Item = io::Result<Bytes>> + Send + 'static) -> reqwest::Body {
        let watchdog = self.clone();
        reqwest::Body::wrap_stream(chunks.flat_map(|chunk| stream::iter(split(chunk))).inspect(move |chunk| {
            watchdog.note_sent(chunk.as_ref().map_or(0, Bytes::len));
        }))
    }

    /// Runs `work` until it completes or the timer expires.
    pub async fn watch<T>(&self, work: impl Future<Output = T>) -> Result<T, Stalled> {
        let deadline = || *self.idle_since() + self.limit;
        let mut work = std::pin::pin!(work);
        loop {
            match timeout_at(deadline(), &mut work).await {
                Ok(done) => return Ok(done),
                Err(_) if deadline() <= Instant::now() => return Err(Stalled),
                Err(_) => {}
            }
        }
    }

    fn idle_since(&self) -> MutexGuard<'_, Instant> {
        self.idle_since.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn split(chunk: io::Result<Bytes>) -> Vec<io::Result<Bytes>> {
    match chunk {
        Ok(whole) => whole.chunks(CHUNK_BYTES).map(|part| Ok(whole.slice_ref(part))).collect(),
        Err(error) => vec![Err(error)],
    }
}

/// The next chunk of a reply, or an error if none arrives within `limit`. Time between calls does not count.
pub async fn next_chunk(reply: &mut reqwest::Response, limit: Duration) -> io::Result<Option<Bytes>> {
    timeout(limit, reply.chunk()).await.map_err(|_| Stalled)?.map_err(|error| io::Error::other(error.without_url()))
}
