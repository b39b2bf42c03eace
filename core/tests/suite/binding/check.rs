use std::time::Duration;

use clawmark::Code;
use clawmark::binding::{self, ArenaState, NewBinding, Profile, Projector};
use clawmark::listing::Marketplace;
use serde_json::{Value, json};

use crate::support::rfc::{CASES, Json, SCOUT, at, check, listed_profile, parsed, profile};
use crate::support::{assert_as_expected, assert_refused, codes, now, utf16};

#[test]
fn every_case_gets_its_verdict() {
    assert!(!CASES.is_empty());
    for case in CASES.iter() {
        let bytes = case["binding_text"].as_str().map_or_else(|| case["binding"].bytes(), Into::into);
        let (now, receipt) = (at(case["now"].as_str().unwrap()), case["receipt"].bytes());
        let projector = Projector::new(now).allow_unauthenticated(true).blocked(case["blocked"] == true);
        let report = match case["command"].as_str().unwrap() {
            "check" => json!(binding::check(&bytes, now)),
            "verify" => json!(binding::verify(&bytes, &parsed(&case["facts"]), now)),
            _ if case["receipt"].is_null() => json!(projector.project(&bytes)),
            _ => json!(projector.receipt(&receipt).project(&bytes)),
        };
        assert_as_expected(case, &report);
        if case["marketplace"].is_string() {
            assert_eq!(report["binding"]["destinations"]["marketplace"], case["marketplace"], "{case}");
        }
    }
}

fn pointers(value: &Value, parent: &str) -> Vec<String> {
    let members = value.as_object().into_iter().flatten();
    members
        .flat_map(|(key, value)| {
            [vec![format!("{parent}/{key}")], pointers(value, &format!("{parent}/{key}"))].concat()
        })
        .collect()
}

#[test]
fn each_field_of_the_example_is_required_or_optional() {
    let optional = ["/version", "/externalAgentId", "/adapterId", "/adapterVersion", "/bindingEvidenceRef"];
    for pointer in pointers(&profile(), "") {
        let expected: &[&str] = match pointer.as_str() {
            "/agent" | "/agent/agentId" | "/agent/agentVersionId" => &["binding.unbound"],
            _ if pointer.starts_with("/destinations/") || optional.iter().any(|name| pointer.ends_with(name)) => &[],
            _ => &["binding.missing_field"],
        };
        assert_eq!(codes(&check(&profile().without(&pointer))), expected, "{pointer} absent");
        assert_eq!(codes(&check(&profile().with(&pointer, ()))), expected, "{pointer} null");
    }
}

#[test]
fn no_known_field_takes_a_value_of_another_type() {
    for pointer in pointers(&listed_profile(), "") {
        let report = check(&listed_profile().with(&pointer, 7));
        let expected = match pointer.as_str() {
            "/schemaVersion" => Code::BindingUnsupportedVersion,
            "/destinations/marketplace" => Code::ListingUnknownState,
            _ if pointer.starts_with("/authority/") => Code::BindingClaimsAuthority,
            _ => Code::BindingInvalidField,
        };
        let is_it =
            |reason: &clawmark::Reason| reason.code == expected && reason.place.pointer.as_ref() == Some(&pointer);
        assert!(report.reasons().iter().any(is_it), "{pointer}: {:#?}", report.reasons());
    }
}

#[test]
fn ids_and_hashes_match_whole() {
    let ids = [
        "/bindingId",
        "/agent/agentId",
        "/agent/agentVersionId",
        "/avatarPackage/packageId",
        "/marketplaceListing/listing_id",
    ];
    for pointer in ids {
        assert!(check(&profile().with(pointer, "a".repeat(128))).is_accepted());
        for id in ["", "-a", "a\n", "a/b", "é", &"a".repeat(129)] {
            assert_eq!(codes(&check(&profile().with(pointer, id))), ["binding.malformed_id"], "{pointer} {id:?}");
        }
    }
    let digits = "a".repeat(64);
    for pointer in
        ["/avatarPackage/artifactHash", "/avatarPackage/runtimeManifestHash", "/marketplaceListing/gate_hash"]
    {
        for hash in [
            digits.clone(),
            format!("SHA256:{digits}"),
            format!("sha256:{digits}\n"),
            format!("sha256:{}", "g".repeat(64)),
        ] {
            assert_eq!(
                codes(&check(&profile().with(pointer, &hash))),
                ["binding.malformed_hash"],
                "{pointer} {hash:?}"
            );
        }
    }
}

#[test]
fn only_version_1_is_read() {
    assert!(check(&profile().with("/evidence/profileVersion", "1.7.0-beta")).is_accepted());
    for version in ["2.0.0", "10.0.0", "0.1", ""] {
        assert_eq!(
            codes(&check(&profile().with("/evidence/profileVersion", version))),
            ["binding.unsupported_version"]
        );
    }
    assert_eq!(
        codes(&check(&json!({ "schemaVersion": "arena.agent.visual-binding.v2" }))),
        ["binding.unsupported_version"]
    );
}

