use clawmark::binding::LocalVerifier;
use clawmark::bundle::VerifiedBundle;
use clawmark::registry::{AgentVersion, PackageRecord, VersionStatus};
use serde_json::{Value, json};

use crate::support::agent::{Agent, verify};
use crate::support::rfc::{Json, SCOUT, new_version, other_hash, profile_of};
use crate::support::{assert_refused, codes, now, owner, relay};

fn verified(bundle: &[u8]) -> VerifiedBundle {
    verify(bundle).into_result().unwrap()
}

fn pinning(bundle: &VerifiedBundle) -> AgentVersion {
    new_version(&SCOUT.package).version("3.0.0").pin(bundle, &owner()).create().into_result().unwrap()
}

#[test]
fn a_pin_holds_as_memory_changes_and_breaks_with_the_code() {
    let packed = Agent::new().pack();
    let version = pinning(&verified(&packed));
    let running = |bundle: &VerifiedBundle| {
        let verifier = LocalVerifier::new(now()).running(&version, bundle);
        verifier.verify(&profile_of(&version).bytes(), &SCOUT.model, &SCOUT.runtime).unwrap()
    };

    let mut bundle = packed;
    for hop in 1..=3 {
        bundle = Agent::unpacked_from(&bundle).with("state/tally.txt", hop.to_string()).repack();
        let report = running(&verified(&bundle));
        assert_eq!(report.details().core_hash, Some(version.pin().unwrap().core_hash), "hop {hop}");
    }
    let rewritten = verified(&Agent::new().with("code/main.py", "print('new')").pack());
    assert_refused(&running(&rewritten), "binding.core_mismatch", "not those that the agent version pins");
    assert_refused(&SCOUT.version.check_bundle(&rewritten), "binding.core_mismatch", "pins no code");
}

#[test]
fn only_a_bundles_owner_can_pin_it() {
    let bundle = verified(&Agent::new().pack());
    let by_the_relay = new_version(&SCOUT.package).pin(&bundle, &relay()).create();
    assert_refused(&by_the_relay, "binding.core_mismatch", "other than the bundle's owner");
}

#[test]
fn a_version_cannot_change() {
    let version = pinning(&verified(&Agent::new().pack()));
    assert_eq!(
        AgentVersion::parse(format!("\u{feff}{}", version.to_json()).as_bytes()).into_result().unwrap(),
        version
    );

    let parse = |document: Value| AgentVersion::parse(&document.bytes());
    let changes = [
        ("/agentId", json!("other")),
        ("/agentVersionId", json!("other")),
        ("/ownerSubjectRef", json!("other")),
        ("/version", json!("3.0.1")),
        ("/artifactHash", json!(other_hash())),
        ("/pin", json!(null)),
        ("/pin/coreHash", json!(other_hash())),
        ("/pin/ownerKey", json!(relay().public_key())),
        ("/pin/signature", json!(format!("ed25519:{}", "1".repeat(128)))),
        ("/x_added", json!(1)),
    ];
    for (pointer, value) in changes {
        assert_eq!(codes(&parse(json!(version).with(pointer, value))), ["version.altered"], "{pointer}");
    }
    assert_refused(&parse(json!(version).without("/packageId")), "version.malformed", "`packageId` is missing");
}

#[test]
fn a_pin_cannot_be_moved_to_another_avatar() {
    let moved = json!(pinning(&verified(&Agent::new().pack()))).with("/artifactHash", other_hash());
    let its_id = AgentVersion::parse(&moved.bytes()).reasons()[0].expected.clone();
    assert_refused(
        &AgentVersion::parse(&moved.with("/agentVersionId", its_id).bytes()),
        "version.altered",
        "not signed",
    );
}

#[test]
fn a_registrys_records_hold_all_that_a_binding_is_compared_with() {
    let version = pinning(&verified(&Agent::new().pack()));
    let (record, package) = (version.record(VersionStatus::Active), SCOUT.package.package());
    assert_eq!(record.framework_id.as_deref(), json!(version)["frameworkId"].as_str());
    assert_eq!(record.core_hash, Some(version.pin().unwrap().core_hash));
    assert_eq!(record.runtime_manifest_hash, Some(package.reference.runtime_manifest_hash));
    assert_eq!(PackageRecord::from(&SCOUT.package).rights.as_ref(), Some(&package.rights));
}
