//! What verifying and installing do to the files on disk: bytecode, backups and staging.

use std::fs;
use std::ops::ControlFlow;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::Path;

use clawmark::fs::IfExists;
use clawmark::skill::{Lock, Mode, Policy, SIGNATURE_FILE, SkillReport, Status, Verifier};
use clawmark::{Code, Digest, Error, Progress};

use crate::skills::{Desk, key};
use crate::support::{assert_refused, cases, codes, now, read_tree, threads};

const CACHE: &str = "notes/scripts/__pycache__/helper.cpython-311.pyc";

impl Desk {
    fn audit(&self) -> SkillReport {
        Verifier::new(&self.policy(), now()).installed(true).verify(self.path("notes")).unwrap()
    }

    /// Signed by a trusted key, while `scripts/__pycache__` was there. So the signature leaves that folder out.
    fn signed_after_a_run() -> Self {
        let desk = Self::new();
        desk.write("notes/scripts/helper.py", "");
        desk.write(CACHE, "");
        desk.sign().into_result().unwrap();
        desk.trust(&key().public_pem());
        desk
    }

    fn install(&self, out: &str, if_exists: IfExists) -> Result<SkillReport, Error> {
        Verifier::new(&lenient(), now()).install(self.path("notes"), self.path(out), if_exists)
    }

    fn names_in(&self, folder: &str) -> Vec<String> {
        let mut names: Vec<_> = self
            .path(folder)
            .read_dir()
            .unwrap()
            .map(|entry| entry.unwrap().file_name().into_string().unwrap())
            .collect();
        names.sort();
        names
    }
}

fn lenient() -> Policy {
    let mut policy = Policy::default();
    policy.mode = Mode::Audit;
    policy
}

#[test]
fn an_audit_removes_bytecode_whether_or_not_the_signer_left_it_out() {
    let (desk, elsewhere) = (Desk::signed_after_a_run(), "notes/__pycache__/main.cpython-313.opt-1.pyc");
    assert!(desk.verify().is_accepted() && desk.path(CACHE).exists(), "a plain verdict changes nothing");
    desk.write(elsewhere, "");
    desk.write("notes/scripts/__pycache__/notes.txt", "No cache.");
    assert_eq!(desk.audit().details().status, Status::Verified);
    assert!(!desk.path(CACHE).exists() && !desk.path(elsewhere).exists());
    assert_eq!(desk.names_in("notes/scripts/__pycache__"), ["notes.txt"]);
}

#[test]
fn an_approval_that_pinned_bytecode_holds_once_it_is_removed() {
    let desk = Desk::new();
    desk.write(CACHE, "As it was approved.");
    desk.approve();
    desk.write(CACHE, "Other code.");
    assert!(desk.verify().has(&Code::SkillChanged));
    assert!(desk.audit().is_accepted() && !desk.path(CACHE).exists());
    assert!(desk.verify().is_accepted());
}

#[test]
fn what_only_looks_like_a_cache_is_judged_and_stays() {
    for path in ["notes/helper.pyc", "notes/__pycache__/helper.pyc", "notes/__pycache__/a.b.pyc/__init__.py"] {
        let desk = Desk::signed_after_a_run();
        desk.write(path, "");
        assert_eq!(codes(&desk.audit()), ["skill.file_added"]);
        assert!(desk.path(path).exists());
    }
}

#[test]
fn nothing_is_removed_through_a_link_and_no_link_to_code_passes() {
    for (link, target) in [
        ("notes/__pycache__", "outside"),
        ("notes/scripts/__pycache__/package", "outside"),
        ("notes/scripts/__pycache__/b.pyc", "outside/a.pyc"),
    ] {
        let desk = Desk::signed_after_a_run();
        desk.write("outside/a.pyc", "");
        symlink(desk.path(target), desk.path(link)).unwrap();
        assert_eq!(codes(&desk.audit()), ["skill.link"]);
        assert!(desk.path("outside/a.pyc").exists());
    }
}

#[test]
fn bytecode_stays_in_a_folder_that_is_no_skill_and_in_one_that_is_only_copied() {
    let desk = Desk::signed_after_a_run();
    let policy = desk.policy();
    let installed = Verifier::new(&policy, now()).installed(true);
    assert!(installed.install(desk.path("notes"), desk.path("out"), IfExists::Fail).unwrap().is_accepted());
    assert!(!installed.verify(desk.path("notes/scripts")).unwrap().is_accepted());
    assert!(desk.path(CACHE).exists() && !desk.path("out/scripts/__pycache__").exists());
}

