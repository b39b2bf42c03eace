//! A revocation in the data folder counts whatever the command line trusts.

use crate::support::{Home, cases};

#[test]
fn for_skills() {
    let home = Home::new();
    home.write("notes/SKILL.md", "Merge notes that repeat.");
    home.run("key new --for skills").exits(0);
    home.run("key new --for skills --out other.pem").exits(0);
    let signed = home.run("skill sign notes --json").exits(0).json();
    home.write("author.pem", home.run("key show --for skills").stdout);
    home.write("stranger.pem", home.run("key show other.pem --pem").stdout);
    home.run("skill verify notes --trust stranger.pem").exits(1).says("skill.unknown_signer");

    for revoked in [&signed["digest"], &signed["signer"]["fingerprint"]] {
        home.write("data/skills/trust.pem", format!("revoked {}", revoked.as_str().unwrap()));
        for command in ["verify", "audit"] {
            home.run(&format!("skill {command} notes --trust author.pem")).exits(1).says("skill.revoked");
        }
    }
}

#[test]
fn for_bundles_whichever_list_has_it() {
    let home = Home::with_bundle();
    let owners = String::from_utf8(home.read("data/trusted_keys.txt")).unwrap();
    home.write("owners.txt", &owners);
    home.write("peers.txt", "");
    for list in ["trusted_keys.txt", "trusted_peers.txt"] {
        home.write(&format!("data/{list}"), owners.replace("ed25519:", "revoked ed25519:"));
        for options in ["--trust owners.txt", "--peers peers.txt", "--trust owners.txt --peers peers.txt"] {
            home.run(&format!("verify tally.claw {options}")).exits(1).says("trust.revoked_key");
        }
        home.write(&format!("data/{list}"), &owners);
    }
    home.run("verify tally.claw --trust owners.txt").exits(0);
}

#[test]
fn for_receipts() {
    let home = Home::new();
    let stored = cases("../../bindings-python/tests/stored/0.1.0");
    for name in ["binding.json", "listing-receipt.json", "public.pem"] {
        std::fs::copy(stored.join(name), home.path(name)).unwrap();
    }
    let project = "binding project binding.json --receipt listing-receipt.json --destination-key public.pem --now 2026-12-01T01:00:00Z";
    home.run(project).exits(0);
    home.run("trust add public.pem").exits(0);
    home.run("trust revoke public.pem").exits(0);
    home.run(project).exits(1).says("revoked");
}

#[cfg(unix)]
#[test]
fn a_list_or_a_data_folder_that_is_a_dangling_link_is_an_error() {
    let home = Home::with_bundle();
    home.write("notes/SKILL.md", "Merge notes that repeat.");
    home.shell("cp data/trusted_keys.txt owners.txt; ln -s gone data/trusted_peers.txt; ln -s gone linked").exits(0);
    home.run("verify tally.claw --trust owners.txt").exits(2).says("trusted_peers.txt: it is a link");
    home.run("verify tally.claw --trust owners.txt --data linked").exits(2).says("linked: it is a link");
    home.run("skill verify notes --data linked").exits(2).says("linked: it is a link");
}

#[test]
fn a_list_with_comments_in_an_old_code_page_takes_one_and_keeps_their_bytes() {
    let home = Home::with_bundle();
    let key = home.run("key show").stdout.trim().to_owned();
    let list = |standing: &str| [b"# caf\xE9\n", standing.as_bytes(), key.as_bytes(), b"  # \x82\xA0\n"].concat();
    home.write("data/trusted_keys.txt", list(""));
    home.run("verify tally.claw").exits(0);
    home.run(&format!("trust revoke {key}")).exits(0);
    assert_eq!(home.read("data/trusted_keys.txt"), list("revoked "));
    home.run("verify tally.claw").exits(1).says("trust.revoked_key");
}
