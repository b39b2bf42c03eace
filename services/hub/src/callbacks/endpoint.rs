//! An agent's callback URL, and the signing of callbacks as in Standard Webhooks.

use base64ct::{Base64, Encoding};
use clawmark::Timestamp;
use clawmark_host::{Error, ResultExt, secret};
use hmac::{Hmac, KeyInit, Mac};
use reqwest::header::{HeaderMap, HeaderName, HeaderValue};
use sha2::Sha256;
use url::Url;

use crate::api::ApiError;
use crate::storage::{FromRow, Row};

const SECRET_PREFIX: &str = "whsec_";

pub(crate) struct Endpoint {
    pub(crate) url: Url,
    /// Stored in the clear, since the hub must sign with it.
    pub(crate) secret: String,
}

impl FromRow for Endpoint {
    fn from_row(row: &Row) -> sqlx::Result<Self> {
        Ok(Self { url: row.parse("callback_url")?, secret: row.parse("callback_secret")? })
    }
}

impl Endpoint {
    /// Parses the URL and makes a new secret. Its address is checked at each call, not here.
    pub(crate) fn new(url: Option<&str>) -> Result<Option<Self>, ApiError> {
        let Some(url) = url.filter(|url| !url.trim().is_empty()) else { return Ok(None) };
        let url = Url::parse(url).ok().filter(|url| ["http", "https"].contains(&url.scheme()));
        let url = url.ok_or_else(|| {
            ApiError::invalid("body", "/callback_url", "url_parsing", "value is not an http or https URL")
        })?;
        Ok(Some(Self { url, secret: SECRET_PREFIX.to_owned() + &Base64::encode_string(&secret::entropy::<32>()?) }))
    }

    pub(super) fn headers(&self, id: &str, now: Timestamp, payload: &str) -> Result<HeaderMap, Error> {
        let key =
            Base64::decode_vec(self.secret.trim_start_matches(SECRET_PREFIX)).or_cannot("read a callback's secret")?;
        let (mut mac, seconds) =
            (Hmac::<Sha256>::new_from_slice(&key).or_cannot("use a callback's secret")?, now.unix_seconds());
        mac.update(format!("{id}.{seconds}.{payload}").as_bytes());
        let headers = [
            ("content-type", "application/json".to_owned()),
            ("webhook-id", id.to_owned()),
            ("webhook-timestamp", seconds.to_string()),
            ("webhook-signature", format!("v1,{}", Base64::encode_string(&mac.finalize().into_bytes()))),
        ];
        let header = |(name, value): (_, String)| {
            Ok((HeaderName::from_static(name), HeaderValue::try_from(value).or_cannot("write a header")?))
        };
        headers.into_iter().map(header).collect()
    }
}