#[test]
fn bytecode_that_is_only_listed_cannot_be_removed_and_so_does_not_pass() {
    let files = ["SKILL.md", "__pycache__/a.cpython-311.pyc"].map(|path| (path.to_owned(), Digest::of("")));
    assert!(
        Verifier::new(&Policy::default(), now()).installed(true).verify_listed(files, None).has(&Code::SkillBytecode)
    );
}

#[test]
fn code_that_the_signer_left_out_needs_an_approval_which_a_change_ends() {
    let python = ["scripts/__pycache__/a.py", ".github/deep/er/a.PYW", ".github/a.pyc", ".github/a.abi3.so"];
    for name in python.into_iter().chain([".github/a.js", ".github/a.sh"]) {
        let (desk, path) = (Desk::signed_after_a_run(), format!("notes/{name}"));
        desk.write(&path, "Read and approved.");
        assert_refused(&desk.audit(), "skill.unchecked_code", name);

        let (policy, approvals) = (desk.policy(), desk.approvals());
        let approving = Verifier::new(&policy, now()).installed(true).approving(&approvals);
        approving.verify(desk.path("notes")).unwrap().into_result().unwrap();
        assert!(desk.audit().is_accepted() && desk.verify().is_accepted());
        desk.write(&path, "Other code.");
        assert_eq!(codes(&desk.audit()), ["skill.changed", "skill.unchecked_code"]);
    }
}

#[test]
fn a_program_that_the_signer_left_out_is_known_by_its_mode_or_its_first_line() {
    for (text, mode, is_code) in [("@someone", 0o644, false), ("@someone", 0o755, true), ("#!/bin/sh", 0o644, true)] {
        let desk = Desk::signed_after_a_run();
        for path in ["notes/.github/tool", "outside"] {
            desk.write(path, text);
            fs::set_permissions(desk.path(path), PermissionsExt::from_mode(mode)).unwrap();
        }
        symlink("tool", desk.path("notes/.github/alias")).unwrap();
        assert_eq!(codes(&desk.audit()), Vec::from_iter(is_code.then_some("skill.unchecked_code")));
        symlink(desk.path("outside"), desk.path("notes/.github/link")).unwrap();
        assert_eq!(desk.audit().has(&Code::SkillLink), is_code);
    }
}

#[test]
fn an_approval_and_a_revocation_that_took_model_sig_for_an_ordinary_file_still_count() {
    let desk = Desk::new();
    desk.write("notes/.gitignore", "*.tmp");
    desk.sign().into_result().unwrap();
    fs::rename(desk.path("notes").join(SIGNATURE_FILE), desk.path("notes/model.sig")).unwrap();
    let files = read_tree(&desk.path("notes")).into_iter().map(|(path, bytes)| (path, Digest::of(bytes)));
    let unsigned = Verifier::new(&Policy::default(), now()).verify_listed(files, None);
    desk.trust(&key().public_pem());
    assert_eq!(desk.verify().details().status, Status::Verified);
    desk.trust(&format!("revoked {}", unsigned.details().digest.unwrap()));
    assert_eq!(codes(&desk.verify()), ["skill.revoked"]);

    let mut policy = Policy::default();
    policy.lock = Lock::load(cases("fixtures/skills/with-model-sig.lock")).unwrap();
    let mut files = read_tree(&cases("fixtures/skills/notes"));
    let signature = fs::read(cases("fixtures/skills/key.sig")).unwrap();
    files.insert("model.sig".to_owned(), signature.clone());
    let files = files.into_iter().map(|(path, bytes)| (path, Digest::of(bytes)));
    assert!(Verifier::new(&policy, now()).verify_listed(files, Some(&signature)).is_accepted());
}

#[test]
fn what_is_replaced_is_kept_outside_the_folder_of_skills() {
    let desk = Desk::new();
    for (number, out) in (1..).zip(["home/skills/notes", "home/skills/notes", "home/skills/writing/notes"]) {
        desk.write(&format!("{out}/SKILL.md"), "Old.");
        desk.write(&format!("{out}/.git/work"), format!("Week {number}."));
        let before = read_tree(&desk.path(out));
        let backup = desk.install(out, IfExists::Replace).unwrap().details().backup.clone().unwrap();
        assert!(backup.ends_with(&format!("home/.clawmark/.archive/{number}/notes")), "{backup}");
        assert_eq!(
            (read_tree(Path::new(&backup)), read_tree(&desk.path(out))),
            (before, read_tree(&desk.path("notes")))
        );
    }
    assert_eq!(fs::read(desk.path("home/.clawmark/.archive/.gitignore")).unwrap(), b"*\n");
    assert_eq!(desk.names_in("home"), [".clawmark", "skills"]);
    assert_eq!(desk.names_in("home/skills"), ["notes", "writing"]);
}

