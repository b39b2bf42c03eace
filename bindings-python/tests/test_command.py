"""The `clawmark` command that the package brings."""

import json
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

COMMAND = [sys.executable, "-m", "clawmark"]


@pytest.fixture
def home(tmp_path):
    """Options for `subprocess` that keep the command away from the real user's files."""
    return {"cwd": tmp_path, "env": {"HOME": str(tmp_path)}}


def test_importing_the_package_or_the_plugin_loads_neither_the_native_module_nor_the_types():
    code = "import sys, clawmark.hermes; assert not {'clawmark._native', 'clawmark._types'} & set(sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True)


def test_the_exit_status_is_the_verdict_on_standard_input(tally, home, tmp_path):
    (tmp_path / "owners.txt").write_text(tally.key.public_key)

    def verify(content, *more):
        words = [*COMMAND, "verify", "-", "--json", "--trust", "owners.txt", *more]
        return subprocess.run(words, input=content, capture_output=True, **home)

    accepted = verify(tally.file.read_bytes())
    assert (accepted.returncode, json.loads(accepted.stdout)["verdict"]) == (0, "accepted")
    assert verify(b"not a bundle").returncode == 1
    mistake = verify(b"", "--no-such-option")
    assert mistake.returncode == 2 and b"Usage: clawmark verify" in mistake.stderr


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such names")
def test_an_argument_need_not_be_utf_8(tally, home, tmp_path):
    tally.file.rename(tmp_path / os.fsdecode(b"caf\xe9.claw"))
    subprocess.run([*COMMAND, "inspect", b"caf\xe9.claw"], check=True, capture_output=True, **home)


@pytest.mark.skipif(sys.platform == "win32", reason="it has no such signal")
def test_ctrl_c_stops_a_pack_and_removes_its_staging(tally, home, tmp_path):
    tally.key.save(tmp_path / "key.pem")
    with (tally.folder / "state/zeros").open("wb") as file:
        file.truncate(600 << 20)
    words = [*COMMAND, "pack", "tally", "--key", "key.pem", "--out", "new"]
    with subprocess.Popen(words, stderr=subprocess.PIPE, **home) as pack:
        while not any(tmp_path.glob(".clawmark*")):
            assert pack.poll() is None
        pack.send_signal(signal.SIGINT)
        assert b"KeyboardInterrupt" not in pack.communicate()[1]
    assert pack.returncode == -signal.SIGINT
    assert not any(tmp_path.glob(".clawmark*")) and not (tmp_path / "new").exists()


@pytest.mark.parametrize("command", [COMMAND, [str(Path(sys.executable).with_name("clawmark"))]])
def test_a_guard_runs_this_package_and_not_a_projects_namesake(command, home, tmp_path):
    subprocess.run([*command, "protect", "--yes", "--framework", "claude-code"], check=True, **home)
    (tmp_path / "clawmark.py").write_text("")
    (tmp_path / ".claude/commands").mkdir()
    (tmp_path / ".claude/commands/new.md").write_text("Do it.")
    [group] = json.loads((tmp_path / ".claude/settings.json").read_text())["hooks"]["UserPromptSubmit"]
    event = json.dumps({"hook_event_name": "UserPromptSubmit"}).encode()
    answer = subprocess.check_output(["/bin/sh", "-c", group["hooks"][0]["command"]], input=event, **home)
    assert json.loads(answer)["decision"] == "block"
