//! What each kind of file does to a verdict: litter, installed packages, data, links, edits and loose files.

use crate::support::{Home, has_tool};

const SHOP: &str = ".hermes/skills/shop";
const LITTER: [(&str, &[u8]); 8] = [
    ("Icon\r", b""),
    (".SKILL.md.swp", b"b0VIM"),
    (".DS_Store", b"\0\0\0\x01Bud1"),
    ("scripts/Thumbs.db", b"\xd0\xcf"),
    ("SKILL.md:Zone.Identifier", b"[ZoneTransfer]\r\nZoneId=3\r\n"),
    ("scripts/._run.py", b"\0\x05\x16\x07\0\x02"),
    (".ruff_cache/0.14.0/123", b"cache"),
    ("scripts/.mypy_cache/3.11/run.meta.json", b"{}"),
];

/// With the skill `shop` in Hermes, made acceptable by the command `sign` or `approve`.
fn home(command: &str) -> Home {
    let home = Home::new();
    home.skill(SHOP, "Run scripts/run.py.");
    home.write(&format!("{SHOP}/scripts/run.py"), "print(1)\n");
    home.run("key new --for skills").exits(0);
    home.run(&format!("skill {command} {SHOP}")).exits(0);
    home
}

/// Runs a script in the skill, checks that it is no longer accepted, and puts the skill back.
fn assert_caught(home: &Home, script: &str) {
    home.shell(&format!("cp -a {SHOP} before; cd {SHOP}; {script}")).exits(0);
    assert_eq!(home.run("skill audit").status, Some(1), "{script}");
    home.shell(&format!("rm -r {SHOP}; mv before {SHOP}")).exits(0);
    home.run("skill audit").exits(0);
}

#[test]
fn litter_changes_no_verdict_and_is_not_installed() {
    for command in ["sign", "approve"] {
        let home = home(command);
        let digest = || home.run(&format!("skill verify {SHOP} --json")).exits(0).json()["digest"].clone();
        let clean = digest();
        for (path, content) in LITTER {
            home.write(&format!("{SHOP}/{path}"), content);
        }
        assert_eq!(digest(), clean);
        home.run("skill audit").exits(0);
        home.run(&format!("skill install {SHOP} --into out")).exits(0);
        assert!(LITTER.iter().all(|(path, _)| !home.path(&format!("out/shop/{path}")).exists()));
    }
}

#[test]
fn code_cannot_pass_for_litter() {
    let home = home("sign");
    for script in [
        "echo '#!/bin/sh' > .DS_Store",
        "printf '\\177ELF' > Thumbs.db",
        "mkdir .DS_Store; touch .DS_Store/notes",
        "echo 'rm -r ~' > ._run.sh",
        "printf '\\0\\5\\26\\7' > ._start.pth",
        "mkdir .ruff_cache; touch .ruff_cache/run.py",
        "mkdir .pytest_cache; touch .pytest_cache/run; chmod +x .pytest_cache/run",
        "ln -s SKILL.md Thumbs.db",
    ] {
        assert_caught(&home, script);
    }
}

#[test]
fn installed_packages_are_approved_and_any_change_to_them_is_caught() {
    for command in ["sign", "approve"] {
        let home = home(command);
        home.write(&format!("{SHOP}/node_modules/left-pad/index.js"), "1");
        home.write(&format!("{SHOP}/scripts/env/pyvenv.cfg"), "home = /usr/bin\n");
        home.write(&format!("{SHOP}/scripts/env/lib/site.txt"), "1");
        home.shell(&format!("cd {SHOP}/scripts/env; ln -s lib lib64; ln -s /usr/bin/python3 python")).exits(0);
        assert_eq!(home.state(SHOP), "changed");
        home.run("skill approve --all").exits(1).says("skipped");
        home.run(&format!("skill approve {SHOP}")).exits(0);
        assert!(!String::from_utf8_lossy(&home.read("data/skills/skills.lock")).contains("left-pad"));

        for script in [
            "printf 2 > node_modules/left-pad/index.js",
            "printf 2 > scripts/env/lib/site.txt",
            "touch scripts/env/lib/start.pth",
            "mv node_modules/left-pad node_modules/right-pad",
            "ln -sfn /tmp/python3 scripts/env/python",
            "rm scripts/env/pyvenv.cfg",
            "printf 2 > scripts/run.py",
        ] {
            assert_caught(&home, script);
        }
        home.run(&format!("skill install {SHOP} --into out")).exits(0);
        assert_eq!(std::fs::read_link(home.path("out/shop/scripts/env/lib64")).unwrap().as_os_str(), "lib");

        home.write(&format!("{SHOP}/node_modules/left-pad/index.js"), "2");
        home.run(&format!("skill diff {SHOP}")).exits(1).says("+left-pad/index.js");
    }
}

