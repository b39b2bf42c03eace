//! `cli/tests/frameworks` compares what we find with the real programs. These tests cover what they cannot report.

use clawmark::Error;
use clawmark::workspace::{Environment, Framework, InstalledAgent, SkillFolder};

use super::Move;

const OPENCLAW: &str = ".openclaw/openclaw.json";
const HERMES: &str = ".hermes/config.yaml";

fn environment(home: &Move, variables: &[(&str, &str)]) -> Environment {
    Environment::new(home.path(""), variables.iter().map(|&(name, value)| (name.into(), value.into())))
}

fn skills_of(home: &Move, agent: &InstalledAgent) -> Vec<String> {
    let skills = agent.skill_folders.iter().flat_map(SkillFolder::skills).map(Result::unwrap);
    skills.map(|skill| skill.strip_prefix(home.path("")).unwrap().to_str().unwrap().to_owned()).collect()
}

fn said<T: std::fmt::Debug>(result: Result<T, Error>) -> String {
    let error = result.unwrap_err();
    format!("{error} {}", error.hint().unwrap_or_default())
}

#[test]
fn the_default_workspace_follows_the_settings() {
    let home = Move::new();
    home.write(".openclaw/agents.json5", "{defaults: {workspace: '~/included'}}");
    for (settings, expected) in [
        ("{}", ".openclaw/workspace"),
        ("\u{feff}{agents: {defaults: {workspace: '~/clawd'}}, /* JSON5 */}", "clawd"),
        ("{agents: {$include: './agents.json5'}}", "included"),
        ("{agents: {defaults: {workspace: '${HOME}/${DESK}'}}}", "desk"),
        ("{agents: {entries: {ada: {workspace: '~/a', default: true}, main: {}}}}", "a"),
        ("{agents: {list: [{id: 'zed'}, {id: 'ada', workspace: '~/a'}]}}", ".openclaw/workspace"),
        (
            "{agents: {ownership: 'explicit', entries: {ada: {}, main: {}},
                       defaults: {workspace: '~/all', systemAgent: {agentId: 'ada'}}}}",
            "all/ada",
        ),
        // A variable matters only where a folder depends on it.
        ("{gateway: {auth: {token: '${NOT_SET}'}}}", ".openclaw/workspace"),
    ] {
        home.write(OPENCLAW, settings);
        let found = environment(&home, &[("DESK", "desk")]).workspace_of(Framework::OpenClaw).unwrap();
        assert_eq!(found.folder, home.path(expected), "{settings}");
    }
}

#[test]
fn settings_that_leave_a_folder_in_doubt_are_an_error_that_names_their_file() {
    for (file, settings, cause) in [
        (OPENCLAW, "{agents: ", "Fix it"),
        (OPENCLAW, "{agents: {defaults: {workspace: '${DESK}/a'}}}", "the variable DESK"),
        (OPENCLAW, "{agents: {defaults: {workspace: './here'}}}", "is relative"),
        (OPENCLAW, "{skills: {load: {extraDirs: ['~other/skills']}}}", "is relative"),
        (OPENCLAW, "{skills: {load: {extraDirs: 7}}}", "expected a sequence"),
        (OPENCLAW, "{agents: {entries: {ada: {}, bo: {}}}}", "exactly one `default: true`"),
        (OPENCLAW, "{$include: 'openclaw.json'}", "cycle"),
        (OPENCLAW, "{agents: {$include: 7}}", "must name files"),
        (".openclaw-dev/openclaw.json", "{agents: ", "Fix it"),
        (HERMES, "api_key: hush\nskills: [hush", "not YAML"),
        (HERMES, "skills: {external_dirs: {hush: 1}}", "line 1"),
        (HERMES, "skills: {external_dirs: [$TEAM/skills]}", "the variable TEAM"),
        (HERMES, "skills: {external_dirs: [~other/skills]}", "another user's home"),
        (".hermes/profiles/work/config.yaml", "skills: [", "not YAML"),
        (".hermes/active_profile", "gone", "gone, does not exist"),
    ] {
        let home = Move::new();
        home.write(file, settings);
        let said = said(environment(&home, &[]).agents(None));
        assert!(said.contains(file) && said.contains(cause) && !said.contains("hush"), "{settings}: {said}");
    }

    let home = Move::new();
    for name in ["HERMES_HOME", "OPENCLAW_WORKSPACE_DIR"] {
        assert!(said(environment(&home, &[(name, "~/mine")]).agents(None)).contains(name));
    }
    home.write(OPENCLAW, "{$include: 'gone.json5'}");
    assert!(said(environment(&home, &[]).agents(None)).contains("gone.json5"));
}

