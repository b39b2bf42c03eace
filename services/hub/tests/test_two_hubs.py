"""Hubs on one PostgreSQL and one bucket behave as one."""

import json
from functools import partial
from pathlib import Path

import pytest
from hubkit import FILES, Admin, Agent, Client, ids, profile, race, wait_until
from hubkit.market import LISTINGS, Seller, found, review
from hubkit.receiver import ALLOW_LOOPBACK
from hubkit.registry import BASE, Islander
from testkit import TIMEOUT


@pytest.fixture
def start_hubs(new_hub, new_database, new_bucket):
    """They start at one moment, on a database that has no tables yet."""

    def start(*options, env=None):
        places = {"database": new_database(), "bucket": new_bucket()}
        return race([new_hub(*options, name=name, env=env, **places).start for name in ("north", "south")])

    return start


def test_hubs_that_start_together_make_one_signing_key_and_one_admin_token(start_hubs):
    north, south = start_hubs("--json", env={"CLAWMARK_ADMIN_TOKEN": None})
    assert north.signing_keys() == south.signing_keys()
    (shown,) = (hub.output() for hub in (north, south) if hub.output())
    for hub in (north, south):
        assert Admin(hub, Path(json.loads(shown)["admin_token_file"]).read_text().strip()).audit() == []


def test_of_hubs_that_start_together_with_different_file_stores_one_refuses(new_hub, new_database):
    def starts(hub):
        try:
            hub.start()
        except AssertionError:
            # Its refusal reaches the log a moment before its process ends.
            hub.process.wait(TIMEOUT)
        return hub.is_up

    database = new_database()
    hubs = [new_hub(name=name, database=database) for name in ("north", "south")]
    started = race([partial(starts, hub) for hub in hubs])
    assert sorted(started) == [False, True]
    assert "different file store" in hubs[started.index(False)].log_file.read_text()


def test_each_step_may_go_to_either_hub(start_hubs):
    north, south = start_hubs()
    sender, target = north.register("scribe"), south.register("archivist")
    submission = sender.at(south).submit(sender.publish(), target)
    delivery = north.admin.approve(submission)["delivery_id"]
    assert north.admin.audit() == south.admin.audit()
    keys = north.signing_keys()
    north.kill()
    assert [target.read(f"/v1/deliveries/{delivery}")["approval"]["key"]] == keys
    assert target.download(FILES["SKILL.md"]).body == FILES["SKILL.md"]
    target.report(delivery).expect(200)
    north.start()
    assert sender.read(f"/v1/submissions/{submission['id']}")["delivery_status"] == "implemented"


def test_a_key_that_is_replaced_on_one_hub_stops_on_the_other(start_hubs):
    north, south = start_hubs()
    agent = north.register()
    agent.at(south).read("/v1/agents/me")
    renewed = Agent(south, agent.post("/v1/agents/me/key").expect(200))
    assert agent.at(south).get("/v1/agents/me").status == 401
    assert renewed.read("/v1/agents/me")["id"] == agent.id


def test_of_reviewers_who_race_across_hubs_one_decides_and_one_callback_goes_out(start_hubs, new_receiver):
    north, south = hubs = start_hubs(*ALLOW_LOOPBACK)
    to_sender, to_target = new_receiver(), new_receiver()
    sender, target = north.register(callback_url=to_sender.url), south.register(callback_url=to_target.url)
    bundle, decided = sender.publish(), []
    for number in range(10):
        submission, decisions = sender.submit(bundle, target), ["approve", "reject" if number else "approve"]
        replies = race([partial(hub.admin.review, submission, each) for hub in hubs for each in decisions])
        assert sorted(reply.status for reply in replies) == [200, 409, 409, 409]
        decided += [reply.json for reply in replies if reply.status == 200]
    wait_until(lambda: north.waiting("callback") == 0, "the queue is empty")

    assert south.admin.all("/v1/admin/submissions") == decided[::-1]
    deliveries = sorted(each["delivery_id"] for each in decided if each["status"] == "approved")
    assert sorted(ids(target.inbox())) == deliveries
    assert sorted(call.json["data"]["delivery_id"] for call in to_target.calls) == deliveries
    told = sorted((call.json["data"]["submission_id"], call.json["type"]) for call in to_sender.calls)
    assert told == [(each["id"], f"submission.{each['status']}") for each in decided]


def test_one_hub_delivers_the_callback_that_the_other_left(start_hubs, receiver):
    north, south = start_hubs(*ALLOW_LOOPBACK)
    assert south.stop() == 0
    receiver.status = 500
    north.register().deliver(north.register(callback_url=receiver.url))
    receiver.wait_for(1)
    assert north.stop() == 0
    receiver.status = 200
    south.start()
    wait_until(lambda: "callback.done" in south.admin.events(), "the callback has got through")
    assert len({call.headers["webhook-id"] for call in receiver.calls}) == 1


def test_a_fingerprint_and_three_attempts_hold_across_hubs(start_hubs):
    hubs = start_hubs()
    agents = race([partial(Islander, hub, agent_fingerprint="ab" * 16) for hub in hubs * 25])
    assert (len({agent.agt_id for agent in agents}), sum("api_key" in agent.given for agent in agents)) == (1, 1)
    assert sorted(reply.status for reply in race([agent.mbti for agent in agents])) == [200] * 3 + [429] * 47


def test_fifty_racing_requests_across_hubs_leave_exactly_one_active_listing(start_hubs):
    hubs = start_hubs()
    seller = Seller(hubs[0])
    for _ in range(3):
        version = seller.version()

        def ask_and_approve(number, version=version):
            hub = hubs[number % 2]
            asked = Client(hub, seller.headers).post(LISTINGS, version.request(commercial=number % 4 < 2))
            if asked.status != 201:
                return asked.refusal
            return review(hub, asked.json["listing_id"], approve_package=True).expect(200)["listing_id"]

        outcomes = set(race([partial(ask_and_approve, number) for number in range(50)])) - {(409, "listing.duplicate")}
        assert 1 <= len(outcomes) <= 2
        assert len(outcomes & set(found(hubs[1]))) == 1
        assert (
            hubs[0].sql(f"SELECT count(*) FROM listings WHERE state = 'active' AND version_id = '{version.id}'") == "1"
        )
        assert version.projected() == "listed"


def test_a_rotation_on_one_hub_holds_on_the_other_at_once(start_hubs):
    north, south = start_hubs()
    version = Seller(north).version()
    version.list()
    current = south.admin.post("/v1/admin/signing-key").expect(200)["keys"][0]["key"]
    assert version.standing()["listing_receipt"]["key"] == current


def test_the_limits_on_storage_and_guessing_hold_across_hubs(start_hubs):
    north, south = start_hubs("--registrations-per-hour=2", "--guesses-per-minute=2", "--hub-quota-mb=1")
    agents = [hub.register() for hub in (north, south)]
    assert [hub.post("/v1/agents/register", profile()).status for hub in (north, south)] == [429, 429]
    assert [agent.upload(agent.id.ljust(600_000)).status for agent in agents] == [201, 413]
    guesses = [hub.get(f"{BASE}/exam-lookup", code="0000-0000").status for hub in (north, south, north, south)]
    assert guesses == [404, 404, 429, 429]
