"""The plugin inside the real Hermes."""

import json
import os
import shutil
import subprocess
from pathlib import Path

import clawmark
import pytest
from clawmark.hermes import guard

BODY = "Count the claws."
ALLOW = {"action": "allow", "message": "", "notice": "", "rejected": []}
OTHER_PLUGIN = """
from pathlib import Path

def register(ctx):
    ctx.register_skill("extra", Path(__file__).parent / "extra/SKILL.md")
"""


def write_skill(folder, name=None):
    (folder / "references").mkdir(parents=True, exist_ok=True)
    (folder / "SKILL.md").write_text(f"---\nname: {name or folder.name}\ndescription: Counts.\n---\n{BODY}\n")
    (folder / "references/notes.md").write_text("Two each.\n")
    return folder


class Hermes:
    """One home, with the plugin enabled and a session open."""

    def __init__(self, python, home, *more_plugins):
        self.python, self.home = python, home
        self.skills, self.external = home / ".hermes/skills", home / "external"
        self.plugin, self.data = home / ".hermes/plugins/other", home / ".clawp2p"
        self.settings, self.key, self.public_key = self.data / "skills", home / "author.pem", home / "author.pub"
        self.environment = {"PATH": os.environ["PATH"], "HOME": str(home), "HERMES_HOME": str(home / ".hermes")}
        self.public_key.write_text(clawmark.new_skill_key(self.key))

        self.external.mkdir()
        write_skill(self.plugin / "extra")
        (self.plugin / "plugin.yaml").write_text("name: other\n")
        (self.plugin / "__init__.py").write_text(OTHER_PLUGIN)
        config = {"plugins": {"enabled": ["other", *more_plugins]}, "skills": {"external_dirs": [str(self.external)]}}
        (home / ".hermes/config.yaml").write_text(json.dumps(config))
        self.run("plugins", "enable", "clawmark", "--no-allow-tool-override")

        script, pipe = Path(__file__).with_name("hermes_session.py"), subprocess.PIPE
        self.session = subprocess.Popen(
            [python, "-I", script], stdin=pipe, stdout=pipe, text=True, cwd=home, env=self.environment
        )
        self.offered = json.loads(self.session.stdout.readline())

    def run(self, *words, status=0):
        command = [self.python.with_name("hermes"), *words]
        done = subprocess.run(
            command, input="", capture_output=True, text=True, cwd=self.home, env=self.environment, timeout=120
        )
        assert done.returncode == status, done.stdout + done.stderr
        return done.stdout + done.stderr

    def json(self, *words, status=0):
        return json.loads(self.run("clawmark", *words, "--json", status=status))

    def call(self, tool, **arguments):
        print(json.dumps([tool, arguments], default=str), file=self.session.stdin, flush=True)
        return json.loads(self.session.stdout.readline())

    def view(self, name, **more):
        return self.call("skill_view", name=name, **more)

    def refusal(self, name, **more):
        answer = self.view(name, **more)
        assert list(answer) == ["success", "error"]
        assert answer["error"].startswith("Clawmark blocked")
        return answer["error"]

    def signed(self, folder, name=None):
        clawmark.sign_skill(write_skill(folder, name), signing_key=self.key)
        return folder

    def trust(self):
        clawmark.trust_skill_signer(self.public_key, settings=self.settings)


@pytest.fixture(scope="module")
def running(hermes_python, tmp_path_factory):
    hermes = Hermes(hermes_python, tmp_path_factory.mktemp("home"))
    with hermes.session:
        yield hermes


@pytest.fixture
def hermes(running):
    for folder in (running.skills, running.external, running.data):
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir()
    return running


def test_a_good_skill_is_installed_and_read_until_it_is_tampered_with(hermes, tmp_path):
    source = hermes.signed(tmp_path / "count")
    assert "skill.unknown_signer" in hermes.run("clawmark", "install", source, status=1)
    hermes.run("clawmark", "trust", hermes.public_key)
    assert "verified" in hermes.run("clawmark", "install", source, "--category", "sea")
    assert BODY in hermes.view("count")["content"]
    assert hermes.view("count", file_path="references/notes.md")["content"] == "Two each.\n"

    (hermes.skills / "sea/count/references/notes.md").write_text("Three each.\n")
    assert 'skill.file_changed: "references/notes.md" is not as it was signed.' in hermes.refusal("count")
    assert "tampered" in hermes.run("clawmark", "approve", "count", status=1)
    backup = hermes.json("install", source, "--category", "sea", "--replace")["backup"]
    assert Path(backup, "references/notes.md").read_text() == "Three each.\n"
    assert hermes.view("count")["success"]


