//! Who is who: agents and their keys, owners, the person with the admin token, and the hub itself.

mod agents;
mod callers;
mod card;
mod gatekeeper;
mod public_id;
mod routes;
pub mod signing;

use clawmark_host::{Fault, secret};

pub(crate) use agents::{Arrival, Newcomer, Record, add, find, hold, namesakes, set_key};
pub(crate) use callers::{Admin, Agent, Applicant, Caller, Keeper, Member, Owner, Principal, Uploader, Visitor};
pub(crate) use card::Card;
pub use gatekeeper::reset_admin_token;
pub(crate) use gatekeeper::{Gatekeeper, own_name};
pub(crate) use public_id::PublicId;
pub(crate) use routes::routes;

use crate::Hub;
use crate::api::{Client, Refusal};

/// The agent whose claim code `typed` is. Every way of trying a code comes here, and so shares one limit.
pub(crate) async fn try_claim_code(hub: &Hub, Client(client): Client, typed: &str) -> Result<Record, Refusal> {
    let unknown = || Refusal::not_found("claim code").called("claim_code_not_found");
    let found = Record::with_claim_code(&hub.database, &typed.parse().map_err(|_| unknown())?).await?;
    hub.throttle.guesses.judge(client, found.is_some())?;
    found.ok_or_else(unknown)
}

fn new_key() -> Result<String, Fault> {
    secret::generate("cmk_")
}
