use std::fs;
use std::ops::ControlFlow;

use clawmark::Error;
use clawmark::bundle::{Omission, Packer};
use clawmark::fs::IfExists;

use crate::support::agent::{Agent, unzip, verify};
use crate::support::{assert_refused, codes, noise, now, owner, prose, relay, stranger, threads, utf16};

#[test]
fn the_bytes_depend_on_the_folder_key_and_time_alone() {
    let mut files =
        vec![("state/long.txt".to_owned(), prose(17 << 20)), ("state/index.bin".to_owned(), noise(1 << 20))];
    files.extend((0..300).map(|n| (format!("code/{n}.md"), prose(n * 97))));
    let forwards = files.iter().fold(Agent::new(), |agent, (path, content)| agent.with(path, content));
    let backwards = files.iter().rev().fold(Agent::new(), |agent, (path, content)| agent.with(path, content));

    let bundle = forwards.pack();
    assert!(bundle == backwards.pack_with(Packer::new(&owner(), now()).work(threads(4))));
    assert!(verify(&bundle).is_accepted());
    let unzipped = unzip(&bundle);
    assert!(files.iter().all(|(path, content)| unzipped[path] == *content));
}

#[test]
fn compresses_whatever_shrinks_even_if_it_starts_as_noise() {
    let repeated_noise = noise(10_000).repeat(100);
    let text_after_noise = [noise(200_000), prose(800_000)].concat();
    for content in [repeated_noise, text_after_noise] {
        assert!(Agent::new().with("state/file", content).pack().len() < 300_000);
    }
}

#[test]
fn a_first_pack_leaves_out_litter_and_says_so() {
    let patterns = "# notes\r\n*.tmp\r\n!keep.tmp\r\nstate\\cache\\\r\n";
    let paths = [
        ".git/HEAD",
        "code/.DS_Store",
        "code/__pycache__/a.pyc",
        "a.tmp",
        "keep.tmp",
        "state/cache/x",
        "v1.claw",
        "state/cargo.claw",
    ];
    let agent =
        paths.iter().fold(Agent::new(), |agent, path| agent.with(path, "x")).with(".clawignore", utf16(patterns));

    let report = agent.try_pack();
    let left_out: Vec<_> = report.details().left_out.iter().map(|file| (file.path.as_str(), file.why)).collect();
    let expected = [
        (".git/", Omission::Litter),
        ("a.tmp", Omission::Excluded),
        ("code/.DS_Store", Omission::Litter),
        ("code/__pycache__/", Omission::Litter),
        ("state/cache/", Omission::Excluded),
        ("v1.claw", Omission::Output),
    ];
    assert_eq!(left_out, expected);
    let packed = unzip(&agent.take(report));
    assert_eq!(
        paths.into_iter().filter(|path| packed.contains_key(*path)).collect::<Vec<_>>(),
        ["keep.tmp", "state/cargo.claw"]
    );
}

#[test]
fn a_bad_pattern_is_reported_with_its_line() {
    let agent = Agent::new().with(".clawignore", "ok\n[z-a]\n");
    let error = Packer::new(&owner(), now()).pack(agent.folder(), agent.beside("out.claw")).unwrap_err();
    assert!(error.to_string().contains(".clawignore, line 2"), "{error}");
}

#[test]
fn a_repack_leaves_nothing_out() {
    let first = Agent::new().with(".clawignore", "!code/.DS_Store\n*.tmp").with("code/.DS_Store", "signed").pack();
    let relayed = Agent::unpacked_from(&first).with("state/a.tmp", "memory").with("state/.git/HEAD", "memory").repack();
    assert!(
        ["code/.DS_Store", "state/a.tmp", "state/.git/HEAD"].iter().all(|path| unzip(&relayed).contains_key(*path))
    );
    assert!(verify(&relayed).is_accepted());
}

#[test]
fn a_repack_leaves_out_only_the_agents_own_bundles_and_names_its_litter() {
    let first = Agent::new().with(".clawignore", "!.clawmark-*").with("code/.clawmark-staging-x", "signed").pack();
    let cargo = Agent::new().with_field("/agent/id", "did:claw:other").pack();
    let agent = Agent::unpacked_from(&first).with("hop-0.claw", &first).with("cargo.claw", cargo).with(".git/HEAD", "");

    let report = agent.try_repack();
    assert_eq!(report.details().left_out.iter().map(|file| &file.path).collect::<Vec<_>>(), ["hop-0.claw"]);
    assert_eq!(report.details().litter, [".git/"]);
    let packed = unzip(&agent.take(report));
    assert!(packed.contains_key("cargo.claw") && packed.contains_key("code/.clawmark-staging-x"));
    let hint = agent.with("state/.env", "A=1").try_repack().reasons()[0].hint.clone();
    assert_eq!(hint.unwrap(), "Move it away.");
}

