"""No agent is granted more disk than a bundle can keep."""

import itertools
import os
import random
from pathlib import Path

import pytest
from nodekit import Bundle
from nodekit.agents import attempt
from testkit import codes

MIB = 1 << 20


@pytest.fixture
def sandbox(bubblewrap):
    """These runs are large, and the grant is worked out above the backends."""
    return bubblewrap


def write_noise():
    noise = os.urandom(MIB)
    with Path("state/noise").open("wb", buffering=0) as file:
        while True:
            file.write(noise)


def granted_megabytes():
    disk = os.statvfs("state")
    return disk.f_blocks * disk.f_frsize // MIB


def test_an_agent_that_fills_its_disk_keeps_all_that_it_wrote(node, pack):
    def fill():
        refusal = attempt(write_noise)
        with Path("history.log").open("a") as history:
            history.write("filled\n")
        print(refusal, Path("state/noise").stat().st_size)

    run = node.host(pack(fill, disk_mb=512, files={"code/weights": random.Random(1).randbytes(40 * MIB)}))
    refusal, written = run["stdout"].split()
    assert (run["phase"], refusal, int(written) // MIB) == ("completed", "ENOSPC", 201)
    left = node.fetch(run["run_id"])
    assert (len(left.state["noise"]), "filled" in left.history) == (int(written), True)


def test_run_keeps_what_an_agent_wrote_before_a_full_disk_ended_it(run):
    outcome = run(write_noise, disk_mb=512)
    assert (outcome.reasons, outcome.left) == (["run.disk", "run.exit"], None)
    (left,) = Path().glob("*.left.claw")
    assert len(Bundle(left.read_bytes()).state["noise"]) // MIB == 241


def test_code_that_compresses_takes_only_the_room_that_it_needs(run):
    assert run(granted_megabytes, disk_mb=512, files={"code/zeros": bytes(260 * MIB)}).value in (240, 241)


def test_state_that_fits_only_because_it_compresses_still_runs(run):
    outcome = run(granted_megabytes, disk_mb=300, files={"state/zeros": bytes(260 * MIB)})
    assert (outcome.value, len(outcome.left.state["zeros"])) == (300, 260 * MIB)


def test_state_that_stops_compressing_does_not_cost_the_rest(run):
    def scramble():
        Path("state/result").write_text("kept")
        with Path("state/zeros").open("r+b", buffering=0) as file:
            for _ in range(260):
                file.write(os.urandom(MIB))

    outcome = run(scramble, disk_mb=300, files={"state/zeros": bytes(260 * MIB)})
    (left,) = Path().glob("*.left.claw")
    assert (outcome.reasons, Bundle(left.read_bytes()).state) == (["run.disk"], {"result": b"kept"})


def test_an_agent_is_stopped_at_the_entries_that_a_bundle_holds_and_keeps_them(node, pack):
    def multiply():
        Path("state/first").write_text("kept")
        for number in itertools.count():
            os.close(os.open(f"state/{number}", os.O_CREAT))

    run = node.host(pack(multiply, memory_mb=512, disk_mb=512))
    assert (codes(run["reasons"]), run["kept"]) == (["run.disk"], ["received", "left"])
    state = node.fetch(run["run_id"], which="left").state
    assert (state["first"], len(state)) == (b"kept", 99_995)
