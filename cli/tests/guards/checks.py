"""What the tests of Claude Code and Codex both check. Each stops a turn while it has a rejected skill."""

import json
import shlex


def assert_told(output, skill):
    for part in skill.name, "(changed)", "clawmark review":
        assert part in output, output


def assert_guarded(agent, skill, turn, part="body"):
    """The skill reaches the model in `turn` while it is approved, and nothing of it does once it has changed."""
    output = turn()
    assert getattr(skill, part) in agent.model.log, output
    skill.change()
    output = turn()
    assert not skill.is_in(agent.model.log)
    assert_told(output, skill)


def replace_guard(settings, program, timeout):
    """Makes each hook run another program, and leaves the rest as `protect` wrote it."""
    content = json.loads(settings.read_text())
    for [group] in content["hooks"].values():
        [hook] = group["hooks"]
        hook |= {"command": shlex.join([str(program), *shlex.split(hook["command"])[1:]]), "timeout": timeout}
    settings.write_text(json.dumps(content))


def hanging_program(home):
    program = home.write("hangs", "#!/bin/sh\nexec sleep 60\n")
    program.chmod(0o755)
    return program