#[test]
fn an_agent_is_picked_by_name_and_never_by_a_guess() {
    let home = Move::new();
    home.write(OPENCLAW, "{agents: {ownership: 'explicit', entries: {main: {}, work: {}}}}");
    home.write(".openclaw-dev/openclaw.json", "{}");
    home.write(".hermes/profiles/work/SOUL.md", "");
    let pick = |framework, name| environment(&home, &[]).agent(framework, name).map(|agent| agent.workspace);

    assert!(said(pick(Some(Framework::OpenClaw), None)).contains("no default one: main, work"));
    assert!(said(pick(None, Some("work"))).contains("Name the framework too"));
    assert!(said(pick(None, Some("nobody"))).contains("main, work, dev/main, default, work"));
    assert_eq!(pick(None, Some("Main")).unwrap(), home.path(".openclaw/workspace-main"));
    assert_eq!(pick(None, Some("dev/main")).unwrap(), home.path(".openclaw-dev/workspace"));
    assert_eq!(pick(Some(Framework::Hermes), Some("work")).unwrap(), home.path(".hermes/profiles/work"));
}

#[test]
fn without_a_framework_there_must_be_one_agent() {
    let home = Move::new();
    let only = || environment(&home, &[]).only_workspace();
    assert!(said(only()).contains("there is no agent in"));
    home.write(".hermes/SOUL.md", "");
    assert_eq!(only().unwrap().framework, Framework::Hermes);
    home.write(".openclaw/workspace/SOUL.md", "");
    assert!(said(only()).contains("there are agents in"));
}

#[test]
fn skills_that_load_only_in_some_sessions_are_found_too() {
    let home = Move::new();
    let openclaw = ["app/.agents/skills/a", ".openclaw/skill-library/id/revisions/hash"];
    let hermes = ["made/b", "app/.hermes/skills/c", "app/.agents/skills/a"];
    openclaw.iter().chain(&hermes).for_each(|skill| home.write(&format!("{skill}/SKILL.md"), ""));
    home.write(OPENCLAW, "{agents: {defaults: {cwd: '~/app'}}}");
    home.write(HERMES, "skills: {create_dir: ~/made, trusted_project_dirs: [~/app]}");

    let agents = environment(&home, &[]).agents(None).unwrap();
    assert_eq!(agents.iter().map(|agent| skills_of(&home, agent)).collect::<Vec<_>>(), [&openclaw[..], &hermes]);
}

#[cfg(unix)]
#[test]
fn a_plugin_from_npm_is_found_through_the_link_that_openclaw_keeps() {
    let home = Move::new();
    let (installed, shipped) = (".openclaw/npm/projects/p/skills/a", "openclaw/dist/extensions/browser/skills/b");
    home.write("openclaw/openclaw.mjs", "");
    std::fs::create_dir_all(home.path(".openclaw/plugin-skills")).unwrap();
    for (name, skill) in [("a", installed), ("b", shipped)] {
        home.write(&format!("{skill}/SKILL.md"), "");
        std::os::unix::fs::symlink(home.path(skill), home.path(".openclaw/plugin-skills").join(name)).unwrap();
    }
    let agent = environment(&home, &[]).agent(Some(Framework::OpenClaw), None).unwrap();
    assert_eq!(skills_of(&home, &agent), [installed]);
}

#[cfg(unix)]
#[test]
fn a_named_folder_is_searched_to_any_depth_and_a_cycle_of_links_ends() {
    let home = Move::new();
    let deep = format!("all/{}skill", "down/".repeat(40));
    home.write(&format!("{deep}/SKILL.md"), "");
    std::os::unix::fs::symlink(home.path("all"), home.path("all/down/up")).unwrap();
    let found: Vec<_> = SkillFolder::new(home.path("all")).skills().into_iter().map(Result::unwrap).collect();
    assert_eq!(found, [home.path(&deep)]);
}
