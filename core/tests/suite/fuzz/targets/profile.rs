//! The input is a profile.

use clawmark::Timestamp;
use clawmark::binding::{self, Profile, Projector};
use clawmark::registry::Facts;

use super::second::json::Json;
use super::{codes, fixture, now, utf16};

pub(crate) fn run(input: &[u8]) -> bool {
    let (checked, parsed, document) = (binding::check(input, now()), Profile::parse(input), Json::saved(input));
    let found = codes(&checked);
    assert!(codes(&parsed).is_subset(&found));
    assert_eq!(found.contains("binding.malformed"), document.is_none(), "{:#?}", checked.reasons());
    let Some(document) = document else { return false };

    let respelt = utf16(str::from_utf8(&document.bytes()).unwrap());
    assert_eq!(codes(&binding::check(&respelt, now())), found);
    let facts = fixture!("facts.json").as_bytes();
    let verified = binding::verify(input, &Facts::parse(facts).unwrap(), now());
    assert!(codes(&verified).is_superset(&found));
    if verified.is_accepted() {
        assert_agrees(&document, &Json::document(facts).unwrap());
    }
    let projected = Projector::new(now()).project(input);
    assert!(codes(&projected).is_superset(&found));

    let Some(profile) = checked.proof() else { return false };
    assert_is_current(&document);
    assert_eq!(Json::document(profile.to_json().as_bytes()).as_ref(), Some(&document));
    assert_eq!(Profile::parse(profile.to_json().as_bytes()).proof(), Some(&**profile));

    let unlisted = document.at("destinations").unwrap().with("marketplace", "not-listed".to_owned());
    let expected = document.with("destinations", unlisted);
    assert_eq!(Json::document(projected.proof().unwrap().to_json().as_bytes()), Some(expected));
    true
}

fn assert_is_current(profile: &Json) {
    let time = |path| profile.text(path).unwrap().parse::<Timestamp>().unwrap();
    assert!(time("evidence/verifiedAt").unix_seconds() <= now().unix_seconds() + 300);
    assert!(now() < time("evidence/expiresAt"));
    assert!(matches!(profile.text("avatarPackage/lifecycleStatus"), Some("verified" | "approved")));
    assert_eq!(
        ["authority/avatar", "authority/marketplace", "authority/gameplay"].map(|path| profile.text(path)),
        ["cosmetic-projection-only", "destination-owned", "arena-relay-authoritative"].map(Some)
    );
    let is_listed = profile.text("destinations/marketplace") == Some("listed");
    assert!(!is_listed || profile.text("marketplaceListing/gate_hash").is_some());
}

fn assert_agrees(profile: &Json, facts: &Json) {
    let fact = |path: &str| facts.text(&format!("agentVersion/{}", path.rsplit('/').next().unwrap()));
    let names = ["agent/agentId", "agent/agentVersionId", "ownership/ownerSubjectRef"];
    for path in names.into_iter().chain(["avatarPackage/packageId", "avatarPackage/packageVersion"]) {
        assert_eq!(profile.text(path), fact(path));
    }
    for path in ["avatarPackage/artifactHash", "avatarPackage/runtimeManifestHash"] {
        assert_eq!(profile.text(path).map(str::to_ascii_lowercase).as_deref(), fact(path));
    }
}
