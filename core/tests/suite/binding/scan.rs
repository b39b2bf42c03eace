use clawmark::binding;
use serde_json::json;

use crate::support::rfc::{Json, check, facts, parsed, profile};
use crate::support::{assert_refused, codes, now};

#[test]
fn a_field_named_for_authority_is_refused_at_any_depth() {
    for name in
        ["elo", "ELO", "winner", "Pay_Out", "combatStats", "role-statistics", "capability_grant", "settlementAuthority"]
    {
        let report = check(&profile().with("/x_list", json!([{ "deep": { name: null } }])));
        assert_eq!(codes(&report), ["binding.claims_authority"], "{name}");
        assert_eq!(report.reasons()[0].place.pointer, Some(format!("/x_list/0/deep/{name}")));
    }
}

#[test]
fn a_field_named_for_a_credential_or_biometric_is_refused_unshown() {
    for name in
        ["sessionToken", "API-KEY", "client_secret", "cookies", "oauthCredentials", "faceprint", "biometricData"]
    {
        let report = check(&profile().with(&format!("/agent/{name}"), json!({ "hush": { "elo": "hush" } })));
        assert_eq!(codes(&report), ["binding.forbidden_content"], "{name}");
        assert!(!json!(report).to_string().contains("hush"));
    }
}

#[test]
fn forbidden_text_is_refused_and_never_repeated() {
    let filler = "hush4HUSH".repeat(5);
    let texts = [
        ("a credential", "Bearer hush-hush".to_owned()),
        ("a credential", format!("send bearer {filler} along")),
        ("a credential", "Basic hushaHVzaA==".to_owned()),
        ("a credential", "Cookie: sid=hush".to_owned()),
        ("a credential", "eyJhbGciOi.hush.hush".to_owned()),
        ("a credential", format!("-----BEGIN {} KEY-----\nhush", "RSA PRIVATE")),
        ("a credential", format!("sk-{filler}")),
        ("a credential", format!("ghp_{filler}")),
        ("a credential", format!("xoxb-{filler}")),
        ("a credential", "postgres://app:hush@db.example/app".to_owned()),
        ("a credential", "https://example.com/a.glb?v=1&access_token=hush".to_owned()),
        ("a local path", "/home/hush/a.glb".to_owned()),
        ("a local path", "saved at /Users/hush/a.glb".to_owned()),
        ("a local path", r"C:\hush\a.glb".to_owned()),
        ("a local path", "d:/hush/a.glb".to_owned()),
        ("a local path", r"\\server\hush".to_owned()),
        ("a local path", "~/hush".to_owned()),
        ("a local path", "/projects/hush.glb".to_owned()),
        ("a local path", "path:/home/hush/a".to_owned()),
        ("a credential", "Bearer hush12".to_owned()),
        ("a credential", "Basic dXNlcjpwYXNzhush".to_owned()),
        ("a credential", "password=hush".to_owned()),
        ("a credential", "sid=hush; Path=/; HttpOnly".to_owned()),
        ("a local path", "../../hush".to_owned()),
        ("a local path", "FILE:///hush".to_owned()),
        ("inline pixels", "data:image/svg+xml,hush".to_owned()),
        ("inline pixels", "data:application/octet-stream;base64,hush".to_owned()),
        ("inline pixels", format!("iVBORw0KGgo{filler}")),
    ];
    let known_fields = [
        "/schemaVersion",
        "/agent/agentId",
        "/authority/avatar",
        "/destinations/marketplace",
        "/avatarPackage/lifecycleStatus",
        "/avatarPackage/compatibilityProfile",
    ];
    for (what, text) in texts {
        assert_refused(&check(&profile().with("/x_notes", [&text])), "binding.forbidden_content", what);
        let as_a_name = profile().with("/x_notes", json!({ &text: { "elo": 1 } }));
        assert_refused(&check(&as_a_name), "binding.forbidden_content", what);

        for faulty in known_fields.map(|pointer| profile().with(pointer, &text)).into_iter().chain([as_a_name]) {
            let report = binding::verify(&faulty.bytes(), &parsed(&facts()), now());
            assert!(!report.is_accepted() && !json!(report).to_string().contains("hush"), "{:#?}", report.reasons());
        }
    }
    let twice = binding::check(br#"{"Bearer hush-hush": 1, "Bearer hush-hush": 2}"#, now());
    assert_refused(&twice, "binding.malformed", "a key occurs twice");
}

#[test]
fn ordinary_words_are_left_alone() {
    for name in ["maxTokens", "tokenizer", "secretary", "melody", "ratingsUrl", "grantor", "keyframes", "path"] {
        assert!(check(&profile().with(&format!("/{name}"), 1)).is_accepted(), "{name}");
    }
    let texts = [
        "tokenizer-bot",
        "the ring bearer extraordinaire",
        "Basic humanoid",
        "Bearer Champion",
        "sk-translation-agent-slovak",
        "https://example.com/?next=/home/x",
        "https://example.com:8080?x=a@b",
        "https://example.com/data:image/x",
        "password",
        "task-runner-with-a-rather-long-name",
        "https://example.com/home/user/guide?page=2",
        "https://example.com:8443/Users/kim@example.com",
        "/api/avatar/marketplace/listings",
        "textures/skin.png",
        "metadata:image-of-a-crab",
        "profile:/scout",
        "either/or... and so on",
    ];
    for text in texts {
        assert!(check(&profile().with("/x_note", text)).is_accepted(), "{text}");
    }
}

#[test]
fn a_report_stays_small_however_much_is_wrong() {
    assert_eq!(check(&profile().with("/x_paths", vec!["~/a"; 10_000])).reasons().len(), 32);
}
