"""Refused bundles are kept as they came, under a quota, and the node deletes none of them."""

import hashlib
import json
import os
import zipfile

from nodekit import Bundle, codes, pack_agent

KIB = 1 << 10


def kept(node, suffix):
    return {file.stem: file.read_bytes() for file in (node.data / "quarantine").glob(f"*{suffix}")}


def id_of(bundle):
    return hashlib.sha256(bundle.data).hexdigest()[:32]


def test_a_refused_bundle_is_kept_once_with_its_report(node, stranger):
    bundle = pack_agent(stranger, name="intruder")
    for _ in range(2):
        refusal = node.post(bundle)
    assert refusal.refusal == (400, "trust.unknown_owner")

    assert kept(node, ".claw") == {id_of(bundle): bundle.data}
    (report,) = map(json.loads, kept(node, ".json").values())
    assert report["reasons"] == refusal.json["reasons"]
    assert (report["agent_name"], report["owner"]) == ("intruder", stranger.public)
    assert (report["sender"], report["size"]) == ("127.0.0.1", len(bundle.data))


def test_three_zip_bombs_take_only_their_own_size_and_are_never_inflated(node, stranger):
    zeros = {"state/zeros": bytes(100 << 20)}
    bomb = pack_agent(stranger).rezipped(zeros, zipfile.ZIP_DEFLATED)
    assert len(bomb.data) < 110 * KIB
    # Giving the zip a comment of one byte makes another bomb, without deflating it all again.
    bombs = [Bundle(bomb.data[:-2] + b"\1\0" + comment) for comment in (b"a", b"b", b"c")]

    for bomb in bombs:
        # Nobody signed the zeros, so to inflate them would have added `integrity.state_hash`.
        assert node.post(bomb).refusal == (400, "trust.unknown_owner")

    assert kept(node, ".claw") == {id_of(bomb): bomb.data for bomb in bombs}
    assert sum(file.stat().st_size for file in (node.data / "quarantine").rglob("*")) < 340 * KIB


def test_a_full_quarantine_keeps_reports_only_until_the_operator_makes_room(start_node):
    node = start_node("north", "--quarantine-mb", 1)
    junk = [Bundle(os.urandom(400 * KIB)) for _ in range(4)]
    for bundle in junk[:3]:
        assert node.post(bundle).refusal == (400, "archive.unreadable")
    node.restart()
    node.post(junk[3])

    assert kept(node, ".claw") == {id_of(bundle): bundle.data for bundle in junk[:2]}
    assert kept(node, ".json").keys() == set(map(id_of, junk))
    assert node.metrics()["quarantine_bytes"] == 800 * KIB
    assert node.cli("quarantine").stdout.count("report only") == 2

    node.cli("quarantine", id_of(junk[0]), "--remove")
    node.post(junk[3])
    assert kept(node, ".claw").keys() == {id_of(junk[1]), id_of(junk[3])}


def test_a_smaller_quota_deletes_nothing(node):
    junk = Bundle(b"junk")
    node.post(junk)
    node.stop()
    node.start("--quarantine-mb", 0)
    node.post(Bundle(b"more junk"))
    assert kept(node, ".claw") == {id_of(junk): junk.data}


def test_a_refused_bundle_is_accepted_once_its_owner_is_trusted(node, stranger):
    bundle = pack_agent(stranger)
    assert node.post(bundle).status == 400
    node.trust(stranger)
    assert node.host(bundle)["status"] == "completed"
    assert list(kept(node, ".claw")) == [id_of(bundle)]


def test_the_command_lists_shows_and_removes_while_the_node_is_down(node, stranger):
    intruder, junk = pack_agent(stranger, name="intruder"), Bundle(b"junk")
    node.post(intruder)
    node.post(junk)
    node.stop()

    listed = {entry["id"]: codes(entry["reasons"]) for entry in node.cli("quarantine", "--json").json["entries"]}
    assert listed == {id_of(intruder): ["trust.unknown_owner"], id_of(junk): ["archive.unreadable"]}
    assert "intruder" in node.cli("quarantine", id_of(intruder)[:8].upper()).stdout
    assert "no entry" in node.cli("quarantine", "xyz", "--remove", status=2).stderr

    assert node.cli("quarantine", "--remove-all", "--json").json == {"removed": 2}
    assert kept(node, "") == {}
