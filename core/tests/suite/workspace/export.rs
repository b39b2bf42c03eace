use std::fs;

use clawmark::bundle::Omission;
use clawmark::workspace::{ExportReport, Exporter};

use super::{Move, OWNER, SCRIPT, exporter, list, restorer};
use crate::support::{assert_refused, threads};

fn left(report: &ExportReport) -> Vec<(&str, Omission)> {
    report.details().left_out.iter().map(|left| (&*left.path, left.why)).collect()
}

#[test]
fn the_core_follows_the_persona_and_skills_alone_even_through_a_restore() {
    let agent = Move::new();
    let core_of = |folder: &str, entropy, now: &str| {
        let exporter = Exporter::new(&OWNER, now.parse().unwrap(), [entropy; 8]).work(threads(2));
        let report = exporter.export(agent.path(folder), agent.path(&format!("{entropy}.claw"))).unwrap();
        report.details().bundle.as_ref().unwrap().core_hash
    };
    agent.carry(exporter());
    let first = core_of("old", 2, "2027-01-01T00:00:00Z");
    agent.write("new/memory/2027-01-02.md", "More.");
    agent.set_mode("new/MEMORY.md", 0o755);
    agent.write("new/.env", "API_KEY=1");
    assert_eq!(core_of("new", 3, "2028-01-01T00:00:00Z"), first);

    agent.set_mode(&format!("new/{SCRIPT}"), 0o644);
    assert_ne!(core_of("new", 4, "2028-01-01T00:00:00Z"), first);
    agent.write("old/SOUL.md", "Another.");
    assert_ne!(core_of("old", 5, "2028-01-01T00:00:00Z"), first);
}

#[test]
fn names_beyond_ascii_and_odd_bytes_arrive_as_they_were() {
    let agent = Move::new();
    agent.write("old/memory/灵屿 🦀.md", b"\xFF\0\r\n");
    agent.write("old/skills/cafe\u{301}/SKILL.md", "");
    assert_eq!(agent.carry(exporter()), agent.tree("old"));
}

#[test]
fn a_name_that_is_not_unicode_is_refused() {
    use std::os::unix::ffi::OsStrExt;
    let agent = Move::new();
    fs::write(agent.path("old/memory").join(std::ffi::OsStr::from_bytes(b"caf\xE9.md")), "").unwrap();
    assert_refused(&agent.export(exporter()), "archive.ambiguous", "Rename it");
}

#[test]
fn a_nested_repository_travels_without_its_history() {
    let agent = Move::new();
    agent.write("old/.git/config", "[core]");
    agent.write("old/skills/greet/.git/config", "[core]");
    agent.write("old/skills/greet/.gitignore", "*.log");
    let report = agent.export(exporter());
    assert_eq!(left(&report), [(".git/", Omission::Litter), ("skills/greet/.git/", Omission::Litter)]);
    assert!(agent.carry(exporter()).contains_key("skills/greet/.gitignore"));
}

#[test]
fn a_linked_skill_travels_as_a_copy_and_without_its_credentials() {
    let agent = Move::new();
    agent.write("elsewhere/SKILL.md", "Linked.");
    agent.write("elsewhere/.env", "A=1");
    agent.link("old/skills/linked", "elsewhere");
    let report = agent.export(exporter());
    assert_eq!(report.details().followed, ["skills/linked"]);
    assert_eq!(left(&report), [("skills/linked/.env", Omission::Credential)]);
    assert_eq!(agent.carry(exporter())["skills/linked/SKILL.md"], b"Linked.");
    assert!(!agent.path("new/skills/linked").is_symlink());
}

#[test]
fn any_other_link_is_refused_unless_it_is_to_be_followed() {
    let agent = Move::new();
    agent.write("diary.txt", "Private.");
    agent.link("old/skills/greet/notes.txt", "diary.txt");
    assert_refused(&agent.export(exporter()), "export.link", "neither a skill nor a part of this agent");
    assert_eq!(agent.carry(exporter().follow_links(true))["skills/greet/notes.txt"], b"Private.");

    for (target, fault) in [("old/skills", "a folder that holds it"), ("gone", "leads nowhere")] {
        agent.link("old/skills/odd", target);
        assert_refused(&agent.export(exporter().follow_links(true)), "export.link", fault);
        fs::remove_file(agent.path("old/skills/odd")).unwrap();
    }
}

