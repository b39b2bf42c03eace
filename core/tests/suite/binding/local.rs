use clawmark::avatar;
use clawmark::binding::{LocalReport, LocalVerifier, Tie};
use serde_json::{Value, json};

use crate::support::rfc::{Json, SCOUT, at, new_package, new_version};
use crate::support::{codes, now};

fn states(report: &LocalReport) -> [&str; 3] {
    let details = report.details();
    [details.local_mite_claw.as_str(), details.home.as_str(), details.office3d.as_str()]
}

fn verify(profile: &Value, model: &[u8], runtime: &[u8]) -> LocalReport {
    LocalVerifier::new(now()).verify(&profile.bytes(), model, runtime).unwrap()
}

#[test]
fn only_hashing_both_files_makes_the_local_destinations_ready() {
    let report = verify(&SCOUT.profile, &SCOUT.model, &SCOUT.runtime);
    assert_eq!(states(&report), ["bound", "ready", "ready"]);
    assert_eq!(report.details().tie, Some(Tie::Profile));
    let with_version =
        LocalVerifier::new(now()).version(&SCOUT.version).verify_package(&SCOUT.profile.bytes(), &SCOUT.package);
    assert_eq!(with_version.into_result().unwrap().tie(), Tie::Version);

    let claims_ready = json!(report.details().binding);
    let late = LocalVerifier::new(at("2027-01-01T00:00:00Z"));
    let refusals = [
        (verify(&claims_ready, &avatar::generate("other"), &SCOUT.runtime), "package.artifact_hash"),
        (verify(&claims_ready, &SCOUT.model, b"{}"), "package.runtime_manifest_hash"),
        (verify(&claims_ready, b"", &SCOUT.runtime), "avatar.malformed"),
        (late.verify(&claims_ready.bytes(), &SCOUT.model, &SCOUT.runtime).unwrap(), "binding.expired"),
    ];
    for (report, code) in refusals {
        assert_eq!((codes(&report), states(&report)), (vec![code], ["unbound", "not-ready", "not-ready"]));
    }
}

#[test]
fn a_local_binding_is_neither_listed_nor_admitted() {
    let bound = verify(&SCOUT.profile, &SCOUT.model, &SCOUT.runtime).into_result().unwrap();
    let expected = SCOUT.profile.clone().with("/destinations/localMiteClaw", "bound");
    assert_eq!(json!(*bound), expected.with("/destinations/home", "ready").with("/destinations/office3d", "ready"));
}

#[test]
fn rewriting_the_profile_for_a_swapped_avatar_is_caught_by_the_version() {
    let model = avatar::generate("other");
    let swapped = SCOUT.profile.clone().with("/avatarPackage/artifactHash", clawmark::Digest::of(&model));
    let with =
        |version| LocalVerifier::new(now()).version(version).verify(&swapped.bytes(), &model, &SCOUT.runtime).unwrap();
    assert_eq!(codes(&with(&SCOUT.version)), ["package.artifact_hash"]);

    let package = new_package().runtime_manifest(&SCOUT.runtime).describe(&model).unwrap().into_result().unwrap();
    assert_eq!(codes(&with(&new_version(&package).create().into_result().unwrap())), ["binding.unbound"]);
}
