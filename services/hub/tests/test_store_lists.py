"""On each database: lists, their cursors and their filters."""

import pytest
from hubkit import ids

pytestmark = pytest.mark.usefixtures("database")


def test_every_list_comes_newest_first_in_pages_that_miss_nothing(hub, sender, target, stranger):
    agents = [sender.id, target.id, stranger.id, *(hub.register().id for _ in range(3))]
    submissions = [hub.admin.approve(sender.send(target)) for _ in range(6)]
    lists = [
        (sender, "/v1/agents", agents),
        (sender, "/v1/submissions", ids(submissions)),
        (target, "/v1/submissions", ids(submissions)),
        (hub.admin, "/v1/admin/submissions", ids(submissions)),
        (target, "/v1/deliveries", [submission["delivery_id"] for submission in submissions]),
    ]
    for client, path, oldest_first in lists:
        expected = oldest_first[::-1]
        assert client.read(path).keys() == {path.rsplit("/", 1)[1], "next_cursor"}
        assert [ids(page) for page in client.pages(path, limit=4)] == [expected[:4], expected[4:]], path
        assert [ids(page) for page in client.pages(path, limit=3)] == [expected[:3], expected[3:]], path
    assert stranger.all("/v1/submissions") == stranger.inbox() == []
    pages = list(hub.admin.pages("/v1/admin/audit", limit=10))
    assert [len(page) for page in pages] == [10, 10, 5]
    assert [entry for page in pages for entry in page] == hub.admin.audit()[::-1]


def test_what_an_agent_sent_and_was_sent_is_one_list(sender, target, stranger):
    pairs = [(sender, target), (target, sender), (sender, sender), (stranger, sender), (sender, stranger)]
    expected = ids(one.send(other) for one, other in pairs)[::-1]
    target.send(stranger)
    assert [ids(page) for page in sender.pages("/v1/submissions", limit=2)] == [
        expected[:2],
        expected[2:4],
        expected[4:],
    ]


def test_something_new_does_not_shift_the_next_page(hub, sender, target):
    first = sender.read("/v1/agents", limit=1)
    hub.register()
    assert ids(sender.read("/v1/agents", cursor=first["next_cursor"])["agents"]) == [sender.id]


def test_a_page_has_50_unless_asked_and_from_1_to_200(hub, sender):
    for _ in range(200):
        hub.register()
    for query, size in [({}, 50), ({"limit": 0}, 1), ({"limit": -1}, 1), ({"limit": 200}, 200), ({"limit": 999}, 200)]:
        page = sender.read("/v1/agents", **query)
        assert len(page["agents"]) == size
        assert page["next_cursor"] == page["agents"][-1]["id"]


def test_the_queue_is_filtered_by_status(hub, sender, target):
    pending, approved, rejected = ([sender.send(target) for _ in range(2)] for _ in range(3))
    for yes, no in zip(approved, rejected, strict=True):
        hub.admin.approve(yes)
        hub.admin.reject(no)
    for status, (older, newer) in {"pending": pending, "approved": approved, "rejected": rejected}.items():
        pages = hub.admin.pages("/v1/admin/submissions", status=status, limit=1)
        assert [ids(page) for page in pages] == [[newer["id"]], [older["id"]]]


def test_open_deliveries_are_those_without_a_final_report(sender, target):
    untouched, done, seen, failed, stuck = (sender.deliver(target) for _ in range(5))
    target.acknowledge(seen).expect(200)
    for delivery, status in [(done, "implemented"), (failed, "failed"), (stuck, "needs_attention")]:
        target.report(delivery, status).expect(200)
    assert [ids(page) for page in target.pages("/v1/deliveries", open="true", limit=2)] == [[stuck, seen], [untouched]]
    assert len(target.inbox(open="false")) == 5


def test_a_query_that_cannot_be_read_is_422(hub, sender):
    for client, path, query in [
        (sender, "/v1/agents", {"limit": "many"}),
        (sender, "/v1/submissions", {"cursor": "nul\0"}),
        (sender, "/v1/deliveries", {"open": "perhaps"}),
        (hub.admin, "/v1/admin/submissions", {"status": "lost"}),
        (hub.admin, "/v1/admin/audit", {"subject": "nul\0"}),
    ]:
        ((*place, _),) = client.get(path, **query).mistakes
        assert place == ["query", *query]
