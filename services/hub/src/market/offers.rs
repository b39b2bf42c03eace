//! An owner's side of a listing: asking for it, reading it, and withdrawing it.

use axum::Json;
use axum::extract::State;
use clawmark::listing::{self, Application, Decision, ServerState};
use clawmark::{Code, Id, Reason};
use clawmark_client::hub::wire::{ListingRecord, ListingRequest, Listings, Settlement};
use clawmark_host::Error;
use serde_json::json;

use super::evidence::{self, Record};
use super::facts::{Version, facts};
use super::listings::{self, Listing, ListingFilter};
use crate::api::{ApiError, Created, HubState, Page, Params, PathId, Valid};
use crate::identity::{Owner, OwnerOrAdmin, owners};
use crate::quota;
use crate::storage::{Database, Queries, Transaction, audit, new_id, timestamp};

/// What an owner asks for, with the references that it will have if it is stored.
struct Offer {
    settlement: Option<Settlement>,
    has_preview: bool,
    consent_ref: Id,
    settlement_ref: Id,
}

pub(super) async fn request(
    State(hub): HubState,
    owner: Owner,
    Valid(asked): Valid<ListingRequest>,
) -> Result<Created<ListingRecord>, ApiError> {
    let free = || Settlement { terms: "Nothing is to be paid.".to_owned(), payment_reference: None };
    let stated = asked.settlement.filter(|settlement| !settlement.terms.trim().is_empty());
    let offer = Offer {
        settlement: stated.or_else(|| (!asked.commercial).then(free)),
        has_preview: asked.preview.unwrap_or(true),
        consent_ref: evidence::new_ref(),
        settlement_ref: evidence::new_ref(),
    };
    quota::require_space(&hub, &owner.id, 0).await?;
    let creator = owners::find(&hub.database, &owner.id).await?.map(|owner| owner.name);

    let mut tx = super::begin(&hub.database, &owner.id).await?;
    let (version, others) = match &asked.agent_version_id {
        Some(id) => (Version::find(&mut *tx, id).await?, Listing::of_version(&mut *tx, id.as_str()).await?),
        None => (None, Vec::new()),
    };
    let mut application = Application::new(facts(&owner.id, version.as_ref()));
    (application.agent_id, application.agent_version_id) = (asked.agent_id, asked.agent_version_id);
    (application.commercial, application.creator_name) = (asked.commercial, creator);
    application.active_listing_id =
        others.iter().find(|other| other.state == ServerState::Active).map(|other| other.id.clone());
    application.evidence.consent_evidence_ref = Some(offer.consent_ref.to_string());
    application.evidence.outcome_evidence_ref = version.map(|version| version.outcome_ref.to_string());
    application.evidence.settlement_evidence_ref = offer.settlement.as_ref().map(|_| offer.settlement_ref.to_string());

    let report = listing::gate(&application);
    let decision = report.details().decision.as_ref().filter(|decision| decision.state() != ServerState::Rejected);
    let decision = decision.ok_or_else(|| ApiError::rejected(&obstacles(report.reasons())))?;
    let id = decision.listing_id();
    match others.iter().find(|other| other.id == *id && !other.is_withdrawn) {
        Some(same) => offer.require_as_before(&mut tx, same).await?,
        None => offer.store(&mut tx, &owner.id, decision).await?,
    }
    listings::decide(&mut tx, decision.offer().agent_version_id.as_str(), Some(id)).await?;
    tx.commit().await?;
    listings::record(&hub, &OwnerOrAdmin::Owner(owner.id), id).await.map(Created)
}

/// The reasons for a rejection, without those that only mean that no moderator has decided yet.
fn obstacles(reasons: &[Reason]) -> Vec<Reason> {
    let is_a_wait = |reason: &&Reason| {
        matches!(reason.code, Code::ListingInReview | Code::ListingNotApproved | Code::ListingTermsUnconfirmed)
    };
    reasons.iter().filter(|reason| !is_a_wait(reason)).cloned().collect()
}

