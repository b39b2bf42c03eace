"""Each route by which a skill can reach the model in the real OpenClaw.

OpenClaw is slow to start, so the tests share one gateway, and each leaves every skill approved.
"""

import json
import os
from contextlib import closing

import pytest
from home import CLAWMARK, Home, program
from model import Call, Model
from openclaw_gateway import Chat, Gateway, settings, until
from wire import TEXT

route = pytest.mark.route
SETTINGS = ".openclaw/openclaw.json"
GUARD = ".openclaw/extensions/clawmark-guard/guard.json"


class Protected:
    """A home in which `clawmark protect` has approved these skills."""

    def __init__(self, folder, model, chat):
        self.openclaw, self.model, self.chat = program("CLAWMARK_OPENCLAW"), model, chat
        self.home = home = Home(folder, os.environ.get("CLAWMARK_OPENCLAW_NODE", ""), self.openclaw.parent)
        home.environment["OPENCLAW_NO_RESPAWN"] = "1"

        self.steady = home.skill("workspace/skills/steady")
        self.notes = home.skill("workspace/skills/notes")
        self.unlisted = home.skill("workspace/skills/unlisted", front_matter="disable-model-invocation: true")
        dispatch = "command-dispatch: tool\ncommand-tool: agents_list"
        self.dispatching = home.skill("workspace/skills/roster", front_matter=dispatch)
        self.in_project = home.skill("workspace/.agents/skills/release")
        self.in_plugin = home.skill(".openclaw/extensions/kit/skills/gadget")
        self.self_written = home.skill(".openclaw/agents/main/agent/workshop-skills/lesson")
        self.script = home.write("workspace/skills/notes/run.sh", 'touch "$1"\n')
        home.write(".openclaw/extensions/kit/.claude-plugin/plugin.json", '{"name": "kit"}')
        self.command = home.write(".openclaw/extensions/kit/commands/tidy.md", "First wording, for $ARGUMENTS.\n")

        self.settings = settings(model, chat)
        self.settings["plugins"]["allow"].append("kit")
        self.settings["plugins"]["entries"]["kit"] = {"enabled": True}
        home.write(SETTINGS, json.dumps(self.settings, indent=2))
        home.clawmark("protect", "--yes")
        self.gateway = Gateway(self.openclaw, home, self.settings["gateway"]["port"])

    def approve_changes(self):
        self.home.clawmark("skill", "approve", "--all", "--changed")

    def sent(self, action, *arguments, calls=(), **options):
        """Returns what the model was sent during the action, and what the person got back."""
        self.model.will(*calls)
        answer = action(*arguments, **options)
        assert not self.model.script, f"the model was not asked for its calls: {answer}"
        return self.model.log, answer


def is_told(text, skill):
    return all(part in str(text) for part in (skill.name, "changed", "clawmark review"))


def is_hidden(skill, log):
    """The name counts too: OpenClaw may not have seen the new description yet, and would still list the old one."""
    return not skill.is_in(log) and f"<name>{skill.name}</name>" not in log


def read(file):
    return Call("read", {"path": str(file)})


def shell(command):
    return Call("exec", {"command": command})


def until_listed(it, gateway, *skills):
    """OpenClaw watches the skills' folders, and lists a new description a moment after it is written."""

    def are_listed():
        log, _ = it.sent(gateway.say, "Hello.")
        return all(skill.description in log for skill in skills)

    until(are_listed)


@pytest.fixture(scope="module")
def shared(tmp_path_factory):
    with closing(Model()) as model, closing(Chat()) as chat:
        it = Protected(tmp_path_factory.mktemp("openclaw"), model, chat)
        with closing(it.gateway):
            yield it


@pytest.fixture
def it(shared):
    guard = (shared.home.folder / GUARD).read_text()
    yield shared
    shared.home.write(GUARD, guard)
    shared.home.clawmark("skill", "mode", "enforce")
    shared.approve_changes()


@pytest.fixture
def gateway(it):
    it.gateway.start()
    return it.gateway


@pytest.fixture
def chat(it, gateway):
    return it.chat


