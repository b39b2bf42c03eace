use serde_json::Value;

use crate::support::{CLAWMARK, Home, Run, cases};

#[test]
fn every_case_gets_its_verdict_and_exit_status() {
    let home = Home::new();
    let all: Vec<Value> = serde_json::from_slice(&std::fs::read(cases("claw").join("cases.json")).unwrap()).unwrap();
    for case in all {
        let (file, accepted) = (case["file"].as_str().unwrap(), case["verdict"] == "accepted");
        let judge = |verb: &[&str]| {
            let lists = ["--trust", "trusted_keys.txt", "--peers", "trusted_peers.txt", "--json"];
            Run::of(home.command(CLAWMARK).current_dir(cases("claw")).args(verb).arg(file).args(lists))
        };
        let report = judge(&["verify"]).exits(i32::from(!accepted)).json();
        assert_eq!(report["verdict"], case["verdict"]);
        assert_eq!(
            judge(&["unpack", "--out", home.path(file).to_str().unwrap()]).exits(i32::from(!accepted)).json(),
            report
        );
        assert_eq!(home.path(file).exists(), accepted);
    }
    assert!(!home.has_staging());
}

#[test]
fn an_agent_is_relayed_and_its_hops_are_compared() {
    let home = Home::with_bundle();
    let relay = home.run("key new --out relay.pem --json").json()["public_key"].as_str().unwrap().to_owned();
    home.run("unpack tally.claw --out at-relay").exits(0);
    home.write("at-relay/history.log", "ran\n");
    home.run("repack at-relay --key relay.pem --sender relay:7777 --out hop.claw").exits(0).says("hop 1");

    home.run("repack at-relay --sender relay").exits(2).says("<node id>:<port>");
    home.run("verify hop.claw").exits(1).says("trust.unknown_relay").says(&relay);
    home.run(&format!("trust add {relay} --peer")).exits(0);
    home.run("verify hop.claw --after tally.claw").exits(0);
    home.run("verify tally.claw --after hop.claw").exits(1).says("continuity.hop").says("continuity.history");
    home.run("verify hop.claw --trust data/trusted_keys.txt").exits(1).says("trust.unknown_relay");
}

#[test]
fn a_mistake_in_a_typed_file_is_no_verdict() {
    let home = Home::with_bundle();
    home.write("policy.json", "{\n  \"max_memory\": 1\n}");
    let run = home.run("verify tally.claw --policy policy.json --json");
    run.exits(2).says("policy.json, line 2").says("max_memory_mb");
    assert!(run.json()["error"]["message"].is_string() && run.json()["verdict"].is_null());
    home.run("verify tally.claw --peers absent.txt").exits(2).says("absent.txt");
}

#[test]
fn the_policy_is_the_default_unless_one_is_named() {
    let home = Home::with_bundle();
    home.write("data/node_config.json", r#"{"policy": {"max_memory_mb": 1}}"#);
    home.run("verify tally.claw").exits(0);
    home.run("verify tally.claw --policy data/node_config.json").exits(1).says("policy.memory");
}

#[test]
fn pack_says_what_it_left_out_and_how_to_go_on() {
    let home = Home::with_bundle();
    home.write("tally/.git/HEAD", "");
    home.write("tally/.env", "TOKEN=hunter2");
    let refused = home.run("pack tally --force");
    assert!(!refused.exits(1).says("pack.secret").says("--allow-secrets").stdout.contains("hunter2"));
    home.run("pack tally --force --allow-secrets").exits(0).says("left out    .git/").says("secret      .env");
}

#[test]
fn pack_stops_at_a_password_until_its_line_is_allowed() {
    let home = Home::with_bundle();
    home.write("tally/state/note.md", "\npassword: tr0ub4dor&3\n");
    home.run("pack tally --force").exits(1).says("--allow-secrets-at state/note.md:2");
    home.run("pack tally --force --allow-secrets-at state/note.md:2").exits(0);
    home.run("pack tally --force").exits(0).says("state/note.md, line 2");
}

#[cfg(unix)]
#[test]
fn the_time_is_an_option_or_the_usual_variable() {
    let home = Home::with_bundle();
    home.run("pack tally --out a.claw --now 1970-01-02T01:00:00+01:00").exits(0);
    home.shell("SOURCE_DATE_EPOCH=86400 \"$CLAWMARK\" pack tally --out b.claw --threads 1").exits(0);
    assert_eq!(home.read("a.claw"), home.read("b.claw"));
    assert_ne!(home.read("a.claw"), home.read("tally.claw"));
}

#[cfg(unix)]
#[test]
fn reads_a_bundle_from_a_pipe() {
    let home = Home::with_bundle();
    home.shell("cat tally.claw | \"$CLAWMARK\" verify -; cat tally.claw | \"$CLAWMARK\" verify /dev/stdin").exits(0);
    home.run("verify /dev/zero").exits(1).says("256 MiB");
}

#[cfg(unix)]
#[test]
fn a_failed_write_leaves_nothing_behind() {
    let home = Home::with_bundle();
    let noise: Vec<u8> = (0..40_000u32).flat_map(|n| *clawmark::Digest::of(n.to_le_bytes()).as_bytes()).collect();
    home.write("tally/state/index.bin", noise);
    home.run("pack tally --force").exits(0);
    for command in ["pack tally --out new", "unpack tally.claw --out new"] {
        let run = home.shell(&format!("trap '' XFSZ; ulimit -f 64; \"$CLAWMARK\" {command}"));
        assert_eq!(run.exits(2).says("cannot write new").stderr.lines().count(), 1);
        assert!(!home.path("new").exists() && !home.has_staging());
    }
}

#[test]
fn several_bundles_are_accepted_only_if_each_is() {
    let home = Home::with_bundle();
    home.write("copy.claw", home.read("tally.claw"));
    home.write("junk.claw", "no zip");
    home.run("verify tally.claw copy.claw").exits(0).says("accepted  copy.claw").says("2 accepted, 0 rejected");
    home.run("verify tally.claw junk.claw").exits(1).says("rejected  junk.claw").says("1 accepted, 1 rejected");
    home.run("verify tally.claw absent.claw").exits(2).says("absent.claw");
    home.run("verify tally.claw -").exits(2).says("standard input");

    let batch = home.run("verify junk.claw tally.claw --json").exits(1).json();
    assert_eq!((&batch["verdict"], &batch["files"][0]), (&"rejected".into(), &"junk.claw".into()));
    assert_eq!(batch["reports"][1], home.run("verify tally.claw --json").json());
    assert_eq!(home.run("verify tally.claw --batch --json").json()["reports"][0], batch["reports"][1]);
}
