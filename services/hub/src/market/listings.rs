//! Listings, in the database. Only [`decide`] writes a state, and it writes what the core's gate says.

use clawmark::listing::{self, Application, GateReport, Moderation, ServerState};
use clawmark::{Id, Timestamp};
use clawmark_client::hub::wire::{ListingRecord, Listings};
use clawmark_host::Fault;
use serde_json::json;
use serde_json::value::RawValue;
use sqlx::any::AnyRow;
use sqlx::{Any, Executor};

use super::facts::{Version, facts, verbatim};
use super::search;
use crate::api::{Page, Refusal};
use crate::identity::signing::Signer;
use crate::identity::{Card, Keeper};
use crate::storage::{Columns, Database, Decode, FromRow, Transaction, json};
use crate::{Hub, audit};

pub(crate) struct Listing {
    pub(crate) id: Id,
    pub(super) place: Id,
    pub(crate) state: ServerState,
    pub(crate) is_commercial: bool,
    pub(super) has_preview: bool,
    pub(crate) is_withdrawn: bool,
    pub(crate) moderation: Moderation,

    rival_id: Option<Id>,
    pub(crate) consent_ref: Id,
    pub(super) settlement_ref: Id,
    pub(super) review_ref: Option<Id>,
    pub(super) requested_at: Timestamp,
    pub(crate) version: Version,
    pub(super) creator: String,
    pub(super) agent_name: Option<String>,
}

impl FromRow for Listing {
    fn from_row(row: &AnyRow) -> sqlx::Result<Self> {
        let state = serde_json::from_value(row.word::<String>("state")?.into());
        Ok(Self {
            id: row.word("listing_id")?,
            place: row.word("place")?,
            state: state.map_err(|error| sqlx::Error::Decode(error.into()))?,
            is_commercial: row.flag("commercial")?,
            has_preview: row.flag("preview")?,
            is_withdrawn: row.flag("withdrawn")?,
            moderation: row.word("moderation")?,

            rival_id: row.optional_word("rival_id")?,
            consent_ref: row.word("consent_ref")?,
            settlement_ref: row.word("settlement_ref")?,
            review_ref: row.optional_word("review_ref")?,
            requested_at: row.word("requested_at")?,
            version: Version::from_row(row)?,
            creator: row.json("creator")?,
            agent_name: row.json::<Card>("card")?.name,
        })
    }
}

impl Listing {
    /// Someone else's is as good as none.
    pub(crate) async fn find(
        database: impl Executor<'_, Database = Any>,
        keeper: &Keeper,
        id: &Id,
    ) -> Result<Self, Refusal> {
        let query = sqlx::query("SELECT * FROM listing_facts WHERE listing_id = $1").bind(id.as_str());
        let found = query
            .decode::<Self>()
            .fetch_optional(database)
            .await?
            .filter(|listing| keeper.keeps(&listing.version.owner_id));
        found.ok_or_else(|| Refusal::not_found("listing"))
    }

    /// The listing, and a change in which it stays as it was read.
    pub(super) async fn hold(database: &Database, keeper: &Keeper, id: &Id) -> Result<(Self, Transaction), Refusal> {
        let mut change =
            super::begin(database, &Self::find(database.read(), keeper, id).await?.version.owner_id).await?;
        Ok((Self::find(&mut *change, keeper, id).await?, change))
    }

    /// At most two: one for money and one not.
    pub(super) async fn of_version(
        database: impl Executor<'_, Database = Any>,
        version: &str,
    ) -> Result<Vec<Self>, Fault> {
        let query = sqlx::query("SELECT * FROM listing_facts WHERE version_id = $1 ORDER BY place DESC");
        Ok(query.bind(version).decode().fetch_all(database).await?)
    }

    pub(crate) fn is_public(&self) -> bool {
        self.state == ServerState::Active && self.version.block_reason.is_none()
    }

    /// Lower for one that has come further.
    pub(super) fn rank(&self) -> u8 {
        match self.state {
            ServerState::Active => 0,
            ServerState::Review => 1,
            ServerState::Rejected => 2,
        }
    }

    pub(crate) fn gate(&self) -> GateReport {
        let Version { document, owner_id, outcome_ref, .. } = &self.version;
        let mut application = Application::new(facts(owner_id, Some(&self.version)));
        (application.agent_id, application.agent_version_id) =
            (Some(document.agent_id().clone()), Some(document.id().clone()));
        (application.commercial, application.creator_name) = (self.is_commercial, Some(self.creator.clone()));
        (application.moderation, application.active_listing_id) = (self.moderation.clone(), self.rival_id.clone());
        let (evidence, is_approved) = (&mut application.evidence, self.moderation == Moderation::Approved);
        // The review page lists the terms that need a person's check, and approving confirms them.
        application.terms_confirmed = Some(is_approved);
        evidence.consent_evidence_ref = (!self.is_withdrawn).then(|| self.consent_ref.to_string());
        evidence.approval_evidence_ref = self.review_ref.as_ref().filter(|_| is_approved).map(Id::to_string);
        evidence.outcome_evidence_ref = Some(outcome_ref.to_string());
        evidence.settlement_evidence_ref = Some(self.settlement_ref.to_string());
        listing::gate(&application)
    }

    /// None while it is blocked: a receipt cannot say so, and a client that had only that would show it as listed.
    pub(super) fn receipt(&self, signer: &Signer<'_>) -> Result<Option<Box<RawValue>>, Fault> {
        if self.version.block_reason.is_some() {
            return Ok(None);
        }
        let receipt = self.gate().details().decision.as_ref().map(|decision| decision.receipt(&signer.issuer()));
        Ok(receipt.transpose()?.map(|receipt| verbatim(receipt.to_json())))
    }

