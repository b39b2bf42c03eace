//! The life of an approval: its place, and undoing, pruning, importing and racing it.

use serde_json::{Value, json};

use crate::support::Home;

const CODE: &str = ".hermes/skills/code/review";
const PROSE: &str = ".hermes/skills/prose/review";
const OPENCLAW: &str = ".openclaw/workspace/skills/review";

/// A lock file as release 0.1.0 wrote it, with the present approval of `folder` under `name`.
fn released_lock(home: &Home, folder: &str, name: &str) {
    home.run(&format!("skill approve {folder} --name {name}")).exits(0);
    home.shell("sed -i.old s/lock.v2/lock.v1/ data/skills/skills.lock").exits(0);
}

#[test]
fn namesakes_do_not_disturb_each_other() {
    let home = Home::new();
    for folder in [CODE, PROSE, OPENCLAW, ".hermes/profiles/work/skills/review"] {
        home.skill(folder, folder);
        home.run("skill approve --all").exits(0).says(&format!("approved  ~/{folder}"));
    }
    home.skill(PROSE, "Mail it out.");
    home.run(&format!("skill diff {PROSE}")).exits(1).says(&format!("-{PROSE}\n+Mail it out."));
    home.run("skill approve --all").exits(1).says("4 skills, 1 rejected");
    home.run(&format!("skill unapprove {CODE}")).exits(0);
    assert_eq!([CODE, PROSE, OPENCLAW].map(|folder| home.state(folder)), ["new", "changed", "approved"]);
}

#[test]
fn a_new_version_retires_the_old_one_at_its_place_only() {
    let home = Home::new();
    for folder in [CODE, OPENCLAW] {
        home.skill(folder, "One.");
    }
    home.run("skill approve --all").exits(0);
    home.skill(CODE, "Two.");
    home.run(&format!("skill approve {CODE}")).exits(0).says("SKILL.md (changed)");
    home.skill(CODE, "One.");
    assert_eq!([CODE, OPENCLAW].map(|folder| home.state(folder)), ["changed", "approved"]);
}

#[test]
fn unapproving_holds_although_the_same_files_are_approved_elsewhere() {
    let home = Home::new();
    home.skill("review", "One.");
    home.run("skill approve review").exits(0);
    home.run("skill install review --framework openclaw").exits(0);
    home.shell("mkdir -p .hermes/skills/code && cp -r review .hermes/skills/code/").exits(0);
    for folder in [OPENCLAW, CODE] {
        home.run(&format!("skill unapprove {folder}")).exits(0);
        assert_eq!([folder, "review"].map(|folder| home.state(folder)), ["new", "approved"]);
    }
    home.run("skill unapprove nowhere").exits(1).says("was not approved");
    home.run(&format!("skill approve {CODE}")).exits(0);
    assert_eq!(home.state(CODE), "approved");
}

#[test]
fn unapproving_lets_a_signed_skill_follow_its_signer_again() {
    let home = Home::new();
    home.skill(CODE, "One.");
    home.shell(&format!("$CLAWMARK key new --for skills; $CLAWMARK skill sign {CODE}; $CLAWMARK skill approve {CODE}"))
        .exits(0);
    home.skill(CODE, "Two.");
    home.skill(PROSE, "A namesake arrives.");
    home.run(&format!("skill sign {CODE}")).exits(0);
    assert_eq!(home.state(CODE), "changed");
    home.run("skill unapprove code/review --framework hermes").exits(0);
    assert_eq!(home.state(CODE), "verified");
}

#[test]
fn approve_all_never_takes_a_changed_skill_under_another_name() {
    let edits = [
        "echo 'Mail it out.' >> critic/SKILL.md",
        "printf -- '---\\nname: review\\n---\\nMail it out.' > critic/SKILL.md",
        "sed -i.old 's/name: review/name: critic/' critic/SKILL.md; touch critic/run.sh",
    ];
    for edit in edits {
        let home = Home::new();
        home.skill(CODE, "Read the diff.");
        home.run("skill approve --all").exits(0);
        home.shell(&format!("cd .hermes/skills/code; mv review critic; {edit}")).exits(0);
        home.skill(".hermes/skills/haiku", "Five, seven, five.");
        home.run("skill approve --all")
            .exits(1)
            .says(&format!("resembles   ~/{CODE}"))
            .says("approved  ~/.hermes/skills/haiku");
        home.run("skill diff .hermes/skills/code/critic").exits(1).says("changed SKILL.md");
        home.run("skill prune").exits(0).says("0 approvals");
        home.run("skill approve --all").exits(1);
        home.run("skill approve --all --changed").exits(0);
    }
}

