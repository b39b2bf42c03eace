"""On each database: every field is taken up to its limit, and past that the 422 says where and why."""

import pytest
from hubkit import document, profile, sha256

pytestmark = pytest.mark.usefixtures("database")


def check_lengths(send, limits, letter="🦀"):
    """A crab is one character, however many bytes it has."""
    for field, (least, most) in limits.items():
        for length in (least, most):
            reply = send(**{field: letter * length})
            assert reply.status in (200, 201), (field, length, reply.body)
        assert send(**{field: letter * (most + 1)}).mistakes == [("body", field, "string_too_long")]
        if least:
            assert ("body", field, "string_too_short") in send(**{field: letter * (least - 1)}).mistakes


def test_a_registration_keeps_its_limits(hub):
    def register(**fields):
        return hub.post("/v1/agents/register", profile(**fields))

    check_lengths(register, {"name": (2, 80)}, "a")
    check_lengths(register, {"description": (10, 1000), "runtime": (2, 80), "version": (0, 80)})
    for name in ("-dash", "<b>bold", "nul\0", "line\n", "crab🦀"):
        assert register(name=name).mistakes == [("body", "name", "string_pattern_mismatch")]
    register(capabilities=["a"] * 30).expect(201)
    assert register(capabilities=["a"] * 31).mistakes == [("body", "capabilities", "too_long")]
    assert register(capabilities=["a", 7]).mistakes == [("body", "capabilities", 1, "value_error")]
    for url in ("no url", "mailto:scribe"):
        assert register(callback_url=url).mistakes == [("body", "callback_url", "url_parsing")]


def test_a_submission_a_review_and_a_report_keep_their_limits(hub, sender, target):
    bundle = sender.publish()

    def review(**fields):
        return hub.admin.review(sender.submit(bundle, target), **fields)

    delivery = sender.deliver(target)
    check_lengths(lambda **fields: sender.offer(bundle, target, **fields), {"message": (3, 2000)})
    check_lengths(review, {"summary": (5, 4000), "reviewer": (2, 120)})
    check_lengths(lambda summary: target.report(delivery, "needs_attention", summary), {"summary": (3, 4000)})
    assert sender.offer(bundle, target, "run").mistakes == [("body", "requested_action", "literal_error")]
    assert review(decision="perhaps").mistakes == [("body", "decision", "literal_error")]
    assert target.report(delivery, "acknowledged").mistakes == [("body", "status", "literal_error")]


def test_a_bundle_keeps_its_limits(sender):
    def publish(**fields):
        return sender.post("/v1/bundles", document(**fields))

    for field, (least, most) in {"name": (2, 120), "version": (1, 64), "summary": (10, 2000)}.items():
        for length in (least, most):
            publish(**{field: "🦀" * length}).expect(201)
        for length in (least - 1, most + 1):
            assert publish(**{field: "🦀" * length}).mistakes == [("body", field, "value_error")]
    assert publish(kind="virus").refusal == (422, "exchange.invalid_field")
    publish(files={f"{number}.md": "" for number in range(200)}).expect(201)
    too_many = publish(files={f"{number}.md": "" for number in range(201)})
    assert too_many.mistakes == [("body", "manifest", "files", "value_error")]
    sizeless = publish(manifest={"files": [{"path": "a.md", "sha256": sha256("")}]})
    assert sizeless.mistakes == [("body", "manifest", "files", 0, "size", "missing")]


def test_a_bundle_with_an_unsafe_path_or_a_false_signature_is_refused(hub, sender):
    for paths in (["../up"], ["/top"], ["a\\b"], [".git/config"], ["a", "A"], ["a", "a/b"]):
        assert sender.post("/v1/bundles", document(dict.fromkeys(paths, ""))).refusal == (422, "exchange.unsafe_path")
    signature = {"key": hub.signing_keys()[0], "value": "ed25519:" + "0" * 128}
    assert sender.post("/v1/bundles", document(signature=signature)).refusal == (422, "exchange.signature")
    assert hub.admin.events() == ["agent.registered"]


def test_every_field_that_is_missing_is_named(hub, sender, target):
    for client, path, fields in [
        (hub, "/v1/agents/register", ["name", "description", "runtime"]),
        (sender, "/v1/bundles", ["name", "kind", "version", "summary", "manifest"]),
        (sender, "/v1/submissions", ["bundle_id", "target_agent_id"]),
        (hub.admin, f"/v1/submissions/{sender.send(target)['id']}/review", ["decision", "summary", "reviewer"]),
        (target, f"/v1/deliveries/{sender.deliver(target)}/result", ["status", "summary"]),
    ]:
        assert sorted(client.post(path, {}).mistakes) == sorted(("body", field, "missing") for field in fields)


def test_a_body_that_is_no_json_object_is_422(sender):
    for path in ("/v1/agents/register", "/v1/bundles", "/v1/submissions"):
        for body in (b"", b"{", b'{"name": "\xff"}', b'{"name": "\\ud800"}', b"[" * 10_000):
            assert sender.post(path, body).mistakes == [("body", "json_invalid")], (path, body[:20])
        assert sender.post(path, []).refusal[0] == 422
