//! Choosing among the listings of one agent version, of which at most one can be active.

use schemars::JsonSchema;
use serde::{Deserialize, Deserializer, Serialize};

use super::{Application, Decision, ServerState, gate};
use crate::{Id, Reason};

/// One of an agent version's listings, as its destination has stored it.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Rival {
    /// The listing's id.
    pub listing_id: Id,
    /// Its state before this decision.
    pub state: ServerState,
    /// Its request and today's facts. The application's own `activeListingId` is ignored.
    #[serde(deserialize_with = "application")]
    pub application: Application,
}

/// The new state of one listing.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Ruling {
    /// The listing's id.
    pub listing_id: Id,
    /// Its state from now on.
    pub state: ServerState,
    /// The other listing that was active when this one was decided, if there was one.
    pub active_listing_id: Option<Id>,
    /// Why it is not active.
    pub reasons: Vec<Reason>,
    /// The gate's decision, to sign as a receipt.
    pub decision: Option<Decision>,
}

/// Puts all the listings of one agent version through the [`gate`] again.
///
/// The listing that has just `changed` is decided first, and then the others from the most advanced down. An active
/// listing keeps its place for as long as it passes. A rejected listing gets no ruling unless it is the one that changed,
/// so it never becomes active merely because its rival has gone.
pub fn decide_rivals(listings: &[Rival], changed: Option<&Id>) -> Vec<Ruling> {
    let has_changed = |listing: &Rival| Some(&listing.listing_id) == changed;
    let mut active =
        listings.iter().find(|listing| listing.state == ServerState::Active).map(|listing| &listing.listing_id);
    let mut open: Vec<_> =
        listings.iter().filter(|listing| listing.state != ServerState::Rejected || has_changed(listing)).collect();
    open.sort_by_key(|listing| (!has_changed(listing), listing.state != ServerState::Active));

    let mut rulings = Vec::new();
    for Rival { listing_id, application, .. } in open {
        active.take_if(|id| *id == listing_id);
        let active_listing_id = active.cloned();
        let report = gate(&Application { active_listing_id: active_listing_id.clone(), ..application.clone() });
        let (state, decision) = (report.details().state, report.details().decision.clone());
        if state == ServerState::Active {
            active = Some(listing_id);
        }
        let (listing_id, reasons) = (listing_id.clone(), report.reasons().to_vec());
        rulings.push(Ruling { listing_id, state, active_listing_id, reasons, decision });
    }
    rulings
}

fn application<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Application, D::Error> {
    let text = serde_json::Value::deserialize(deserializer)?.to_string();
    Application::parse(text.as_bytes()).map_err(serde::de::Error::custom)
}

#[cfg(test)]
mod tests {
    use super::ServerState::{Active, Rejected, Review};
    use super::*;
    use crate::avatar::{Lifecycle, PackageRef};
    use crate::listing::Moderation;
    use crate::registry::{Facts, NewVersion, PackageRecord, VersionStatus};
    use crate::{Code, Digest};

    /// The free or the commercial listing of one version, with everything that it needs to be active.
    fn approved(commercial: bool, state: ServerState) -> Rival {
        let reference = PackageRef::new("crab".parse().unwrap(), "1", Digest::of("model"), Digest::of("runtime"));
        let version = NewVersion::new("tally".parse().unwrap(), "owner", &reference).create().into_result().unwrap();
        let rights = serde_json::json!({ "license": "CC0-1.0", "commercialUse": true, "redistribution": true });
        let mut package = PackageRecord::new(reference, Lifecycle::Approved);
        package.rights = Some(serde_json::from_value(rights).unwrap());
        let mut application = Application {
            agent_id: Some(version.agent_id().clone()),
            agent_version_id: Some(version.id().clone()),
            commercial,
            moderation: Moderation::Approved,
            ..Application::new(Facts {
                authenticated_subject: Some("owner".to_owned()),
                agent_version: Some(version.record(VersionStatus::Active)),
                package: Some(package),
                ..Facts::default()
            })
        };
        let evidence = &mut application.evidence;
        (evidence.consent_evidence_ref, evidence.approval_evidence_ref) = (Some("e1".into()), Some("e2".into()));
        (evidence.outcome_evidence_ref, evidence.settlement_evidence_ref) = (Some("e3".into()), Some("e4".into()));
        let listing_id = gate(&application).into_result().unwrap().listing_id().clone();
        Rival { listing_id, state, application }
    }

    fn states(rulings: &[Ruling]) -> Vec<(&Id, ServerState)> {
        rulings.iter().map(|ruling| (&ruling.listing_id, ruling.state)).collect()
    }

    #[test]
    fn an_active_listing_keeps_its_place_against_one_that_is_approved_later() {
        let listings = [approved(false, Active), approved(true, Review)];
        let [first, second] = listings.each_ref().map(|listing| &listing.listing_id);
        let rulings = decide_rivals(&listings, Some(second));
        assert_eq!(states(&rulings), [(second, Rejected), (first, Active)]);
        assert_eq!(
            (rulings[0].active_listing_id.as_ref(), &rulings[0].reasons[0].code),
            (Some(first), &Code::ListingDuplicate)
        );
    }

    #[test]
    fn of_two_that_qualify_the_changed_one_wins() {
        let listings = [approved(false, Review), approved(true, Review)];
        let [first, second] = listings.each_ref().map(|listing| &listing.listing_id);
        assert_eq!(states(&decide_rivals(&listings, Some(second))), [(second, Active), (first, Rejected)]);
    }

    #[test]
    fn a_rejected_listing_does_not_come_back_when_its_rival_is_withdrawn() {
        let mut listings = [approved(false, Active), approved(true, Rejected)];
        listings[0].application.evidence.consent_evidence_ref = None;
        let first = &listings[0].listing_id;
        assert_eq!(states(&decide_rivals(&listings, Some(first))), [(first, Rejected)]);
    }

    #[test]
    fn a_listing_is_read_back_from_its_json() {
        let listing = approved(true, Review);
        assert_eq!(serde_json::from_value::<Rival>(serde_json::json!(listing)).unwrap(), listing);
    }
}
