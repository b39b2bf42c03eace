"""Running a node from day to day: its queue, its stops and starts, its log and its metrics."""

import os
import shutil
import signal
import threading
from datetime import datetime
from pathlib import Path
from urllib.request import urlopen

import pytest
from nodekit import Bundle, link, processes_with, wait_until
from nodekit.agents import counter, linger


class Gate:
    """Holds agents in mid-run until the test opens it. They wait for the answer of a server, through their egress."""

    def __init__(self, serve, pack):
        self._opened, self._pack = threading.Event(), pack
        self.server = serve(lambda request: (200, self._opened.wait(60)))
        self.open = self._opened.set

    def agent_for(self, node):
        address = self.server.address
        node.configure(policy={"allowed_egress": [address]})

        def wait():
            with Path("state/attempts").open("a") as attempts:
                attempts.write("x")
            urlopen(f"http://{address}/").read()
            print("through")

        return self._pack(wait, network_egress=[address])

    def wait_for_callers(self, number):
        wait_until(lambda: len(self.server.requests) >= number, f"{number} agents are at the gate")


@pytest.fixture
def gate(serve, pack):
    gate = Gate(serve, pack)
    yield gate
    gate.open()


def test_a_full_queue_answers_503_until_there_is_room(start_node, pack, gate):
    node = start_node("north", "--workers", 1, "--queue", 1)
    waiting, late = pack(), pack()
    run_ids = [node.send(gate.agent_for(node)), node.send(waiting)]
    gate.wait_for_callers(1)
    assert [node.run(run_id)["phase"] for run_id in run_ids] == ["running", "queued"]
    assert (node.status()["agents_running"], node.status()["agents_queued"]) == (1, 1)

    reply = node.post(late)
    assert reply.refusal == (503, "service.busy")
    assert int(reply.headers["Retry-After"]) > 0
    assert node.send(waiting) == run_ids[1], "a repeat needs no room"
    assert list((node.data / "quarantine").iterdir()) == []

    gate.open()
    assert [node.wait_for(run_id)["status"] for run_id in run_ids] == ["completed"] * 2
    assert node.post(late).json["duplicate"] is False


def test_send_waits_for_a_busy_node(start_node, pack, gate):
    node = start_node("north", "--workers", 1, "--queue", 0)
    node.send(gate.agent_for(node))

    def open_after_a_refusal():
        wait_until(lambda: 'refusals_total{code="service.busy"}' in node.metrics(), "the sender is refused")
        gate.open()

    threading.Thread(target=open_after_a_refusal, daemon=True).start()
    result = node.cli("send", pack().save(), "--wait")
    assert "trying again" in result.stderr
    assert "hello" in result.stdout


@pytest.mark.parametrize("how", [signal.SIGTERM, signal.SIGINT], ids=["SIGTERM", "SIGINT"])
def test_a_node_that_is_stopping_lets_a_running_agent_finish(start_node, gate, how):
    node = start_node("north", "--grace", "60s")
    run_id = node.send(gate.agent_for(node))
    gate.wait_for_callers(1)

    node.process.send_signal(how)
    wait_until(lambda: node.log()[-1]["message"] == "stopping", "the node is stopping")
    gate.open()
    assert node.process.wait(60) == 0

    assert node.start().run(run_id)["stdout"] == "through\n"
    assert len(gate.server.requests) == 1


@pytest.mark.parametrize("how", [signal.SIGTERM, signal.SIGKILL], ids=["SIGTERM", "SIGKILL"])
def test_a_run_that_is_cut_off_starts_again_from_the_bundle_as_received(sandbox, start_node, pack, gate, how):
    node = start_node("north", "--workers", 1, sandbox=sandbox)
    cut_off, queued = node.send(gate.agent_for(node)), node.send(pack())
    gate.wait_for_callers(1)

    assert node.stop(how) == (0 if how == signal.SIGTERM else -how)
    gate.open()
    node.start()

    assert [node.wait_for(run_id)["stdout"] for run_id in (cut_off, queued)] == ["through\n", "hello\n"]
    left = node.fetch(cut_off)
    assert left.state == {"attempts": b"x"}
    assert left.history == ["start node=north hop=0", "exit code=0 node=north hop=0"]
    assert len(gate.server.requests) == 2, "what it did outside the sandbox happens twice, as the docs warn"


