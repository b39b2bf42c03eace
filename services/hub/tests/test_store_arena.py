"""Admission to Arena, on each database."""

import pytest
from hubkit import codes, wait_until
from hubkit.market import RUNTIME, Seller, found

pytestmark = pytest.mark.usefixtures("database")
HANDOFFS = "/api/arena/handoffs"


def drawn(version, **query):
    given = version.look(**query)
    assert bool(given["receipt"]) == (given["session"]["look"] == "avatar")
    return given["session"]["look"], *codes(given["session"]["reasons"])


def test_listing_and_admission_never_imply_each_other(hub, seller, version):
    listed = seller.version()
    listing_id = listed.list()
    assert (drawn(listed), listed.standing()["admission_receipt"]) == (("default",), None)
    version.enter().expect(200)
    assert (drawn(version), version.projected(), found(hub)) == (("avatar",), "not-listed", [listing_id])
    assert version.look()["session"]["avatar_package"] == version.first["package"]["reference"]
    assert drawn(listed) == ("default",)
    assert drawn(version, agent_id="AGT-XXXX-XXXX") == ("default",)

    listed.enter().expect(200)
    seller.delete(f"/api/avatar/marketplace/listings/{listing_id}").expect(200)
    assert drawn(listed) == ("avatar",)
    seller.delete(f"{HANDOFFS}/{listed.id}").expect(200)
    assert drawn(listed) == ("default",)


def test_relays_get_the_files_only_of_a_package_that_a_moderator_has_approved(hub, version):
    version.enter().expect(200)
    assert hub.get(f"{version.path}/runtime").status == 404
    hub.admin.post(f"{version.package_path}/approve").expect(200)
    assert hub.get(f"{version.path}/runtime").body == RUNTIME


def test_a_handoff_is_held_against_the_hubs_own_registry(hub, seller, version):
    real, rival = version.first["binding"], Seller(hub)

    def edited(block, **fields):
        return version.envelope(**{block: real[block] | fields})

    for sender, envelope, code in [
        (rival, version.envelope(), "binding.owner_mismatch"),
        (rival, edited("ownership", ownerSubjectRef=rival.id), "binding.owner_mismatch"),
        (seller, edited("agent", agentVersionId="ver_absent"), "binding.unbound"),
        (seller, edited("agent", agentId=rival.agent.agt_id), "binding.agent_mismatch"),
        (seller, edited("avatarPackage", artifactHash="sha256:" + "a" * 64), "package.artifact_hash"),
        (seller, edited("avatarPackage", compatibilityProfile="arena-protocol:9"), "binding.incompatible"),
        (seller, version.envelope(elo=3000), "binding.claims_authority"),
        (seller, version.envelope() | {"destination": "elsewhere"}, "handoff.wrong_destination"),
        (seller, b"\xff", "handoff.malformed"),
    ]:
        assert code in sender.post(HANDOFFS, envelope).refusal, code
    assert drawn(version) == ("default",)


def test_an_expiry_that_a_client_wrote_does_not_outlast_the_hubs_evidence(seller, version):
    issued = seller.post(f"{version.path}/binding", {"lifetime_seconds": 3}).expect(200)["binding"]["evidence"]
    stretched = version.envelope(evidence=issued | {"expiresAt": "2099-01-01T00:00:00Z"})
    assert seller.post(HANDOFFS, stretched).expect(200)["admission_receipt"]["expires_at"] == issued["expiresAt"]
    wait_until(lambda: drawn(version) == ("default", "binding.expired"), "the admission lapses")
    assert seller.post(HANDOFFS, stretched).refusal == (422, "binding.expired")


@pytest.mark.parametrize(
    ("how", "code"),
    [("version", "binding.version_revoked"), ("package", "package.revoked"), ("release", "binding.version_revoked")],
)
def test_a_revocation_ends_the_listing_and_the_admission_at_once(hub, seller, version, how, code):
    listing_id, envelope = version.list(), version.envelope()
    version.enter().expect(200)
    {
        "version": lambda: seller.post(f"{version.path}/revoke"),
        "package": lambda: hub.admin.post(f"{version.package_path}/revoke"),
        "release": lambda: seller.delete(f"/v1/owners/me/agents/{seller.agent.agt_id}"),
    }[how]().expect(200)
    assert (drawn(version), version.projected(), found(hub)) == (("default", code), "not-listed", [])
    receipt = seller.read(f"/api/avatar/marketplace/listings/{listing_id}/record")["receipt"]
    assert (receipt["state"], receipt["reason_codes"]) == ("rejected", [code])
    assert (seller.post(HANDOFFS, envelope).refusal, version.offer().refusal) == ((422, code), (422, code))
    assert hub.get(f"{version.path}/model").status == 404
