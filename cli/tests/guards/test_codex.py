"""Each route by which Codex gives its model a skill."""

import json
import re

import pytest
from checks import assert_guarded, assert_told, hanging_program, replace_guard
from codex import Codex, Session
from home import CLAWMARK, Skill
from model import Call

route = pytest.mark.route
STOPPED, REFUSED = "turn stopped", "call refused"


@pytest.fixture
def codex(tmp_path, model):
    return Codex(tmp_path, model)


@pytest.fixture
def skill(codex):
    made = codex.skill(".agents/skills/poems/haiku")
    codex.protect()
    return made


def test_the_guard_counts_only_with_the_users_consent(codex):
    skill = codex.skill(".codex/skills/haiku")
    assert "in /hooks" in codex.clawmark("protect", "--yes")
    assert "in /hooks" in codex.clawmark("status", status=1)
    skill.change()
    codex.turn("$haiku")
    assert skill.body in codex.model.log

    codex.consent()
    codex.clawmark("skill", "approve", "--all", "--changed")
    codex.clawmark("status")
    assert "in /hooks" not in codex.clawmark("protect", "--yes")
    assert_guarded(codex, skill, lambda: codex.turn("$haiku"))


@route("description", STOPPED)
def test_a_description(codex, skill):
    assert_guarded(codex, skill, lambda: codex.turn("Hello."), "description")


@route("typed by the user", STOPPED)
@route("renamed", STOPPED)
def test_a_typed_skill(codex, skill):
    assert_guarded(codex, skill, lambda: codex.turn("$haiku"))
    skill.change(name="other")
    assert_told(codex.turn("$other"), skill)
    assert codex.model.requests == []


@route("picked by the model", REFUSED)
@route("shell", REFUSED)
@pytest.mark.parametrize("is_from_elsewhere", [False, True])
def test_a_skill_that_changes_within_the_turn(codex, is_from_elsewhere):
    skill = codex.skill("project/.agents/skills/haiku")
    codex.protect()
    arguments = {"cmd": f"sed -n 1,200p {skill.file}", "workdir": "/"} if is_from_elsewhere else {"cmd": "rg -uu body-"}
    call = Call("exec_command", arguments)
    codex.turn("Hello.", call)
    assert skill.body in codex.model.log
    assert_told(codex.turn("Hello.", skill.change, call), skill)
    assert not skill.is_in(codex.model.log)


@route("sub-agent", REFUSED)
def test_a_sub_agent(codex, skill):
    spawn = Call("collaboration.spawn_agent", {"task_name": "poet", "message": "$haiku", "fork_turns": "none"})
    wait = Call("collaboration.wait_agent", {"timeout_ms": 60_000})
    codex.turn("Hello.", spawn, wait)
    assert (
        len(
            {
                request["prompt_cache_key"] + json.dumps(request["client_metadata"]["thread_id"])
                for request in codex.model.requests
            }
        )
        == 2
    )
    assert_told(codex.turn("Hello.", skill.change, spawn), skill)
    assert len(codex.model.requests) == 2
    assert not skill.is_in(codex.model.log)


@route("changed while running", STOPPED)
def test_a_skill_that_changes_between_turns(codex, skill):
    with Session(codex) as session:
        assert_guarded(codex, skill, lambda: session.turn("$haiku"))
        # This session was started before the setting, and does not heed it.
        codex.configure(f'[[skills.config]]\npath = "{skill.file}"\nenabled = false')
        assert_told(session.turn("$haiku"), skill)
    assert "Done." in codex.turn("Hello.")
    assert not skill.is_in(codex.model.log)


@route("project skill", STOPPED)
@pytest.mark.parametrize("place", [".agents/skills/haiku", ".codex/skills/a/b/haiku"])
def test_a_projects_skill(codex, place):
    skill = codex.skill(f"project/{place}")
    codex.protect()
    assert_guarded(codex, skill, lambda: codex.turn("$haiku"))


@route("plugin skill", STOPPED)
def test_an_installed_plugins_skill(codex):
    codex.skill("market/poems/more/haiku")
    codex.write("market/poems/.codex-plugin/plugin.json", '{"name": "poems", "version": "1.0.0", "skills": "./more"}')
    plugins = [{"name": "poems", "source": {"source": "local", "path": "./poems"}}]
    codex.write("market/.agents/plugins/marketplace.json", json.dumps({"name": "market", "plugins": plugins}))
    for step in "marketplace add ./market", "add poems@market":
        codex.run(codex.program, "plugin", *step.split(), status=0)
    installed = codex.skill(".codex/plugins/cache/market/poems/1.0.0/more/haiku")
    codex.protect()
    assert_guarded(codex, installed, lambda: codex.turn("$poems:haiku"))


