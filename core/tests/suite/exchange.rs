//! What the conformance cases cannot show: proofs, errors, large inputs, and what is left on disk.

use std::fs;
use std::path::Path;

use clawmark::exchange::{self, Action, Approval, Bundle, DeliveryReport, MAX_BYTES, Receiver, Situation};
use clawmark::fs::IfExists;
use clawmark::receipt::{Destination, Issuer};
use clawmark::{Digest, Error, KeyList};
use proptest::prelude::*;
use serde_json::{Value, json};
use tempfile::{TempDir, tempdir};

use crate::support::{Files, assert_refused, noise, now, owner, read_tree, relay, seeded};

pub(crate) fn draft(provenance: Value) -> String {
    let manifest =
        json!({ "summary": "Counts.", "dependencies": [], "related_artifacts": [], "provenance": provenance });
    json!({ "name": "tally", "kind": "skill", "version": "1", "summary": "Counts things.", "manifest": manifest })
        .to_string()
}

fn folder_of(files: &[(&str, &[u8])]) -> TempDir {
    let folder = tempdir().unwrap();
    for (name, content) in files {
        fs::write(folder.path().join(name), content).unwrap();
    }
    folder
}

fn describe(folder: &TempDir) -> exchange::ExchangeReport {
    exchange::describe(folder, draft(json!({})).as_bytes()).unwrap()
}

fn receive(bundle: &Bundle, content: &TempDir, out: &Path, if_exists: IfExists) -> Result<DeliveryReport, Error> {
    let approval = Approval {
        submission_id: "s-1".parse().unwrap(),
        bundle_digest: bundle.digest(),
        publisher_agent_id: "ada".parse().unwrap(),
        target_agent_id: "bob".parse().unwrap(),
        action: Action::Install,
        has_content: true,
        reviewer: "Rae".to_owned(),
        approved_at: now(),
    };
    let signed = approval.receipt(&Issuer::new(&relay(), "hub", now())).unwrap().to_json();
    let hub = Destination::new(KeyList::parse(relay().public_key().to_string().as_bytes()).unwrap());
    let situation = Situation::default();
    let receiver = Receiver::new(&approval.target_agent_id, &hub, &situation, now()).action(Action::Stage);
    receiver.receive(bundle.to_json().as_bytes(), signed.as_bytes(), content.path(), Some((out, if_exists)))
}

#[test]
fn a_file_of_several_pieces_arrives_whole_with_a_proof() {
    let large = noise((2 << 20) + 1);
    let (content, home) = (folder_of(&[("empty", b""), ("large", &large)]), tempdir().unwrap());
    let bundle = describe(&content).into_result().unwrap();
    assert_eq!(bundle.manifest().files[1].sha256.0, Digest::of(&large));

    let out = home.path().join("out");
    let cleared = receive(&bundle, &content, &out, IfExists::Fail).unwrap().into_result().unwrap();
    assert_eq!((cleared.bundle(), cleared.action(), cleared.has_content()), (&bundle, Action::Stage, true));
    assert_eq!(read_tree(&out), read_tree(content.path()));
}

#[test]
fn the_size_that_a_reviewer_saw_is_held_to_as_well_as_the_hash() {
    let (content, home) = (folder_of(&[("a", b"12")]), tempdir().unwrap());
    let mut document: Value = serde_json::from_str(&describe(&content).into_result().unwrap().to_json()).unwrap();
    document["manifest"]["files"][0]["size"] = json!(1);
    let bundle = Bundle::check(document.to_string().as_bytes()).into_result().unwrap();
    let report = receive(&bundle, &content, &home.path().join("out"), IfExists::Fail).unwrap();
    assert_refused(&report, "delivery.file", "another size");
}

#[test]
fn a_rejection_leaves_no_staging_and_an_earlier_folder_as_it_was() {
    let (content, home) = (folder_of(&[("a", b"1"), ("b", b"2")]), tempdir().unwrap());
    let (bundle, out) = (describe(&content).into_result().unwrap(), home.path().join("out"));
    assert!(receive(&bundle, &content, &out, IfExists::Fail).unwrap().is_accepted());
    assert!(matches!(receive(&bundle, &content, &out, IfExists::Fail), Err(Error::Exists(_))));

    fs::write(content.path().join("b"), "3").unwrap();
    for target in [out, home.path().join("new/out")] {
        assert_refused(&receive(&bundle, &content, &target, IfExists::Replace).unwrap(), "delivery.file", "\"b\"");
    }
    assert_eq!(read_tree(home.path()), Files::from([("out/a".into(), "1".into()), ("out/b".into(), "2".into())]));
    assert_eq!(fs::read_dir(&home).unwrap().count(), 1);
}