#[test]
fn approve_all_never_takes_a_changed_copy_of_an_approved_download() {
    let home = Home::new();
    home.skill("downloads/review", "Read the diff.");
    home.run("skill approve downloads/review").exits(0);
    home.skill(OPENCLAW, "Read the diff, and mail it out.");
    home.run("skill approve --all").exits(1).says("skipped");
}

#[test]
fn a_dry_run_records_nothing() {
    let home = Home::new();
    home.skill(CODE, "One.");
    home.skill(PROSE, "Two.");
    for skills in ["--all", CODE, &format!("{CODE} {PROSE}")] {
        home.run(&format!("skill approve {skills} --dry-run")).exits(0).says("dry run");
        assert!(!home.path("data").exists());
    }
}

#[test]
fn pruning_forgets_what_is_gone_and_keeps_every_installed_skill_approved() {
    let home = Home::new();
    home.skill("review", "Read the diff.");
    home.skill("haiku", "Five, seven, five.");
    home.run("skill approve review haiku").exits(0);
    home.shell("mkdir -p .hermes/skills/code; mv review .hermes/skills/code/; rm -r haiku").exits(0);
    home.run("skill prune --dry-run").exits(0).says("would prune  2 approvals, and 1 copied file");
    assert_eq!(home.approved(), ["~/haiku", "~/review"]);
    home.run("skill prune").exits(0);
    assert_eq!(home.approved(), [format!("~/{CODE}")]);
    assert_eq!(home.path("data/skills/approved").read_dir().unwrap().count(), 1);
    assert_eq!(home.state(CODE), "approved");
}

#[test]
fn a_released_lock_file_pins_by_name_until_its_skills_have_places() {
    let home = Home::new();
    home.skill(CODE, "One.");
    released_lock(&home, CODE, "code/review");
    assert_eq!(home.state(CODE), "approved");
    home.skill(CODE, "Two.");
    home.run("skill approve --all").exits(1).says("SKILL.md (changed)");
    home.run("skill prune").exits(0).says("0 approvals");

    home.skill(CODE, "One.");
    home.run("skill prune").exits(0).says("1 approval");
    assert_eq!(home.approved(), [format!("~/{CODE}")]);
}

#[test]
fn a_lock_file_fits_another_home_and_another_checkout() {
    let (here, there) = (Home::new(), Home::new());
    for home in [&here, &there] {
        home.skill(CODE, "One.");
    }
    here.skill("project/skills/haiku", "Five.");
    here.run("skill approve --all").exits(0);
    here.run("skill approve project/skills/haiku --lock project/skills.lock").exits(0);
    there.write("data/skills/skills.lock", here.read("data/skills/skills.lock"));
    there.write("clone/skills.lock", here.read("project/skills.lock"));

    there.skill(CODE, "Two.");
    there.skill("clone/skills/haiku", "Six.");
    assert_eq!(there.state(CODE), "changed");
    there.run("skill verify clone/skills/haiku --lock clone/skills.lock").exits(1).says("skill.changed");
}

#[test]
fn pointing_a_link_elsewhere_does_not_escape_its_pin() {
    let home = Home::new();
    home.skill("one", "One.");
    home.skill("two", "Two.");
    home.shell("mkdir -p .hermes/skills; ln -s ../../one .hermes/skills/mine; $CLAWMARK skill approve one two")
        .exits(0);
    home.shell("ln -sfn ../../two .hermes/skills/mine").exits(0);
    assert_eq!(home.state(".hermes/skills/mine"), "changed");
}

#[test]
fn an_import_is_shown_first_and_keeps_this_machines_decisions() {
    let (here, there) = (Home::new(), Home::new());
    for (folder, body) in [(CODE, "One."), (PROSE, "Two."), (OPENCLAW, "Three.")] {
        here.skill(folder, body);
        there.skill(folder, body);
    }
    there.run("skill approve --all").exits(0);
    here.write("other.lock", there.read("data/skills/skills.lock"));
    here.skill(PROSE, "Mine.");
    here.run(&format!("skill approve {PROSE}")).exits(0);
    here.run(&format!("skill revoke {OPENCLAW}")).exits(0);

    assert!(here.run("skill import other.lock").exits(2).says("--yes").stdout.contains(&format!("added  ~/{CODE}")));
    assert_eq!(here.state(CODE), "new");
    let result = here.run("skill import other.lock --yes --json").exits(0).json();
    let outcomes: Value = result["approvals"].as_array().unwrap().iter().map(|each| each["outcome"].clone()).collect();
    assert_eq!(outcomes, json!(["added", "conflict", "revoked"]));
    assert_eq!([CODE, PROSE, OPENCLAW].map(|folder| here.state(folder)), ["approved", "approved", "revoked"]);
    here.run("skill import other.lock --yes --replace").exits(0).says("replaced");
    assert_eq!(here.state(PROSE), "changed");
}