    fn into_record(self, receipt: Option<Box<RawValue>>) -> ListingRecord {
        ListingRecord {
            reasons: self.gate().reasons().to_vec(),
            listing_id: self.id,
            state: self.state,
            agent_id: self.version.document.agent_id().clone(),
            agent_version_id: self.version.id().clone(),
            commercial: self.is_commercial,
            moderation: self.moderation,
            withdrawn: self.is_withdrawn,
            blocked: self.version.block_reason.is_some(),
            block_reason: self.version.block_reason,
            consent_evidence_ref: self.consent_ref,
            approval_evidence_ref: self.review_ref,
            outcome_evidence_ref: self.version.outcome_ref,
            settlement_evidence_ref: self.settlement_ref,
            requested_at: self.requested_at,
            receipt,
        }
    }
}

/// With a fresh receipt.
pub(super) async fn record(hub: &Hub, keeper: &Keeper, id: &Id) -> Result<ListingRecord, Refusal> {
    let signer = Signer::of(hub).await?;
    let listing = Listing::find(hub.database.read(), keeper, id).await?;
    let receipt = listing.receipt(&signer)?;
    Ok(listing.into_record(receipt))
}

/// Which listings a list has.
#[derive(Clone, Copy)]
pub(crate) enum Among<'a> {
    Owners(&'a Id),
    State(ServerState),
}

pub(crate) async fn page(
    database: &Database,
    among: Among<'_>,
    page: &Page,
) -> Result<(Vec<Listing>, Option<Id>), Fault> {
    let (query, value) = match among {
        Among::Owners(id) => (
            "SELECT * FROM listing_facts WHERE place < $1 AND lister_id = $3 ORDER BY place DESC LIMIT $2",
            id.as_str(),
        ),
        Among::State(state) => {
            ("SELECT * FROM listing_facts WHERE place < $1 AND state = $3 ORDER BY place DESC LIMIT $2", state.as_str())
        }
    };
    Ok(page.cut(page.query(query).bind(value).decode::<Listing>().fetch_all(database.read()).await?, |listing| {
        &listing.place
    }))
}

pub(super) async fn records(database: &Database, among: Among<'_>, wanted: &Page) -> Result<Listings, Fault> {
    let (listings, next_cursor) = page(database, among, wanted).await?;
    Ok(Listings { listings: listings.into_iter().map(|listing| listing.into_record(None)).collect(), next_cursor })
}

/// Puts a version's listings through the gate again, beginning with the one that has just `changed`.
///
/// Any other that is rejected stays so, and does not come alive because a rival has gone.
pub(super) async fn decide(change: &mut Transaction, version: &str, changed: Option<&Id>) -> Result<(), Fault> {
    let mut listings = Listing::of_version(&mut **change, version).await?;
    let mut active =
        listings.iter().find(|listing| listing.state == ServerState::Active).map(|listing| listing.id.clone());
    listings.retain(|listing| listing.state != ServerState::Rejected || Some(&listing.id) == changed);
    listings.sort_by_key(|listing| (Some(&listing.id) != changed, listing.rank()));
    for mut listing in listings {
        active.take_if(|id| *id == listing.id);
        listing.rival_id.clone_from(&active);
        let report = listing.gate();
        let (state, decision) = (report.details().state, report.details().decision.as_ref());
        if state == ServerState::Active {
            active = Some(listing.id.clone());
        }
        let before = std::mem::replace(&mut listing.state, state);
        let projection = decision.filter(|_| listing.is_public()).and_then(|decision| decision.public(false));
        sqlx::query("UPDATE listings SET state = $1, rival_id = $2, projection = $3 WHERE listing_id = $4")
            .bind(state.as_str())
            .bind(listing.rival_id.as_ref().map(Id::as_str))
            .bind(projection.as_ref().map(json))
            .bind(listing.id.as_str())
            .execute(&mut **change)
            .await?;
        search::index(change, &listing, projection.as_ref()).await?;
        if state != before {
            let detail = json!({ "reason_codes": decision.map(listing::Decision::reason_codes) });
            audit::record(change, audit::HUB, &format!("listing.{state}"), listing.id.as_str(), detail).await?;
        }
    }
    Ok(())
}

/// Puts every listing that rests on a package through the gate again.
pub(super) async fn decide_for_package(change: &mut Transaction, package: &Id) -> Result<(), Fault> {
    let listed = "SELECT DISTINCT version_id FROM listing_facts WHERE package_key = $1 AND state <> 'rejected'";
    for version in sqlx::query_scalar::<_, String>(listed).bind(package.as_str()).fetch_all(&mut **change).await? {
        decide(change, &version, None).await?;
    }
    Ok(())
}

/// For when what an agent's listings are found by has changed.
pub(crate) async fn reindex(database: &Database, agent: &Id) -> Result<(), Fault> {
    let active = sqlx::query("SELECT * FROM listing_facts WHERE agent_id = $1 AND state = 'active'");
    for Listing { version, .. } in active.bind(agent.as_str()).decode::<Listing>().fetch_all(database.read()).await? {
        let mut change = super::begin(database, &version.owner_id).await?;
        decide(&mut change, version.id().as_str(), None).await?;
        change.commit().await?;
    }
    Ok(())
}
