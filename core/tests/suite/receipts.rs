use std::time::Duration;

use clawmark::KeyList;
use clawmark::arena::Admission;
use clawmark::listing::{Marketplace, Receipt, ServerState};
use clawmark::receipt::{Assurance, Destination, Issuer};
use serde_json::{Value, json};

use crate::support::rfc::{
    Json, MARKET_KEY, admission_receipt, application, at, gate, issuer, market, other_hash, plain_receipt, profile,
    project, project_authenticated, signed_receipt,
};
use crate::support::{assert_refused, codes, now, stranger};

fn receipt() -> Value {
    signed_receipt(&application())
}

#[test]
fn a_stored_receipt_verifies_again_offline_however_it_was_saved() {
    let decision = gate(&application()).into_result().unwrap();
    let stored_profile = json!(project_authenticated(&profile(), &receipt().bytes()).details().binding);
    let text = decision.receipt(&issuer()).unwrap().to_json();

    for stored in [
        text.replace('\n', "\r\n").into_bytes(),
        format!("\u{feff}{text}").into_bytes(),
        receipt().to_string().into_bytes(),
    ] {
        let report = project_authenticated(&stored_profile, &stored);
        let Some(Marketplace::Listed(listing)) = &report.details().marketplace else { panic!("{report:#?}") };
        let surfaced = (listing.id(), listing.gate_hash(), listing.manifest_digest());
        assert_eq!(surfaced, (decision.listing_id(), decision.gate_hash(), decision.manifest_digest()));
    }
}

#[test]
fn a_report_says_whether_a_receipt_was_authenticated() {
    let assurance = |destination: Option<&Destination>| {
        Receipt::verify(&receipt().bytes(), destination, now()).into_result().unwrap().provenance().assurance
    };
    assert_eq!((assurance(Some(&market())), assurance(None)), (Assurance::Authenticated, Assurance::WellFormed));
    assert_eq!(codes(&project_authenticated(&profile(), &plain_receipt().bytes())), ["receipt.unsigned"]);
    assert_eq!(codes(&project(&profile(), &receipt().with("/listing_id", "other"))), ["receipt.signature"]);
}

#[test]
fn only_the_destinations_own_keys_count() {
    let with = |destination| Receipt::verify(&receipt().bytes(), Some(&destination), now());
    let mut keys = KeyList::from([stranger().public_key(), MARKET_KEY.public_key()]);
    assert!(with(Destination::new(keys.clone())).is_accepted());
    keys.revoke(MARKET_KEY.public_key(), None);
    assert_refused(&with(Destination::new(keys)), "receipt.unknown_key", "revoked");
    assert_refused(&with(Destination::new([stranger().public_key()])), "receipt.unknown_key", "not one of");
    assert_refused(&with(Destination::new([])), "receipt.unknown_key", "not one of");
    assert_eq!(codes(&with(market().named("other.example"))), ["receipt.wrong_destination"]);
}

#[test]
fn a_receipt_counts_only_for_its_lifetime() {
    let times: [(&str, &[&str]); 4] = [
        ("2026-08-27T23:54:59Z", &["receipt.not_yet_valid"]),
        ("2026-08-27T23:55:00Z", &[]),
        ("2026-08-28T23:59:59Z", &[]),
        ("2026-08-29T00:00:00Z", &["receipt.expired"]),
    ];
    for (time, expected) in times {
        assert_eq!(codes(&Receipt::verify(&receipt().bytes(), Some(&market()), at(time))), expected, "{time}");
    }
}

#[test]
fn a_receipt_that_nobody_could_use_is_not_signed() {
    let decision = gate(&application()).into_result().unwrap();
    assert!(decision.receipt(&issuer().lifetime(Duration::ZERO)).unwrap_err().to_string().contains("expired"));
    assert!(decision.receipt(&Issuer::new(&MARKET_KEY, " ", now())).unwrap_err().to_string().contains("no name"));
    let wordy = gate(&application().with("/evidence/consent_evidence_ref", "a".repeat(70_000))).into_result().unwrap();
    assert!(wordy.receipt(&issuer()).unwrap_err().to_string().contains("64 KiB"));
}

#[test]
fn a_real_receipt_does_not_vouch_for_a_swapped_avatar() {
    let cases = [
        ("packageId", json!("other"), "receipt.wrong_package"),
        ("packageVersion", json!("1.0.1"), "receipt.wrong_package"),
        ("artifactHash", json!(other_hash()), "package.artifact_hash"),
        ("runtimeManifestHash", json!(other_hash()), "package.runtime_manifest_hash"),
    ];
    for (key, value, code) in cases {
        assert_eq!(codes(&project(&profile().with(&format!("/avatarPackage/{key}"), value), &receipt())), [code]);
    }
}

#[test]
fn a_real_receipt_does_not_vouch_for_another_owner() {
    let stolen = profile().with("/ownership/ownerSubjectRef", "thief");
    assert_eq!(codes(&project(&stolen, &receipt())), ["binding.owner_mismatch"]);
    let admitted = Admission::project(&stolen.bytes(), &admission_receipt().bytes(), &market(), now());
    assert_eq!(codes(&admitted), ["binding.owner_mismatch"]);
}

#[test]
fn a_refusal_is_signed_with_its_reasons() {
    let refusal = signed_receipt(&application().with("/registry/agentVersion/status", "revoked").without("/evidence"));
    assert_eq!(refusal["reason_codes"], json!(["binding.version_revoked", "listing.missing_evidence"]));
    let read = Receipt::verify(&refusal.bytes(), Some(&market()), now()).into_result().unwrap();
    assert_eq!((read.body().state, read.marketplace()), (ServerState::Rejected, &Marketplace::Rejected));
}

#[test]
fn a_listing_and_an_admission_never_imply_each_other() {
    assert_refused(&Admission::restore(&receipt().bytes(), &market(), now()), "receipt.malformed", "admission");
    assert_eq!(codes(&project_authenticated(&profile(), &admission_receipt().bytes()))[0], "receipt.malformed");

    let relabelled = receipt().with("/schema", &admission_receipt()["schema"]);
    assert_eq!(codes(&Admission::restore(&relabelled.bytes(), &market(), now())), ["receipt.signature"]);
}