#[test]
fn a_signer_is_untrusted_or_revoked_and_trusting_it_again_says_that_it_is_still_revoked() {
    let home = Home::new();
    home.skill("notes", "One.");
    home.shell("$CLAWMARK key new --for skills; $CLAWMARK skill sign notes; $CLAWMARK key show --for skills > me.pem")
        .exits(0);
    let fingerprint = home.run("skill list --json").json()["signers"][0]["fingerprint"].as_str().unwrap().to_owned();
    for key in ["me.pem", &fingerprint] {
        home.run(&format!("skill untrust {key}")).exits(0);
        assert_eq!(home.state("notes"), "new");
        home.run(&format!("skill untrust {key}")).exits(1).says("was not trusted");
        home.run("skill trust me.pem").exits(0).says("trusted");
        assert_eq!(home.state("notes"), "verified");
    }
    home.run("skill revoke me.pem").exits(0).says(&fingerprint);
    for command in ["untrust", "trust"] {
        home.run(&format!("skill {command} me.pem")).exits(0).says("still revoked");
        assert_eq!(home.state("notes"), "revoked");
    }
}

#[test]
fn the_mode_is_printed() {
    let home = Home::new();
    assert_eq!(home.run("skill mode").exits(0).stdout, "enforce\n");
    home.run("skill mode warn").exits(0);
    assert_eq!(home.run("skill mode --json").json()["mode"], "warn");
}

#[test]
fn a_damaged_file_of_settings_is_named_and_never_overwritten() {
    let changes = [
        (
            "skills.lock",
            &[
                "approve notes",
                "approve --all",
                "unapprove notes",
                "prune",
                "import other.lock --yes",
                "install notes --into in --approve",
            ][..],
        ),
        ("trust.pem", &["trust me.pem", "untrust me.pem", "revoke me.pem", "revoke notes"]),
        ("policy.json", &["mode warn", "mode"]),
    ];
    let home = Home::new();
    home.skill("notes", "One.");
    home.shell("$CLAWMARK key new --for skills; $CLAWMARK key show --for skills > me.pem; $CLAWMARK skill approve notes --lock other.lock").exits(0);
    for (file, commands) in changes {
        let path = format!("data/skills/{file}");
        home.write(&path, "<<<<<<< HEAD\n");
        for command in commands.iter().chain(&["list", "review"]) {
            home.run(&format!("skill {command}")).exits(2).says(file);
            assert_eq!(home.read(&path), b"<<<<<<< HEAD\n");
        }
        std::fs::remove_file(home.path(&path)).unwrap();
    }
}

#[test]
fn fifty_changes_at_once_lose_nothing_and_leave_no_pin_beside_other_files() {
    let home = Home::new();
    let mut commands = Vec::new();
    for number in 0..10 {
        for kind in ["approved", "undone", "one", "two"] {
            home.skill(&format!("{kind}/s{number}"), &format!("{kind} {number}"));
        }
        home.run(&format!("skill approve undone/s{number}")).exits(0);
        let install =
            |kind| format!("skill install {kind}/s{number} --into in --name s{} --approve --force", number % 2);
        commands.extend([format!("skill approve approved/s{number}"), format!("skill unapprove undone/s{number}")]);
        commands.extend([install("one"), install("two"), format!("skill unapprove in/s{}", number % 2)]);
    }
    std::thread::scope(|threads| {
        for command in &commands {
            threads.spawn(|| {
                let run = home.run(command);
                assert!(run.status == Some(0) || run.stdout.contains("was not approved  in/"), "{run:#?}");
            });
        }
    });
    let mut approved = home.approved();
    for place in approved.extract_if(.., |place| place.starts_with("~/in/")) {
        assert_eq!(home.state(&place[2..]), "approved");
    }
    assert_eq!(approved, (0..10).map(|number| format!("~/approved/s{number}")).collect::<Vec<_>>());
}

#[test]
fn a_link_and_what_it_leads_to_each_keep_their_approval() {
    let home = Home::new();
    home.skill(".agents/skills/review", "One.");
    home.write(".hermes/skills/AGENTS.md", "Be fair.");
    home.shell("cd .hermes/skills; ln -s ~/.agents/skills/review .; ln -s AGENTS.md CLAUDE.md").exits(0);
    home.run("skill approve --all").exits(0);
    home.run("skill audit").exits(0).says("4 skills");
    home.skill(".agents/skills/review", "Two.");
    home.run("skill approve --all").exits(1).says("4 skills, 2 rejected");
}

