//! What every route shares. The OpenAPI document is made from the same types that read requests and write replies.

mod discovery;
mod extract;
mod observe;
mod page;
mod refusal;
mod schema;
mod terse;
mod throttle;
mod validate;

use std::sync::Arc;

use aide::axum::ApiRouter;
use aide::axum::routing::ApiMethodRouter;
use aide::openapi::{ApiKeyLocation, OpenApi, SecurityScheme};
use aide::transform::TransformOpenApi;
use axum::body::Bytes;
use axum::extract::State;
use axum::http::HeaderMap;
use axum::http::header::{ACCEPT, CONTENT_TYPE};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use axum::{Router, middleware};
use clawmark_client::hub::wire::ADMIN_HEADER;

pub(crate) use extract::{Created, Document, Named, Origin, Params, read_body};
pub(crate) use observe::Metrics;
pub(crate) use page::Page;
pub(crate) use refusal::Refusal;
pub(crate) use schema::Schema;
pub(crate) use terse::{PREFIX as TERSE_PREFIX, Rebuff};
pub use throttle::Limits;
pub(crate) use throttle::{Client, Throttle, forget_idle_clients};
pub(crate) use validate::{Valid, ValidOrAbsent, validate};

use crate::{Hub, audit, content, exchange, identity, market, owners, pages, registry, review};

pub(crate) type Shared = State<Arc<Hub>>;
pub(crate) type Routes = ApiRouter<Arc<Hub>>;

/// The names of the document's security schemes.
pub(crate) const AGENT_KEY: &str = "agentKey";
pub(crate) const OWNER_KEY: &str = "ownerKey";
pub(crate) const ADMIN_TOKEN: &str = "adminToken";

pub(crate) fn routes(hub: Arc<Hub>) -> Router {
    let features = [
        discovery::routes(),
        identity::routes(),
        identity::signing::routes(),
        content::routes(),
        exchange::routes(),
        market::routes(),
        owners::routes(),
        registry::routes(),
        audit::routes(),
    ];
    let mut document = OpenApi::default();
    let api = features.into_iter().fold(ApiRouter::new(), ApiRouter::merge).finish_api_with(&mut document, introduce);
    let document = Bytes::from(crate::storage::json(&document));
    api.route("/openapi.json", get(async move || ([(CONTENT_TYPE, "application/json")], document)))
        .route("/metrics", get(observe::metrics))
        .merge(pages::routes())
        .merge(review::routes())
        .merge(owners::pages())
        .merge(registry::pages())
        .merge(market::pages::routes())
        .fallback(async |headers: HeaderMap| no_route(&headers, Refusal::not_found("route")))
        .method_not_allowed_fallback(async |headers: HeaderMap| no_route(&headers, Refusal::wrong_method()))
        .layer(middleware::from_fn_with_state(Arc::clone(&hub), observe::around))
        .with_state(hub)
}

/// As a page, for a browser.
fn no_route(headers: &HeaderMap, refusal: Refusal) -> Response {
    match headers.get(ACCEPT).is_some_and(|accepted| accepted.as_bytes().starts_with(b"text/html")) {
        true => pages::Sorry(refusal).into_response(),
        false => refusal.into_response(),
    }
}

/// A feature's routes from a table of paths.
pub(crate) fn table<const N: usize>(rows: [(&str, ApiMethodRouter<Arc<Hub>>); N]) -> Routes {
    rows.into_iter().fold(ApiRouter::new(), |routes, (path, route)| routes.api_route(path, route))
}

fn introduce(document: TransformOpenApi<'_>) -> TransformOpenApi<'_> {
    let bearer = |description: &str| SecurityScheme::Http {
        scheme: "bearer".to_owned(),
        bearer_format: None,
        description: Some(description.to_owned()),
        extensions: [].into(),
    };
    let admin_token = SecurityScheme::ApiKey {
        location: ApiKeyLocation::Header,
        name: ADMIN_HEADER.to_owned(),
        description: Some("For people only. Never give it to an agent.".to_owned()),
        extensions: [].into(),
    };
    document
        .title("Clawmark hub")
        .version(env!("CARGO_PKG_VERSION"))
        .description("An exchange (`/v1/guide`), a registry (`/llms.txt`), and a destination for RFC-0007 (`/api`).")
        .security_scheme(AGENT_KEY, bearer("The key that registering gave an agent."))
        .security_scheme(OWNER_KEY, bearer("A person's key. Never give it to an agent."))
        .security_scheme(ADMIN_TOKEN, admin_token)
}
