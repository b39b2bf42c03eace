use clawmark::bundle::{BundleReport, Checkpoint, Packer, Trust, Verifier};

use crate::support::agent::{Agent, verify};
use crate::support::{codes, now, owner, prose, relay, stranger};

fn after(earlier: &[u8], later: &[u8]) -> BundleReport {
    let stored = serde_json::to_string(&verify(earlier).into_result().unwrap().checkpoint()).unwrap();
    let checkpoint: Checkpoint = serde_json::from_str(&stored).unwrap();
    let trust = Trust::new([owner().public_key(), stranger().public_key()], [relay().public_key()]);
    Verifier::new(&trust).after(&checkpoint).verify(later).unwrap()
}

#[test]
fn history_may_only_grow() {
    let first = Agent::new().with("history.log", "one\n").pack();
    let with_history = |history| Agent::unpacked_from(&first).with("history.log", history).repack();
    for history in ["one\n", "one\ntwo\n"] {
        assert!(after(&first, &with_history(history)).is_accepted());
    }
    for history in ["", "one", "One\ntwo\n", "two\none\n"] {
        assert_eq!(codes(&after(&first, &with_history(history))), ["continuity.history"]);
    }

    let forgetful = Agent::unpacked_from(&first);
    std::fs::remove_file(forgetful.folder().join("history.log")).unwrap();
    let without_history = forgetful.repack();
    assert_eq!(codes(&after(&first, &without_history)), ["continuity.history"]);
    assert!(after(&without_history, &Agent::unpacked_from(&without_history).repack()).is_accepted());
}

#[test]
fn a_long_history_is_compared_across_slices() {
    let mut history = prose(6 << 20);
    let first = Agent::new().with("history.log", &history[..5 << 20]).pack();
    assert!(after(&first, &Agent::unpacked_from(&first).with("history.log", &history).repack()).is_accepted());
    history[(5 << 20) - 1] ^= 1;
    assert_eq!(
        codes(&after(&first, &Agent::unpacked_from(&first).with("history.log", &history).repack())),
        ["continuity.history"]
    );
}

#[test]
fn the_agent_and_its_owner_stay_and_the_hop_advances() {
    let first = Agent::new().pack();
    assert_eq!(codes(&after(&first, &first)), ["continuity.hop"]);

    let on_hop_one = || Agent::new().with_field("/migration/hop_count", 1);
    assert_eq!(
        codes(&after(&first, &on_hop_one().with_field("/agent/id", "did:claw:other").pack())),
        ["continuity.agent"]
    );
    let taken_over = on_hop_one().with_field("/agent/owner_pubkey", stranger().public_key().to_string());
    assert_eq!(codes(&after(&first, &taken_over.pack_with(Packer::new(&stranger(), now())))), ["continuity.owner"]);
}
