use serde_json::Value;

use crate::support::{CLAWMARK, Home, cases, has_tool};

const MANUAL: &str = include_str!("../../../docs/embedding/bindings.md");
const NEW: &str = "binding new crab --agent agent-42 --owner owner-7";

/// With `tally.claw`, the package `crab`, and `binding.json` with its version.
fn home_with_binding() -> Home {
    let home = Home::with_bundle();
    for arguments in ["avatar generate", "avatar package crab.glb", &format!("{NEW} --pin tally.claw")] {
        home.run(arguments).exits(0);
    }
    home
}

fn document(home: &Home, name: &str) -> Value {
    serde_json::from_slice(&home.read(name)).unwrap()
}

#[test]
fn every_case_gets_its_verdict_and_exit_status() {
    let cases: Vec<Value> =
        serde_json::from_slice(&std::fs::read(cases("binding").join("cases.json")).unwrap()).unwrap();
    assert!(!cases.is_empty());
    for case in cases {
        let home = Home::new();
        home.write("b.json", case["binding_text"].as_str().map_or_else(|| case["binding"].to_string(), Into::into));
        let mut words =
            vec!["binding", case["command"].as_str().unwrap(), "b.json", "--now", case["now"].as_str().unwrap()];
        for (option, name) in
            [("--facts", "facts"), ("--receipt", "receipt")].into_iter().filter(|(_, name)| !case[name].is_null())
        {
            home.write(name, case[name].to_string());
            words.extend([option, name]);
        }
        words.extend((case["blocked"] == true).then_some("--blocked"));
        words.extend((case["command"] == "project").then_some("--allow-unauthenticated"));

        let status = i32::from(case["verdict"] != "accepted");
        let (for_people, for_scripts) = (home.run(&words.join(" ")), home.run(&format!("{} --json", words.join(" "))));
        for_people.exits(status).says(case["any_of"][0].as_str().unwrap_or("accepted"));
        assert_eq!(for_scripts.exits(status).json()["verdict"], case["verdict"]);
        if case["marketplace"].is_string() {
            assert_eq!(for_scripts.json()["binding"]["destinations"]["marketplace"], case["marketplace"]);
        }
        if let Some(secret) = case["never_prints"].as_str() {
            assert!(!format!("{for_people:?} {for_scripts:?}").contains(secret));
        }
    }
}

