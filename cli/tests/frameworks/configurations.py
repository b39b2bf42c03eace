"""Ways in which people set OpenClaw and Hermes up. No expected result is given: the real programs supply it.

Every home gets a skill in each of the places below, whether or not its configuration uses that place. So to look in a
wrong folder fails as surely as to miss a right one. `@` stands for the home folder.
"""

import json
from dataclasses import dataclass, field

WORKSPACES = [
    ".openclaw/workspace", ".openclaw/workspace/main", ".openclaw/workspace/desk", ".openclaw/workspace-main",
    ".openclaw/workspace-desk", ".openclaw-dev/workspace", ".openclaw-dev/workspace-desk", "state/workspace",
    "state/workspace-desk", "moved/.openclaw/workspace", "moved/assistant", "assistant", "assistant/main",
    "assistant/desk", "desk", "my agent", "${DESK}",
]  # fmt: skip
STATES = [".openclaw", ".openclaw-dev", ".clawdbot", "state", "moved/.openclaw", "etc"]
HERMES_HOMES = [".hermes", ".hermes/profiles/work", ".hermes/profiles/play", "srv", "srv/profiles/work"]
# What lies below a folder of skills, to try each program's rules of depth and of names.
TREE = [
    "a", "a/nested", "a/scripts/support", "group/b", "group/sub/c", "1/2/3/4/5/six", "1/2/3/4/5/6/seven", ".hidden/d",
    ".archive/e", "node_modules/f", "venv/g", "skills/group/sub/h", "scripts/i",
]  # fmt: skip
SKILLS = [
    *(f"{workspace}/{folder}/s" for workspace in WORKSPACES for folder in ("skills", ".agents/skills")),
    *(f"{state}/skills/s" for state in STATES),
    *(f"{state}/agents/{agent}/agent/workshop-skills/s" for state in STATES for agent in ("main", "desk")),
    *(f"{home}/{folder}/s" for home in HERMES_HOMES for folder in ("skills", "shared")),
    *(f"{root}/{skill}" for root in ("tree", ".openclaw/workspace/skills", ".hermes/skills") for skill in TREE),
    ".agents/skills/s", "moved/.agents/skills/s", "agent-data/workshop-skills/s", "team/s", "crew/s", "single",
    "checkout/linked", "repository/skills/group/sub/s", "plugin/know-how/s", ".openclaw/extensions/addon/skills/s",
]  # fmt: skip


@dataclass
class Configuration:
    name: str
    files: dict[str, str] = field(default_factory=dict)
    variables: dict[str, str] = field(default_factory=dict)
    links: dict[str, str] = field(default_factory=dict)
    profile: str | None = None
    """The OpenClaw profile to compare, in place of the one in use."""
    in_sample: bool = False
    """Whether every run of the tests tries it. The release check tries them all."""


def openclaw(name, settings=None, files=None, **rest):
    own = {} if settings is None else {".openclaw/openclaw.json": settings}
    return Configuration(name, own | (files or {}), **rest)


def plugin(folder, name, skills):
    package = {"name": name, "type": "module", "openclaw": {"extensions": ["./index.js"]}}
    return {
        f"{folder}/openclaw.plugin.json": json.dumps({"id": name, "skills": [skills], "configSchema": {}}),
        f"{folder}/package.json": json.dumps(package),
        f"{folder}/index.js": f'export default {{ id: "{name}", register() {{}} }};',
    }


PLUGINS = plugin("plugin", "helper", "know-how") | plugin(".openclaw/extensions/addon", "addon", "./skills")
TWO_AGENTS = "{agents: {entries: {main: {default: true}, desk: {}}}}"
LINKS = {f"{root}/skills/linked": "@/checkout/linked" for root in (".openclaw/workspace", ".hermes")}

