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

use super::ApiError;
use super::error::error_responses;

/// Under this, every refusal is terse, whether a handler, an extractor or the router made it.
pub(crate) const PREFIX: &str = "/functions/v1";

/// Why a request to the registry was refused.
#[derive(Clone, Serialize, JsonSchema)]
#[schemars(rename = "RegistryError")]
pub(crate) struct RegistryErrorBody {
    /// In words.
    error: String,
    /// Such as `agt_id_not_found`.
    code: &'static str,
}

impl RegistryErrorBody {
    pub(super) fn of(error: &ApiError) -> Self {
        let default = match error.status {
            StatusCode::UNAUTHORIZED => "unauthorized",
            StatusCode::FORBIDDEN => "forbidden",
            StatusCode::NOT_FOUND => "not_found",
            StatusCode::PAYLOAD_TOO_LARGE => "too_large",
            StatusCode::TOO_MANY_REQUESTS => "rate_limited",
            StatusCode::SERVICE_UNAVAILABLE => "unavailable",
            _ => "invalid_request",
        };
        Self { error: error.body.to_string(), code: error.registry_code.unwrap_or(default) }
    }
}

/// Any reply that is no refusal stays as it is.
pub(super) fn reword(mut reply: Response) -> Response {
    let Some(registry_error) = reply.extensions_mut().remove::<RegistryErrorBody>() else { return reply };
    if reply.status() == StatusCode::UNPROCESSABLE_ENTITY {
        *reply.status_mut() = StatusCode::BAD_REQUEST;
    }
    reply.headers_mut().remove(CONTENT_LENGTH);
    reply.map(|_| Body::from(crate::storage::json(&registry_error)))
}

/// A refusal that the OpenAPI document shows in its terse form.
pub(crate) struct RegistryError(ApiError);

impl<T: Into<ApiError>> From<T> for RegistryError {
    fn from(error: T) -> Self {
        Self(error.into())
    }
}

impl IntoResponse for RegistryError {
    fn into_response(self) -> Response {
        self.0.into_response()
    }
}

impl OperationOutput for RegistryError {
    type Inner = RegistryErrorBody;

    fn inferred_responses(
        context: &mut GenContext,
        operation: &mut Operation,
    ) -> Vec<(Option<openapi::StatusCode>, openapi::Response)> {
        error_responses::<RegistryErrorBody>(context, operation)
    }
}