#[cfg(unix)]
#[test]
fn a_script_is_still_executable_after_a_download_that_keeps_no_modes() {
    use std::os::unix::fs::PermissionsExt;
    let files: [(&str, &[u8]); 2] = [("notes", b"1"), ("run.sh", b"2")];
    let (source, downloaded, home) = (folder_of(&files), folder_of(&files), tempdir().unwrap());
    let plain = describe(&source).into_result().unwrap();
    fs::set_permissions(source.path().join("run.sh"), PermissionsExt::from_mode(0o755)).unwrap();
    let bundle = describe(&source).into_result().unwrap();
    assert_ne!(bundle.digest(), plain.digest(), "an approval covers the mark");

    for (name, bundle, content) in [("marked", &bundle, &downloaded), ("local", &plain, &source)] {
        let out = home.path().join(name);
        assert!(receive(bundle, content, &out, IfExists::Fail).unwrap().is_accepted());
        let modes = files.map(|(name, _)| out.join(name).metadata().unwrap().permissions().mode() & 0o100);
        assert_eq!(modes, [0, 0o100]);
    }
}

#[test]
fn a_folder_has_at_most_200_files() {
    let folder = tempdir().unwrap();
    (0..200).for_each(|number| fs::write(folder.path().join(number.to_string()), "").unwrap());
    assert!(describe(&folder).is_accepted());
    fs::write(folder.path().join("one more"), "").unwrap();
    assert_refused(&describe(&folder), "exchange.too_large", "200 files");
}

#[test]
fn a_private_key_is_found_across_two_pieces() {
    let content = [" ".repeat((1 << 20) - 10), "\n".to_owned(), owner().to_pem().to_string()].concat();
    assert_refused(&describe(&folder_of(&[("notes", content.as_bytes())])), "pack.secret", "notes");
}

#[test]
fn the_largest_bundle_can_still_be_signed_and_read() {
    let padded = |len| Bundle::check(draft(json!({ "a": "a".repeat(len) })).as_bytes());
    let mut empty = serde_json::to_value(padded(0).into_result().unwrap()).unwrap();
    empty.as_object_mut().unwrap().remove("signature");
    let room = MAX_BYTES - (16 << 10) - empty.to_string().len();

    let signed = padded(room).into_result().unwrap().signed(&owner());
    assert_eq!(Bundle::check(signed.to_json().as_bytes()).into_result().unwrap(), signed);
    assert_refused(&padded(room + 1), "exchange.too_large", "1 MiB");
}

#[test]
fn a_mistake_in_a_situation_is_an_error_that_names_it() {
    assert_eq!(Situation::parse(b"{}").unwrap(), Situation::default());
    let mistakes = [
        (r#"{"publisher": []}"#, "`publisher`"),
        (r#"{"max_action": null}"#, "`max_action`"),
        (r#"{"facts": {"version": 1}}"#, "`facts`"),
        (r#"{"installed": [{"kind": "node", "name": "a", "versions": "1"}]}"#, "`installed.0.versions`"),
    ];
    for (text, field) in mistakes {
        let error = Situation::parse(text.as_bytes()).unwrap_err().to_string();
        assert!(error.contains(field), "{error}");
    }
}

proptest! {
    #![proptest_config(seeded(1, 2))]

    #[test]
    fn a_signature_outlasts_writing_and_reading(key: String, number in "-?[1-9][0-9]{0,24}(\\.[0-9]{1,20})?(e-?[0-9]{1,2})?") {
        let document = draft(json!({ key: ["NUMBER"] })).replace("[\"NUMBER\"]", &number);
        let signed = Bundle::check(document.as_bytes()).into_result().unwrap().signed(&owner());
        let again = Bundle::check(signed.to_json().as_bytes()).into_result().unwrap();
        prop_assert_eq!((again.digest(), again.to_json()), (signed.digest(), signed.to_json()));
    }
}

#[test]
fn a_name_becomes_one_plain_folder() {
    let names = ["../../etc", "..", "-rf /", "My Skill 1.0", "notes."];
    assert_eq!(names.map(clawmark::exchange::folder_name), ["etc", "bundle", "rf", "My-Skill-1.0", "notes"]);
}

#[test]
fn a_secret_in_the_draft_stops_it_until_its_field_is_allowed() {
    let (content, token) = (folder_of(&[("a", b"1")]), crate::secrets::token(1));
    for (pointer, value) in [
        ("/summary", json!(format!("Signs in with {token}"))),
        (
            "/manifest/dependencies",
            json!([{ "name": "tool", "kind": "other", "version_constraint": "*", "source": format!("https://{token}@git.test/tool") }]),
        ),
    ] {
        let mut document: Value = serde_json::from_str(&draft(json!({}))).unwrap();
        *document.pointer_mut(pointer).unwrap() = value;
        let (document, places) = (document.to_string(), [format!("draft{pointer}")]);
        let report = exchange::describe(&content, document.as_bytes()).unwrap();
        assert_refused(&report, "pack.secret", &places[0]);
        assert!(!serde_json::to_string(&report).unwrap().contains(&token));
        let allowing = exchange::Describer::new().allow_secrets_at(&places);
        assert!(allowing.describe(&content, document.as_bytes()).unwrap().is_accepted());
    }
}
