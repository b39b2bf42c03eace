//! Reading HTML forms.

use std::sync::Arc;

use axum::extract::{FromRequest, Request};
use axum::http::header::{HOST, ORIGIN};

use super::PageError;
use crate::Hub;
use crate::api::{ApiError, read_body};

const FORM_BYTES: usize = 64 << 10;

/// A submitted form. It is refused if the browser says that it came from another site.
pub(crate) struct Form(Vec<(String, String)>);

impl Form {
    /// A field's trimmed value, which is empty if the field is absent.
    pub(crate) fn field(&self, name: &str) -> &str {
        self.0.iter().find(|(key, _)| key == name).map_or("", |(_, value)| value.trim())
    }
}

impl FromRequest<Arc<Hub>> for Form {
    type Rejection = PageError;

    async fn from_request(request: Request, hub: &Arc<Hub>) -> Result<Self, PageError> {
        let (parts, body) = request.into_parts();
        let header = |name: &str| parts.headers.get(name).map(|value| value.to_str().unwrap_or_default());
        let is_ours = |origin: &str| {
            origin.split_once("://").map(|(_, host)| host) == header(HOST.as_str())
                || origin.parse().ok().is_some_and(|origin| Some(origin) == hub.public_url)
        };
        let is_foreign = match header("sec-fetch-site") {
            Some(site) => !["same-origin", "none"].contains(&site),
            None => header(ORIGIN.as_str()).is_some_and(|origin| !is_ours(origin)),
        };
        if is_foreign {
            return Err(ApiError::forbidden("That form came from another site.").into());
        }
        let body = read_body(body, FORM_BYTES).await?;
        Ok(Self(
            url::form_urlencoded::parse(&body).map(|(key, value)| (key.into(), value.replace("\r\n", "\n"))).collect(),
        ))
    }
}
