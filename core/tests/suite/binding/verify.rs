use clawmark::binding::{self, VerifyReport};
use clawmark::registry::Facts;
use serde_json::{Value, json};

use crate::support::rfc::{Json, SCOUT, at, facts, other_hash, parsed, profile};
use crate::support::{codes, now, utf16};

fn verify(profile: &Value, facts: &Value) -> VerifyReport {
    binding::verify(&profile.bytes(), &parsed(facts), now())
}

#[test]
fn each_fact_that_disagrees_has_its_code() {
    let cases = [
        ("/agentVersion", json!(null), "binding.unbound"),
        ("/agentVersion/agentVersionId", json!("arena-agent-42-v2"), "binding.unbound"),
        ("/agentVersion/packageId", json!("other"), "binding.unbound"),
        ("/agentVersion/packageId", json!(null), "binding.unbound"),
        ("/agentVersion/packageVersion", json!("1.0.1"), "binding.unbound"),
        ("/agentVersion/agentId", json!("Arena-Agent-42"), "binding.agent_mismatch"),
        ("/agentVersion/ownerSubjectRef", json!("other"), "binding.owner_mismatch"),
        ("/authenticatedSubject", json!("other"), "binding.owner_mismatch"),
        ("/authenticatedSubject", json!(null), "binding.owner_mismatch"),
        ("/agentVersion/status", json!("revoked"), "binding.version_revoked"),
        ("/agentVersion/status", json!("Active"), "binding.version_revoked"),
        ("/agentVersion/artifactHash", json!(other_hash()), "package.artifact_hash"),
        ("/package", json!(null), "package.unknown"),
        ("/package/packageVersion", json!("2.0.0"), "package.unknown"),
        ("/package/lifecycleStatus", json!("revoked"), "package.revoked"),
        ("/package/lifecycleStatus", json!("draft"), "package.not_verified"),
        ("/package/artifactHash", json!(other_hash()), "package.artifact_hash"),
        ("/package/runtimeManifestHash", json!(other_hash()), "package.runtime_manifest_hash"),
        ("/compatibilityProfiles", json!(["arena-protocol:1.10", "arena-protocol:1"]), "binding.incompatible"),
    ];
    for (pointer, value, code) in cases {
        assert_eq!(codes(&verify(&profile(), &facts().with(pointer, &value))), [code], "{pointer} = {value}");
    }
}

#[test]
fn a_thief_who_names_himself_owner_is_refused_and_learns_no_subject() {
    let report =
        verify(&profile().with("/ownership/ownerSubjectRef", "thief"), &facts().with("/authenticatedSubject", "thief"));
    assert_eq!(codes(&report), ["binding.owner_mismatch"]);
    assert!(!json!(report).to_string().contains("destination-subject-ref"));
}

#[test]
fn an_external_id_never_stands_in_for_the_agent_id() {
    let posing = profile().with("/agent/agentId", "other").with("/agent/externalAgentId", "arena-agent-42");
    assert_eq!(codes(&verify(&posing, &facts())), ["binding.agent_mismatch"]);
}

#[test]
fn no_framework_has_special_rights() {
    for framework in ["miteclaw", "hermes", "openclaw", "claude-cowork", "grok-bot", "custom", "Not Invented Yet"] {
        let profile = profile().with("/agent/frameworkId", framework).with("/agent/adapterId", framework);
        assert!(verify(&profile, &facts()).is_accepted());
        assert_eq!(codes(&verify(&profile, &facts().with("/agentVersion", ()))), ["binding.unbound"]);
    }
}

#[test]
fn hashes_compare_as_bytes() {
    assert!(
        verify(&profile().with("/avatarPackage/artifactHash", format!("sha256:{}", "A".repeat(64))), &facts())
            .is_accepted()
    );
}

#[test]
fn the_reasons_of_check_come_with_the_registrys() {
    let revoked = parsed(&facts().with("/agentVersion/status", "revoked"));
    let report = binding::verify(&profile().bytes(), &revoked, at("2027-01-01T00:00:00Z"));
    assert_eq!(codes(&report), ["binding.expired", "binding.version_revoked"]);
}

#[test]
fn our_version_and_package_documents_serve_as_facts() {
    let version = json!(SCOUT.version).with("/status", "active");
    let facts = facts()
        .with("/authenticatedSubject", "owner-7")
        .with("/agentVersion", version)
        .with("/package", SCOUT.package.package());
    assert!(verify(&SCOUT.profile, &facts).is_accepted());
}

#[test]
fn a_mistake_in_the_facts_is_an_error_with_its_line() {
    assert_eq!(Facts::parse(&utf16(&facts().to_string())).unwrap(), parsed(&facts()));
    let error = Facts::parse(b"{\n\"compatibilityProfiles\": \"arena-protocol:1.1\"}").unwrap_err();
    assert_eq!(error.to_string(), "line 2: `compatibilityProfiles` must be a list");
}