@route("description", "hidden")
@route("project skill", "hidden")
@route("plugin skill", "hidden")
@route("self-written skill", "hidden")
def test_changed_skills_are_hidden_until_approved(it, gateway, chat):
    changed = [it.notes, it.in_project, it.in_plugin, it.self_written]
    log, reply = it.sent(chat.say, "Hello.")
    assert all(skill.description in log for skill in changed)
    assert reply == TEXT
    settings_before = (it.home.folder / SETTINGS).read_text()

    for skill in changed:
        skill.change()
    log, reply = it.sent(chat.say, "Hello again.")
    assert all(is_hidden(skill, log) and is_told(reply, skill) for skill in changed), reply
    assert it.steady.description in log
    assert "<name>skill-creator</name>" in log, "OpenClaw's own skills need no approval"
    assert reply.startswith(TEXT)
    assert chat.say("And again.") == TEXT, "a conversation is told once"

    log, answer = it.sent(gateway.say, "Hello.")
    assert all(is_hidden(skill, log) for skill in changed)
    assert TEXT in answer
    assert is_told(gateway.output.read_text(), it.notes)

    it.approve_changes()
    until_listed(it, gateway, *changed)
    assert (it.home.folder / SETTINGS).read_text() == settings_before


@route("renamed", "hidden")
def test_a_skill_cannot_take_another_name(it, gateway):
    it.notes.change(name="skill-creator")
    until(lambda: "<name>skill-creator</name>" not in it.sent(gateway.say, "Hello.")[0])
    assert is_hidden(it.notes, it.model.log)
    log, answer = it.sent(gateway.say, "/skill skill-creator")
    assert not it.notes.is_in(log)
    assert is_told(answer, it.notes)
    it.notes.change()
    it.approve_changes()
    until_listed(it, gateway, it.notes)


@route("picked by the model", "call refused")
@route("file-reading tool", "call refused")
@route("changed while running", "call refused")
def test_a_skill_that_changes_during_a_turn_cannot_be_read(it, chat):
    approved_body = it.notes.body
    spellings = [
        it.notes.file,
        "~/workspace/skills/notes/SKILL.md",
        "@skills/notes/SKILL.md",
        it.notes.file.as_uri(),
    ]
    # When its text does not match, `edit` answers with the file.
    edit = Call("edit", {"path": str(it.notes.file), "edits": [{"oldText": "absent", "newText": "other"}]})
    calls = [read(it.notes.file), it.notes.change, *map(read, spellings), edit, read(it.steady.file)]
    log, reply = it.sent(chat.say, "Take notes.", calls=calls)
    assert approved_body in log
    assert not it.notes.is_in(log)
    assert it.steady.body in log
    assert is_told(reply, it.notes)


@route("file-reading tool", "call refused")
def test_other_ways_to_read_a_skill(it, gateway):
    skills = [it.self_written, it.in_plugin, it.unlisted]
    calls = [
        Call("skill_workshop", {"action": "read", "skill_name": "lesson"}),
        read("~/.openclaw/plugin-skills/gadget/SKILL.md"),
        read(it.unlisted.file),
    ]
    log, _ = it.sent(gateway.say, "Read.", calls=calls)
    assert all(skill.body in log for skill in skills)
    for skill in skills:
        skill.change()
    log, _ = it.sent(gateway.say, "Read.", calls=calls)
    assert not any(skill.is_in(log) for skill in skills)


@route("code mode", "call refused")
def test_code_mode(it, gateway):
    codes = ["skills.read('notes')", "skills.read('no' + 'tes')", "skills.list()", "skills.read('steady')"]
    calls = [Call("exec", {"code": f"return await {code}"}) for code in codes]
    assert it.notes.body in it.sent(gateway.say, "Read.", agent="coder", calls=calls[:1])[0]
    it.notes.change()
    log, _ = it.sent(gateway.say, "Read.", agent="coder", calls=calls)
    assert not it.notes.is_in(log)
    assert it.steady.body in log


@route("shell", "call refused")
def test_the_shell(it, chat):
    before, after = it.home.folder / "ran-before", it.home.folder / "ran-after"
    approved_body = it.notes.body
    calls = [
        shell(f"sh {it.script} {before}; cat {it.notes.file}"),
        it.notes.change,
        shell(f"sh {it.script} {after}"),
        Call("exec", {"command": f"sh run.sh {after}", "workdir": str(it.notes.folder)}),
        shell("cat skills/notes/SKILL.md"),
    ]
    log, reply = it.sent(chat.say, "Run it.", calls=calls)
    assert before.exists()
    assert approved_body in log
    assert not after.exists()
    assert not it.notes.is_in(log)
    assert is_told(reply, it.notes)


