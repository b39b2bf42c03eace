//! Refusals as the registry's clients know them: `{error, code}`, and 400 for every mistake in a request.

use aide::OperationOutput;
use aide::generate::GenContext;
use aide::openapi::{self, Operation};
use axum::body::Body;
use axum::http::StatusCode;
use axum::http::header::CONTENT_LENGTH;
use axum::response::{IntoResponse, Response};
use schemars::JsonSchema;
use serde::Serialize;

use super::Refusal;
use super::refusal::as_refusals;

/// Under this, every refusal is terse, whether a handler, an extractor or the router made it.
pub(crate) const PREFIX: &str = "/functions/v1";

/// Why a request to the registry was refused.
#[derive(Clone, Serialize, JsonSchema)]
#[schemars(rename = "RegistryError")]
pub(crate) struct Terse {
    /// In words.
    error: String,
    /// Such as `agt_id_not_found`.
    code: &'static str,
}

impl Terse {
    pub(super) fn of(refusal: &Refusal) -> Self {
        let usual = match refusal.status {
            StatusCode::UNAUTHORIZED => "unauthorized",
            StatusCode::FORBIDDEN => "forbidden",
            StatusCode::NOT_FOUND => "not_found",
            StatusCode::PAYLOAD_TOO_LARGE => "too_large",
            StatusCode::TOO_MANY_REQUESTS => "rate_limited",
            StatusCode::SERVICE_UNAVAILABLE => "unavailable",
            _ => "invalid_request",
        };
        Self { error: refusal.body.to_string(), code: refusal.word.unwrap_or(usual) }
    }
}

/// Any reply that is no refusal stays as it is.
pub(super) fn reword(mut reply: Response) -> Response {
    let Some(terse) = reply.extensions_mut().remove::<Terse>() else { return reply };
    if reply.status() == StatusCode::UNPROCESSABLE_ENTITY {
        *reply.status_mut() = StatusCode::BAD_REQUEST;
    }
    reply.headers_mut().remove(CONTENT_LENGTH);
    reply.map(|_| Body::from(crate::storage::json(&terse)))
}

/// A refusal that the OpenAPI document shows in its terse form.
pub(crate) struct Rebuff(Refusal);

impl<T: Into<Refusal>> From<T> for Rebuff {
    fn from(refusal: T) -> Self {
        Self(refusal.into())
    }
}

impl IntoResponse for Rebuff {
    fn into_response(self) -> Response {
        self.0.into_response()
    }
}

impl OperationOutput for Rebuff {
    type Inner = Terse;

    fn inferred_responses(
        context: &mut GenContext,
        operation: &mut Operation,
    ) -> Vec<(Option<openapi::StatusCode>, openapi::Response)> {
        as_refusals::<Terse>(context, operation)
    }
}
