"""Backups, and moving a hub between databases and file stores."""

import random
import shutil
import sqlite3
import stat
from pathlib import Path

import pytest
from hubkit import FILES, sha256, wait_until
from hubkit.load import NO_LIMITS, Load, check_no_step_is_half_taken
from hubkit.market import LISTINGS, model
from hubkit.receiver import ALLOW_LOOPBACK
from hubkit.registry import Islander, Owner, square

CONTENTS = {"empty": b"", "small.md": b"A note.", "large.bin": random.Random(1).randbytes(6 << 20)}


def everything(hub, agents):
    """All that the routes show, to the admin and to each agent."""
    submissions = hub.admin.all("/v1/admin/submissions")
    return {
        "keys": hub.signing_keys(),
        "agents": hub.admin.all("/v1/agents"),
        "submissions": submissions,
        "bundles": [hub.admin.read(f"/v1/bundles/{each['bundle_id']}") for each in submissions],
        "audit": hub.admin.audit(),
        "deliveries": [agent.at(hub).get("/v1/deliveries").json for agent in agents],
        "files": [[sha256(agent.at(hub).download(data).body) for data in CONTENTS.values()] for agent in agents],
    }


def test_a_hub_moves_to_postgresql_and_s3_and_back(hub, sender, target, stranger, new_hub, new_database, new_bucket):
    target.report(sender.deliver(target, CONTENTS, summary="NUL \0 and crab 🦀"), "failed", "007").expect(200)
    hub.admin.reject(sender.send(stranger, upload=False))
    revoked = hub.register("007")
    revoked.delete("/v1/agents/me/key").expect(200)
    agents = [sender, target, stranger, revoked]

    for moved in (new_hub(name="large", database=new_database(), bucket=new_bucket()), new_hub(name="small")):
        pending = sender.at(hub).send(target)
        expected = everything(hub, agents)
        saved = hub.chore("backup", f"for-{moved.name}", "--json").json
        assert saved["files"] == len(CONTENTS) + 1
        assert moved.chore("restore", f"for-{moved.name}", "--json").json == saved
        hub = moved.start()
        assert everything(hub, agents) == expected
        assert hub.admin.approve(pending)["delivery_id"] == target.at(hub).inbox()[0]["id"]
        with pytest.raises(sqlite3.Error, match="this row is permanent"):
            hub.sql("DELETE FROM audit")


def test_the_registry_moves_too(hub, new_hub, new_database):
    agent, owner, unclaimed = Islander(hub, agent_fingerprint="ab" * 16), Owner(hub), Islander(hub)
    assert [each().status for each in (agent.mbti, agent.walk, agent.describe, agent.say)] == [200, 200, 200, 201]
    agent, claim = owner.adopt(agent), owner.claim(unclaimed.code).expect(201)
    hub.chore("backup", "backup")
    moved = new_hub(name="moved", database=new_database())
    moved.chore("restore", "backup")
    assert (agent.at(moved.start()).results(), square(moved)) == (agent.results(), square(hub))
    assert Islander(moved, agent_fingerprint="ab" * 16).agt_id == agent.agt_id
    assert unclaimed.keyed.at(moved).confirm(claim).expect(200)["owner"]["id"] == owner.id


def test_the_marketplace_moves_too(hub, version, new_hub, new_database, new_bucket):
    listing_id = version.list(commercial=True)
    version.enter().expect(200)
    hub.admin.post("/v1/admin/signing-key").expect(200)
    hub.chore("backup", "backup")
    moved = new_hub(name="moved", database=new_database(), bucket=new_bucket())
    moved.chore("restore", "backup")
    moved.start()
    for path in f"{LISTINGS}?q=tally", "/.well-known/clawmark-keys.json":
        assert moved.read(path) == hub.read(path)
    standing = moved.admin.read(version.path)
    assert (standing["listing_receipt"]["listing_id"], version.projected(standing)) == (listing_id, "listed")
    assert (bool(standing["admission_receipt"]), moved.get(f"{version.path}/model").body) == (True, model())


def test_a_backup_under_load_is_one_moment(database, start_hub, new_hub):
    hub = start_hub(*NO_LIMITS)
    load = Load(hub)
    with load.running():
        before = set(load.reports)
        hub.chore("backup", "backup")
    restored = new_hub(name="restored", database=None)
    restored.chore("restore", "backup")
    check_no_step_is_half_taken(restored.start())
    assert before <= {each["delivery_id"] for each in restored.admin.all("/v1/admin/submissions") if each["result"]}


def test_a_callback_that_was_waiting_goes_out_from_the_restored_hub(start_hub, new_hub, new_database, receiver):
    hub, receiver.status = start_hub(*ALLOW_LOOPBACK), 500
    hub.register().deliver(hub.register(callback_url=receiver.url))
    receiver.wait_for(1)
    assert hub.stop() == 0
    hub.chore("backup", "backup")
    restored, receiver.status = new_hub(*ALLOW_LOOPBACK, name="restored", database=new_database()), 200
    restored.chore("restore", "backup")
    restored.start()
    wait_until(lambda: "callback.done" in restored.admin.events(), "the callback has got through")
    assert len({call.headers["webhook-id"] for call in receiver.calls}) == 1


def test_a_backup_is_private_and_holds_no_agents_key(hub, sender):
    sender.publish()
    hub.chore("backup", "backup")
    assert {stat.S_IMODE(Path("backup", part).stat().st_mode) for part in ("tables", "files")} == {0o700}
    rows = "".join(file.read_text() for file in Path("backup/tables").iterdir())
    assert sender.id in rows
    assert sender.key not in rows


def test_a_hub_that_has_data_is_not_restored_into(database, hub, sender):
    hub.chore("backup", "backup")
    sender.publish()
    before = hub.admin.audit()
    assert "has data already" in hub.chore("restore", "backup", status=2).stderr
    assert hub.admin.audit() == before


def test_a_backup_that_is_not_whole_is_refused_and_leaves_room_for_one_that_is(database, new_hub):
    hub = new_hub(database=None).start()
    target = hub.register()
    hub.register().deliver(target)
    hub.chore("backup", "whole")
    restored = new_hub(name="restored")
    for name, damage, complaint in [
        ("backup.json", None, "is incomplete"),
        ("tables/audit.jsonl", lambda data: b"".join(data.splitlines(keepends=True)[:-1]), "not whole"),
        ("tables/audit.jsonl", lambda data: data[:-9], "audit.jsonl"),
        ("tables/deliveries.jsonl", None, "deliveries.jsonl"),
    ]:
        file = Path(shutil.copytree("whole", "broken", dirs_exist_ok=True), name)
        if damage:
            file.write_bytes(damage(file.read_bytes()))
        else:
            file.unlink()
        assert complaint in restored.chore("restore", "broken", status=2).stderr
    restored.chore("restore", "whole")
    assert restored.start().admin.audit() == hub.admin.audit()
    assert target.at(restored).download(FILES["SKILL.md"]).body == FILES["SKILL.md"]


def test_a_backup_overwrites_nothing(hub):
    Path("taken").mkdir()
    Path("taken/notes.md").write_text("Mine.")
    assert "is not empty" in hub.chore("backup", "taken", status=2).stderr
    assert list(Path("taken").iterdir()) == [Path("taken/notes.md")]


def test_there_is_no_backup_where_no_hub_has_run(database, new_hub):
    new_hub().chore("backup", "backup", status=2)
    assert not Path("backup/backup.json").exists()
