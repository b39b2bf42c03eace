use clawmark::bundle::{Trust, Verifier};
use clawmark::{KeyList, PublicKey};

use crate::support::agent::{Agent, unzip, verify};
use crate::support::raw_zip::RawZip;
use crate::support::{assert_refused, codes, owner, relay};

#[test]
fn each_role_has_its_own_list() {
    let (owner, relay) = (owner().public_key(), relay().public_key());
    let relayed = Agent::unpacked_from(&Agent::new().pack()).repack();
    let judge = |trust: Trust| Verifier::new(&trust).verify(&relayed).unwrap();

    assert!(judge(Trust::new([owner], [relay])).is_accepted());
    assert_refused(&judge(Trust::new([owner, relay], [])), "trust.unknown_relay", "trusted owner");
    assert_refused(&judge(Trust::new([], [owner, relay])), "trust.unknown_owner", "trusted peer");

    let report = judge(Trust::default());
    assert_eq!(codes(&report), ["trust.unknown_owner", "trust.unknown_relay"]);
    assert!(report.details().intact && !report.details().trusted);
}

#[test]
fn a_revocation_in_either_list_outweighs_all_trust() {
    let (owner, relay) = (owner().public_key(), relay().public_key());
    let relayed = Agent::unpacked_from(&Agent::new().pack()).repack();
    for (revoked, whose) in [(owner, "owner"), (relay, "packer")] {
        let plain = KeyList::from([owner, relay]);
        let revoking = KeyList::parse(format!("revoked {revoked}\n{plain}").as_bytes()).unwrap();
        for trust in [Trust::new(revoking.clone(), plain.clone()), Trust::new(plain, revoking)] {
            assert_refused(&Verifier::new(&trust).verify(&relayed).unwrap(), "trust.revoked_key", whose);
        }
    }
}

/// With the identity point as the key, (R = identity, s = 0) passes the lax equation for any message.
#[test]
fn a_small_order_key_signs_nothing() {
    let identity = format!("ed25519:01{}", "00".repeat(31));
    let mut files = unzip(&Agent::new().pack());
    let mut manifest: serde_json::Value = serde_json::from_slice(&files["manifest.json"]).unwrap();
    manifest["integrity"]["hop_pubkey"] = identity.clone().into();
    manifest["integrity"]["hop_signature"] = format!("{identity}{}", "00".repeat(32)).into();
    files.insert("manifest.json".to_owned(), manifest.to_string().into());

    let trust = Trust::new([owner().public_key()], [identity.parse::<PublicKey>().unwrap()]);
    let report = Verifier::new(&trust).verify(&RawZip::of(&files).build()).unwrap();
    assert_refused(&report, "integrity.hop_signature", "small order");
    assert!(report.details().trusted && !report.details().intact);
}

#[test]
fn every_independent_reason_is_reported() {
    let mut files = unzip(&Agent::new().with_field("/resources/memory_mb", 4096).pack());
    files.insert("state/tally.txt".to_owned(), b"99".to_vec());
    let bundle = RawZip::of(&files).build();
    let report = Verifier::new(&Trust::default()).verify(&bundle).unwrap();
    assert_eq!(
        codes(&report),
        ["trust.unknown_owner", "policy.memory", "integrity.bundle_hash", "integrity.state_hash"]
    );
    assert_eq!(codes(&verify(&bundle)), codes(&report)[1..]);
}

#[test]
fn refusing_early_reads_none_of_a_strangers_content() {
    let bundle = Agent::new().pack();
    let never = |_| panic!("content was inflated");
    let work = clawmark::Work::default().observed_by(&never);
    let report = Verifier::new(&Trust::default()).refuse_early(true).work(work).verify(&bundle).unwrap();
    assert_eq!((codes(&report), report.details().intact), (vec!["trust.unknown_owner"], false));

    let trust = Trust::new([owner().public_key()], []);
    assert!(Verifier::new(&trust).refuse_early(true).verify(&bundle).unwrap().is_accepted());
}
