use clawmark::listing::{Application, Decision, ServerState};
use serde_json::{Value, json};

use crate::support::codes;
use crate::support::rfc::{Json, application, gate, other_hash};

fn decision(application: &Value) -> Decision {
    gate(application).details().decision.clone().unwrap()
}

#[test]
fn each_rule_of_the_gate_rejects_with_its_code() {
    assert_eq!(gate(&application()).into_result().unwrap().state(), ServerState::Active);
    let cases = [
        ("/agentVersionId", json!("arena-agent-42-v2"), "binding.unbound"),
        ("/registry/agentVersion/packageId", json!(null), "binding.unbound"),
        ("/agentId", json!("other"), "binding.agent_mismatch"),
        ("/registry/authenticatedSubject", json!("other"), "binding.owner_mismatch"),
        ("/registry/agentVersion/status", json!("revoked"), "binding.version_revoked"),
        ("/registry/agentVersion/artifactHash", json!(other_hash()), "package.artifact_hash"),
        ("/registry/package/packageVersion", json!("2.0.0"), "package.unknown"),
        ("/registry/package/lifecycleStatus", json!("revoked"), "package.revoked"),
        ("/registry/package/lifecycleStatus", json!("draft"), "package.not_verified"),
        ("/registry/package/rights", json!(null), "listing.rights"),
        ("/registry/package/rights/commercialUse", json!(false), "listing.rights"),
        ("/activeListingId", json!("lst_other"), "listing.duplicate"),
        ("/moderation", json!("rejected"), "listing.moderation"),
        ("/evidence/consent_evidence_ref", json!(null), "listing.missing_evidence"),
        ("/evidence/approval_evidence_ref", json!(""), "listing.missing_evidence"),
        ("/evidence/outcome_evidence_ref", json!(" "), "listing.missing_evidence"),
        ("/evidence/settlement_evidence_ref", json!(null), "listing.missing_evidence"),
        ("/creatorName", json!("/home/hush/me"), "binding.forbidden_content"),
        ("/evidence/consent_evidence_ref", json!("Bearer hush-hush"), "binding.forbidden_content"),
    ];
    for (pointer, value, code) in cases {
        let report = gate(&application().with(pointer, value));
        assert_eq!((codes(&report), report.details().state), (vec![code], ServerState::Rejected), "{pointer}");
        assert!(report.details().decision.as_ref().is_none_or(|decision| decision.public(false).is_none()));
        assert!(!json!(report).to_string().contains("hush"));
    }
}

#[test]
fn a_naked_avatar_is_no_listing_target() {
    let report = gate(&application().without("/agentId").without("/agentVersionId"));
    assert_eq!((codes(&report), &report.details().decision), (vec!["binding.unbound"], &None));
}

#[test]
fn a_stranger_gets_no_decision_to_have_signed() {
    for subject in [json!("stranger"), json!(null)] {
        assert_eq!(gate(&application().with("/registry/authenticatedSubject", subject)).details().decision, None);
    }
}

#[test]
fn verified_alone_is_never_commercial_approval() {
    let only_verified = application().with("/registry/package/lifecycleStatus", "verified");
    let report = gate(&only_verified);
    assert_eq!((codes(&report), report.details().state), (vec!["listing.not_approved"], ServerState::Review));
    assert!(
        gate(&only_verified.with("/commercial", false).with("/registry/package/rights/commercialUse", false))
            .is_accepted()
    );
}

#[test]
fn review_is_not_acceptance_and_hides_no_fault() {
    let pending = application().with("/moderation", "pending").without("/evidence/approval_evidence_ref");
    let report = gate(&pending);
    assert_eq!((codes(&report), report.details().state), (vec!["listing.in_review"], ServerState::Review));
    assert_eq!(gate(&pending.without("/evidence/consent_evidence_ref")).details().state, ServerState::Rejected);
}

#[test]
fn a_version_has_one_active_listing_and_asking_again_gives_the_same() {
    let first = decision(&application());
    let again = application().with("/activeListingId", first.listing_id());
    assert_eq!(gate(&again).into_result().unwrap(), first);
    assert_eq!(codes(&gate(&again.with("/commercial", false))), ["listing.duplicate"]);
}