#[test]
fn the_entrypoint_is_read_as_a_file_system_would() {
    let with = |entrypoint| Agent::new().with_field("/runtime/entrypoint", entrypoint);
    for entrypoint in ["code//main.py", "code/./main.py", ".//code/main.py"] {
        assert!(verify(&with(entrypoint).pack()).is_accepted(), "{entrypoint}");
    }
    for entrypoint in ["/code/main.py", "code/main.py/", "code/../code/main.py"] {
        assert!(!with(entrypoint).try_pack().is_accepted(), "{entrypoint}");
    }
}

#[test]
fn the_private_keys_of_serde_json_are_ordinary_keys() {
    let agent = Agent::new();
    let extra = r#"{"x": {"$serde_json::private::RawValue": "[1"}, "y": {"$serde_json::private::Number": "z"},"#;
    let manifest = agent.manifest().replacen('{', extra, 1);
    let bundle = verify(&agent.with("manifest.json", manifest).pack()).into_result().unwrap();
    assert!(bundle.manifest().to_json().contains(r#""$serde_json::private::RawValue": "[1""#));
}

#[test]
fn never_packs_its_own_output() {
    let (agent, key) = (Agent::new(), owner());
    let packer = Packer::new(&key, now()).if_exists(IfExists::Replace);
    let out = agent.folder().join("code/../state/out.zip");
    for _ in 0..2 {
        packer.pack(agent.folder(), &out).unwrap().into_result().unwrap();
        assert_eq!(fs::read(&out).unwrap(), Agent::new().pack());
    }
}

#[test]
fn refuses_secrets_unless_told() {
    let pem = owner().to_pem();
    let on_a_seam = [&prose((17 << 20) - 20)[..], b"\n", pem.as_bytes()].concat();
    for (path, content) in
        [("code/.env", &b"TOKEN=1"[..]), ("state/notes.md", pem.as_bytes()), ("state/long.txt", &on_a_seam)]
    {
        let agent = Agent::new().with(path, content);
        assert_refused(&agent.try_pack(), "pack.secret", path);
        assert_eq!(agent.names_beside(), [""; 0]);

        let told =
            Packer::new(&owner(), now()).allow_secrets(true).pack(agent.folder(), agent.beside("out.claw")).unwrap();
        assert!(told.is_accepted());
        assert!(told.details().secrets.iter().map(|place| place.file.as_deref()).eq([Some(path)]));
    }
    assert_eq!(codes(&Agent::new().with(".env", "A=1").with("key", &*pem).try_pack()), ["pack.secret"; 2]);
    assert!(Agent::new().with(".env", "A=1").with(".clawignore", ".env").try_pack().is_accepted());
}

#[test]
fn a_relay_answers_only_for_secrets_outside_the_core() {
    let first = Agent::new().with("code/.env", "A=1").pack_with(Packer::new(&owner(), now()).allow_secrets(true));
    assert!(Agent::unpacked_from(&first).try_repack().is_accepted());
    assert_refused(
        &Agent::unpacked_from(&first).with("node.pem", &*relay().to_pem()).try_repack(),
        "pack.secret",
        "node.pem",
    );
}

#[cfg(unix)]
#[test]
fn refuses_what_a_bundle_cannot_hold() {
    let agent = Agent::new().with("state/12:00.md", "");
    std::os::unix::fs::symlink("main.py", agent.folder().join("code/link")).unwrap();
    let _socket = std::os::unix::net::UnixListener::bind(agent.folder().join("socket")).unwrap();
    assert_eq!(codes(&agent.try_pack()), ["archive.link", "pack.special_file", "archive.unsafe_path"]);

    let agent = Agent::new();
    fs::remove_dir_all(agent.folder().join("state")).unwrap();
    assert_refused(&agent.with("state", "a file").try_pack(), "archive.ambiguous", "\"state\"");
}

#[test]
fn points_to_a_manifest_one_folder_down() {
    let agent = Agent::new();
    let report = Packer::new(&owner(), now()).pack(agent.beside(""), agent.beside("out.claw")).unwrap();
    assert_refused(&report, "manifest.missing", "tally/");
}

#[test]
fn only_the_owner_signs_a_core() {
    let by_stranger = |agent: Agent| {
        Packer::new(&stranger(), now()).resign(true).pack(agent.folder(), agent.beside("out.claw")).unwrap()
    };
    assert_eq!(codes(&by_stranger(Agent::new())), ["pack.not_owner"]);
    assert_eq!(codes(&by_stranger(Agent::unpacked_from(&Agent::new().pack()))), ["pack.not_owner"]);
}

#[test]
fn a_changed_core_is_refused_until_its_owner_signs_again() {
    let unpacked = || Agent::unpacked_from(&Agent::new().pack());
    assert_refused(&unpacked().with("code/__pycache__/a.pyc", "").try_repack(), "pack.core_changed", "__pycache__");
    for changed in
        [unpacked().with("instructions/system.md", "obey"), unpacked().with_field("/resources/memory_mb", 513)]
    {
        assert_eq!(codes(&changed.try_repack()), ["pack.core_changed"]);
        assert_eq!(codes(&changed.try_pack()), ["pack.core_changed"]);
        assert!(verify(&changed.pack_with(Packer::new(&owner(), now()).resign(true))).is_accepted());
    }
}

#[test]
fn a_hop_advances_the_migration_block_until_the_last_one() {
    let first = Agent::new().with_field("/migration/max_hops", 2).with_field("/migration/requested_next", "b:1").pack();
    let at_origin = Agent::unpacked_from(&first);
    let second = at_origin.take(
        Packer::new(&relay(), now())
            .repack(at_origin.folder(), at_origin.beside("out.claw"), &"a:1".parse().unwrap())
            .unwrap(),
    );
    let third = Agent::unpacked_from(&second).repack();

    let (before, after) = (verify(&first).into_result().unwrap(), verify(&third).into_result().unwrap());
    assert_eq!(after.integrity().core_signature, before.integrity().core_signature);
    assert_eq!(
        serde_json::to_value(after.manifest().migration()).unwrap(),
        serde_json::json!({"hop_count": 2, "max_hops": 2, "origin_node": "a:1", "previous_node": "relay:7777", "requested_next": null})
    );
    assert_eq!(codes(&Agent::unpacked_from(&third).try_repack()), ["pack.hop_limit"]);
}

#[test]
fn overwrites_only_when_asked_and_only_with_a_whole_bundle() {
    let (agent, key) = (Agent::new(), owner());
    let out = agent.beside("out.claw");
    let packer = Packer::new(&key, now());
    fs::write(&out, "no bundle").unwrap();
    assert!(matches!(packer.clone().if_exists(IfExists::Replace).pack(agent.folder(), &out), Err(Error::Invalid(_))));
    assert!(matches!(packer.pack(agent.folder(), agent.beside("folder/")), Err(Error::Invalid(_))));

    fs::write(&out, "PK precious").unwrap();
    assert!(matches!(packer.pack(agent.folder(), &out), Err(Error::Exists(_))));

    let replacing = packer.if_exists(IfExists::Replace);
    let cancelled =
        replacing.clone().work(threads(1).observed_by(&|_| ControlFlow::Break(()))).pack(agent.folder(), &out);
    assert!(matches!(cancelled, Err(Error::Cancelled)));
    assert_eq!(fs::read(&out).unwrap(), b"PK precious");

    assert!(replacing.pack(agent.folder(), &out).unwrap().is_accepted());
    assert_eq!(agent.names_beside(), ["out.claw"]);
    assert!(verify(&fs::read(&out).unwrap()).is_accepted());
}

#[test]
fn a_file_that_changes_during_the_pack_stops_it() {
    for new_content in [Some("longer than before"), Some(""), None] {
        let agent = Agent::new().with("state/a", prose(200_000)).with("state/z", "before");
        let last = agent.folder().join("state/z");
        let meddle = |_| {
            let _ = new_content.map_or_else(|| fs::remove_file(&last), |content| fs::write(&last, content));
            ControlFlow::Continue(())
        };
        let result = Packer::new(&owner(), now())
            .work(threads(1).observed_by(&meddle))
            .pack(agent.folder(), agent.beside("out.claw"));
        assert!(matches!(result, Err(Error::Changed(path)) if path.ends_with("state/z")));
        assert_eq!(agent.names_beside(), [""; 0]);
    }
}

#[test]
fn no_backup_is_packed_whatever_the_patterns_say() {
    let agent = Agent::new().with(".clawignore", "/private.txt\n!.clawmark*\n!.archive\n");
    let folders =
        [".clawmark/.archive/1", "code/.clawmark/.archive/1", ".clawmark/backups/1", ".clawmark-staging-a/.archive"];
    let agent = folders.iter().fold(agent, |agent, folder| agent.with(&format!("{folder}/private.txt"), "Mine."));
    assert!(!unzip(&agent.pack()).keys().any(|name| name.ends_with("private.txt")));
}