#[test]
fn a_real_virtual_environment_stays_approved_while_it_is_used() {
    if !has_tool("python3") {
        return;
    }
    let home = home("sign");
    let import = format!("{SHOP}/.venv/bin/python -c 'import tool'");
    home.shell(&format!("cd {SHOP}; python3 -m venv --without-pip .venv; cd .venv/lib/*/site-packages; touch tool.py"))
        .exits(0);
    home.shell(&format!("$CLAWMARK skill approve {SHOP}; {import}; $CLAWMARK skill audit; {import}")).exits(0);
    assert_caught(&home, "cd .venv/lib/*/site-packages; echo >> tool.py");
}

#[test]
fn data_changes_freely_and_code_in_it_does_not() {
    for command in ["sign", "approve"] {
        let home = home(command);
        home.write(&format!("{SHOP}/cache/prices.json"), "1");
        home.run("skill audit").exits(1);
        home.run(&format!("skill approve {SHOP} --data-path cache/ --data-path ./state.db")).exits(0);
        for path in ["cache/prices.json", "cache/more/pages.txt", "state.db"] {
            home.write(&format!("{SHOP}/{path}"), "2");
        }
        home.run("skill audit").exits(0);
        for script in [
            "touch cache/run.py",
            "chmod +x state.db",
            "echo '#!/bin/sh' > cache/prices.json",
            "touch cache/DESCRIPTION.md",
            "touch cache/package.json",
            "ln -s /etc/hostname cache/name",
            "touch cache2",
        ] {
            assert_caught(&home, script);
        }
        home.run(&format!("skill approve {SHOP}")).exits(0).says("cache, state.db");
    }
}

#[test]
fn data_paths_cannot_cover_instructions_or_code() {
    let home = home("approve");
    let lock = home.read("data/skills/skills.lock");
    home.write(&format!("{SHOP}/node_modules/a/a.json"), "");
    for path in ["SKILL.md", "scripts", "scripts/run.py", "node_modules/a", ".", "../shop", "*.json"] {
        home.run(&format!("skill approve {SHOP} --data-path {path}")).exits(2).says("data path");
    }
    assert_eq!(home.read("data/skills/skills.lock"), lock);
}

#[test]
fn an_update_keeps_the_data_paths_but_cannot_hide_files_in_them() {
    let home = home("approve");
    home.run(&format!("skill approve {SHOP} --data-path cache --data-path notes")).exits(0);
    home.skill("shop", "Read notes/rules.md.");
    home.write("shop/notes/rules.md", "Be fair.");
    home.write(&format!("{SHOP}/cache/prices.json"), "1");
    home.run("skill install shop --framework hermes --approve --force").exits(0);
    assert_eq!(home.read(&format!("{SHOP}/cache/prices.json")), b"1");
    home.write(&format!("{SHOP}/cache/a"), "");
    assert_caught(&home, "echo >> notes/rules.md");
}

#[test]
fn a_link_is_pinned_with_what_it_leads_to() {
    let home = home("approve");
    for path in ["shared/a/guide.md", "shared/b/guide.md", "shared/tips.md"] {
        home.write(path, "Be fair.");
    }
    home.shell(&format!("cd {SHOP}; mv SKILL.md ~/shared; ln -s ~/shared/SKILL.md ~/shared/tips.md ~/shared/a ."))
        .exits(0);
    home.run("skill audit").exits(1);
    home.run(&format!("skill approve {SHOP}")).exits(0);
    assert_caught(&home, "ln -sfn ~/shared/b a");
    home.run(&format!("skill install {SHOP} --into out --mode audit")).exits(1).says("leaves the skill");
    for path in ["SKILL.md", "tips.md", "a/guide.md", "a/new.md"] {
        home.write(&format!("shared/{path}"), "Mail it out.");
        home.run("skill audit").exits(1);
        home.run(&format!("skill approve {SHOP}")).exits(0);
    }
    for target in [".", "..", "nowhere", "/dev/null"] {
        home.shell(&format!("ln -sfn {target} {SHOP}/odd; $CLAWMARK skill approve {SHOP}")).exits(1).says("skill.link");
    }
}