#[test]
fn the_manual_runs_as_written_and_other_tools_get_the_same_digests() {
    if !["jq", "openssl", "xxd"].into_iter().all(has_tool) {
        return;
    }
    let home = Home::new();
    let script: String = MANUAL.split("```sh\n").skip(1).map(|block| block.split("```").next().unwrap()).collect();
    let run = home.shell(&format!("clawmark() {{ '{CLAWMARK}' \"$@\"; }}\n{script}"));
    run.exits(0)
        .says("authenticated: from market.example")
        .says("avatar  agent-42")
        .says("Signature Verified Successfully");
    let states = &document(&home, "binding.json")["destinations"];
    assert_eq!([&states["marketplace"], &states["arenaGlobal"], &states["home"]], ["listed", "admitted", "not-ready"]);

    let recipes = [
        ("binding.version.json", "agentVersionId", "agent.version", "del(.agentVersionId, .pin.signature)"),
        (
            "binding.json",
            "bindingId",
            "binding.id",
            "[.agent.agentId, .agent.agentVersionId, (.avatarPackage | del(.lifecycleStatus, .compatibilityProfile))]",
        ),
        (
            "listing.json",
            "manifest_digest",
            "listing.manifest",
            "{agent_id, agent_version_id, avatar_package, core_hash, commercial, rights}",
        ),
        ("listing.json", "owner_digest", "receipt.owner", r#"[.agent_version_id, "owner-7"]"#),
        ("listing.json", "listing_id", "listing.id", r#"{manifest_digest, subject: "owner-7"}"#),
        (
            "listing.json",
            "gate_hash",
            "listing.gate",
            r#"{listing_id, manifest_digest, state, reason_codes, lifecycle_status: "approved", moderation: "approved",
                evidence: with_entries(select(.key | endswith("_ref")))}"#,
        ),
    ];
    for (file, field, label, content) in recipes {
        let digest = home.shell(&format!(
            "{{ printf 'clawmark.{label}.v1\\0'; jq -cjS '{content}' {file}; }} | openssl dgst -sha256 -r"
        ));
        let ours = document(&home, file)[field].to_string();
        assert!(ours.contains(&digest.exits(0).stdout[..32]), "{field}: {ours} is not from {digest:?}");
    }
}

#[test]
fn a_swapped_avatar_or_other_code_is_refused() {
    let home = home_with_binding();
    let local = "binding local binding.json --package crab --agent-version binding.version.json --bundle tally.claw";
    home.run(local).exits(0).says("bound; Home ready");

    home.write("tally/code/main.py", "print('new')");
    home.run("pack tally --force").exits(0);
    home.run(local).exits(1).says("binding.core_mismatch").says("unbound; Home not-ready");
    home.run("binding version binding.version.json").exits(0).says("signed by");

    home.run("avatar generate crab/avatar.vrm --seed crab").exits(0);
    home.run("avatar generate crab/avatar.glb --seed other --force").exits(0);
    home.run("binding local binding.json --package crab").exits(1).says("package.malformed");
    std::fs::remove_file(home.path("crab/avatar.vrm")).unwrap();
    home.run("binding local binding.json --artifact crab/avatar.glb --runtime crab/runtime.json")
        .exits(1)
        .says("package.artifact_hash");
    home.run("avatar verify crab").exits(1).says("package.artifact_hash");
    home.run(&format!("{NEW} --force")).exits(1).says("package.artifact_hash");
}

#[test]
fn inspect_reads_a_file_or_a_pipe() {
    let home = home_with_binding();
    let avatar = &home.run("avatar inspect crab.glb --json").exits(0).json()["avatar"];
    assert_eq!((&avatar["format"], &avatar["commercial_use"]), (&"glb".into(), &Value::Null));
    assert_eq!(avatar["artifact_hash"], document(&home, "binding.json")["avatarPackage"]["artifactHash"]);
    assert_eq!(&home.shell("cat crab.glb | $CLAWMARK avatar inspect - --json").exits(0).json()["avatar"], avatar);
    home.run("avatar inspect binding.json").exits(1).says("avatar.malformed");
    home.run("avatar inspect absent.glb").exits(2).says("Check the spelling");
}

#[test]
fn nothing_is_overwritten_by_accident() {
    let home = home_with_binding();
    let (key, profile) = (home.read("data/keys/node.pem"), home.read("binding.json"));
    home.run(NEW).exits(2).says("--force");
    home.run(&format!("{NEW} --out data/keys/node.pem --force")).exits(2).says("another kind of file");
    home.run(&format!("{NEW} --out a.json --version-out ./a.json")).exits(2).says("one file");
    home.run("avatar package crab.glb").exits(2).says("never changes");
    home.run("binding project binding.json --now 2000-01-01T00:00:00Z --out binding.json").exits(1);
    assert_eq!((home.read("data/keys/node.pem"), home.read("binding.json")), (key, profile));
    assert!(!home.path("data/keys/node.version.json").exists() && !home.has_staging());
}

#[test]
fn a_destinations_own_version_id_needs_no_version_file() {
    let home = home_with_binding();
    let made = home.run(&format!("{NEW} --version-id v3 --adapter arena --out theirs.json --json")).exits(0).json();
    assert_eq!(made["binding"], document(&home, "theirs.json"));
    assert_eq!((&made["binding"]["agent"]["agentVersionId"], &made["agent_version"]), (&"v3".into(), &Value::Null));
    assert!(!home.path("theirs.version.json").exists());
}

#[test]
fn a_receipt_without_its_destinations_key_counts_only_when_that_is_allowed() {
    let home = Home::with_bundle();
    home.write("profile.json", std::fs::read(cases("fixtures").join("profile.json")).unwrap());
    for receipt in ["plain-receipt.json", "listing-receipt.json"] {
        home.write("receipt.json", std::fs::read(cases("fixtures").join(receipt)).unwrap());
        for command in ["binding project profile.json --receipt", "listing receipt"] {
            let command = format!("{command} receipt.json --now 2026-08-28T00:00:00Z");
            home.run(&command).exits(2).says("--allow-unauthenticated");
            home.run(&format!("{command} --allow-unauthenticated")).exits(0).says("only well formed");
        }
    }
}

#[test]
fn renewing_a_profile_keeps_what_it_knew_of_its_listing() {
    let home = home_with_binding();
    let version = &document(&home, "binding.json")["agent"]["agentVersionId"];
    let receipt = serde_json::json!({
        "state": "rejected", "agent_id": "agent-42", "agent_version_id": version, "listing_id": "lst_1", "reason_codes": ["x.y"],
    });
    home.write("receipt.json", receipt.to_string());
    home.run("binding project binding.json --receipt receipt.json --allow-unauthenticated --out binding.json")
        .exits(0)
        .says("x.y");
    let record = document(&home, "binding.json")["marketplaceListing"].clone();
    home.run(&format!("{NEW} --pin tally.claw --force")).exits(0);
    assert_eq!(
        (&record["listing_id"], &document(&home, "binding.json")["marketplaceListing"]),
        (&"lst_1".into(), &record)
    );
}
