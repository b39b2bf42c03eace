"""The host itself fails: its sandbox, its disk, its program's file, or a settings file that is half saved."""

import contextlib
import os
import shutil
import socket
import subprocess
import time
from pathlib import Path

import pytest
from nodekit import codes, link, require, wait_until
from nodekit.agents import counter
from testkit import CLAWMARK, environment


@pytest.fixture
def fragile(new_node, tmp_path):
    """A node whose bubblewrap fails while its arguments have the word that is in the file `broken`."""
    wrapper, broken = tmp_path / "bin/bwrap", tmp_path / "broken"
    node = new_node(env={"PATH": wrapper.parent})
    wrapper.parent.mkdir()
    wrapper.write_text(
        f'#!/bin/sh\nread -r word 2>/dev/null <"{broken}" && case "$*" in *"$word"*) exit 1;; esac\n'
        f'exec "{shutil.which("bwrap")}" "$@"\n'
    )
    wrapper.chmod(0o755)
    return node.start()


def is_held_up(node):
    return node.status()["agents_held_up"] == 1


def test_a_sandbox_that_fails_every_run_is_waited_for(fragile, pack):
    Path("broken").write_text("--\n")
    run_id = fragile.send(pack())
    wait_until(lambda: sum(line["level"] == "ERROR" for line in fragile.log()) > 3, "it has been tried four times")
    assert is_held_up(fragile)
    Path("broken").unlink()
    assert fragile.wait_for(run_id)["status"] == "completed"
    assert not is_held_up(fragile)


def test_a_run_that_alone_cannot_begin_ends_and_the_operator_can_try_it_again(fragile, pack):
    Path("broken").write_text("/agent/code\n")
    bundle = pack()
    run = fragile.host(bundle)
    assert codes(run["reasons"]) == ["run.host_fault"]
    assert fragile.fetch(run["run_id"]).data == bundle.data

    Path("broken").unlink()
    fragile.cli("runs", run["run_id"][:8], "--retry")
    assert fragile.wait_for(run["run_id"])["status"] == "completed"


def test_a_node_outlives_its_programs_file(sandbox, new_node, pack):
    program = Path(shutil.copy(CLAWMARK, "clawmark")).resolve()
    node = new_node(sandbox=sandbox).launch("--listen", "127.0.0.1:0", program=program)
    program.unlink()
    assert node.host(pack())["status"] == "completed"


@pytest.fixture
def small_disk(tmp_path):
    folder = tmp_path / "north"
    folder.mkdir()
    mounted = subprocess.run(["mount", "-t", "tmpfs", "-o", "size=16m", "tmpfs", folder], capture_output=True)
    require(mounted.returncode == 0, "mounting a small disk")
    yield folder
    subprocess.run(["umount", "--lazy", folder], check=True)


def fill(disk):
    with contextlib.suppress(OSError), (disk / "ballast").open("wb", buffering=0) as ballast:
        while ballast.write(bytes(4096)):
            pass


def hoard():
    print("ready")
    time.sleep(1.5)
    Path("state/hoard").write_bytes(os.urandom(1 << 20))


def test_what_an_agent_left_waits_for_room_on_the_disk(small_disk, node, pack):
    run_id = node.send(pack(hoard))
    node.wait_for_output(run_id)
    fill(small_disk)
    wait_until(lambda: is_held_up(node), "the node has found the disk full")
    (small_disk / "ballast").unlink()

    assert node.wait_for(run_id)["status"] == "completed"
    left = node.fetch(run_id)
    assert len(left.state["hoard"]) == 1 << 20
    assert left.history == ["start node=north hop=0", "exit code=0 node=north hop=0"]


def test_discarding_makes_room_on_a_disk_that_is_full(small_disk, node, pack):
    run_id = node.host(pack(hoard))["run_id"]
    wait_until(lambda: len(list((node.data / "agents/work").iterdir())) == 1, "the run's folder is gone")
    fill(small_disk)
    assert node.post(pack()).refusal == (503, "service.unavailable")
    assert node.cli("runs", run_id, "--discard", "--json").json["kept"] == []
    assert node.host(pack())["status"] == "completed"


def test_settings_that_are_gone_for_a_moment_end_no_journey(start_node, pack):
    north, east = start_node("north"), start_node("east")
    link(north, east)
    east.stop()
    run_id = north.send(pack(counter(2)))
    north.wait_for(run_id, lambda run: run["delivery"] and run["delivery"]["attempts"])

    config = north.data / "node_config.json"
    aside = config.rename(north.data / "being-saved")
    time.sleep(1)
    aside.rename(config)
    east.start()
    assert north.wait_for(run_id)["phase"] == "delivered"


def flood_and_spin():
    print("x" * (1 << 20))
    while True:
        pass


def test_run_keeps_the_time_limit_while_nobody_reads_its_output(bubblewrap, owner, pack):
    Path("owners").write_text(owner.public)
    bundle = pack(flood_and_spin, max_runtime_seconds=0.5).save()
    command = [CLAWMARK, "run", bundle, "--trust", "owners", *bubblewrap.options]
    with subprocess.Popen(command, env=environment(), stdout=subprocess.PIPE) as process:

        def agent_runs():
            return subprocess.run(["pgrep", "-f", f"bwrap.*{Path.cwd()}.*/agent/code"], capture_output=True).stdout

        wait_until(agent_runs, "the agent has begun")
        wait_until(lambda: not agent_runs(), "the agent has been stopped")
        assert b"run.timeout" in process.stdout.read()


def stuff_sockets():
    server, held = socket.create_server(("127.0.0.1", 0)), []
    for _ in range(400):
        held += [socket.create_connection(server.getsockname()), server.accept()[0]]
        held[-2].setblocking(False)
        with contextlib.suppress(BlockingIOError):
            while True:
                held[-2].send(bytes(1 << 16))


def test_socket_buffers_count_as_memory(sandbox, run):
    sandbox.require("memory")
    assert run(stuff_sockets, memory_mb=32).reasons == ["run.memory"]
