use std::time::Duration;

use clawmark::arena::{self, Admission, Look, Session};
use clawmark::binding::ArenaState;
use serde_json::json;

use crate::support::rfc::{
    Json, MARKET, admission_receipt, admit, at, envelope, facts, issuer, market, other_hash, profile,
};
use crate::support::{assert_refused, codes, now};

fn admission() -> Admission {
    admit(&envelope(&profile()), &facts()).into_result().unwrap()
}

#[test]
fn a_handoff_is_only_submitted_until_the_destination_admits_it() {
    let handoff = arena::handoff(&profile().bytes(), MARKET, now()).into_result().unwrap();
    let sent: serde_json::Value = serde_json::from_str(&handoff.to_json()).unwrap();
    assert_eq!(sent, envelope(&profile().with("/destinations/arenaGlobal", "submitted")));

    let report = admit(&sent, &facts());
    assert_eq!(json!(report)["binding"], profile().with("/destinations/arenaGlobal", "admitted"));
    assert_eq!(report.details().arena_global, ArenaState::Admitted);
}

#[test]
fn admission_verifies_version_lifecycle_hashes_owner_and_compatibility() {
    let cases = [
        ("/agentVersion", json!(null), "binding.unbound"),
        ("/agentVersion/status", json!("revoked"), "binding.version_revoked"),
        ("/package/lifecycleStatus", json!("revoked"), "package.revoked"),
        ("/package/artifactHash", json!(other_hash()), "package.artifact_hash"),
        ("/package/runtimeManifestHash", json!(other_hash()), "package.runtime_manifest_hash"),
        ("/authenticatedSubject", json!(null), "binding.owner_mismatch"),
        ("/compatibilityProfiles", json!([]), "binding.incompatible"),
    ];
    let claims_admitted = envelope(&profile().with("/destinations/arenaGlobal", "admitted"));
    for (pointer, value, code) in cases {
        let report = admit(&claims_admitted, &facts().with(pointer, value));
        assert_eq!((codes(&report), &report.details().arena_global), (vec![code], &ArenaState::Rejected));
        assert!(claims_admitted.pointer(report.reasons()[0].place.pointer.as_ref().unwrap()).is_some());
    }
}

#[test]
fn an_envelope_is_held_to_its_form_and_carries_no_credential() {
    let good = || envelope(&profile());
    assert_refused(
        &admit(&good().with("/type", "arena.register"), &facts()),
        "handoff.malformed",
        "arena.agent.package.upsert",
    );
    assert_refused(&admit(&good().without("/binding"), &facts()), "handoff.malformed", "`binding` is missing");
    assert_eq!(codes(&admit(&good().with("/destination", "other.example"), &facts())), ["handoff.wrong_destination"]);
    assert_eq!(codes(&admit(&good().with("/sessionToken", "x"), &facts())), ["binding.forbidden_content"]);
    assert_eq!(codes(&arena::handoff(&profile().bytes(), " ", now())), ["handoff.malformed"]);
    assert!(admit(&envelope(&profile().with(&"/x".repeat(64), 1)), &facts()).is_accepted());
    assert_eq!(codes(&admit(&envelope(&profile().with(&"/x".repeat(65), 1)), &facts())), ["handoff.malformed"]);
}

#[test]
fn an_admission_receipt_never_outlasts_its_binding() {
    let receipt = admission().receipt(&issuer().lifetime(Duration::from_hours(9999))).unwrap();
    assert_eq!(receipt.seal().expires_at, at("2026-09-03T00:00:00Z"));
    assert_eq!(Admission::restore(receipt.to_json().as_bytes(), &market(), now()).into_result().unwrap(), admission());
}

#[test]
fn an_admission_receipt_admits_only_its_own_profile() {
    let onto = |pointer, value| {
        Admission::project(&profile().with(pointer, value).bytes(), &admission_receipt().bytes(), &market(), now())
    };
    assert_eq!(json!(onto("/x_note", "kept"))["binding"]["destinations"]["arenaGlobal"], "admitted");
    assert_eq!(codes(&onto("/agent/agentVersionId", "other")), ["binding.unbound"]);
    assert_eq!(codes(&onto("/avatarPackage/compatibilityProfile", "arena-protocol:2.0")), ["binding.incompatible"]);
}

#[test]
fn a_session_shows_the_default_look_without_a_verified_binding() {
    let admission = admission();
    let (agent, version) = (|| admission.agent_id().clone(), || admission.agent_version_id().clone());
    let (other, receipt) = (|| "other".parse().unwrap(), admission_receipt());

    let shown = Session::from_receipt(agent(), version(), &receipt.bytes(), &market(), now());
    assert_eq!(shown.look, Look::Avatar(admission.avatar_package().clone()));

    let fallbacks = [
        (Session::new(agent(), version(), None, now()), None),
        (Session::new(other(), version(), Some(&admission), now()), Some("binding.agent_mismatch")),
        (Session::new(agent(), other(), Some(&admission), now()), Some("binding.unbound")),
        (Session::new(agent(), version(), Some(&admission), admission.expires_at()), Some("binding.expired")),
        (
            Session::from_receipt(agent(), version(), &receipt.without("/schema").bytes(), &market(), now()),
            Some("receipt.unsigned"),
        ),
    ];
    for (session, code) in fallbacks {
        assert_eq!((&session.look, session.reasons.first().map(|reason| reason.code.as_str())), (&Look::Default, code));
    }
}

#[test]
fn a_session_holds_nothing_but_a_look() {
    let admission = admit(&envelope(&profile().with("/x_power", 9000)), &facts()).into_result().unwrap();
    let session =
        Session::new(admission.agent_id().clone(), admission.agent_version_id().clone(), Some(&admission), now());
    let expected = json!({
        "agent_id": "arena-agent-42",
        "agent_version_id": "arena-agent-42-v3",
        "look": "avatar",
        "avatar_package": facts()["package"].clone().without("/lifecycleStatus"),
        "reasons": [],
    });
    assert_eq!(json!(session), expected);
}