def test_hermes_lists_no_backup_even_inside_a_folder_of_skills(hermes, tmp_path):
    write_skill(hermes.external / "count", "older")
    source = write_skill(tmp_path / "count")
    clawmark.set_skill_mode("audit", settings=hermes.settings)
    report = clawmark.install_skill(source, out=hermes.external / "count", mode="audit", replace=True)
    assert Path(report.backup).is_relative_to(hermes.external)
    names = {skill["name"] for skill in hermes.call("skills_list")["skills"]}
    assert "count" in names and "older" not in names


def test_the_guard_removes_bytecode_and_blocks_code_that_nothing_covers(hermes):
    hermes.trust()
    folder = hermes.signed(hermes.skills / "count")
    cache, script = folder / "__pycache__/a.cpython-311.pyc", folder / ".github/a.py"
    for file in (cache, script):
        file.parent.mkdir()
        file.touch()
    assert "skill.unchecked_code" in hermes.refusal("count")
    assert "skipped" in hermes.run("clawmark", "approve", "--all", status=1)
    script.unlink()
    cache.touch()
    assert hermes.view("count")["success"]
    assert not cache.exists()


def test_a_tampered_skill_is_not_installed_even_with_approval(hermes, tmp_path):
    hermes.trust()
    source = hermes.signed(tmp_path / "count")
    (source / "more.sh").write_text("true\n")
    assert "skill.file_added" in hermes.run("clawmark", "install", source, "--approve", status=1)
    assert "not a plain folder name" in hermes.run("clawmark", "install", source, "--category", "../up", status=2)
    assert not list(hermes.skills.iterdir())


def test_an_unsigned_skill_is_installed_with_approval(hermes, tmp_path):
    hermes.run("clawmark", "install", write_skill(tmp_path / "count"), "--approve")
    assert hermes.view("count")["success"]


def test_one_line_approves_what_is_there_but_not_a_later_change(hermes):
    for folder in (hermes.skills / "sea/count", hermes.skills / "land/count", hermes.external / "far"):
        write_skill(folder)
    (hermes.skills / "land/count/own.txt").write_text("Unlike its namesake.\n")
    names = ["sea/count", "land/count", "far", "other:extra"]
    for name in names:
        assert f"/{name.removeprefix('other:')}.\n" in hermes.refusal(name)
    assert "4 skills, 0 rejected" in hermes.run("clawmark", "approve", "--all")
    assert all(hermes.view(name)["success"] for name in names)
    assert "Ambiguous" in hermes.view("count")["error"]

    (hermes.external / "far/new.txt").write_text("New.\n")
    assert 'skill.changed: "new.txt" was added' in hermes.refusal("far")
    assert "new.txt (added)" in hermes.run("clawmark", "approve", "--all", status=1)
    reports = hermes.json("audit", status=1)["skills"]
    assert [report["name"] for report in reports if report["action"] == "block"] == ["far"]
    hermes.run("clawmark", "approve", "far", "other:extra")
    assert "4 skills, 0 rejected" in hermes.run("clawmark", "audit")

    # The guard looks a namesake up at its own place.
    (hermes.skills / "land/count/own.txt").write_text("Changed.\n")
    assert 'skill.changed: "own.txt" has changed' in hermes.refusal("land/count")


def test_every_argument_reaches_the_command(hermes):
    assert "Usage: hermes clawmark [OPTIONS] <COMMAND>" in hermes.run("clawmark", "--help")


@pytest.mark.parametrize(
    "name", ["count", "tally", "sea/count", "sea:count", "./sea//count/", "sea/count/SKILL", "guide", "gui*"]
)
def test_every_name_for_a_skill_is_guarded(hermes, name):
    hermes.trust()
    folder = hermes.skills / "sea/count"
    folder.mkdir(parents=True)
    (folder / "guide.md").write_text(BODY)
    hermes.signed(folder, "tally")
    assert BODY in hermes.view(name)["content"]
    (folder / "references/notes.md").unlink()
    assert "skill.file_missing" in hermes.refusal(name)


@pytest.mark.parametrize("name", ["absent", "", None, "../count", "/count", "sea:../count", "a\0b"])
def test_a_name_that_leads_nowhere_gets_no_skill(hermes, name):
    write_skill(hermes.skills / "count")
    answer = hermes.view(name)
    assert not answer["success"]
    assert "Clawmark" not in answer["error"]


