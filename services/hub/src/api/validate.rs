//! JSON bodies, held against the very schema that the OpenAPI document gives for them.

use std::any::TypeId;
use std::collections::HashMap;
use std::sync::{Arc, LazyLock, Mutex};

use aide::OperationInput;
use aide::generate::GenContext;
use aide::openapi::Operation;
use axum::Json;
use axum::extract::{FromRequest, Request};
use clawmark::text::{self, excerpt};
use clawmark_host::lock;
use jsonschema::error::ValidationErrorKind as Kind;
use jsonschema::{ValidationError, Validator};
use schemars::JsonSchema;
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::refusal::Mistake;
use super::{Refusal, read_body};

const BODY_BYTES: usize = 64 << 10;
const MISTAKES_LISTED: usize = 32;

static VALIDATORS: LazyLock<Mutex<HashMap<TypeId, Arc<Validator>>>> = LazyLock::new(Mutex::default);

/// A body that keeps every rule of its type's schema.
pub(crate) struct Valid<T>(pub(crate) T);

impl<T: DeserializeOwned + JsonSchema + 'static> Valid<T> {
    pub(crate) fn of(value: Value) -> Result<Self, Refusal> {
        let compile =
            || jsonschema::validator_for(schemars::schema_for!(T).as_value()).expect("a derived schema is valid");
        let validator = Arc::clone(lock(&VALIDATORS).entry(TypeId::of::<T>()).or_insert_with(|| compile().into()));
        let mistakes: Vec<_> =
            validator.iter_errors(&value).take(MISTAKES_LISTED).map(|error| mistake(&error)).collect();
        if !mistakes.is_empty() {
            return Err(Refusal::mistakes(mistakes));
        }
        serde_json::from_value(value)
            .map(Self)
            .map_err(|error| Refusal::invalid("body", "", "value_error", &excerpt(&error.to_string())))
    }
}

impl<T: DeserializeOwned + JsonSchema + 'static, S: Send + Sync> FromRequest<S> for Valid<T> {
    type Rejection = Refusal;

    async fn from_request(request: Request, _: &S) -> Result<Self, Refusal> {
        let bytes = read_body(request.into_body(), BODY_BYTES).await?;
        let unreadable =
            |error: &dyn std::error::Error| Refusal::invalid("body", "", "json_invalid", &excerpt(&error.to_string()));
        let text = text::decode(&bytes).map_err(|error| unreadable(&error))?;
        Self::of(serde_json::from_str(&text).map_err(|error| unreadable(&error))?)
    }
}

impl<T: JsonSchema> OperationInput for Valid<T> {
    fn operation_input(context: &mut GenContext, operation: &mut Operation) {
        document_body::<T>(context, operation);
    }
}

pub(crate) fn document_body<T: JsonSchema>(context: &mut GenContext, operation: &mut Operation) {
    Json::<T>::operation_input(context, operation);
}

/// The kinds have Pydantic's names, which is what clients of this API know. No value is repeated.
fn mistake(error: &ValidationError<'_>) -> Mistake {
    let mut pointer = error.instance_path().to_string();
    let kind = match error.kind() {
        Kind::Required { property } => {
            pointer = format!("{pointer}/{}", property.as_str().unwrap_or_default());
            "missing"
        }
        Kind::MinLength { .. } => "string_too_short",
        Kind::MaxLength { .. } => "string_too_long",
        Kind::Pattern { .. } => "string_pattern_mismatch",
        Kind::MaxItems { .. } => "too_long",
        Kind::Enum { .. } | Kind::Constant { .. } | Kind::OneOfNotValid { .. } => "literal_error",
        _ => "value_error",
    };
    let message = match error.kind() {
        Kind::OneOfNotValid { context } => {
            let word = |error: &ValidationError<'_>| match error.kind() {
                Kind::Constant { expected_value } => Some(expected_value.to_string()),
                _ => None,
            };
            format!("value is not one of {}", context.iter().flatten().filter_map(word).collect::<Vec<_>>().join(", "))
        }
        _ => error.masked().to_string(),
    };
    Mistake::new("body", &pointer, kind, message)
}
