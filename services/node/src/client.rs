//! Talking to a node, ours or ClawP2P's. Whatever it replies is untrusted, and bounded.

use std::error::Error as _;
use std::io;
use std::path::Path;
use std::time::Duration;

use clawmark::bundle::limits::ARCHIVE_BYTES;
use clawmark::text::excerpt;
use futures_util::TryStreamExt;
use reqwest::header::{CONTENT_LENGTH, CONTENT_TYPE, RETRY_AFTER};
use reqwest::{Body, Method, RequestBuilder, Response, StatusCode};
use serde::de::DeserializeOwned;
use tokio::fs::File;
use tokio::io::AsyncWriteExt;
use tokio::time::timeout;
use tokio_util::io::ReaderStream;

use crate::Address;
use crate::wire::{self, Acceptance, Kept, LogPosition, Logs, PageQuery, Refusal, Run, RunDetail, RunPage, Status};

const CONNECT_PATIENCE: Duration = Duration::from_secs(10);
const PATIENCE: Duration = Duration::from_secs(30);
/// A node verifies an upload before it answers.
const VERDICT_PATIENCE: Duration = Duration::from_mins(2);
const SLOWEST_BYTES_PER_SECOND: u64 = 32 << 10;
const SMALL_REPLY_BYTES: usize = 1 << 20;
const LARGE_REPLY_BYTES: usize = 32 << 20;

/// Why a call has no result.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The node said no.
    #[error("it answered {status}: {}", excerpt(if refusal.reason.is_empty() { &refusal.error } else { &refusal.reason }))]
    Refused {
        /// The HTTP status.
        status: u16,
        /// The body, as far as it could be read.
        refusal: Box<Refusal>,
        /// When it would like to be asked again.
        retry_after: Option<Duration>,
    },
    /// No answer came, or only a part. The node may have acted all the same.
    #[error("{0}")]
    Unreachable(String),
    /// The answer is not a node's.
    #[error("its answer is not that of a node: {0}")]
    Garbled(String),
    /// A file of ours could not be read or written.
    #[error("{0}")]
    File(#[from] io::Error),
}

impl Error {
    /// Whether asking again could help. As in ClawP2P, for a bundle only a 400 is final.
    pub fn is_rejection(&self) -> bool {
        matches!(self, Self::Refused { status: 400, .. })
    }

    /// When the node would like to be asked again.
    pub fn retry_after(&self) -> Option<Duration> {
        if let Self::Refused { retry_after, .. } = self { *retry_after } else { None }
    }
}

impl From<reqwest::Error> for Error {
    fn from(error: reqwest::Error) -> Self {
        // The innermost cause is the one that says what happened.
        let error = error.without_url();
        let cause = std::iter::successors(error.source(), |cause| (*cause).source()).last();
        Self::Unreachable(cause.unwrap_or(&error).to_string())
    }
}

/// A connection to one node. It follows no redirect and uses no proxy, so it reaches that address alone.
#[derive(Debug, Clone)]
pub struct Client {
    http: reqwest::Client,
    address: Address,
    token: Option<String>,
}

impl Client {
    /// For `https`, trusts the system's certificate authorities, or those in `SSL_CERT_FILE`.
    pub fn new(address: Address) -> Result<Self, Error> {
        let builder = reqwest::Client::builder()
            .user_agent(concat!("clawmark/", env!("CARGO_PKG_VERSION")))
            .connect_timeout(CONNECT_PATIENCE)
            .pool_idle_timeout(CONNECT_PATIENCE)
            .redirect(reqwest::redirect::Policy::none())
            .no_proxy();
        // Loading the authorities takes longer than a whole hop.
        let builder = if address.is_https() { builder } else { builder.tls_certs_only([]) };
        Ok(Self { http: builder.build()?, address, token: None })
    }

    /// Acts as the node's operator.
    #[must_use]
    pub fn with_token(self, token: Option<String>) -> Self {
        Self { token, ..self }
    }

    /// Whether it acts as the operator.
    pub fn has_token(&self) -> bool {
        self.token.is_some()
    }

    /// The node.
    pub fn address(&self) -> &Address {
        &self.address
    }

    /// `GET /status`
    pub async fn status(&self) -> Result<Status, Error> {
        ask(self.request(Method::GET, &["status"]), SMALL_REPLY_BYTES).await
    }

    /// `GET /policy`
    pub async fn policy(&self) -> Result<serde_json::Map<String, serde_json::Value>, Error> {
        ask(self.request(Method::GET, &["policy"]), SMALL_REPLY_BYTES).await
    }

    /// A page of runs. ClawP2P gives them all.
    pub async fn runs(&self, query: &PageQuery) -> Result<RunPage, Error> {
        ask(self.request(Method::GET, &["agents"]).query(query), LARGE_REPLY_BYTES).await
    }

