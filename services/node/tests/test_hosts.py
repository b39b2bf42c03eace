"""Machines that lack something: a sandbox, or root."""

import json
import os
import shutil
import socket
import tempfile
from pathlib import Path

import pytest
from nodekit import Node, clawmark, codes, require
from nodekit.agents import attempt, linger
from testkit import CLAWMARK

# An id that no account has, so that it owns nothing but what the test gives it.
USER = 61_234
AS_USER = {"user": USER, "group": USER, "extra_groups": []}


@pytest.fixture
def bare(tmp_path):
    """The environment of a machine without bubblewrap. As in every test, DOCKER_HOST names an absent socket."""
    (tmp_path / "empty").mkdir()
    return {"PATH": tmp_path / "empty"}


@pytest.mark.parametrize(
    ("command", "status"), [(["node"], 2), (["run", "tally"], 2), (["doctor"], 1), (["demo"], 0)], ids=str
)
def test_without_a_sandbox_nothing_runs_and_each_command_says_how_to_get_one(bare, command, status):
    clawmark("key", "new")
    clawmark("init", "tally")
    said = " ".join(clawmark(*command, env=bare, status=status).text.split())
    assert "Install the package bubblewrap" in said
    assert "run 1" not in said
    assert "start node=" not in said


@pytest.mark.parametrize(("command", "status"), [("node", 2), ("doctor", 1)])
def test_without_an_engine_there_is_no_falling_back_on_bubblewrap(command, status):
    said = " ".join(clawmark(command, "--sandbox", "container", status=status).text.split())
    assert "absent.sock" in said
    assert "podman system service" in said


def test_doctor_finds_a_working_sandbox_ready(sandbox):
    report = clawmark("doctor", "--json", *sandbox.options).json
    states = {check["check"]: check["state"] for check in report["checks"]}
    assert (report["ready"], states["sandbox"], states["runtimes"], states["trust"]) == (True, "ok", "ok", "warning")


def test_a_toolchain_is_shown_read_only_and_may_not_hold_the_data_folder(new_node, pack, tmp_path):
    interpreter = tmp_path / "tools/bin/greet"
    interpreter.parent.mkdir(parents=True)
    interpreter.parent.chmod(0o777)
    interpreter.write_text('#!/bin/sh\ntouch "$0.new" 2>/dev/null || echo "greetings, $1"\n')
    interpreter.chmod(0o755)
    node = new_node()
    node.configure(policy={"allowed_interpreters": ["greet"]})

    assert "data folder" in node.cli("node", *node.options, "--toolchain", tmp_path, status=2).stderr
    node.start("--toolchain", tmp_path / "tools")
    assert node.host(pack(interpreter="greet"))["stdout"] == "greetings, /agent/code/main.py\n"


class Rootless(Node):
    """A node of another user's, who has no cgroup, and cannot read the checkout or pytest's folders."""

    def __init__(self, home, owner):
        super().__init__(home / "north", ["--grace", "0s"], {"HOME": home, "TMPDIR": home})
        self.trust(owner)
        self.way = {"program": shutil.copy(CLAWMARK, home), "cwd": home, **AS_USER}
        for path in [home, *home.rglob("*")]:
            os.chown(path, USER, USER)

    def launch(self, *options):
        return super().launch(*options, **self.way)

    def cli(self, *arguments, **options):
        return super().cli(*arguments, env=self.env, **self.way, **options)


@pytest.fixture
def rootless(bubblewrap, owner):
    require(os.geteuid() == 0, "root, to start a node as another user")
    with tempfile.TemporaryDirectory() as home:
        node = Rootless(Path(home), owner)
        sandbox = node.cli("doctor", "--json", status=None).json["checks"][0]
        require(sandbox["state"] == "ok", "user namespaces for users other than root")
        yield node
        if node.is_up:
            node.stop()


def test_each_limit_that_cannot_be_enforced_needs_consent_and_is_reported(rootless):
    assert "--allow-unenforced" in rootless.cli("node", status=2).stderr
    assert "processes" in rootless.cli("node", "--allow-unenforced", "memory,cpu", status=2).stderr
    assert "Delegate=yes" in rootless.cli("doctor", status=1).stdout

    rootless.start("--allow-unenforced", "memory,cpu,processes")

    gaps = ["memory", "cpu", "processes"]
    assert rootless.status()["sandbox"]["unenforced"] == gaps
    assert [line["limit"] for line in rootless.log() if "limit" in line] == gaps


def test_without_root_the_walls_and_the_other_limits_still_hold(rootless, pack, serve):
    node = rootless.start("--allow-unenforced", "memory,cpu,processes")
    key, port = node.key.file, serve().port

    # Here the agent is the node's own user, so no file's mode protects anything.
    def try_everything():
        results = {
            "user": os.getuid(),
            "capabilities": int(Path("/proc/self/status").read_text().partition("CapEff:")[2].split()[0], 16),
            "key": attempt(open, key),
            "code": attempt(open, "code/main.py", "a"),
            "gate's memory": attempt(open, "/proc/1/mem", "rb"),
            "gate's program": attempt(open, Path("/proc/1/cmdline").read_text().split("\0")[0], "ab") != "done",
            "server": attempt(socket.create_connection, ("127.0.0.1", port), 5),
            "disk": attempt(Path("state/big").write_bytes, bytes(3 << 20)),
        }
        Path("state/big").unlink()
        Path("state/link").symlink_to(key)
        Path("state/locked").write_text("kept")
        for path in ("state/locked", "state"):
            Path(path).chmod(0)
        return results

    run = node.host(pack(try_everything, disk_mb=2))
    assert json.loads(run["stdout"]) == {
        "user": USER,
        "capabilities": 0,
        "key": "ENOENT",
        "code": "EROFS",
        "gate's memory": "EACCES",
        "gate's program": True,
        "server": "ECONNREFUSED",
        "disk": "ENOSPC",
    }
    assert codes(run["warnings"]) == ["run.special_file"]
    assert node.fetch(run["run_id"]).state == {"locked": b"kept"}
    assert codes(node.host(pack(linger, max_runtime_seconds=0.2))["reasons"]) == ["run.timeout"]


def test_without_root_an_agent_that_locks_its_history_does_not_run_twice(rootless, pack):
    def lock_up():
        with Path("history.log").open("a") as history:
            history.write("appended\n")
        attempt(os.chmod, "history.log", 0)

    node = rootless.start("--allow-unenforced", "memory,cpu,processes")
    run_id = node.send(pack(lock_up))

    def errors():
        return [line["error"] for line in node.log() if line["level"] == "ERROR"]

    node.wait_for(run_id, lambda run: run["status"] != "running" or errors())
    assert errors() == []
    assert "appended" in node.fetch(run_id).history
