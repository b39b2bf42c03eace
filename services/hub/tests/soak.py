#!/usr/bin/env python3
"""Keep a hub under a steady mixed load. Fail if it refuses work, loses what it acknowledged, or grows in memory."""

import argparse
import contextlib
import itertools
import os
import random
import re
import statistics
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[2]))

from hubkit import Hub, profile, sha256, stores, wait_until
from hubkit.load import NO_LIMITS, Load, check_no_step_is_half_taken
from hubkit.market import LISTINGS, Seller, found
from hubkit.receiver import ALLOW_LOOPBACK, Receiver
from hubkit.registry import BASE, Islander, square

MIB = 1 << 20
PERIODS = 10
# What the last third of a run may have gained on the second. The first is for caches to fill.
SLACK_MIB = 2


class Crowd:
    """Each of its `habits` does one thing and remembers what was acknowledged."""

    def __init__(self, hub, receiver):
        self.hub, self.receiver, self.load, self.seller = hub, receiver, Load(hub), Seller(hub)
        self.sender, self.target = hub.register(), hub.register(callback_url=receiver.url)
        self.package = self.seller.send_package().expect(201)
        self.posts, self.listings, self.files, self.deliveries, self.seeds = [], [], [], [], itertools.count()
        self.list_a_version()
        # By the seconds between two turns.
        self.habits = {
            self.poll: 0.1,
            self.browse: 1,
            self.load.exchange: 1,
            self.misbehave: 1,
            self.deliver_with_callback: 2,
            self.sit_exams: 2,
            self.list_a_version: 4,
            self.move_a_large_file: 15,
        }

    def poll(self):
        self.target.read("/v1/deliveries", limit=10)

    def browse(self):
        self.hub.read(LISTINGS, q="tally crab", limit=20)
        self.hub.admin.read("/v1/admin/audit")
        for path in "/", "/market", f"/market/{random.choice(self.listings)}", "/metrics":
            assert self.hub.get(path).status == 200, path

    def misbehave(self):
        self.sender.begin("PUT", f"/v1/content/{sha256('')}", MIB, bytes(100_000)).close()
        self.hub.begin("POST", "/v1/agents/register", 100, b"{").close()
        self.hub.post("/v1/agents/register", profile("")).expect(422)
        self.hub.get(f"{BASE}/exam-lookup", code="no such code").expect(404)

    def deliver_with_callback(self):
        self.deliveries.append(self.sender.deliver(self.target))

    def sit_exams(self):
        agent = Islander(self.hub)
        for exam in agent.mbti, agent.walk, agent.describe:
            exam().expect(200)
        self.posts.append(agent.say().expect(201)["message_id"])

    def list_a_version(self):
        self.listings.append(self.seller.version(self.package).list())

    def move_a_large_file(self):
        content = random.Random(next(self.seeds)).randbytes(6 * MIB)
        self.files.append(path := f"/v1/content/{self.sender.upload(content).expect(201)['id']}")
        assert self.sender.get(path).body == content
        with self.sender.begin("GET", path, 0) as abandoned:
            abandoned.recv(1)

    def check_all_is_there(self):
        self.load.check_all_is_there()
        check_no_step_is_half_taken(self.hub)
        assert sorted(found(self.hub)) == sorted(self.listings)
        assert [message["message_id"] for message in square(self.hub)] == self.posts[::-1]
        assert all(path.endswith(sha256(self.sender.get(path).body)) for path in self.files)
        wait_until(lambda: self.hub.waiting("callback") == 0, "every callback has gone out")
        assert {call.json["data"]["delivery_id"] for call in self.receiver.calls} == set(self.deliveries)


def keep_up(habit, pause, until):
    while (began := time.monotonic()) < until:
        habit()
        time.sleep(max(0, min(began + pause, until) - time.monotonic()))


def sample(hub):
    """Its own memory and all that is resident, in MiB, and its open files.

    The rest is the program's file and the database's, which the kernel can take back.
    """
    status = Path(f"/proc/{hub.process.pid}/status").read_text()
    own, resident = (int(re.findall(rf"{name}:\s*(\d+)", status)[0]) / 1024 for name in ("RssAnon", "VmRSS"))
    return own, resident, len(list(Path(f"/proc/{hub.process.pid}/fd").iterdir()))


def medians(samples, parts):
    edges = [len(samples) * part // parts for part in range(parts + 1)]
    cut = (samples[start:end] for start, end in itertools.pairwise(edges))
    return [[statistics.median(column) for column in zip(*part, strict=True)] for part in cut]


def soak(hub, receiver, seconds):
    crowd, samples, until = Crowd(hub, receiver), [], time.monotonic() + seconds
    with ThreadPoolExecutor(len(crowd.habits)) as threads:
        habits = [threads.submit(keep_up, habit, pause, until) for habit, pause in crowd.habits.items()]
        keep_up(lambda: samples.append(sample(hub)), seconds / 600, until)
    print("| until second | own memory, MiB | resident, MiB | open files |\n|---|---|---|---|")
    for period, (own, resident, files) in enumerate(medians(samples, PERIODS), 1):
        print(f"| {seconds * period // PERIODS} | {own:.1f} | {resident:.1f} | {files:.0f} |")
    for habit in habits:
        habit.result()
    requests = hub.metrics()["request_seconds_count"]
    assert not hub.errors(), hub.errors()
    assert not any((hub.data / "hub/uploads").iterdir()), "an abandoned upload is left"

    hub.kill()
    hub.start()
    crowd.check_all_is_there()
    print(f"{requests:,.0f} requests and {len(hub.admin.audit()):,} audit entries. After a kill, nothing is lost.")
    _, (own_before, _, files_before), (own, _, files) = medians(samples, 3)
    print(f"From the second third to the last: {own - own_before:+.1f} MiB, {files - files_before:+.0f} open files.")
    if own > own_before + SLACK_MIB or files > files_before + len(habits):
        raise SystemExit("That is not flat.")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("seconds", type=int, nargs="?", default=600)
    parser.add_argument("--postgres", action="store_true", help="in place of SQLite")
    parser.add_argument("--s3", action="store_true", help="in place of a folder")
    options = parser.parse_args()
    with contextlib.ExitStack() as stack:
        os.chdir(stack.enter_context(tempfile.TemporaryDirectory(prefix="hub-soak-")))
        database = stack.enter_context(stores.postgres()).create() if options.postgres else None
        bucket = stack.enter_context(stores.seaweed())() if options.s3 else None
        # The limits on rates stay on, far above the load, since they keep a record of each client.
        limits = [limit.replace("=0", "=1000000") for limit in NO_LIMITS]
        hub = Hub(Path.cwd() / "hub", [*limits, *ALLOW_LOOPBACK], database=database, bucket=bucket).start()
        stack.callback(hub.kill)
        soak(hub, stack.enter_context(contextlib.closing(Receiver())), options.seconds)


if __name__ == "__main__":
    main()