impl Offer {
    /// Fails if a repeated request changes the terms or the preview, because a moderator may have approved the old
    /// ones.
    async fn require_as_before(&self, tx: &mut Transaction, listing: &Listing) -> Result<(), ApiError> {
        let before = evidence::find(&mut **tx, &listing.settlement_ref).await?.record;
        let has_same_terms =
            matches!(before, Record::Settlement { settlement, .. } if self.settlement.as_ref() == Some(&settlement));
        let changed = || {
            ApiError::conflict(
                "This listing already exists with different terms or a different preview setting. Withdraw it first.",
            )
        };
        (has_same_terms && self.has_preview == listing.has_preview).then_some(()).ok_or_else(changed)
    }

    /// Stores the request. A listing that was withdrawn must be reviewed again.
    async fn store(self, tx: &mut Transaction, owner: &Id, decision: &Decision) -> Result<(), Error> {
        let (id, commercial, preview) = (decision.listing_id(), decision.offer().commercial, self.has_preview);
        let consent = Record::Consent {
            listing_id: id.clone(),
            manifest_digest: decision.manifest_digest(),
            commercial,
            preview,
        };
        evidence::add(tx, &self.consent_ref, owner, &consent).await?;
        if let Some(settlement) = self.settlement {
            evidence::add(tx, &self.settlement_ref, owner, &Record::Settlement { listing_id: id.clone(), settlement })
                .await?;
        }
        let insert = "INSERT INTO listings (listing_id, place, lister_id, version_id, state, commercial, preview,
                      withdrawn, moderation, consent_ref, settlement_ref, requested_at)
                      VALUES ($1, $2, $3, $4, $5, $6, $7, 0, 'pending', $8, $9, $10)
                      ON CONFLICT (listing_id) DO UPDATE SET place = $2, preview = $7, withdrawn = 0,
                      moderation = 'pending', review_ref = NULL, consent_ref = $8, settlement_ref = $9,
                      requested_at = $10, was_hidden = CASE listings.preview WHEN 0 THEN 1 ELSE listings.was_hidden END";
        let (version, state) = (&decision.offer().agent_version_id, decision.state().as_str());
        let (place, consent, settlement, now) = (new_id("at"), &self.consent_ref, &self.settlement_ref, timestamp()?);
        tx.exec(insert, &[id, &place, owner, version, &state, &commercial, &preview, consent, settlement, &now])
            .await?;
        let detail = json!({ "consent_evidence_ref": self.consent_ref });
        audit::record(tx, owner, "listing.requested", &id, detail).await
    }
}

pub(super) async fn withdraw_own(
    State(hub): HubState,
    owner: Owner,
    PathId { id }: PathId,
) -> Result<Json<ListingRecord>, ApiError> {
    withdraw(&hub.database, &owner.id, &id).await?;
    listings::record(&hub, &OwnerOrAdmin::Owner(owner.id), &id).await.map(Json)
}

/// Withdraws the owner's consent, which makes the gate reject the listing.
pub(super) async fn withdraw(database: &Database, owner: &Id, id: &Id) -> Result<(), ApiError> {
    let (listing, mut tx) = Listing::lock(database, &OwnerOrAdmin::Owner(owner.clone()), id).await?;
    if !listing.is_withdrawn {
        tx.exec("UPDATE listings SET withdrawn = 1 WHERE listing_id = $1", &[id]).await?;
        audit::record(&mut tx, owner, "listing.withdrawn", id, json!({})).await?;
        listings::decide(&mut tx, listing.version.id().as_str(), Some(id)).await?;
    }
    Ok(tx.commit().await?)
}

pub(super) async fn read(
    State(hub): HubState,
    caller: OwnerOrAdmin,
    PathId { id }: PathId,
) -> Result<Json<ListingRecord>, ApiError> {
    listings::record(&hub, &caller, &id).await.map(Json)
}

pub(super) async fn list(
    State(hub): HubState,
    owner: Owner,
    Params(page): Params<Page>,
) -> Result<Json<Listings>, ApiError> {
    Ok(Json(listings::records(&hub.database, ListingFilter::Owners(&owner.id), &page).await?))
}
