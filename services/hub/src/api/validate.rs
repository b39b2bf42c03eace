//! JSON bodies, held against the very schema that the OpenAPI document gives for them.

use std::any::TypeId;
use std::collections::HashMap;
use std::sync::{Arc, LazyLock, Mutex};

use aide::OperationInput;
use aide::generate::GenContext;
use aide::openapi::{Operation, ReferenceOr};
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

const USUAL_KIB: usize = 64;
const MISTAKES_LISTED: usize = 32;

static VALIDATORS: LazyLock<Mutex<HashMap<TypeId, Arc<Validator>>>> = LazyLock::new(Mutex::default);

/// A body of at most `KIB` that keeps every rule of its type's schema.
pub(crate) struct Valid<T, const KIB: usize = USUAL_KIB>(pub(crate) T);

/// The same, or the type's default where a request has no body.
pub(crate) struct ValidOrAbsent<T>(pub(crate) T);

pub(crate) fn validate<T: DeserializeOwned + JsonSchema + 'static>(value: Value) -> Result<T, Refusal> {
    let compile = || jsonschema::validator_for(schemars::schema_for!(T).as_value()).expect("a derived schema is valid");
    let validator = Arc::clone(lock(&VALIDATORS).entry(TypeId::of::<T>()).or_insert_with(|| compile().into()));
    let mistakes: Vec<_> = validator.iter_errors(&value).take(MISTAKES_LISTED).map(|error| mistake(&error)).collect();
    if !mistakes.is_empty() {
        return Err(Refusal::mistakes(mistakes));
    }
    serde_json::from_value(value)
        .map_err(|error| Refusal::invalid("body", "", "value_error", &excerpt(&error.to_string())))
}

impl<T: DeserializeOwned + JsonSchema + 'static, S: Send + Sync, const KIB: usize> FromRequest<S> for Valid<T, KIB> {
    type Rejection = Refusal;

    async fn from_request(request: Request, _: &S) -> Result<Self, Refusal> {
        let body = read_json(request, KIB).await?;
        validate(body.ok_or_else(|| Refusal::invalid("body", "", "json_invalid", "a JSON object is required"))?)
            .map(Self)
    }
}

impl<T: DeserializeOwned + JsonSchema + Default + 'static, S: Send + Sync> FromRequest<S> for ValidOrAbsent<T> {
    type Rejection = Refusal;

    async fn from_request(request: Request, _: &S) -> Result<Self, Refusal> {
        let body = read_json(request, USUAL_KIB).await?.filter(|body| !body.is_null());
        body.map_or_else(|| Ok(T::default()), validate).map(Self)
    }
}

/// `None` for a body that is empty or blank.
async fn read_json(request: Request, kib: usize) -> Result<Option<Value>, Refusal> {
    let bytes = read_body(request.into_body(), kib << 10).await?;
    let unreadable =
        |error: &dyn std::error::Error| Refusal::invalid("body", "", "json_invalid", &excerpt(&error.to_string()));
    let text = text::decode(&bytes).map_err(|error| unreadable(&error))?;
    (!text.trim().is_empty())
        .then(|| clawmark_host::json::parse(text.as_bytes()).map_err(|error| unreadable(&error)))
        .transpose()
}

impl<T: JsonSchema, const KIB: usize> OperationInput for Valid<T, KIB> {
    fn operation_input(context: &mut GenContext, operation: &mut Operation) {
        document_body::<T>(context, operation);
    }
}

impl<T: JsonSchema> OperationInput for ValidOrAbsent<T> {
    fn operation_input(context: &mut GenContext, operation: &mut Operation) {
        document_body::<Option<T>>(context, operation);
        if let Some(ReferenceOr::Item(body)) = &mut operation.request_body {
            body.required = false;
        }
    }
}

fn document_body<T: JsonSchema>(context: &mut GenContext, operation: &mut Operation) {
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
        Kind::Enum { options } => {
            let words = options.as_array().into_iter().flatten().filter(|word| !word.is_null()).map(Value::to_string);
            format!("value is not one of {}", words.collect::<Vec<_>>().join(", "))
        }
        _ => error.masked().to_string(),
    };
    Mistake::new("body", &pointer, kind, message)
}
