//! Bundles that the original ClawP2P code signed.

use clawmark::bundle::{Trust, Verifier, inspect};
use clawmark::{KeyList, Work};
use serde_json::Value;

use crate::support::{cases, codes};

#[test]
fn every_case_gets_its_verdict_from_a_file_and_from_bytes() {
    let folder = cases("claw");
    let list = |name| KeyList::load(folder.join(name)).unwrap();
    let trust = Trust::new(list("trusted_keys.txt"), list("trusted_peers.txt"));
    let all: Vec<Value> = serde_json::from_slice(&std::fs::read(folder.join("cases.json")).unwrap()).unwrap();
    assert!(all.len() >= 33);

    for case in all {
        let file = folder.join(case["file"].as_str().unwrap());
        let report = Verifier::new(&trust).verify(&file).unwrap();
        let json = serde_json::to_value(&report).unwrap();
        assert_eq!(json["verdict"], case["verdict"], "{case}: {json}");
        if let Some(any_of) = case["any_of"].as_array() {
            assert!(codes(&report).iter().any(|code| any_of.contains(&(*code).into())), "{case}: {json}");
        }
        if let Some(words) = case["message_mentions"].as_str() {
            assert!(json["reasons"].to_string().contains(words), "{case}: {json}");
        }

        let from_bytes = Verifier::new(&trust).verify(&std::fs::read(&file).unwrap()).unwrap();
        assert_eq!(serde_json::to_value(from_bytes).unwrap(), json);

        let inspection = inspect(&file, Work::default()).unwrap();
        let for_anyone = report.reasons().iter().filter(|reason| !["trust", "policy"].contains(&reason.code.family()));
        assert_eq!(inspection.reasons, for_anyone.cloned().collect::<Vec<_>>());
        assert_eq!(inspection.intact, report.details().intact);
    }
}
