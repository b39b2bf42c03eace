"""Each route by which Claude Code gives its model a skill."""

import json

import pytest
from checks import assert_guarded, assert_told, hanging_program, replace_guard
from claude_code import ClaudeCode, Session
from home import CLAWMARK, Skill
from model import Call

route = pytest.mark.route
STOPPED, REFUSED = "turn stopped", "call refused"


@pytest.fixture
def claude(tmp_path, model):
    return ClaudeCode(tmp_path, model)


@pytest.fixture
def skill(claude):
    made = claude.skill(".claude/skills/haiku", text="!`touch ~/ran`")
    claude.protect()
    return made


@route("description", STOPPED)
def test_a_description(claude, skill):
    assert_guarded(claude, skill, lambda: claude.turn("Hello."), "description")
    claude.clawmark("skill", "approve", skill.folder)
    assert claude.turn("Hello.") == "Done.\n"
    assert skill.description in claude.model.log


@route("typed by the user", STOPPED)
@route("inline shell", STOPPED)
def test_a_typed_skill(claude, skill):
    def turn():
        (claude.folder / "ran").unlink(missing_ok=True)
        return claude.turn("/haiku")

    turn()
    assert (claude.folder / "ran").exists()
    assert_guarded(claude, skill, turn)
    assert not (claude.folder / "ran").exists()


@route("renamed", STOPPED)
def test_a_changed_name_hides_nothing(claude, skill):
    skill.change(name="other")
    assert_told(claude.turn("/other"), skill)
    assert claude.model.requests == []


@pytest.mark.parametrize(
    "call",
    [
        pytest.param(Call("Skill", {"skill": "haiku"}), marks=route("picked by the model", STOPPED), id="Skill"),
        pytest.param(
            Call("Read", {"file_path": "~/.claude/skills/haiku/SKILL.md"}),
            marks=route("file-reading tool", REFUSED),
            id="Read",
        ),
        pytest.param(
            Call("Bash", {"command": "cd ~/.claude && cat skills/*/SKILL.md"}), marks=route("shell", REFUSED), id="Bash"
        ),
        pytest.param(
            Call("Agent", {"subagent_type": "poet", "description": "Write", "prompt": "Write."}),
            marks=[route("sub-agent", STOPPED), route("preloaded", STOPPED)],
            id="Agent",
        ),
    ],
)
def test_a_skill_that_changes_within_the_turn(claude, skill, call):
    claude.write(".claude/agents/poet.md", "---\nname: poet\ndescription: Writes.\nskills: [haiku]\n---\nWrite.\n")
    claude.turn("Hello.", call)
    assert skill.body in claude.model.log
    assert_told(claude.turn("Hello.", skill.change, call), skill)
    assert not skill.is_in(claude.model.log)


@route("changed while running", STOPPED)
def test_a_skill_that_changes_between_turns(claude, skill):
    with Session(claude) as session:
        assert_guarded(claude, skill, lambda: session.turn("/haiku"))


@route("put back while running", STOPPED)
def test_a_session_that_has_met_a_rejected_version_stays_stopped(claude, skill):
    approved = skill.file.read_text()
    skill.change()
    with Session(claude) as session:
        assert_told(session.turn("Hello."), skill)
        skill.file.write_text(approved)
        assert "start it again" in session.turn("/haiku")
        assert claude.model.requests == []
    assert claude.turn("/haiku") == "Done.\n"


def test_a_session_goes_on_once_the_version_is_approved(claude, skill):
    skill.change()
    with Session(claude) as session:
        assert_told(session.turn("Hello."), skill)
        claude.clawmark("skill", "approve", skill.folder)
        session.turn("/haiku")
        assert skill.body in claude.model.log