OPENCLAW = [
    openclaw("no settings"),
    openclaw("a default workspace", "// Mine\n{agents: {defaults: {workspace: ' ~/desk/../my agent/ ',},}}"),
    openclaw("one agent that is not main", "{agents: {entries: {desk: {}}}}"),
    openclaw("a marked default", TWO_AGENTS),
    openclaw(
        "a marked default and a default workspace",
        "{agents: {defaults: {workspace: '~/assistant'}, entries: {main: {}, desk: {default: true}}}}",
    ),
    openclaw("an explicit roster", "{agents: {ownership: 'explicit', entries: {main: {}, desk: {}}}}"),
    openclaw(
        "an explicit roster of one",
        "{agents: {ownership: 'explicit', defaults: {workspace: '~/assistant'}, entries: {desk: {}}}}",
    ),
    openclaw(
        "an explicit roster with a system agent, from an include",
        "{agents: {$include: './agents.json5'}, skills: {load: {extraDirs: ['${HOME}/${TEAM}', '~/tree']}}}",
        {
            ".openclaw/agents.json5": """{ownership: 'explicit', entries: {main: {}, desk: {workspace: '@/desk'}},
                defaults: {workspace: '~/assistant', systemAgent: {agentId: 'desk'}}}""",
            ".openclaw/.env": "TEAM=team\n",
        },
        in_sample=True,
    ),
    openclaw(
        "the older list",
        "{agents: {list: [{id: 'main', default: true}, {id: 'desk', agentDir: '~/agent-data'}]}}",
        in_sample=True,
    ),
    openclaw(
        "a blank workspace", "{agents: {defaults: {workspace: '~/assistant'}, list: [{id: 'desk', workspace: ' '}]}}"
    ),
    openclaw("an id in capitals", "{agents: {entries: {main: {default: true}, Desk: {}}}}"),
    openclaw(
        "includes that are merged and nested",
        "{$include: ['conf/a.json5', 'conf/b.json5'], skills: {load: {extraDirs: ['~/single']}}}",
        {
            ".openclaw/conf/a.json5": """{agents: {defaults: {workspace: '~/desk'}},
                skills: {load: {extraDirs: ['~/team']}}}""",
            ".openclaw/conf/b.json5": """{agents: {defaults: {$include: 'c.json5'}},
                skills: {load: {extraDirs: ['~/crew']}}}""",
            ".openclaw/conf/c.json5": "{workspace: '~/assistant'}",
        },
    ),
    openclaw(
        "the environment outranks .env",
        "{agents: {defaults: {workspace: '${DESK}'}}, skills: {load: {extraDirs: ['${TEAM}']}}}",
        {".openclaw/.env": 'DESK=@/tree\r\nnot a line\r\nTEAM=@/crew\r\nexport TEAM = "@/team" # ours\r\n'},
        variables={"DESK": "@/desk"},
    ),
    openclaw(
        "variables from the settings and gateway.env",
        """{env: {vars: {DESK: '@/desk', TEAM: '@/crew'}}, agents: {defaults: {workspace: '${DESK}'}},
            skills: {load: {extraDirs: ['${TEAM}']}}}""",
        {".config/openclaw/gateway.env": "TEAM='@/team'\n"},
    ),
    openclaw("an escaped variable", "{agents: {defaults: {workspace: '~/$${DESK}'}}}", variables={"DESK": "desk"}),
    openclaw("extra folders", "{skills: {load: {extraDirs: ['~/tree', '~/single', '~/repository', '~/gone', '']}}}"),
    openclaw(
        "OPENCLAW_CONFIG_PATH",
        "{agents: {defaults: {workspace: '~/desk'}}}",
        {"etc/claw.json5": "{agents: {defaults: {workspace: '~/assistant'}}}"},
        variables={"OPENCLAW_CONFIG_PATH": "~/etc/claw.json5"},
        in_sample=True,
    ),
    openclaw(
        "OPENCLAW_STATE_DIR", "{}", {"state/openclaw.json": TWO_AGENTS}, variables={"OPENCLAW_STATE_DIR": "~/state"}
    ),
    openclaw("a state folder with no settings", TWO_AGENTS, variables={"OPENCLAW_STATE_DIR": "@/state"}),
    openclaw("the usual state folder by name", variables={"OPENCLAW_STATE_DIR": "@/.openclaw/"}),
    openclaw(
        "OPENCLAW_HOME",
        files={"moved/.openclaw/openclaw.json": "{agents: {defaults: {workspace: '~/assistant'}}}"},
        variables={"OPENCLAW_HOME": "~/moved"},
    ),
    openclaw("OPENCLAW_WORKSPACE_DIR", TWO_AGENTS, variables={"OPENCLAW_WORKSPACE_DIR": "@/assistant"}),
    openclaw("OPENCLAW_WORKSPACE_DIR in .env", files={".openclaw/.env": "OPENCLAW_WORKSPACE_DIR=@/assistant\n"}),
    openclaw("OPENCLAW_PROFILE", TWO_AGENTS, variables={"OPENCLAW_PROFILE": "dev"}),
    openclaw("another profile", files={".openclaw-dev/openclaw.json": TWO_AGENTS}, profile="dev"),
    openclaw(
        "the former names",
        files={".clawdbot/clawdbot.json": "{agents: {defaults: {workspace: '~/assistant'}}}"},
    ),
    openclaw(
        "links", links=LINKS | {".openclaw/skills/shared": "@/team", ".openclaw/skills/loop": "@/.openclaw/skills"}
    ),
    openclaw("allowed links", "{skills: {load: {allowSymlinkTargets: ['~/checkout']}}}", links=LINKS),
    openclaw("plugins", "{plugins: {load: {paths: ['~/plugin']}}}", PLUGINS),
    openclaw(
        "a plugin that is switched off",
        "{plugins: {load: {paths: ['~/plugin/index.js']}, entries: {addon: {enabled: false}}}}",
        PLUGINS,
    ),
    openclaw(
        "a plugin for another program, on a list of allowed ones",
        "{plugins: {load: {paths: ['~/plugin']}, allow: ['my-helper']}}",
        {"plugin/.claude-plugin/plugin.json": '{"name": "My Helper", "skills": "./know-how"}'},
    ),
]