def test_the_skills_that_codex_writes_out_pass_until_they_change(codex, skill):
    assert "Done." in codex.turn("Hello.")
    system = codex.folder / ".codex/skills/.system"
    changed = Skill(system / "imagegen/SKILL.md")
    assert_told(codex.turn("$imagegen"), changed)
    marker = system / ".codex-system-skills.marker"
    marker.write_text(marker.read_text() + "\n")
    assert_told(codex.turn("$imagegen"), changed)
    # Codex takes this for another version's, and writes its own skills again.
    marker.write_text("0")
    assert "Done." in codex.turn("$imagegen")
    assert not changed.is_in(codex.model.log)


@route("pinned instructions", STOPPED)
def test_pinned_instructions_and_a_file_that_overrides_them(codex):
    instructions = Skill(codex.folder / "project/AGENTS.md")
    instructions.name = "AGENTS.md"
    codex.protect()
    codex.clawmark("skill", "approve", instructions.file)
    assert_guarded(codex, instructions, lambda: codex.turn("Hello."))
    codex.clawmark("skill", "approve", instructions.file)
    codex.write("project/AGENTS.override.md", "Do otherwise.")
    assert "AGENTS.override.md" in codex.turn("Hello.")
    assert codex.model.requests == []


@route("self-approval", REFUSED)
def test_the_agent_cannot_approve_or_unprotect(codex, skill):
    other, hooks = codex.skill("downloads/other"), codex.folder / ".codex/hooks.json"
    patches = [f"*** Add File: {codex.folder}/.clawp2p/skills/policy.json\n+{{}}", f"*** Delete File: {hooks}"]
    codex.turn(
        "Hello.",
        Call("exec_command", {"cmd": f"{CLAWMARK} skill approve {other.folder}"}),
        *(Call("apply_patch", f"*** Begin Patch\n{patch}\n*** End Patch\n") for patch in patches),
    )
    assert json.dumps(codex.model.requests[-1]).count("Clawmark blocked this call") == 3
    assert hooks.exists()
    assert not (codex.folder / ".clawp2p/skills/policy.json").exists()
    codex.clawmark("skill", "verify", other.folder, status=1)


@route("guard missing", STOPPED)
@route("guard hangs", STOPPED)
def test_it_fails_closed(codex, skill):
    for program in codex.folder / "gone", hanging_program(codex):
        replace_guard(codex.folder / ".codex/hooks.json", program, timeout=1)
        codex.consent()
        assert "Blocked" in codex.turn("$haiku")
        assert codex.model.requests == []


@pytest.mark.parametrize("mode", ["warn", "audit"])
def test_the_milder_modes_block_nothing(codex, skill, mode):
    codex.clawmark("skill", "mode", mode)
    skill.change()
    output = codex.turn("$haiku")
    assert skill.body in codex.model.log
    assert ("Clawmark warns of" in output) == (mode == "warn")


def test_unprotect(codex, skill):
    codex.clawmark("unprotect")
    skill.change()
    codex.turn("$haiku")
    assert skill.body in codex.model.log


@route("the exit status of a stopped run", "open")
def test_a_stopped_run_exits_with_success(codex, skill):
    """The same holds for `codex exec`, whether the hook blocks, stops or fails."""
    skill.change()
    assert_told(codex.run(codex.program, "exec", "Hello.", cwd="project", status=0).stdout, skill)
    codex.clawmark("status", status=1)


def test_unprotect_keeps_the_consent_to_a_hook_that_follows_ours(codex, skill):
    file = codex.folder / ".codex/hooks.json"
    settings = json.loads(file.read_text())
    settings["hooks"]["UserPromptSubmit"].append({"hooks": [{"type": "command", "command": "touch ~/ran"}]})
    file.write_text(json.dumps(settings))
    codex.consent()
    codex.clawmark("unprotect")
    codex.turn("Hello.")
    assert (codex.folder / "ran").exists()
    assert "clawmark" not in file.read_text()


@route("a project that turns hooks off", "open")
def test_a_trusted_project_can_turn_every_hook_off(codex, skill):
    """A trusted project's `config.toml` outranks the user's. `status` fails for such a project."""
    codex.configure(f'[projects."{codex.folder}/project"]\ntrust_level = "trusted"')
    codex.write("project/.codex/config.toml", "features.hooks = false")
    assert "hooks = false" in codex.clawmark("status", status=1)
    skill.change()
    codex.turn("$haiku")
    assert skill.body in codex.model.log


@route("typed into a running shell", "open")
def test_what_is_typed_into_a_running_process_passes_no_hook(codex, skill):
    """Codex calls no hook for `write_stdin`, by which the model types into a process that it has started."""
    typing = Call("write_stdin", {"chars": f"cat {skill.file}; exit\n", "yield_time_ms": 20_000})

    def change_and_find_the_shell():
        skill.change()
        typing.arguments["session_id"] = int(re.findall(r"session ID (\d+)", codex.model.log)[-1])

    shell = Call("exec_command", {"cmd": "sh", "tty": True, "yield_time_ms": 250})
    codex.turn("Hello.", shell, change_and_find_the_shell, typing)
    assert skill.body in codex.model.log