#[test]
fn a_credential_or_chat_log_stays_whatever_is_asked() {
    let agent = Move::new();
    agent.write("id_rsa", "private");
    agent.link("old/memory/harmless.md", "id_rsa");
    agent.write("old/memory/2026-08-02-chat.md", "# Session: 2026-08-02\n\n- **Session Key**: agent:main\nprivate");
    agent.write("old/skills/greet/.ENV.local", "private");
    agent.write("old/projects/auth.json", "private");
    agent.write("old/projects/plan.md", "A plan.");
    let included = list(["projects"]);
    let files = agent.carry(exporter().allow_secrets(true).follow_links(true).include(&included));
    assert!(files.contains_key("projects/plan.md"));
    assert!(!files.values().any(|content| content.ends_with(b"private")));

    let included = list(["projects/auth.json"]);
    let error = exporter().include(&included).export(agent.path("old"), agent.path("other.claw")).unwrap_err();
    assert!(error.to_string().contains("credentials, which are never exported"), "{error}");
}

#[test]
fn a_refused_export_writes_nothing() {
    let agent = Move::new();
    agent.write("old/memory/note.md", "password: tr0ub4dor&3");
    let before = agent.tree("");
    assert_refused(&agent.export(exporter()), "export.secret", "line 1");
    assert_eq!(agent.tree(""), before);
}

#[test]
fn a_bundle_inside_the_memory_is_not_packed_into_itself() {
    let agent = Move::new();
    let export = || exporter().export(agent.path("old"), agent.path("old/memory/agent.claw")).unwrap();
    assert_eq!(export().details().taken, export().details().taken);
}

#[test]
fn included_paths_are_remembered_through_a_restore() {
    let agent = Move::new();
    agent.write("old/cron/jobs.json", "[]");
    let first = agent.export(exporter().include(&list(["cron"]))).into_result().unwrap();
    agent.restore(restorer()).into_result().unwrap();
    let again = exporter().export(agent.path("new"), agent.path("again.claw")).unwrap();
    assert!(again.details().taken.iter().any(|file| file.path == "cron/jobs.json"));
    assert_eq!(again.proof().unwrap().integrity().core_hash, first.integrity().core_hash);

    std::fs::remove_dir_all(agent.path("old/cron")).unwrap();
    assert!(agent.export(exporter()).is_accepted());
}

#[test]
fn included_code_and_settings_are_signed_by_the_owner() {
    let agent = Move::new();
    let included = list(["hooks", "openclaw.json"]);
    let core = || agent.export(exporter().include(&included)).into_result().unwrap().integrity().core_hash;
    let files = ["old/hooks/start.sh", "old/openclaw.json"];
    for name in files {
        agent.write(name, "first");
    }
    for name in files {
        let before = core();
        agent.write(name, "second");
        assert_ne!(core(), before, "{name}");
    }
    agent.set_mode(files[0], 0o755);
    agent.carry(exporter());
    assert_ne!(agent.mode("new/hooks/start.sh") & 0o100, 0);
}

#[test]
fn a_link_does_not_lead_to_credentials_or_chat_logs_outside() {
    let agent = Move::new();
    for (link, target) in [("a.json", "outside/credentials/chat.json"), ("b.txt", "outside/sessions/1.jsonl")] {
        agent.write(target, "private");
        agent.link(&format!("old/memory/{link}"), target);
    }
    assert!(!agent.carry(exporter().follow_links(true)).values().any(|content| content == b"private"));
}

#[test]
fn a_workspace_is_not_taken_for_another_frameworks() {
    let agent = Move::new();
    let mistaken = exporter().framework(clawmark::workspace::Framework::Hermes);
    let error = mistaken.export(agent.path("old"), agent.path("agent.claw")).unwrap_err();
    assert!(error.to_string().contains("its files belong to OpenClaw, not to Hermes"), "{error}");
}

#[test]
fn what_is_excluded_stays_even_if_it_is_included_or_linked() {
    let agent = Move::new();
    agent.write("old/projects/plans/a.md", "");
    agent.write("old/projects/plans/drafts/b.md", "");
    agent.write("old/projects/other.md", "");
    agent.write("shared/SKILL.md", "");
    agent.link("old/skills/linked", "shared");
    let (included, excluded) = (list(["projects/plans"]), list(["drafts/", "linked/"]));
    let files = agent.carry(exporter().include(&included).exclude(&excluded));
    let extra: Vec<_> = files.keys().filter(|path| path.contains("projects") || path.contains("linked")).collect();
    assert_eq!(extra, ["projects/plans/a.md"]);
}

#[test]
fn no_backup_is_exported() {
    let agent = Move::new();
    for folder in ["skills/writing/.clawmark/.archive/1", "memory/.clawmark/backups/1"] {
        agent.write(&format!("old/{folder}/private.txt"), "Mine.");
    }
    assert!(!agent.carry(exporter()).keys().any(|name| name.ends_with("private.txt")));
}
