//! Connecting to an S3 bucket.

use std::time::Duration;

use async_trait::async_trait;
use axum::http::Response;
use clawmark_client::watchdog::{Watchdog, next_chunk};
use clawmark_host::{Error, ResultExt};
use futures_util::{TryStreamExt, stream};
use http_body_util::{BodyDataStream, StreamBody};
use hyper::body::Frame;
use object_store::aws::AmazonS3Builder;
use object_store::client::{
    HttpClient, HttpConnector, HttpError, HttpErrorKind, HttpRequest, HttpResponse, HttpResponseBody, HttpService,
};
use object_store::prefix::PrefixStore;
use object_store::{ClientConfigKey as Key, ClientOptions, ObjectStore, RetryConfig};
use reqwest::{Certificate, NoProxy, Proxy};

pub(super) const ADVICE: &str = "For S3, check that the bucket exists and that the key may read and write in it, and the \
                                 variables AWS_ENDPOINT and AWS_REGION. Plain HTTP needs AWS_ALLOW_HTTP=true.";
const CONNECT_TIMEOUT: Duration = Duration::from_secs(5);
const IDLE_TIMEOUT: Duration = Duration::from_secs(30);
/// A broken download is resumed only within this time of its start. It is long because a download is as slow as its
/// client.
const RETRY_WINDOW: Duration = Duration::from_hours(24);

/// Opens `BUCKET` or `BUCKET/PREFIX`, with the settings in the environment.
pub(super) fn open(place: &str) -> Result<impl ObjectStore, Error> {
    let (bucket, prefix) = place.split_once('/').unwrap_or((place, ""));
    if bucket.is_empty() {
        return Err(Error::new("the place for files names no bucket", "Give s3://BUCKET, or s3://BUCKET/PREFIX."));
    }
    let retry = RetryConfig { max_retries: 4, retry_timeout: RETRY_WINDOW, ..RetryConfig::default() };
    let s3 = AmazonS3Builder::from_env().with_bucket_name(bucket).with_retry(retry).with_http_connector(Connector);
    Ok(PrefixStore::new(s3.build().or_cannot("use that bucket")?, prefix))
}

/// Replaces the library's HTTP client, whose timeouts would end a slow upload that is still making progress.
#[derive(Debug)]
struct Connector;

impl HttpConnector for Connector {
    fn connect(&self, options: &ClientOptions) -> object_store::Result<HttpClient> {
        let client =
            client(options).map_err(|cause| object_store::Error::Generic { store: "S3", source: cause.into() })?;
        Ok(HttpClient::new(Transport(client)))
    }
}

fn client(options: &ClientOptions) -> reqwest::Result<reqwest::Client> {
    let setting = |key| options.get_config_value(&key);
    // These are the spellings that the library accepts.
    let is_on = |key| setting(key).is_some_and(|word| ["1", "true", "on", "yes", "y"].contains(&&*word.to_lowercase()));
    let mut builder = clawmark_client::http::builder()
        .connect_timeout(CONNECT_TIMEOUT)
        .https_only(!is_on(Key::AllowHttp))
        .tls_danger_accept_invalid_certs(is_on(Key::AllowInvalidCertificates));
    if let Some(url) = setting(Key::ProxyUrl) {
        let exceptions = setting(Key::ProxyExcludes).and_then(|hosts| NoProxy::from_string(&hosts));
        let authority = setting(Key::ProxyCaCertificate).map(|pem| Certificate::from_pem(pem.as_bytes()));
        builder = builder.proxy(Proxy::all(url)?.no_proxy(exceptions)).tls_certs_merge(authority.transpose()?);
    }
    builder.build()
}

/// Ends a request only when nothing has moved for [`IDLE_TIMEOUT`].
#[derive(Debug)]
struct Transport(reqwest::Client);

#[async_trait]
impl HttpService for Transport {
    async fn call(&self, request: HttpRequest) -> Result<HttpResponse, HttpError> {
        let ((head, body), watchdog) = (request.into_parts(), Watchdog::new(IDLE_TIMEOUT));
        let body = match body.as_bytes() {
            Some(short) => short.clone().into(),
            None => watchdog.request_body(BodyDataStream::new(body).map_err(std::io::Error::other)),
        };
        let sending = self.0.request(head.method, head.uri.to_string()).headers(head.headers).body(body).send();
        let reply = watchdog.watch(sending).await.map_err(|stalled| HttpError::new(HttpErrorKind::Unknown, stalled))?;
        Ok(response(reply.map_err(classify)?))
    }
}

/// The kind decides whether the library retries. A timeout must not be retried, or the client would wait through five
/// of them.
fn classify(error: reqwest::Error) -> HttpError {
    let kind = if error.is_connect() {
        HttpErrorKind::Connect
    } else if error.is_request() && !error.is_timeout() {
        // Typically the server closed an idle connection just as it was reused.
        HttpErrorKind::Request
    } else {
        HttpErrorKind::Unknown
    };
    HttpError::new(kind, error.without_url())
}

fn response(mut reply: reqwest::Response) -> HttpResponse {
    let (status, headers) = (reply.status(), std::mem::take(reply.headers_mut()));
    let frames = stream::try_unfold(reply, async |mut reply| {
        let chunk = next_chunk(&mut reply, IDLE_TIMEOUT).await?;
        Ok::<_, std::io::Error>(chunk.map(|chunk| (Frame::data(chunk), reply)))
    });
    let body = StreamBody::new(frames.map_err(|cause| HttpError::new(HttpErrorKind::Interrupted, cause)));
    let mut response = Response::new(HttpResponseBody::new(body));
    (*response.status_mut(), *response.headers_mut()) = (status, headers);
    response
}