    /// One run.
    pub async fn run(&self, run_id: &str) -> Result<RunDetail, Error> {
        ask(self.request(Method::GET, &["agents", run_id]), SMALL_REPLY_BYTES).await
    }

    /// What a run has printed since `position`.
    pub async fn logs(&self, run_id: &str, position: LogPosition) -> Result<Logs, Error> {
        ask(self.request(Method::GET, &["agents", run_id, "logs"]).query(&position), LARGE_REPLY_BYTES).await
    }

    /// Puts a run that its peer refused back into the outbox.
    pub async fn retry(&self, run_id: &str) -> Result<Run, Error> {
        ask(self.request(Method::POST, &["agents", run_id, "retry"]), SMALL_REPLY_BYTES).await
    }

    /// Deletes the bundles and the output of a run that has ended.
    pub async fn discard(&self, run_id: &str) -> Result<Run, Error> {
        ask(self.request(Method::DELETE, &["agents", run_id, "bundle"]), SMALL_REPLY_BYTES).await
    }

    /// Offers a bundle, once. `again` is the owner's [`wire::again_request`]; `sent` hears of each piece's length.
    pub async fn send(
        &self,
        bundle: &Path,
        again: Option<&str>,
        sent: impl Fn(u64) + Send + 'static,
    ) -> Result<Acceptance, Error> {
        let file = File::open(bundle).await?;
        let len = file.metadata().await?.len();
        let pieces = ReaderStream::with_capacity(file, 256 << 10).inspect_ok(move |piece| sent(piece.len() as u64));
        let request = signed(self.request(Method::POST, &["bundle"]), again)
            .header(CONTENT_TYPE, wire::BUNDLE_TYPE)
            .header(CONTENT_LENGTH, len)
            .timeout(VERDICT_PATIENCE + Duration::from_secs(len / SLOWEST_BYTES_PER_SECOND));
        let reply = expect(request.body(Body::wrap_stream(pieces)).send().await?, StatusCode::ACCEPTED).await?;
        // The status alone is the acceptance. To send again for want of a body could run the agent twice.
        Ok(read_json(reply, SMALL_REPLY_BYTES).await.unwrap_or_default())
    }

    /// Writes a run's last good bundle to `out`, or the one that `which` names. `owner` is a [`wire::fetch_request`].
    pub async fn fetch(
        &self,
        run_id: &str,
        which: Option<Kept>,
        owner: Option<&str>,
        out: &mut File,
    ) -> Result<(), Error> {
        let request =
            signed(self.request(Method::GET, &["agents", run_id, "bundle"]), owner).query(&[("which", which)]);
        let late = |_| Error::Unreachable("it stopped answering".to_owned());
        let mut reply = expect(timeout(PATIENCE, request.send()).await.map_err(late)??, StatusCode::OK).await?;
        let mut len = 0;
        while let Some(piece) = timeout(PATIENCE, reply.chunk()).await.map_err(late)?? {
            len += piece.len() as u64;
            if len > ARCHIVE_BYTES {
                return Err(Error::Garbled("it is larger than any bundle".to_owned()));
            }
            out.write_all(&piece).await?;
        }
        out.flush().await?;
        Ok(out.sync_data().await?)
    }

    fn request(&self, method: Method, route: &[&str]) -> RequestBuilder {
        self.token.iter().fold(self.http.request(method, self.address.route(route)), RequestBuilder::bearer_auth)
    }
}

fn signed(request: RequestBuilder, by_owner: Option<&str>) -> RequestBuilder {
    by_owner.into_iter().fold(request, |request, text| request.header(wire::REQUEST_HEADER, text))
}

async fn ask<T: DeserializeOwned>(request: RequestBuilder, limit: usize) -> Result<T, Error> {
    read_json(expect(request.timeout(PATIENCE).send().await?, StatusCode::OK).await?, limit).await
}

async fn expect(reply: Response, wanted: StatusCode) -> Result<Response, Error> {
    let status = reply.status();
    if status == wanted {
        return Ok(reply);
    }
    let seconds = reply.headers().get(RETRY_AFTER).and_then(|value| value.to_str().ok()?.parse().ok());
    let wordless =
        |_| Refusal { error: status.canonical_reason().unwrap_or_default().to_owned(), ..Refusal::default() };
    let refusal = Box::new(read_json(reply, SMALL_REPLY_BYTES).await.unwrap_or_else(wordless));
    Err(Error::Refused { status: status.as_u16(), refusal, retry_after: seconds.map(Duration::from_secs) })
}

async fn read_json<T: DeserializeOwned>(mut reply: Response, limit: usize) -> Result<T, Error> {
    let mut body = Vec::new();
    while let Some(piece) = reply.chunk().await? {
        if body.len() + piece.len() > limit {
            return Err(Error::Garbled(format!("it is past the limit of {} MiB", limit >> 20)));
        }
        body.extend_from_slice(&piece);
    }
    serde_json::from_slice(&body).map_err(|error| Error::Garbled(excerpt(&error.to_string())))
}