#[test]
fn a_link_is_replaced_itself_and_never_written_through() {
    for target in ["work", "empty", "nowhere"] {
        let desk = Desk::new();
        desk.write("work/SKILL.md", "Mine.");
        fs::create_dir(desk.path("empty")).unwrap();
        symlink(desk.path(target), desk.path("link")).unwrap();
        assert!(matches!(desk.install("link", IfExists::Fail), Err(Error::Exists(_))));
        let backup = desk.install("link/", IfExists::Replace).unwrap().details().backup.clone().unwrap();
        assert_eq!(fs::read_link(backup).unwrap(), desk.path(target));
        assert!(!desk.path("link").is_symlink() && desk.path("link/SKILL.md").exists());
        assert_eq!(fs::read(desk.path("work/SKILL.md")).unwrap(), b"Mine.");
        assert!(desk.names_in("empty").is_empty() && !desk.path("nowhere").exists());
    }
}

#[test]
fn nothing_is_replaced_if_it_cannot_be_kept() {
    let desk = Desk::new();
    desk.write("out/SKILL.md", "Mine.");
    symlink(desk.path("notes"), desk.path(".clawmark")).unwrap();
    assert!(desk.install("out", IfExists::Replace).unwrap_err().to_string().contains(".clawmark"));
    assert_eq!(fs::read(desk.path("out/SKILL.md")).unwrap(), b"Mine.");
    assert_eq!(desk.names_in("notes"), ["SKILL.md"]);
}

#[test]
fn an_install_removes_abandoned_staging_and_spares_that_of_one_under_way() {
    let desk = Desk::new();
    desk.write("home/skills/.clawmark-staging-a/new/SKILL.md", "Half");
    desk.write("home/.clawmark-staging-b/.archive/new/SKILL.md", "Half");
    desk.write("mine/work", "");
    symlink(desk.path("mine"), desk.path("home/.clawmark-staging-link")).unwrap();
    let meanwhile = |_: Progress| {
        assert!(desk.names_in("home/skills").is_empty(), "nothing is staged among the skills");
        desk.install("home/skills/second", IfExists::Fail).map(drop).unwrap();
        ControlFlow::Continue(())
    };
    let policy = lenient();
    let first = Verifier::new(&policy, now()).work(threads(1).observed_by(&meanwhile));
    first.install(desk.path("notes"), desk.path("home/skills/first"), IfExists::Fail).map(drop).unwrap();
    assert_eq!(desk.names_in("home"), [".clawmark-staging-link", "skills"]);
    assert_eq!(desk.names_in("home/skills"), ["first", "second"]);
    assert!(desk.path("mine/work").exists());
}

#[test]
fn settings_behind_a_dangling_link_are_an_error() {
    for link in ["data", "data/skills", "data/skills/trust.pem", "data/skills/skills.lock", "data/skills/policy.json"] {
        let desk = Desk::new();
        fs::create_dir_all(desk.path(link).parent().unwrap()).unwrap();
        symlink("unmounted", desk.path(link)).unwrap();
        let error = Policy::load(desk.path("data/skills")).unwrap_err().to_string();
        assert!(error.contains(&format!("{link}: it is a link")), "{error}");
    }
}

#[test]
fn a_verdict_knows_which_files_it_says_nothing_about() {
    let desk = Desk::signed_after_a_run();
    for added in ["notes/_meta.json", "notes/.git/config", "notes/.github/ci.yml", "elsewhere.md"] {
        desk.write(added, "");
    }
    let report = desk.verify();
    let (skill, folder) = (report.details(), desk.path("notes"));
    assert!(report.is_accepted());
    assert_eq!(skill.unchecked_when_copied().collect::<Vec<_>>(), [".github", "scripts/__pycache__"]);

    for checked in ["SKILL.md", "./scripts/helper.py"] {
        assert!(!skill.is_unchecked(&folder, checked) && !skill.is_unchecked(&folder, folder.join(checked)));
    }
    for unchecked in ["_meta.json", ".git/config", ".github/ci.yml", SIGNATURE_FILE, "../elsewhere.md"] {
        assert!(skill.is_unchecked(&folder, unchecked) && skill.is_unchecked(&folder, folder.join(unchecked)));
    }
    assert!(skill.is_unchecked(&folder, desk.path("elsewhere.md")));

    // A second name stands in for the other spellings that a case-insensitive file system accepts.
    fs::hard_link(desk.path("notes/_meta.json"), desk.path("notes/_META.json")).unwrap();
    assert!(skill.is_unchecked(&folder, "_META.json"));
}
