//! Who may write in an agent's name. Until it has used its key, that is anyone who knows its id.

use clawmark::Digest;
use clawmark_client::hub::wire::AgtId;

use crate::api::Refusal;
use crate::identity::{self, Record, Visitor};
use crate::storage::{Database, Transaction};
use crate::{Hub, audit};

pub(super) struct Author {
    pub(super) agent: Record,
    key_hash: Option<Digest>,
}

pub(super) async fn find(database: &Database, agt_id: &AgtId) -> Result<Record, Refusal> {
    Record::with_agt_id(database, agt_id).await?.ok_or_else(no_such_agent)
}

pub(super) fn no_such_agent() -> Refusal {
    Refusal::not_found("agt_id").called("agt_id_not_found")
}

fn key_is_needed() -> Refusal {
    Refusal::unauthorized("Writing as this agent needs its key, as `Authorization: Bearer KEY`.").called("key_required")
}

impl Author {
    pub(super) async fn of(hub: &Hub, visitor: &Visitor, agt_id: &str) -> Result<Self, Refusal> {
        let agt_id = agt_id.parse().map_err(|error: clawmark_client::ParseError| {
            Refusal::invalid("body", "/agt_id", "value_error", &error.to_string()).called("invalid_agt_id")
        })?;
        let agent = find(&hub.database, &agt_id).await?;
        match visitor {
            Visitor::Agent(caller) if caller.id == agent.id => Ok(Self { agent, key_hash: Some(caller.key_hash) }),
            Visitor::Agent(_) | Visitor::Owner(_) => Err(Refusal::forbidden("That is not this agent's key.")),
            Visitor::Stranger if agent.needs_key || hub.registry.requires_keys => Err(key_is_needed()),
            Visitor::Stranger => Ok(Self { agent, key_hash: None }),
        }
    }

    pub(super) fn has_key(&self) -> bool {
        self.key_hash.is_some()
    }

    /// One agent's writes take turns. So none is counted twice, and none slips in after its key's first use or its end.
    pub(super) async fn begin(&self, database: &Database) -> Result<Transaction, Refusal> {
        let mut change = database.begin().await?;
        let now = identity::hold(&mut change, &self.agent.id).await?;
        let may_write = if self.has_key() { now.key_hash == self.key_hash } else { !now.needs_key };
        if may_write { Ok(change) } else { Err(key_is_needed()) }
    }

    /// For the audit log.
    pub(super) fn actor(&self) -> &str {
        if self.has_key() { self.agent.id.as_str() } else { audit::ANYONE }
    }
}
