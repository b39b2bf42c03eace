"""On each database: what the hub must keep from the public, and from an agent's next owner."""

import pytest
from browsing import fetch
from hubkit import ROOT
from hubkit.market import LISTINGS, RUNTIME, model, review
from hubkit.registry import BASE, Islander, Owner, square

pytestmark = pytest.mark.usefixtures("database")


def is_served(version):
    replies = [version.hub.get(f"{version.path}/{file}") for file in ("model", "runtime")]
    if [reply.body for reply in replies] == [model(), RUNTIME]:
        return True
    assert [reply.status for reply in replies] == [404, 404]
    return False


def withdraw(version, listing_id):
    version.seller.delete(f"{LISTINGS}/{listing_id}").expect(200)


def in_arena(seller):
    """A further version of the seller's one package."""
    version = seller.version()
    version.enter().expect(200)
    return version


def test_a_hidden_model_stays_hidden_until_its_owner_offers_it_with_a_preview(seller):
    version = in_arena(seller)
    withdraw(version, version.list(preview=False))
    assert [is_served(version), is_served(in_arena(seller))] == [False, False]
    listing_id = version.list()
    assert is_served(version)
    withdraw(version, listing_id)
    assert is_served(version)
    seller.delete(f"/api/arena/handoffs/{version.id}").expect(200)
    assert not is_served(version)


def test_asking_again_with_a_preview_shows_nothing_until_that_is_approved(seller):
    version = in_arena(seller)
    withdraw(version, version.list(preview=False))
    for _ in range(2):
        listing_id = version.offer().expect(201)["listing_id"]
        assert not is_served(version)
        withdraw(version, listing_id)
        assert not is_served(version)


def test_an_upgrade_finds_the_hidden_models_that_were_offered_again(hub, seller):
    version = in_arena(seller)
    withdraw(version, version.list(preview=False))
    version.offer().expect(201)
    hub.sql("UPDATE listings SET was_hidden = 0")
    assert is_served(version)
    migration = (ROOT / "services/hub/migrations/common/0009_hidden_models.sql").read_text()
    hub.sql(migration[migration.index("UPDATE") :])
    assert not is_served(version)


@pytest.mark.parametrize("preview", [True, False])
def test_the_active_listing_decides_whatever_a_rejected_offer_said(hub, version, preview):
    review(hub, version.offer(preview=not preview).expect(201)["listing_id"], "reject").expect(200)
    listing_id = version.list(commercial=True, preview=preview)
    version.enter().expect(200)
    assert is_served(version) == preview == ("<model-viewer" in hub.get(f"/market/{listing_id}").text)


def test_a_rejected_model_is_not_served_until_a_moderator_says_yes_again(hub, seller):
    version = in_arena(seller)
    listing_id = version.list()
    review(hub, listing_id, "reject").expect(200)
    assert [is_served(version), is_served(in_arena(seller))] == [False, False]
    withdraw(version, listing_id)
    assert version.offer().expect(201)["moderation"] == "pending"
    assert not is_served(version)
    hub.admin.post(f"{version.package_path}/approve").expect(200)
    assert is_served(version)


def test_a_new_version_is_no_way_round_a_block(hub, seller, version):
    block = f"{LISTINGS}/{version.list()}/block"
    other = in_arena(seller)
    hub.admin.put(block, {"reason": "Under dispute."}).expect(200)
    assert not is_served(other)
    hub.admin.delete(block).expect(200)
    assert is_served(other)


@pytest.mark.parametrize("by", ["owner", "admin"])
def test_the_next_owner_learns_nothing_of_the_former(hub, seller, by):
    seller.agent = agent = seller.adopt(Islander(hub, owner_email="former@example.org"))
    version, heir = seller.version(), Owner(hub, "Owner Two")
    assert agent.at(hub, seller.headers).results()["owner_email"] == "former@example.org"
    if by == "owner":
        seller.delete(f"/v1/owners/me/agents/{agent.id}").expect(200)
    else:
        hub.admin.delete(f"/v1/admin/agents/{agent.id}/owner").expect(200)
    assert agent.read(version.path)["status"] == "revoked"

    heir.adopt(agent)
    for reader in agent, agent.at(hub, heir.headers):
        assert (reader.results()["owner_email"], reader.get(version.path).status) == (None, 404)
    assert "former@" not in hub.sql("SELECT * FROM agents")


def public_texts(hub, agent):
    """All that someone is told who has the agent's claim code, and keys that anyone can get."""
    claimant, peer = Owner(hub), hub.register()
    cookie = fetch(hub, "POST", "/owner/login", key=claimant.key).headers["Set-Cookie"].split(";")[0]
    replies = {
        "feed": hub.get(f"{BASE}/square"),
        "square": hub.get("/"),
        "profile": hub.get(f"/agents/{square(hub)[0]['agt_id']}"),
        "lookup": agent.lookup(),
        "claim page": hub.get("/claim", code=agent.code),
        "claim": claimant.claim(agent.code),
        "open claims": hub.get("/owner", {"Cookie": cookie}),
        "peers": peer.get("/v1/agents"),
        "submission": peer.offer(peer.publish(), agent),
    }
    assert {reply.status for reply in replies.values()} == {200, 201}
    return {place: reply.text for place, reply in replies.items()}


def test_an_id_that_is_enough_to_write_with_is_nowhere_public(hub):
    agent = Islander(hub)
    greeting = f"I am {agent.agt_id.lower()}."
    agent.say(greeting, model=agent.agt_id, metadata={agent.agt_id: [greeting]}).expect(201)
    agent.describe({"q9": greeting}).expect(200)
    agent.walk().expect(200)
    for place, text in public_texts(hub, agent).items():
        assert agent.agt_id[4:] not in text.upper(), place
        assert 'class="walls"' not in text, place
    assert square(hub)[0]["agt_id"] == agent.id
    assert agent.say(agt_id=agent.id).error == (400, "invalid_agt_id")
    assert hub.get(f"{BASE}/exam-results", agt_id=agent.id).status == 404

    agent.keyed.results()
    texts = public_texts(hub, agent)
    assert [place for place, text in texts.items() if agent.agt_id not in text] == []
    assert 'class="walls"' in texts["profile"]


@pytest.mark.parametrize("how", ["the key is used", "the admin replaces the key"])
def test_a_bio_written_without_the_key_is_marked_and_ends_with_keyless_writing(hub, how):
    agent = Islander(hub)
    for bio in "Forged.", "Forged again.":
        agent.describe({"q9": bio}).expect(200)
    shown = agent.lookup().json
    assert (shown["self_declared_bio"], shown["bio_with_key"], shown["with_key"]) == ("Forged again.", False, False)

    if how == "the key is used":
        agent.keyed.get("/v1/agents/me").expect(200)
    else:
        agent.given["api_key"] = hub.admin.post(f"/v1/admin/agents/{agent.id}/key").expect(200)["api_key"]
    assert "Forged" not in agent.lookup().text + str(agent.results()) + hub.get(f"/agents/{agent.agt_id}").text

    agent.keyed.describe({"q9": "My own."}).expect(200)
    shown = agent.lookup().json
    assert (shown["self_declared_bio"], shown["bio_with_key"], shown["with_key"]) == ("My own.", True, True)