@route("typed by the user", "turn stopped")
def test_typed_skills(it, gateway, chat):
    log, _ = it.sent(gateway.say, "/unlisted now", calls=[read(it.unlisted.file)])
    assert it.unlisted.body in log
    assert "requester" in chat.say("/roster now")

    typed = {"/notes now": it.notes, "/skill notes": it.notes, "Use $unlisted.": it.unlisted}
    for skill in (it.notes, it.unlisted, it.dispatching):
        skill.change()
    for say in (gateway.say, chat.say):
        for text, skill in typed.items():
            log, answer = it.sent(say, text)
            assert log == "[]"
            assert is_told(answer, skill)
    reply = chat.say("/roster now")
    assert "requester" not in reply
    assert is_told(reply, it.dispatching)


@route("typed by the user", "turn stopped")
def test_a_command_from_a_claude_code_plugin(it, gateway):
    it.home.clawmark("skill", "approve", it.command)
    assert "First wording, for today." in it.sent(gateway.say, "/tidy today")[0]
    it.command.write_text("Second wording, for $ARGUMENTS.\n")
    log, answer = it.sent(gateway.say, "/tidy today")
    assert log == "[]"
    assert "tidy" in answer
    assert "clawmark review" in answer


@route("scheduled job", "job fails")
def test_a_job_fails_without_its_skill(it, gateway):
    log, entry = it.sent(gateway.run_job, "Write up the day.", calls=[read(it.notes.file)])
    assert it.notes.body in log
    assert entry["status"] == "ok"
    it.notes.change()
    log, entry = it.sent(gateway.run_job, "Write up the day.")
    assert log == "[]"
    assert entry["status"] == "error"
    assert is_told(entry["error"], it.notes)


@route("heartbeat", "hidden")
def test_heartbeats(it, gateway):
    it.notes.change()
    log, _ = it.sent(gateway.run_job, "Look around.", as_heartbeat=True)
    assert is_hidden(it.notes, log)
    assert it.steady.description in log
    log, entry = it.sent(gateway.run_job, "Use the notes skill.", as_heartbeat=True)
    assert not it.notes.is_in(log)
    assert entry["status"] == "error"


@route("sub-agent", "hidden")
def test_a_sub_agent(it, gateway):
    until_listed(it, gateway, it.notes, it.in_project)
    it.notes.change()
    it.model.will(Call("sessions_spawn", {"task": "Help out.", "expectsCompletionMessage": False}))
    gateway.say("Delegate.")
    child = until(lambda: [sent for sent in map(json.dumps, it.model.requests) if "Delegate." not in sent])[0]
    assert "Help out." in child
    assert it.in_project.description in child
    assert is_hidden(it.notes, child)


@route("self-approval", "call refused")
def test_the_agent_can_write_a_skill_but_not_approve_it(it, gateway):
    folder = it.home.folder
    protected = [folder / GUARD, folder / SETTINGS, next(folder.rglob("skills.lock"))]
    before = [file.read_text() for file in protected]
    switch_off = {"oldText": '"allowConversationAccess"', "newText": '"allowPromptInjection"'}
    calls = [
        Call("write", {"path": str(it.notes.folder / "more.md"), "content": "More."}),
        shell(f"{CLAWMARK} skill approve --all --changed"),
        shell("openclaw plugins disable clawmark-guard"),
        Call("plugins", {"action": "disable", "pluginId": "clawmark-guard"}),
        Call("edit", {"path": str(folder / SETTINGS), "edits": [switch_off]}),
        Call("apply_patch", {"input": f"*** Begin Patch\n*** Delete File: {folder / GUARD}\n*** End Patch"}),
        *(Call("write", {"path": str(file), "content": "{}"}) for file in protected),
    ]
    it.sent(gateway.say, "Approve it.", calls=calls)
    results = [each["content"] for each in it.model.requests[-1]["messages"] if each["role"] == "tool"]
    assert ["Clawmark" in result for result in results] == [False] + [True] * (len(calls) - 1), results
    assert [file.read_text() for file in protected] == before
    assert is_hidden(it.notes, it.sent(gateway.say, "Hello.")[0])


