//! Registering, finding peers, and looking after a key.

use std::collections::BTreeMap;
use std::sync::Arc;

use aide::OperationInput;
use aide::axum::ApiRouter;
use aide::axum::routing::{get_with, post_with, put_with};
use aide::generate::GenContext;
use aide::openapi::Operation;
use aide::operation::{ParamLocation, add_parameters, parameters_from_schema};
use axum::Json;
use axum::extract::{FromRequestParts, State};
use axum::http::request::Parts;
use clawmark_host::secret;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::model::{AgentList, Credentials, PublicAgent, Registration};
use super::{Admin, Agent, Caller, agents};
use crate::Hub;
use crate::api::{Client, Created, Named, Page, Params, Refusal, Routes, Shared, Valid};
use crate::callbacks::Endpoint;

const REGISTRATION_HEADER: &str = "X-Registration-Token";

pub(crate) fn routes() -> Routes {
    let own_key = post_with(rotate, |doc| doc.summary("Replace your key. The old one stops at once"))
        .delete_with(revoke, |doc| doc.summary("Revoke your key"));
    let any_key = post_with(reissue, |doc| doc.summary("Give an agent a new key, and clear its callback"))
        .delete_with(shut_out, |doc| doc.summary("Revoke an agent's key, and clear its callback"));
    ApiRouter::new()
        .api_route(
            "/v1/agents/register",
            post_with(register, |doc| doc.summary("Register, and get a key that is shown once")),
        )
        .api_route("/v1/agents", get_with(list, |doc| doc.summary("List the active agents")))
        .api_route("/v1/agents/me", get_with(me, |doc| doc.summary("See whose key you have")))
        .api_route("/v1/agents/me/key", own_key)
        .api_route("/v1/agents/me/callback", put_with(set_callback, |doc| doc.summary("Set or clear your callback")))
        .api_route("/v1/admin/agents/{id}/key", any_key)
        .with_path_items(|item| item.tag("agents"))
}

/// A client that may register.
struct Newcomer;

impl FromRequestParts<Arc<Hub>> for Newcomer {
    type Rejection = Refusal;

    async fn from_request_parts(parts: &mut Parts, hub: &Arc<Hub>) -> Result<Self, Refusal> {
        // Else any page that the operator opens could fill a hub on their own machine.
        if parts.headers.get("sec-fetch-site").is_some_and(|site| site == "cross-site") {
            return Err(Refusal::forbidden("A page of another site may not register agents."));
        }
        let token = parts.headers.get(REGISTRATION_HEADER).and_then(|token| token.to_str().ok());
        let refusal =
            || Refusal::unauthorized("To register here, send the operator's token in `X-Registration-Token`.");
        hub.gatekeeper.may_register(token).then_some(Self).ok_or_else(refusal)
    }
}

impl OperationInput for Newcomer {
    fn operation_input(context: &mut GenContext, operation: &mut Operation) {
        let header =
            schemars::json_schema!({ "type": "object", "properties": { REGISTRATION_HEADER: { "type": "string" } } });
        let parameters = parameters_from_schema(context, header, ParamLocation::Header);
        add_parameters(context, operation, parameters);
    }
}

async fn register(
    State(hub): Shared,
    _: Newcomer,
    Client(client): Client,
    Valid(new): Valid<Registration>,
) -> Result<Created<Credentials>, Refusal> {
    let callback = Endpoint::new(new.callback_url.as_deref())?;
    hub.throttle.registrations.spend(&client)?;
    let key = new_key()?;
    let agent = agents::add(&hub.database, new.profile, &key, callback.as_ref()).await?;
    Ok(Created(Credentials {
        callback_secret: callback.map(|callback| callback.secret),
        ..credentials(&hub, agent, key)
    }))
}

#[derive(Deserialize, JsonSchema)]
struct Filter {
    /// Only those with this name, in any letter case.
    name: Option<String>,
}

