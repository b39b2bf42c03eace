//! `clawmark status`

use serde_json::{Value, json};

use crate::support::{CLAWMARK, Home};

fn guards(status: &Value) -> Value {
    let present = status["agents"].as_array().unwrap().iter().filter(|agent| agent["present"] == true);
    present.map(|agent| json!([agent["name"], agent["guarded_at"], agent["mode"]])).collect()
}

#[test]
fn a_machine_without_agents_needs_nothing() {
    Home::new().run("status").exits(0).says("OpenClaw: not found").says("~/.hermes/skills");
}

#[test]
fn it_leads_from_one_step_to_the_next() {
    let home = Home::new();
    home.skill(".hermes/skills/haiku", "Five.");
    home.run("status").exits(1).says("1 new").says("clawmark review");
    home.run("protect --yes").exits(0);
    home.skill(".hermes/skills/ode", "Long.");
    home.run("status").exits(1).says("1 approved, 1 new").says("clawmark review");
    // The Python package's plugin may be gone after an update, with its name still in the list.
    home.write(".hermes/profiles/work/config.yaml", "plugins: {enabled: [clawmark]}\n");
    home.run("skill approve --all").exits(0);
    home.run("status").exits(1).says("clawmark protect");
    home.run("protect --yes").exits(0);
    home.run("skill mode warn").exits(0);
    let status = home.run("status --json").exits(0).json();
    assert_eq!(guards(&status), json!([["default", "load", "warn"], ["work", "load", "warn"]]));
    assert_eq!((&status["counts"], &status["next_step"]), (&json!([{"state": "approved", "count": 2}]), &Value::Null));

    home.run("skill revoke .hermes/skills/haiku").exits(0);
    home.run("status").exits(1).says("which is revoked");
}

#[test]
fn openclaws_policy_counts_only_while_it_is_on_and_there() {
    let (home, script) = (Home::new(), "node_modules/clawmark/dist/openclaw/cli.js");
    let guard = |enabled: bool| {
        let exec = json!({ "command": home.path(script), "args": ["policy", "--settings", home.path("other")] });
        let policy = json!({ "enabled": enabled, "targets": ["skill"], "exec": exec });
        home.write(".openclaw/openclaw.json", json!({ "security": { "installPolicy": policy } }).to_string());
        guards(&home.run("status --json").json())
    };
    assert_eq!(guard(true), json!([["main", "none", null]]));
    home.write(script, "");
    home.write("other/policy.json", r#"{"mode": "audit"}"#);
    assert_eq!(guard(false), json!([["main", "none", null]]));
    assert_eq!(guard(true), json!([["main", "install", "audit"]]));
}

#[test]
fn it_notices_a_guard_that_is_gone_or_switched_off() {
    let replace = |home: &Home, file: &str, old: &str, new: &str| {
        home.write(file, String::from_utf8(home.read(file)).unwrap().replacen(old, new, 1));
    };
    let damages = [
        (".claude/settings.json", CLAWMARK, "/gone/clawmark"),
        (".claude/settings.json", "\"block\"", "\"continue\""),
        (".claude/settings.json", "{", "{\"disableAllHooks\": true,"),
        (".claude/settings.json", "{", "{ // Claude Code ignores a file with a comment.\n"),
        (".hermes/config.yaml", "enabled:", "disabled: [clawmark-guard], enabled:"),
        (".hermes/plugins/clawmark-guard/guard.json", CLAWMARK, "/gone/clawmark"),
        (".hermes/plugins/clawmark-guard/_tools.py", "import", "imp"),
        (".openclaw/openclaw.json", "\"allowConversationAccess\": true", "\"allowConversationAccess\": false"),
        (".openclaw/openclaw.json", "\"entries\"", "\"allow\": [\"other\"], \"entries\""),
        (".openclaw/openclaw.json", "\"entries\"", "\"deny\": [\"clawmark-guard\"], \"entries\""),
    ];
    let home = Home::new();
    for file in [".claude/settings.json", ".hermes/config.yaml", ".openclaw/openclaw.json"] {
        home.write(file, "{}");
    }
    home.run("protect --yes").exits(0);
    for (file, old, new) in damages {
        let sound = home.read(file);
        home.run("status").exits(0);
        replace(&home, file, old, new);
        home.run("status").exits(1).says("to do");
        home.write(file, sound);
    }
}

#[test]
fn it_notices_a_version_that_was_never_tried() {
    let home = Home::new();
    home.write(".claude/settings.json", "{}");
    let status_with = |version: &str| {
        home.write("bin/claude", format!("#!/bin/sh\necho '{version} (Claude Code)'\n"));
        home.shell("chmod +x bin/claude; PATH=$HOME/bin $CLAWMARK status").stdout
    };
    assert!(status_with("2.1.1000").contains("2.1.1000 is newer"));
    assert!(!status_with("2.1.99").contains("is newer"));
}
