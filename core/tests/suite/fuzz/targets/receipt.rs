//! The input is a listing's or an admission's receipt. It is judged as it is, and again once it has been signed afresh.

use clawmark::arena::Admission;
use clawmark::binding::{self, Projector};
use clawmark::listing::Receipt;
use clawmark::{Code, Timestamp};

use super::second::json::Json;
use super::second::receipt::{self, DESTINATION};
use super::{codes, fixture, now};

const PROFILE: &[u8] = fixture!("profile.json").as_bytes();

pub(crate) fn run(input: &[u8]) -> bool {
    let plain = Receipt::verify(input, None, now());
    let Some(document) = Json::saved(input) else {
        assert_eq!(codes(&plain), ["receipt.malformed"].into());
        return false;
    };
    assert!(!authenticate(input, &document) || receipt::is_signed(&document));
    let projected = Projector::new(now()).allow_unauthenticated(true).receipt(input).project(PROFILE);
    assert!(codes(&projected).is_superset(&codes(&plain)));
    if let Some(profile) = projected.proof() {
        assert_is_for_the_profile(&document);
        assert_eq!(profile.marketplace().as_str() == "listed", document.text("state") == Some("active"));
        binding::check(profile.to_json().as_bytes(), now()).into_result().unwrap();
    }

    let signed = receipt::sign(&document);
    let is_accepted = authenticate(&signed.bytes(), &signed);
    if is_accepted {
        let altered = signed.with("x", Json::List(signed.at("x").into_iter().cloned().collect()));
        assert!(!authenticate(&altered.bytes(), &altered));
    }
    is_accepted || plain.is_accepted()
}

/// Whether it is accepted, as either kind, with the destination's key.
fn authenticate(bytes: &[u8], document: &Json) -> bool {
    let listing = Receipt::verify(bytes, Some(&DESTINATION), now());
    let admission = Admission::restore(bytes, &DESTINATION, now());
    if listing.has(&Code::ReceiptSignature) || admission.has(&Code::ReceiptSignature) {
        assert_ne!(*document, receipt::sign(document));
    }
    let kind = match (codes(&listing).is_empty(), codes(&admission).is_empty()) {
        (false, false) => return false,
        (true, false) => "clawmark.listing.receipt.v1",
        (false, true) => "clawmark.admission.receipt.v1",
        (true, true) => panic!("it is both a listing and an admission"),
    };
    assert_eq!(document.text("schema"), Some(kind));
    assert!(now() < document.text("expires_at").unwrap().parse::<Timestamp>().unwrap());
    if admission.is_accepted() && codes(&Admission::project(PROFILE, bytes, &DESTINATION, now())).is_empty() {
        assert_is_for_the_profile(document);
    }
    true
}

fn assert_is_for_the_profile(receipt: &Json) {
    let profile = Json::document(PROFILE).unwrap();
    assert_eq!(receipt.text("agent_id"), profile.text("agent/agentId"));
    assert_eq!(receipt.text("agent_version_id"), profile.text("agent/agentVersionId"));
    if let Some(hash) = receipt.text("avatar_package/artifactHash") {
        assert!(hash.eq_ignore_ascii_case(profile.text("avatarPackage/artifactHash").unwrap()));
    }
}
