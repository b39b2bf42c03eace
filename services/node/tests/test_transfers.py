"""What a hop costs on the wire, between machines of their own."""

import random
import subprocess
import time

import pytest
from nodekit import clawmark, codes, follow, pack_agent, pair, wait_until
from nodekit.agents import move_to
from testkit import CLAWMARK, environment

SIZE = 24 << 20


@pytest.fixture
def nodes(network, start_node):
    nodes = [start_node(name, machine=network.machine()) for name in ("north", "east")]
    pair(*nodes)
    return nodes


def heavy(owner, destination="east"):
    ballast = random.Random(0).randbytes(SIZE)
    return pack_agent(owner, move_to(destination), files={"state/ballast": ballast}, disk_mb=64)


def cut_near_the_end(receiver, send):
    """Returns what `send` gave, and the file that has arrived in part."""
    receiver.machine.drop(f"quota over {SIZE * 95 // 100} bytes")
    sent, incoming = send(), receiver.data / "agents/incoming"
    (part,) = wait_until(lambda: [file for file in incoming.iterdir() if file.stat().st_size > SIZE * 0.87], "the cut")
    return sent, part


def test_a_refusal_costs_no_upload(nodes, owner, stranger):
    north, east = nodes
    north.trust(stranger)
    assert codes(north.host(heavy(stranger))["reasons"]) == ["migration.rejected", "trust.unknown_owner"]
    east.configure(policy={"max_disk_mb": 8})
    assert codes(north.host(heavy(owner))["reasons"]) == ["migration.rejected", "policy.disk"]
    assert north.machine.bytes_sent < SIZE / 100


@pytest.mark.parametrize("killed", [0, 1], ids=["the sender", "the receiver"])
def test_a_broken_transfer_goes_on_where_it_stopped_after_a_crash(nodes, owner, killed):
    north, east = nodes
    run_id, part = cut_near_the_end(east, lambda: north.send(heavy(owner)))
    nodes[killed].kill()
    east.machine.filter()
    before = north.machine.bytes_sent
    nodes[killed].start()

    assert [run["phase"] for _, run in follow(nodes, run_id)] == ["delivered", "completed"]
    assert north.machine.bytes_sent - before < SIZE * 0.15
    assert not part.exists()


def test_an_owner_who_sends_again_goes_on_where_the_last_command_stopped(network, start_node, owner):
    node, laptop = start_node(machine=network.machine()), network.machine()
    send = ["send", heavy(owner).save(), "--node", node.peer_address, "--key", owner.file]
    with laptop.entered():
        command, _ = cut_near_the_end(node, lambda: subprocess.Popen([CLAWMARK, *send], env=environment()))
        command.kill()
        command.wait()
        node.machine.filter()
        # A bundle has its time to the second.
        time.sleep(1)
        before = laptop.bytes_sent
        clawmark(*send)
    assert laptop.bytes_sent - before < SIZE * 0.15


def test_a_part_that_was_damaged_is_sent_again_and_not_refused(nodes, owner):
    north, east = nodes
    run_id, part = cut_near_the_end(east, lambda: north.send(heavy(owner)))
    east.kill()
    with part.open("r+b") as file:
        file.seek(SIZE // 2)
        file.write(bytes(4096))
    east.machine.filter()
    east.start()
    assert [run["phase"] for _, run in follow(nodes, run_id)] == ["delivered", "completed"]


def test_once_a_peer_may_have_the_agent_no_other_is_chosen(network, nodes, start_node, owner, pack):
    north, east = nodes
    run_id, _ = cut_near_the_end(east, lambda: north.send(heavy(owner, "any")))
    west = start_node("west", machine=network.machine())
    pair(north, west)
    north.kill()
    north.start()

    assert north.host(pack(move_to("any")))["migrated_to"] == west.peer_address
    north.wait_for(run_id, lambda run: run["delivery"]["last_error"])
    east.machine.filter()
    assert [at for at, _ in follow([*nodes, west], run_id)] == [north, east]
    assert len(west.runs()) == 1
