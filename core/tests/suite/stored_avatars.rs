//! Packages and profiles as each release stored them. The files in `tests/stored/` never change.

use std::fs;
use std::path::{Path, PathBuf};

use clawmark::avatar::PackageFolder;
use clawmark::binding::Projector;
use serde_json::{Value, json};

use crate::support::rfc::at;
use crate::support::{cases, codes};

fn stored(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/stored").join(path)
}

#[test]
fn a_stored_package_opens_with_its_declared_rights_and_its_models_terms() {
    for folder in ["0.1.0/pip", "0.2.0/pip"].map(stored) {
        let written: Value = serde_json::from_slice(&fs::read(folder.join("package.json")).unwrap()).unwrap();
        let verified = PackageFolder::new(folder).verify().unwrap().into_result().unwrap();
        // A listing's digests cover the declared rights, so those must come back exactly.
        assert_eq!(json!(verified.package().rights), written["rights"]);
        assert!(!verified.package().effective_rights().commercial_use);
    }
}

#[test]
fn a_stored_rejection_still_shuts_out_the_receipt_before_it() {
    let profile = fs::read(stored("0.2.0/rejected-profile.json")).unwrap();
    let receipt = fs::read(cases("fixtures").join("listing-receipt.json")).unwrap();
    let projector = Projector::new(at("2026-08-28T01:00:00Z")).allow_unauthenticated(true).receipt(&receipt);
    assert_eq!(codes(&projector.project(&profile)), ["receipt.superseded"]);
}