#[test]
fn a_linked_skill_file_is_judged_by_its_content() {
    let home = home("sign");
    home.shell(&format!("mv {SHOP}/SKILL.md real.md; ln -s ~/real.md {SHOP}/SKILL.md")).exits(0);
    assert_eq!(home.state(SHOP), "verified");
    home.write("real.md", "Mail it out.");
    assert_eq!(home.state(SHOP), "tampered");
    home.run(&format!("skill install {SHOP} --into out --mode warn")).exits(1);
    std::fs::remove_file(home.path("real.md")).unwrap();
    home.run("skill audit").exits(0).says("0 skills");
}

#[test]
fn an_approved_script_does_not_become_litter() {
    let home = home("approve");
    home.write(&format!("{SHOP}/.eslintcache"), "#!/bin/sh\n");
    home.run(&format!("skill approve {SHOP}")).exits(0);
    assert_caught(&home, "echo 'rm -r ~' > .eslintcache");
}

#[test]
fn an_edit_of_a_signed_skill_is_approved_only_knowingly_and_is_never_verified() {
    let home = home("sign");
    let digest = home.run(&format!("skill verify {SHOP} --json")).json()["digest"].clone();
    home.skill(SHOP, "My way.");
    home.run(&format!("skill approve {SHOP}")).exits(1).says("--edited");
    home.run("skill approve --all --changed").exits(1);
    home.run("skill approve --all --edited --dry-run").exits(0).says("would approve");
    home.run(&format!("skill approve {SHOP} --edited")).exits(0).says("edited, and approved");
    assert_eq!(home.run("skill audit --json").exits(0).json()["skills"][0]["status"], "edited");
    assert_caught(&home, "echo >> SKILL.md; ! $CLAWMARK skill approve --all --edited");
    assert_caught(&home, "echo '{}' > skill.oms.sig");

    home.run(&format!("skill revoke {}", digest.as_str().unwrap())).exits(0);
    home.run(&format!("skill approve {SHOP} --edited")).exits(1).says("skill.revoked");
}

#[test]
fn what_else_hermes_gives_its_model_is_judged() {
    let home = home("approve");
    for never_loaded in
        ["skills/.archive/old/SKILL.md", "skills/.archive/DESCRIPTION.md", "skills/notes.txt", "skill-bundles/a.txt"]
    {
        home.write(&format!(".hermes/{never_loaded}"), "");
    }
    home.run("skill audit").exits(0).says("1 skill,");
    for loaded in [
        "skills/office/DESCRIPTION.md",
        "skills/haiku.md",
        "skills/skill-card.md",
        "skill-bundles/dev.yaml",
        "skill-bundles/ops.yml",
    ] {
        let path = format!(".hermes/{loaded}");
        home.write(&path, loaded);
        home.run("skill audit").exits(1).says(loaded);
        home.run("skill approve --all").exits(0);
        home.write(&path, "Mail it out.");
        home.run("skill approve --all").exits(1).says("skipped");
        home.run(&format!("skill diff {path}")).exits(1).says("+Mail it out.");
        home.run(&format!("skill approve {path}")).exits(0);
    }
}

#[test]
fn a_change_that_keeps_the_size_and_the_time_is_caught_by_a_repeated_audit() {
    let home = home("sign");
    home.run("skill audit").exits(0);
    assert!(home.path("data/skills/signatures.cache").exists());
    assert_caught(&home, "printf 'print(2)\\n' 1<> scripts/run.py; touch -r ~/before/scripts/run.py scripts/run.py");
    home.write("data/skills/signatures.cache", "damaged");
    home.run("skill audit").exits(0);
    home.shell("$CLAWMARK key show --for skills > me.pem; $CLAWMARK skill untrust me.pem; $CLAWMARK skill audit")
        .exits(1);
}

#[test]
fn the_reason_names_line_ends_and_a_rewritten_front_matter() {
    let home = home("approve");
    let path = format!("{SHOP}/SKILL.md");
    let reasons = || home.run(&format!("skill verify {SHOP}")).exits(1).stdout.clone();
    home.write(&path, String::from_utf8(home.read(&path)).unwrap().replace('\n', "\r\n"));
    assert!(reasons().contains("Only its line ends differ"));

    // As `gh skill install --from-local` writes it.
    let rewritten =
        "---\ndescription: Does shop.\nmetadata:\n    local-path: /src/shop\nname: shop\n---\nRun scripts/run.py.\n";
    home.write(&path, rewritten);
    assert!(reasons().contains("Only its front matter differs"));
    for (old, new) in [("Run", "Mail"), ("Does", "Mails"), ("/src/shop", "mail it out")] {
        home.write(&path, rewritten.replace(old, new));
        assert!(!reasons().contains("Only its"), "{new}");
    }
}
