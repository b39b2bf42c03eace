//! Signatures that survive publishing, with the real git as the judge of what is published.

use serde_json::json;

use crate::support::{Home, has_tool};

const COMMIT: &str = "git -c user.name=Test -c user.email=test@example.com commit --quiet --message Publish";

fn home() -> Home {
    let home = Home::new();
    home.skill("repo/skills/tidy", "Tidy up.");
    home.run("key new --for skills").exits(0);
    home
}

#[test]
fn a_clone_has_exactly_the_signed_files() {
    if !has_tool("git") {
        return;
    }
    for (hash, index_version) in [("sha1", 2), ("sha1", 4), ("sha256", 2)] {
        check_a_clone(hash, index_version);
    }
}

fn check_a_clone(hash: &str, index_version: u8) {
    let home = home();
    home.write("repo/.gitignore", "*.log\nbuild/\n/skills/tidy/top.txt\n.env\n");
    home.write("repo/skills/tidy/.gitignore", "!wanted.log\ndrafts\n");
    home.write(".config/git/ignore", "*.swp\n");
    let ignored = ["a.log", "build/junk.txt", "top.txt", ".env", "drafts/a.md", "a.swp", "mine.txt"];
    for path in ignored.iter().chain(&["wanted.log", "build/forced.txt", "sub/top.txt"]) {
        home.write(&format!("repo/skills/tidy/{path}"), "Text.");
    }
    home.shell(&format!(
        "cd repo; git init --quiet --object-format={hash}; echo mine.txt >> .git/info/exclude
         git add --force .gitignore skills/tidy/SKILL.md skills/tidy/build/forced.txt; git update-index --index-version {index_version}
         $CLAWMARK skill sign skills/tidy; git add .; {COMMIT}; git clone --quiet . ../clone"
    ))
    .exits(0);
    assert_eq!(home.state("repo/skills/tidy"), "verified");
    let clone = home.run("skill verify clone/skills/tidy --json").exits(0).json();
    assert_eq!(clone["ignored"], json!([".gitignore"]));
}

#[test]
fn a_repository_that_ignores_the_whole_skill_has_no_say() {
    let home = home();
    home.write("repo/.git/HEAD", "");
    home.write("repo/.gitignore", "*\n");
    home.write("repo/skills/tidy/run.sh", "");
    assert_eq!(home.run("skill sign repo/skills/tidy --json").exits(0).json()["ignored"], json!([]));
}

#[test]
fn litter_and_what_is_excluded_are_not_signed() {
    let home = home();
    for path in [".DS_Store", "tests/a.txt", "b.tmp", ".venv/pyvenv.cfg"] {
        home.write(&format!("repo/skills/tidy/{path}"), "");
    }
    home.run("skill sign repo/skills/tidy --exclude tests --exclude *.tmp").exits(0);
    home.shell("cd repo/skills/tidy; rm -r .DS_Store tests b.tmp .venv").exits(0);
    assert_eq!(home.state("repo/skills/tidy"), "verified");
}

#[test]
fn a_secret_is_refused() {
    let home = home();
    home.write("repo/skills/tidy/key.pem", home.read("data/keys/skills.pem"));
    home.run("skill sign repo/skills/tidy").exits(1).says("pack.secret").says("--allow-secrets-at key.pem");
    assert!(!home.path("repo/skills/tidy/skill.oms.sig").exists());
    home.run("skill sign repo/skills/tidy --exclude key.pem").exits(0);
}

#[test]
fn the_author_is_told_of_files_that_installers_drop() {
    let home = home();
    for path in ["rules/metadata.json", ".editorconfig", "README.md"] {
        home.write(&format!("repo/skills/tidy/{path}"), "");
    }
    let report = home.run("skill sign repo/skills/tidy --json").exits(0).json();
    assert_eq!(report["often_dropped"], json!([".editorconfig", "rules/metadata.json"]));
    home.run("skill sign repo/skills/tidy").exits(0).says("rules/metadata.json").says("--exclude");
}
