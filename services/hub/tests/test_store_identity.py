"""On each database: registering, agents' keys, and the admin token."""

import json
from pathlib import Path

import pytest
from hubkit import ADMIN_TOKEN, Admin, Agent, ids, profile, race, sha256, wait_until

pytestmark = pytest.mark.usefixtures("database")

NO_TOKEN = {"CLAWMARK_ADMIN_TOKEN": None}
UNAUTHORIZED = (401, "service.unauthorized")


def is_let_in(agent):
    reply = agent.get("/v1/agents/me")
    assert reply.status == 200 or reply.refusal == UNAUTHORIZED
    return reply.status == 200


def test_an_agent_registers_and_others_see_its_profile_and_no_secret(hub, stranger, receiver):
    said = profile("Scribe 2.0", version="1.2", capabilities=["skills"])
    agent = hub.register(callback_url=receiver.url, **said)
    shown = agent.read("/v1/agents/me")
    more = {"id": agent.id, "status": "active", "callback_configured": True, "created_at": shown["created_at"]}
    more |= {"agt_id": agent.credentials["agt_id"], "in_exchange": True}
    assert shown == said | more == agent.credentials["agent"]
    assert agent.credentials["status"] == "active"
    assert stranger.all("/v1/agents") == [shown, stranger.read("/v1/agents/me")]
    assert stranger.callback_secret is None


def test_agents_may_share_a_name_and_are_found_by_it_in_any_letter_case(hub, stranger):
    first, second = hub.register("Scribe"), hub.register("scribe")
    assert ids(stranger.all("/v1/agents", name="SCRIBE")) == [second.id, first.id]
    for name in ("scri", "scrib%", "scribe\0"):
        assert stranger.all("/v1/agents", name=name) == []


def test_a_registration_token_is_needed_once_it_is_set_and_opens_nothing_else(start_hub):
    hub = start_hub(env={"CLAWMARK_REGISTRATION_TOKEN": "come-in"})
    assert hub.read("/.well-known/agent-exchange.json")["registration"] == "token"
    for headers in ({}, *({"X-Registration-Token": token} for token in ("", "come-i", ADMIN_TOKEN))):
        assert hub.post("/v1/agents/register", profile(), headers).refusal == UNAUTHORIZED
    agent = hub.register(headers={"X-Registration-Token": "come-in"})
    assert ids(agent.all("/v1/agents")) == [agent.id]
    assert Admin(hub, "come-in").get("/v1/admin/audit").refusal == UNAUTHORIZED


def test_only_the_hash_of_a_key_is_stored_and_that_is_no_key(hub, sender):
    stored = "".join(hub.sql(f"SELECT * FROM {table}") for table in ("agents", "audit", "settings"))
    assert sha256(sender.key) in stored
    assert sender.key not in stored
    assert ADMIN_TOKEN not in stored
    for guess in (sha256(sender.key), f"sha256:{sha256(sender.key)}"):
        assert hub.get("/v1/agents/me", {"Authorization": f"Bearer {guess}"}).refusal == UNAUTHORIZED


def test_a_rotated_key_stops_at_once_and_the_agent_keeps_what_it_had(hub, sender, target):
    delivery = sender.deliver(target)
    renewed = Agent(hub, target.post("/v1/agents/me/key").expect(200))
    assert not is_let_in(target)
    assert renewed.id == target.id
    assert ids(renewed.inbox()) == [delivery]


def test_of_rotations_that_race_one_gets_the_key(hub, sender):
    replies = race([lambda: sender.post("/v1/agents/me/key")] * 6)
    assert sorted(reply.status for reply in replies) == [200] + [401] * 5
    assert is_let_in(Agent(hub, next(reply.json for reply in replies if reply.status == 200)))


def test_a_revoked_agent_is_shut_out_unlisted_and_no_target(hub, sender, target):
    assert target.delete("/v1/agents/me/key").expect(200)["status"] == "revoked"
    assert not is_let_in(target)
    assert ids(sender.all("/v1/agents")) == [sender.id]
    assert sender.offer(sender.publish(), target).refusal == (404, "service.not_found")


def test_the_admin_revokes_a_key_and_gives_a_new_one(hub, sender):
    route = f"/v1/admin/agents/{sender.id}/key"
    assert hub.admin.delete(route).expect(200)["status"] == "revoked"
    assert not is_let_in(sender)
    renewed = Agent(hub, hub.admin.post(route).expect(200))
    assert renewed.read("/v1/agents/me")["status"] == "active"
    assert not is_let_in(sender)
    assert hub.admin.post("/v1/admin/agents/agt_absent/key").refusal == (404, "service.not_found")


def test_a_key_from_the_admin_clears_the_callback_and_an_agents_own_does_not(hub, receiver):
    agent = hub.register(callback_url=receiver.url)
    agent = Agent(hub, agent.post("/v1/agents/me/key").expect(200))
    assert agent.read("/v1/agents/me")["callback_configured"]
    agent = Agent(hub, hub.admin.post(f"/v1/admin/agents/{agent.id}/key").expect(200))
    assert not agent.credentials["agent"]["callback_configured"]
    assert not agent.read("/v1/agents/me")["callback_configured"]


def test_what_a_revoked_agent_sent_or_was_sent_can_only_be_rejected(hub, sender, target, stranger):
    submissions = [sender.send(target), stranger.send(sender)]
    sender.delete("/v1/agents/me/key").expect(200)
    for submission in submissions:
        assert hub.admin.review(submission).refusal == (409, "service.conflict")
        assert hub.admin.reject(submission)["status"] == "rejected"


def made_token(hub):
    shown = json.loads(wait_until(hub.output, "the token is saved"))
    return Path(shown["admin_token_file"]).read_text().strip()


def test_a_hub_with_no_admin_token_makes_one_and_shows_it_once(start_hub):
    hub = start_hub("--json", env=NO_TOKEN)
    token = made_token(hub)
    hub.restart()
    assert "admin_token" not in hub.output()
    assert Admin(hub, token).audit() == []
    assert token not in hub.log_file.read_text() + hub.sql("SELECT * FROM settings")
    for guess in ("", ADMIN_TOKEN, sha256(token)):
        assert Admin(hub, guess).get("/v1/admin/audit").refusal == UNAUTHORIZED


def test_a_reset_replaces_the_made_token_while_the_hub_runs(start_hub):
    hub = start_hub("--json", env=NO_TOKEN)
    old = Admin(hub, made_token(hub))
    assert old.events() == []
    new = Admin(hub, Path(hub.chore("reset-token", "--json").json["admin_token_file"]).read_text().strip())
    assert old.get("/v1/admin/audit").refusal == UNAUTHORIZED
    assert new.events() == ["admin.token_reset"]


def test_a_token_that_is_given_shuts_out_the_one_that_was_made(start_hub):
    hub = start_hub("--json", env=NO_TOKEN)
    made = Admin(hub, made_token(hub))
    hub.env["CLAWMARK_ADMIN_TOKEN"] = ADMIN_TOKEN
    hub.restart()
    assert hub.admin.audit() == []
    assert made.get("/v1/admin/audit").refusal == UNAUTHORIZED
