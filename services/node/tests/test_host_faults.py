"""The host itself fails: its sandbox, its memory, its program's file, or a settings file that is half saved."""

import contextlib
import mmap
import os
import shutil
import socket
import subprocess
import time
from pathlib import Path

import pytest
from nodekit import codes, link, require, wait_until
from nodekit.agents import attempt, counter
from nodekit.sandboxes import own_memory_cgroup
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


def test_a_sandbox_that_fails_every_run_is_waited_for(fragile, pack):
    Path("broken").write_text("--\n")
    run_id = fragile.send(pack())
    wait_until(lambda: sum(line["level"] == "ERROR" for line in fragile.log()) > 3, "it has been tried four times")
    assert fragile.is_held_up
    Path("broken").unlink()
    assert fragile.wait_for(run_id)["status"] == "completed"
    assert not fragile.is_held_up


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
def small_host():
    """A cgroup below this process's own, with 96 MiB for a node and all its agents."""
    own = own_memory_cgroup()
    require(own and os.geteuid() == 0, "root and cgroups version 1, to make a host that is short of memory")
    folder = Path(f"/sys/fs/cgroup/memory{own}/small-host-{os.getpid()}")
    folder.mkdir()
    (folder / "memory.limit_in_bytes").write_text(str(96 << 20))
    (folder / "memory.swappiness").write_text("0")
    yield folder
    wait_until(lambda: attempt(folder.rmdir) == "done", "the cgroup is empty")


def start_within(cgroup, node):
    return node.launch("--listen", "127.0.0.1:0", preexec_fn=lambda: (cgroup / "cgroup.procs").write_text("0"))


def test_an_agent_is_not_blamed_when_the_host_runs_out_of_memory(small_host, new_node, pack):
    def gulp():
        mmap.mmap(-1, 128 << 20, mmap.MAP_PRIVATE | mmap.MAP_POPULATE)

    node = start_within(small_host, new_node())
    run = node.host(pack(gulp, memory_mb=512))
    assert codes(run["reasons"]) == ["run.host_fault"]
    assert any("this host ran out of memory" in line.get("error", "") for line in node.log())

    (small_host / "memory.limit_in_bytes").write_text(str(512 << 20))
    node.cli("runs", run["run_id"], "--retry")
    assert node.wait_for(run["run_id"])["status"] == "completed"


def test_a_killed_nodes_cgroup_is_removed_even_if_its_process_id_is_in_use_again(small_host, new_node):
    left = small_host / f"clawmark-{os.getpid()}.0-7"
    left.mkdir()
    start_within(small_host, new_node())
    assert attempt(left.rmdir) == "ENOENT"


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
