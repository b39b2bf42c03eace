"""However a run ends, its last good bundle is kept, for its owner and the operator and nobody else."""

import sys
from pathlib import Path

import pytest
from nodekit import Bundle, clawmark, codes
from nodekit.agents import linger, remember

NOTE = {"note": b"remembered"}


def fail():
    remember()
    sys.exit(3)


def overstay():
    remember()
    linger()


def overeat():
    remember()
    return len(b"x" * (512 << 20))


def misname():
    remember()
    Path("state/10:30").touch()


def overfill():
    with Path("state/holes").open("wb") as file:
        file.truncate(32 << 20)


def test_a_completed_run_keeps_what_it_received_and_what_was_left(node, pack):
    bundle = pack()
    run_id = node.host(bundle)["run_id"]
    node.restart()

    left = node.fetch(run_id)
    assert (left.state, left.manifest["migration"]["hop_count"]) == (NOTE, 0)
    assert left.manifest["integrity"]["hop_pubkey"] == node.key.public
    assert node.fetch(run_id, which="received").data == bundle.data
    # It is a whole agent, which can be sent on from there.
    assert node.host(left)["status"] == "completed"


@pytest.mark.parametrize(
    ("agent", "limits", "code", "last_line"),
    [
        (fail, {}, "run.exit", "exit code=3 node=north hop=0"),
        (overstay, {"max_runtime_seconds": 1.5}, "run.timeout", "timeout node=north hop=0 elapsed="),
        (overeat, {"memory_mb": 32, "disk_mb": 256}, "run.memory", "exit code=137 node=north hop=0"),
        (misname, {}, "run.bad_name", "exit code=0 node=north hop=0"),
    ],
    ids=["exit", "timeout", "memory", "bad name"],
)
def test_a_failed_run_falls_back_on_what_it_received(node, bubblewrap, pack, agent, limits, code, last_line):
    if "memory_mb" in limits:
        bubblewrap.require("memory")
    bundle = pack(agent, **limits)

    run = node.host(bundle)

    assert (run["status"], codes(run["reasons"]), run["kept"]) == ("failed", [code], ["received", "left"])
    assert run["error"] == run["reasons"][0]["message"]
    assert node.fetch(run["run_id"]).data == bundle.data
    left = node.fetch(run["run_id"], which="left")
    assert left.state == NOTE
    assert left.history[-1].startswith(last_line)


def test_a_run_that_leaves_too_much_fails_and_keeps_what_fits(node, pack):
    bundle = pack(overfill, disk_mb=2, files={"state/earlier": "kept"})
    run = node.host(bundle)
    assert (codes(run["reasons"]), run["kept"]) == (["run.disk"], ["received", "left"])
    assert node.fetch(run["run_id"]).data == bundle.data
    assert node.fetch(run["run_id"], which="left").state["earlier"] == b"kept"


def test_a_run_that_has_not_ended_can_be_fetched_but_not_discarded(node, pack):
    bundle = pack(linger)
    run_id = node.send(bundle)
    discard = node.request("DELETE", f"/agents/{run_id}/bundle", headers=node.as_operator)
    assert discard.refusal == (409, "service.conflict")
    assert node.fetch(run_id).data == bundle.data


@pytest.fixture
def run_id(node, pack):
    return node.host(pack())["run_id"]


@pytest.fixture
def route(run_id):
    return f"/agents/{run_id}/bundle"


def test_the_owner_fetches_by_a_request_that_works_once(node, run_id, route, owner):
    request = owner.sign("node.fetch", run_id, node)
    assert Bundle(node.get(route, request).body).state == NOTE
    assert node.get(route, request).refusal == (403, "service.replayed")
    node.restart()
    assert node.get(route, request).refusal == (403, "service.replayed")


def test_without_a_credential_nobody_fetches_even_on_loopback(node, route):
    for headers in ({}, {"Authorization": f"Bearer {'0' * 64}"}, {"Authorization": "Bearer "}):
        reply = node.get(route, headers)
        assert reply.refusal == (401, "service.unauthorized")
        assert reply.headers["WWW-Authenticate"] == "Bearer"


def test_no_other_request_fetches(node, new_node, run_id, route, owner, stranger):
    node.trust(stranger)
    (forged,) = stranger.sign("node.fetch", run_id, node).values()
    cases = [
        ("request.wrong_key", stranger.sign("node.fetch", run_id, node)),
        ("request.signature", {"Clawmark-Request": forged.replace(stranger.public, owner.public)}),
        ("request.wrong_purpose", owner.sign("node.again", run_id, node)),
        ("request.wrong_purpose", owner.sign("node.fetch", "another run", node)),
        ("request.wrong_purpose", owner.sign("node.fetch", run_id, new_node("east"))),
        ("request.expired", owner.sign("node.fetch", run_id, node, minutes=-1)),
        ("request.not_yet_valid", owner.sign("node.fetch", run_id, node, minutes=60)),
    ]
    assert [node.get(route, request).refusal for _, request in cases] == [(403, code) for code, _ in cases]


def test_a_revoked_owner_cannot_fetch_but_the_operator_can(node, run_id, route, owner):
    node.revoke(owner)
    assert node.get(route, owner.sign("node.fetch", run_id, node)).refusal == (403, "trust.revoked_key")
    assert node.fetch(run_id).state == NOTE


def test_an_owner_who_is_merely_no_longer_listed_can_take_the_agent_away(node, run_id, route, owner):
    node.write("trusted_keys.txt", "")
    assert Bundle(node.get(route, owner.sign("node.fetch", run_id, node)).body).state == NOTE


def test_the_fetch_command_serves_the_owner_and_the_operator_and_not_a_stranger(node, run_id, owner, stranger):
    Path("out").mkdir()
    fetch = ["fetch", run_id, "--node", node.address]
    clawmark(*fetch, "--key", stranger.file, "--out", "out/stranger.claw", status=1)
    clawmark(*fetch, "--key", owner.file, "--node-key", stranger.public, "--out", "out/misdirected.claw", status=1)
    clawmark(*fetch, "--key", owner.file, "--out", "out/owner.claw")
    clawmark(*fetch, "--token-file", node.token_file, "--received", "--out", "out/operator.claw")

    fetched = {file.stem: Bundle(file.read_bytes()).state for file in Path("out").iterdir()}
    assert fetched == {"owner": NOTE, "operator": {}}


def test_only_the_operator_discards_and_the_run_stays_known(node, run_id, route, owner):
    for headers in ({}, owner.sign("node.fetch", run_id, node)):
        assert node.request("DELETE", route, headers=headers).refusal == (401, "service.unauthorized")
    assert list(node.data.glob(f"agents/**/*{run_id}*"))

    assert node.request("DELETE", route, headers=node.as_operator).json["kept"] == []

    run = node.run(run_id)
    assert (run["status"], run["kept"], run["stdout"]) == ("completed", [], None)
    assert node.get(route, node.as_operator).refusal == (404, "service.not_found")
    assert list(node.data.glob(f"agents/**/*{run_id}*")) == []
