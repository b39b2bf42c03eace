"""The commands as a person meets them."""

import re
import shlex
import subprocess
import sys
import time
from pathlib import Path

import pytest
from nodekit import ROOT, Bundle, clawmark, pack_agent, require, wait_until
from testkit import CLAWMARK, TIMEOUT, environment

# They would retitle the window, clear the screen, ring, overwrite the line, and reverse what follows.
TRICKS = "\x1b]0;title\x07\x1b[2J\x9b2J\r\x08\u202e"


def is_harmless(text):
    return not set(text) & set("\x1b\x07\x9b\r\x08\u202e")


def test_the_first_run_in_the_docs_works_as_written(bubblewrap):
    require(not bubblewrap.gaps, "cgroups, for the commands of docs/running/node.md")
    block = re.search(r"```console\n(.*?)```", (ROOT / "docs/running/node.md").read_text(), re.DOTALL)[1]
    lock, node, said = Path(".clawp2p/node.lock"), None, {}
    try:
        for line in block.splitlines():
            prompt, program, *arguments = shlex.split(line)
            assert (prompt, program) == ("$", "clawmark")
            if arguments == ["node"]:
                node = subprocess.Popen([CLAWMARK, "node"], env=environment())
                wait_until(lambda: lock.exists() and lock.read_text(), "the node listens")
            else:
                said[" ".join(arguments)] = clawmark(*arguments).stdout
    finally:
        if node:
            node.terminate()
            node.wait(TIMEOUT)

    assert node.returncode == 0
    for command in ("run tally", "send tally.claw --wait", "logs", "send tally.claw --again --wait"):
        assert "run 1\n" in said[command]
    assert "completed" in said["runs"]
    assert Bundle(Path("back.claw").read_bytes()).state == {"tally.txt": b"1\n"}


@pytest.mark.usefixtures("bubblewrap")
def test_the_demo_shows_the_hops_and_leaves_nothing():
    hops = re.findall(r"start node=(\w+) hop=(\d+)", clawmark("demo").stdout)
    assert hops[:3] == [("north", "0"), ("east", "1"), ("west", "2")]
    assert list(Path().iterdir()) == []


def test_run_keeps_nothing_unless_told_and_never_changes_the_folder(bubblewrap):
    clawmark("key", "new")
    clawmark("init", "tally")
    before = {path: path.is_file() and path.read_bytes() for path in Path().rglob("*")}

    assert "run 1\n" in clawmark("run", "tally", *bubblewrap.options).stdout
    assert {path: path.is_file() and path.read_bytes() for path in Path().rglob("*")} == before

    clawmark("run", "tally", "--out", "once.claw", *bubblewrap.options)
    assert "run 2\n" in clawmark("run", "once.claw", *bubblewrap.options).stdout


def test_run_does_not_start_a_strangers_agent(bubblewrap, stranger):
    clawmark("key", "new")
    said = clawmark("run", pack_agent(stranger).save(), *bubblewrap.options, status=1).text
    assert "trust.unknown_owner" in said
    assert "hello" not in said


def test_send_exits_with_1_for_a_rejection_and_with_wait_for_a_failure(node, pack, stranger):
    def fail():
        sys.exit(3)

    assert "trust.unknown_owner" in node.cli("send", pack_agent(stranger).save(), status=1).stdout
    failing = pack(fail).save()
    node.cli("send", failing)
    assert "run.exit" in node.cli("send", failing, "--wait", status=1).stdout


@pytest.mark.parametrize("command", ["runs", "logs", "fetch"])
def test_a_node_that_is_down_is_named_with_a_way_on(node, command):
    node.stop()
    said = clawmark(command, "--node", node.address, status=2).stderr
    assert node.address in said
    assert "clawmark node" in said


def test_runs_lists_newest_first_and_says_how_to_go_on(node, pack):
    for name in ("oldest", "middle", "newest"):
        node.send(pack(name=name))
    first = node.cli("runs", "--limit", 2).stdout
    second = node.cli("runs", "--cursor", re.search(r"--cursor (\S+)", first)[1]).stdout
    assert [re.findall("oldest|middle|newest", page) for page in (first, second)] == [["newest", "middle"], ["oldest"]]


def test_logs_follow_shows_each_line_once_until_the_agent_ends(node, pack):
    def drip():
        for number in range(5):
            print(number)
            time.sleep(0.1)
        print("aside", file=sys.stderr)

    result = node.cli("logs", node.send(pack(drip)), "--follow")
    assert (result.stdout, result.stderr) == ("0\n1\n2\n3\n4\n", "aside\n")


def test_fetch_does_not_replace_a_file_unless_forced(node, pack):
    received = pack()
    node.host(received)
    file = received.save()
    node.cli("fetch", "--out", file, status=2)
    assert file.read_bytes() == received.data
    node.cli("fetch", "--out", file, "--force")
    assert Bundle(file.read_bytes()).state == {"note": b"remembered"}


def test_an_agents_control_characters_never_reach_the_terminal(node, bubblewrap, pack, stranger):
    def meddle():
        for stream in (sys.stdout, sys.stderr):
            print(f"marker{TRICKS}", file=stream)
        Path(f"state/marker{TRICKS}").touch()

    names = {"name": f"marker{TRICKS}", "id": f"did:claw:marker{TRICKS}"}
    file = pack(meddle, **names).save()
    node.post(pack_agent(stranger, **names))
    (refused,) = (node.data / "quarantine").glob("*.json")
    commands = [["run", file, *bubblewrap.options], ["send", file, "--wait"], ["runs"], ["logs"], ["fetch"]]
    for command in [*commands, ["quarantine", refused.stem]]:
        said = node.cli(*command, status=None).text
        assert "marker" in said, command
        assert is_harmless(said), command

    assert is_harmless(node.cli("runs", node.runs()[0]["run_id"]).text)
    assert node.cli("logs", "--json").json["stdout"] == f"marker{TRICKS}\n"


def test_a_nodes_control_characters_never_reach_the_terminal(serve, pack):
    impostor = serve(lambda request: (400, {"error": TRICKS, "reason": f"marker{TRICKS}"}))
    for command in (["send", pack().save()], ["runs"]):
        said = clawmark(*command, "--node", impostor.address, status=None).text
        assert "marker" in said, command
        assert is_harmless(said), command