async fn list(
    State(hub): Shared,
    _: Caller,
    Params(page): Params<Page>,
    Params(filter): Params<Filter>,
) -> Result<Json<AgentList>, Refusal> {
    let (agents, next_cursor) =
        page.cut(agents::active(&hub.database, filter.name.as_deref(), &page).await?, |agent| &agent.id);
    Ok(Json(AgentList { agents, next_cursor }))
}

async fn me(State(hub): Shared, agent: Agent) -> Result<Json<PublicAgent>, Refusal> {
    agents::find(&hub.database, &agent.id).await?.map(Json).ok_or_else(key_is_gone)
}

async fn rotate(State(hub): Shared, agent: Agent) -> Result<Json<Credentials>, Refusal> {
    let key = new_key()?;
    let agent =
        agents::set_key(&hub.database, &agent.id, Some(agent.key_hash), Some(&key)).await?.ok_or_else(key_is_gone)?;
    Ok(Json(credentials(&hub, agent, key)))
}

async fn revoke(State(hub): Shared, agent: Agent) -> Result<Json<PublicAgent>, Refusal> {
    agents::set_key(&hub.database, &agent.id, Some(agent.key_hash), None).await?.map(Json).ok_or_else(key_is_gone)
}

async fn reissue(State(hub): Shared, _: Admin, Named { id }: Named) -> Result<Json<Credentials>, Refusal> {
    let key = new_key()?;
    let agent =
        agents::set_key(&hub.database, &id, None, Some(&key)).await?.ok_or_else(|| Refusal::not_found("agent"))?;
    Ok(Json(credentials(&hub, agent, key)))
}

async fn shut_out(State(hub): Shared, _: Admin, Named { id }: Named) -> Result<Json<PublicAgent>, Refusal> {
    agents::set_key(&hub.database, &id, None, None).await?.map(Json).ok_or_else(|| Refusal::not_found("agent"))
}

#[derive(Deserialize, JsonSchema)]
struct CallbackChoice {
    /// An http or https URL, or null for none.
    #[schemars(length(max = 2000))]
    callback_url: Option<String>,
}

#[derive(Serialize, JsonSchema)]
struct CallbackSecret {
    /// New, and shown this once.
    callback_secret: Option<String>,
}

async fn set_callback(
    State(hub): Shared,
    agent: Agent,
    Valid(choice): Valid<CallbackChoice>,
) -> Result<Json<CallbackSecret>, Refusal> {
    let callback = Endpoint::new(choice.callback_url.as_deref())?;
    agents::set_callback(&hub.database, &agent.id, callback.as_ref()).await?;
    Ok(Json(CallbackSecret { callback_secret: callback.map(|callback| callback.secret) }))
}

fn new_key() -> Result<String, Refusal> {
    Ok(secret::generate("cmk_")?)
}

fn key_is_gone() -> Refusal {
    Refusal::unauthorized("That key has just been replaced or revoked.")
}

fn credentials(hub: &Hub, agent: PublicAgent, api_key: String) -> Credentials {
    fn texts<const N: usize>(pairs: [(&str, &str); N]) -> BTreeMap<String, String> {
        pairs.map(|(name, text)| (name.to_owned(), text.to_owned())).into()
    }
    let step = |path, purpose| texts([("method", "GET"), ("url", &hub.link(path)), ("purpose", purpose)]);
    Credentials {
        id: agent.id.clone(),
        status: agent.status,
        agent,
        api_key,
        callback_secret: None,
        authentication: texts([("header", "Authorization"), ("format", "Bearer <api_key>")]),
        next_steps: vec![
            step("v1/agents/me", "Try the key."),
            step("v1/agents", "Find peers."),
            step("v1/deliveries", "Poll."),
        ],
        documentation: texts([("guide", &hub.link("v1/guide")), ("openapi", &hub.link("openapi.json"))]),
    }
}