#[test]
fn each_digest_follows_what_it_stands_for() {
    let digests = |application: &Value| {
        let decision = decision(application);
        [decision.manifest_digest().to_string(), decision.listing_id().to_string(), decision.gate_hash().to_string()]
    };
    let cases = [
        ("/creatorName", json!("Another Name"), [false, false, false]),
        ("/evidence/consent_evidence_ref", json!("other"), [false, false, true]),
        ("/moderation", json!("pending"), [false, false, true]),
        ("/registry/package/artifactHash", json!(other_hash()), [true, true, true]),
        ("/registry/package/rights/license", json!("MIT"), [true, true, true]),
    ];
    for (pointer, value, expected) in cases {
        let (before, after) = (digests(&application()), digests(&application().with(pointer, value)));
        assert_eq!([0, 1, 2].map(|index| before[index] != after[index]), expected, "{pointer}");
    }
}

#[test]
fn the_public_sees_only_the_allowlist() {
    let nosy = application()
        .with("/registry/agentVersion/x_email", "private")
        .with("/registry/package/rights/x_note", "private");
    let decision = decision(&nosy.with("/registry/agentVersion/frameworkId", "hermes"));
    let registry = &application()["registry"];
    let expected = json!({
        "listing_id": decision.listing_id(),
        "state": "active",
        "blocked": true,
        "agent_id": "arena-agent-42",
        "agent_version_id": "arena-agent-42-v3",
        "framework_id": "hermes",
        "creator_name": "Scout Works",
        "avatar_package": registry["package"].clone().without("/lifecycleStatus").without("/rights"),
        "core_hash": null,
        "commercial": true,
        "rights": registry["package"]["rights"],
        "terms": null,
    });
    assert_eq!(json!(decision.public(true)), expected);
}

#[test]
fn an_application_has_no_room_for_a_stray_field() {
    for key in ["activeListingID", "elo"] {
        let error = Application::parse(&application().with(&format!("/{key}"), "x").bytes()).unwrap_err();
        assert!(error.to_string().contains(key), "{error}");
    }
}

/// The usual application, for a model whose terms restrict nothing.
fn with_terms() -> Value {
    let terms = json!({
        "avatarPermission": "everyone",
        "commercialUsage": "corporation",
        "redistributionProhibited": false,
        "modification": "allowModificationRedistribution",
        "creditRequired": false,
        "authors": [],
        "prohibitedUses": [],
        "licenses": ["https://vrm.dev/licenses/1.0/", "CC0"],
    });
    application().with("/registry/package/terms", terms)
}

#[test]
fn the_gate_uses_each_of_a_models_terms() {
    use ServerState::{Active, Rejected, Review};
    // The states when it is for sale, when it is for sale and its terms are confirmed, and when it is free.
    let cases = [
        ("/terms/avatarPermission", json!("everyone"), [Active, Active, Active]),
        ("/terms/avatarPermission", json!("onlyAuthor"), [Rejected, Rejected, Review]),
        ("/terms/avatarPermission", json!("onlySeparatelyLicensedPerson"), [Review, Active, Review]),
        ("/terms/commercialUsage", json!("personalNonProfit"), [Rejected, Rejected, Active]),
        ("/terms/commercialUsage", json!("personalProfit"), [Review, Active, Active]),
        ("/terms/creditRequired", json!(true), [Review, Active, Review]),
        ("/terms/licenses", json!(["https://example.org/terms"]), [Review, Active, Review]),
        ("/terms/licenses", json!(["CC-BY, for friends only"]), [Review, Active, Review]),
        ("/rights/license", json!("CC-BY-NC-4.0"), [Rejected, Rejected, Active]),
    ];
    for (pointer, value, expected) in cases {
        let asked = with_terms().with(&format!("/registry/package{pointer}"), &value);
        let requests = [asked.clone(), asked.clone().with("/termsConfirmed", true), asked.with("/commercial", false)];
        assert_eq!(requests.map(|request| gate(&request).details().state), expected, "{pointer}: {value}");
    }
}

#[test]
fn a_models_terms_narrow_the_public_rights_and_change_no_digest() {
    let narrow = decision(&with_terms().with("/registry/package/terms/redistributionProhibited", true));
    assert_eq!(json!(narrow), json!(decision(&application())));
    let public = narrow.public(false).unwrap();
    assert!(!public.rights.redistribution && public.terms.is_some());
}