def hermes(name, skills=None, files=None, **rest):
    own = {} if skills is None else {".hermes/config.yaml": f"skills:\n  {skills}\n"}
    return Configuration(name, own | (files or {}), **rest)


HERMES = [
    hermes("no settings"),
    hermes("empty settings", files={".hermes/config.yaml": "# Nothing yet\n", "srv/config.yaml": "skills:\n"}),
    hermes("external folders", "external_dirs:\n    - ~/team\n    - @/tree\n    - ~/single\n    - ~/gone\n    - ''"),
    hermes("one external folder", "external_dirs: ~/team"),
    hermes("a relative folder", "external_dirs: [shared, ../crew]"),
    hermes("variables", "external_dirs: ['${TEAM}', $HOME/crew]", variables={"TEAM": "@/team"}),
    hermes(
        ".env outranks the environment",
        "external_dirs: ['${TEAM}', '${CREW}']",
        {".hermes/.env": 'export TEAM="${HOME}/team"\nCREW=${UNSET:-@/crew}\n'},
        variables={"TEAM": "@/tree"},
    ),
    hermes(
        "anchors, a merge and a repeated key",
        files={
            ".hermes/config.yaml": "skills: {external_dirs: [~/crew]}\nx: &base {external_dirs: [~/team]}\n"
            "skills:\n  <<: *base\n"
        },
    ),
    hermes(
        "an active profile with folders of its own",
        "external_dirs: [~/crew]",
        {
            ".hermes/active_profile": "work\n",
            ".hermes/profiles/work/config.yaml": "skills:\r\n  external_dirs: [~/tree, '${HERMES_HOME}/shared']\r\n",
        },
        in_sample=True,
    ),
    hermes("HERMES_HOME", variables={"HERMES_HOME": "@/srv"}),
    hermes(
        "HERMES_HOME with an active profile", files={"srv/active_profile": "work"}, variables={"HERMES_HOME": "@/srv"}
    ),
    hermes(
        "HERMES_HOME names a profile",
        files={".hermes/active_profile": "work"},
        variables={"HERMES_HOME": "@/.hermes/profiles/play"},
    ),
    hermes("links", links=LINKS | {".hermes/skills/team": "@/team", ".hermes/skills/dangling": "@/gone"}),
]