#[test]
fn evidence_is_bounded_in_time() {
    let times: [(&str, &[&str]); 4] = [
        ("2026-08-26T23:54:59.999Z", &["binding.not_yet_valid"]),
        ("2026-08-26T23:55:00Z", &[]),
        ("2026-09-03T01:59:59.999+02:00", &[]),
        ("2026-09-03T02:00:00+02:00", &["binding.expired"]),
    ];
    for (time, expected) in times {
        assert_eq!(codes(&binding::check(&profile().bytes(), at(time))), expected, "{time}");
    }
    assert_refused(
        &check(&profile().with("/evidence/expiresAt", "2026-09-03T00:00:00")),
        "binding.invalid_field",
        "with a zone",
    );
    let backwards = profile().with("/evidence/verifiedAt", "2026-09-03T00:00:00Z");
    assert_refused(&Profile::parse(&backwards.bytes()), "binding.invalid_field", "not before");
}

#[test]
fn every_independent_fault_is_reported_with_its_line() {
    let faulty = profile()
        .without("/avatarPackage/artifactHash")
        .with("/avatarPackage/lifecycleStatus", "draft")
        .with("/authority/gameplay", "client")
        .with("/evidence/expiresAt", "2026-08-27T12:00:00Z")
        .with("/evidence/cookie", "x");
    let (report, text) = (check(&faulty), String::from_utf8(faulty.bytes()).unwrap());
    let expected = [
        "binding.missing_field",
        "binding.claims_authority",
        "binding.expired",
        "package.not_verified",
        "binding.forbidden_content",
    ];
    assert_eq!(codes(&report), expected);
    for (reason, key) in
        report.reasons().iter().zip(["avatarPackage", "gameplay", "expiresAt", "lifecycleStatus", "cookie"])
    {
        assert!(text.lines().nth(reason.place.line.unwrap() as usize - 1).unwrap().contains(key), "{reason:?}");
    }
}

#[test]
fn size_and_depth_have_limits() {
    let padded_to = |len| {
        let mut bytes = profile().bytes();
        bytes.resize(len, b' ');
        binding::check(&bytes, now())
    };
    assert!(padded_to(binding::MAX_BYTES).is_accepted());
    assert_refused(&padded_to(binding::MAX_BYTES + 1), "binding.too_large", "256 KiB");

    let nested = |levels: usize| check(&profile().with(&"/x".repeat(levels), 1));
    assert!(nested(64).is_accepted());
    assert_refused(&nested(65), "binding.malformed", "64 levels");
}

#[test]
fn parsing_and_writing_again_loses_nothing() {
    let unknown = r#"{"x_z":[1.50,1E3,-0,123456789012345678901234567890,null],"x_a":{"é":"\n"},"#;
    let known = profile()
        .with("/destinations/arenaGlobal", "waitlisted")
        .with("/destinations/vrLounge", json!({ "state": "queued" }))
        .with("/avatarPackage/artifactHash", format!("sha256:{}", "A".repeat(64)))
        .with("/evidence/verifiedAt", "2026-08-27T02:00:00.50+02:00")
        .with("/evidence/reasonCodes", json!(["not-granted", { "code": "binding.expired", "by": "relay" }]));
    let text = known.to_string().replacen('{', unknown, 1);

    for bytes in [text.clone().into_bytes(), utf16(&text)] {
        let parsed = Profile::parse(&bytes).into_result().unwrap();
        assert_eq!(serde_json::to_string(&parsed).unwrap(), text);
        assert_eq!(Profile::parse(parsed.to_json().as_bytes()).into_result().unwrap(), parsed);
        assert_eq!(parsed.destinations().arena_global.as_ref().map(ArenaState::as_str), Some("waitlisted"));
        assert_eq!(parsed.evidence().reason_codes, ["not-granted".into(), Code::BindingExpired]);
    }
}

#[test]
fn a_profile_near_the_limit_is_written_so_that_it_can_be_read() {
    let large = profile().with("/x_points", vec![0; 100_000]).to_string();
    let written = binding::check(large.as_bytes(), now()).into_result().unwrap().to_json();
    assert!(binding::check(written.as_bytes(), now()).is_accepted());
}

#[test]
fn listed_needs_all_seven_fields() {
    let checked = check(&listed_profile()).into_result().unwrap();
    let Some(Marketplace::Listed(listing)) = &checked.destinations().marketplace else { panic!("not listed") };
    assert_eq!(listing.id().as_str(), "lst_0f3a");

    for pointer in pointers(&listed_profile()["marketplaceListing"], "/marketplaceListing") {
        let code = if pointer.ends_with("_ref") { "listing.missing_evidence" } else { "listing.no_receipt" };
        assert_eq!(codes(&check(&listed_profile().without(&pointer))), [code]);
        assert_eq!(codes(&check(&listed_profile().with(&pointer, " \t")))[0], code);
    }
}

#[test]
fn a_new_binding_claims_nothing_and_keeps_its_id_when_renewed() {
    let first = json!({
        "localMiteClaw": "unbound", "home": "not-ready", "office3d": "not-ready",
        "marketplace": "not-listed", "arenaGlobal": "not-submitted",
    });
    assert_eq!(SCOUT.profile["destinations"], first);

    let renewed = NewBinding::of(&SCOUT.version).lifetime(Duration::from_hours(1)).create(at("2027-01-01T00:00:00.7Z"));
    let renewed = renewed.into_result().unwrap();
    assert_eq!(json!(renewed.binding_id()), SCOUT.profile["bindingId"]);
    assert_eq!(renewed.evidence().expires_at, at("2027-01-01T01:00:00Z"));
    assert_eq!(
        codes(&NewBinding::of(&SCOUT.version).evidence_ref("~/proof.txt").create(now())),
        ["binding.forbidden_content"]
    );
}
