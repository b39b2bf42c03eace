//! The input is the manifest of the fixtures' agent. It is judged as it is, and again once it has been signed afresh.

use clawmark::bundle::{BundleReport, Manifest, Policy, Verifier};

use super::codes;
use super::second::bundle::{self, AGENT_FILES, TRUST};
use super::second::json::Json;

pub(crate) fn run(input: &[u8]) -> bool {
    codes(&Policy::default().check_manifest(input));
    let (report, document) = (judge(input), bundle::read_manifest(input));
    assert_eq!(codes(&report).contains("manifest.malformed"), document.is_none(), "{:#?}", report.reasons());
    let Some(document) = document else { return false };

    let signed = bundle::sign(&document, &AGENT_FILES).bytes();
    let (report, forecast) = (judge(&signed), Policy::default().check_manifest(&signed));
    let found = codes(&report);
    if report.details().bundle.is_some() {
        assert_eq!(report.details().intact, bundle::is_the_owners(&document), "{found:?}");
        assert!(found.into_iter().filter(|code| code.starts_with("policy.")).eq(codes(&forecast)));
    } else {
        assert_eq!(found, codes(&forecast));
    }
    report.is_accepted()
}

fn judge(manifest: &[u8]) -> BundleReport {
    let report = Verifier::new(&TRUST).verify(&bundle::agent_with(manifest)).unwrap();
    if let Some(proof) = report.proof() {
        let document = bundle::read_manifest(manifest).unwrap();
        assert!(bundle::is_signed(&document, &AGENT_FILES));
        assert_says(proof.manifest(), &document);
    }
    report
}

fn assert_says(manifest: &Manifest, document: &Json) {
    assert_eq!(Json::document(manifest.to_json().as_bytes()).as_ref(), Some(document));
    let (agent, runtime, resources) = (manifest.agent(), manifest.runtime(), manifest.resources());
    assert_eq!(
        [&agent.id, &agent.name, &runtime.interpreter, &runtime.image].map(|text| Some(text.as_str())),
        ["agent/id", "agent/name", "runtime/interpreter", "runtime/image"].map(|path| document.text(path))
    );
    assert!(!runtime.interpreter.starts_with('-') && !runtime.image.starts_with('-'));
    assert!(["code/main.sh", "instructions/system.md"].contains(&runtime.entrypoint_file().as_str()));

    let amounts = [resources.memory_mb, resources.cpu_cores, resources.disk_mb, resources.max_runtime_seconds];
    for (amount, key) in amounts.into_iter().zip(["memory_mb", "cpu_cores", "disk_mb", "max_runtime_seconds"]) {
        assert!(amount.get() > 0.0 && Some(amount.get()) == document.number(&format!("resources/{key}")));
    }
    assert!(document.number("migration/hop_count").unwrap() <= document.number("migration/max_hops").unwrap());
    assert_eq!(manifest.permissions().may_replicate, manifest.permissions().max_replicas > 0);
}
