use clawmark::workspace::{Environment, Framework};

use super::Move;

#[test]
fn a_workspace_is_where_its_framework_would_look() {
    let home = Move::new();
    let assert_found = |framework, variables: &[(&str, &str)], expected| {
        let environment = Environment::new(home.path(""), variables.iter().map(|&(name, to)| (name.into(), to.into())));
        assert_eq!(environment.workspace_of(framework).unwrap().folder, home.path(expected));
    };
    assert_found(Framework::Hermes, &[("HERMES_HOME", "")], ".hermes");
    assert_found(Framework::Hermes, &[("HERMES_HOME", "~/other")], "other");
    home.write(".hermes/active_profile", "work\r\n");
    assert_found(Framework::Hermes, &[], ".hermes/profiles/work");

    assert_found(Framework::OpenClaw, &[("OPENCLAW_PROFILE", "default")], ".openclaw/workspace");
    assert_found(Framework::OpenClaw, &[("OPENCLAW_PROFILE", "dev")], ".openclaw-dev/workspace");
    assert_found(Framework::OpenClaw, &[("OPENCLAW_WORKSPACE_DIR", "~/mine")], "mine");
    home.write(".openclaw/openclaw.json", "\u{feff}{agents: {defaults: {workspace: '~/clawd'}}, /* JSON5 */}");
    assert_found(Framework::OpenClaw, &[], "clawd");

    for (entries, expected) in [
        ("ada: {workspace: '~/a'}", "a"),
        ("ada: {workspace: '~/a'}, main: {workspace: '~/m'}", "m"),
        ("ada: {workspace: '~/a', default: true}, main: {}", "a"),
    ] {
        home.write(".openclaw/openclaw.json", format!("{{agents: {{entries: {{{entries}}}}}}}"));
        assert_found(Framework::OpenClaw, &[], expected);
    }
    home.write(".openclaw/openclaw.json", "{agents: {entries: {ada: {}, bo: {}}}}");
    let error = Environment::new(home.path(""), []).workspace_of(Framework::OpenClaw).unwrap_err();
    assert!(error.to_string().contains("several agents: ada, bo"), "{error}");
}

#[test]
fn without_a_framework_there_must_be_one_agent() {
    let home = Move::new();
    let only = || Environment::new(home.path(""), []).only_workspace().map_err(|error| error.to_string());
    assert!(only().unwrap_err().contains("there is no agent in"));
    home.write(".hermes/SOUL.md", "");
    assert_eq!(only().unwrap().framework, Framework::Hermes);
    home.write(".openclaw/workspace/SOUL.md", "");
    assert!(only().unwrap_err().contains("there are agents in"));
}
