//! `clawmark status`

use serde_json::{Value, json};

use crate::support::Home;

const GUARDED: &str = "plugins:\n  enabled: [clawmark]\n";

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
    home.write(".hermes/profiles/work/config.yaml", "plugins: []\n");
    home.run("status").exits(1).says("1 new").says("clawmark review");
    home.run("skill approve --all").exits(0);
    home.run("status").exits(1).says("1 approved").says("hermes plugins enable clawmark");
    home.write(".hermes/config.yaml", GUARDED);
    home.run("status").exits(1).says("hermes --profile work plugins enable clawmark");
    home.write(".hermes/profiles/work/config.yaml", GUARDED);
    home.run("skill mode warn").exits(0);
    let status = home.run("status --json").exits(0).json();
    assert_eq!(guards(&status), json!([["default", "load", "warn"], ["work", "load", "warn"]]));
    assert_eq!((&status["counts"], &status["next_step"]), (&json!([{"state": "approved", "count": 1}]), &Value::Null));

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
