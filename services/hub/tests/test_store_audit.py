"""On each database: the audit log, and the rows that cannot be altered."""

import sqlite3

import pytest
from hubkit import FILES, sha256

pytestmark = pytest.mark.usefixtures("database")


def test_every_step_is_recorded_with_who_took_it(hub, sender, target):
    bundle = sender.publish()
    approved, rejected = sender.submit(bundle, target), sender.submit(bundle, target)
    delivery = hub.admin.approve(approved)["delivery_id"]
    hub.admin.reject(rejected)
    target.acknowledge(delivery)
    target.report(delivery)
    target.put("/v1/agents/me/callback", {"callback_url": None})
    target.post("/v1/agents/me/key")
    sender.delete("/v1/agents/me/key")
    hub.admin.post(f"/v1/admin/agents/{sender.id}/key")
    assert [(entry["actor"], entry["event"], entry["subject"]) for entry in hub.admin.audit()] == [
        (sender.id, "agent.registered", sender.id),
        (target.id, "agent.registered", target.id),
        (sender.id, "content.uploaded", sender.id),
        (sender.id, "bundle.published", bundle["id"]),
        (sender.id, "submission.created", approved["id"]),
        (sender.id, "submission.created", rejected["id"]),
        ("admin", "submission.approved", approved["id"]),
        ("admin", "submission.rejected", rejected["id"]),
        (target.id, "delivery.acknowledged", approved["id"]),
        (target.id, "delivery.implemented", approved["id"]),
        (target.id, "agent.callback_set", target.id),
        (target.id, "agent.key_rotated", target.id),
        (sender.id, "agent.key_revoked", sender.id),
        ("admin", "agent.key_rotated", sender.id),
    ]


def test_the_entry_of_a_decision_says_what_was_bound_and_by_whom(hub, sender, target):
    submission = hub.admin.approve(sender.send(target, action="stage"))
    _, decision = hub.admin.audit(subject=submission["id"])
    bound = {"bundle_digest": submission["bundle_digest"], "target_agent_id": target.id, "action": "stage"}
    assert decision["detail"].items() >= (bound | {"reviewer": "Ada", "summary": "Read every line."}).items()
    assert hub.admin.audit(subject=sender.id)[-1]["detail"]["sha256"] == sha256(FILES["SKILL.md"])


def test_the_database_refuses_to_alter_the_log_a_bundle_or_a_decision(hub, database, sender, target):
    sender.deliver(target)
    before = hub.admin.audit()
    for statement in [
        "UPDATE audit SET actor = 'nobody'",
        "DELETE FROM audit",
        *(["TRUNCATE audit"] if database else []),
        "UPDATE bundles SET document = '{}'",
        "UPDATE submissions SET status = 'rejected'",
    ]:
        with pytest.raises(sqlite3.Error, match="this row is permanent"):
            hub.sql(statement)
    assert hub.admin.audit() == before


def test_a_step_that_cannot_be_recorded_is_not_taken(hub, sender, target):
    submission = sender.send(target)
    hub.sql("ALTER TABLE audit RENAME TO elsewhere")
    reply = hub.admin.review(submission)
    assert reply.refusal == (503, "service.unavailable")
    assert int(reply.headers["Retry-After"]) > 0
    hub.sql("ALTER TABLE elsewhere RENAME TO audit")
    assert target.inbox() == []
    assert target.download(FILES["SKILL.md"]).status == 404
    assert hub.admin.approve(submission)["status"] == "approved"