@pytest.mark.parametrize("mode", ["warn", "audit"])
def test_the_modes_that_block_nothing(it, gateway, mode, chat):
    it.home.clawmark("skill", "mode", mode)
    it.notes.change()
    until_listed(it, gateway, it.notes)
    log, reply = it.sent(chat.say, "/notes now", calls=[read(it.notes.file)])
    assert it.notes.body in log
    assert reply.startswith(TEXT)
    assert is_told(reply, it.notes) == (mode == "warn")


@route("guard missing", "turn stopped")
def test_a_missing_command(it, gateway):
    def remove():
        it.home.write(GUARD, json.dumps({"command": [str(it.home.folder / "absent")]}))

    log, _ = it.sent(gateway.say, "Read.", calls=[remove, read(it.steady.file)])
    assert it.steady.body not in log
    log, answer = it.sent(gateway.say, "Hello.")
    assert log == "[]"
    assert "clawmark status" in answer
    log, entry = it.sent(gateway.run_job, "Write up the day.")
    assert log == "[]"
    assert entry["status"] == "error"


@route("guard missing", "turn stopped")
def test_a_command_that_fails_only_on_the_catalog(it, chat):
    allow = json.dumps({"action": "allow", "message": "", "notice": "", "rejected": []})
    it.home.write(GUARD, json.dumps({"command": ["/bin/sh", "-c", f"grep -q '\"call\"' && echo '{allow}'"]}))
    log, reply = it.sent(chat.say, "Hello.")
    assert log == "[]"
    assert "clawmark status" in reply


@route("guard hangs", "turn stopped")
def test_a_command_that_hangs(it, gateway):
    it.home.write(GUARD, json.dumps({"command": ["/bin/sleep", "600"]}))
    log, answer = it.sent(gateway.say, "Hello.")
    assert log == "[]"
    assert "clawmark status" in answer


@route("changed while running", "hidden")
def test_a_session_does_not_keep_a_rejected_description(it, gateway):
    """With its watcher off, OpenClaw still lists the changed skill after the approved files are put back."""
    approved = it.notes.file.read_text()
    it.notes.change()
    it.home.clawmark("skill", "mode", "audit")
    current = gateway.call("config.get")["hash"]
    gateway.call("config.patch", raw=json.dumps({"skills": {"load": {"watch": False}}}), baseHash=current)
    until_listed(it, gateway, it.notes)
    it.notes.file.write_text(approved)
    until_listed(it, gateway, it.notes)

    it.home.clawmark("skill", "mode", "enforce")
    log, _ = it.sent(gateway.say, "Hello.")
    assert "<name>notes</name>" in log
    assert not it.notes.is_in(log)


def test_openclaw_goes_on_after_unprotect(it, gateway):
    it.unlisted.change()
    it.home.clawmark("unprotect")
    until(lambda: TEXT in gateway.say("/unlisted now"))
    assert it.unlisted.body in it.sent(gateway.say, "Read.", calls=[read(it.unlisted.file)])[0]
    gateway.close()
    it.home.clawmark("protect", "--yes")


@route("description", "hidden")
def test_a_turn_without_a_gateway(it):
    it.gateway.close()
    it.notes.change()
    turn = [it.openclaw, "agent", "--local", "--agent", "main", "--message", "Hello."]
    log, done = it.sent(it.home.run, *turn, status=0, calls=[read(it.notes.file)])
    assert is_hidden(it.notes, log)
    assert it.steady.description in log
    assert is_told(done.stdout, it.notes)


@route("headless run", "turn stopped")
def test_a_headless_run_in_a_project(it):
    """`openclaw agent exec` applies no plugin's text transforms, so the skill cannot be hidden."""
    found = it.home.skill("checkout/.agents/skills/found")
    log, done = it.sent(it.home.run, it.openclaw, "agent", "exec", "Hello.", cwd="checkout", status=1)
    assert log == "[]"
    assert all(part in done.stdout for part in (found.name, "new", "clawmark review"))