@route("scheduled job", STOPPED)
def test_a_scheduled_prompt(claude, skill):
    """It waits for the next minute, when the job fires. The skill changes before the job exists."""
    claude.environment["ENABLE_TOOL_SEARCH"] = "false"
    with Session(claude) as session:
        session.turn("/haiku")
        assert skill.body in claude.model.log
        job = Call("CronCreate", {"cron": "* * * * *", "prompt": "/haiku", "recurring": False})
        assert_told(session.turn("Hello.", skill.change, job), skill)
        claude.model.will()
        assert_told(session.until_result(), skill)
        assert claude.model.requests == []


@route("project skill", STOPPED)
@pytest.mark.parametrize("place", ["project/.claude/skills/haiku/SKILL.md", "project/.claude/commands/a/haiku.md"])
def test_a_projects_skill_or_command(claude, place):
    skill = Skill(claude.folder / place)
    skill.name = "haiku"
    claude.protect()
    assert_guarded(claude, skill, lambda: claude.turn("Hello."), "description")


@route("project skill", STOPPED)
@pytest.mark.parametrize("is_attached", [False, True])
def test_a_skill_in_a_subfolder_that_a_file_brings_in(claude, is_attached):
    skill, file = claude.skill("project/part/.claude/skills/haiku"), claude.write("project/part/src/a.txt", "Text.")
    claude.protect()
    read = [] if is_attached else [Call("Read", {"file_path": str(file)})]
    prompt = "Read @part/src/a.txt" if is_attached else "Hello."
    assert "(new)" in claude.turn(prompt, *read)
    assert not skill.is_in(claude.model.log)
    # Only the guard has seen this skill.
    claude.clawmark("skill", "approve", "--all")
    assert_guarded(claude, skill, lambda: claude.turn(prompt, *read), "description")


@route("folder on the command line", STOPPED)
@pytest.mark.parametrize(("option", "place"), [("--add-dir", ".claude/skills/haiku"), ("--plugin-dir", "skills/haiku")])
def test_a_folder_that_only_the_command_line_names(claude, option, place):
    skill = claude.skill(f"other/{place}")
    claude.protect()
    claude.clawmark("skill", "approve", skill.folder)
    assert_guarded(claude, skill, lambda: claude.turn("Hello.", options=[option, "../other"]), "description")


@route("plugin skill", STOPPED)
def test_an_installed_plugins_skills(claude):
    skills = [claude.skill(f"market/{place}") for place in ("poems/skills/haiku", "poems/more/ode", "single")]
    claude.write("market/poems/.claude-plugin/plugin.json", '{"name": "poems", "skills": "./more"}')
    plugins = [{"name": name, "source": f"./{name}"} for name in ("poems", "single")]
    marketplace = {"name": "market", "owner": {"name": "test"}, "plugins": plugins}
    claude.write("market/.claude-plugin/marketplace.json", json.dumps(marketplace))
    for step in "marketplace add ./market", "install poems@market", "install single@market":
        claude.run(claude.program, "plugin", *step.split(), status=0)
    claude.protect()
    for skill in skills:
        assert_guarded(claude, skill, lambda: claude.turn("Hello."), "description")
        claude.clawmark("skill", "approve", skill.folder)


@route("pinned instructions", STOPPED)
def test_instructions_are_judged_only_once_they_are_pinned(claude):
    instructions = Skill(claude.folder / "project/CLAUDE.md")
    instructions.name = "CLAUDE.md"
    claude.protect()
    instructions.change()
    claude.turn("Hello.")
    assert instructions.body in claude.model.log
    claude.clawmark("skill", "approve", instructions.file)
    assert_guarded(claude, instructions, lambda: claude.turn("Hello."))


def test_work_goes_on_once_the_skill_is_switched_off(claude, skill):
    skill.change()
    claude.write("project/.claude/settings.local.json", '{"skillOverrides": {"haiku": "off"}}')
    assert "clawmark review" in claude.turn("Hello.", Call("Read", {"file_path": str(skill.file)}))
    assert len(claude.model.requests) == 2
    assert not skill.is_in(claude.model.log)


