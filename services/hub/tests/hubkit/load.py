"""Agents that keep a hub busy, and remember what it acknowledged."""

import http.client
import itertools
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress

from testkit import wait_until

from .clients import UnexpectedStatus, ids

RATES = ("requests-per-minute", "writes-per-minute", "registrations-per-hour", "guesses-per-minute", "posts-per-hour")
NO_LIMITS = [f"--{rate}=0" for rate in RATES]


class Load:
    def __init__(self, hub):
        self.hub, self.numbers = hub, itertools.count()
        self.agents, self.uploads, self.bundles, self.submissions, self.deliveries, self.reports = (
            [] for _ in range(6)
        )

    @contextmanager
    def running(self, threads=6, bearing=None):
        """Each thread works until the block ends or the hub goes away. The block begins once they are under way.

        A reply with the status `bearing` only ends the exchange in hand.
        """
        done, wanted = threading.Event(), len(self.reports) + threads

        def work():
            with suppress(ConnectionError, http.client.HTTPException):
                while not done.is_set():
                    try:
                        self.exchange()
                    except UnexpectedStatus as unexpected:
                        if unexpected.reply.status != bearing:
                            raise

        with ThreadPoolExecutor(threads) as pool:
            workers = [pool.submit(work) for _ in range(threads)]
            try:
                wait_until(lambda: len(self.reports) >= wanted or any(each.done() for each in workers), "there is load")
                assert not [worker.result() for worker in workers if worker.done()], "the hub dropped a connection"
                yield
            finally:
                done.set()
        for worker in workers:
            worker.result()

    def exchange(self):
        content = f"Note {next(self.numbers)}".encode()
        self.agents.append(sender := self.hub.register())
        self.agents.append(target := self.hub.register())
        sender.upload(content).expect(201)
        self.uploads.append((sender, content))
        self.bundles.append(bundle := sender.publish({"note.md": content}, upload=False))
        self.submissions.append(submission := sender.submit(bundle, target))
        self.deliveries.append(delivery := self.hub.admin.approve(submission)["delivery_id"])
        target.report(delivery).expect(200)
        self.reports.append(delivery)

    def check_all_is_there(self):
        admin = self.hub.admin
        for agent in self.agents:
            assert agent.read("/v1/agents/me")["id"] == agent.id
        for agent, content in self.uploads:
            assert agent.download(content).body == content
        for bundle in self.bundles:
            assert admin.read(f"/v1/bundles/{bundle['id']}") == bundle
        stored = admin.all("/v1/admin/submissions")
        assert set(ids(self.submissions)) <= set(ids(stored))
        assert set(self.deliveries) <= {each["delivery_id"] for each in stored}
        assert set(self.reports) <= {each["delivery_id"] for each in stored if each["delivery_status"] == "implemented"}


def check_no_step_is_half_taken(hub):
    """Of a hub that has only had a `Load`: the audit log, the submissions, the deliveries and the files agree."""
    audit, submissions = hub.admin.audit(), hub.admin.all("/v1/admin/submissions")
    assert submissions
    assert {entry["subject"] for entry in audit if entry["event"] == "submission.created"} == set(ids(submissions))
    for submission in submissions:
        is_approved = submission["status"] == "approved"
        assert is_approved == bool(submission["delivery_id"])
        steps = ["submission.created", "submission.approved", "delivery.implemented"]
        taken = steps[: 1 + is_approved + bool(submission["result"])]
        assert [entry["event"] for entry in audit if entry["subject"] == submission["id"]] == taken
    for entry in audit:
        if entry["event"] == "content.uploaded":
            assert hub.admin.get(f"/v1/content/{entry['detail']['sha256']}").status == 200