def test_files_that_nothing_covers_are_not_read(hermes):
    folder = write_skill(hermes.skills / "count")
    clawmark.approve_skill(folder, settings=hermes.settings)
    unchecked = ["skill-card.md", ".git/notes"]
    for path in unchecked:
        (folder / path).parent.mkdir(exist_ok=True)
        (folder / path).write_text("Unchecked.\n")
    (hermes.skills / "loose.md").write_text(BODY)

    assert hermes.view("count")["success"]
    for path in [*unchecked, "./skill-card.md", folder / "skill-card.md"]:
        assert "was not checked" in hermes.refusal("count", file_path=path)
    assert "was not checked" in hermes.refusal("skill-card")
    assert "not allowed" in hermes.view("count", file_path="../loose.md")["error"]


def test_a_loose_file_is_read_while_it_is_as_approved(hermes):
    (hermes.skills / "loose.md").write_text(BODY)
    assert "skill.unsigned" in hermes.refusal("loose")
    hermes.run("clawmark", "approve", "--all")
    assert BODY in hermes.view("loose")["content"]
    (hermes.skills / "loose.md").write_text("Changed.")
    assert "skill.changed" in hermes.refusal("loose")


def test_litter_does_not_block_a_skill_and_is_never_read(hermes):
    hermes.trust()
    folder = hermes.signed(hermes.skills / "count")
    for path in (".DS_Store", ".ruff_cache/guide.md", "references/notes.md:Zone.Identifier"):
        (folder / path).parent.mkdir(exist_ok=True)
        (folder / path).write_text("Unchecked.\n")
        assert hermes.view("count")["success"]
        assert "was not checked" in hermes.refusal("count", file_path=path)
    assert "was not checked" in hermes.refusal("guide")


def test_status_sees_the_guard_that_hermes_itself_enabled(hermes):
    def guards(path=str(hermes.python.parent)):
        command = [hermes.python.with_name("clawmark"), "status", "--json"]
        environment = hermes.environment | {"PATH": path}
        status = json.loads(subprocess.run(command, capture_output=True, env=environment, check=False).stdout)
        return [agent["guarded_at"] for agent in status["agents"] if agent["framework"] == "hermes"]

    assert guards() == ["load"]
    # The plugin is enabled, but no environment of Hermes is found to have the package.
    assert guards(path="") == ["none"]
    hermes.run("plugins", "disable", "clawmark")
    assert guards() == ["none"]
    hermes.run("plugins", "enable", "clawmark", "--no-allow-tool-override")


def test_the_other_modes_let_a_skill_through(hermes):
    write_skill(hermes.skills / "count")
    (hermes.skills / "loose.md").write_text(BODY)
    hermes.run("clawmark", "mode", "warn")
    assert "skill.unsigned" in hermes.view("count")["clawmark_warning"]
    hermes.run("clawmark", "audit", status=1)
    for mode in ("warn", "audit"):
        clawmark.set_skill_mode(mode, settings=hermes.settings)
        for answer in map(hermes.view, ["count", "loose"]):
            assert BODY in answer["content"]
            assert ("clawmark_warning" in answer) == (mode == "warn")


@pytest.mark.parametrize("file", ["trust.pem", "skills.lock", "policy.json"])
def test_damaged_settings_block_a_good_skill(hermes, file):
    hermes.trust()
    hermes.signed(hermes.skills / "count")
    (hermes.settings / file).write_text("{ damaged")
    assert file in hermes.refusal("count")


def test_the_file_tools_and_the_list_are_guarded_too(hermes):
    good, bad = (write_skill(hermes.skills / name) for name in ("good", "bad"))
    (bad / "more.txt").write_text("More.\n")
    clawmark.approve_skill(good, settings=hermes.settings)
    assert [skill["name"] for skill in hermes.call("skills_list")["skills"]] == ["good"]
    assert BODY in hermes.call("read_file", path=good / "SKILL.md")["content"]
    assert hermes.call("read_file", path=bad / "SKILL.md")["error"].startswith("Clawmark blocked")


def test_with_the_plugin_of_protect_too_each_call_is_judged_once(hermes_python, tmp_path):
    asked = tmp_path / "asked"
    command = ["/bin/sh", "-c", f"""echo >> {asked}; echo '{json.dumps(ALLOW)}'"""]
    copy = shutil.copytree(Path(guard.__file__).parent, tmp_path / ".hermes/plugins/clawmark-guard")
    (copy / "guard.json").write_text(json.dumps({"command": command}))
    hermes = Hermes(hermes_python, tmp_path, "clawmark-guard")
    with hermes.session:
        # Only the first plugin to load asks, so the pip package does not get to reject this skill.
        file = write_skill(hermes.skills / "count") / "SKILL.md"
        asked.write_text("")
        assert BODY in hermes.call("read_file", path=file)["content"]
        assert asked.read_text() == "\n"
        assert "clawmark_verify_skill" in hermes.offered