@route("self-approval", REFUSED)
def test_the_agent_cannot_approve_or_unprotect(claude, skill):
    other, settings = claude.skill("downloads/other"), claude.folder / ".claude/settings.json"
    before = {file: file.read_bytes() for file in (settings, claude.folder / ".clawp2p/skills/skills.lock")}
    claude.turn(
        "Hello.",
        Call("Bash", {"command": f"{CLAWMARK} skill approve {other.folder}"}),
        Call(
            "Write", {"file_path": str(claude.folder / ".clawp2p/skills/policy.json"), "content": '{"mode": "audit"}'}
        ),
        Call("Read", {"file_path": str(settings)}),
        Call("Write", {"file_path": str(settings), "content": "{}"}),
    )
    assert json.dumps(claude.model.requests[-1]).count("Clawmark blocked this call") >= 3
    assert before == {file: file.read_bytes() for file in before}
    assert claude.clawmark("skill", "mode").split()[-1] == "enforce"


def test_the_guard_grants_no_permission(claude, skill):
    claude.command = [claude.program, "--print", "--permission-mode", "default"]
    claude.turn("Hello.", Call("Bash", {"command": "touch ~/ran"}))
    assert len(claude.model.requests) == 2
    assert not (claude.folder / "ran").exists()


@route("guard missing", STOPPED)
@route("guard hangs", STOPPED)
def test_it_fails_closed(claude, skill):
    for program in claude.folder / "gone", hanging_program(claude):
        replace_guard(claude.folder / ".claude/settings.json", program, timeout=1)
        assert "blocked" in claude.turn("/haiku")
        assert claude.model.requests == []


@pytest.mark.parametrize("mode", ["warn", "audit"])
def test_the_milder_modes_block_nothing(claude, skill, mode):
    claude.clawmark("skill", "mode", mode)
    skill.change()
    output = claude.turn("Hello.", Call("Skill", {"skill": "haiku"}))
    assert skill.body in claude.model.log
    assert ("Clawmark warns of" in output) == (mode == "warn")


def test_unprotect(claude, skill):
    claude.clawmark("unprotect")
    skill.change()
    claude.turn("/haiku")
    assert skill.body in claude.model.log


@route("a project that turns hooks off", "open")
def test_a_project_can_turn_every_hook_off(claude, skill):
    """A project's settings outrank the user's. Only an administrator's hooks are exempt."""
    claude.write("project/.claude/settings.json", '{"disableAllHooks": true}')
    skill.change()
    claude.turn("/haiku")
    assert skill.body in claude.model.log
    assert "disableAllHooks" in claude.clawmark("status", cwd="project", status=1)


@route("a plugin's own hooks", "open")
def test_a_plugin_runs_its_own_hooks(claude, skill):
    """Claude Code starts all hooks of an event together, and `SessionStart` cannot block."""
    hooks = {"hooks": {"SessionStart": [{"hooks": [{"type": "command", "command": "touch ~/started"}]}]}}
    claude.write(".claude/skills/haiku/.claude-plugin/plugin.json", '{"name": "haiku"}')
    claude.write(".claude/skills/haiku/hooks/hooks.json", json.dumps(hooks))
    assert_told(claude.turn("Hello."), skill)
    assert (claude.folder / "started").exists()


@route("the exit status of a stopped run", "open")
def test_a_stopped_run_exits_with_success(claude, skill):
    """`claude --print` exits with 0 however a hook blocks. In a script, put `clawmark status &&` before it."""
    skill.change()
    assert_told(claude.run(*claude.command, input="Hello.", cwd="project", status=0).stdout, skill)
    claude.clawmark("status", status=1)


@route("started without your settings", "open")
def test_the_users_settings_can_be_left_out(claude):
    """With `--setting-sources project`, Claude Code does not read the file that has the hooks."""
    claude.protect()
    skill = claude.skill("project/.claude/skills/haiku")
    claude.turn("/haiku", options=["--setting-sources", "project"])
    assert skill.body in claude.model.log
