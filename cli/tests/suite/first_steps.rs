use crate::support::Home;

#[test]
fn the_demo_needs_no_set_up_and_leaves_nothing() {
    let home = Home::new();
    home.run("demo").exits(0).says("accepted  tally-hop-1.claw").says("integrity.core_hash").says("skill.file_changed");
    assert_eq!(home.path("").read_dir().unwrap().count(), 0);
}

#[test]
fn each_missing_thing_names_the_next_step() {
    let home = Home::new();
    home.run("init tally").exits(2).says("clawmark key new");
    home.run("verify tally.claw").exits(2).says("clawmark trust add");
    home.run("key new").exits(0).says("clawmark init");
    home.run("init tally").exits(0).says("clawmark pack tally");
    home.run("verify tally.claw").exits(2).says("cannot read tally.claw");
    home.run("pack tally").exits(0).says("packed  tally.claw");
    home.run("verify tally.claw").exits(0).says("accepted  tally.claw");
    home.run("inspect tally.claw").exits(0).says("code/main.py").says("Intact is not trusted");
}

#[test]
fn nothing_is_overwritten_unasked() {
    let home = Home::with_bundle();
    let key = home.read("data/keys/node.pem");
    home.run("key new").exits(2).says("never overwritten");
    assert_eq!(home.read("data/keys/node.pem"), key);
    home.run("init tally").exits(2).says("already exists");
    assert!(!home.run("unpack tally.claw").exits(2).says("already exists").stderr.contains("--force"));
    home.run("pack tally --force --out data/keys/node.pem").exits(2).says("Only an earlier bundle");
    home.run("pack tally --out -").exits(2).says("standard output");
    home.run("unpack tally.claw --out copy").exits(0);
    for command in ["pack tally", "unpack tally.claw --out copy"] {
        home.run(command).exits(2).says("--force");
        home.run(&format!("{command} --force")).exits(0);
    }
    home.run("unpack tally.claw --out . --force").exits(2).says("inside the folder");
}

#[cfg(unix)]
#[test]
fn a_key_is_readable_by_its_owner_alone() {
    use std::os::unix::fs::PermissionsExt;
    let home = Home::with_bundle();
    assert_eq!(home.path("data/keys/node.pem").metadata().unwrap().permissions().mode() & 0o777, 0o600);
}

#[test]
fn an_encrypted_key_needs_its_passphrase() {
    let home = Home::with_bundle();
    home.write("right", "\u{feff}open sesame\r\n");
    home.write("same", "open sesame");
    home.write("wrong", "open barley");
    home.run("key export --out locked.pem --new-passphrase-file right").exits(0);
    home.run("pack tally --key locked.pem --force").exits(2).says("--passphrase-file");
    home.run("pack tally --key locked.pem --force --passphrase-file wrong").exits(2).says("does not open");
    home.run("pack tally --key locked.pem --force --passphrase-file same").exits(0);
}

#[test]
fn trust_is_given_revoked_and_forgotten() {
    let (home, sender) = (Home::new(), Home::with_bundle());
    home.write("tally.claw", sender.read("tally.claw"));
    home.write("sender.pub", &sender.run("key show --pem").exits(0).stdout);
    let key = sender.run("key show").stdout.trim().to_owned();

    home.run("trust add sender.pub --comment laptop").exits(0).says(&key);
    home.run("verify tally.claw").exits(0);
    home.run(&format!("trust revoke {key}")).exits(0);
    home.run("verify tally.claw").exits(1).says("trust.revoked_key");
    home.run("trust list").exits(0).says(&format!("revoked     {key}  laptop"));
    home.run(&format!("trust add {key} --peer")).exits(2).says("is revoked");
    home.run(&format!("trust remove {key}")).exits(0);
    home.run("verify tally.claw").exits(1).says("trust.unknown_owner");
    home.run(&format!("trust remove {key}")).exits(2).says("neither list");
    home.run("trust add ed25519:abc").exits(2).says("64 hex digits");
}

#[test]
fn a_slip_in_a_trust_command_changes_nothing() {
    let home = Home::with_bundle();
    home.run("key new --out other.pem").exits(0);
    home.run("trust add other.pem --peers peers.txt").exits(2).says("--peer ");
    home.run("trust add other.pem --peers peers.txt --peer").exits(0).says("As a peer");
    for slip in ["revoke other.pem --trust trsted.txt", "revoke other.pem --data dta", "list --peers pers.txt"] {
        home.run(&format!("trust {slip}")).exits(2).says("there is no");
    }
    home.run("trust revoke other.pem").exits(0).says("neither list");
    home.write("old.txt", [b"\xEF\xBB\xBF# caf\xE9\n", home.run("key show").stdout.as_bytes()].concat());
    home.run("verify tally.claw --trust old.txt").exits(0);
}

#[cfg(unix)]
#[test]
fn revocations_at_the_same_moment_all_land() {
    let home = Home::new();
    home.write("data/trusted_keys.txt", "");
    home.shell(r#"for n in $(seq 20); do "$CLAWMARK" trust revoke "ed25519:$(printf %064d "$n")" & done; wait"#)
        .exits(0);
    assert_eq!(home.run("trust list --json").json()["owners"].as_array().unwrap().len(), 20);
}

#[test]
fn explains_codes_and_completes_commands() {
    let home = Home::new();
    home.run("explain Policy.Memory").exits(0).says("max_memory_mb");
    home.run("explain trust").exits(0).says("trust.unknown_owner").says("trust.unknown_relay");
    home.run("explain integrity.corehash").exits(2).says("integrity.core_hash?");
    assert_eq!(home.run("explain --json").json()["codes"].as_array().unwrap().len(), clawmark::Code::ALL.len());
    for shell in ["bash", "zsh", "fish", "powershell"] {
        home.run(&format!("completions {shell}")).exits(0).says("unpack");
    }
}

#[test]
fn a_usage_error_is_json_too() {
    let run = Home::new().run("verify a.claw --json --trsut keys.txt");
    assert_eq!(run.exits(2).json()["error"]["message"], "unexpected argument '--trsut' found");
}
