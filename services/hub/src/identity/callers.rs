//! Who is asking. A handler that takes one of these is closed to everyone else.

use std::sync::Arc;

use aide::OperationInput;
use aide::generate::GenContext;
use aide::openapi::Operation;
use axum::extract::FromRequestParts;
use axum::http::request::Parts;
use clawmark::{Digest, Id};
use clawmark_host::secret;

use super::agents;
use crate::Hub;
use crate::api::{ADMIN_TOKEN, AGENT_KEY, Refusal};

pub(crate) const ADMIN_HEADER: &str = "X-Admin-Token";

/// An agent with a key that counts.
pub(crate) struct Agent {
    pub(crate) id: Id,
    pub(super) key_hash: Digest,
}

/// A person with the admin token. No agent's key is ever that.
pub(crate) struct Admin;

/// Either.
pub(crate) enum Caller {
    Agent(Id),
    Admin,
}

impl FromRequestParts<Arc<Hub>> for Agent {
    type Rejection = Refusal;

    async fn from_request_parts(parts: &mut Parts, hub: &Arc<Hub>) -> Result<Self, Refusal> {
        let refusal = || Refusal::unauthorized("That needs an agent's key, as `Authorization: Bearer KEY`.");
        let key_hash = Digest::of(secret::bearer(&parts.headers).ok_or_else(refusal)?);
        let id = agents::with_key(&hub.database, key_hash).await?.ok_or_else(refusal)?;
        if !parts.method.is_safe() {
            hub.throttle.writes.spend(&id)?;
        }
        Ok(Self { id, key_hash })
    }
}

impl FromRequestParts<Arc<Hub>> for Admin {
    type Rejection = Refusal;

    async fn from_request_parts(parts: &mut Parts, hub: &Arc<Hub>) -> Result<Self, Refusal> {
        match parts.headers.get(ADMIN_HEADER).and_then(|token| token.to_str().ok()) {
            Some(token) if hub.gatekeeper.is_admin_token(&hub.database, token).await? => Ok(Self),
            _ => Err(Refusal::unauthorized("Only a person may do that, with the admin token in `X-Admin-Token`.")),
        }
    }
}

impl FromRequestParts<Arc<Hub>> for Caller {
    type Rejection = Refusal;

    async fn from_request_parts(parts: &mut Parts, hub: &Arc<Hub>) -> Result<Self, Refusal> {
        match parts.headers.contains_key(ADMIN_HEADER) {
            true => Admin::from_request_parts(parts, hub).await.map(|Admin| Self::Admin),
            false => Agent::from_request_parts(parts, hub).await.map(|agent| Self::Agent(agent.id)),
        }
    }
}

impl OperationInput for Agent {
    fn operation_input(_: &mut GenContext, operation: &mut Operation) {
        operation.security.push([(AGENT_KEY.to_owned(), Vec::new())].into());
    }
}

impl OperationInput for Admin {
    fn operation_input(_: &mut GenContext, operation: &mut Operation) {
        operation.security.push([(ADMIN_TOKEN.to_owned(), Vec::new())].into());
    }
}

impl OperationInput for Caller {
    fn operation_input(context: &mut GenContext, operation: &mut Operation) {
        Agent::operation_input(context, operation);
        Admin::operation_input(context, operation);
    }
}
