"""The agents, workspaces and skills that `clawmark` finds must be those that the real OpenClaw and Hermes report.

CLAWMARK_OPENCLAW names the `openclaw` program, and CLAWMARK_OPENCLAW_NODE a folder with a Node that can run it.
CLAWMARK_HERMES names the Python of Hermes's environment. With CLAWMARK_ALL_CONFIGURATIONS set, every configuration is
tried, and otherwise a sample. Each program gets a temporary home, an empty environment and no network.
"""

import json
import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest
from configurations import HERMES, OPENCLAW, SKILLS

CLAWMARK = Path(os.environ.get("CLAWMARK", Path(__file__).parents[3] / "target/debug/clawmark")).resolve()
NAMES = {skill: f"planted-{number}" for number, skill in enumerate(SKILLS)}
PLACES = {name: skill for skill, name in NAMES.items()}
PLANTED = re.compile(r"planted-\d+")


def chosen(configurations):
    tries_all = "CLAWMARK_ALL_CONFIGURATIONS" in os.environ
    return [pytest.param(each, id=each.name) for each in configurations if tries_all or each.in_sample]


def program(variable):
    if variable in os.environ and shutil.which("bwrap"):
        return Path(os.environ[variable]).absolute()
    assert "CI" not in os.environ, f"missing: bubblewrap, or the program in {variable}"
    return pytest.skip(f"skipped: a comparison that needs bubblewrap and {variable}")


class Home:
    def __init__(self, folder, configuration):
        self.folder = folder
        folder.mkdir()
        skills = {
            f"{skill}/SKILL.md": f"---\nname: {name}\ndescription: Does a job.\n---\nDo it.\n"
            for skill, name in NAMES.items()
        }
        for name, text in (skills | configuration.files).items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(self.fill(text).encode())
        for name, target in configuration.links.items():
            (folder / name).symlink_to(self.fill(target))
        self.environment = {
            "HOME": str(folder),
            "TMPDIR": str(folder.parent),
            "PATH": os.pathsep.join(filter(None, [os.environ.get("CLAWMARK_OPENCLAW_NODE"), os.environ["PATH"]])),
            "COLUMNS": "200",
            "OPENCLAW_NO_RESPAWN": "1",
        } | {name: self.fill(value) for name, value in configuration.variables.items()}

    def fill(self, text):
        return text.replace("@", str(self.folder))

    def run(self, *command, status=0):
        isolated = ["bwrap", "--dev-bind", "/", "/", "--unshare-net", "--die-with-parent", *command]
        done = subprocess.run(
            isolated, input="", capture_output=True, text=True, cwd=self.folder, env=self.environment, timeout=300
        )
        assert done.returncode == status, done.stdout + done.stderr
        return done.stdout

    def audit(self, framework):
        """Each agent that Clawmark finds, by name. Every planted skill is unsigned, so the audit must fail."""
        report = json.loads(self.run(CLAWMARK, "skill", "audit", "--framework", framework, "--json", status=1))
        found = {}
        for agent in report["agents"]:
            folders = [Path(row["folder"]) for row in report["skills"] if agent["name"] in row["agents"]]
            skills = {os.path.relpath(folder.resolve(), self.folder) for folder in folders}
            found[agent["name"]] = (agent["workspace"], agent["is_default"], sorted(skills))
        return found


def places_of(listing):
    """The planted skills in a program's listing, which also has those that ship inside the program."""
    return sorted({PLACES[name] for name in PLANTED.findall(listing)})


@pytest.mark.parametrize("configuration", chosen(OPENCLAW))
def test_openclaw_reports_the_agents_and_skills_that_we_find(configuration, tmp_path):
    profile = configuration.profile
    openclaw = [program("CLAWMARK_OPENCLAW"), *(["--profile", profile] if profile else [])]
    home = Home(tmp_path / "home", configuration)
    before = home.audit("openclaw")

    agents, reported = json.loads(home.run(*openclaw, "agents", "list", "--json")), {}
    for agent in agents:
        skills = places_of(home.run(*openclaw, "skills", "list", "--json", "--agent", agent["id"]))
        name = f"{profile}/{agent['id']}" if profile else agent["id"]
        # OpenClaw uses its only agent when none is named, but does not mark it in an explicit roster.
        is_default = agent["isDefault"] or len(agents) == 1
        reported[name] = (agent["workspace"], is_default and not profile, skills)

    assert {name: agent for name, agent in before.items() if name.rpartition("/")[0] == (profile or "")} == reported
    # OpenClaw has now written its own files, among them links to the skills that ship inside it.
    assert home.audit("openclaw") == before


@pytest.mark.parametrize("configuration", chosen(HERMES))
def test_hermes_reports_the_profiles_and_skills_that_we_find(configuration, tmp_path):
    hermes = program("CLAWMARK_HERMES").with_name("hermes")
    home = Home(tmp_path / "home", configuration)
    found = home.audit("hermes")

    def home_of(*profile):
        return str(Path(home.run(hermes, *profile, "config", "path").strip()).parent)

    active, reported = home_of(), {}
    for name in re.findall(r"^[ ◆]+([a-z][\w-]*) ", home.run(hermes, "profile", "list"), re.MULTILINE):
        folder = home_of("--profile", name)
        reported[name] = (folder, folder == active, places_of(home.run(hermes, "--profile", name, "skills", "list")))

    assert found == reported
