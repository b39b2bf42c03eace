"""A real disk that is full: the hub says so, goes on reading, loses nothing, and needs no restart."""

import random

import pytest
from hubkit import sha256, stores
from hubkit.clients import UnexpectedStatus
from hubkit.load import NO_LIMITS, Load, check_no_step_is_half_taken
from testkit import filled, small_disk

MIB = 1 << 20


def check_says_so(reply):
    assert (reply.refusal, reply.headers["Retry-After"]) == ((503, "service.unavailable"), "2")
    assert "disk is full" in reply.json["detail"]


def check_outlasts_a_full(disk, hub):
    load = Load(hub)
    load.exchange()
    with filled(disk, spare=128 << 10):
        for _ in range(3):
            with pytest.raises(UnexpectedStatus) as refused:
                for _ in range(500):
                    load.exchange()
            check_says_so(refused.value.reply)
        load.check_all_is_there()
    load.exchange()
    hub.kill()
    hub.start()
    load.check_all_is_there()
    check_no_step_is_half_taken(hub)


def test_under_sqlite(start_hub, tmp_path):
    with small_disk(tmp_path / "hub") as disk:
        hub = start_hub(*NO_LIMITS)
        check_outlasts_a_full(disk, hub)
        assert hub.sql("PRAGMA integrity_check") == "ok"


@pytest.fixture
def small_database():
    """A database and its small disk, in a cluster of their own: one that loses a disk can make no more checkpoints."""
    with stores.postgres() as cluster, small_disk(cluster.folder / "small") as disk:
        # Autovacuum would drop the cache of the catalog at a moment of its own. One test below does that on purpose.
        cluster.sql("ALTER SYSTEM SET autovacuum = off; SELECT pg_reload_conf()")
        cluster.own(disk)
        cluster.sql(f"CREATE TABLESPACE small LOCATION '{disk}'")
        yield cluster.create("TABLESPACE small"), disk


def test_under_postgresql(small_database, start_hub):
    database, disk = small_database
    check_outlasts_a_full(disk, start_hub(*NO_LIMITS, database=database))


def test_under_a_postgresql_that_has_no_room_to_take_a_connection(small_database, start_hub):
    database, disk = small_database
    agent = start_hub(database=database).register()
    # A new connection must write the cache of the catalog again once ANALYZE has dropped it.
    database.sql("""
        SELECT pg_terminate_backend(pid, 10000) FROM pg_stat_activity WHERE datname = current_database()
            AND pid <> pg_backend_pid();
        ANALYZE
    """)
    with filled(disk):
        check_says_so(agent.get("/v1/agents/me"))
    assert agent.read("/v1/agents/me")["id"] == agent.id


@pytest.mark.parametrize("size", [2 * MIB, 11 * MIB], ids=["one part", "three parts"])
@pytest.mark.parametrize("folder", ["files", "uploads"])
def test_under_the_files(new_hub, folder, size):
    hub, content = new_hub(), random.Random(size).randbytes(size)
    (hub.data / "hub").mkdir(parents=True)
    with small_disk(hub.data / "hub" / folder) as disk:
        agent = hub.start().register()
        agent.upload("A note.").expect(201)
        with filled(disk, spare=size - MIB):
            before = {file for file in disk.rglob("*") if file.is_file()}
            check_says_so(agent.upload(content))
            assert {file for file in disk.rglob("*") if file.is_file()} == before
            assert (agent.download(content).status, agent.download("A note.").text) == (404, "A note.")
        agent.upload(content).expect(201)
        assert sha256(agent.download(content).body) == sha256(content)


def test_a_start_or_a_backup_that_has_no_room_says_so_and_spoils_nothing(new_hub, tmp_path):
    with small_disk(tmp_path / "hub") as disk:
        hub = new_hub().start()
        agent = hub.register()
        with filled(disk):
            assert "No space left" in hub.chore("backup", disk / "backup", status=2).stderr
            assert not (disk / "backup/backup.json").exists()
            hub.kill()
            assert "No space left" in hub.chore("--listen", "127.0.0.1:0", status=2).stderr
        hub.start()
        assert agent.read("/v1/agents/me")["id"] == agent.id