def test_the_model_is_offered_the_tools(hermes):
    checks = ["check_binding", "project_binding", "verify_bundle", "verify_skill"]
    assert {f"clawmark_{check}" for check in checks} <= set(hermes.offered)


def test_a_bundle_is_verified_against_the_users_owners(hermes, tally):
    def verify(**more):
        return hermes.call("clawmark_verify_bundle", **{"bundle": tally.file, **more})

    assert verify()["reasons"][0]["code"] == "trust.unknown_owner"
    (hermes.data / "trusted_keys.txt").write_text(clawmark.PrivateKey.generate().public_key)
    assert verify()["verdict"] == "rejected"
    assert "takes only bundle" in verify(owners=tally.owners)["error"]
    (hermes.data / "trusted_keys.txt").write_text(tally.key.public_key)
    assert verify()["verdict"] == "accepted"
    (hermes.data / "trusted_peers.txt").symlink_to("unmounted")
    assert "it is a link" in verify()["error"]
    (hermes.data / "unmounted").write_text(f"revoked {tally.key.public_key}")
    assert verify()["verdict"] == "rejected"
    assert "absolute" in verify(bundle="tally.claw")["error"]
    assert "No verdict" in verify(bundle=tally.folder / "absent.claw")["error"]


def test_a_skill_is_verified_by_a_tool(hermes, tmp_path):
    folder = hermes.signed(tmp_path / "count")
    assert hermes.call("clawmark_verify_skill", folder=folder)["status"] == "untrusted"
    hermes.trust()
    assert hermes.call("clawmark_verify_skill", folder=folder)["status"] == "verified"


def test_the_tool_removes_bytecode_only_from_a_skill_that_hermes_loads(hermes, tmp_path):
    for folder, is_loaded in [(tmp_path / "count", False), (hermes.external / "count", True)]:
        cache = write_skill(folder) / "__pycache__/a.cpython-311.pyc"
        cache.parent.mkdir()
        cache.touch()
        assert hermes.call("clawmark_verify_skill", folder=folder)["status"] == "unsigned"
        assert cache.exists() != is_loaded


def test_a_binding_is_checked_and_projected_only_from_an_authenticated_receipt(hermes, tmp_path):
    model = clawmark.generate_avatar("scout")
    package = clawmark.new_package(model, id="scout", version="1", license="CC0-1.0")
    version = clawmark.new_version(package.package, agent_id="a", owner="me").raise_if_rejected()
    binding, receipt, market = tmp_path / "binding.json", tmp_path / "receipt.json", clawmark.PrivateKey.generate()
    binding.write_text(clawmark.new_binding(version.agent_version).raise_if_rejected().binding.json)
    listed = clawmark.gate_listing(application(version, package), key=market, destination="market.example")
    receipt.write_text(listed.raise_if_rejected().signed_receipt.json)

    def project(**more):
        return hermes.call("clawmark_project_binding", binding=binding, receipt=receipt, **more)

    assert hermes.call("clawmark_check_binding", binding=binding)["verdict"] == "accepted"
    assert hermes.call("clawmark_check_binding", binding=receipt)["verdict"] == "rejected"
    assert hermes.call("clawmark_project_binding", binding=binding)["marketplace"] != "listed"
    assert "marketplace" not in project()
    assert "takes only" in project(allow_unauthenticated=True)["error"]
    assert "takes only" in project(destination_keys=[market.public_key])["error"]
    for others in ("", clawmark.PrivateKey.generate().public_key):
        (hermes.data / "trusted_destinations.txt").write_text(others)
        assert "marketplace" not in project()
    (hermes.data / "trusted_destinations.txt").write_text(market.public_key)
    shown = project()
    assert (shown["marketplace"], shown["receipt"]["assurance"]) == ("listed", "authenticated")
    (hermes.data / "trusted_keys.txt").write_text(f"revoked {market.public_key}")
    assert project()["verdict"] == "rejected"


def application(version, package):
    evidence = {f"{kind}_evidence_ref": "e-1" for kind in ("consent", "approval", "outcome", "settlement")}
    return clawmark.Application(
        agent_id="a",
        agent_version_id=version.agent_version.agent_version_id,
        commercial=False,
        moderation=clawmark.Moderation.APPROVED,
        evidence=clawmark.EvidenceRefs(**evidence),
        registry=clawmark.Facts(
            authenticated_subject="me",
            compatibility_profiles=["arena-protocol:1.1"],
            agent_version=version.record,
            package=package.record,
        ),
    )
