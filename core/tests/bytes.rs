//! Verdicts on bytes. `scripts/test` also runs these with the feature `fs` off.
#![allow(clippy::unwrap_used)]

use clawmark::bundle::{Trust, Verifier};
use clawmark::{Code, KeyList, avatar};

macro_rules! case {
    ($name:literal) => {
        &include_bytes!(concat!("../../conformance/cases/claw/", $name))[..]
    };
}

#[test]
fn a_bundle_gets_its_verdict() {
    let trust = Trust::new(KeyList::parse(case!("trusted_keys.txt")).unwrap(), []);
    let verifier = Verifier::new(&trust);
    assert!(verifier.verify(case!("plain.claw")).unwrap().is_accepted());

    let batch = verifier.verify_all([case!("plain.claw"), case!("code-changed.claw")]).unwrap();
    assert!(batch.details().reports[0].is_accepted() && batch.has(&Code::IntegrityCoreHash));
}

#[test]
fn a_package_is_judged_from_its_parts() {
    let model = avatar::generate("scout");
    let made = avatar::NewPackage::new("scout".parse().unwrap(), "1.0.0").describe(&model).unwrap();
    let made = made.into_result().unwrap();
    let (package, runtime) = (made.package().to_json(), made.avatar().default_runtime_manifest());
    let verify = |model: &[u8]| avatar::verify_package(package.as_bytes(), model, runtime.as_bytes()).unwrap();
    assert!(verify(&model).is_accepted());
    assert!(verify(&avatar::generate("other")).has(&Code::PackageArtifactHash));
}
