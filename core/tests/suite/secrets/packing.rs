//! Which packs a secret stops.

use clawmark::bundle::Packer;

use super::token;
use crate::support::agent::{Agent, unzip};
use crate::support::{assert_refused, now, owner, relay};

#[test]
fn a_secret_in_the_manifest_or_in_a_name_stops_a_pack_and_is_not_shown() {
    let (in_manifest, in_name) =
        (Agent::new().with_field("/agent/name", token(1)), Agent::new().with(&format!("state/{}", token(1)), token(2)));
    for (agent, words) in [(in_manifest, "manifest.json"), (in_name, "[withheld]")] {
        let report = agent.try_pack();
        assert!(report.reasons().iter().any(|reason| reason.message.contains(words)), "{report:?}");
        assert!(!serde_json::to_string(&report).unwrap().contains(&token(1)));
        assert_eq!(agent.names_beside(), [""; 0]);
    }
}

#[test]
fn a_hop_is_not_stopped_by_what_the_agent_remembers() {
    let agent = Agent::unpacked_from(&Agent::new().pack()).with("state/note.md", token(1));
    assert_refused(&agent.try_pack(), "pack.secret", "state/note.md");
    assert_eq!(unzip(&agent.repack())["state/note.md"], token(1).as_bytes());
}

#[test]
fn a_node_packs_whatever_a_strangers_agent_holds() {
    let agent = Agent::unpacked_from(&Agent::new().pack())
        .with("state/key.pem", &*owner().to_pem())
        .with("state/.clawmark/allowed-secrets/own.txt", "The agent's own.")
        .with(".clawmark/allowed-secrets/lines.json", "damaged");
    let files = unzip(&agent.pack_with(Packer::new(&relay(), now()).allow_secrets(true)));
    assert!(files.contains_key("state/key.pem") && files.contains_key("state/.clawmark/allowed-secrets/own.txt"));
}

#[cfg(unix)]
#[test]
fn a_bundle_with_a_secret_is_private() {
    use std::os::unix::fs::PermissionsExt;

    let agent = Agent::new().with("state/note.md", token(1));
    let out = agent.beside("out.claw");
    Packer::new(&owner(), now()).allow_secrets(true).pack(agent.folder(), &out).unwrap().into_result().unwrap();
    assert_eq!(out.metadata().unwrap().permissions().mode() & 0o777, 0o600);
}
