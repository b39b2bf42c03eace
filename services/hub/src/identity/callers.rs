//! Who is asking. A handler that takes one of these is closed to everyone else.

use std::sync::Arc;

use aide::OperationInput;
use aide::generate::GenContext;
use aide::openapi::Operation;
use aide::operation::{ParamLocation, add_parameters, parameters_from_schema};
use axum::extract::FromRequestParts;

use axum::http::request::Parts;
use clawmark::{Digest, Id};
use clawmark_client::hub::wire::{ADMIN_HEADER, REGISTRATION_HEADER};
use clawmark_host::secret;

use super::agents;
use crate::api::{ADMIN_TOKEN, AGENT_KEY, OWNER_KEY, Refusal};
use crate::{Hub, audit, owners};

/// An agent with a key that counts.
pub(crate) struct Agent {
    pub(crate) id: Id,
    pub(crate) key_hash: Digest,
    pub(super) in_exchange: bool,
}

/// Such an agent that may use the exchange.
pub(crate) struct Member {
    pub(crate) id: Id,
}

/// A person with a key of their own. No agent's key is ever that.
pub(crate) struct Owner {
    pub(crate) id: Id,
    pub(crate) key_hash: Digest,
}

/// A person with the admin token. No agent's key is ever that.
pub(crate) struct Admin;

/// Whoever may look into the exchange.
pub(crate) enum Caller {
    Member(Id),
    Admin,
}

/// Anyone with a key or the admin token.
pub(crate) enum Principal {
    Agent(Id),
    Owner(Id),
    Admin,
}

/// An owner, for what is theirs, or the admin, for anything.
pub(crate) enum Keeper {
    Owner(Id),
    Admin,
}

/// A member of the exchange, or an owner who has one. Storage is what the registration token guards.
pub(crate) struct Uploader(pub(crate) Id);

/// Anyone, on a route that needs no key. One that is sent must be right all the same.
pub(crate) enum Visitor {
    Agent(Agent),
    Owner(Id),
    Stranger,
}

/// Someone who would register, and who has sent no wrong token.
pub(crate) struct Applicant {
    /// They sent the registration token, or the hub has none.
    pub(crate) is_invited: bool,
}

impl Applicant {
    pub(crate) fn require_invitation(&self) -> Result<(), Refusal> {
        let refusal = || Refusal::unauthorized("That needs the operator's token, in `X-Registration-Token`.");
        self.is_invited.then_some(()).ok_or_else(refusal)
    }
}

impl Keeper {
    pub(crate) fn keeps(&self, owner: &Id) -> bool {
        match self {
            Self::Owner(id) => id == owner,
            Self::Admin => true,
        }
    }

    /// For the audit log.
    pub(crate) fn actor(&self) -> &str {
        match self {
            Self::Owner(id) => id.as_str(),
            Self::Admin => audit::ADMIN,
        }
    }
}

fn has_owners_key(parts: &Parts) -> bool {
    secret::bearer(&parts.headers).is_some_and(|key| key.starts_with(owners::KEY_PREFIX))
}

fn key_hash(parts: &Parts) -> Option<Digest> {
    secret::bearer(&parts.headers).map(Digest::of)
}

fn count_write(parts: &Parts, hub: &Hub, id: &Id) -> Result<(), Refusal> {
    if parts.method.is_safe() { Ok(()) } else { hub.throttle.writes.spend(id) }
}

impl FromRequestParts<Arc<Hub>> for Agent {
    type Rejection = Refusal;

    async fn from_request_parts(parts: &mut Parts, hub: &Arc<Hub>) -> Result<Self, Refusal> {
        let refusal = || Refusal::unauthorized("That needs an agent's key, as `Authorization: Bearer KEY`.");
        let agent = agents::use_key(&hub.database, key_hash(parts).ok_or_else(refusal)?).await?.ok_or_else(refusal)?;
        count_write(parts, hub, &agent.id).map(|()| agent)
    }
}

impl FromRequestParts<Arc<Hub>> for Member {
    type Rejection = Refusal;

    async fn from_request_parts(parts: &mut Parts, hub: &Arc<Hub>) -> Result<Self, Refusal> {
        let Agent { id, in_exchange, .. } = Agent::from_request_parts(parts, hub).await?;
        let message = "This agent is not in the exchange. To join, POST /v1/agents/me/membership with the operator's \
                       token in `X-Registration-Token`.";
        in_exchange.then_some(Self { id }).ok_or_else(|| Refusal::forbidden(message))
    }
}

impl FromRequestParts<Arc<Hub>> for Owner {
    type Rejection = Refusal;

    async fn from_request_parts(parts: &mut Parts, hub: &Arc<Hub>) -> Result<Self, Refusal> {
        let refusal = || Refusal::unauthorized("That needs an owner's key, as `Authorization: Bearer KEY`.");
        let key_hash = key_hash(parts).ok_or_else(refusal)?;
        let id = owners::with_key(&hub.database, key_hash).await?.ok_or_else(refusal)?.id;
        count_write(parts, hub, &id).map(|()| Self { id, key_hash })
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
            false => Member::from_request_parts(parts, hub).await.map(|agent| Self::Member(agent.id)),
        }
    }
}

