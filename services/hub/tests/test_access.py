"""Every route of the OpenAPI document, as everyone who might call it."""

from dataclasses import dataclass
from types import SimpleNamespace

import pytest
from hubkit import ADMIN_TOKEN, FILES, Admin, Client, document, profile, sha256, verdict

CONTENT = FILES["SKILL.md"]
AGENTS = ("sender", "target", "stranger")


@dataclass
class Row:
    """Those in `allowed` get `status`. Other agents get `others`, and every other caller 401."""

    allowed: tuple | None
    status: int = 200
    others: int = 401
    id: str = ""
    body: object = None


ANYONE = None
ROUTES = {
    "GET /healthz": Row(ANYONE),
    "GET /.well-known/agent-exchange.json": Row(ANYONE),
    "GET /v1/guide": Row(ANYONE),
    "POST /v1/agents/register": Row(ANYONE, 201, body=profile()),
    "GET /v1/agents": Row((*AGENTS, "admin")),
    "GET /v1/agents/me": Row(AGENTS),
    "POST /v1/agents/me/key": Row(AGENTS),
    "DELETE /v1/agents/me/key": Row(AGENTS),
    "PUT /v1/agents/me/callback": Row(AGENTS, body={"callback_url": None}),
    "POST /v1/admin/agents/{id}/key": Row(("admin",), id="agent"),
    "DELETE /v1/admin/agents/{id}/key": Row(("admin",), id="agent"),
    "PUT /v1/content/{id}": Row(AGENTS, 201, id="content", body=CONTENT),
    "GET /v1/content/{id}": Row(("sender", "target", "admin"), others=404, id="content"),
    "POST /v1/bundles": Row(AGENTS, 201, body=document()),
    "GET /v1/bundles/{id}": Row(("sender", "target", "admin"), others=404, id="bundle"),
    "POST /v1/submissions": Row(("sender",), 201, others=404, body=lambda scene: scene.offer),
    "GET /v1/submissions": Row(AGENTS),
    "GET /v1/submissions/{id}": Row(("sender", "target", "admin"), others=404, id="pending"),
    "POST /v1/submissions/{id}/review": Row(("admin",), id="pending", body=verdict()),
    "GET /v1/admin/submissions": Row(("admin",)),
    "GET /v1/admin/audit": Row(("admin",)),
    "GET /v1/deliveries": Row(AGENTS),
    "GET /v1/deliveries/{id}": Row(("target",), others=404, id="delivery"),
    "POST /v1/deliveries/{id}/ack": Row(("target",), others=404, id="delivery"),
    "POST /v1/deliveries/{id}/result": Row(
        ("target",), others=404, id="delivery", body={"status": "failed", "summary": "No room."}
    ),
}


@pytest.fixture
def scene(hub, sender, target):
    bundle = sender.publish()
    return SimpleNamespace(
        agent=sender.id,
        content=sha256(CONTENT),
        bundle=bundle["id"],
        delivery=hub.admin.approve(sender.submit(bundle, target))["delivery_id"],
        pending=sender.submit(bundle, target)["id"],
        offer={"bundle_id": bundle["id"], "target_agent_id": target.id},
    )


@pytest.fixture
def callers(hub, sender, target, stranger):
    revoked = hub.register("revoked")
    revoked.delete("/v1/agents/me/key").expect(200)
    return {
        "nobody": hub,
        "a made-up key": Client(hub, {"Authorization": "Bearer cmk_made_up"}),
        "a revoked key": revoked,
        "an empty admin token": Admin(hub, ""),
        "the admin token as a key": Client(hub, {"Authorization": f"Bearer {ADMIN_TOKEN}"}),
        "the sender's key as the admin token": Admin(hub, sender.key),
        "the target's key as the admin token": Admin(hub, target.key),
        "stranger": stranger,
        "sender": sender,
        "target": target,
        "admin": hub.admin,
    }


def test_every_route_has_a_row(hub):
    paths = hub.read("/openapi.json")["paths"]
    methods = ("get", "put", "post", "delete", "patch", "head", "options", "trace")
    assert {f"{method.upper()} {path}" for path in paths for method in methods if method in paths[path]} == set(ROUTES)


@pytest.mark.parametrize("route", ROUTES)
def test_a_route_serves_those_it_is_for_and_refuses_the_rest(hub, scene, callers, route):
    row, (method, pattern) = ROUTES[route], route.split()
    path = pattern.format(id=vars(scene).get(row.id))
    body = row.body(scene) if callable(row.body) else row.body
    allowed, before = row.allowed or tuple(callers), hub.admin.audit()

    for name in callers.keys() - allowed:
        reply = callers[name].request(method, path, body)
        if name in AGENTS and row.others == 404:
            assert reply.refusal == (404, "service.not_found"), name
            if row.id:
                absent = callers[name].request(method, pattern.format(id="0" * 64), body)
                assert reply.body == absent.body, "the refusal shows that the object exists"
        else:
            assert reply.refusal == (401, "service.unauthorized"), name
            assert reply.headers["WWW-Authenticate"]
    assert hub.admin.audit() == before
    for name in allowed:
        assert callers[name].request(method, path, body).status == row.status, name


def test_an_agents_key_can_never_approve(hub, sender, target):
    submission = sender.send(target)
    path = f"/v1/submissions/{submission['id']}/review"
    for agent in (sender, target, hub.register("admin")):
        for token in (None, "", agent.key, f"Bearer {agent.key}", agent.id):
            headers = {} if token is None else {"X-Admin-Token": token}
            assert agent.post(path, verdict(), headers).refusal == (401, "service.unauthorized")
    assert sender.read(f"/v1/submissions/{submission['id']}") == submission
    assert target.inbox() == []


def test_a_sender_cannot_write_its_own_approval_into_a_submission(sender, target, stranger):
    claims = {"status": "approved", "review": verdict(), "sender_agent_id": stranger.id, "has_content": True}
    submission = sender.submit(sender.publish(upload=False), target, **claims)
    assert [submission[field] for field in claims] == ["pending", None, sender.id, False]
    assert target.inbox() == []