@pytest.mark.parametrize("how", [signal.SIGTERM, signal.SIGKILL], ids=["SIGTERM", "SIGKILL"])
def test_a_node_that_stops_while_it_builds_sandboxes_leaves_no_process_behind(node, pack, how):
    for _ in range(4):
        node.send(pack(linger))
    # Each start takes those runs up again at once, so each stop falls while their walls are going up.
    for _ in range(20):
        node.stop(how)
        node.start()
    node.stop(how)

    sandboxes = str(node.data / "agents")
    try:
        wait_until(lambda: not processes_with(sandboxes), "its sandboxes have ended", patience=15)
    finally:
        for stray in processes_with(sandboxes):
            os.kill(stray, signal.SIGKILL)


def test_a_second_node_cannot_use_the_same_data_folder(node, pack):
    run_id = node.send(pack(linger))
    node.wait_for_output(run_id)
    assert "another node" in node.cli("node", *node.options, status=2).stderr
    assert node.cli("runs", run_id, "--json").json["phase"] == "running"


def test_an_address_that_is_taken_is_named(node, new_node):
    second = new_node("east")
    assert node.address in second.cli("node", *second.options, "--listen", node.address, status=2).stderr


def test_a_copy_of_a_stopped_nodes_folder_is_a_backup(node, new_node, pack):
    run = node.host(pack())
    node.stop()
    restored = new_node("restored")
    shutil.copytree(node.data, restored.data, dirs_exist_ok=True)
    shutil.rmtree(node.data)
    assert restored.start().run(run["run_id"]) == run
    assert restored.fetch(run["run_id"]).state == {"note": b"remembered"}


@pytest.fixture
def busy_day(start_node, pack):
    """A node that has passed an agent on, been sent it again, and refused some junk; and the id of its one run."""
    north, east = start_node("north"), start_node("east")
    link(north, east)
    bundle = pack(counter(2), id="did:claw:two\nlines")
    run_id = north.host(bundle)["run_id"]
    north.post(bundle)
    north.post(Bundle(b"junk"))
    return north, run_id


def test_the_log_is_one_json_object_a_line_and_holds_no_secret(busy_day):
    node, run_id = busy_day
    node.fetch(run_id)
    node.stop()

    log = node.log()
    assert all(datetime.fromisoformat(line["timestamp"].replace("Z", "+00:00")) for line in log)
    story = [line["message"] for line in log if line.get("run_id") == run_id]
    assert story == ["accepted", "ended", "delivered", "accepted"]
    (rejection,) = (line for line in log if line["message"] == "rejected")
    assert (rejection["level"], rejection["codes"]) == ("WARN", "archive.unreadable")
    assert log[-1]["message"] == "stopped"
    assert node.token_file.read_text().strip() not in node.log_file.read_text()


def test_metrics_count_what_happened(busy_day):
    node, _ = busy_day
    wait_until(lambda: node.metrics()["agents_in_outbox"] == 0, "the outbox is empty")

    expected = {
        'bundles_total{outcome="accepted"}': 1,
        'bundles_total{outcome="duplicate"}': 1,
        'bundles_total{outcome="rejected"}': 1,
        'refusals_total{code="archive.unreadable"}': 1,
        'runs_total{phase="delivering"}': 1,
        'deliveries_total{outcome="delivered"}': 1,
        "run_seconds_count": 1,
        "agents_running": 0,
        "agents_unfinished": 0,
        "settings_broken": 0,
        "quarantine_bytes": 4096,
    }
    assert expected.items() <= node.metrics().items()
    reply = node.get("/metrics")
    assert reply.headers["Content-Type"].startswith("application/openmetrics-text")
    assert all(line.startswith((b"# ", b"clawmark_node_")) for line in reply.body.splitlines())
    assert reply.body.endswith(b"# EOF\n")
