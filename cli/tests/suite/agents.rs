//! Commands that find a framework's agents for themselves.

use crate::support::Home;

/// OpenClaw's `main` and `desk`, and Hermes's `default` and `work`.
fn with_agents() -> Home {
    let home = Home::new();
    home.run("key new").exits(0);
    home.write(".openclaw/openclaw.json", "{agents: {entries: {main: {default: true}, desk: {workspace: '~/desk'}}}}");
    for (file, text) in
        [(".openclaw/workspace/AGENTS.md", "Main."), ("desk/AGENTS.md", "Desk."), ("notes/SKILL.md", "Note.")]
    {
        home.write(file, text);
    }
    home.write(".hermes/profiles/work/SOUL.md", "Work.");
    home
}

#[test]
fn a_skill_is_installed_for_the_named_agent_and_audited_there() {
    let home = with_agents();
    home.run("skill install notes --framework openclaw --agent desk --approve").exits(0);
    home.run("skill install notes --framework hermes --agent work").exits(0);
    home.run("skill install notes --framework hermes --agent desk").exits(2).says("default, work");
    home.run("skill audit").exits(0).says("2 skills, 0 rejected").says("desk (OpenClaw");

    for file in ["desk/skills/notes/SKILL.md", ".hermes/profiles/work/skills/notes/SKILL.md"] {
        home.write(file, "Changed.");
    }
    home.run("skill audit").exits(1).says("2 skills, 2 rejected");
}

#[test]
fn an_export_names_the_agents_that_it_leaves_and_can_take_any() {
    let home = with_agents();
    home.run("export --framework openclaw --out main.claw").exits(0).says("--agent desk");
    home.run("export --agent desk --out desk.claw").exits(0);

    std::fs::remove_dir_all(home.path("desk")).unwrap();
    home.run("restore desk.claw --agent desk").exits(0);
    assert_eq!(home.read("desk/AGENTS.md"), b"Desk.");
    assert_eq!(home.read(".openclaw/workspace/AGENTS.md"), b"Main.");
}

#[test]
fn settings_that_cannot_be_resolved_stop_every_command_in_every_mode() {
    let home = with_agents();
    home.run("export --agent desk").exits(0);
    home.write(".openclaw/openclaw.json", "{agents: {defaults: {workspace: '${DESK}'}}}");
    for command in [
        "skill audit --mode audit",
        "skill install notes --framework openclaw --approve",
        "export --out again.claw",
        "restore agent.claw",
    ] {
        home.run(command).exits(2).says("openclaw.json").says("DESK");
    }
    assert!(!home.path("${DESK}").exists());
}