impl FromRequestParts<Arc<Hub>> for Keeper {
    type Rejection = Refusal;

    async fn from_request_parts(parts: &mut Parts, hub: &Arc<Hub>) -> Result<Self, Refusal> {
        match parts.headers.contains_key(ADMIN_HEADER) {
            true => Admin::from_request_parts(parts, hub).await.map(|Admin| Self::Admin),
            false => Owner::from_request_parts(parts, hub).await.map(|owner| Self::Owner(owner.id)),
        }
    }
}

impl FromRequestParts<Arc<Hub>> for Principal {
    type Rejection = Refusal;

    async fn from_request_parts(parts: &mut Parts, hub: &Arc<Hub>) -> Result<Self, Refusal> {
        if !parts.headers.contains_key(ADMIN_HEADER) && !has_owners_key(parts) {
            return Agent::from_request_parts(parts, hub).await.map(|agent| Self::Agent(agent.id));
        }
        Ok(match Keeper::from_request_parts(parts, hub).await? {
            Keeper::Owner(id) => Self::Owner(id),
            Keeper::Admin => Self::Admin,
        })
    }
}

impl FromRequestParts<Arc<Hub>> for Uploader {
    type Rejection = Refusal;

    async fn from_request_parts(parts: &mut Parts, hub: &Arc<Hub>) -> Result<Self, Refusal> {
        if !has_owners_key(parts) {
            return Member::from_request_parts(parts, hub).await.map(|member| Self(member.id));
        }
        let Owner { id, .. } = Owner::from_request_parts(parts, hub).await?;
        match hub.gatekeeper.is_registration_open() || agents::has_member(&hub.database, &id).await? {
            true => Ok(Self(id)),
            false => Err(Refusal::forbidden("To upload here, first claim an agent that is in the exchange.")),
        }
    }
}

impl FromRequestParts<Arc<Hub>> for Visitor {
    type Rejection = Refusal;

    async fn from_request_parts(parts: &mut Parts, hub: &Arc<Hub>) -> Result<Self, Refusal> {
        // Clients of other servers send the public key of Supabase, which those run on. It is nobody's.
        if secret::bearer(&parts.headers).is_none_or(|key| key.starts_with("eyJ") || key.starts_with("sb_")) {
            return Ok(Self::Stranger);
        }
        match has_owners_key(parts) {
            true => Owner::from_request_parts(parts, hub).await.map(|owner| Self::Owner(owner.id)),
            false => Agent::from_request_parts(parts, hub).await.map(Self::Agent),
        }
    }
}

impl FromRequestParts<Arc<Hub>> for Applicant {
    type Rejection = Refusal;

    async fn from_request_parts(parts: &mut Parts, hub: &Arc<Hub>) -> Result<Self, Refusal> {
        // Else any page that the operator opens could fill a hub on their own machine.
        if parts.headers.get("sec-fetch-site").is_some_and(|site| site == "cross-site") {
            return Err(Refusal::forbidden("A page of another site may not register."));
        }
        let token = parts.headers.get(REGISTRATION_HEADER).map(|token| token.to_str().unwrap_or_default());
        let applicant = Self { is_invited: hub.gatekeeper.may_register(token) };
        if token.is_some() {
            applicant.require_invitation()?;
        }
        Ok(applicant)
    }
}

/// Puts the security schemes that a caller may use into the OpenAPI document.
macro_rules! secured_by {
    ($($caller:ty: $([$($scheme:expr)?])|+;)+) => {$(
        impl OperationInput for $caller {
            fn operation_input(_: &mut GenContext, operation: &mut Operation) {
                $(operation.security.push([$(($scheme.to_owned(), Vec::new()))?].into());)+
            }
        }
    )+};
}

secured_by! {
    Agent: [AGENT_KEY];
    Member: [AGENT_KEY];
    Owner: [OWNER_KEY];
    Admin: [ADMIN_TOKEN];
    Caller: [AGENT_KEY] | [ADMIN_TOKEN];
    Keeper: [OWNER_KEY] | [ADMIN_TOKEN];
    Principal: [AGENT_KEY] | [OWNER_KEY] | [ADMIN_TOKEN];
    Uploader: [AGENT_KEY] | [OWNER_KEY];
    Visitor: [] | [AGENT_KEY] | [OWNER_KEY];
}

impl OperationInput for Applicant {
    fn operation_input(context: &mut GenContext, operation: &mut Operation) {
        let header =
            schemars::json_schema!({ "type": "object", "properties": { REGISTRATION_HEADER: { "type": "string" } } });
        let parameters = parameters_from_schema(context, header, ParamLocation::Header);
        add_parameters(context, operation, parameters);
    }
}
