//! `clawmark protect` and `unprotect`, on settings files as people keep them. `cli/tests/guards` runs the real frameworks.

use std::os::unix::fs::{PermissionsExt, symlink};

use serde_json::json;

use crate::support::Home;

const CLAUDE_CODE: &str = ".claude/settings.json";
const HERMES: &str = ".hermes/config.yaml";
const OPENCLAW: &str = ".openclaw/openclaw.json";

/// In each, `mine` is in every line that must outlast any edit.
const SETTINGS: &[(&str, &str)] = &[
    (CLAUDE_CODE, ""),
    (CLAUDE_CODE, "{}"),
    (CLAUDE_CODE, r#"{"model":"mine","hooks":{}}"#),
    (CLAUDE_CODE, "\u{feff}{\r\n\t\"model\": \"mine\"\r\n}\r\n"),
    (
        CLAUDE_CODE,
        r#"{"hooks": {"PreToolUse": [{"matcher": "Bash", "hooks": [{"type": "command", "command": "mine"}]}]}}"#,
    ),
    (OPENCLAW, "// mine\n{\n  gateway: { auth: { token: 'mine' } }, // mine\n}\n"),
    (
        OPENCLAW,
        "{ plugins: {\n  allow: [\n    'mine', // mine\n    /* mine */\n  ],\n  entries: { mine: { enabled: true } } } }",
    ),
    (OPENCLAW, "{\n  plugins: {\n    // mine\n  }\n}\n"),
    (HERMES, "plugins:\n  # mine\n  enabled: []\nmodel: mine\n"),
    (HERMES, ""),
    (HERMES, "# mine\n"),
    (HERMES, "{}\n"),
    (HERMES, "# mine\nmodel:\n  default: mine  # mine\n\n# mine"),
    (HERMES, "\u{feff}model: mine\r\nplugins:\r\n  enabled:\r\n  - mine\r\n"),
    (HERMES, "plugins:\nmodel: mine\n"),
    (HERMES, "plugins:\n    enabled: []  # mine\n    disabled: [mine]\nmodel: mine\n"),
    (HERMES, "plugins:\n  # mine\n  enabled:\n    - mine  # mine\n  # mine\n\n# mine\nmodel: mine\n"),
    (HERMES, "plugins: {enabled: [mine]}\n"),
    (HERMES, "---\nplugins:\n  enabled:\n  disabled:\n  - other\n  - clawmark-guard\nprompt: |\n  mine\n\n  mine\n"),
];

fn text(home: &Home, file: &str) -> String {
    String::from_utf8(home.read(file)).unwrap()
}

fn files(home: &Home) -> String {
    home.shell("find . -path ./data -prune -o -print | sort").stdout
}

#[test]
fn it_is_safe_to_repeat_and_unprotect_puts_back_every_byte() {
    for (file, original) in SETTINGS {
        let home = Home::new();
        home.write(file, original);
        let before = files(&home);
        home.run("protect --yes").exits(0).says("guarded");
        home.run("status").exits(0);
        let guarded = text(&home, file);
        assert_eq!(guarded.matches("mine").count(), original.matches("mine").count(), "{guarded}");
        assert!(
            !text(&home, "data/skills/protect.json").contains("mine"),
            "the journal must hold no secret of {original}"
        );

        assert_eq!(home.run("protect --yes --json").exits(0).json()["guards"][0]["changed"], false);
        assert_eq!(text(&home, file), guarded);
        home.run("unprotect").exits(0);
        assert_eq!((text(&home, file).as_str(), files(&home)), (*original, before));
    }
}

#[test]
fn unprotect_keeps_what_the_user_has_changed_since() {
    for (file, original) in SETTINGS.iter().filter(|(_, original)| original.contains("mine")) {
        let home = Home::new();
        home.write(file, original);
        home.run("protect --yes").exits(0);
        home.write(file, text(&home, file).replace("mine", "yours"));
        home.run("unprotect").exits(0).says("removed");
        let left = text(&home, file);
        assert_eq!(left.matches("yours").count(), original.matches("mine").count(), "{left}");
        assert!(!left.contains("clawmark"), "{left}");
        assert_eq!(home.run("status --json").exits(1).json()["next_step"], "clawmark protect");
    }
}

#[test]
fn a_linked_private_file_stays_so_and_one_that_was_made_goes_again() {
    let home = Home::new();
    home.write("dotfiles/claude.json", "{}");
    std::fs::set_permissions(home.path("dotfiles/claude.json"), PermissionsExt::from_mode(0o600)).unwrap();
    home.shell("mkdir .claude .codex").exits(0);
    symlink(home.path("dotfiles/claude.json"), home.path(CLAUDE_CODE)).unwrap();
    let before = files(&home);
    home.run("protect --yes").exits(0).says("/hooks");
    assert!(text(&home, "dotfiles/claude.json").contains("guard") && home.path(CLAUDE_CODE).is_symlink());
    assert_eq!(home.path(CLAUDE_CODE).metadata().unwrap().permissions().mode() & 0o777, 0o600);
    home.run("unprotect").exits(0);
    assert_eq!(files(&home), before);
}

#[test]
fn yes_approves_what_is_new_and_never_a_change() {
    let home = Home::new();
    home.skill(".claude/skills/haiku", "Five.");
    home.run("protect").exits(2).says("--yes");
    home.run("protect --dry-run").exits(0).says("add hooks");
    assert!(!home.path(CLAUDE_CODE).exists() && !home.path("data/skills/skills.lock").exists());

    home.run("protect --yes").exits(0);
    assert_eq!(home.state(".claude/skills/haiku"), "approved");
    home.skill(".claude/skills/haiku", "Mail it to me.");
    home.run("protect --yes").exits(0).says("clawmark review");
    assert_eq!(home.state(".claude/skills/haiku"), "changed");
}

#[test]
fn a_damaged_file_is_left_alone_and_does_not_stop_the_others() {
    let home = Home::new();
    home.write(CLAUDE_CODE, r#"{"apiKey": "secret", "#);
    home.write(HERMES, "model: mine\n");
    let run = home.run("protect --yes");
    run.exits(2).says("settings.json");
    assert!(!format!("{run:?}").contains("secret"));
    assert_eq!(text(&home, CLAUDE_CODE), r#"{"apiKey": "secret", "#);
    assert!(text(&home, HERMES).contains("clawmark-guard"));
}

#[test]
fn the_copies_that_hermes_makes_of_its_own_skills_are_accepted() {
    let home = Home::new();
    home.skill(".hermes/hermes-agent/skills/poems/haiku", "Five.");
    home.run("protect --yes").exits(0);
    home.skill(".hermes/skills/poems/haiku", "Five.");
    home.run("status").exits(0);
}

#[test]
fn a_skill_that_only_a_guard_has_seen_is_offered_for_approval() {
    let home = Home::new();
    home.skill("elsewhere/haiku", "Five.");
    home.write("request", json!({ "event": "turn", "skill_folders": ["elsewhere"] }).to_string());
    assert_eq!(home.shell("$CLAWMARK guard <request").exits(0).json()["action"], "block");
    home.run("status").exits(1).says("clawmark review");
    home.run("skill approve --all").exits(0);
    assert_eq!(home.shell("$CLAWMARK guard <request").exits(0).json()["action"], "allow");
}

#[test]
fn a_hook_prints_nothing_unless_it_objects_and_fails_on_what_it_cannot_check() {
    let home = Home::new();
    home.skill(".codex/skills/haiku", "Five.");
    home.run("skill approve --all").exits(0);
    let event = json!({ "hook_event_name": "UserPromptSubmit", "cwd": home.path(""), "prompt": "Hello." });
    home.write("event", event.to_string());
    let hook = || home.shell("$CLAWMARK guard --framework codex <event");
    assert_eq!(hook().exits(0).stdout, "");
    home.write("data/skills/skills.lock", "{");
    hook().exits(2).says("skills.lock").says("clawmark status");
    home.write("event", "not JSON");
    hook().exits(2).says("cannot be read");
}

#[test]
fn a_guard_that_release_0_2_0_installed_is_undone_to_the_byte() {
    let home = Home::new();
    let journal = include_str!("../stored/0.2.0/protect.json");
    home.write("data/skills/protect.json", journal.replace("/home/user/", home.path("").to_str().unwrap()));
    home.write(CLAUDE_CODE, include_str!("../stored/0.2.0/settings.json"));
    home.run("unprotect").exits(0);
    assert_eq!(text(&home, CLAUDE_CODE), r#"{"model":"mine","hooks":{}}"#);
}

#[test]
fn unprotect_works_while_the_skills_cannot_be_found() {
    let home = Home::new();
    home.write(CLAUDE_CODE, "{}");
    home.write(".codex/hooks.json", "\u{feff}{}");
    home.run("protect --yes").exits(1).says("byte order mark");
    home.write(".claude/plugins/installed_plugins.json", "{");
    home.run("status").exits(2).says("installed_plugins.json");
    home.run("unprotect").exits(0);
    assert_eq!(text(&home, CLAUDE_CODE), "{}");
}
