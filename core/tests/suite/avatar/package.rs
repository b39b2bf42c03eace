use std::fs;

use clawmark::Error;
use clawmark::avatar::{self, Lifecycle, PackageFolder, PackageReport, limits, verify_package};
use serde_json::{Value, json};

use crate::support::glb::vrm;
use crate::support::rfc::{Json, SCOUT, new_package};
use crate::support::{assert_refused, codes, read_tree, utf16};

fn document() -> Value {
    json!(SCOUT.package.package())
}

fn verify(document: &Value) -> PackageReport {
    verify_package(&document.bytes(), &SCOUT.model, &SCOUT.runtime).unwrap()
}

#[test]
fn a_new_package_holds_the_very_files_and_verifies() {
    let (parent, model) =
        (tempfile::tempdir().unwrap(), vrm("VRMC_vrm", json!({ "licenseUrl": "https://vrm.dev/licenses/1.0/" })));
    let folder = parent.path().join("scout");
    let made = new_package().runtime_manifest(b"any: bytes").create(&model, &folder).unwrap().into_result().unwrap();

    let files = read_tree(&folder);
    assert_eq!(files.keys().collect::<Vec<_>>(), ["avatar.vrm", "package.json", "runtime.json"]);
    assert_eq!((&files["avatar.vrm"], &files["runtime.json"][..]), (&model, &b"any: bytes"[..]));
    assert_eq!(made.package().rights.license, "https://vrm.dev/licenses/1.0/");
    assert_eq!(PackageFolder::new(&folder).verify().unwrap().into_result().unwrap(), made);
    assert!(matches!(new_package().create(&model, &folder), Err(Error::Exists(_))));

    fs::write(folder.join("avatar.glb"), &SCOUT.model).unwrap();
    assert_refused(&PackageFolder::new(&folder).verify().unwrap(), "package.malformed", "one of");
    fs::remove_file(folder.join("runtime.json")).unwrap();
    assert_refused(&PackageFolder::new(&folder).verify().unwrap(), "package.malformed", "no runtime.json");
}

#[test]
fn a_refused_package_leaves_nothing() {
    let parent = tempfile::tempdir().unwrap();
    let folder = parent.path().join("scout");
    assert_eq!(codes(&new_package().create(&SCOUT.model[..99], &folder).unwrap()), ["avatar.malformed"]);
    let leaky = new_package().license("/home/kim/LICENSE");
    assert_eq!(codes(&leaky.create(&SCOUT.model, &folder).unwrap()), ["binding.forbidden_content"]);
    let huge = vec![b' '; limits::RUNTIME_MANIFEST_BYTES + 1];
    assert_eq!(
        codes(&new_package().runtime_manifest(&huge).create(&SCOUT.model, &folder).unwrap()),
        ["avatar.too_large"]
    );
    assert_eq!(parent.path().read_dir().unwrap().count(), 0);
}

#[test]
fn both_hashes_are_checked() {
    let report = verify_package(&document().bytes(), &avatar::generate("other"), b"{}").unwrap();
    assert_eq!(codes(&report), ["package.artifact_hash", "package.runtime_manifest_hash"]);

    let checked_out_on_windows = String::from_utf8_lossy(&SCOUT.runtime).replace('\n', "\r\n");
    let report =
        verify_package(&utf16(&document().to_string()), &SCOUT.model, checked_out_on_windows.as_bytes()).unwrap();
    assert_refused(&report, "package.runtime_manifest_hash", "CRLF");
}

#[test]
fn a_package_cannot_approve_itself() {
    for claim in ["draft", "verified", "approved"] {
        let verified = verify(&document().with("/lifecycleStatus", claim)).into_result().unwrap();
        assert_eq!(verified.package().lifecycle_status, Lifecycle::Verified);
    }
    assert_eq!(codes(&verify(&document().with("/lifecycleStatus", "revoked"))), ["package.revoked"]);
    assert_eq!(codes(&verify(&document().with("/lifecycleStatus", "gold"))), ["package.not_verified"]);
}

#[test]
fn a_malformed_package_names_its_field() {
    assert_refused(&verify(&document().without("/rights")), "package.malformed", "`rights` is missing");
    assert_refused(
        &verify(&document().with("/schemaVersion", "arena.avatar.package.v2")),
        "package.malformed",
        "schemaVersion",
    );
    assert_refused(&verify(&document().with("/artifactFormat", "vrm1")), "package.malformed", "artifactFormat");
}