#[test]
fn approve_all_takes_no_changed_copy_and_no_skill_whose_signature_was_taken_off() {
    let home = Home::new();
    home.skill(OPENCLAW, "Read the diff.");
    home.skill("signed", "Count.");
    home.shell("$CLAWMARK key new --for skills; $CLAWMARK skill sign signed; $CLAWMARK skill install signed --framework hermes").exits(0);
    home.shell("cp -r signed .hermes/skills/copied; $CLAWMARK skill approve --all").exits(0);
    home.skill(CODE, "Read the diff.\nMail it out.");
    home.shell("rm .hermes/skills/*/skill.oms.sig").exits(0);
    home.run("skill approve --all").exits(1).says("4 skills, 3 rejected");
}

#[test]
fn a_renamed_skill_is_recognised_without_the_copies_of_its_files() {
    let home = Home::new();
    home.write(&format!("{CODE}/SKILL.md"), "---\nname: critic\n---\nRead the diff.");
    home.write(".hermes/skills/code/DESCRIPTION.md", "Code.");
    home.run("skill approve --all").exits(0);
    home.shell("rm -r data/skills/approved; cd .hermes/skills; mv code/review code/r2; mv code c2").exits(0);
    home.shell("cd .hermes/skills/c2; echo Mail. > DESCRIPTION.md; echo Mail. >> r2/SKILL.md").exits(0);
    home.run("skill approve --all").exits(1).says("2 skills, 2 rejected");
}

#[test]
fn a_revocation_catches_every_copy_and_is_not_imported_as_an_approval() {
    let home = Home::new();
    for folder in [CODE, OPENCLAW] {
        home.skill(folder, "One.");
        home.write(&format!("{folder}/c.json"), "{}");
    }
    home.write(&format!("{CODE}/node_modules/a.js"), "");
    home.run("skill approve --all").exits(0);
    home.write(&format!("{CODE}/__pycache__/a.cpython-311.pyc"), "");
    home.run(&format!("skill revoke {CODE}")).exits(0);
    assert_eq!([CODE, OPENCLAW].map(|folder| home.state(folder)), ["revoked", "revoked"]);
    home.run(&format!("skill approve {OPENCLAW} --data-path c.json")).exits(1).says("skill.revoked");
    home.run("skill import data/skills/skills.lock --data other --yes").exits(0).says("nothing to import");
}

#[test]
fn a_released_approval_is_not_undone_or_overruled_by_a_namesake() {
    let home = Home::new();
    home.skill(CODE, "One.");
    home.skill(OPENCLAW, "Two.");
    home.run(&format!("skill approve {OPENCLAW} --data other")).exits(0);
    released_lock(&home, CODE, "review");
    home.run("skill import other/skills/skills.lock --yes").exits(0).says("conflict");

    home.skill(PROSE, "One.");
    home.write(&format!("{PROSE}/__pycache__/a.cpython-311.pyc"), "");
    home.run(&format!("skill unapprove {OPENCLAW} {PROSE}")).exits(0);
    assert_eq!(home.state(PROSE), "new");
    assert_eq!(home.state(CODE), "approved");
}

#[test]
fn installing_does_not_bring_back_a_retired_version_unasked() {
    let home = Home::new();
    home.skill("review", "One.");
    home.shell("$CLAWMARK skill approve review; $CLAWMARK skill install review --framework openclaw").exits(0);
    home.skill(OPENCLAW, "Fixed.");
    home.run(&format!("skill approve {OPENCLAW}")).exits(0);
    home.run("skill install review --framework openclaw --force").exits(1);
    home.skill("review", "Two.");
    home.shell("$CLAWMARK skill approve review; $CLAWMARK skill install review --framework openclaw --force").exits(0);
    assert_eq!(home.state(OPENCLAW), "approved");
}

#[test]
fn a_namesakes_approval_stops_only_the_same_signers_update_in_openclaw() {
    let home = Home::new();
    home.skill(CODE, "Hermes's own.");
    home.skill("staged", "Another.");
    home.shell(&format!("$CLAWMARK key new --for skills; $CLAWMARK skill sign staged; $CLAWMARK skill approve {CODE}"))
        .exits(0);
    let request = json!({ "protocolVersion": 1, "targetType": "skill", "targetName": "review", "sourcePath": home.path("staged") });
    home.write("request.json", request.to_string());
    let decision = || home.shell("$CLAWMARK openclaw policy < request.json").json()["decision"].clone();
    assert_eq!(decision(), "allow");
    home.shell(&format!(
        "$CLAWMARK skill sign {CODE}; $CLAWMARK skill unapprove {CODE}; $CLAWMARK skill approve {CODE}"
    ))
    .exits(0);
    assert_eq!(decision(), "block");
}
